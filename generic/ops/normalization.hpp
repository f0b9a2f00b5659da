// Programs of the groups engine for the softmaxes and batch normalisation, and the functors of local response
// normalisation. The input is x, the output y and the output's gradient dy.
#pragma once

#include "generic/ops/reducers.hpp"

namespace rk::ops {

template <int inputCount, int elementCost>
struct Program {
  static constexpr int inputs = inputCount;
  static constexpr int cost = elementCost;
};

// Marks the function of the pass that arithmetic, rather than memory, holds up.
template <class F>
struct Costly : F {
  static constexpr bool isCostly = true;
};
template <class F>
RK_INLINE Costly<F> costly(F function) {
  return {function};
}

template <class T>
struct SoftMax : Program<1, 6> {
  template <class G, class V = typename G::Value>
  RK_INLINE void operator()(const G& g) const {
    const V top = g.greatest([](V x) { return x; });
    g.mapShares(costly([&](V x) { return exp(x - top); }));
  }
};

template <class T>
struct SoftMaxGradient : Program<2, 2> {
  template <class G, class V = typename G::Value>
  RK_INLINE void operator()(const G& g) const {
    const V expected = g.sum([](V y, V dy) { return y * dy; });
    g.map([&](V y, V dy) { return y * (dy - expected); });
  }
};

template <class T>
struct LogSoftMax : Program<1, 6> {
  template <class G, class V = typename G::Value>
  RK_INLINE void operator()(const G& g) const {
    const V top = g.greatest([](V x) { return x; });
    const V excess = log(g.sum(costly([&](V x) { return exp(x - top); })));
    g.map([&](V x) { return (x - top) - excess; });
  }
};

template <class T>
struct LogSoftMaxGradient : Program<2, 6> {
  template <class G, class V = typename G::Value>
  RK_INLINE void operator()(const G& g) const {
    const V total = g.sum([](V, V dy) { return dy; });
    g.map(costly([&](V y, V dy) { return mulAdd(exp(y), -total, dy); }));
  }
};

template <class T>
struct BatchNorm : Program<1, 3> {
  enum { Weight, Bias, RunningMean, RunningVariance, SavedMean, SavedScale };
  bool train;
  T momentum;
  T eps;

  template <class G, class V = typename G::Value>
  RK_INLINE void operator()(const G& g) const {
    V mean = g.value(RunningMean);
    V variance = g.value(RunningVariance);
    if (train) {
      const T n = g.count();
      const State<V, 2> moments = g.moments([](V x) { return x; });
      const V batchMean = moments[0];
      const V squares = moments[1];
      g.set(RunningMean, momentum * batchMean + (1 - momentum) * mean);
      g.set(RunningVariance, momentum * (squares / (n > 1 ? n - 1 : n)) + (1 - momentum) * variance);
      mean = batchMean;
      variance = squares / n;
    }
    V scale = T(1) / sqrt(variance + eps);
    if (train) {
      scale = select(variance + eps == T(0), V(0), scale);
      g.set(SavedMean, mean);
      g.set(SavedScale, scale);
    }
    const V gain = scale * g.value(Weight, 1);
    const V bias = g.value(Bias);
    g.map([&](V x) { return mulAdd(x - mean, gain, bias); });
  }
};

template <class T>
struct BatchNormGradient : Program<2, 3> {
  // The spread is the saved scale when training, and otherwise the running variance.
  enum { Weight, Mean, Spread, GradWeight, GradBias };
  bool train;
  T gradientScale;
  T eps;

  template <class G, class V = typename G::Value>
  RK_INLINE void operator()(const G& g) const {
    const V mean = g.value(Mean);
    const V scale = train ? g.value(Spread) : T(1) / sqrt(g.value(Spread) + eps);
    const V gain = scale * g.value(Weight, 1);
    if (train || g.has(GradWeight) || g.has(GradBias)) {
      const State<V, 2> sums = g.sums([&](V x, V dy) { return (x - mean) * dy; }, [](V, V dy) { return dy; });
      const V correlation = sums[0] * scale;
      const V total = sums[1];
      g.set(GradWeight, g.value(GradWeight) + gradientScale * correlation);
      g.set(GradBias, g.value(GradBias) + gradientScale * total);
      if (train && g.hasResult()) {
        const V level = total / g.count();
        const V slope = correlation * scale / g.count();
        g.map([&](V x, V dy) { return mulAdd(mean - x, slope, dy - level) * gain; });
      }
    }
    if (!train && g.hasResult()) g.map([&](V, V dy) { return dy * gain; });
  }
};

// offset + factor * the sum of squares
template <class T>
struct ResponseScale : Summing<T> {
  T factor;
  T offset;

  template <class V>
  RK_INLINE State<V> lift(V x) const {
    return {x * x};
  }
  template <class V>
  RK_INLINE State<V> finish(State<V> squares, V) const {
    return {squares[0] * factor + offset};
  }
};

// A window holds few values, so their sum needs no wider type.
template <class T>
struct ResponseShares : Summing<T> {
  template <class V>
  RK_INLINE State<V> lift(V share) const {
    return {share};
  }
};

RK_OP(Response, 10, (V x, V scale, V beta), x* exp(-beta* log(scale)));
RK_OP(ResponseShare, 2, (V y, V dy, V scale), y* dy / scale);
RK_OP(ResponseSlope, 10, (V x, V dy, V scale, V shares, V beta, V factor),
      Response<T>{}(dy, scale, beta) - factor * x * shares);

}  // namespace rk::ops
