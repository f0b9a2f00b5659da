// One pass of a convolution on views of a product type, and the algorithms that can run it.
#pragma once

#include "TH/cpu/contract.hpp"
#include "TH/cpu/gemm/blending.hpp"

namespace rk::cpu {

using Array = View<Cpu>;

inline constexpr int firstAxis = 2;  // after the batch and the channels
// What one thread works on at a time, so that it stays in its cache between passes.
inline constexpr Index cachedBytes = Index{256} << 10;

struct ConvolutionCall {
  ConvolutionPass pass;
  ConvolutionGeometry geometry;
  Array output, input, weight;
  Factor alpha, beta;
  Array addend;  // always of the result's shape, even when beta is zero

  int axes() const { return input.rank() - firstAxis; }
  bool isUntied() const { return weight.rank() > input.rank(); }
  // With so few channels to a group, vectors must run along the last axis, which should then be contiguous.
  bool isDepthwise() const { return geometry.groups > 1 && weight.size(0) / geometry.groups * weight.size(1) <= 4; }
  Array& result() {
    return pass == ConvolutionPass::Output ? output : pass == ConvolutionPass::InputGradient ? input : weight;
  }
  Blend blendOnto(const Array& partOfAddend) const { return {alpha, beta, partOfAddend}; }
};

void runDirect(const ConvolutionCall& call);
// These do nothing, and return false, unless their method applies and is expected to be faster.
bool runWinograd(const ConvolutionCall& call);
bool runFolding(const ConvolutionCall& call);

inline Index floorDiv(Index a, Index b) { return a / b - (a % b < 0 ? 1 : 0); }
inline Index bytesOf(const Layout& layout) { return layout.count() * sizeOf(layout.type); }

// A temporary whose dimensions lie in memory in the order of `strides`, largest outermost.
Temp<Cpu> orderedLike(const Dims& strides, ElementType type, const Dims& shape);

}  // namespace rk::cpu
