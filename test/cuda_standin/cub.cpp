#include "standin/cub.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace cub {
namespace {

cudaError_t queueOrMeasure(void* workspace, size_t& bytes, cudaStream_t stream, std::function<void()> work) {
  bytes = 1;
  return !workspace || standin::enqueue(stream, std::move(work)) ? cudaSuccess : cudaGetLastError();
}

struct PairSort {
  const uint64_t* keys;
  uint64_t* sortedKeys;
  const long* values;
  long* sortedValues;
  int firstBit;
  int endBit;

  void operator()(long begin, long end) const {
    const auto digits = [&](long i) { return keys[i] << (64 - endBit) >> (64 - endBit + firstBit); };
    std::vector<long> order(end - begin);
    std::iota(order.begin(), order.end(), begin);
    std::stable_sort(order.begin(), order.end(), [&](long a, long b) { return digits(a) < digits(b); });
    for (long i = begin; i < end; ++i) {
      sortedKeys[i] = keys[order[i - begin]];
      sortedValues[i] = values[order[i - begin]];
    }
  }
};

}  // namespace

cudaError_t DeviceRadixSort::SortPairs(void* workspace, size_t& bytes, const uint64_t* keys, uint64_t* sortedKeys,
                                       const long* values, long* sortedValues, long count, int firstBit, int endBit,
                                       cudaStream_t stream) {
  const PairSort sort{keys, sortedKeys, values, sortedValues, firstBit, endBit};
  return queueOrMeasure(workspace, bytes, stream, [=] { sort(0, count); });
}

cudaError_t DeviceSegmentedRadixSort::SortPairs(void* workspace, size_t& bytes, const uint64_t* keys,
                                                uint64_t* sortedKeys, const long* values, long* sortedValues,
                                                int /*count*/, int segments, const int* begins, const int* ends,
                                                int firstBit, int endBit, cudaStream_t stream) {
  const PairSort sort{keys, sortedKeys, values, sortedValues, firstBit, endBit};
  return queueOrMeasure(workspace, bytes, stream, [=] {
    for (int segment = 0; segment < segments; ++segment) sort(begins[segment], ends[segment]);
  });
}

cudaError_t DeviceScan::InclusiveSum(void* workspace, size_t& bytes, const long* values, long* sums, long count,
                                     cudaStream_t stream) {
  return queueOrMeasure(workspace, bytes, stream, [=] { std::partial_sum(values, values + count, sums); });
}

}  // namespace cub
