// Brings a convolution's views to a type and layout that the kernels take, and picks the algorithm.
#include "TH/cpu/convolution/call.hpp"
#include "TH/cpu/convolution/stencil.hpp"

namespace rk::cpu {

void runConvolution(Device device, ConvolutionPass pass, const ConvolutionGeometry& geometry, const Array& output,
                    const Array& input, const Array& weight, const Blend& blend) {
  if (runIfStencil(pass, geometry, output, input, weight, blend)) return;
  ConvolutionCall call{pass, geometry, output, input, weight, blend.alpha, blend.beta, output};
  const Array result = call.result();
  const ElementType type = productType(result.type);
  const bool wantsRows = call.isDepthwise();

  const auto prepare = [&](Array& view) {
    const bool againstVectors = wantsRows && &view != &call.weight && view.stride(view.rank() - 1) != 1;
    if (view.type == type && !againstVectors) return Temp<Cpu>(view);
    Temp<Cpu> replacement = orderedLike(wantsRows ? contiguousStrides(view.shape) : view.strides, type, view.shape);
    if (&view != &call.result()) copy(replacement, view);
    view = replacement;
    return replacement;
  };
  const Temp<Cpu> held[] = {prepare(call.output), prepare(call.input), prepare(call.weight)};
  const bool blendsLater = call.result().data != result.data;
  if (blendsLater) call.alpha = 1, call.beta = 0;
  call.addend = call.beta.real != 0 ? Array(device, blend.addend) : call.result();

  if (!runFolding(call) && !runWinograd(call)) runDirect(call);
  if (blendsLater) blendInto(result, call.result(), blend);
}

}  // namespace rk::cpu
