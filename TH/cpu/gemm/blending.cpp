#include "TH/cpu/gemm/blending.hpp"

#include "generic/ops/arithmetic.hpp"
#include "generic/ops/blend.hpp"

namespace rk::cpu {
namespace {

template <class Visitor>
void visitProductType(ElementType type, const Visitor& visitor) {
  if (productType(type) == ElementType::Float) return visitor(float{});
  if (productType(type) == ElementType::Double) return visitor(double{});
  visitor(long{});
}

}  // namespace

ElementType productType(ElementType type) { return type < ElementType::Float ? ElementType::Long : computeType(type); }

Temp<Cpu> asProductType(const View<Cpu>& view) {
  return view.type == productType(view.type) ? Temp<Cpu>(view) : copyOf(view, productType(view.type));
}

void sumInto(const Operand& result, const View<Cpu>& terms) {
  visitProductType(terms.type, [&]<class T>(T) { reduce(ops::Sum<T>{}, {result}, terms); });
}

void blendInto(const View<Cpu>& result, const Operand& products, const Blend& blend) {
  visitProductType(result.type, [&]<class T>(T) {
    const T alpha = blend.alpha.as<T>();
    if (alpha == 1 && blend.beta.real == 1) return map(ops::Add<T>{}, result, products, blend.addend);
    if (blend.hasAddend()) return map(ops::WeightedSum<T>{}, result, alpha, products, blend.beta.as<T>(), blend.addend);
    if (alpha == 1) return copy(result, products);
    map(ops::Multiply<T>{}, result, alpha, products);
  });
}

}  // namespace rk::cpu
