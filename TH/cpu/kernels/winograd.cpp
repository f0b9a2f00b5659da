#include "generic/ops/winograd.hpp"

#include "TH/cpu/convolution/transform_kernel.hpp"
#include "TH/cpu/simd/vec.hpp"

namespace rk::cpu {
namespace RK_ISA {
namespace {

using namespace ops::winograd;
static_assert(points == winogradPoints);

// `lines` transforms along one axis. Steps are in bytes.
struct Pass {
  std::byte* to;
  Index toPoint, toLine;
  const std::byte* from;
  Index fromPoint, fromLine;
  Index lines;
  Index channels;
  const std::byte* bias;
};

template <class T, Transform transform, int n>
[[gnu::flatten]] void runPass(const Pass& given, Vec<T>& poison) {
  using V = Vec<T>;
  constexpr bool combines = transform == Transform::Combine || transform == Transform::CombineScaled;
  [[maybe_unused]] constexpr bool scaled =
      transform == Transform::EvaluateScaled || transform == Transform::CombineScaled;
  const Pass pass = given;  // a copy that the stores cannot alias
  V zeroUnlessPoisoned = poison;
  const auto run = [&](Index channel, auto width) {
    const Index offset = channel * Index{sizeof(T)};
    const V bias = combines && pass.bias ? V::load(reinterpret_cast<const T*>(pass.bias + offset), width) : V(0);
    for (Index line = 0; line < pass.lines; ++line) {
      V in[combines ? points : n];
      V out[combines ? n : points];
      const std::byte* from = pass.from + line * pass.fromLine + offset;
      std::byte* to = pass.to + line * pass.toLine + offset;
      unrolled<combines ? points : n>(
          [&](auto i) { in[i] = V::load(reinterpret_cast<const T*>(from + i * pass.fromPoint), width); });
      if constexpr (combines) {
        combine<T, scaled>(in, out);
        V total = T(0);
        unrolled<n>([&](auto i) { total = total + out[i], out[i] = out[i] + bias; });
        zeroUnlessPoisoned = mulAdd(total, T(0), zeroUnlessPoisoned);
      } else if constexpr (transform == Transform::Input) {
        transformInput<T>(in, out);
      } else {
        evaluate<T, scaled>(in, out);
      }
      unrolled<combines ? n : points>(
          [&](auto i) { out[i].store(reinterpret_cast<T*>(to + i * pass.toPoint), width); });
    }
  };
  Index channel = 0;
  for (; channel + V::lanes <= pass.channels; channel += V::lanes) run(channel, WholeVector{});
  if (channel < pass.channels) run(channel, pass.channels - channel);
  poison = zeroUnlessPoisoned;
}

template <class T>
using PassFunction = void (*)(const Pass&, Vec<T>&);

template <class T, Transform transform>
constexpr PassFunction<T> bySize[] = {runPass<T, transform, 2>, runPass<T, transform, 3>, runPass<T, transform, 4>,
                                      runPass<T, transform, 5>};

template <class T>
PassFunction<T> passFor(Transform transform, int from, int to) {
  if (from == 1) return nullptr;
  switch (transform) {
    case Transform::Input: return runPass<T, Transform::Input, points>;
    case Transform::Evaluate: return bySize<T, Transform::Evaluate>[from - 2];
    case Transform::EvaluateScaled: return bySize<T, Transform::EvaluateScaled>[from - 2];
    case Transform::Combine: return bySize<T, Transform::Combine>[to - 2];
    default: return bySize<T, Transform::CombineScaled>[to - 2];
  }
}

template <class T>
bool transformTiles(const TileTransform& job) {
  constexpr Index stretch = 256;  // bytes of channels at a time, so that a half-done tile stays small
  alignas(vectorBytes) std::byte halfway[points * points * stretch];
  const auto& [from, to] = std::pair(job.from, job.to);
  const PassFunction<T> alongY = passFor<T>(job.transform, from.height, to.height);
  const PassFunction<T> alongX = passFor<T>(job.transform, from.width, to.width);
  const Index step = alongX && alongY ? stretch / Index{sizeof(T)} : job.channels;
  Vec<T> poison = T(0);
  for (Index tile = 0; tile < job.tiles; ++tile) {
    for (Index channel = 0; channel < job.channels; channel += step) {
      const Index offset = channel * Index{sizeof(T)};
      const Index count = smaller(step, job.channels - channel);
      const std::byte* source = from.data + tile * from.tileStep + offset;
      std::byte* target = to.data + tile * to.tileStep + offset;
      const std::byte* bias = job.bias ? job.bias + offset : nullptr;
      if (!alongX) {
        alongY({target, to.yStep, 0, source, from.yStep, 0, 1, count, bias}, poison);
      } else if (!alongY) {
        alongX({target, to.xStep, 0, source, from.xStep, 0, 1, count, bias}, poison);
      } else {
        alongY({halfway, points * stretch, stretch, source, from.yStep, from.xStep, from.width, count, nullptr},
               poison);
        alongX({target, to.xStep, to.yStep, halfway, stretch, points * stretch, to.height, count, bias}, poison);
      }
    }
  }
  return !any(poison != T(0));
}

}  // namespace
}  // namespace RK_ISA

template <Isa isa, class... T>
bool TransformKernel<isa, T...>::entry(const TileTransform& job) {
  return RK_ISA::transformTiles<T...>(job);
}
template struct TransformKernel<RK_ISA::thisIsa, float>;
template struct TransformKernel<RK_ISA::thisIsa, double>;

}  // namespace rk::cpu
