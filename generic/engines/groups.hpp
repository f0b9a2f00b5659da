// The groups engine: reductions and maps that take turns on one group of elements while it is in the cache, as
// a softmax does on a row and batch normalisation on a channel. A program `Op<T>` from generic/ops is called
// with each group `g`. Its functions take one element of each of its `Op::inputs` inputs;
// G::Value is T, or a vector of it.
//
//   g.sum(f), g.greatest(f)   reduce f over the group; NaN may be passed over by the second
//   g.sums(f, h)              two sums, which a device may take in one pass
//   g.moments(f)              likewise the mean of f and the sum of the squares about it
//   g.map(f), g.mapShares(f)  write f, or f over its sum, to the result
//   g.count(), g.hasResult()
//   g.has(k), g.value(k, otherwise), g.set(k, value)   the group's element of each per-group operand
//
// A program has at most two reductions, and what it maps must not depend on an operand that it sets.
// A function wrapped in ops::costly() tells the device when memory will be idle.
//
// A device supplies groupKernel(device, op, type of the inputs) and runGroups(device, kernel, job).
#pragma once

#include "generic/engines/group_job.hpp"
#include "generic/engines/map.hpp"

namespace rk {

// Stands for a result or a per-group operand that is left out.
inline constexpr Operand absent{};

namespace detail {

template <class D, class Kernel>
[[gnu::noinline]] void forGroups(D device, const Kernel& kernel, const GroupShape& shape, const Operand& result,
                                 Operands inputs, Operands read, Operands written) {
  // Kernels see contiguous memory of their own type, so anything else goes through a copy.
  struct Staged {
    const Operand* destination = nullptr;
    Scratch<D> memory;
  } staged[1 + GroupJob::mostInputs + GroupJob::mostValues];
  const auto dense = [&](const Staged& entry, const Operand& like) {
    return View<D>(device, kernel.type, entry.memory.get(), like.shape());
  };
  Staged* next = staged;
  const auto place = [&](const Operand& operand, bool isRead, bool isWritten) -> void* {
    if (!operand.data || (operand.type == kernel.type && operand.isContiguous())) return operand.data;
    *next = {isWritten ? &operand : nullptr, Scratch<D>(device, operand.count() * sizeOf(kernel.type))};
    if (isRead) copy(dense(*next, operand), operand);
    return next++->memory.get();
  };

  GroupJob job{.shape = shape.simplified(), .result = place(result, false, true)};
  for (size_t k = 0; k < inputs.size(); ++k) job.input[k] = place(inputs[k], true, false);
  void** value = job.value;
  for (const Operand& operand : read) *value++ = place(operand, true, false);
  for (const Operand& operand : written) *value++ = place(operand, true, true);
  runGroups(device, kernel, job);
  for (const Staged* entry = staged; entry < next; ++entry) {
    if (entry->destination) copy(View<D>(device, *entry->destination), dense(*entry, *entry->destination));
  }
}

}  // namespace detail

// The result and the inputs have the elements of `shape`, in any type and layout, and the result overlaps nothing
// (see Output). The per-group operands are numbered from those that are only read on to those that are written.
template <class Op, class D>
void forGroups(const Op& op, D device, const GroupShape& shape, const Operand& result, Operands inputs,
               Operands read = {}, Operands written = {}) {
  detail::forGroups(device, groupKernel(device, op, inputs[0].type), shape, result, inputs, read, written);
}

}  // namespace rk
