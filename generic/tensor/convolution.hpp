// torch.conv2, conv3 and their relatives, as ways of viewing tensors for the convolution engine.
// The number of strides is the number of spatial axes.
#pragma once

#include "generic/engines/convolution.hpp"
#include "generic/engines/output.hpp"
#include "generic/tensor/letters.hpp"

namespace rk::tensor {

// The dimensions that come before the spatial ones in the input, the kernel and the result, in the
// manner of contract(): n is the batch, i the input planes, o the output planes and g planes that
// are paired one to one. The engine sees them as n x i, o x i and n x o.
struct PlanePairing {
  std::string_view input;
  std::string_view kernel;
  std::string_view result;
};

namespace pairing {
inline constexpr PlanePairing single{"", "", ""};
inline constexpr PlanePairing each{"g", "g", "g"};
inline constexpr PlanePairing outer{"n", "o", "on"};
inline constexpr PlanePairing matrixVector{"i", "oi", "o"};
inline constexpr PlanePairing matrixMatrix{"ni", "oi", "no"};
inline constexpr PlanePairing summedOuter{"in", "io", "on"};
}  // namespace pairing

enum class Reach {
  Valid,
  Full,
  Reverse,  // valid, with the strides spreading the kernel, as in the gradient of a weight
};

template <class D>
class PlaneConvolution {
 public:
  PlaneConvolution(const PlanePairing& planes, const View<D>& input, const View<D>& kernel, Sizes strides, Reach reach,
                   bool flips)
      : planes_(planes),
        axes_(int(strides.size())),
        reach_(reach),
        input_(inEngineOrder(checked(input, planes.input, 3, "input"), planes.input, "n", "ig")),
        kernel_(inEngineOrder(checked(kernel, planes.kernel, 4, "kernel"), planes.kernel, "og", "i")) {
    if (planes.input == "g") geometry_.groups = kernel_.size(0);
    requireArg(input_.size(1) == kernel_.size(1) * geometry_.groups, 2,
               "invalid number of input planes: input {} against kernel {}", input.shape, kernel.shape);
    for (const char letter : planes.result) shape_.append(letter == 'n' ? input_.size(0) : kernel_.size(0));
    for (int d = 0; d < axes_; ++d) {
      requireArg(strides[d] >= 1, 5 + d, "Stride should be a positive integer");
      geometry_.axis[d].stride = strides[d];
      shape_.append(resultSize(input_.size(2 + d), kernel_.size(2 + d), strides[d]));
      requireArg(shape_.back() > 0, 2, "Input image is smaller than kernel: input {} against kernel {}", input.shape,
                 kernel.shape);
      // The engine's transposed pass, which the full reach uses, reverses the kernel by itself.
      if (flips != (reach == Reach::Full)) kernel_.flipInPlace(2 + d);
    }
  }

  const Dims& resultShape() const { return shape_; }

  // result = alpha * convolution + beta * result
  void run(const View<D>& result, Factor alpha, Factor beta) const {
    const View<D> output = inEngineOrder(result, planes_.result, "n", "og");
    // The order of the sums follows the layout, and convolving must equal correlating with a reversed kernel.
    const Temp<D> kernel = contiguous(kernel_);
    if (reach_ == Reach::Valid) {
      convolve(geometry_, output, input_, kernel, Blend::onto(output, alpha, beta));
    } else if (reach_ == Reach::Full) {
      inputGradient(geometry_, output, input_, geometry_.groups > 1 ? View<D>(kernel) : kernel.transpose(),
                    Blend::onto(output, alpha, beta));
    } else {
      const View<D> weight = output.transpose();
      weightGradient(geometry_, weight, input_.transpose(), kernel.transpose(), Blend::onto(weight, alpha, beta));
    }
  }

 private:
  const View<D>& checked(const View<D>& view, std::string_view letters, int argument, const char* name) const {
    const int rank = int(letters.size()) + axes_;
    requireArg(view.rank() == rank, argument, "{}: {}D Tensor expected", name, rank);
    return view;
  }

  // Gives the view two leading dimensions: whichever it has of `first`, then of `second`.
  static View<D> inEngineOrder(View<D> view, std::string_view letters, std::string_view first,
                               std::string_view second) {
    const size_t firstAt = letters.find_first_of(first);
    if (firstAt == letters.npos) view.unsqueezeInPlace(0);
    if (firstAt == 1) view.transposeInPlace(0, 1);
    if (letters.find_first_of(second) == letters.npos) view.unsqueezeInPlace(1);
    return view;
  }

  // Zero or less if the kernel does not fit.
  Index resultSize(Index input, Index kernel, Index stride) const {
    if (input < 1 || kernel < 1) return 0;
    if (reach_ == Reach::Valid) return ConvolutionAxis{stride}.outputSize(input, kernel);
    Index spread = 0;
    require(!__builtin_mul_overflow((reach_ == Reach::Full ? input : kernel) - 1, stride, &spread),
            "stride is too large");
    return reach_ == Reach::Full ? spread + kernel : input - spread;
  }

  PlanePairing planes_;
  int axes_;
  Reach reach_;
  View<D> input_;
  View<D> kernel_;
  ConvolutionGeometry geometry_;
  Dims shape_;
};

// The result's old values count only if there are as many of them as it is to have.
template <class D>
void convolveInto(AnyTensor<D> result, Factor beta, Factor alpha, AnyTensor<D> input, AnyTensor<D> kernel,
                  PlanePairing planes, Sizes strides, Reach reach, bool flips) {
  const PlaneConvolution<D> convolution(planes, input.view(), kernel.view(), strides, reach, flips);
  const Dims& shape = convolution.resultShape();
  std::optional<Temp<D>> old;
  if (beta.real != 0 && result.count() == elementCount(shape)) {
    old.emplace(result.hasShape(shape) ? Temp<D>(result.view()) : copyOf(result.view()));
  }
  const Output<D> out(result, shape, {input, kernel});
  if (old && old->data != out.data) copy(out, *old);
  convolution.run(out, alpha, old ? beta : 0);
  out.commit();
}

template <class D>
void convolveAsSpelled(AnyTensor<D> result, Factor beta, Factor alpha, AnyTensor<D> input, AnyTensor<D> kernel,
                       PlanePairing planes, Sizes strides, const char* vf, const char* xc) {
  const int argument = 5 + int(strides.size());
  const Reach reach = letterOf(vf, "VF", argument, "type of convolution") == 'V' ? Reach::Valid : Reach::Full;
  const bool flips = letterOf(xc, "XC", argument, "type of convolution") == 'C';
  convolveInto(result, beta, alpha, input, kernel, planes, strides, reach, flips);
}

// Adds to one contiguous plane or volume. `sizes` lists the input's, the kernel's and then the strides.
template <class D>
void convolvePlane(D device, void* result, Factor alpha, const void* inputData, const void* kernelData,
                   ElementType type, Sizes sizes, Reach reach, bool flips) {
  require(result && inputData && kernelData, "the result, the input and the kernel must not be null");
  const size_t axes = sizes.size() / 3;
  const View<D> input(device, type, inputData, sizes.first(axes));
  const View<D> kernel(device, type, kernelData, sizes.subspan(axes, axes));
  const PlaneConvolution<D> convolution(pairing::single, input, kernel, sizes.last(axes), reach, flips);
  const Update<D> out(View<D>(device, type, result, convolution.resultShape()), {input, kernel});
  convolution.run(out, alpha, 1);
  out.commit();
}

}  // namespace rk::tensor
