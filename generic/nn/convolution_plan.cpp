#include "generic/nn/convolution_plan.hpp"

#include <algorithm>

#include "generic/nn/checks.hpp"

namespace rk::nn {
namespace {

// The letters of a weight, in the engine's order.
constexpr std::string_view letters = "goiuvwxyz";
enum Letter { Groups, Outputs, Inputs, Taps, Positions = Taps + ConvolutionGeometry::mostAxes };

Index valueOr(const Dims& values, int axis, Index otherwise) { return axis < values.rank() ? values[axis] : otherwise; }

// The size that goes with each letter of a weight.
class WeightSizes {
 public:
  WeightSizes(const ConvolutionLayer& layer, const char* name, Sizes shape) {
    for (int a = 0; a < layer.kernel.rank(); ++a) {
      requirePositive("kernel size", layer.kernel[a]);
      sizes_[Taps + a] = layer.kernel[a];
    }
    for (int a = 0; a < layer.positions.rank(); ++a) {
      requirePositive("output size", layer.positions[a]);
      sizes_[Positions + a] = layer.positions[a];
    }
    Dims wordEnds;
    for (const char letter : layer.weight) {
      if (letter == ' ') {
        wordEnds.append(stored.rank());
      } else {
        stored.append(Index(letters.find(letter)));
      }
    }
    wordEnds.append(stored.rank());

    const int rank = int(shape.size());
    require(rank == wordEnds.rank() || rank == stored.rank(), "{}D tensor expected for {}, but got {}", wordEnds.rank(),
            name, shape);
    for (int word = 0, begin = 0; word < wordEnds.rank(); ++word) {
      const int end = int(wordEnds[word]);
      const Index size = rank == wordEnds.rank() ? shape[word] : elementCount(shape.subspan(begin, end - begin));
      require(solve(begin, end, size), "size mismatch: {} {} does not suit a kernel of {}", name, shape, layer.kernel);
      begin = end;
    }
  }

  bool has(int letter) const { return std::find(stored.begin(), stored.end(), letter) != stored.end(); }
  Index operator[](Index letter) const { return sizes_[letter] == 0 ? 1 : sizes_[letter]; }

  Dims stored;  // the letters, in the tensor's order

 private:
  // At most one of the letters that share a dimension is unknown, and takes what the others leave.
  bool solve(int begin, int end, Index size) {
    Index* unknown = nullptr;
    for (int at = begin; at < end; ++at) {
      Index& known = sizes_[stored[at]];
      if (known == 0) {
        unknown = &known;
      } else if (size % known == 0) {
        size /= known;
      } else {
        return false;
      }
    }
    if (unknown) *unknown = size;
    return unknown || size == 1;
  }

  Index sizes_[letters.size()] = {};
};

Index transposedSize(const ConvolutionAxis& axis, Index input, Index kernel, Index extra) {
  require(extra < axis.stride || extra < axis.dilation,
          "output padding must be smaller than either stride or dilation, but is {} with stride {} and dilation {}",
          extra, axis.stride, axis.dilation);
  return (input - 1) * axis.stride - 2 * axis.padding + (kernel - 1) * axis.dilation + 1 + extra;
}

}  // namespace

ConvolutionPlan::ConvolutionPlan(const ConvolutionLayer& layer, Sizes input, const char* weightName, Sizes weight)
    : outputShape(input), arrangement_(layer.arrangement), axes_(layer.stride.rank()) {
  const WeightSizes sizes(layer, weightName, weight);
  const Index groups = geometry.groups = sizes[Groups];
  const Index inputPlanes = groups * sizes[layer.transposed ? Outputs : Inputs];
  const Index outputPlanes = groups * sizes[layer.transposed ? Inputs : Outputs];
  untied = sizes.has(Positions);

  Layout given;
  given.shape = given.strides = input;
  requireRank("input", given, axes_ + (arrangement_ == Arrangement::TimeFirst ? 2 : 1), axes_ + 2);
  const int batched = given.rank() - axes_ - 1;
  const bool planesFirst = arrangement_ == Arrangement::PlanesFirst;
  const int planes = planesFirst ? batched : given.rank() - 1;
  const int firstAxis = planesFirst ? planes + 1 : arrangement_ == Arrangement::PlanesLast ? batched : 0;
  requireSize("input", given, planes, inputPlanes);
  outputShape[planes] = outputPlanes;

  engineWeightShape = {groups * sizes[Outputs], sizes[Inputs]};
  for (int a = 0; a < axes_; ++a) engineWeightShape.append(sizes[Taps + a]);
  for (int a = 0; a < axes_; ++a) {
    const int d = firstAxis + a;
    const Index kernel = sizes[Taps + a];
    const ConvolutionAxis& axis =
        geometry.axis[a] = {layer.stride[a], valueOr(layer.padding, a, 0), valueOr(layer.dilation, a, 1)};
    requirePositive("stride", axis.stride);
    requirePositive("dilation", axis.dilation);
    requireSize("input", given, d, valueOr(layer.inputSize, a, input[d]));
    outputShape[d] = layer.transposed ? transposedSize(axis, input[d], kernel, valueOr(layer.extra, a, 0))
                                      : axis.outputSize(input[d], kernel);
    require(outputShape[d] > 0,
            "Output size is too small: dimension {} of input {} leaves nothing with a kernel of {} and padding {}",
            d + 1, input, (kernel - 1) * axis.dilation + 1, axis.padding);
    if (!untied) continue;
    require(outputShape[d] == sizes[Positions + a],
            "size mismatch: dimension {} of input {} gives {} positions, but {} has {}", d + 1, input, outputShape[d],
            weightName, sizes[Positions + a]);
    engineWeightShape.append(outputShape[d]);
  }

  if (untied) {
    biasShape = batched ? outputShape.without(0) : outputShape;
  } else {
    biasShape = sizes.has(Groups) && sizes.has(Outputs) ? Dims{sizes[Outputs], groups} : Dims{outputPlanes};
  }

  weightOrder_ = sizes.stored;
  for (int d = 0; d < sizes.stored.rank(); ++d) {
    const Index letter = sizes.stored[d];
    splitWeight_.append(sizes[letter]);
    const auto place = std::count_if(sizes.stored.begin(), sizes.stored.end(), [&](Index x) { return x < letter; });
    weightOrder_[int(place)] = d;
  }
}

void ConvolutionPlan::arrange(Layout& data) const {
  if (data.rank() == axes_ + 1) data.unsqueezeInPlace(0);
  if (arrangement_ == Arrangement::TimeFirst) data.transposeInPlace(0, 1);
  if (arrangement_ != Arrangement::PlanesFirst) data.transposeInPlace(1, 2);
}

}  // namespace rk::nn
