// Bit fields, and a thread's place in its warp.
#ifndef THC_ASM_UTILS_INC
#define THC_ASM_UTILS_INC

#include "THCDeviceUtils.cuh"

// T is unsigned. A field is `length` bits from bit `first` up.
template <class T>
struct Bitfield {
  static THC_HOST_DEVICE T getBitfield(T word, int first, int length) { return (word >> first) & ones(length); }
  static THC_HOST_DEVICE T setBitfield(T word, T field, int first, int length) {
    return word ^ ((getBitfield(word, first, length) ^ (field & ones(length))) << first);
  }

 private:
  static THC_HOST_DEVICE T ones(int count) { return count < int(8 * sizeof(T)) ? (T(1) << count) - 1 : ~T(0); }
};

THC_DEVICE int getLaneId() { return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % 32; }

// The lanes whose number is less than this thread's, and so on.
THC_DEVICE unsigned getLaneMaskGe() { return ~0U << getLaneId(); }
THC_DEVICE unsigned getLaneMaskGt() { return getLaneMaskGe() << 1; }
THC_DEVICE unsigned getLaneMaskLt() { return ~getLaneMaskGe(); }
THC_DEVICE unsigned getLaneMaskLe() { return ~getLaneMaskGt(); }

#endif
