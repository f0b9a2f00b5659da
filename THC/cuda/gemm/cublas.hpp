// cuBLAS's matrix product, with the element type as a value.
#pragma once

#include "THC/cuda/status.hpp"

namespace rk::cuda {

// A batch of column-major matrices, or of their transposes. Steps are in elements.
struct Matrices {
  void* data;
  ElementType type;
  bool transposed;
  Index leading;
  Index step = 0;

  Matrices transpose() const { return {data, type, !transposed, leading, step}; }
};

// c = alpha * a * b + beta * c, where c is rows x columns. Half is summed as float, and float is never shortened.
struct Gemm {
  Index count, rows, columns, depth;
  Matrices a, b, c;
  double alpha, beta;
  bool isListed = false;  // whether each `data` is an array of pointers on the device

  void run(Device device) const;
};

}  // namespace rk::cuda
