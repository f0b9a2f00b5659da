// One pass of a convolution, and the algorithms that can run it.
#pragma once

#include <limits>

#include "THC/cuda/contract.hpp"
#include "THC/cuda/convolution/kernels.hpp"
#include "THC/cuda/gemm/blending.hpp"
#include "THC/cuda/gemm/costs.hpp"

namespace rk::cuda::convolution {

using Array = View<Device>;
using enum ConvolutionPass;

// The dimensions of the input and the output. The weight has groups, output channels, input channels and taps.
enum Dimension { Images, Groups, Channels, Z, Y, X };

struct Call {
  ConvolutionPass pass;
  ConvolutionAxis axis[axes];
  Array output, input, weight;
  Factor alpha, beta;
  Array addend;  // always of the result's shape, even when beta is zero

  Device device() const { return input.device; }
  ElementType type() const { return output.type; }
  Index images() const { return input.size(Images); }
  Index groups() const { return input.size(Groups); }
  Index taps() const { return weight.size(Z) * weight.size(Y) * weight.size(X); }
  bool isUntied() const { return weight.rank() > input.rank(); }

  // Whether the kernels can read and write the weight themselves.
  bool hasSmallWeight() const { return !isUntied() && weight.count() <= 1 << 26; }

  const Array& result() const { return pass == Output ? output : pass == InputGradient ? input : weight; }
  // The side whose places the sums are made for, or over, and the other.
  const Array& made() const { return pass == InputGradient ? input : output; }
  const Array& read() const { return pass == InputGradient ? output : input; }

  Blend blend() const { return {alpha, beta, addend}; }
  Target target() const;
  Window window() const;
  // The product that this pass is, given a view of the input's windows, which an input gradient writes.
  void multiply(const Array& windows, const Array& weights, const Blend& blend) const;
};

Planes planesOf(const Array& array);
Volume volumeOf(Sizes sizes);
inline Sizes placesOf(const Array& array) { return Sizes(array.shape).subspan(Z, axes); }
Sweep sweepOver(Index images, Index groups, Index lanes, Index tiles, Sizes places);

struct Algorithm {
  static constexpr double unsuitable = std::numeric_limits<double>::infinity();

  double (*cost)(const Call&);
  Index (*workspace)(const Call&);  // the bytes that grow with the number of images and places
  void (*run)(const Call&);
};

RK_SHARED extern const Algorithm byTaps, byUnfolding, direct, winograd;

// Takes the arguments of runConvolution().
RK_SHARED Call callOf(ConvolutionPass pass, const ConvolutionGeometry& geometry, const Array& output,
                      const Array& input, const Array& weight, const Blend& blend);

// What one piece of a call may have.
struct Limits {
  Index workspace;           // bytes, roughly
  Index elements = 1 << 28;  // of its input and of its output, which are copied if they lie over four times that
};
// False if none of the algorithms suits.
RK_SHARED bool runCheapest(const Call& call, std::initializer_list<const Algorithm*> algorithms, Limits limits);

}  // namespace rk::cuda::convolution
