// The margin criterion for samples with several classes. Each row of the target lists them, up to its first zero.
#pragma once

#include "generic/engines/scan.hpp"
#include "generic/nn/class_criteria.hpp"

namespace rk::nn {

// All pairs of a listed label and a class, as [sample, position in the list, class].
template <class D>
struct LabelPairs {
  Temp<D> scores;    // converted once, rather than for each label
  Temp<D> listed;    // whether a position comes before the list's end
  Temp<D> labels;    // with some class in place of each zero
  Temp<D> isTarget;  // for each class

  LabelPairs(AnyTensor<D> input, AnyTensor<D> target)
      : scores(contiguous(checkedScores(input, target), ElementType::Double)),
        listed(input.device, ElementType::Double, scores.shape),
        labels(input.device, ElementType::Long, scores.shape),
        isTarget(input.device, ElementType::Double, scores.shape) {
    map(ops::UsableLabel<long>{}, labels, target, 0L);
    requireIndices(labels, scores.size(1), 3, "target out of range");
    map(ops::Sign<double>{}, isTarget, target);
    scan(ops::Running::Product, listed, isTarget, 1);

    const Temp<D> lengths(input.device, ElementType::Long, scores.shape.with(1, 1));
    reduce(ops::Sum<double>{}, {lengths}, listed);
    const Index longest = larger(1, reduceAll(ops::Bounds<long>{}, lengths)[1]);
    listed.narrowInPlace(1, 0, longest);
    labels.narrowInPlace(1, 0, longest);

    copy(isTarget, 0.0);
    scatterAdd(isTarget, 1, labels, listed);
    map(ops::Sign<double>{}, isTarget, isTarget);
  }

  template <class Reducer>
  void reduceInto(const Reducer& reducer, const Operand& result) const {
    const Dims shape{scores.size(0), labels.size(1), scores.size(1)};
    reduce(reducer, {result}, scores.unsqueeze(1).expand(shape), scoresAt(scores, labels).unsqueeze(2).expand(shape),
           listed.unsqueeze(2).expand(shape), isTarget.unsqueeze(1).expand(shape));
  }

 private:
  static View<D> checkedScores(AnyTensor<D> input, AnyTensor<D> target) {
    requireRank("input", input, 1, 2);
    requireShape("target", target, input.shape());
    return asBatch(input.view(), 1);
  }
};

template <class D>
void multiLabelForward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> output, AnyTensor<D> isTarget,
                       bool average) {
  const LabelPairs<D> pairs(input, target);
  double sum = 0;
  pairs.reduceInto(ops::RankingLoss<double>{}, operandOf(sum));
  copyInto(isTarget, pairs.isTarget.reshape(input.shape()));
  storeNumber(output, sum * pairNorm(pairs.scores, average));
}

template <class D>
void multiLabelBackward(AnyTensor<D> input, AnyTensor<D> target, AnyTensor<D> gradInput, bool average) {
  const LabelPairs<D> pairs(input, target);
  const Temp<D> ofClass(input.device, ElementType::Double, pairs.scores.shape);
  const Temp<D> ofLabel(input.device, ElementType::Double, pairs.labels.shape);
  pairs.reduceInto(ops::RankingViolations<double>{}, ofClass.unsqueeze(1));
  pairs.reduceInto(ops::RankingViolations<double>{}, ofLabel.unsqueeze(2));
  scatterAdd(ofClass, 1, pairs.labels, ofLabel, -1);
  mapInto(ops::Multiply<double>{}, gradInput, ofClass.reshape(input.shape()), pairNorm(pairs.scores, average));
}

}  // namespace rk::nn
