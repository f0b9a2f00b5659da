// Each line is turned into keys, after which its element type and direction no longer matter.
#include "TH/cpu/sort.hpp"

#include <algorithm>
#include <cmath>

#include "TH/cpu/keys.hpp"
#include "TH/cpu/lines.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

constexpr Index elementCost = 16;

// Ranks lines of one length, one at a time, in memory of its own.
class Ranker {
 public:
  Ranker(const Ranking& ranking, ElementType type, Index length, Index wanted)
      : ranking_(ranking),
        type_(type),
        length_(length),
        wanted_(wanted),
        memory_({}, 3 * length * Index{sizeof(Key)}),
        keys_(memory_.get<Key>()),
        places_(keys_ + length),
        spare_(places_ + length) {}

  // Writes the positions wanted from the contiguous values.
  void rank(Key* positions, const std::byte* values) const {
    const bool leading = ranking_.kind == Ranking::Kind::Leading;
    if (leading && length_ >= 3 * blockUnit() * wanted_) return orderFirst(positions, keepFromBestBlocks(values));
    parallelFor(length_, 1, [&](Index begin, Index end) { encode(keys_ + begin, values, begin, end - begin); });
    if (ranking_.kind == Ranking::Kind::Mode) {
      *positions = mode();
    } else if (leading && wanted_ == length_) {
      orderKeys(positions, keys_, length_);
    } else if (length_ <= longestCountingSort || (leading && 4 * wanted_ > length_)) {
      orderKeys(spare_, keys_, length_);
      std::copy_n(spare_ + ranking_.rank, wanted_, positions);
    } else if (leading) {
      orderFirst(positions, keep(0, 0, length_, keyOfRank(keys_, length_, wanted_ - 1, spare_)));
    } else {
      *positions = single();
    }
  }

 private:
  // Blocks are whole vectors.
  Index blockUnit() const { return type_ == ElementType::Byte || type_ == ElementType::Char ? 64 : 32; }

  void encode(Key* keys, const std::byte* values, Index first, Index count) const {
    kernels_.encode(keys, type_, values + first * sizeOf(type_), count, ranking_.descending);
  }

  // After `kept` candidates come the keys of `count` elements from `first` on. Adds those up to the bound.
  Index keep(Index kept, Index first, Index count, Key bound) const {
    const Key* fresh = keys_ + kept;
    for (Index i = 0; i < count; ++i) {
      const Key key = fresh[i];
      if (key > bound) continue;
      keys_[kept] = key;
      places_[kept++] = first + i;
    }
    return kept;
  }

  // The first k elements lie in the k blocks whose own first elements come first, so only those are read twice.
  Index keepFromBestBlocks(const std::byte* values) const {
    const Index blockLength = roundUp(Index(2 * std::sqrt(double(length_) / double(wanted_))), blockUnit());
    const Index blocks = length_ / blockLength;
    Key* best = spare_;
    parallelFor(blocks, blockLength, [&](Index begin, Index end) {
      kernels_.encodeBlocks(best + begin, type_, values + begin * blockLength * sizeOf(type_), end - begin, blockLength,
                            ranking_.descending);
    });
    const Key bound = keyOfRank(best, blocks, wanted_ - 1, best + blocks);
    Index tiesWanted = wanted_ - kernels_.countBelow(best, blocks, bound);
    Index kept = 0;
    for (Index block = 0; block <= blocks; ++block) {
      if (block < blocks && (best[block] > bound || (best[block] == bound && tiesWanted-- <= 0))) continue;
      const Index first = block * blockLength;
      const Index count = smaller(blockLength, length_ - first);
      encode(keys_ + kept, values, first, count);
      kept = keep(kept, first, count, bound);
    }
    return kept;
  }

  void orderFirst(Key* positions, Index candidates) const {
    orderKeys(spare_, keys_, candidates);
    for (Index i = 0; i < wanted_; ++i) positions[i] = places_[spare_[i]];
  }

  Key single() const {
    const Key key = keyOfRank(keys_, length_, ranking_.rank, spare_);
    Index tiesBefore = ranking_.rank - kernels_.countBelow(keys_, length_, key);
    return std::find_if(keys_, keys_ + length_, [&](Key other) { return other == key && tiesBefore-- == 0; }) - keys_;
  }

  Key mode() const {
    orderKeys(spare_, keys_, length_);
    Index longest = 0;
    Index last = 0;
    for (Index i = 1, run = 0; i < length_; ++i) {
      run = (run + 1) * (keys_[spare_[i]] == keys_[spare_[i - 1]]);
      last = run > longest ? i : last;
      longest = larger(longest, run);
    }
    return spare_[last];
  }

  const SortFunctions& kernels_ = dispatch<SortKernels>();
  Ranking ranking_;
  ElementType type_;
  Index length_, wanted_;
  Scratch<Cpu> memory_;
  Key* keys_;
  Key* places_;  // where in the line each candidate's key came from
  Key* spare_;
};

// Lines that are not contiguous are transposed through buffers, several at a time.
void rankBundle(const Ranker& ranker, ElementType type, Block source, Index length, Block positions, Index wanted,
                Index width) {
  constexpr Index keyBytes = sizeof(Key);
  const Index bytes = sizeOf(type);
  const Index batch = smaller(width, 16);
  const bool stagesSource = source.rowStride != 1;
  const bool stagesPositions = positions.rowStride != 1 && wanted > 1;
  const auto values = stagesSource ? Scratch<Cpu>({}, batch * length * bytes) : Scratch<Cpu>();
  const auto found = stagesPositions ? Scratch<Cpu>({}, batch * wanted * keyBytes) : Scratch<Cpu>();
  for (Index first = 0; first < width; first += batch) {
    const Index count = smaller(batch, width - first);
    const Block from = stagesSource ? Block{values.get(), 1, length} : source;
    const Block to = stagesPositions ? Block{found.get(), 1, wanted} : positions;
    if (stagesSource) movement().copyBlock(bytes, from, source, length, count);
    for (Index line = 0; line < count; ++line) {
      ranker.rank(reinterpret_cast<Key*>(to.data) + line * to.columnStride,
                  from.data + line * from.columnStride * bytes);
    }
    if (stagesPositions) movement().copyBlock(keyBytes, positions, to, wanted, count);
    source.data += count * source.columnStride * bytes;
    positions.data += count * positions.columnStride * keyBytes;
  }
}

}  // namespace

void runRanking(Device, const Ranking& ranking, const Operand& positions, const Operand& source, int dimension) {
  const Lines lines({source, positions}, dimension);
  const Index length = source.size[dimension];
  const Index wanted = positions.size[dimension];
  parallelFor(lines.count(), length * elementCost, [&](Index begin, Index end) {
    const Ranker ranker(ranking, source.type, length, wanted);
    lines.forBundles(begin, end, [&](const Block* blocks, Index width) {
      rankBundle(ranker, source.type, blocks[0], length, blocks[1], wanted, width);
    });
  });
}

}  // namespace rk::cpu
