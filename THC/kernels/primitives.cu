#include "THC/cuda/primitives.hpp"

#include <climits>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>

#include "THC/cuda/launch.cuh"
#include "generic/core/view.hpp"

namespace rk::cuda {
namespace {

// A segmented sort gives each segment one block, which is too few for a longer one.
constexpr Index longestForOneBlock = Index{1} << 18;

// CUB's calls are made twice: first to learn how much workspace they need.
template <class Call>
void withWorkspace(Device device, const Call& call) {
  size_t bytes = 0;
  check(call(nullptr, bytes));
  const Scratch<Device> workspace(device, Index(bytes));
  check(call(workspace.get(), bytes));
}

Scratch<Device> multiples(Device device, int count, int step) {
  Scratch<Device> memory(device, count * Index(sizeof(int)));
  launch(device, count, [step, values = memory.get<int>()] __device__(Index i) { values[i] = int(i) * step; });
  return memory;
}

}  // namespace

void sortPairs(Device device, const uint64_t* keys, uint64_t* sortedKeys, const Index* values, Index* sortedValues,
               Index segments, Index length, int bits) {
  if (length <= 0) return;
  // Segmented sorts count their pairs in an int.
  const Index atOnce = length > longestForOneBlock ? 1 : (INT_MAX - 1) / length;
  for (Index first = 0; first < segments; first += atOnce) {
    const int count = int(smaller(atOnce, segments - first));
    const Index at = first * length;
    const auto starts = count > 1 ? multiples(device, count + 1, int(length)) : Scratch<Device>();
    withWorkspace(device, [&](void* workspace, size_t& bytes) {
      if (count == 1) {
        return cub::DeviceRadixSort::SortPairs(workspace, bytes, keys + at, sortedKeys + at, values + at,
                                               sortedValues + at, length, 0, bits, streamOf(device));
      }
      return cub::DeviceSegmentedRadixSort::SortPairs(workspace, bytes, keys + at, sortedKeys + at, values + at,
                                                      sortedValues + at, int(count * length), count, starts.get<int>(),
                                                      starts.get<int>() + 1, 0, bits, streamOf(device));
    });
  }
}

void runningSums(Device device, const Index* values, Index* sums, Index count) {
  if (count <= 0) return;
  withWorkspace(device, [&](void* workspace, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(workspace, bytes, values, sums, count, streamOf(device));
  });
}

}  // namespace rk::cuda
