// atomicAdd for the element types that CUDA leaves out. Each returns the old value.
#ifndef THC_ATOMICS_INC
#define THC_ATOMICS_INC

#include "THCNumerics.cuh"

namespace thc {

// Swaps the aligned word that holds the element until no other thread has come between.
template <class Word, class T>
THC_DEVICE T addWithinWord(T* element, T amount) {
  const size_t skipped = reinterpret_cast<size_t>(element) % sizeof(Word);
  Word* word = reinterpret_cast<Word*>(reinterpret_cast<char*>(element) - skipped);
  for (Word seen = *word;;) {
    T before;
    const Word fromElement = seen >> 8 * skipped;
    memcpy(static_cast<void*>(&before), &fromElement, sizeof(T));
    const T after = THCNumerics<T>::add(before, amount);
    Word flipped = 0;
    memcpy(&flipped, &after, sizeof(T));
    flipped ^= fromElement & (~Word(0) >> 8 * (sizeof(Word) - sizeof(T)));
    const Word found = atomicCAS(word, seen, seen ^ (flipped << 8 * skipped));
    if (found == seen) return before;
    seen = found;
  }
}

}  // namespace thc

#define THC_DEFINE_ATOMIC_ADD(T, Word) \
  static THC_DEVICE T atomicAdd(T* element, T amount) { return thc::addWithinWord<Word>(element, amount); }
THC_DEFINE_ATOMIC_ADD(unsigned char, unsigned)
THC_DEFINE_ATOMIC_ADD(char, unsigned)
THC_DEFINE_ATOMIC_ADD(short, unsigned)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
THC_DEFINE_ATOMIC_ADD(half, unsigned)
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
THC_DEFINE_ATOMIC_ADD(double, unsigned long long)
#endif
#undef THC_DEFINE_ATOMIC_ADD

static THC_DEVICE long atomicAdd(long* element, long amount) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(element), static_cast<unsigned long long>(amount));
}

#endif
