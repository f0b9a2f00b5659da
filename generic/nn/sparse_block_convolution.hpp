// One temporal convolution over a list of columns, each rows x width x features. The columns are packed into one
// tensor, so that the engine runs once however many there are.
#pragma once

#include <vector>

#include "generic/engines/copies.hpp"
#include "generic/nn/convolution_layers.hpp"

namespace rk::nn {

// Columns of one width are stacked as a batch. Otherwise all rows are laid end to end, each starting at a multiple
// of the stride, and the outputs whose windows straddle two rows are left out.
template <class D>
class ColumnPack {
 public:
  enum Side { In, Out };

  ColumnPack(TensorList<D> inputs, const char* weightName, AnyTensor<D> weight, int kW, int dW, bool relax)
      : device_(weight.device),
        type_(weight.type),
        layer_(layers::temporal(kW, dW)),
        frame_(frameSizes(weightName, weight, kW, dW)) {
    columns_.reserve(larger(inputs.count, 0));
    for (int i = 0; i < inputs.count; ++i) {
      const AnyTensor<D> input = inputs[i];
      require(input.rank() == 3, "3D tensor expected for column {}, but got {}", i + 1, input.shape());
      const Index width = input.size(1);
      require(relax || width >= kW, "column {} is {} wide, which is narrower than the kernel of {}", i + 1, width, kW);
      if (width < kW) {
        passed_.push_back(i);
        continue;
      }
      require(input.size(2) == frame_[In], "size mismatch: column {} should have frames of {}, but is {}", i + 1,
              frame_[In], input.shape());
      const Index rows = input.size(0);
      columns_.push_back({i, {{rows, width, frame_[In]}, {rows, (width - kW) / dW + 1, frame_[Out]}}, {}});
      stacked_ &= width == columns_[0].shape[In][1];
    }
    if (!columns_.empty()) layOut(kW, dW);
  }

  bool isEmpty() const { return columns_.empty(); }
  ConvolutionPlan plan(AnyTensor<D> weight) const { return {layer_, shape_[In], "weight", weight.shape()}; }
  Temp<D> allocate(Side side) const { return {device_, type_, shape_[side]}; }

  void checkGradients(TensorList<D> inputs, TensorList<D> gradOutputs) const {
    const auto check = [&](int i, const Dims& wanted) {
      require(gradOutputs[i].hasShape(wanted), "size mismatch: column {} of gradOutput should be {}, but is {}", i + 1,
              wanted, gradOutputs[i].shape());
    };
    for (const Column& column : columns_) check(column.index, Sizes(column.shape[Out]));
    for (const int i : passed_) check(i, inputs[i].shape());
  }

  Temp<D> pack(Side side, TensorList<D> tensors) const {
    Temp<D> packed = allocate(side);
    if (!stacked_) copy(packed, 0);
    copyEach(device_, slotsIn(packed, side), operandsOf(tensors));
    return packed;
  }

  void unpack(Side side, TensorList<D> tensors, const View<D>& packed) const {
    for (const Column& column : columns_) tensors[column.index].fit(Sizes(column.shape[side]));
    copyEach(device_, operandsOf(tensors), slotsIn(packed, side));
  }

  // Copies the columns that are too narrow to convolve.
  void passThrough(TensorList<D> results, TensorList<D> sources) const {
    for (const int i : passed_) copyInto(results[i], sources[i]);
  }

 private:
  struct Column {
    int index;
    Index shape[2][3];
    Index strides[2][3];  // within the pack
  };

  static Dims frameSizes(const char* name, AnyTensor<D> weight, int kW, int dW) {
    requirePositive("kernel size", kW);
    requirePositive("stride", dW);
    requireRank(name, weight, 2);
    require(weight.size(1) % kW == 0, "size mismatch: {} {} does not suit a kernel of {}", name, weight.shape(), kW);
    return {weight.size(1) / kW, weight.size(0)};
  }

  void layOut(Index kW, Index dW) {
    Index rows = 0;
    Index steps = 0;
    for (Column& column : columns_) {
      const Index stepsInRow = ceilDiv(column.shape[In][1], dW);
      for (const Side side : {In, Out}) {
        const Index frames = stacked_ ? column.shape[side][1] : stepsInRow * (side == In ? dW : 1);
        std::copy_n(Dims{frames * frame_[side], frame_[side], 1}.data(), 3, column.strides[side]);
      }
      rows += column.shape[In][0];
      steps += column.shape[In][0] * stepsInRow;
    }
    const Index width = stacked_ ? columns_[0].shape[In][1] : steps * dW;
    shape_[In] = {stacked_ ? rows : 1, width, frame_[In]};
    shape_[Out] = {stacked_ ? rows : 1, (width - kW) / dW + 1, frame_[Out]};
  }

  std::vector<Operand> slotsIn(const View<D>& packed, Side side) const {
    std::vector<Operand> slots;
    slots.reserve(columns_.size());
    for (Index offset = 0; const Column& column : columns_) {
      slots.push_back({packed.data + offset * sizeOf(type_), column.shape[side], column.strides[side], 3, type_});
      offset += column.shape[side][0] * column.strides[side][0];
    }
    return slots;
  }

  std::vector<Operand> operandsOf(TensorList<D> tensors) const {
    std::vector<Operand> operands;
    operands.reserve(columns_.size());
    for (const Column& column : columns_) operands.push_back(tensors[column.index]);
    return operands;
  }

  [[no_unique_address]] D device_;
  ElementType type_;
  ConvolutionLayer layer_;
  Dims frame_;
  Dims shape_[2];
  bool stacked_ = true;
  std::vector<Column> columns_;
  std::vector<int> passed_;
};

namespace detail {

template <class D>
void propagateColumns(const ColumnPack<D>& pack, bool forward, TensorList<D> results, TensorList<D> sources,
                      AnyTensor<D> weight) {
  if (pack.isEmpty()) return pack.passThrough(results, sources);
  const auto from = forward ? pack.In : pack.Out;
  const auto to = forward ? pack.Out : pack.In;
  const ConvolutionPlan plan = pack.plan(weight);
  const Temp<D> source = pack.pack(from, sources);
  const Temp<D> result = pack.allocate(to);
  propagate<D>(forward, plan.geometry, plan.arranged<D>(result), plan.arranged<D>(source),
               engineWeight(plan, weight.view()));
  pack.passThrough(results, sources);
  pack.unpack(to, results, result);
}

}  // namespace detail

template <class D>
void columnsForward(TensorList<D> inputs, TensorList<D> outputs, AnyTensor<D> weight, int kW, int dW, bool relax) {
  detail::propagateColumns(ColumnPack<D>(inputs, "weight", weight, kW, dW, relax), true, outputs, inputs, weight);
}

template <class D>
void columnsBackward(TensorList<D> inputs, TensorList<D> gradOutputs, TensorList<D> gradInputs, AnyTensor<D> weight,
                     int kW, int dW, bool relax) {
  const ColumnPack<D> pack(inputs, "weight", weight, kW, dW, relax);
  pack.checkGradients(inputs, gradOutputs);
  detail::propagateColumns(pack, false, gradInputs, gradOutputs, weight);
}

template <class D>
void columnsAccumulate(TensorList<D> inputs, TensorList<D> gradOutputs, AnyTensor<D> gradWeight, int kW, int dW,
                       bool relax, double scale) {
  const ColumnPack<D> pack(inputs, "gradWeight", gradWeight, kW, dW, relax);
  pack.checkGradients(inputs, gradOutputs);
  if (pack.isEmpty()) return;
  const ConvolutionPlan plan = pack.plan(gradWeight);
  const Temp<D> source = pack.pack(pack.In, inputs);
  const Temp<D> gradient = pack.pack(pack.Out, gradOutputs);
  const Update<D> target(plan.orderedWeight(gradWeight.view()), {});
  weightGradient<D>(plan.geometry, target, plan.arranged<D>(source), plan.arranged<D>(gradient),
                    Blend::onto(target, scale));
  target.commit();
}

}  // namespace rk::nn
