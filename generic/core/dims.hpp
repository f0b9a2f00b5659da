// Lists of sizes or strides.
#pragma once

#include <initializer_list>
#include <span>

#include "generic/core/config.hpp"

namespace rk {

// A list that somebody else owns.
using Sizes = std::span<const Index>;

inline bool sameSizes(Sizes a, Sizes b) {
  if (a.size() != b.size()) return false;
  for (size_t d = 0; d < a.size(); ++d) {
    if (a[d] != b[d]) return false;
  }
  return true;
}

// As in Torch7, a shape without dimensions is empty.
inline Index elementCount(Sizes shape) {
  Index count = shape.empty() ? 0 : 1;
  for (const Index size : shape) count *= size;
  return count;
}

// A list by value. It never allocates, and copying it costs only its length.
class Dims {
 public:
  Dims() {}  // not defaulted, which would let `Dims{}` clear the whole array
  Dims(std::initializer_list<Index> values) { assign(values); }
  Dims(Sizes values) { assign(values); }
  Dims(const Dims& other) { assign(other); }
  Dims& operator=(const Dims& other) {
    if (this != &other) assign(other);
    return *this;
  }
  static Dims filled(int rank, Index value) {
    Dims dims;
    while (dims.rank() < rank) dims.append(value);
    return dims;
  }

  int rank() const { return rank_; }
  Index& operator[](int d) { return values_[d]; }
  Index operator[](int d) const { return values_[d]; }
  Index back() const { return values_[rank_ - 1]; }
  const Index* data() const { return values_; }
  const Index* begin() const { return values_; }
  const Index* end() const { return values_ + rank_; }
  operator Sizes() const { return {values_, size_t(rank_)}; }
  bool operator==(const Dims& other) const { return sameSizes(*this, other); }

  void append(Index value) { insert(rank_, value); }
  void insert(int at, Index value) {
    if (rank_ == maxRank) failTooManyDimensions();
    for (int d = rank_++; d >= at; --d) {
      const Index moved = d > at ? values_[d - 1] : value;
      values_[d] = moved;
    }
  }
  void erase(int at) {
    for (int d = 0, kept = 0, rank = rank_--; d < rank; ++d) {
      if (d != at) values_[kept++] = values_[d];
    }
  }
  Dims with(int d, Index value) const {
    Dims changed = *this;
    changed[d] = value;
    return changed;
  }
  Dims without(int d) const {
    Dims changed = *this;
    changed.erase(d);
    return changed;
  }

 private:
  [[noreturn]] RK_SHARED static void failTooManyDimensions();

  void assign(Sizes values) {
    if (values.size() > maxRank) failTooManyDimensions();
    rank_ = 0;
    for (const Index value : values) {
      values_[rank_++] = value;
      asm("");  // keeps a copy of two or three words from becoming a slow-starting `rep movs`
    }
  }

  int rank_ = 0;
  Index values_[maxRank];
};

}  // namespace rk
