// Masks are unpredictable, so the loops here write at every step and let the mask advance the cursor.
#include "TH/cpu/selection.hpp"

#include <atomic>
#include <numeric>

#include "TH/cpu/gather_kernel.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

// Calls step(place, cursor, isSet) along each chunk, up to its last mark. The cursor counts earlier marks.
template <class Step>
void walk(const Marks& marks, const Step& given) {
  parallelFor(marks.chunks(), 2 * Marks::chunkLength, [&](Index begin, Index end) {
    const Step step = given;  // copies that the stores cannot alias
    const unsigned char* mask = marks.mask;
    for (Index chunk = begin; chunk < end; ++chunk) {
      const Index stop = marks.before[chunk + 1];
      for (Index place = chunk * Marks::chunkLength, cursor = marks.before[chunk]; cursor < stop; ++place) {
        const Index isSet = mask[place];
        step(place, cursor, isSet);
        cursor += isSet;
      }
    }
  });
}

// Calls visitor(to, from) with pointers to integers of the elements' size.
template <class Visitor>
void visitWords(const Operand& to, const Operand& from, const Visitor& visitor) {
  const auto as = [&]<class Word>(Word) {
    visitor(reinterpret_cast<Word*>(to.data), reinterpret_cast<const Word*>(from.data));
  };
  switch (sizeOf(to.type)) {
    case 1: return as(int8_t{});
    case 2: return as(int16_t{});
    case 4: return as(int32_t{});
    default: return as(int64_t{});
  }
}

}  // namespace

MarkCount runCount(Device, const Marks& marks) {
  std::atomic<bool> isBinary = true;
  parallelFor(marks.chunks(), Marks::chunkLength / 8, [&](Index begin, Index end) {
    unsigned char seen = 0;
    for (Index chunk = begin; chunk < end; ++chunk) {
      const Index first = chunk * Marks::chunkLength;
      const Index length = smaller(Marks::chunkLength, marks.length - first);
      marks.before[chunk + 1] = dispatch<TransferKernels>().countSet(marks.mask + first, length, seen);
    }
    if (seen > 1) isBinary = false;
  });
  marks.before[0] = 0;
  std::partial_sum(marks.before, marks.before + marks.chunks() + 1, marks.before);
  return {marks.before[marks.chunks()], isBinary};
}

void runCompress(Device, const Marks& marks, const Operand& packed, const Operand& spread) {
  visitWords(packed, spread, [&](auto* to, const auto* from) {
    walk(marks, [=](Index place, Index cursor, Index /*isSet*/) { to[cursor] = from[place]; });
  });
}

void runExpand(Device, const Marks& marks, const Operand& spread, const Operand& packed) {
  visitWords(spread, packed, [&]<class Word>(Word* to, const Word* from) {
    walk(marks,
         [=](Index place, Index cursor, Index isSet) { to[place] ^= (to[place] ^ from[cursor]) & Word(-isSet); });
  });
}

void runLocate(Device, const Marks& marks, const Operand& subscripts, Sizes shape) {
  auto* rows = reinterpret_cast<Index*>(subscripts.data);
  const auto rank = Index(shape.size());
  walk(marks, [=](Index place, Index cursor, Index /*isSet*/) { rows[cursor * rank] = place; });
  if (rank == 1) return;
  // Each row now starts with its place in the whole. Dividing is only needed on reaching a new line.
  parallelFor(subscripts.size[0], 2 * rank, [&](Index begin, Index end) {
    const Index lineLength = shape[rank - 1];
    Index lineStart = -lineLength;
    Index line[maxRank];
    for (Index* row = rows + begin * rank; row < rows + end * rank; row += rank) {
      const Index place = row[0];
      if (place - lineStart >= lineLength) {
        Index rest = place / lineLength;
        lineStart = rest * lineLength;
        for (Index d = rank - 2; d >= 0; rest /= shape[d--]) line[d] = rest % shape[d];
      }
      for (Index d = 0; d < rank; ++d) row[d] = d < rank - 1 ? line[d] : place - lineStart;
    }
  });
}

}  // namespace rk::cpu
