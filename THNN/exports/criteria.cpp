#ifndef TH_GENERIC_FILE
#include "TH/cpu/gather.hpp"
#include "TH/cpu/scan.hpp"
#include "TH/exports/call.hpp"
#include "THNN.h"
#include "generic/nn/multi_label.hpp"

using namespace rk;

#define RK_CRITERION(name, Loss, Slope)                                                                     \
  void THNN_(name##_updateOutput)(THNNState*, THTensor * x, THTensor * t, THTensor * y, bool average) {     \
    callLayer(nn::lossForward<Loss, Cpu>, x, t, y, average);                                                \
  }                                                                                                         \
  void THNN_(name##_updateGradInput)(THNNState*, THTensor * x, THTensor * t, THTensor * dx, bool average) { \
    callLayer(nn::lossBackward<Slope<Compute<real>>, Cpu>, x, t, dx, average);                              \
  }
#define RK_WEIGHTED_CRITERION(name, Loss, Slope)                                                                     \
  void THNN_(name##_updateOutput)(THNNState*, THTensor * x, THTensor * t, THTensor * y, bool average, THTensor* w) { \
    callLayer(nn::weightedLossForward<Loss, Cpu>, x, t, y, average, w);                                              \
  }                                                                                                                  \
  void THNN_(name##_updateGradInput)(THNNState*, THTensor * x, THTensor * t, THTensor * dx, bool average,            \
                                     THTensor* w) {                                                                  \
    callLayer(nn::weightedLossBackward<Slope<Compute<real>>, Cpu>, x, t, dx, average, w);                            \
  }

#define TH_GENERIC_FILE "THNN/exports/criteria.cpp"
#include "THGenerateFloatingTypes.h"
#else

RK_CRITERION(AbsCriterion, ops::AbsLoss<Compute<real>>, ops::AbsLossSlope)
RK_CRITERION(MSECriterion, ops::SquaredLoss<Compute<real>>, ops::SquaredLossSlope)
RK_CRITERION(SmoothL1Criterion, ops::SmoothL1Loss<Compute<real>>, ops::SmoothL1LossSlope)
RK_CRITERION(DistKLDivCriterion, ops::Divergence<double>, ops::DivergenceSlope)
RK_CRITERION(SoftMarginCriterion, ops::SoftMarginLoss<double>, ops::SoftMarginLossSlope)
RK_WEIGHTED_CRITERION(BCECriterion, ops::BinaryEntropy<double>, ops::BinaryEntropySlope)
RK_WEIGHTED_CRITERION(MultiLabelSoftMarginCriterion, ops::LogisticLoss<double>, ops::LogisticLossSlope)

void THNN_(MarginCriterion_updateOutput)(THNNState*, THTensor* x, THTensor* t, THTensor* y, bool average,
                                         accreal margin) {
  callLayer(nn::lossForward<ops::MarginLoss<Compute<real>>, Cpu, double>, x, t, y, average, margin);
}
void THNN_(MarginCriterion_updateGradInput)(THNNState*, THTensor* x, THTensor* t, THTensor* dx, bool average,
                                            accreal margin) {
  callLayer(nn::lossBackward<ops::MarginLossSlope<Compute<real>>, Cpu, double>, x, t, dx, average, margin);
}

void THNN_(L1Cost_updateOutput)(THNNState*, THTensor* x, THTensor* y) {
  callLayer(nn::l1Forward<Cpu, Compute<real>>, x, y);
}
void THNN_(L1Cost_updateGradInput)(THNNState*, THTensor* x, THTensor* dy, THTensor* dx) {
  callLayer(nn::l1Backward<Cpu, Compute<real>>, x, dy, dx);
}

void THNN_(ClassNLLCriterion_updateOutput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* y, bool average,
                                           THTensor* weights, THTensor* totalWeight, long ignored) {
  callLayer(nn::likelihoodForward<nn::rowScores<Cpu>, Cpu>, x, t, y, average, weights, totalWeight, ignored);
}
void THNN_(ClassNLLCriterion_updateGradInput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* dx, bool average,
                                              THTensor* weights, THTensor* totalWeight, long ignored) {
  callLayer(nn::likelihoodBackward<nn::rowScores<Cpu>, Cpu>, x, t, dx, average, weights, totalWeight, ignored);
}

void THNN_(SpatialClassNLLCriterion_updateOutput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* y, bool average,
                                                  THTensor* weights, THTensor* totalWeight) {
  callLayer(nn::likelihoodForward<nn::pixelScores<Cpu>, Cpu>, x, t, y, average, weights, totalWeight, std::nullopt);
}
void THNN_(SpatialClassNLLCriterion_updateGradInput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* dx,
                                                     bool average, THTensor* weights, THTensor* totalWeight) {
  callLayer(nn::likelihoodBackward<nn::pixelScores<Cpu>, Cpu>, x, t, dx, average, weights, totalWeight, std::nullopt);
}

void THNN_(MultiMarginCriterion_updateOutput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* y, bool average,
                                              int p, THTensor* weights, accreal margin) {
  callLayer(nn::multiMarginForward<Cpu, Compute<real>>, x, t, y, average, p, weights, margin);
}
void THNN_(MultiMarginCriterion_updateGradInput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* dx, bool average,
                                                 int p, THTensor* weights, accreal margin) {
  callLayer(nn::multiMarginBackward<Cpu, Compute<real>>, x, t, dx, average, p, weights, margin);
}

void THNN_(MultiLabelMarginCriterion_updateOutput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* y,
                                                   THTensor* isTarget, bool average) {
  callLayer(nn::multiLabelForward<Cpu>, x, t, y, isTarget, average);
}
void THNN_(MultiLabelMarginCriterion_updateGradInput)(THNNState*, THTensor* x, THIndexTensor* t, THTensor* dx,
                                                      THTensor*, bool average) {
  callLayer(nn::multiLabelBackward<Cpu>, x, t, dx, average);
}

#endif
