// A convolution layer is a description: how its tensors are laid out, and a geometry. A plan checks that against
// the shapes of one call and says how the engine is to see each tensor.
#pragma once

#include <string_view>

#include "generic/core/layout.hpp"
#include "generic/engines/convolution.hpp"

namespace rk::nn {

enum class Arrangement {
  PlanesFirst,  // [batch x] planes x axes...
  PlanesLast,   // [batch x] time x planes
  TimeFirst,    // time x batch x planes
};

// The lists run over the spatial axes, outermost first. All but `stride` may be empty.
struct ConvolutionLayer {
  // One word for each dimension of the weight, of one letter for each thing that it runs over: `o` outputs, `i` inputs
  // and `g` groups as the engine counts them, `uvw` taps, and `xyz` output positions if each has weights of its own.
  // A weight may also have a dimension for every letter; as in Torch7, only each word's product then matters.
  std::string_view weight;
  Dims kernel = {};  // by default the weight's
  Dims stride = {};
  Dims padding = {};
  Dims dilation = {};
  Arrangement arrangement = Arrangement::PlanesFirst;
  bool transposed = false;
  Dims extra = {};      // lengthens the output of a transposed layer
  Dims inputSize = {};  // the only one that is accepted
  Dims positions = {};  // by default the weight's
};

class ConvolutionPlan {
 public:
  ConvolutionPlan(const ConvolutionLayer& layer, Sizes input, const char* weightName, Sizes weight);

  ConvolutionGeometry geometry;
  Dims outputShape;
  // One value for each output plane, or for each element of an output sample if the weights are `untied`.
  // With several outputs to each of several groups, it is outputs x groups.
  Dims biasShape;
  Dims engineWeightShape;
  bool untied;

  // An input, an output or a gradient of either, as batch x planes x axes.
  template <class D>
  View<D> arranged(View<D> data) const {
    arrange(data);
    return data;
  }

  // The weight's elements in the engine's order, though not always in as few dimensions.
  template <class D>
  View<D> orderedWeight(View<D> weight) const {
    weight.reshapeInPlace(splitWeight_);
    weight.permuteInPlace(weightOrder_);
    return weight;
  }

  // The bias's elements in the order of the output's.
  template <class D>
  View<D> orderedBias(const View<D>& bias) const {
    return !untied && bias.rank() == 2 ? bias.transpose() : bias;
  }

 private:
  void arrange(Layout& data) const;

  Arrangement arrangement_;
  int axes_;
  Dims splitWeight_;
  Dims weightOrder_;
};

}  // namespace rk::nn
