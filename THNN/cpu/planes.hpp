// The CPU's window and resample engines.
#pragma once

#include "TH/cpu/device.hpp"
#include "generic/engines/resample.hpp"

namespace rk::cpu {

void runWindowMax(Device, const ops::Window& window, ops::IndexEncoding encoding, const View<Cpu>& output,
                  const View<Cpu>& indices, const View<Cpu>& input, const View<Cpu>* samples);
void runWindowSum(Device, const ops::Window& window, Divisor divisor, Direction direction, const View<Cpu>& result,
                  const View<Cpu>& source);
void runIndexed(Device, const ops::Window& window, ops::IndexEncoding encoding, Routing routing,
                const View<Cpu>& result, const View<Cpu>& source, const View<Cpu>& indices);

void runResample(Device, const ops::Resampling& resampling, Direction direction, const View<Cpu>& result,
                 const View<Cpu>& source);
void runGridSample(Device, const View<Cpu>& output, const View<Cpu>& input, const View<Cpu>& grid);
void runGridGradients(Device, const View<Cpu>& gradInput, const View<Cpu>& gradGrid, const View<Cpu>& gradOutput,
                      const View<Cpu>& input, const View<Cpu>& grid);

}  // namespace rk::cpu
