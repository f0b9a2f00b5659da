#ifndef TH_GENERIC_FILE
#include "exports/library.hpp"
#include "generic/nn/multi_label.hpp"

using namespace rk;

#define RK_CRITERION(name, Loss, Slope)                                                                            \
  void THNN_(name##_updateOutput)(THNNState * state, THTensor * x, THTensor * t, THTensor * y, bool average) {     \
    callLayer(state, nn::lossForward<Loss, LayerDevice>, x, t, y, average);                                        \
  }                                                                                                                \
  void THNN_(name##_updateGradInput)(THNNState * state, THTensor * x, THTensor * t, THTensor * dx, bool average) { \
    callLayer(state, nn::lossBackward<Slope<RK_COMPUTE>, LayerDevice>, x, t, dx, average);                         \
  }
#define RK_WEIGHTED_CRITERION(name, Loss, Slope)                                                                 \
  void THNN_(name##_updateOutput)(THNNState * state, THTensor * x, THTensor * t, THTensor * y, bool average,     \
                                  THTensor* w) {                                                                 \
    callLayer(state, nn::weightedLossForward<Loss, LayerDevice>, x, t, y, average, w);                           \
  }                                                                                                              \
  void THNN_(name##_updateGradInput)(THNNState * state, THTensor * x, THTensor * t, THTensor * dx, bool average, \
                                     THTensor* w) {                                                              \
    callLayer(state, nn::weightedLossBackward<Slope<RK_COMPUTE>, LayerDevice>, x, t, dx, average, w);            \
  }

#define TH_GENERIC_FILE "generic/exports/criteria.cpp"
#include "exports/each_type.hpp"
#else

RK_CRITERION(AbsCriterion, ops::AbsLoss<RK_COMPUTE>, ops::AbsLossSlope)
RK_CRITERION(MSECriterion, ops::SquaredLoss<RK_COMPUTE>, ops::SquaredLossSlope)
RK_CRITERION(SmoothL1Criterion, ops::SmoothL1Loss<RK_COMPUTE>, ops::SmoothL1LossSlope)
RK_CRITERION(DistKLDivCriterion, ops::Divergence<double>, ops::DivergenceSlope)
RK_CRITERION(SoftMarginCriterion, ops::SoftMarginLoss<double>, ops::SoftMarginLossSlope)
RK_WEIGHTED_CRITERION(BCECriterion, ops::BinaryEntropy<double>, ops::BinaryEntropySlope)
RK_WEIGHTED_CRITERION(MultiLabelSoftMarginCriterion, ops::LogisticLoss<double>, ops::LogisticLossSlope)

void THNN_(MarginCriterion_updateOutput)(THNNState* state, THTensor* x, THTensor* t, THTensor* y, bool average,
                                         accreal margin) {
  callLayer(state, nn::lossForward<ops::MarginLoss<RK_COMPUTE>, LayerDevice, double>, x, t, y, average, margin);
}
void THNN_(MarginCriterion_updateGradInput)(THNNState* state, THTensor* x, THTensor* t, THTensor* dx, bool average,
                                            accreal margin) {
  callLayer(state, nn::lossBackward<ops::MarginLossSlope<RK_COMPUTE>, LayerDevice, double>, x, t, dx, average, margin);
}

void THNN_(L1Cost_updateOutput)(THNNState* state, THTensor* x, THTensor* y) {
  callLayer(state, nn::l1Forward<LayerDevice, RK_COMPUTE>, x, y);
}
void THNN_(L1Cost_updateGradInput)(THNNState* state, THTensor* x, THTensor* dy, THTensor* dx) {
  callLayer(state, nn::l1Backward<LayerDevice, RK_COMPUTE>, x, dy, dx);
}

void THNN_(ClassNLLCriterion_updateOutput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* y, bool average,
                                           THTensor* weights, THTensor* totalWeight, long ignored) {
  callLayer(state, nn::likelihoodForward<nn::rowScores<LayerDevice>, LayerDevice>, x, t, y, average, weights,
            totalWeight, ignored);
}
void THNN_(ClassNLLCriterion_updateGradInput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* dx,
                                              bool average, THTensor* weights, THTensor* totalWeight, long ignored) {
  callLayer(state, nn::likelihoodBackward<nn::rowScores<LayerDevice>, LayerDevice>, x, t, dx, average, weights,
            totalWeight, ignored);
}

void THNN_(SpatialClassNLLCriterion_updateOutput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* y,
                                                  bool average, THTensor* weights, THTensor* totalWeight) {
  callLayer(state, nn::likelihoodForward<nn::pixelScores<LayerDevice>, LayerDevice>, x, t, y, average, weights,
            totalWeight, std::nullopt);
}
void THNN_(SpatialClassNLLCriterion_updateGradInput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* dx,
                                                     bool average, THTensor* weights, THTensor* totalWeight) {
  callLayer(state, nn::likelihoodBackward<nn::pixelScores<LayerDevice>, LayerDevice>, x, t, dx, average, weights,
            totalWeight, std::nullopt);
}

void THNN_(MultiMarginCriterion_updateOutput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* y,
                                              bool average, int p, THTensor* weights, accreal margin) {
  callLayer(state, nn::multiMarginForward<LayerDevice, RK_COMPUTE>, x, t, y, average, p, weights, margin);
}
void THNN_(MultiMarginCriterion_updateGradInput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* dx,
                                                 bool average, int p, THTensor* weights, accreal margin) {
  callLayer(state, nn::multiMarginBackward<LayerDevice, RK_COMPUTE>, x, t, dx, average, p, weights, margin);
}

void THNN_(MultiLabelMarginCriterion_updateOutput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* y,
                                                   THTensor* isTarget, bool average) {
  callLayer(state, nn::multiLabelForward<LayerDevice>, x, t, y, isTarget, average);
}
void THNN_(MultiLabelMarginCriterion_updateGradInput)(THNNState* state, THTensor* x, THIndexTensor* t, THTensor* dx,
                                                      THTensor*, bool average) {
  callLayer(state, nn::multiLabelBackward<LayerDevice>, x, t, dx, average);
}

#endif
