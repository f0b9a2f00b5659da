// The criteria whose targets are class labels. Scores hold the classes along their second dimension, and labels are
// laid out like them, with size one there. C is the type to compute in.
#pragma once

#include "generic/engines/gather.hpp"
#include "generic/engines/output.hpp"
#include "generic/nn/criteria.hpp"

namespace rk::nn {

template <class D>
Temp<D> scoresAt(const View<D>& scores, const View<D>& labels) {
  Temp<D> picked(scores.device, scores.type, labels.shape);
  gather(picked, scores, 1, labels);
  return picked;
}

// One checked label for each sample, and the weight of its class.
template <class D>
class Labels {
 public:
  Labels(const View<D>& scores, AnyTensor<D> target, const Maybe<D>& weights, std::optional<Index> ignored = {})
      : given_(reshaped(target.view().narrow(0, 0, scores.size(0)), scores.shape.with(1, 1))),
        usable_(ignored ? Temp<D>(scores.device, ElementType::Long, given_.shape) : Temp<D>(View<D>(given_))) {
    if (ignored) map(ops::UsableLabel<long>{}, usable_, given_, *ignored);
    requireIndices(usable_, scores.size(1), 3, "target out of range");
    if (!weights) return;
    require(weights->count() == scores.size(1),
            "weight tensor should be defined either for all {} classes or no classes, but is {}", scores.size(1),
            weights->shape());
    weights_.emplace(scoresAt(reshaped(weights->view(), {scores.size(1)}).along(1, scores.shape), usable_));
  }

  const View<D>& given() const { return given_; }
  const View<D>& usable() const { return usable_; }
  Operand weights() const { return weights_ ? weights_->operand() : operandOf(unitWeight); }
  // Repeats each sample's weight for all its classes.
  void expandWeights(const Dims& shape) {
    if (weights_) weights_->expandInPlace(shape);
  }

 private:
  Temp<D> given_;
  Temp<D> usable_;
  std::optional<Temp<D>> weights_;
};

// A vector or a matrix of scores as a matrix, with one label to a row. A vector takes the first of any number.
template <class D>
View<D> rowScores(AnyTensor<D> input, AnyTensor<D> target) {
  requireRank("input", input, 1, 2);
  require(target.rank() <= 1, "multi-target not supported: target is {}", target.shape());
  if (input.rank() == 2 || target.count() == 0) requireCount("target", target, input.rank() == 1 ? 1 : input.size(0));
  return asBatch(input.view(), 1);
}

template <class D>
View<D> pixelScores(AnyTensor<D> input, AnyTensor<D> target) {
  requireRank("input", input, 4);
  requireShape("target", target, Dims(input.shape()).without(1));
  return input.view();
}

template <class D>
auto likelihood(const View<D>& scores, const Labels<D>& labels, Index ignored) {
  return reduceAll(ops::Likelihood<double>{}, scoresAt(scores, labels.usable()), labels.weights(), labels.given(),
                   ignored);
}

// Pixels have no label to ignore. Zero stands in, since the check of the labels has ruled it out.
template <auto scoresOf, class D>
void likelihoodForward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> output, bool average, Maybe<D> weights,
                       AnyTensor<D> totalWeight, std::optional<Index> ignored) {
  const View<D> scores = scoresOf(input, target);
  const auto sums = likelihood(scores, Labels<D>(scores, target, weights, ignored), ignored.value_or(0));
  storeNumber(output, average && sums[1] != 0 ? sums[0] / sums[1] : sums[0]);
  storeNumber(totalWeight, sums[1]);
}

template <auto scoresOf, class D>
void likelihoodBackward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> gradInput, bool average, Maybe<D> weights,
                        AnyTensor<D> totalWeight, std::optional<Index> ignored) {
  const View<D> scores = scoresOf(input, target);
  const Labels<D> labels(scores, target, weights, ignored);
  requireCount("total_weight", totalWeight, 1);
  // A half cannot count the pixels of a batch.
  const double total =
      input.type == ElementType::Half ? likelihood(scores, labels, ignored.value_or(0))[1] : sumOf<double>(totalWeight);
  const Temp<D> slopes(input.device, input.type, labels.given().shape);
  map(ops::LikelihoodSlope<double>{}, slopes, labels.weights(), labels.given(), ignored.value_or(0),
      average ? total : 1);
  const Output<D> out(gradInput, input.shape(), {labels.usable()});
  copy(out, 0.0);
  if (total > 0) scatter(asBatch(out, 1), 1, labels.usable(), slopes);
  out.commit();
}

// What a loss over all pairs of a row's target and its other classes is scaled by.
template <class D>
double pairNorm(const View<D>& scores, bool average) {
  return 1 / double(average ? scores.count() : scores.size(1));
}

// Op for each class against its row's target, and zero for the target itself.
template <template <class> class Op, class C, class D, class... Numbers>
Temp<D> againstTargets(const View<D>& scores, Labels<D>& labels, C margin, int power, Numbers... numbers) {
  Temp<D> terms(scores.device, typeOf<C>, scores.shape);
  labels.expandWeights(scores.shape);
  map(Op<C>{}, terms, scores, scoresAt(scores, labels.usable()).expand(scores.shape), margin, power, labels.weights(),
      numbers...);
  scatter(terms, 1, labels.usable(), C(0));
  return terms;
}

template <class D, class C>
void multiMarginForward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> output, bool average, int power,
                        Maybe<D> weights, C margin) {
  const View<D> scores = rowScores(input, target);
  Labels<D> labels(scores, target, weights);
  storeNumber(output, sumOf<C>(againstTargets<ops::Hinge>(scores, labels, margin, power)) * pairNorm(scores, average));
}

template <class D, class C>
void multiMarginBackward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> gradInput, bool average, int power,
                         Maybe<D> weights, C margin) {
  const View<D> scores = rowScores(input, target);
  Labels<D> labels(scores, target, weights);
  const Temp<D> slopes = againstTargets<ops::HingeSlope>(scores, labels, margin, power, pairNorm(scores, average));
  const Temp<D> totals(input.device, typeOf<C>, labels.usable().shape);
  reduce(ops::Sum<C>{}, {totals}, slopes);
  scatterAdd(slopes, 1, labels.usable(), totals, -1);
  copyInto(gradInput, slopes.reshape(input.shape()));
}

}  // namespace rk::nn
