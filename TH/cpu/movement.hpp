// Kernels that only move or convert elements. Every engine stages its operands through them.
#pragma once

#include "TH/cpu/isa.hpp"
#include "generic/core/element.hpp"

namespace rk::cpu {

// A matrix in memory. Strides are in elements.
struct Block {
  std::byte* data;
  Index rowStride;
  Index columnStride;
};

struct Movement {
  // Copies between any two layouts; a transposition goes through registers.
  void (*copyBlock)(Index elementBytes, Block to, Block from, Index rows, Index columns);
  void (*convert)(ElementType toType, void* to, ElementType fromType, const void* from, Index count);
  // Fills one vector with one element.
  void (*repeat)(Index elementBytes, void* vector, const void* element);
  // Copies without bringing the destination into the cache. finishStreaming() publishes the writes.
  void (*stream)(void* to, const void* from, Index bytes);
  void (*finishStreaming)();
};

template <Isa isa, class...>
struct MovementKernels {
  static const Movement entry;
};

RK_SHARED const Movement& movement();

// The size of the buffers that operands are staged through, which together stay in the first-level cache.
inline constexpr Index stagingBytes = 8192;

// Both move at most stagingBytes between a block and a dense row-major matrix, converting on the way.
void gatherBlock(ElementType denseType, void* dense, ElementType type, Block block, Index rows, Index columns);
void scatterBlock(ElementType type, Block block, ElementType denseType, const void* dense, Index rows, Index columns);

// Fills one vector with the value at `element`.
void repeatValue(ElementType vectorType, void* vector, ElementType type, const void* element);

RK_INLINE bool isDense(Block block, Index rows, Index columns) {
  return (block.columnStride == 1 || columns == 1) && (block.rowStride == columns || rows == 1);
}

}  // namespace rk::cpu
