// One vector of the instruction set that this file is being compiled for. Only kernel files include it.
//
// Operators and shuffles are the compiler's vector extensions, which cover every element type at every
// width. What they cannot express (partial loads, fused multiply-add, rounding, half) comes from
// Highway, or lane by lane for the sets that Highway has no target for.
#pragma once

#include <cstdint>
#include <utility>

#include "TH/cpu/isa.hpp"
#include "generic/core/element.hpp"

#if defined(RK_ISA_IS_Default) || defined(RK_ISA_IS_Avx)
#define RK_HIGHWAY 0
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_PCLMUL_AES
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#define RK_HIGHWAY (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
#endif

#if defined(RK_ISA_IS_Avx512)
#define RK_VECTOR_BYTES 64
#elif defined(RK_ISA_IS_Avx2) || defined(RK_ISA_IS_Avx)
#define RK_VECTOR_BYTES 32
#else
#define RK_VECTOR_BYTES 16
#endif

namespace rk::cpu::RK_ISA {

inline constexpr Isa thisIsa = Isa::RK_ISA;
inline constexpr int vectorBytes = RK_VECTOR_BYTES;
inline constexpr int vectorRegisters = thisIsa == Isa::Avx512 || thisIsa == Isa::Neon || thisIsa == Isa::Vsx ? 32 : 16;

template <int bytes>
using SignedOfSize =
    std::conditional_t<bytes == 1, int8_t,
                       std::conditional_t<bytes == 2, int16_t, std::conditional_t<bytes == 4, int32_t, int64_t>>>;

#if RK_HIGHWAY
namespace hn = hwy::HWY_NAMESPACE;
template <class T>
using Tag = hn::FixedTag<std::conditional_t<isFloating<T>, T, SignedOfSize<sizeof(T)>>, vectorBytes / sizeof(T)>;
#endif

// Calls body(i) for each i below n, unrolled, with i a compile-time constant.
template <int n, class Body>
RK_INLINE void unrolled(const Body& body) {
  [&]<int... i>(std::integer_sequence<int, i...>) __attribute__((always_inline)) {
    (body(std::integral_constant<int, i>{}), ...);
  }(std::make_integer_sequence<int, n>{});
}

template <class T>
struct Vec;

// Stands for the width of a load or store that is known to be a whole vector.
struct WholeVector {};

// The outcome of comparing two Vec<T>.
template <class T>
struct Mask {
  using Raw [[gnu::vector_size(vectorBytes)]] = SignedOfSize<sizeof(T)>;
  Raw raw;

  RK_INLINE friend Mask operator&(Mask a, Mask b) { return {a.raw & b.raw}; }
  RK_INLINE friend Mask operator|(Mask a, Mask b) { return {a.raw | b.raw}; }
  RK_INLINE friend Mask operator!(Mask a) { return {~a.raw}; }
  RK_INLINE friend Vec<T> select(Mask m, Vec<T> ifTrue, Vec<T> ifFalse) {
    return Vec<T>::of(m.raw ? ifTrue.raw : ifFalse.raw);
  }
  RK_INLINE friend bool any(Mask m) {
#if RK_HIGHWAY
    using Bits = Tag<SignedOfSize<sizeof(T)>>;
    return !hn::AllFalse(Bits{}, hn::MaskFromVec(__builtin_bit_cast(hn::Vec<Bits>, m.raw)));
#else
    using Words [[gnu::vector_size(vectorBytes)]] = int64_t;
    const auto words = __builtin_bit_cast(Words, m.raw);
    int64_t seen = 0;
    for (int i = 0; i < vectorBytes / 8; ++i) seen |= words[i];
    return seen != 0;
#endif
  }
};

template <class T>
struct Vec {
  static constexpr int lanes = vectorBytes / sizeof(T);
  using Raw [[gnu::vector_size(vectorBytes)]] = T;
  // With the last two attributes swapped, GCC 16.2 for AArch64 crashes.
  using InMemory [[gnu::vector_size(vectorBytes), gnu::may_alias, gnu::aligned(alignof(T))]] = T;
  Raw raw;

  Vec() = default;
  RK_INLINE Vec(T value) : raw(value - Raw{}) {}  // subtracting zero keeps the sign of a zero
  RK_INLINE static Vec of(Raw raw) {
    Vec v;
    v.raw = raw;
    return v;
  }
  // 0, 1, 2, ...
  RK_INLINE static Vec iota() {
    return []<int... i>(std::integer_sequence<int, i...>) {
      return of(Raw{T(i)...});
    }(std::make_integer_sequence<int, lanes>{});
  }
  // True in the first n lanes.
  RK_INLINE static Mask<T> firstLanes(Index n) { return iota() < Vec(T(n)); }

  RK_INLINE static Vec load(const T* from) { return of(*reinterpret_cast<const InMemory*>(from)); }
  RK_INLINE void store(T* to) const { *reinterpret_cast<InMemory*>(to) = raw; }

  RK_INLINE static Vec load(const T* from, WholeVector) { return load(from); }
  RK_INLINE void store(T* to, WholeVector) const { store(to); }

  // These touch only the first n elements, for n up to `lanes`. The other lanes load as zero.
#if RK_HIGHWAY && !HWY_MEM_OPS_MIGHT_FAULT
  RK_INLINE static Vec load(const T* from, Index n) {
    const Tag<T> d;
    return fromHighway(hn::MaskedLoad(hn::FirstN(d, n), d, reinterpret_cast<const hn::TFromD<Tag<T>>*>(from)));
  }
  RK_INLINE void store(T* to, Index n) const {
    const Tag<T> d;
    hn::BlendedStore(highway(), hn::FirstN(d, n), d, reinterpret_cast<hn::TFromD<Tag<T>>*>(to));
  }
#else
  RK_INLINE static Vec load(const T* from, Index n) {
    if (n == lanes) return load(from);
    Vec v(0);
    copyPart(&v, from, n * sizeof(T));
    return v;
  }
  RK_INLINE void store(T* to, Index n) const {
    if (n == lanes) return store(to);
    const Vec spilled = *this;
    copyPart(to, &spilled, n * sizeof(T));
  }
#endif

#if RK_HIGHWAY
  RK_INLINE auto highway() const { return __builtin_bit_cast(hn::Vec<Tag<T>>, raw); }
  template <class HighwayVector>
  RK_INLINE static Vec fromHighway(HighwayVector v) {
    return of(__builtin_bit_cast(Raw, v));
  }
#endif

  RK_INLINE T operator[](int lane) const { return raw[lane]; }

  RK_INLINE friend Vec operator+(Vec a, Vec b) { return of(a.raw + b.raw); }
  RK_INLINE friend Vec operator-(Vec a, Vec b) { return of(a.raw - b.raw); }
  RK_INLINE friend Vec operator*(Vec a, Vec b) { return of(a.raw * b.raw); }
  RK_INLINE friend Vec operator/(Vec a, Vec b) { return of(a.raw / b.raw); }
  RK_INLINE friend Vec operator-(Vec a) { return of(-a.raw); }
  RK_INLINE friend Vec operator&(Vec a, Vec b) { return of(a.raw & b.raw); }
  RK_INLINE friend Vec operator|(Vec a, Vec b) { return of(a.raw | b.raw); }
  RK_INLINE friend Vec operator^(Vec a, Vec b) { return of(a.raw ^ b.raw); }
  RK_INLINE friend Vec operator~(Vec a) { return of(~a.raw); }
  RK_INLINE friend Vec operator<<(Vec a, int bits) { return of(a.raw << bits); }
  RK_INLINE friend Vec operator>>(Vec a, int bits) { return of(a.raw >> bits); }

  RK_INLINE friend Mask<T> operator<(Vec a, Vec b) { return mask(a.raw < b.raw); }
  RK_INLINE friend Mask<T> operator>(Vec a, Vec b) { return mask(a.raw > b.raw); }
  RK_INLINE friend Mask<T> operator<=(Vec a, Vec b) { return mask(a.raw <= b.raw); }
  RK_INLINE friend Mask<T> operator>=(Vec a, Vec b) { return mask(a.raw >= b.raw); }
  RK_INLINE friend Mask<T> operator==(Vec a, Vec b) { return mask(a.raw == b.raw); }
  RK_INLINE friend Mask<T> operator!=(Vec a, Vec b) { return mask(a.raw != b.raw); }

  RK_INLINE friend Vec mulAdd(Vec a, Vec b, Vec c) {
#if RK_HIGHWAY
    if constexpr (isFloating<T>) return fromHighway(hn::MulAdd(a.highway(), b.highway(), c.highway()));
#endif
    return a * b + c;
  }

 private:
  template <class Comparison>
  RK_INLINE static Mask<T> mask(Comparison outcome) {
    return {(typename Mask<T>::Raw)outcome};
  }

  // Fewer bytes than a vector holds, in fixed-size pieces, which need no call to memcpy.
  RK_INLINE static void copyPart(void* to, const void* from, Index bytes) {
    Index at = 0;
#pragma GCC unroll 8
    for (Index piece = vectorBytes / 2; piece >= Index{sizeof(T)}; piece /= 2) {
      if (!(bytes & piece)) continue;
      __builtin_memcpy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at, piece);
      at += piece;
    }
  }
};

template <class To, class From>
RK_INLINE Vec<To> bitCast(Vec<From> v) {
  return Vec<To>::of(__builtin_bit_cast(typename Vec<To>::Raw, v.raw));
}

template <class F, class T, class... Others>
RK_INLINE Vec<T> perLane(F function, Vec<T> first, Others... others) {
  struct Lanes {
    T value[Vec<T>::lanes];
  };
  Lanes result;
  [&](const auto... in) __attribute__((always_inline)) {
    for (int i = 0; i < Vec<T>::lanes; ++i) result.value[i] = function(in.value[i]...);
  }(__builtin_bit_cast(Lanes, first), __builtin_bit_cast(Lanes, others)...);
  return Vec<T>::load(result.value);
}

// Lane i of the result is lane pick(i) of a followed by b; `pick` is a lambda without captures.
template <class Pick, class T>
RK_INLINE Vec<T> shuffle(Pick, Vec<T> a, Vec<T> b) {
  return [&]<int... i>(std::integer_sequence<int, i...>) __attribute__((always_inline)) {
    return Vec<T>::of(__builtin_shufflevector(a.raw, b.raw, std::integral_constant<int, Pick{}(i)>::value...));
  }(std::make_integer_sequence<int, Vec<T>::lanes>{});
}

// Swaps lane i with lane i ^ distance, for reductions across a vector.
template <int distance, class T>
RK_INLINE Vec<T> exchangeLanes(Vec<T> v) {
  return shuffle([](int i) { return i ^ distance; }, v, v);
}

// The sum of the lanes, in every lane.
template <class T, int distance = Vec<T>::lanes / 2>
RK_INLINE Vec<T> sumOfLanes(Vec<T> v) {
  if constexpr (distance == 0) {
    return v;
  } else {
    return sumOfLanes<T, distance / 2>(v + exchangeLanes<distance>(v));
  }
}

// Transposes a square of vectors.
template <class T, int distance = 1>
RK_INLINE void transpose(Vec<T> (&rows)[Vec<T>::lanes]) {
  constexpr int lanes = Vec<T>::lanes;
  if constexpr (distance < lanes) {
#pragma GCC unroll 64
    for (int r = 0; r < lanes; ++r) {
      if (r & distance) continue;
      const Vec<T> a = rows[r];
      const Vec<T> b = rows[r + distance];
      rows[r] = shuffle([](int i) { return i & distance ? lanes + i - distance : i; }, a, b);
      rows[r + distance] = shuffle([](int i) { return i & distance ? lanes + i : i + distance; }, a, b);
    }
    transpose<T, distance * 2>(rows);
  }
}

// Loads one vector's worth of T as the type `To`, which is T, or double for float.
template <class To, class T>
RK_INLINE Vec<To> loadAs(const T* from) {
  if constexpr (std::is_same_v<To, T>) {
    return Vec<T>::load(from);
  } else {
#if RK_HIGHWAY
    return Vec<To>::fromHighway(hn::PromoteTo(Tag<To>{}, hn::LoadU(hn::Rebind<T, Tag<To>>{}, from)));
#else
    using Narrow [[gnu::vector_size(vectorBytes / 2), gnu::may_alias, gnu::aligned(alignof(T))]] = T;
    return Vec<To>::of(__builtin_convertvector(*reinterpret_cast<const Narrow*>(from), typename Vec<To>::Raw));
#endif
  }
}

template <class To, class T>
RK_INLINE Vec<To> loadAs(const T* from, Index n) {
  T padded[Vec<T>::lanes];
  Vec<T>::load(from, n).store(padded);
  return loadAs<To>(padded);
}

}  // namespace rk::cpu::RK_ISA
