#include "THC/cuda/primitives.hpp"

#include "THC/cuda/gather.hpp"
#include "THC/cuda/scan.hpp"
#include "THC/cuda/sorted_words.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::cuda {

void sortPairs(Device device, const uint64_t* keys, uint64_t* sortedKeys, const Index* values, Index* sortedValues,
               Index segments, Index length, int bits) {
  if (segments <= 0 || length <= 0) return;
  const auto viewOf = [&](const void* data) {
    return View<Device>(device, ElementType::Long, data, {segments, length});
  };
  const SortedWords sorted(device, keyedLines(viewOf(keys), false), std::max(bits, 1));
  const View<Device> places = viewOf(sorted.words());
  map(ops::BitAnd<long>{}, places, places, sorted.format().placeMask());
  gather(viewOf(sortedKeys), viewOf(keys), 1, places, 0);
  gather(viewOf(sortedValues), viewOf(values), 1, places, 0);
}

void runningSums(Device device, const Index* values, Index* sums, Index count) {
  const auto viewOf = [&](const Index* data) { return View<Device>(device, ElementType::Long, data, {count}); };
  if (count > 0) scan(ops::Running::Sum, viewOf(sums), viewOf(values), 0);
}

}  // namespace rk::cuda
