#include "TH/cpu/keys.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "TH/cpu/device.hpp"
#include "TH/cpu/parallel.hpp"
#include "generic/core/view.hpp"

namespace rk::cpu {
namespace {

constexpr int keyBits = 64;
constexpr Index fewestKeysForAThread = 16384;

const SortFunctions& kernels() { return dispatch<SortKernels>(); }

int bitsIn(Key value) { return keyBits - std::countl_zero(value); }

void sortWords(Key* words, Index count) {
  if (count <= 8) return std::sort(words, words + count);
  static thread_local const hwy::Sorter sorter;
  sorter(words, count, hwy::SortAscending{});
}

// A word holds a key's leading bits and then its position, so sorting words is stable. When some bits do
// not fit, the few words that tie are sorted again on those.
class WordSort {
 public:
  WordSort(const Key* keys, Index count) : keys_(keys), count_(count), positionBits_(bitsIn(count - 1)) {
    const KeyRange range = kernels().rangeOf(keys, count);
    least_ = range.least;
    dropped_ = excessOf(bitsIn(range.greatest - range.least));
  }

  void run(Key* positions) const {
    const Index parts = smaller(availableThreads(), count_ / fewestKeysForAThread);
    if (parts > 1) return runInParts(positions, parts);
    pack(positions, 0, count_);
    finish(positions, count_);
  }

 private:
  int excessOf(int bits) const { return std::max(0, bits + positionBits_ - keyBits); }
  Key positionMask() const { return (Key{1} << positionBits_) - 1; }

  void pack(Key* words, Index first, Index count) const {
    kernels().pack(words, keys_ + first, first, count, least_, dropped_, positionBits_);
  }

  // Sorts the words, and leaves only their positions.
  void finish(Key* words, Index count) const {
    sortFully(words, count, dropped_);
    const Key mask = positionMask();
#pragma omp simd
    for (Index i = 0; i < count; ++i) words[i] &= mask;
  }

  void sortFully(Key* words, Index count, int dropped) const {
    sortWords(words, count);
    if (dropped == 0) return;
    const Key mask = positionMask();
    const auto ties = [mask](Key a, Key b) { return (a ^ b) <= mask; };
    const int stillDropped = excessOf(dropped);
    Key* const end = words + count;
    for (Key* run = words; (run = std::adjacent_find(run, end, ties)) != end;) {
      const Key first = *run;
      Key* word = run;
      for (; word < end && ties(first, *word); ++word) {
        const Key rest = (keys_[*word & mask] - least_) & ((Key{1} << dropped) - 1);
        *word = rest >> stillDropped << positionBits_ | (*word & mask);
      }
      if (!std::is_sorted(run, word) || stillDropped > 0) sortFully(run, word - run, stillDropped);
      run = word;
    }
  }

  // Words that cut the order into about equal parts, never between two that tie.
  std::vector<Key> splitters(Index parts) const {
    constexpr Index samplesPerPart = 512;
    const Index spacing = count_ / (parts * samplesPerPart);
    std::vector<Key> samples(parts * samplesPerPart);
    for (Index i = 0; i < Index(samples.size()); ++i) pack(&samples[i], i * spacing + i % spacing, 1);
    sortWords(samples.data(), Index(samples.size()));
    for (Index part = 1; part < parts; ++part) {
      samples[part - 1] = samples[part * samplesPerPart] & ~(dropped_ > 0 ? positionMask() : 0);
    }
    samples.resize(parts - 1);
    return samples;
  }

  // A sample sort: each thread deals its share of the words out to the parts, and then sorts one part.
  void runInParts(Key* positions, Index parts) const {
    const std::vector<Key> bounds = splitters(parts);
    const Scratch<Cpu> memory({}, count_ * Index{sizeof(Key)});
    Key* words = memory.get<Key>();
    const auto startOf = [&](Index share) { return count_ * share / parts; };
    const auto eachPart = [&](const auto& body) {
      parallelFor(parts, parallelGrain, [&](Index begin, Index end) {
        for (Index part = begin; part < end; ++part) body(part);
      });
    };
    // below[share][part] is how many of the share's words belong in earlier parts.
    std::vector<std::vector<Index>> below(parts, std::vector<Index>(parts + 1));
    eachPart([&](Index share) {
      const Index first = startOf(share);
      const Index count = startOf(share + 1) - first;
      pack(words + first, first, count);
      below[share][parts] = count;
      split(words + first, 0, parts, bounds.data(), below[share].data());
    });
    eachPart([&](Index part) {
      Key* begin = positions;
      for (const auto& counts : below) begin += counts[part];
      Key* end = begin;
      for (Index share = 0; share < parts; ++share) {
        const Key* from = words + startOf(share);
        end = std::copy(from + below[share][part], from + below[share][part + 1], end);
      }
      finish(begin, end - begin);
    });
  }

  // Groups the words of parts [low, high) by part, in place, and records where each group starts.
  static void split(Key* words, Index low, Index high, const Key* bounds, Index* starts) {
    if (high - low < 2) return;
    const Index middle = (low + high) / 2;
    const Key bound = bounds[middle - 1];
    Index kept = starts[low];
    for (Index i = kept, end = starts[high]; i < end; ++i) {  // swaps every time, so as not to branch
      const Key word = words[i];
      words[i] = words[kept];
      words[kept] = word;
      kept += word < bound;
    }
    starts[middle] = kept;
    split(words, low, middle, bounds, starts);
    split(words, middle, high, bounds, starts);
  }

  const Key* keys_;
  Index count_;
  int positionBits_;
  int dropped_;
  Key least_;
};

}  // namespace

void orderKeys(Key* positions, const Key* keys, Index count) {
  if (count <= longestCountingSort) return kernels().orderFew(positions, keys, count);
  WordSort(keys, count).run(positions);
}

// Each round counts the keys into even buckets over their range, and keeps the bucket that holds the rank.
Key keyOfRank(const Key* keys, Index count, Index rank, Key* spare) {
  constexpr int mostBucketBits = 11;
  while (count > longestCountingSort) {
    const auto [least, greatest] = kernels().rangeOf(keys, count);
    if (least == greatest) return least;
    const int bucketBits = std::min(mostBucketBits, bitsIn(count));
    const int shift = std::max(0, bitsIn(greatest - least) - bucketBits);
    Index sizes[1 << mostBucketBits];
    std::fill_n(sizes, 1 << bucketBits, 0);
    for (Index i = 0; i < count; ++i) ++sizes[(keys[i] - least) >> shift];
    Key bucket = 0;
    while (rank >= sizes[bucket]) rank -= sizes[bucket++];
    count = sizes[bucket];
    for (Index kept = 0; kept < count; ++keys) {
      const Key key = *keys;
      spare[kept] = key;
      kept += (key - least) >> shift == bucket;
    }
    keys = spare;
  }
  Key positions[longestCountingSort];
  kernels().orderFew(positions, keys, count);
  return keys[positions[rank]];
}

}  // namespace rk::cpu
