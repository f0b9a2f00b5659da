// The criteria: a reducer for each loss, and a map functor for its slope. They take the input x, the target t and
// then any settings; a slope takes the factor that it is scaled by as its third argument.
#pragma once

#include "generic/ops/activations.hpp"

namespace rk::ops {

RK_SUM(AbsLoss, (V x, V t), abs(x - t));
RK_OP(AbsLossSlope, 1, (V x, V t, V norm), select(x - t >= T(0), norm, -norm));

RK_SUM(SquaredLoss, (V x, V t), (x - t) * (x - t));
RK_OP(SquaredLossSlope, 1, (V x, V t, V norm), T(2) * norm * (x - t));

RK_SUM(SmoothL1Loss, (V x, V t), select(abs(x - t) < V(1), V(0.5) * (x - t) * (x - t), abs(x - t) - V(0.5)));
RK_OP(SmoothL1LossSlope, 1, (V x, V t, V norm), norm* select(abs(x - t) > T(1), copysign(V(1), x - t), x - t));

RK_SUM(Divergence, (V x, V t), select(t > V(0), t*(log(t) - x), V(0)));
RK_OP(DivergenceSlope, 1, (V, V t, V norm), select(t > T(0), -t* norm, V(0)));

RK_SUM(MarginLoss, (V x, V t, V margin), select(margin - x * t <= V(0), V(0), margin - x * t));
RK_OP(MarginLossSlope, 1, (V x, V t, V norm, V margin), select(x* t < margin, -t* norm, V(0)));

RK_SUM(SoftMarginLoss, (V x, V t), softPlus(-x* t));
RK_OP(SoftMarginLossSlope, 6, (V x, V t, V norm), -t * norm * sigmoid(-x * t));

RK_SUM(LogisticLoss, (V x, V t, V weight), weight*(maximum(x, V(0)) - x * t + log1p(exp(-abs(x)))));
RK_OP(LogisticLossSlope, 6, (V x, V t, V norm, V weight), (sigmoid(x) - t) * weight * norm);

// Keeps a probability of 0 or 1 from giving an infinite loss.
inline constexpr double probabilityFloor = 1e-12;

// The second field counts the inputs that are no probabilities.
template <class T>
struct BinaryEntropy : Summing<double, 2> {
  static constexpr int cost = 24;
  template <class V>
  RK_INLINE State<V, 2> lift(V x, V t, V weight) const {
    const V likelihood = log(x + probabilityFloor) * t + log(1.0 - x + probabilityFloor) * (1.0 - t);
    return {-likelihood * weight, select((x >= 0.0) & (x <= 1.0), V(0), V(1))};
  }
};
RK_OP(BinaryEntropySlope, 2, (V x, V t, V norm, V weight),
      norm*(x - t) / ((T(1) - x + T(probabilityFloor)) * (x + T(probabilityFloor))) * weight);

// Gives an ignored label a class that exists.
RK_OP(UsableLabel, 1, (V label, V ignored), select(label == ignored, V(1), label));

// The weighted loss and the weight of the samples that are not ignored.
template <class T>
struct Likelihood : Summing<double, 2> {
  template <class V>
  RK_INLINE State<V, 2> lift(V score, V weight, V label, V ignored) const {
    return {select(label == ignored, V(0), -score * weight), select(label == ignored, V(0), weight)};
  }
};
RK_OP(LikelihoodSlope, 2, (V weight, V label, V ignored, V divisor), select(label == ignored, V(0), -weight / divisor));

// By how much a score comes too close to the target's.
template <class V>
RK_INLINE V violation(V x, V target, V margin) {
  const V gap = margin - target + x;
  return select(gap <= V(0), V(0), gap);
}
RK_OP(Hinge, 1, (V x, V target, V margin, V power, V weight),
      weight* violation(x, target, margin) * select(power == T(1), V(1), violation(x, target, margin)));
RK_OP(HingeSlope, 1, (V x, V target, V margin, V power, V weight, V norm),
      norm * weight *
          select(power == T(1), select(margin - target + x > T(0), V(1), V(0)), T(2) * violation(x, target, margin)));

// A pair counts if its target is one of the listed ones and its rival is none.
RK_SUM(RankingLoss, (V rival, V target, V listed, V rivalIsTarget),
       select(listed > rivalIsTarget, violation(rival, target, V(1)), V(0)));
RK_SUM(RankingViolations, (V rival, V target, V listed, V rivalIsTarget),
       select((listed > rivalIsTarget) & (V(1) - target + rival > V(0)), V(1), V(0)));

}  // namespace rk::ops
