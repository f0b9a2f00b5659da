// The input gradient of a convolution with few input channels, such as a network's first. Those make a poor product,
// so the taps count as channels: one product gives each tap's share of a band of positions, and the shares are added
// up.
#include <string>

#include "TH/cpu/convolution/call.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

constexpr Index mostChannels = 7;
// For each channel. With fewer, adding up a row of a share takes too long beside computing it.
constexpr Index leastProductsInRow = 384;

class Folding {
 public:
  explicit Folding(const ConvolutionCall& call)
      : call_(call),
        last_(call.input.rank() - 1),
        taps_(call.weight.count() / (call.weight.size(0) * call.weight.size(1))),
        phases_(axis(last_).stride),
        weight_(reshaped(call.weight, {call.weight.size(0), call.weight.size(1), taps_})),
        letters_("no" + std::string("xyz", call.axes()) + ",oct->tnc" + std::string("xyz", call.axes())) {}

  void run() const {
    const Array& gradOutput = call_.output;
    const Index batch = gradOutput.size(0);
    const Index rows = gradOutput.size(firstAxis);
    const Index rowBytes = bytesOf(gradOutput) / (batch * gradOutput.size(1) * rows) * taps_ * weight_.size(1);
    const Index rowsThatFit = larger(1, cachedBytes / rowBytes);
    const Index images = larger(1, rowsThatFit / rows);
    const Index bands = ceilDiv(rows, rowsThatFit);
    parallelFor(ceilDiv(batch, images), parallelGrain, [&](Index begin, Index end) {
      for (Index first = begin * images; first < smaller(batch, end * images); first += images) {
        const Index count = smaller(images, batch - first);
        // Positions that are equal modulo the last stride lie together, so that every addition is contiguous.
        Dims shape = call_.input.shape.with(0, count).with(last_, ceilDiv(call_.input.size(last_), phases_));
        shape.insert(0, phases_);
        const Temp<Cpu> sums({}, gradOutput.type, shape);
        copy(sums, 0);
        for (Index band = 0; band < bands; ++band) {
          const Index top = rows * band / bands;
          addBand(sums, gradOutput.narrow(0, first, count).narrow(firstAxis, top, rows * (band + 1) / bands - top),
                  top);
        }
        write(call_.input.narrow(0, first, count), call_.addend.narrow(0, first, count), sums);
      }
    });
  }

 private:
  const ConvolutionAxis& axis(int d) const { return call_.geometry.axis[d - firstAxis]; }

  void addBand(const Array& sums, const Array& gradOutput, Index top) const {
    Dims shape = gradOutput.shape.with(1, weight_.size(1));
    shape.insert(0, taps_);
    const Temp<Cpu> shares({}, sums.type, shape);
    contract(letters_, shares, gradOutput, weight_);
    for (Index tap = 0; tap < taps_; ++tap) addShare(sums, shares.select(0, tap), tap, top);
  }

  void addShare(Array sums, Array share, Index tap, Index top) const {
    for (int d = last_; d >= firstAxis; tap /= call_.weight.size(d--)) {
      const auto [stride, padding, dilation] = axis(d);
      const Index offset = tap % call_.weight.size(d) * dilation - padding + (d == firstAxis ? top * stride : 0);
      const Index first = larger(0, -floorDiv(offset, stride));
      const Index count = smaller(share.size(d), floorDiv(call_.input.size(d) - 1 - offset, stride) + 1) - first;
      if (count <= 0) return;
      const Index position = first * stride + offset;
      share.narrowInPlace(d, first, count);
      if (d == last_) {
        sums.selectInPlace(0, position % stride);
        sums.narrowInPlace(d, position / stride, count);
      } else {
        sums.narrowInPlace(d, position, count, stride);
      }
    }
    blendInto(sums, share, Blend::onto(sums));
  }

  void write(const Array& gradInput, const Array& addend, const Array& sums) const {
    for (Index phase = 0; phase < smaller(phases_, gradInput.size(last_)); ++phase) {
      const Index count = ceilDiv(gradInput.size(last_) - phase, phases_);
      blendInto(gradInput.narrow(last_, phase, count, phases_), sums.select(0, phase).narrow(last_, 0, count),
                call_.blendOnto(addend.narrow(last_, phase, count, phases_)));
    }
  }

  const ConvolutionCall& call_;
  int last_;
  Index taps_, phases_;
  Temp<Cpu> weight_;  // output channel x input channel x tap
  std::string letters_;
};

}  // namespace

bool runFolding(const ConvolutionCall& call) {
  const Index channels = call.input.size(1);
  const bool suits = call.pass == ConvolutionPass::InputGradient && call.geometry.groups == 1 && !call.isUntied() &&
                     channels <= mostChannels &&
                     call.output.size(1) * call.output.shape.back() >= leastProductsInRow * channels;
  if (suits) Folding(call).run();
  return suits;
}

}  // namespace rk::cpu
