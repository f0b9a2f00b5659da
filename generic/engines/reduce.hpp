// The reduce engine. A reducer is a functor template from generic/ops/reducers.hpp, which describes
// the protocol. Inputs are as for map; a statistic of a row is passed as an expanded view.
//
// A device supplies reduceKernel<inputs>(device, reducer) and runReduce(device, kernel, plan, results).
#pragma once

#include "generic/engines/map.hpp"
#include "generic/ops/reducers.hpp"

namespace rk {
namespace detail {

template <class D, class Kernel>
[[gnu::noinline]] void reduce(D device, const Kernel& kernel, Operands results, Operands inputs) {
  Operand operands[maxOperands];
  const Operand* end = std::copy(inputs.begin(), inputs.end(), std::copy(results.begin(), results.end(), operands));
  withCopiesAsNeeded(device, {operands, size_t(end - operands)}, [&](Operands current) {
    LoopPlan plan;
    const int wanted = planReduce(plan, current, int(results.size()));
    if (wanted < 0) runReduce(device, kernel, plan, int(results.size()));
    return wanted;
  });
}

}  // namespace detail

// Reduces along every dimension in which the results have size 1. They receive the leading fields of
// the reducer's state, converted to their own types, and must overlap nothing (see Output).
template <class Reducer, class First, class... Others>
void reduce(const Reducer& reducer, Operands results, const First& first, const Others&... others) {
  static_assert(Reducer::fields + 1 + sizeof...(Others) <= maxOperands);
  detail::reduce(first.device, reduceKernel<1 + sizeof...(Others)>(first.device, reducer), results,
                 {operandOf(first), operandOf(others)...});
}

// Reduces everything, and brings the state to the host. No elements give the finished identity.
template <class Reducer, class... Inputs>
auto reduceAll(const Reducer& reducer, const Inputs&... inputs) {
  ops::State<typename Reducer::Acc, Reducer::fields> state{};
  Operand results[Reducer::fields];
  for (int f = 0; f < Reducer::fields; ++f) results[f] = operandOf(state[f]);
  reduce(reducer, results, inputs...);
  return state;
}

// The sum of every element.
template <class T, class Source>
Wide<T> sumOf(const Source& source) {
  return reduceAll(ops::Sum<ops::Reduced<T>>{}, source)[0];
}

// How many elements equal `value`.
template <class T, class Source>
Index countEqual(const Source& source, ops::Reduced<T> value) {
  return Index(reduceAll(ops::CountEqual<ops::Reduced<T>>{}, source, value)[0]);
}

}  // namespace rk
