// The kernels that products and factorisations need beside those of CUDA's libraries.
#pragma once

#include "generic/core/view.hpp"
#include "THC/cuda/loops.hpp"
#include "generic/engines/contract.hpp"

namespace rk::cuda {

// A contraction with one thread to each result. Operands are in the order of Contraction::Role.
struct PlainProduct {
  Loops results;
  Loops outerDepth;
  Contraction::Axis innerDepth;
  std::byte* data[Contraction::roles];
  ElementType resultType;
  Factor alpha, beta;
};
void start(Device, const PlainProduct& job, ElementType factorType);

// Adds the later of each `parts` consecutive blocks of a contiguous float or double view to the first.
void sumParts(Device, const Operand& blocks, Index parts, Index blockSize);

// pointers[i] = first + i * step
void listPointers(Device, std::byte** pointers, Index count, std::byte* first, Index step);

// Outside the triangle 'U' or 'L' of a contiguous column-major matrix, writes zeros or else the mirror image.
void completeTriangle(Device, const Operand& matrix, char triangle, bool mirrors);

// Writes 1, 2, ... `length` into each of `rows` rows.
void listInOrder(Device, int* values, Index rows, Index length);

}  // namespace rk::cuda
