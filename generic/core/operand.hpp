// What engines and planners see of a tensor, a view or a scalar: borrowed, untyped and device-free.
#pragma once

#include "generic/core/dims.hpp"
#include "generic/core/element.hpp"

namespace rk {

struct Operand {
  static constexpr int scalarRank = -1;

  std::byte* data;
  const Index* size;
  const Index* stride;  // in elements; may be zero or negative
  int rank;
  ElementType type;

  // One value in host memory that stands for every element.
  bool isScalar() const { return rank == scalarRank; }
  Sizes shape() const { return {size, size_t(isScalar() ? 0 : rank)}; }
  Sizes strides() const { return {stride, shape().size()}; }
  Index count() const { return elementCount(shape()); }
  bool isContiguous() const {
    Index expected = 1;
    for (int d = rank - 1; d >= 0; --d) {
      if (size[d] != 1 && stride[d] != expected) return false;
      expected *= size[d];
    }
    return true;
  }
};

// Tensors and views describe themselves. A plain number becomes a scalar that points at it.
template <class Source>
Operand operandOf(const Source& source) {
  if constexpr (std::is_same_v<Source, Operand>) {
    return source;
  } else if constexpr (std::is_class_v<Source> && !std::is_same_v<Source, Half>) {
    return source.operand();
  } else {
    auto* data = reinterpret_cast<std::byte*>(const_cast<Source*>(&source));
    return {data, nullptr, nullptr, Operand::scalarRank, typeOf<Source>};
  }
}

// A list of operands, written as `{a, b, c}` or built at run time.
class Operands : public std::span<const Operand> {
 public:
  using std::span<const Operand>::span;
  Operands(std::initializer_list<Operand> list) : span(list.begin(), list.size()) {}
};

}  // namespace rk
