#include "THC/cuda/sorted_words.hpp"

#include <algorithm>

namespace rk::cuda {
namespace {

constexpr Index longestCountedLine = 256;
// Up to here, counting a few lines is over before the many launches of a radix sort have started.
constexpr Index longestCountedAlone = 1024;
constexpr Index fewValues = 16384;

int bitsToNumber(Index count) { return int(std::bit_width(size_t(count - 1))); }

}  // namespace

View<Device> movedLast(View<Device> view, int dimension) {
  for (int d = dimension + 1; d < view.rank(); ++d) view.transposeInPlace(d - 1, d);
  return view;
}

KeyedLines keyedLines(const Layout& dense, bool descending) {
  const Index length = dense.shape.back();
  return {dense.data, dense.type, descending, dense.count() / length, Divisor(length)};
}

// Keys that do not fit in a word are sorted in several rounds, from their low bits up.
SortedWords::SortedWords(Device device, const KeyedLines& keys, int keyBits)
    : memory_(device, 2 * keys.count() * Index{sizeof(Index)}), words_(memory_.get<Index>()), format_{} {
  const Index length = keys.length.value();
  const int lineBits = bitsToNumber(keys.lines);
  Index* spare = words_ + keys.count();
  format_.placeBits = std::max(bitsToNumber(length), 1);
  for (int done = 0; done < keyBits; done += format_.keyBits) {
    format_.keyBits = std::min(keyBits - done, WordFormat::bits - lineBits - format_.placeBits);
    packWords(device, keys, words_, format_, done);
    if (length == 1) return;
    if (length <= (keys.count() <= fewValues ? longestCountedAlone : longestCountedLine)) {
      sortByCounting(device, words_, spare, keys, format_.placeBits);
    } else {
      sortByRadix(device, words_, spare, keys.count(), format_.placeBits,
                  format_.placeBits + format_.keyBits + lineBits);
    }
  }
}

}  // namespace rk::cuda
