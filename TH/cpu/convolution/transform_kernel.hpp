// The transforms of Winograd's method, F(m, r) with m + r - 1 = 6 points, on vectors of channels.
#pragma once

#include "TH/cpu/isa.hpp"

namespace rk::cpu {

inline constexpr int winogradPoints = 6;

// Along one axis:  output = Combine(EvaluateScaled(weight) * Input(input))
//          weight gradient = CombineScaled(Evaluate(output gradient) * Input(input))
enum class Transform { Input, Evaluate, EvaluateScaled, Combine, CombineScaled };

// A row of tiles, each transformed along y and then x. An axis with one value in and out is left as it is.
struct TileTransform {
  // Steps are in bytes; the channels are contiguous.
  struct Tiles {
    std::byte* data;
    int height, width;
    Index yStep, xStep, tileStep;
  };

  Transform transform;
  Tiles from, to;
  Index tiles;
  Index channels;
  const std::byte* bias;  // added to each channel by Combine; may be null
};

template <Isa isa, class... T>
struct TransformKernel {
  // False if a Combine gave a value that is not finite.
  static bool entry(const TileTransform& job);
};

}  // namespace rk::cpu
