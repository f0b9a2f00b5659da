#include "TH/cpu/movement.hpp"

#include <cstdint>

namespace rk::cpu {
namespace {

Block denseBlock(const void* data, Index columns) {
  return {static_cast<std::byte*>(const_cast<void*>(data)), columns, 1};
}

}  // namespace

const Movement& movement() { return dispatch<MovementKernels>(); }

void gatherBlock(ElementType denseType, void* dense, ElementType type, Block block, Index rows, Index columns) {
  const Movement& move = movement();
  if (type == denseType) return move.copyBlock(sizeOf(type), denseBlock(dense, columns), block, rows, columns);
  if (isDense(block, rows, columns)) return move.convert(denseType, dense, type, block.data, rows * columns);
  alignas(maxVectorBytes) std::byte packed[stagingBytes];
  move.copyBlock(sizeOf(type), denseBlock(packed, columns), block, rows, columns);
  move.convert(denseType, dense, type, packed, rows * columns);
}

void scatterBlock(ElementType type, Block block, ElementType denseType, const void* dense, Index rows, Index columns) {
  const Movement& move = movement();
  if (type == denseType) return move.copyBlock(sizeOf(type), block, denseBlock(dense, columns), rows, columns);
  if (isDense(block, rows, columns)) return move.convert(type, block.data, denseType, dense, rows * columns);
  alignas(maxVectorBytes) std::byte packed[stagingBytes];
  move.convert(type, packed, denseType, dense, rows * columns);
  move.copyBlock(sizeOf(type), block, denseBlock(packed, columns), rows, columns);
}

void repeatValue(ElementType vectorType, void* vector, ElementType type, const void* element) {
  uint64_t converted = 0;
  if (type != vectorType) movement().convert(vectorType, &converted, type, element, 1);
  movement().repeat(sizeOf(vectorType), vector, type == vectorType ? element : &converted);
}

}  // namespace rk::cpu
