// The reducer protocol, and the reducers that engines and checks themselves need.
//
// A reducer `R<T>` reads its inputs as T, converted to `Acc` (T, or double for float). Its state is
// `fields` values of that type. V is Acc or a vector of it.
//   identity()          the state of no elements
//   lift(inputs...)     the state of one element; or liftAt(position, inputs...), when one dimension is reduced
//   merge(a, b)         associative and commutative
//   append(a, b)        optional: a cheaper merge, for when all of b's positions come after a's
//   finish(state, n)    optional: the results, from the state of n elements
#pragma once

#include "generic/ops/math.hpp"

namespace rk::ops {

template <class V, int fields = 1>
struct State {
  V field[fields];

  RK_INLINE V& operator[](int f) { return field[f]; }
  RK_INLINE const V& operator[](int f) const { return field[f]; }
};

// Reducers are instantiated for these only. Small integers are staged as long, and half as float.
using ReducedTypes = TypeList<long, float, double>;
template <class T>
using Reduced = std::conditional_t<isFloating<T>, Compute<T>, long>;

// The base of reducers that add up one or more terms; they supply only lift().
template <class Accumulator, int terms = 1>
struct Summing {
  using Acc = Accumulator;
  static constexpr int fields = terms;

  RK_INLINE State<Acc, terms> identity() const { return {}; }
  template <class V>
  RK_INLINE State<V, terms> merge(State<V, terms> a, State<V, terms> b) const {
#pragma GCC unroll 8
    for (int f = 0; f < terms; ++f) a[f] = a[f] + b[f];
    return a;
  }
};

// Declares `Name<T>`, the sum in Wide<T> of an expression of its arguments.
#define RK_SUM(Name, arguments, ...)          \
  template <class T>                          \
  struct Name : Summing<Wide<T>> {            \
    template <class V>                        \
    RK_INLINE State<V> lift arguments const { \
      return {__VA_ARGS__};                   \
    }                                         \
  }

RK_SUM(Sum, (V x), x);
RK_SUM(CountEqual, (V a, V b), select(a == b, V(1), V(0)));

// The least and the greatest element, both NaN if any element is.
template <class T>
struct Bounds {
  using Acc = T;
  static constexpr int fields = 2;

  RK_INLINE State<T, 2> identity() const { return {highest<T>, lowest<T>}; }
  template <class V>
  RK_INLINE State<V, 2> lift(V x) const {
    return {x, x};
  }
  template <class V>
  RK_INLINE State<V, 2> merge(State<V, 2> a, State<V, 2> b) const {
    return {minimum(a[0], b[0]), maximum(a[1], b[1])};
  }
};

}  // namespace rk::ops
