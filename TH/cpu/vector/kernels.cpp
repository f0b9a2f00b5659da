// THVector's loops: the map engine's loop and functors, without its planning.
#include "TH/cpu/random_kernel.hpp"
#include "TH/cpu/simd/circle.hpp"
#include "TH/cpu/simd/convert.hpp"
#include "TH/cpu/simd/map_loop.hpp"
#include "TH/cpu/vector/table.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/functions.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

RK_OP(Same, 1, (V x), x);

// An input of the loop, which is either an array or one value.
template <class T>
struct Input {
  const T* array;
  Vec<T> value;
  bool advances;

  RK_INLINE Input(const T* values) : array(values), value(0), advances(true) {}
  RK_INLINE Input(T repeated) : array(nullptr), value(repeated), advances(false) {}
  RK_INLINE const void* start() const { return advances ? static_cast<const void*>(array) : &value; }
};

// The same for a piece of a half input, as floats.
struct Widened {
  static constexpr Index capacity = 512;
  alignas(vectorBytes) float buffer[capacity];

  RK_INLINE const float* operator()(const Half* values, Index first, Index count) {
    convertValues(buffer, values + first, count);
    return buffer;
  }
  RK_INLINE float operator()(Half value, Index, Index) const { return halfToFloat(value); }
};

template <template <class> class Op, class T, class... Inputs>
RK_INLINE void apply(T* result, Index n, Inputs... inputs) {
  constexpr auto each = std::make_integer_sequence<int, sizeof...(Inputs)>{};
  if constexpr (std::is_same_v<T, Half>) {
    Widened staged[sizeof...(Inputs) + 1];
    float* values = staged[sizeof...(Inputs)].buffer;
    for (Index first = 0; first < n; first += Widened::capacity) {
      const Index count = smaller(Widened::capacity, n - first);
      [&]<int... k>(std::integer_sequence<int, k...>) {
        apply<Op>(values, count, staged[k](inputs, first, count)...);
      }(each);
      convertValues(result + first, values, count);
    }
  } else {
    [&](const auto&... input) {
      mapStrip(Op<T>{}, {result, {input.start()...}, {input.advances...}, n}, each);
    }(Input<T>(inputs)...);
  }
}

template <class T>
[[gnu::flatten]] void fill(T* x, T c, Index n) {
  using Bits = SignedOfSize<sizeof(T)>;
  apply<Same>(reinterpret_cast<Bits*>(x), n, __builtin_bit_cast(Bits, c));
}

template <template <class> class Op, class T, class Second>
[[gnu::flatten]] void binary(T* result, const T* first, Second second, Index n) {
  apply<Op>(result, n, first, second);
}

template <class T>
[[gnu::flatten]] void addScaled(T* z, const T* x, const T* y, T c, Index n) {
  apply<ops::AddScaled>(z, n, x, c, y);
}

template <class T>
[[gnu::flatten]] void sigmoid(T* y, const T* x, Index n) {
  apply<ops::Sigmoid>(y, n, x);
}

template <class T>
bool hasZero(const T* x, Index n) {
  T found = 0;
#pragma omp simd reduction(| : found)
  for (Index i = 0; i < n; ++i) found |= x[i] == 0;
  return found != 0;
}

template <class T>
void normalBlocks(T* y, const uint32_t* words, Index blocks, T mean, T deviation) {
  using C = Compute<T>;
  using V = Vec<C>;
  constexpr Index half = normalBlock / 2;
  const Distribution normal{Distribution::Kind::Normal, elementCast<double>(mean), elementCast<double>(deviation)};

  // The halves of the blocks are brought together, since a vector may be longer than one.
  alignas(vectorBytes) C sides[2][mostNormalBlocks * half];
  for (Index b = 0; b < 2 * blocks; ++b) {
#pragma omp simd
    for (Index i = 0; i < half; ++i) sides[b % 2][b / 2 * half + i] = unitOf<C>(words[b * half + i]);
  }
  for (Index i = 0; i < blocks * half; i += V::lanes) {
    const Index count = smaller(V::lanes, blocks * half - i);
    const V radius = ops::normalRadius(V::load(sides[0] + i, count));
    const CirclePoint<C> point(V::load(sides[1] + i, count));
    ops::normalValue(normal, radius, point.cosine).store(sides[0] + i);
    ops::normalValue(normal, radius, point.sine).store(sides[1] + i);
  }
  for (Index b = 0; b < 2 * blocks; ++b) convertValues(y + b * half, sides[b % 2] + b / 2 * half, half);
}

template <class T>
constexpr VectorTable<T> makeTable() {
  VectorTable<T> table{};
  table.fill = fill;
  table.adds = binary<ops::Add>;
  table.muls = binary<ops::Multiply>;
  table.divs = binary<ops::Divide>;
  table.cadd = addScaled;
  table.cmul = binary<ops::Multiply>;
  table.cdiv = binary<ops::Divide>;
  if constexpr (isFloating<T>) {
    table.sigmoid = sigmoid;
    table.fromInt = convertValues;
    table.normalBlocks = normalBlocks;
  } else {
    table.hasZero = hasZero;
  }
  return table;
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class T>
constinit const VectorTable<T> VectorKernels<isa, T>::entry = RK_ISA::makeTable<T>();

template struct VectorKernels<RK_ISA::thisIsa, unsigned char>;
template struct VectorKernels<RK_ISA::thisIsa, char>;
template struct VectorKernels<RK_ISA::thisIsa, short>;
template struct VectorKernels<RK_ISA::thisIsa, int>;
template struct VectorKernels<RK_ISA::thisIsa, long>;
template struct VectorKernels<RK_ISA::thisIsa, float>;
template struct VectorKernels<RK_ISA::thisIsa, double>;
template struct VectorKernels<RK_ISA::thisIsa, Half>;

}  // namespace rk::cpu
