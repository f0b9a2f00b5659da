// The masked half of the gather/scatter engine: moves the elements that a byte mask selects, in logical order.
//
// A device supplies runCount(device, marks), runCompress(device, marks, packed, spread),
// runExpand(device, marks, spread, packed) and runLocate(device, marks, subscripts, shape).
#pragma once

#include "generic/engines/dense.hpp"

namespace rk {

// A contiguous mask, cut into chunks that can be worked on separately.
struct Marks {
  static constexpr Index chunkLength = 4096;

  const unsigned char* mask;
  Index length;
  Index* before;  // how many bytes are set before each chunk, and then in all; written by runCount

  Index chunks() const { return ceilDiv(length, chunkLength); }
};

struct MarkCount {
  Index set;
  bool isBinary;  // no byte is above one
};

// Moving elements needs a binary mask, and as many elements as it has. What is written must overlap nothing.
template <class D>
class Selection {
 public:
  explicit Selection(const View<D>& mask)
      : mask_(contiguous(mask)),
        before_(mask.device, (mask.count() / Marks::chunkLength + 2) * Index{sizeof(Index)}),
        marks_{reinterpret_cast<const unsigned char*>(mask_.data), mask.count(), before_.template get<Index>()},
        count_(runCount(mask.device, marks_)) {}

  Index count() const { return count_.set; }
  bool isBinary() const { return count_.isBinary; }

  // Copies the selected elements of `spread` to `packed`, which has count() elements.
  void compress(const View<D>& packed, const View<D>& spread) const {
    writeDense(packed, [&](const View<D>& dense) { runCompress(mask_.device, marks_, dense, contiguous(spread)); });
  }

  // Copies the first count() elements of `packed` to the selected ones of `spread`.
  void expand(const View<D>& spread, const View<D>& packed) const {
    const Temp<D> dense = contiguous(spread);
    runExpand(mask_.device, marks_, dense, contiguous(packed));
    if (dense.ownsMemory()) copy(spread, dense);
  }

  // Writes a row of Long subscripts, counted from zero, for each selected place of the mask.
  void locate(const View<D>& subscripts) const {
    writeDense(subscripts, [&](const View<D>& dense) { runLocate(mask_.device, marks_, dense, mask_.shape); });
  }

 private:
  Temp<D> mask_;
  Scratch<D> before_;
  Marks marks_;
  MarkCount count_;
};

}  // namespace rk
