#include "standin/cub.hpp"

#include <algorithm>

namespace cub {

// As on a card, each byte of the keys takes a pass from one buffer to the other, and the one left over is spoilt.
cudaError_t DeviceRadixSort::SortKeys(void* workspace, size_t& bytes, DoubleBuffer<uint64_t>& keys, long count,
                                      int firstBit, int endBit, cudaStream_t stream) {
  bytes = 1;
  if (!workspace) return cudaSuccess;
  const uint64_t* source = keys.d_buffers[keys.selector];
  keys.selector ^= (endBit - firstBit + 7) / 8 % 2;
  const auto sort = [=, result = keys.d_buffers[keys.selector], other = keys.d_buffers[keys.selector ^ 1]] {
    const auto digits = [&](uint64_t key) { return key << (64 - endBit) >> (64 - endBit + firstBit); };
    if (result != source) std::copy_n(source, count, result);
    std::stable_sort(result, result + count, [&](uint64_t a, uint64_t b) { return digits(a) < digits(b); });
    std::fill_n(other, count, ~uint64_t{0});
  };
  return standin::enqueue(stream, sort) ? cudaSuccess : cudaGetLastError();
}

}  // namespace cub
