#include "generic/nn/pooling.hpp"

namespace rk::nn {
namespace {

using ops::IndexEncoding;
using ops::planeAxes;
using ops::WindowAxis;

Layout shapeOnly(Sizes shape) {
  Layout layout;
  layout.shape = shape;
  return layout;
}

void checkRegular(const WindowAxis& axis) {
  requirePositive("kernel size", axis.kernel);
  requirePositive("stride", axis.stride);
  requirePositive("dilation", axis.dilation);
  require(axis.padding <= axis.kernel / 2, "pad should be smaller than half of kernel size, but is {} for {}",
          axis.padding, axis.kernel);
}

// With padding along any axis, Torch7 drops a last window that would start beyond the input.
Index regularOutput(const WindowAxis& axis, bool ceil, bool anyPadding) {
  const Index slack = axis.input + 2 * axis.padding - (axis.kernel - 1) * axis.dilation - 1;
  const Index windows = (slack + (ceil ? axis.stride - 1 : 0) + axis.stride) / axis.stride;
  return windows - (anyPadding && (windows - 1) * axis.stride >= axis.input + axis.padding);
}

}  // namespace

Dims Pooled::indexShape() const {
  Dims parts = shape;
  if (indexParts(encoding) > 1) parts.insert(0, indexParts(encoding));
  return parts;
}

Pooling Pooling::regular(std::initializer_list<WindowAxis> axes, bool ceil) {
  const bool packs = axes.size() == planeAxes && std::all_of(axes.begin(), axes.end(), [](const WindowAxis& axis) {
                       return axis.kernel <= ops::mostPackedTaps;
                     });
  Pooling pooling(packs ? IndexEncoding::PackedTaps : IndexEncoding::Position, int(axes.size()));
  std::copy(axes.begin(), axes.end(), pooling.firstAxis());
  pooling.ceil_ = ceil;
  return pooling;
}

Pooling Pooling::temporal(Index kernel, Index stride) {
  Pooling pooling = regular({{kernel, stride}, {}});
  pooling.encoding_ = IndexEncoding::FrameTap;
  pooling.sampleRank_ = 2;
  return pooling;
}

Pooling Pooling::adaptive(WindowAxis::Rule rule, Index height, Index width) {
  Pooling pooling = regular({{.rule = rule, .output = height}, {.rule = rule, .output = width}});
  pooling.encoding_ = IndexEncoding::TapPerAxis;
  return pooling;
}

Pooling Pooling::fractional(std::initializer_list<std::pair<Index, Index>> axes) {
  Pooling pooling(IndexEncoding::Position, int(axes.size()));
  WindowAxis* axis = pooling.firstAxis();
  for (const auto& [kernel, output] : axes)
    *axis++ = {.kernel = kernel, .rule = WindowAxis::Fractional, .output = output};
  return pooling;
}

// The kernel is unknown. Where it equals the stride, this picks the encoding that the pooling did.
Pooling Pooling::undone(std::initializer_list<UndoneAxis> axes) {
  Pooling pooling(axes.size() == planeAxes ? IndexEncoding::PackedTaps : IndexEncoding::Position, int(axes.size()));
  WindowAxis* axis = pooling.firstAxis();
  for (const auto [input, stride, padding] : axes) {
    *axis++ = {.kernel = ops::mostPackedTaps, .stride = stride, .padding = padding, .input = input};
    if (stride > ops::mostPackedTaps) pooling.encoding_ = IndexEncoding::Position;
  }
  return pooling;
}

void Pooling::requireInputRank(const char* name, Sizes shape) const {
  requireRank(name, shapeOnly(shape), sampleRank_, sampleRank_ + 1);
}

Pooled Pooling::fit(Sizes input) const {
  requireInputRank("input", input);
  Pooled pooled{window_, encoding_, input};
  const bool anyPadding = window_.axis[0].padding || window_.axis[1].padding || window_.axis[2].padding;
  for (int back = 1; back <= axes_; ++back) {
    WindowAxis& axis = pooled.window.axis[planeAxes - back];
    Index& size = pooled.shape[pooled.shape.rank() - back];
    axis.input = size;
    checkRegular(axis);
    if (axis.rule == axis.Regular) {
      axis.output = regularOutput(axis, ceil_, anyPadding);
      require(axis.output > 0, "input of {} is smaller than kernel size {}. Output size is too small", input,
              axis.kernel);
    }
    requirePositive("output size", axis.output);
    require(axis.rule != axis.Fractional || axis.output + axis.kernel <= axis.input,
            "pool size {} and output size {} are too large relative to input of {}", axis.kernel, axis.output, input);
    size = axis.output;
  }
  return pooled;
}

Pooled Pooling::fitBackward(Sizes input, const Operand& gradOutput) const {
  Pooling sized = *this;
  if (encoding_ == IndexEncoding::TapPerAxis) {
    requireInputRank("gradOutput", gradOutput.shape());
    for (int back = 1; back <= axes_; ++back) {
      sized.window_.axis[planeAxes - back].output = gradOutput.size[gradOutput.rank - back];
    }
  }
  Pooled pooled = sized.fit(input);
  requireShape("gradOutput", gradOutput, pooled.shape);
  return pooled;
}

Pooled Pooling::fitPooled(Sizes pooled) const {
  requireInputRank("input", pooled);
  Pooled whole{window_, encoding_, pooled};
  for (int back = 1; back <= axes_; ++back) {
    WindowAxis& axis = whole.window.axis[planeAxes - back];
    requirePositive("stride", axis.stride);
    requirePositive("output size", axis.input);
    axis.output = std::exchange(whole.shape[whole.shape.rank() - back], axis.input);
  }
  return whole;
}

Pooled fitFeatures(Sizes input, Index width, Index stride, bool batchMode) {
  requireRank("input", shapeOnly(input), 1 + batchMode, 3 + batchMode);
  require(width >= 2 && width <= 16, "width must be between 2 and 16, but is {}", width);
  require(stride >= 1 && stride <= 4, "stride must be between 1 and 4, but is {}", stride);
  const Index features = input[batchMode];
  require(features >= width, "input of {} has fewer features than the width, {}", input, width);
  const Index windows = (features - width) / stride + 1;
  const Index rest = elementCount(input.subspan(batchMode)) / features;
  const WindowAxis pooled{.kernel = width, .stride = stride, .input = features, .output = windows};
  const WindowAxis kept{.input = rest, .output = rest};
  return {rest > 1 ? ops::Window{{{}, pooled, kept}} : ops::Window{{{}, {}, pooled}}, IndexEncoding::Position,
          Dims(input).with(batchMode, windows)};
}

FeatureSizes featureSizes(const Operand& tensor, bool batchMode) {
  requireRank("input", Layout(tensor), 1 + batchMode, 3 + batchMode);
  FeatureSizes sizes{{1, 1, 1, 1}, {1, 1, 1, 1}};
  std::copy_n(tensor.size, tensor.rank, sizes.size + !batchMode);
  std::copy_n(tensor.stride, tensor.rank, sizes.stride + !batchMode);
  return sizes;
}

}  // namespace rk::nn
