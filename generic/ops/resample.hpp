// Where each element of a padded, scaled or warped plane comes from.
#pragma once

#include "generic/ops/math.hpp"
#include "generic/ops/window.hpp"

namespace rk::ops {

// (1 - fraction) * input[position] + fraction * input[position + 1]. The second is not read if it has no weight.
struct Source {
  Index position;
  float fraction = 0;
};

struct ResampleAxis {
  enum Rule {
    Replicate,  // shifted by `padding`, the edges repeated
    Reflect,    // shifted by `padding`, mirrored about the edges
    Nearest,    // the output is a whole multiple of the input
    Linear,     // the ends coincide
  };

  Rule rule = Replicate;
  Index input = 1;
  Index output = 1;
  Index padding = 0;

  RK_INLINE bool isIdentity() const { return input == output && padding == 0; }

  RK_INLINE Source source(Index o) const {
    const Index shifted = o - padding;
    const Index last = input - 1;
    switch (rule) {
      case Replicate: return {larger(0, smaller(shifted, last))};
      case Reflect: return {shifted < 0 ? -shifted : smaller(shifted, 2 * last - shifted)};
      case Nearest: return {o / (output / input)};
      default: {  // in float for every type, as in Torch7
        const float place = output > 1 ? float(last) / float(output - 1) * float(o) : 0;
        return Index(place) < last ? Source{Index(place), place - float(Index(place))} : Source{last};
      }
    }
  }
};

struct Resampling {
  ResampleAxis axis[planeAxes];
};

// The four pixels around a point of a sampling grid, whose coordinates run from -1 to 1 across the image.
template <class T>
struct GridCell {
  static constexpr int corners = 4;

  int offset[corners];  // by rows; -1 for a corner outside the image, which counts as zero
  T right;              // the weight of the second column
  T down;               // and of the second row

  RK_INLINE static GridCell around(T gridX, T gridY, Index width, Index height) {
    const T x = (gridX + 1) / 2 * T(width - 1);
    const T y = (gridY + 1) / 2 * T(height - 1);
    if (!(x >= -1 && x < T(width) && y >= -1 && y < T(height))) {
      return {{-1, -1, -1, -1}, x * 0, y * 0};  // NaN unless the point is finite
    }
    const Index column = Index(x) - (x < 0);
    const Index row = Index(y) - (y < 0);
    GridCell cell{{}, x - T(column), y - T(row)};
    for (int c = 0; c < corners; ++c) {
      const bool inside = size_t(column + c % 2) < size_t(width) && size_t(row + c / 2) < size_t(height);
      cell.offset[c] = inside ? int((row + c / 2) * width + column + c % 2) : -1;
    }
    return cell;
  }

  RK_INLINE T weight(int c) const { return (c % 2 ? right : 1 - right) * (c / 2 ? down : 1 - down); }
  RK_INLINE T pixel(const T* image, int c) const { return offset[c] < 0 ? T(0) : image[offset[c]]; }
  RK_INLINE T blend(const T* image) const {
    return pixel(image, 0) * weight(0) + pixel(image, 1) * weight(1) + pixel(image, 2) * weight(2) +
           pixel(image, 3) * weight(3);
  }
  // The slopes of blend(), per pixel.
  RK_INLINE T slopeX(const T* image) const {
    return (pixel(image, 1) - pixel(image, 0)) * (1 - down) + (pixel(image, 3) - pixel(image, 2)) * down;
  }
  RK_INLINE T slopeY(const T* image) const {
    return (pixel(image, 2) - pixel(image, 0)) * (1 - right) + (pixel(image, 3) - pixel(image, 1)) * right;
  }
};

}  // namespace rk::ops
