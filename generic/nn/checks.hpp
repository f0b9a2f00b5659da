// The shape checks that layers share. Each names the argument at fault as the C header does.
#pragma once

#include "generic/core/tensor.hpp"

namespace rk::nn {

// A parameter that may be null in C.
template <class D>
using Maybe = std::optional<AnyTensor<D>>;

// `subject` is a tensor or a view.
template <class Subject>
Sizes shapeOf(const Subject& subject) {
  return operandOf(subject).shape();
}

template <class Subject>
void requireShape(const char* name, const Subject& subject, const Dims& expected) {
  require(sameSizes(shapeOf(subject), expected), "size mismatch: {} should be {}, but is {}", name, expected,
          shapeOf(subject));
}

// For arguments whose elements are taken in order, whatever their shape.
template <class Subject>
void requireCount(const char* name, const Subject& subject, Index expected) {
  require(subject.count() == expected, "size mismatch: {} should have {} elements, but is {}", name, expected,
          shapeOf(subject));
}

// Both ends are included.
template <class Subject>
void requireRank(const char* name, const Subject& subject, int lowest, int highest) {
  if (subject.rank() >= lowest && subject.rank() <= highest) return;
  require(lowest != highest, "{}D tensor expected for {}, but got {}", lowest, name, shapeOf(subject));
  fail("{}D {} {}D tensor expected for {}, but got {}", lowest, highest == lowest + 1 ? "or" : "to", highest, name,
       shapeOf(subject));
}

template <class Subject>
void requireRank(const char* name, const Subject& subject, int rank) {
  requireRank(name, subject, rank, rank);
}

// The dimension counts from zero, and the subject is known to have it.
template <class Subject>
void requireSize(const char* name, const Subject& subject, int dimension, Index expected) {
  require(subject.size(dimension) == expected, "size mismatch: dimension {} of {} should be {}, but it is {}",
          dimension + 1, name, expected, shapeOf(subject));
}

template <class Subject>
void requireElements(const char* name, const Subject& subject) {
  require(subject.count() > 0, "{} must not be empty", name);
}

inline void requirePositive(const char* name, Index value) {
  require(value > 0, "{} should be greater than zero, but is {}", name, value);
}

// A view with a leading batch dimension, of size one if the tensor is a single sample of that rank.
template <class D>
View<D> asBatch(const View<D>& view, int sampleRank) {
  return view.rank() == sampleRank ? view.unsqueeze(0) : view;
}

}  // namespace rk::nn
