// The pointwise parts of an LSTM and a GRU step. C is the type to compute in. Every result is computed into a
// temporary of that type and stored at the end, so results may be any of the arguments.
#pragma once

#include "generic/engines/map.hpp"
#include "generic/nn/checks.hpp"
#include "generic/ops/arithmetic.hpp"
#include "generic/ops/functions.hpp"
#include "generic/ops/recurrent.hpp"

namespace rk::nn {

// Rows that each hold several parts as wide as the state, such as the four gates of an LSTM.
template <class D>
struct Parts : Temp<D> {
  explicit Parts(Temp<D> rows) : Temp<D>(std::move(rows)) {}

  View<D> operator[](Index part) const { return this->narrow(1, part, 1); }
  View<D> first(Index parts) const { return this->narrow(1, 0, parts); }
};

// The sizes of one step, taken from its state.
template <class D, class C>
class Step {
 public:
  Step(const char* name, AnyTensor<D> state) : device_(state.device), shape_(state.shape()) {
    requireElements(name, state);
  }

  Parts<D> read(const char* name, AnyTensor<D> tensor, Index parts) const {
    requireCount(name, tensor, elementCount(shapeOf(parts)));
    return Parts<D>(reshaped(tensor.view(), shapeOf(parts)));
  }
  Parts<D> bias(const char* name, const Maybe<D>& tensor, Index parts) const {
    const Dims row{parts, shape_.back()};
    if (tensor) requireCount(name, *tensor, elementCount(row));
    Parts<D> values(tensor ? reshaped(tensor->view(), row) : Temp<D>(device_, typeOf<C>, {1}));
    if (!tensor) copy(values, C(0));
    values.expandInPlace(shapeOf(parts));
    return values;
  }
  Parts<D> make(Index parts) const { return Parts<D>(Temp<D>(device_, typeOf<C>, shapeOf(parts))); }

  // A result with several parts keeps its shape if it has the right number of elements.
  void store(AnyTensor<D> result, const View<D>& values) const {
    if (values.size(1) == 1 || result.count() != values.count()) {
      result.fit(shape_.with(shape_.rank() - 1, values.size(1) * shape_.back()));
    }
    copy(result, values);
  }

 private:
  Dims shapeOf(Index parts) const { return {elementCount(shape_) / shape_.back(), parts, shape_.back()}; }

  D device_;
  Dims shape_;
};

enum LstmGate { InputGate, ForgetGate, CellGate, OutputGate, lstmGates };

// The input is overwritten with the gates, which the backward pass takes as `storage`.
template <class D, class C>
void lstmForward(AnyTensor<D> input, AnyTensor<D> hidden, Maybe<D> bias1, Maybe<D> bias2, AnyTensor<D> cell,
                 AnyTensor<D> output, AnyTensor<D> outputCell) {
  const Step<D, C> step("cell", cell);
  const Parts<D> x = step.read("input", input, lstmGates);
  const Parts<D> h = step.read("hidden", hidden, lstmGates);
  const Parts<D> b1 = step.bias("bias1", bias1, lstmGates);
  const Parts<D> b2 = step.bias("bias2", bias2, lstmGates);
  const Parts<D> gate = step.make(lstmGates);
  const Parts<D> nextCell = step.make(1);
  const Parts<D> y = step.make(1);
  for (const int k : {InputGate, ForgetGate, OutputGate}) map(ops::SigmoidGate<C>{}, gate[k], x[k], h[k], b1[k], b2[k]);
  map(ops::TanhGate<C>{}, gate[CellGate], x[CellGate], h[CellGate], b1[CellGate], b2[CellGate]);
  map(ops::LstmCell<C>{}, nextCell, gate[ForgetGate], cell, gate[InputGate], gate[CellGate]);
  map(ops::LstmOutput<C>{}, y, gate[OutputGate], nextCell);
  step.store(input, gate);
  step.store(outputCell, nextCell);
  step.store(output, y);
}

template <class D, class C>
void lstmBackward(AnyTensor<D> storage, AnyTensor<D> gradGates, AnyTensor<D> cell, AnyTensor<D> outputCell,
                  AnyTensor<D> gradOutput, AnyTensor<D> gradOutputCell, AnyTensor<D> gradCell) {
  const Step<D, C> step("cx", cell);
  const Parts<D> gate = step.read("storage", storage, lstmGates);
  const Parts<D> dy = step.read("gradOutput", gradOutput, 1);
  const Parts<D> slope = step.make(lstmGates);
  const Parts<D> squashed = step.make(1);
  const Parts<D> dc = step.make(1);
  map(ops::Tanh<C>{}, squashed, step.read("cy", outputCell, 1));
  map(ops::LstmCellGradient<C>{}, dc, squashed, gate[OutputGate], dy, step.read("gradOutputCell", gradOutputCell, 1));
  map(ops::SigmoidGateSlope<C>{}, slope[InputGate], gate[InputGate], gate[CellGate], dc);
  map(ops::SigmoidGateSlope<C>{}, slope[ForgetGate], gate[ForgetGate], cell, dc);
  map(ops::TanhGateSlope<C>{}, slope[CellGate], gate[CellGate], gate[InputGate], dc);
  map(ops::SigmoidGateSlope<C>{}, slope[OutputGate], gate[OutputGate], squashed, dy);
  map(ops::Multiply<C>{}, dc, dc, gate[ForgetGate]);
  step.store(gradGates, slope);
  step.store(gradCell, dc);
}

// The storage holds the three gates, then the state and the hidden term that the reset gate scales.
enum GruPart { ResetGate, UpdateGate, NewGate, gruGates, OldState = gruGates, HiddenTerm, gruParts };

template <class D, class C>
void gruForward(AnyTensor<D> input, AnyTensor<D> hidden, Maybe<D> bias1, Maybe<D> bias2, AnyTensor<D> state,
                AnyTensor<D> output, AnyTensor<D> storage) {
  const Step<D, C> step("hx", state);
  const Parts<D> x = step.read("input", input, gruGates);
  const Parts<D> h = step.read("hidden", hidden, gruGates);
  const Parts<D> b1 = step.bias("bias1", bias1, gruGates);
  const Parts<D> b2 = step.bias("bias2", bias2, gruGates);
  const Parts<D> kept = step.make(gruParts);
  const Parts<D> y = step.make(1);
  map(ops::SigmoidGate<C>{}, kept.first(2), x.first(2), h.first(2), b1.first(2), b2.first(2));
  map(ops::Add<C>{}, kept[HiddenTerm], h[NewGate], b2[NewGate]);
  map(ops::GruCandidate<C>{}, kept[NewGate], x[NewGate], b1[NewGate], kept[ResetGate], kept[HiddenTerm]);
  copy(kept[OldState], state);
  map(ops::GruOutput<C>{}, y, kept[UpdateGate], kept[NewGate], state);
  step.store(storage, kept);
  step.store(output, y);
}

template <class D, class C>
void gruBackward(AnyTensor<D> gradInput, AnyTensor<D> gradHidden, AnyTensor<D> gradOutput, AnyTensor<D> gradState,
                 AnyTensor<D> storage) {
  const Step<D, C> step("gradOutput", gradOutput);
  const Parts<D> kept = step.read("storage", storage, gruParts);
  const Parts<D> slope = step.make(gruGates);
  const Parts<D> hiddenSlope = step.make(1);
  const Parts<D> dh = step.make(1);
  map(ops::GruCandidateSlope<C>{}, slope[NewGate], kept[UpdateGate], kept[NewGate], gradOutput);
  map(ops::GruUpdateSlope<C>{}, slope[UpdateGate], kept[UpdateGate], kept[NewGate], kept[OldState], gradOutput);
  map(ops::SigmoidGateSlope<C>{}, slope[ResetGate], kept[ResetGate], kept[HiddenTerm], slope[NewGate]);
  map(ops::Multiply<C>{}, hiddenSlope, slope[NewGate], kept[ResetGate]);
  map(ops::Multiply<C>{}, dh, gradOutput, kept[UpdateGate]);
  step.store(gradInput, slope);
  copy(slope[NewGate], hiddenSlope);
  step.store(gradHidden, slope);
  step.store(gradState, dh);
}

}  // namespace rk::nn
