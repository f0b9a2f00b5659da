#include "generic/tensor/convolution.hpp"

#include "THC/cuda/contract.hpp"
#include "THC/cuda/engines.hpp"
#include "THC/exports/call.hpp"

using namespace rk;
using namespace tensor;

namespace {

using Planes = AnyTensor<Cuda>;

// `type` holds both letters.
void convolveAsTyped(Planes result, float beta, Planes input, Planes kernel, PlanePairing planes, long rowStep,
                     long columnStep, const char* type) {
  convolveAsSpelled(result, beta, 1, input, kernel, planes, Dims{rowStep, columnStep}, type,
                    type && *type ? type + 1 : type);
}

void convolveReversed(Planes result, float beta, float alpha, Planes input, Planes kernel, PlanePairing planes,
                      long rowStep, long columnStep) {
  convolveInto(result, beta, alpha, input, kernel, planes, Dims{rowStep, columnStep}, Reach::Reverse, false);
}

// Copies of the planes that `numbers` lists.
Temp<Cuda> listedPlanes(const View<Cuda>& planes, const View<Cuda>& numbers) {
  const Temp<Cuda> index = copyOf(numbers, ElementType::Long);
  requireIndices(index, planes.size(0), 7);
  Temp<Cuda> listed(planes.device, planes.type, planes.shape.with(0, index.count()));
  gather<Cuda>(listed, planes, 0, index.along(0, listed.shape));
  return listed;
}

// For each output plane, `table` has `fanIn` pairs of an input plane and a kernel. A result of the right size is added
// to.
void convolveByTable(Planes result, Planes input, Planes kernel, long columnStep, long rowStep, Planes table,
                     long fanIn) {
  requireArg(input.rank() == 3, 3, "input: 3D Tensor expected");
  requireArg(kernel.rank() == 3, 4, "kernel: 3D Tensor expected");
  requireArg(columnStep >= 1 && rowStep >= 1, 5, "Stride should be a positive integer");
  requireArg(fanIn >= 1 && kernel.size(0) % fanIn == 0, 8, "{} kernels do not make groups of {}", kernel.size(0),
             fanIn);
  requireArg(table.count() == 2 * kernel.size(0), 7, "size mismatch: the table {} needs a pair for each of {} kernels",
             table.shape(), kernel.size(0));
  const ConvolutionGeometry geometry{{{rowStep}, {columnStep}}, kernel.size(0) / fanIn};
  const Dims shape{geometry.groups, geometry.axis[0].outputSize(input.size(1), kernel.size(1)),
                   geometry.axis[1].outputSize(input.size(2), kernel.size(2))};
  requireArg(shape[1] > 0 && shape[2] > 0, 2, "Input image is smaller than kernel");

  const Temp<Cuda> pairs = reshaped(table.view(), {kernel.size(0), 2});
  const Temp<Cuda> planes = listedPlanes(input.view(), pairs.select(1, 0));
  const Temp<Cuda> kernels = listedPlanes(kernel.view(), pairs.select(1, 1));
  const bool adds = result.hasShape(shape);
  result.fit(shape);
  const Update<Cuda> out(result.view(), {});
  const View<Cuda> sums = out.unsqueeze(0);
  convolve<Cuda>(geometry, sums, planes.unsqueeze(0), kernels.split(0, geometry.groups),
                 Blend::onto(sums, 1, adds ? 1 : 0));
  out.commit();
}

}  // namespace

void THCudaTensor_conv2Dmv(THCState* state, THCudaTensor* r, float beta, THCudaTensor* x, THCudaTensor* k, long sr,
                           long sc, const char* type) {
  call(state, convolveAsTyped, r, beta, x, k, pairing::matrixVector, sr, sc, type);
}
void THCudaTensor_conv2Dmm(THCState* state, THCudaTensor* r, float beta, THCudaTensor* x, THCudaTensor* k, long sr,
                           long sc, const char* type) {
  call(state, convolveAsTyped, r, beta, x, k, pairing::matrixMatrix, sr, sc, type);
}
void THCudaTensor_conv2DRevger(THCState* state, THCudaTensor* r, float beta, float alpha, THCudaTensor* x,
                               THCudaTensor* k, long sr, long sc) {
  call(state, convolveReversed, r, beta, alpha, x, k, pairing::outer, sr, sc);
}
void THCudaTensor_conv2DRevgerm(THCState* state, THCudaTensor* r, float beta, float alpha, THCudaTensor* x,
                                THCudaTensor* k, long sr, long sc) {
  call(state, convolveReversed, r, beta, alpha, x, k, pairing::summedOuter, sr, sc);
}
void THCudaTensor_conv2Dmap(THCState* state, THCudaTensor* r, THCudaTensor* x, THCudaTensor* k, long strideX,
                            long strideY, THCudaTensor* table, long fanIn) {
  call(state, convolveByTable, r, x, k, strideX, strideY, table, fanIn);
}
