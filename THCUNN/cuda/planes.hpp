// The window and resample engines on CUDA. Every result element is gathered by one thread or one block, backward
// passes too, so results are the same on every run.
#pragma once

#include "THC/cuda/device.hpp"
#include "generic/engines/resample.hpp"

namespace rk::cuda {

void runWindowMax(Device, const ops::Window& window, ops::IndexEncoding encoding, const View<Cuda>& output,
                  const View<Cuda>& indices, const View<Cuda>& input, const View<Cuda>* samples);
void runWindowSum(Device, const ops::Window& window, rk::Divisor divisor, Direction direction, const View<Cuda>& result,
                  const View<Cuda>& source);
// Waits for the device to have checked the indices.
void runIndexed(Device, const ops::Window& window, ops::IndexEncoding encoding, Routing routing,
                const View<Cuda>& result, const View<Cuda>& source, const View<Cuda>& indices);

void runResample(Device, const ops::Resampling& resampling, Direction direction, const View<Cuda>& result,
                 const View<Cuda>& source);
void runGridSample(Device, const View<Cuda>& output, const View<Cuda>& input, const View<Cuda>& grid);
void runGridGradients(Device, const View<Cuda>& gradInput, const View<Cuda>& gradGrid, const View<Cuda>& gradOutput,
                      const View<Cuda>& input, const View<Cuda>& grid);

}  // namespace rk::cuda
