// The arrays that THCState shows to C. They are freed with delete[].
#pragma once

#include <algorithm>
#include <utility>

namespace rk::cuda {

// Keeps the first `kept` elements, and zeroes the others.
template <class T>
void growArray(T*& array, int kept, int size) {
  T* grown = new T[size]();
  std::copy_n(array, kept, grown);
  delete[] std::exchange(array, grown);
}

}  // namespace rk::cuda
