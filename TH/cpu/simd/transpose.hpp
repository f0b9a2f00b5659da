// Transposing a matrix in memory, a square of vectors at a time.
#pragma once

#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu::RK_ISA {

// to[c * toPitch + r] = from[r * fromPitch + c], for rows and columns up to a vector's lanes.
template <class T>
RK_INLINE void transposeSquare(T* to, Index toPitch, const T* from, Index fromPitch, Index rows, Index columns) {
  constexpr int lanes = Vec<T>::lanes;
  Vec<T> square[lanes];
#pragma GCC unroll 16
  for (int r = 0; r < lanes; ++r) square[r] = r < rows ? Vec<T>::load(from + r * fromPitch, columns) : Vec<T>(0);
  transpose(square);
#pragma GCC unroll 16
  for (int c = 0; c < lanes; ++c) {
    if (c < columns) square[c].store(to + c * toPitch, rows);
  }
}

template <class T>
[[gnu::noinline]] void transposeMatrix(T* to, Index toPitch, const T* from, Index fromPitch, Index rows,
                                       Index columns) {
  constexpr int lanes = Vec<T>::lanes;
  for (Index r = 0; r < rows; r += lanes) {
    for (Index c = 0; c < columns; c += lanes) {
      T* corner = to + c * toPitch + r;
      if (r + lanes <= rows && c + lanes <= columns) {
        transposeSquare(corner, toPitch, from + r * fromPitch + c, fromPitch, lanes, lanes);
      } else {
        transposeSquare(corner, toPitch, from + r * fromPitch + c, fromPitch, smaller(lanes, rows - r),
                        smaller(lanes, columns - c));
      }
    }
  }
}

}  // namespace rk::cpu::RK_ISA
