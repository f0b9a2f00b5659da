// Reducers for products, extremes, moments and norms, and the map functors that go with them.
#pragma once

#include "generic/ops/reducers.hpp"

namespace rk::ops {

RK_SUM(Dot, (V a, V b), a* b);

template <class T>
struct Mean : Sum<T> {
  template <class V>
  RK_INLINE State<V> finish(State<V> sum, V count) const {
    return {sum[0] / count};
  }
};

template <class T>
struct Product {
  using Acc = Wide<T>;
  static constexpr int fields = 1;

  RK_INLINE State<Acc> identity() const { return {1}; }
  template <class V>
  RK_INLINE State<V> lift(V x) const {
    return {x};
  }
  template <class V>
  RK_INLINE State<V> merge(State<V> a, State<V> b) const {
    return {a[0] * b[0]};
  }
};

// The greatest or the least element, or NaN if there is one.
template <class T, bool greatest>
struct Extreme {
  using Acc = T;
  static constexpr int fields = 1;

  RK_INLINE State<T> identity() const { return {greatest ? lowest<T> : highest<T>}; }
  template <class V>
  RK_INLINE State<V> lift(V x) const {
    return {x};
  }
  template <class V>
  RK_INLINE State<V> merge(State<V> a, State<V> b) const {
    return {greatest ? maximum(a[0], b[0]) : minimum(a[0], b[0])};
  }
};
template <class T>
struct Greatest : Extreme<T, true> {};
template <class T>
struct Least : Extreme<T, false> {};

// The same, and the first position that holds it.
template <class T, bool greatest>
struct PlacedExtreme {
  using Acc = Wide<T>;
  static constexpr int fields = 2;
  static constexpr int cost = 2;

  // If nothing beats this value then everything equals it, and position zero is right.
  RK_INLINE State<Acc, 2> identity() const { return {greatest ? lowest<Acc> : highest<Acc>, 0}; }
  template <class V>
  RK_INLINE State<V, 2> liftAt(V position, V x) const {
    return {x, position};
  }
  template <class V>
  RK_INLINE State<V, 2> append(State<V, 2> earlier, State<V, 2> later) const {
    const auto holds = greatest ? earlier[0] >= later[0] : earlier[0] <= later[0];
    return choose(holds, earlier, choose(earlier[0] != earlier[0], earlier, later));
  }
  template <class V>
  RK_INLINE State<V, 2> merge(State<V, 2> a, State<V, 2> b) const {
    return append(choose(a[1] <= b[1], a, b), choose(a[1] <= b[1], b, a));
  }

 private:
  template <class Condition, class V>
  RK_INLINE static State<V, 2> choose(Condition condition, State<V, 2> a, State<V, 2> b) {
    return {select(condition, a[0], b[0]), select(condition, a[1], b[1])};
  }
};
template <class T>
struct ArgMax : PlacedExtreme<T, true> {};
template <class T>
struct ArgMin : PlacedExtreme<T, false> {};

// The variance, or its root, from deviations about a pivot, which must be near enough to the mean for
// their two sums not to cancel.
template <class T>
struct Spread : Summing<double, 2> {
  static constexpr int cost = 2;
  double lostDegrees;
  bool takesRoot;

  template <class V>
  RK_INLINE State<V, 2> lift(V x, V pivot) const {
    return {(x - pivot) * (x - pivot), x - pivot};
  }
  template <class V>
  RK_INLINE State<V, 2> finish(State<V, 2> sums, V count) const {
    const V variance = maximum(V(sums[0] - sums[1] * (sums[1] / count)), V(0)) / (count - lostDegrees);
    return {takesRoot ? sqrt(variance) : variance, sums[1]};
  }
};

template <class T>
struct SquaredDistance : Summing<Wide<T>> {
  Wide<T> gain;

  template <class V>
  RK_INLINE State<V> lift(V a, V b) const {
    return {(a - b) * (a - b)};
  }
  template <class V>
  RK_INLINE State<V> finish(State<V> sum, V /*count*/) const {
    return {sum[0] * gain};
  }
};

// The norms of a - b. A plain norm is the distance from zero.
RK_SUM(HammingDistance, (V a, V b), select(a != b, V(1), V(0)));
RK_SUM(TaxicabDistance, (V a, V b), abs(a - b));

template <class T, bool greatest>
struct ExtremeDistance : Extreme<T, greatest> {
  RK_INLINE State<T> identity() const { return {greatest ? T(0) : highest<T>}; }
  template <class V>
  RK_INLINE State<V> lift(V a, V b) const {
    return {abs(a - b)};
  }
};
template <class T>
struct GreatestDistance : ExtremeDistance<T, true> {};
template <class T>
struct LeastDistance : ExtremeDistance<T, false> {};

// The square of a float always fits in a double.
template <class T>
struct EuclideanDistance : Summing<double> {
  template <class V>
  RK_INLINE State<V> lift(V a, V b) const {
    return {(a - b) * (a - b)};
  }
  template <class V>
  RK_INLINE State<V> finish(State<V> sum, V /*count*/) const {
    return {sqrt(sum[0])};
  }
};

// That of a double may not, so huge and tiny values are scaled, and have sums of their own (Blue, 1978).
template <>
struct EuclideanDistance<double> : Summing<double, 3> {
  static constexpr int cost = 2;
  static constexpr double up = 0x1p600;
  static constexpr double down = 0x1p-600;

  template <class V>
  RK_INLINE State<V, 3> lift(V a, V b) const {
    const V x = abs(a - b);
    const auto huge = x > 0x1p480;
    const auto tiny = x < 0x1p-480;
    const V scaled = x * select(huge, V(down), select(tiny, V(up), V(1)));
    const V square = scaled * scaled;
    return {select(huge, V(0), select(tiny, V(0), square)), select(huge, square, V(0)), select(tiny, square, V(0))};
  }
  template <class V>
  RK_INLINE State<V, 3> finish(State<V, 3> sums, V /*count*/) const {
    const auto huge = sums[1] > 0.0;
    const auto tiny = sums[0] < 0x1p-800;
    const V scale = select(huge, V(down), select(tiny, V(up), V(1)));
    const V scaled = select(huge, sums[1], select(tiny, sums[2], V(0)));
    return {sqrt(scaled + sums[0] * scale * scale) / scale, sums[1], sums[2]};
  }
};

// Any other norm. Distances are measured in units of the one whose power is largest, so that none overflows.
template <class T>
struct PowerDistance {
  using Acc = double;
  static constexpr int fields = 2;
  static constexpr int cost = 32;
  double power;

  RK_INLINE State<double, 2> identity() const { return {}; }
  template <class V>
  RK_INLINE State<V, 2> lift(V a, V b, V dominant) const {
    const V unit = select((dominant > 0.0) & (dominant < highest<double>), dominant, V(1));
    return {exp(log(abs(a - b) / unit) * power), unit};
  }
  template <class V>
  RK_INLINE State<V, 2> merge(State<V, 2> a, State<V, 2> b) const {
    return {a[0] + b[0], select(a[1] > b[1], a[1], b[1])};
  }
  template <class V>
  RK_INLINE State<V, 2> finish(State<V, 2> state, V /*count*/) const {
    return {state[1] * pow(state[0], V(1 / power)), state[1]};
  }
};

// The factor that brings a norm down to a limit.
RK_OP(ShrinkFactor, 2, (V norm, V limit), select(norm > limit, limit / (norm + T(1e-7)), V(1)));

// The bin of a value, counted from one. Values outside the range get one more bin, at the end.
template <class T>
struct BinOf {
  static constexpr int cost = 4;
  T low, high, bins;

  template <class V>
  RK_INLINE V operator()(V x) const {
    const V bin = trunc((x - low) / (high - low) * bins) + T(1);
    return select((x >= low) & (x <= high), select(bin < bins, bin, V(bins)), V(bins + 1));
  }
};

// One component of a cross product.
RK_OP(Determinant, 1, (V a, V b, V c, V d), a* d - b * c);

}  // namespace rk::ops
