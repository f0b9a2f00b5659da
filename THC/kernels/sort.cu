#include <cub/device/device_radix_sort.cuh>

#include "THC/cuda/block.cuh"
#include "THC/cuda/sort_job.hpp"
#include "THC/cuda/words.cuh"
#include "generic/core/view.hpp"
#include "generic/ops/order.hpp"

namespace rk::cuda {
namespace {

template <class T>
__device__ uint64_t keyAs(const KeyedLines& keys, Index element) {
  using Key = ops::OrderKey<T>;
  constexpr int bits = 8 * sizeof(T);
  constexpr Key least = (Key{1} << (8 * sizeof(Key) - 1)) - (std::is_unsigned_v<T> ? 0 : Key{1} << (bits - 1));
  constexpr Key ones = Key(~uint64_t{0} >> (64 - bits));
  const Key key = ops::orderKey(reinterpret_cast<const T*>(keys.values)[element]) - least;
  return keys.descending ? key ^ ones : key;
}

__device__ uint64_t keyAt(const KeyedLines& keys, Index element) {
  return visitType(keys.type, [&](auto stored) { return keyAs<decltype(stored)>(keys, element); });
}

struct Candidate {
  uint64_t key;
  Index place;

  __device__ static Candidate none() { return {~uint64_t{0}, INT64_MAX}; }
  __device__ bool precedes(Candidate other) const {
    return key < other.key || (key == other.key && place < other.place);
  }
};

// Each thread knows the first candidate of its strip, which is every 256th value of the piece. After each pick, the
// whole block looks for the next in the winner's strip.
struct Tournament {
  static constexpr int threads = 256;

  KeyedLines keys;
  Index* places;
  Divisor pieces;
  Index wanted;

  __device__ void operator()(Index job, Block<threads> block) const {
    __shared__ Candidate heads[threads];
    Index line = job;
    const Index piece = pieces.peel(line);
    const Index first = pieces.quotient(piece * keys.length.value());
    const Index count = pieces.quotient((piece + 1) * keys.length.value()) - first;
    const Index origin = line * keys.length.value() + first;
    const auto earlier = [](Candidate a, Candidate b) { return a.precedes(b) ? a : b; };

    block.forEach(threads, [&](Index strip) {
      heads[strip] = visitType(keys.type, [&](auto stored) { return headOf<decltype(stored)>(origin, strip, count); });
    });
#pragma unroll 1
    for (Index rank = 0; rank < wanted; ++rank) {
      const Candidate winner = block.reduce(threads, Candidate::none(), [&](Index i) { return heads[i]; }, earlier);
      const Index strip = winner.place % threads;
      const auto remaining = [&](Index i) {
        const Candidate candidate{keyAt(keys, origin + strip + i * threads), strip + i * threads};
        return winner.precedes(candidate) ? candidate : Candidate::none();
      };
      const Candidate next = block.reduce(ceilDiv(count - strip, threads), Candidate::none(), remaining, earlier);
      block.once([&] {
        places[job * wanted + rank] = first + winner.place;
        heads[strip] = next;
      });
    }
  }

 private:
  // A piece is longer than a block, so no strip is empty.
  template <class T>
  __device__ Candidate headOf(Index origin, Index strip, Index count) const {
    Candidate head{~uint64_t{0}, strip};
#pragma unroll 8
    for (Index place = strip; place < count; place += threads) {
      const uint64_t key = keyAs<T>(keys, origin + place);
      head = key < head.key ? Candidate{key, place} : head;
    }
    return head;
  }
};

}  // namespace

void packWords(Device device, const KeyedLines& keys, Index* words, WordFormat format, int firstBit) {
  launch(device, keys.count(), [=] __device__(Index i) {
    Index line = i;
    const Index rank = keys.length.peel(line);
    const Index place = firstBit == 0 ? rank : format.placeOf(words[i]);
    const auto key = Index(keyAt(keys, i - rank + place) >> firstBit & ((uint64_t{1} << format.keyBits) - 1));
    words[i] = (line << format.keyBits | key) << format.placeBits | place;
  });
}

void sortByCounting(Device device, Index*& words, Index*& spare, const KeyedLines& keys, int firstBit) {
  const Index* from = words;
  Index* to = spare;
  const Divisor length = keys.length;
  const Index ignored = (Index{1} << firstBit) - 1;
  launch(device, keys.count(), [=] __device__(Index i) {
    Index line = i;
    const int place = int(length.peel(line));
    const Index* others = from + i - place;
    const Index lastTied = from[i] | ignored;
    const Index lastBelow = lastTied - ignored - 1;
    int rank = 0;
#pragma unroll 8
    for (int j = 0; j < int(length.value()); ++j) rank += others[j] <= (j < place ? lastTied : lastBelow);
    to[i - place + rank] = from[i];
  });
  std::swap(words, spare);
}

void sortByRadix(Device device, Index*& words, Index*& spare, Index count, int firstBit, int endBit) {
  cub::DoubleBuffer<uint64_t> buffers(reinterpret_cast<uint64_t*>(words), reinterpret_cast<uint64_t*>(spare));
  size_t bytes = 0;
  const auto sort = [&](void* workspace) {
    check(cub::DeviceRadixSort::SortKeys(workspace, bytes, buffers, count, firstBit, endBit, streamOf(device)));
  };
  sort(nullptr);  // which only measures the workspace
  sort(Scratch<Device>(device, Index(bytes)).get());
  if (buffers.selector != 0) std::swap(words, spare);
}

void findLeading(Device device, const KeyedLines& keys, Index* places, Index pieces, Index wanted) {
  launchBlocks<Tournament::threads>(device, keys.lines * pieces, Tournament{keys, places, Divisor(pieces), wanted});
}

void measureRuns(Device device, const KeyedLines& keys, const Index* places, Index* runs) {
  launch(device, keys.count(), [=] __device__(Index i) {
    const Index origin = keys.length.quotient(i) * keys.length.value();
    const uint64_t key = keyAt(keys, origin + places[i]);
    const auto ties = [&](Index j) { return keyAt(keys, origin + places[j]) == key; };
    runs[i] = i > origin && ties(i - 1) ? i - firstWhere(origin, i - 1, ties) : 0;
  });
}

}  // namespace rk::cuda
