#include "THNN/cpu/connection_tables.hpp"

#include <cmath>
#include <vector>

namespace rk::nn {
namespace {

using Array = View<Cpu>;

// The engine's input and output. A transposed layer has its own the other way round.
enum Side { In, Out };

// Consecutive rows of the table whose planes advance evenly, which one engine call can serve.
struct Run {
  Index row;
  Index count;
  Index first[2];
  Index step[2];

  bool isGrouped() const { return step[In] != 0 && step[Out] != 0; }
  Index planeCount(Side side) const { return step[side] == 0 ? 1 : count; }
  Array planes(Side side, const Array& data) const {
    return data.narrow(1, first[side], planeCount(side), step[side] == 0 ? 1 : step[side]);
  }
  Array kernels(const Array& weight) const { return weight.narrow(0, row, count).split(0, planeCount(Out)); }

  bool extend(const Index (&planes)[2]) {
    const Index gap[] = {planes[In] - first[In], planes[Out] - first[Out]};
    if (count == 1 && gap[In] >= 0 && gap[Out] >= 0 && gap[In] + gap[Out] > 0) std::copy_n(gap, 2, step);
    const bool fits = step[In] + step[Out] > 0 && gap[In] == count * step[In] && gap[Out] == count * step[Out];
    count += fits ? 1 : 0;
    return fits;
  }
};

void addScaled(const Array& result, double scale, const Array& source) {
  map(ops::AddScaled<double>{}, result, result, scale, source);
}

class Connections {
 public:
  Connections(const ConnectedLayer& layer, Sizes input, const char* weightName, AnyTensor<Cpu> weight,
              AnyTensor<Cpu> table)
      : plan(planFor(layer, input, weightName, weight)), type_(computeType(weight.type)) {
    requireShape("connTable", table, {weight.size(0), 2});
    const Temp<Cpu> rows = copyOf(table.view(), ElementType::Double);
    for (Index row = 0; row < rows.size(0); ++row) {
      const double* pair = reinterpret_cast<const double*>(rows.data) + 2 * row;
      require(pair[0] >= 1 && pair[0] < double(layer.inputPlanes + 1) && pair[1] >= 1 &&
                  pair[1] < double(layer.outputPlanes + 1),
              "row {} of connTable joins planes {} and {}, but there are {} input and {} output planes", row + 1,
              pair[0], pair[1], layer.inputPlanes, layer.outputPlanes);
      const Index planes[] = {Index(pair[layer.transposed ? 1 : 0]) - 1, Index(pair[layer.transposed ? 0 : 1]) - 1};
      if (runs_.empty() || !runs_.back().extend(planes)) runs_.push_back({row, 1, {planes[In], planes[Out]}, {0, 0}});
    }
    // Unless the table is very sparse, one product with zeros for the missing kernels beats many thin ones.
    constexpr Index mostZerosPerKernel = 32;
    const Dims& full = plan.engineWeightShape;
    isDense_ = runs_.size() > 1 && full[0] * full[1] <= mostZerosPerKernel * rows.size(0);
  }

  // result = bias + what the kernels make of the source, which is on the side `from`.
  void propagate(Side from, const Array& result, const Array& source, const Array& weight, const Blend& bias) const {
    // A zero kernel would carry an infinity or a NaN to planes that it is not connected to.
    if (isDense_ && isFinite(source)) {
      const Temp<Cpu> full({}, weight.type, plan.engineWeightShape);
      copy(full, 0);
      for (const Run& run : runs_) addScaled(within(full, run), 1, weight.narrow(0, run.row, run.count));
      return nn::propagate<Cpu>(from == In, plan.geometry, result, source, full, bias);
    }
    const Temp<Cpu> sums = result.type == type_ ? Temp<Cpu>(result) : Temp<Cpu>({}, type_, result.shape);
    const Temp<Cpu> values = contiguous(source, type_);
    const Temp<Cpu> kernels = contiguous(weight, type_);
    bias.hasAddend() ? copy(sums, bias.addend) : copy(sums, 0);
    for (const Run& run : runs_) {
      const Array planes = run.planes(from == In ? Out : In, sums);
      nn::propagate(from == In, geometryOf(run), planes, run.planes(from, values), run.kernels(kernels),
                    Blend::onto(planes));
    }
    if (sums.ownsMemory()) copy(result, sums);
  }

  void accumulate(const Array& gradWeight, double scale, const Array& in, const Array& out) const {
    if (isDense_) {
      const Temp<Cpu> full({}, type_, plan.engineWeightShape);
      weightGradient<Cpu>(plan.geometry, full, contiguous(in, type_), contiguous(out, type_));
      for (const Run& run : runs_) addScaled(gradWeight.narrow(0, run.row, run.count), scale, within(full, run));
      return;
    }
    for (const Run& run : runs_) {
      const Array kernels = run.kernels(gradWeight);
      weightGradient(geometryOf(run), kernels, run.planes(In, in), run.planes(Out, out), Blend::onto(kernels, scale));
    }
  }

  const ConvolutionPlan plan;  // of the layer that has every connection

 private:
  static ConvolutionPlan planFor(const ConnectedLayer& layer, Sizes input, const char* name, AnyTensor<Cpu> weight) {
    requireRank(name, weight, 3);
    requirePositive("nInputPlane", layer.inputPlanes);
    requirePositive("nOutputPlane", layer.outputPlanes);
    const Index inputs = std::max(layer.inputPlanes, input.size() < 3 ? 0 : input[input.size() - 3]);
    Dims full{layer.outputPlanes, inputs, weight.size(1), weight.size(2)};
    if (layer.transposed) std::swap(full[0], full[1]);
    return {{.weight = "o i u v", .stride = {layer.strideH, layer.strideW}, .transposed = layer.transposed},
            input,
            name,
            full};
  }

  static bool isFinite(const Array& data) {
    return std::isfinite(data.type == ElementType::Double ? sumOf<double>(data) : sumOf<float>(data));
  }

  // A run's kernels within the full weight.
  static Array within(const Array& full, const Run& run) {
    Array kernels = full.select(0, run.first[Out]).narrow(0, run.first[In], run.count);
    kernels.strides[0] = run.step[Out] * full.stride(0) + run.step[In] * full.stride(1);
    return kernels;
  }

  ConvolutionGeometry geometryOf(const Run& run) const {
    ConvolutionGeometry geometry = plan.geometry;
    geometry.groups = run.isGrouped() ? run.count : 1;
    return geometry;
  }

  ElementType type_;
  std::vector<Run> runs_;
  bool isDense_;
};

}  // namespace

void connectedForward(AnyTensor<Cpu> input, AnyTensor<Cpu> output, AnyTensor<Cpu> weight, MaybeTensor<Cpu> bias,
                      AnyTensor<Cpu> table, const ConnectedLayer& layer) {
  const Connections connections(layer, input.shape(), "weight", weight, table);
  const ConvolutionPlan& plan = connections.plan;
  if (bias) requireShape("bias", *bias, plan.biasShape);
  const Output<Cpu> out(output, plan.outputShape, {input, weight, bias.value_or(weight)});
  const Array result = plan.arranged<Cpu>(out);
  const Array addend = bias ? bias->view().along(1, result.shape) : result;
  connections.propagate(layer.transposed ? Out : In, result, plan.arranged(input.view()), weight.view(),
                        bias ? Blend::onto(addend) : Blend{});
  out.commit();
}

void connectedBackward(AnyTensor<Cpu> input, AnyTensor<Cpu> gradOutput, AnyTensor<Cpu> gradInput, AnyTensor<Cpu> weight,
                       AnyTensor<Cpu> table, const ConnectedLayer& layer) {
  const Connections connections(layer, input.shape(), "weight", weight, table);
  const ConvolutionPlan& plan = connections.plan;
  requireShape("gradOutput", gradOutput, plan.outputShape);
  const Output<Cpu> out(gradInput, input.shape(), {gradOutput, weight});
  connections.propagate(layer.transposed ? In : Out, plan.arranged<Cpu>(out), plan.arranged(gradOutput.view()),
                        weight.view(), {});
  out.commit();
}

void connectedAccumulate(AnyTensor<Cpu> input, AnyTensor<Cpu> gradOutput, AnyTensor<Cpu> gradWeight,
                         MaybeTensor<Cpu> gradBias, AnyTensor<Cpu> table, const ConnectedLayer& layer, double scale) {
  const Connections connections(layer, input.shape(), "gradWeight", gradWeight, table);
  const ConvolutionPlan& plan = connections.plan;
  requireShape("gradOutput", gradOutput, plan.outputShape);
  if (gradBias) requireShape("gradBias", *gradBias, plan.biasShape);
  const Array source = plan.arranged(input.view());
  const Array gradient = plan.arranged(gradOutput.view());
  const Update<Cpu> target(gradWeight.view(), {input, gradOutput});
  connections.accumulate(target, scale, layer.transposed ? gradient : source, layer.transposed ? source : gradient);
  if (gradBias) accumulateBias(*gradBias, scale, 1, gradient);
  target.commit();
}

}  // namespace rk::nn
