// The stable sort beneath the sort engine and scatters.
#pragma once

#include "THC/cuda/sort_job.hpp"
#include "generic/core/view.hpp"

namespace rk::cuda {

// The view with that dimension after all the others.
View<Device> movedLast(View<Device> view, int dimension);

// The lines along the last dimension of a contiguous view.
KeyedLines keyedLines(const Layout& dense, bool descending);

// A word for each value, with every line in order of the low `keyBits` of its keys. If keys, places and the lines'
// numbers fit in a word together, the words hold the whole keys.
class SortedWords {
 public:
  SortedWords(Device device, const KeyedLines& keys, int keyBits);

  Index* words() const { return words_; }
  WordFormat format() const { return format_; }

 private:
  Scratch<Device> memory_;
  Index* words_;
  WordFormat format_;
};

}  // namespace rk::cuda
