// Reading and writing a few elements at once. The `Native` types are read in line, by vector where the address
// allows it. Any other costs a call for each element, which keeps kernels small.
#pragma once

#include "THC/cuda/elements.cuh"
#include "THC/cuda/loops.hpp"

namespace rk::cuda {

template <class T, int lanes>
struct alignas(lanes * sizeof(T) < 16 ? lanes * sizeof(T) : 16) Pack {
  T lane[lanes];
};

template <class T>
__device__ inline T fromBytes(const std::byte* bytes) {
  T value;
  if constexpr (!std::is_empty_v<T>) __builtin_memcpy(&value, __builtin_assume_aligned(bytes, 8), sizeof value);
  return value;
}

template <class T>
__attribute__((noinline)) __device__ T loadAny(ElementType type, const void* base, Index offset) {
  return load<T>(type, base, offset);
}

template <class T>
__attribute__((noinline)) __device__ void storeAny(ElementType type, void* base, Index offset, T value) {
  store(type, base, offset, value);
}

template <class S, int lanes>
__device__ inline bool isWholePack(const S* first, Index step, int width) {
  return step == 1 && width == lanes && reinterpret_cast<uintptr_t>(first) % alignof(Pack<S, lanes>) == 0;
}

// Lanes from `width` on hold zero.
template <class S, int lanes>
__device__ inline Pack<S, lanes> loadPack(const S* first, Index step, int width) {
  if (isWholePack<S, lanes>(first, step, width)) return *reinterpret_cast<const Pack<S, lanes>*>(first);
  Pack<S, lanes> pack;
#pragma unroll
  for (int l = 0; l < lanes; ++l) pack.lane[l] = l < width ? first[l * step] : S{};
  return pack;
}

template <class S, int lanes>
__device__ inline void storePack(S* first, Index step, int width, const Pack<S, lanes>& pack) {
  if (isWholePack<S, lanes>(first, step, width)) {
    *reinterpret_cast<Pack<S, lanes>*>(first) = pack;
    return;
  }
#pragma unroll
  for (int l = 0; l < lanes; ++l) {
    if (l < width) first[l * step] = pack.lane[l];
  }
}

template <class To, class From, int lanes>
__device__ inline Pack<To, lanes> convertPack(const Pack<From, lanes>& from) {
  Pack<To, lanes> to;
#pragma unroll
  for (int l = 0; l < lanes; ++l) to.lane[l] = convert<To>(from.lane[l]);
  return to;
}

template <class T, int lanes>
__device__ inline Pack<T, lanes> repeatedScalar(const Port& port) {
  Pack<T, lanes> pack;
#pragma unroll
  for (int l = 0; l < lanes; ++l) pack.lane[l] = fromBytes<T>(port.scalar);
  return pack;
}

template <class T, int lanes, class Native, class... Others>
__device__ inline Pack<T, lanes> read(const Port& port, Index offset, int width) {
  Pack<T, lanes> pack;
  if (!port.data) {
    pack = repeatedScalar<T, lanes>(port);
  } else if (port.type == typeOf<Native>) {
    pack = convertPack<T>(loadPack<Native, lanes>(reinterpret_cast<Native*>(port.data) + offset, port.step, width));
  } else if constexpr (sizeof...(Others) > 0) {
    pack = read<T, lanes, Others...>(port, offset, width);
  } else {
#pragma unroll
    for (int l = 0; l < lanes; ++l) {
      pack.lane[l] = l < width ? loadAny<T>(port.type, port.data, offset + l * port.step) : T{};
    }
  }
  return pack;
}

template <class Native, class... Others, class T, int lanes>
__device__ inline void write(const Port& port, Index offset, int width, const Pack<T, lanes>& pack) {
  if (port.type == typeOf<Native>) {
    storePack(reinterpret_cast<Native*>(port.data) + offset, port.step, width, convertPack<Native>(pack));
  } else if constexpr (sizeof...(Others) > 0) {
    write<Others...>(port, offset, width, pack);
  } else {
#pragma unroll
    for (int l = 0; l < lanes; ++l) {
      if (l < width) storeAny(port.type, port.data, offset + l * port.step, pack.lane[l]);
    }
  }
}

// As read and write, where the native types are those that are computed as `Computed`.
template <class T, int lanes, class Computed = T>
__device__ inline Pack<T, lanes> readAs(const Port& port, Index offset, int width) {
  if constexpr (std::is_same_v<Computed, float>) {
    return read<T, lanes, float, Half>(port, offset, width);
  } else {
    return read<T, lanes, Computed>(port, offset, width);
  }
}

template <class Computed, class T, int lanes>
__device__ inline void writeAs(const Port& port, Index offset, int width, const Pack<T, lanes>& pack) {
  if constexpr (std::is_same_v<Computed, float>) {
    write<float, Half>(port, offset, width, pack);
  } else {
    write<Computed>(port, offset, width, pack);
  }
}

}  // namespace rk::cuda
