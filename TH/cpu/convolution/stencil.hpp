// Convolutions in which each plane comes from one plane, such as conv2 and depthwise layers. As a
// contraction they would be a single row, which uses every value that it loads only once.
// The order of each sum depends on the kernel's shape alone, so conv2 equals xcorr2 of the reversed kernel exactly.
#pragma once

#include "TH/cpu/contract.hpp"

namespace rk::cpu {

// Takes the arguments of runConvolution(). False, with nothing done, unless there are two or three axes
// of float or double with contiguous rows, and neither stride nor dilation.
bool runIfStencil(ConvolutionPass pass, const ConvolutionGeometry& geometry, const Layout& output, const Layout& input,
                  const Layout& weight, const Blend& blend);

}  // namespace rk::cpu
