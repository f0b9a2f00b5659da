// Work that the whole device does together. Pointers are to device memory; sorts are not in place.
#pragma once

#include <cstdint>

#include "THC/cuda/device.hpp"

namespace rk::cuda {

// Sorts each of `segments` runs of `length` pairs by the low `bits` of its keys, at most 63: ascending, and stable.
RK_SHARED void sortPairs(Device, const uint64_t* keys, uint64_t* sortedKeys, const Index* values, Index* sortedValues,
                         Index segments, Index length, int bits = 63);

// sums[i] = values[0] + ... + values[i]. They may be the same array.
RK_SHARED void runningSums(Device, const Index* values, Index* sums, Index count);

}  // namespace rk::cuda
