// The device-wide algorithm of CUB that THC uses.
#pragma once

#include <cstdint>

#include "standin/standin.hpp"

#pragma GCC visibility push(default)
namespace cub {

template <class T>
struct DoubleBuffer {
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}

  T* d_buffers[2];
  int selector = 0;
};

struct DeviceRadixSort {
  static cudaError_t SortKeys(void* workspace, size_t& bytes, DoubleBuffer<uint64_t>& keys, long count, int firstBit,
                              int endBit, cudaStream_t stream);
};

}  // namespace cub
#pragma GCC visibility pop
