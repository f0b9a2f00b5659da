// Seeded tensors of any element type and layout, read and written as doubles without the engines' help.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "TH.h"
#include "TH/cpu/engines.hpp"

namespace rk::test {

using Values = std::vector<double>;

inline constexpr ElementType everyType[] = {ElementType::Byte,   ElementType::Char, ElementType::Short,
                                            ElementType::Int,    ElementType::Long, ElementType::Float,
                                            ElementType::Double, ElementType::Half};
inline constexpr ElementType floatingTypes[] = {ElementType::Float, ElementType::Double, ElementType::Half};

// The distance from 1 to the next value of the type; zero for integers.
double epsilonOf(ElementType type);
// The value after being stored in that type.
double storedAs(ElementType type, double value);

// In logical order.
Values valuesOf(const Operand& operand);
void assign(const Operand& operand, const Values& values);
// The position of the given element, in logical order, along each dimension.
Dims indicesOf(Index element, const Dims& shape);
Index elementAt(const Dims& indices, const Dims& shape);

// The largest difference, over the larger of 1 and the largest wanted magnitude. NaN matches only NaN,
// an infinity only itself, and another length nothing.
double errorOf(const Values& got, const Values& want);

// Owns a TH tensor. It converts to a pointer to any TH tensor struct, so it can be passed to the C API.
class Array : public AnyTensor<Cpu> {
 public:
  explicit Array(ElementType type, const Dims& shape = {}, const Values& values = {});
  Array(Array&& other) noexcept : AnyTensor<Cpu>(other) { other.raw = nullptr; }
  ~Array() { release(); }

  Values values() const { return valuesOf(*this); }
  template <class Struct>
    requires requires(Struct tensor) { tensor.nDimension; }
  operator Struct*() const {
    return reinterpret_cast<Struct*>(raw);
  }
};

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  // Both ends are included.
  Index between(Index low, Index high);
  Values uniform(Index count, double low, double high);
  Dims shape(int rank, Index largestSize);

  // Contiguous, with uniform values.
  Array dense(ElementType type, const Dims& shape, double low = -1, double high = 1);
  // The same values at an offset, with its dimensions in a random order in memory and gaps between them.
  Array scattered(const Operand& source);
  // One or the other.
  Array anyLayout(ElementType type, const Dims& shape, double low = -1, double high = 1);

 private:
  std::mt19937_64 engine_;
};

// The message of the error that `body` raises through the TH handlers or as an exception; empty if none.
std::string errorFrom(const std::function<void()>& body);

}  // namespace rk::test
