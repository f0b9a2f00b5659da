#include "generic/core/tensor.hpp"

#include <climits>

#include "generic/core/heap.hpp"

namespace rk {

ShapeRequest::ShapeRequest(Sizes sizes, const Index* givenStrides) {
  size_t rank = 0;
  while (rank < sizes.size() && sizes[rank] > 0) ++rank;
  shape = strides = sizes.first(rank);
  reach = rank > 0 ? 1 : 0;
  Index next = 1;
  Index count = 1;
  bool overflow = false;
  for (int d = shape.rank() - 1; d >= 0; --d) {
    strides[d] = givenStrides && givenStrides[d] >= 0 ? givenStrides[d] : next;
    overflow |= __builtin_mul_overflow(count, shape[d], &count);
    overflow |= __builtin_mul_overflow(strides[d], shape[d], &next);
    overflow |= __builtin_add_overflow(reach, next - strides[d], &reach);
  }
  require(!overflow && reach <= LONG_MAX / Index{sizeof(double)}, "size {} is too large", shape);
}

void reserveDimensions(RawTensor* tensor, int rank) {
  if (rank <= tensor->nDimension) return;
  const Index bytes = rank * Index{sizeof(Index)};
  tensor->size = static_cast<Index*>(heap::reallocate(tensor->size, bytes));
  tensor->stride = static_cast<Index*>(heap::reallocate(tensor->stride, bytes));
}

void writeDimensions(RawTensor* tensor, Sizes shape, Sizes strides) {
  tensor->nDimension = int(shape.size());
  for (size_t d = 0; d < shape.size(); ++d) {
    tensor->size[d] = shape[d];
    tensor->stride[d] = strides[d];
  }
}

RawTensor* allocateTensor() {
  return new (heap::allocate(sizeof(RawTensor))) RawTensor{nullptr, nullptr, 0, nullptr, 0, 1, refcounted};
}

void deallocateTensor(RawTensor* tensor) {
  heap::free(tensor->size);
  heap::free(tensor->stride);
  heap::free(tensor);
}

Operand checkedOperand(const RawTensor* tensor, ElementType type) {
  Operand operand{nullptr, tensor->size, tensor->stride, tensor->nDimension, type};
  if (operand.rank == 0) return operand;
  Index lowest = tensor->storageOffset;
  Index highest = lowest;
  for (int d = 0; d < operand.rank; ++d) {
    const Index reach = (operand.size[d] - 1) * operand.stride[d];
    (reach < 0 ? lowest : highest) += reach;
  }
  const RawStorage* storage = tensor->storage;
  require(storage && lowest >= 0 && highest < storage->size && operand.rank <= maxRank,
          "a tensor of size {} reaches outside its storage", operand.shape());
  operand.data = storage->data + tensor->storageOffset * sizeOf(type);
  return operand;
}

}  // namespace rk
