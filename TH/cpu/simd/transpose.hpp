// Transposing a matrix in memory, a square of vectors at a time.
#pragma once

#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu::RK_ISA {

// Calls store(c, column, rows) for each column of the matrix whose rows are load(r, columns). Both
// counts are at most a vector's lanes.
template <class T, class Load, class Store>
RK_INLINE void transposeSquare(Index rows, Index columns, const Load& load, const Store& store) {
  constexpr int lanes = Vec<T>::lanes;
  Vec<T> square[lanes];
  if (rows == lanes && columns == lanes) {
    unrolled<lanes>([&](int r) __attribute__((always_inline)) { square[r] = load(r, WholeVector{}); });
    transpose(square);
    unrolled<lanes>([&](int c) __attribute__((always_inline)) { store(c, square[c], WholeVector{}); });
    return;
  }
  Vec<T> ragged[lanes];
  for (int r = 0; r < rows; ++r) ragged[r] = load(r, columns);
  unrolled<lanes>([&](int r) __attribute__((always_inline)) { square[r] = r < rows ? ragged[r] : Vec<T>(0); });
  transpose(square);
  unrolled<lanes>([&](int c) __attribute__((always_inline)) { ragged[c] = square[c]; });
  for (int c = 0; c < columns; ++c) store(c, ragged[c], rows);
}

// to[c * toPitch + r] = from[r * fromPitch + c]
template <class T>
[[gnu::noinline, gnu::flatten]] void transposeMatrix(T* to, Index toPitch, const T* from, Index fromPitch, Index rows,
                                                     Index columns) {
  using V = Vec<T>;
  for (Index r = 0; r < rows; r += V::lanes) {
    for (Index c = 0; c < columns; c += V::lanes) {
      transposeSquare<T>(
          smaller(V::lanes, rows - r), smaller(V::lanes, columns - c),
          [&](int i, auto width) { return V::load(from + (r + i) * fromPitch + c, width); },
          [&](int j, V column, auto width) { column.store(to + (c + j) * toPitch + r, width); });
    }
  }
}

}  // namespace rk::cpu::RK_ISA
