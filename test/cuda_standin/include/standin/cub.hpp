// The device-wide algorithms of CUB that THC uses.
#pragma once

#include <cstdint>

#include "standin/standin.hpp"

#pragma GCC visibility push(default)
namespace cub {

struct DeviceRadixSort {
  static cudaError_t SortPairs(void* workspace, size_t& bytes, const uint64_t* keys, uint64_t* sortedKeys,
                               const long* values, long* sortedValues, long count, int firstBit, int endBit,
                               cudaStream_t stream);
};

struct DeviceSegmentedRadixSort {
  static cudaError_t SortPairs(void* workspace, size_t& bytes, const uint64_t* keys, uint64_t* sortedKeys,
                               const long* values, long* sortedValues, int count, int segments, const int* begins,
                               const int* ends, int firstBit, int endBit, cudaStream_t stream);
};

struct DeviceScan {
  static cudaError_t InclusiveSum(void* workspace, size_t& bytes, const long* values, long* sums, long count,
                                  cudaStream_t stream);
};

}  // namespace cub
#pragma GCC visibility pop
