#include "TH/cpu/movement.hpp"

#include "TH/cpu/simd/convert.hpp"
#include "TH/cpu/simd/transpose.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

// Calls visitor(Word{}) with a type of that size. Floats shuffle best, and are moved bit for bit.
template <class Visitor>
RK_INLINE void visitWord(Index bytes, const Visitor& visitor) {
  if (bytes == 4) return visitor(float{});
  if (bytes == 8) return visitor(double{});
  if (bytes == 2) return visitor(int16_t{});
  visitor(int8_t{});
}

template <class T>
RK_INLINE Vec<T> repeatedBits(const void* element) {
  SignedOfSize<sizeof(T)> bits;
  __builtin_memcpy(&bits, element, sizeof bits);
  return bitCast<T>(Vec<decltype(bits)>(bits));
}

template <class T>
void copyWords(Block toBlock, Block fromBlock, Index rows, Index columns) {
  using V = Vec<T>;
  auto* to = reinterpret_cast<T*>(toBlock.data);
  const auto* from = reinterpret_cast<const T*>(fromBlock.data);
  const auto [toRow, toColumn] = std::pair(toBlock.rowStride, toBlock.columnStride);
  const auto [fromRow, fromColumn] = std::pair(fromBlock.rowStride, fromBlock.columnStride);
  const Index whole = columns / V::lanes * V::lanes;

  if (toColumn == 1 && (fromColumn == 1 || fromColumn == 0) && columns > 1) {
    for (Index r = 0; r < rows; ++r, to += toRow, from += fromRow) {
      if (fromColumn == 0) {
        const V value = repeatedBits<T>(from);
        for (Index c = 0; c < whole; c += V::lanes) value.store(to + c);
        if (whole < columns) value.store(to + whole, columns - whole);
      } else {
        for (Index c = 0; c < whole; c += V::lanes) V::load(from + c).store(to + c);
        if (whole < columns) V::load(from + whole, columns - whole).store(to + whole, columns - whole);
      }
    }
    return;
  }
  if constexpr (sizeof(T) >= 4) {
    if (smaller(rows, columns) > V::lanes / 4) {
      if (toColumn == 1 && fromRow == 1) return transposeMatrix(to, toRow, from, fromColumn, columns, rows);
      if (toRow == 1 && fromColumn == 1) return transposeMatrix(to, toColumn, from, fromRow, rows, columns);
    }
  }
  const auto copyLine = [](T* lineTo, Index toStep, const T* lineFrom, Index fromStep, Index count) {
#pragma GCC unroll 4
    for (Index i = 0; i < count; ++i) __builtin_memcpy(lineTo + i * toStep, lineFrom + i * fromStep, sizeof(T));
  };
  if (columns >= rows) {
    for (Index r = 0; r < rows; ++r) copyLine(to + r * toRow, toColumn, from + r * fromRow, fromColumn, columns);
  } else {
    for (Index c = 0; c < columns; ++c) copyLine(to + c * toColumn, toRow, from + c * fromColumn, fromRow, rows);
  }
}

void copyBlock(Index elementBytes, Block to, Block from, Index rows, Index columns) {
  visitWord(elementBytes, [&](auto word) { copyWords<decltype(word)>(to, from, rows, columns); });
}

void repeat(Index elementBytes, void* vector, const void* element) {
  visitWord(elementBytes, [&](auto word) {
    using T = decltype(word);
    repeatedBits<T>(element).store(static_cast<T*>(vector));
  });
}

void convert(ElementType toType, void* to, ElementType fromType, const void* from, Index count) {
  if (toType == ElementType::Char) toType = ElementType::Byte;  // both keep the same low bits
  visitType(toType, [&]<class To>(To) {
    visitType(fromType, [&]<class From>(From) {
      if constexpr (!std::is_same_v<To, char>)
        convertValues(static_cast<To*>(to), static_cast<const From*>(from), count);
    });
  });
}

void stream(void* toMemory, const void* fromMemory, Index bytes) {
  auto* to = static_cast<int8_t*>(toMemory);
  const auto* from = static_cast<const int8_t*>(fromMemory);
  Index done = 0;
#if RK_HIGHWAY
  done = smaller(bytes, -reinterpret_cast<intptr_t>(to) & (vectorBytes - 1));
  if (done > 0) __builtin_memcpy(to, from, done);
  for (; done + vectorBytes <= bytes; done += vectorBytes) {
    hn::Stream(Vec<int8_t>::load(from + done).highway(), Tag<int8_t>{}, to + done);
  }
#endif
  if (done < bytes) __builtin_memcpy(to + done, from + done, bytes - done);
}

void finishStreaming() {
#if RK_HIGHWAY
  hwy::FlushStream();
#endif
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... None>
const Movement MovementKernels<isa, None...>::entry{RK_ISA::copyBlock, RK_ISA::convert, RK_ISA::repeat, RK_ISA::stream,
                                                    RK_ISA::finishStreaming};
template struct MovementKernels<RK_ISA::thisIsa>;

}  // namespace rk::cpu
