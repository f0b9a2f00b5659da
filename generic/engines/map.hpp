// The map engine: result[i] = op(inputs[i]...). An op is a functor template, `Op<T>`, from generic/ops.
// Operands are tensors, views or plain numbers, of any element type and strides and equal element
// counts; the engine converts them to and from T.
//
// A device supplies mapKernel<inputs>(device, op), copyKernel(device) and runMap(device, kernel, plan).
#pragma once

#include <algorithm>

#include "generic/core/loop_plan.hpp"
#include "generic/core/tensor.hpp"

namespace rk {

// Copies and converts. A plain number as the source fills the result.
template <class Result, class Source>
void copy(const Result& result, const Source& source);

// A contiguous copy, in another type if one is given.
template <class D>
Temp<D> copyOf(const View<D>& source, std::optional<ElementType> type = {}) {
  Temp<D> duplicate(source.device, type.value_or(source.type), source.shape);
  copy(duplicate, source);
  return duplicate;
}

// The view itself if it is contiguous and of that type, or else a copy that is.
template <class D>
Temp<D> contiguous(const View<D>& source, std::optional<ElementType> type = {}) {
  return source.isContiguous() && type.value_or(source.type) == source.type ? Temp<D>(source) : copyOf(source, type);
}

// The view under another shape, copied only if its strides do not allow that.
template <class D>
Temp<D> reshaped(const View<D>& source, const Dims& shape) {
  Index strides[maxRank];
  const bool fits = source.count() == 0 || restride(source, shape, strides);
  Temp<D> result = fits ? Temp<D>(source) : copyOf(source);
  result.reshapeInPlace(shape);
  return result;
}

namespace detail {

// Calls `attempt` until it stops asking for one of the operands to be replaced by a copy.
template <class D, class Attempt>
void withCopiesAsNeeded(D device, Operands operands, const Attempt& attempt) {
  const int wanted = attempt(operands);
  if (wanted < 0) return;
  const Temp<D> duplicate = copyOf(View<D>(device, operands[wanted]));
  Operand replaced[maxOperands];
  std::copy(operands.begin(), operands.end(), replaced);
  replaced[wanted] = duplicate;
  withCopiesAsNeeded(device, {replaced, operands.size()}, attempt);
}

template <class D, class Kernel>
[[gnu::noinline]] void map(D device, const Kernel& kernel, Operands operands) {
  withCopiesAsNeeded(device, operands, [&](Operands current) {
    LoopPlan plan;
    const int wanted = planMap(plan, current);
    if (wanted < 0) runMap(device, kernel, plan);
    return wanted;
  });
}

// operands[0] is a slot for the result.
template <class D, class Kernel>
[[gnu::noinline]] void mapInto(const Kernel& kernel, AnyTensor<D> result, std::span<Operand> operands) {
  const auto firstTensor = std::find_if(operands.begin() + 1, operands.end(), [](auto& x) { return !x.isScalar(); });
  if (!sameSizes(result.shape(), firstTensor->shape())) {
    const Operands inputs(&*firstTensor, operands.end() - firstTensor);
    const Dims shape = firstTensor->shape();
    requireSameCount(inputs);
    if (anyWithin(result.storageExtent(), inputs)) {  // resizing would move or reshape an input
      const Temp<D> values(result.device, result.type, shape);
      operands[0] = values;
      map(result.device, kernel, {operands.data(), operands.size()});
      result.fit(shape);
      return copy(result, values);
    }
    result.fit(shape);
  }
  operands[0] = result;
  map(result.device, kernel, {operands.data(), operands.size()});
}

}  // namespace detail

template <class Op, class Result, class... Inputs>
void map(const Op& op, const Result& result, const Inputs&... inputs) {
  static_assert(sizeof...(Inputs) < maxOperands);
  detail::map(result.device, mapKernel<sizeof...(Inputs)>(result.device, op),
              {operandOf(result), operandOf(inputs)...});
}

// The same, after giving the result the shape of the first input that is not a number.
template <class Op, class D, class... Inputs>
void mapInto(const Op& op, AnyTensor<D> result, const Inputs&... inputs) {
  static_assert(sizeof...(Inputs) < maxOperands);
  Operand operands[] = {{}, operandOf(inputs)...};
  detail::mapInto(mapKernel<sizeof...(Inputs)>(result.device, op), result, operands);
}

template <class Result, class Source>
void copy(const Result& result, const Source& source) {
  detail::map(result.device, copyKernel(result.device), {operandOf(result), operandOf(source)});
}

template <class D, class Source>
void copyInto(AnyTensor<D> result, const Source& source) {
  Operand operands[] = {{}, operandOf(source)};
  detail::mapInto(copyKernel(result.device), result, operands);
}

}  // namespace rk
