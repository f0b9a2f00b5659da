// Which elements a pooling window covers, and how the place of a maximum is written down.
#pragma once

#include "generic/core/config.hpp"

namespace rk::ops {

// Windows and resamplings have this many axes, outermost first. Those of lower rank lead with axes of size one.
inline constexpr int planeAxes = 3;

// The taps of one window along one axis that fall inside the input.
struct Span {
  Index first;    // the position of the first
  Index count;    // may be zero
  Index skipped;  // taps before it, in the padding
};

struct WindowAxis {
  enum Rule {
    Regular,
    Adaptive,         // the input in equal shares, each rounded outwards
    AdaptiveInFloat,  // likewise with Torch7's rounding errors, on which stored indices depend
    Fractional,       // whole kernels, at uneven steps that one random sample decides
  };

  Index kernel = 1;
  Index stride = 1;
  Index padding = 0;
  Index dilation = 1;
  Rule rule = Regular;
  Index input = 1;
  Index output = 1;

  RK_INLINE bool isIdentity() const {
    return rule == Regular && kernel == 1 && stride == 1 && padding == 0 && input == output;
  }

  // For every rule but Fractional.
  RK_INLINE Span span(Index o) const {
    if (rule == Adaptive) return between(o * input / output, ceilDiv((o + 1) * input, output));
    if (rule == AdaptiveInFloat) {
      const float first = float(o) / float(output) * float(input);
      const float end = float(o + 1) / float(output) * float(input);
      return between(Index(first), Index(end) + (float(Index(end)) < end));
    }
    const Index start = o * stride - padding;
    const Index skipped = start < 0 ? ceilDiv(-start, dilation) : 0;
    const Index taps = start + (kernel - 1) * dilation < input ? kernel : ceilDiv(input - start, dilation);
    return {start + skipped * dilation, larger(taps - skipped, 0), skipped};
  }

  template <class T>
  RK_INLINE Span fractionalSpan(Index o, T sample) const {
    const Index last = input - kernel;
    if (o == output - 1) return {last, kernel, 0};
    const T step = T(last) / T(output - 1);
    return {smaller(Index((T(o) + sample) * step) - Index(sample * step), last), kernel, 0};
  }

  // This axis's factor in the number that a window's sum is divided by.
  RK_INLINE Index divisor(Index o, bool countPadding) const {
    return larger(countPadding ? smaller(kernel, input + padding + larger(padding, 0) - o * stride) : span(o).count, 1);
  }

 private:
  RK_INLINE Span between(Index first, Index end) const {
    first = smaller(first, input - 1);
    return {first, larger(smaller(end, input) - first, 1), 0};
  }
};

struct Window {
  WindowAxis axis[planeAxes];

  RK_INLINE Index inputCount() const { return axis[0].input * axis[1].input * axis[2].input; }
  RK_INLINE Index outputCount() const { return axis[0].output * axis[1].output * axis[2].output; }
};

// Torch7's four ways to store where a maximum came from. Each has a value for a window without one.
enum class IndexEncoding {
  Position,    // within the plane, from 1; or 0
  FrameTap,    // the tap along the middle axis, from 0; or -1
  PackedTaps,  // a byte for each axis's tap, the outermost lowest; or 255 in all three
  TapPerAxis,  // two parts, the taps along the last two axes, from 1; or 0
};

inline constexpr Index mostPackedTaps = 255;

RK_INLINE int indexParts(IndexEncoding encoding) { return encoding == IndexEncoding::TapPerAxis ? 2 : 1; }

// Every part of an index is origin + the sum over the axes of position * perPosition + tap * perTap.
struct IndexForm {
  Index origin;
  Index none;
  Index perPosition[planeAxes];
  Index perTap[planeAxes];
};

RK_INLINE IndexForm indexForm(IndexEncoding encoding, const Window& window, int part) {
  const Index width = window.axis[2].input;
  switch (encoding) {
    case IndexEncoding::Position: return {1, 0, {window.axis[1].input * width, width, 1}, {}};
    case IndexEncoding::FrameTap: return {0, -1, {}, {0, 1, 0}};
    case IndexEncoding::PackedTaps: return {0, 0xffffff, {}, {1, 1 << 8, 1 << 16}};
    default: return {1, 0, {}, {0, part == 0, part == 1}};
  }
}

// Turns the indices of one row of windows into Positions, or into -1 for one that points outside its window.
template <IndexEncoding encoding>
class IndexDecoder {
 public:
  RK_INLINE IndexDecoder(const Window& window, Span z, Span y)
      : z_(z),
        y_(y),
        stepZ_(window.axis[0].dilation * window.axis[1].input * window.axis[2].input),
        stepY_(window.axis[1].dilation * window.axis[2].input),
        stepX_(window.axis[2].dilation),
        origin_((z.first * window.axis[1].input + y.first) * window.axis[2].input + 1) {}

  // Only PackedTaps serves windows with padding or dilation.
  RK_INLINE Index position(const Span& x, const Index* index, Index partStride) const {
    const Index code = *index;
    if constexpr (encoding == IndexEncoding::FrameTap) {
      if (within(y_, code)) [[likely]]
        return origin_ + code * stepY_ + x.first;
      return code == -1 ? 0 : -1;
    } else if constexpr (encoding == IndexEncoding::TapPerAxis) {
      const Index tapY = code - 1;
      const Index tapX = index[partStride] - 1;
      if (within(y_, tapY) && within(x, tapX)) [[likely]]
        return origin_ + tapY * stepY_ + x.first + tapX;
      return tapX == -1 ? 0 : -1;
    } else {  // Torch7 left the upper bytes unset
      const Index tapZ = (code & 255) - z_.skipped;
      const Index tapY = (code >> 8 & 255) - y_.skipped;
      const Index tapX = (code >> 16 & 255) - x.skipped;
      if (within(z_, tapZ) && within(y_, tapY) && within(x, tapX)) [[likely]] {
        return origin_ + tapZ * stepZ_ + tapY * stepY_ + x.first + tapX * stepX_;
      }
      return (code & 0xffffff) == 0xffffff ? 0 : -1;
    }
  }

 private:
  RK_INLINE static bool within(const Span& span, Index tap) { return size_t(tap) < size_t(span.count); }

  Span z_;
  Span y_;
  Index stepZ_;
  Index stepY_;
  Index stepX_;
  Index origin_;
};

}  // namespace rk::ops
