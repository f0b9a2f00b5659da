#include "THC/cuda/convolution/kernels.hpp"
#include "THC/cuda/launch.cuh"
#include "THC/cuda/packs.cuh"

namespace rk::cuda::convolution {
namespace {

constexpr int together = Sweep::together;

// Calls visit(the tap's number, the offset of the place that it joins `place` to, whether there is such a place).
template <class Visit>
__device__ inline void forEachTap(const Window& window, const Place& place, const Planes& other, const Visit& visit) {
  const Reach& alongZ = window.reach[0];
  const Reach& alongY = window.reach[1];
  const Reach& alongX = window.reach[2];
  const Reach::Link firstY = alongY.first(place.along[1]);
  const Reach::Link firstX = alongX.first(place.along[2]);
  const int step = alongX.placeStep * other.step[2];
#pragma unroll 1
  for (Reach::Link z = alongZ.first(place.along[0]); z.tap < alongZ.taps; z = alongZ.next(z)) {
#pragma unroll 1
    for (Reach::Link y = firstY; y.tap < alongY.taps; y = alongY.next(y)) {
      const bool rowExists = alongZ.holds(z.place) && alongY.holds(y.place);
      const int rowTap = (z.tap * alongY.taps + y.tap) * alongX.taps;
      int offset = other.offsetOf({{z.place, y.place, firstX.place}});
#pragma unroll 1
      for (Reach::Link x = firstX; x.tap < alongX.taps; x = alongX.next(x), offset += step) {
        visit(rowTap + x.tap, offset, rowExists && alongX.holds(x.place));
      }
    }
  }
}

template <class Unit>
struct UnfoldKernel {
  Unfolding job;

  __device__ void operator()(Index thread) const {
    const Sweep::Site site = job.sweep.at(thread);
    const int images = least(together, job.sweep.images - site.firstImage);
    const Unit* source = job.source.at<Unit>(site.firstImage, site.group, 0);
    Unit* columns = job.columns.at<Unit>(site.firstImage, site.group, 0) + job.columns.offsetOf(site.place);
    forEachTap(job.window, site.place, job.source, [&](int tap, int offset, bool exists) {
      Unit values[together];
#pragma unroll
      for (int n = 0; n < together; ++n) {
        values[n] = exists && n < images ? source[offset + n * job.source.image] : Unit{};
      }
#pragma unroll
      for (int n = 0; n < together; ++n) {
        if (n < images) columns[tap * job.tapStep + n * job.columns.image] = values[n];
      }
    });
  }
};

template <class S, class Result, int width>
struct GatherKernel {
  using T = Compute<S>;
  using Weights = Pack<T, width>;
  // What a block reads of this many channels is still in the first-level cache for the next tap. The narrowest kernel
  // mostly reads one, and is faster with no loop over them.
  static constexpr int channelsInCache = width == 1 ? 1 : 16;

  Gathering job;

  __device__ void operator()(Index thread) const {
    const Sweep::Site site = job.sweep.at(thread);
    if (site.group >= job.sweep.groups) return;
    const int images = least(together, job.sweep.images - site.firstImage);
    const S* source = job.source.at<S>(site.firstImage, site.group, 0);
    const int weightStep = job.sweep.groups * job.sweep.tiles.value();
    const int firstWeights = site.group * job.sweep.tiles.value() + site.tile;

    T sums[together][width] = {};
    int firstChannel = 0;
    const auto addTap = [&](int tap, int offset, bool exists) {
      const S* values = source + (offset + tap * job.tapStep + firstChannel * job.source.channel);
      int at = firstWeights + (tap * job.channelsRead + firstChannel) * weightStep;
      const int channels = width == 1 ? 1 : least(channelsInCache, job.channelsRead - firstChannel);
// Several channels to a turn let the next loads start before the sums need them.
#pragma unroll 2
      for (int c = 0; c < channels; ++c, values += job.source.channel, at += weightStep) {
        const Weights weights = width > 1 || job.weights ? static_cast<const Weights*>(job.weights)[at] : Weights{{1}};
#pragma unroll
        for (int n = 0; n < together; ++n) {
          const T value = convert<T>(exists && n < images ? values[n * job.source.image] : S{});
#pragma unroll
          for (int m = 0; m < width; ++m) sums[n][m] += value * weights.lane[m];
        }
      }
    };
#pragma unroll 1
    for (; firstChannel < job.channelsRead; firstChannel += channelsInCache) {
      forEachTap(job.window, site.place, job.source, addTap);
    }
    write(site, images, sums);
  }

  __device__ void write(const Sweep::Site& site, int images, const T (&sums)[together][width]) const {
    const Target& target = job.target;
    const int first = site.tile * width;
    const int channels = least(width, job.channelsMade - first);
    Result* result = target.result.at<Result>(site.firstImage, site.group, first) + target.result.offsetOf(site.place);
    const Result* addend =
        target.addend.at<Result>(site.firstImage, site.group, first) + target.addend.offsetOf(site.place);
    const T alpha = T(target.alpha);
    const T beta = T(target.beta);
#pragma unroll
    for (int n = 0; n < together; ++n, result += target.result.image, addend += target.addend.image) {
      if (n >= images) break;
      // The addend may be the result, so a store would hold up every load after it.
      T old[width];
#pragma unroll
      for (int m = 0; m < width; ++m) {
        old[m] = convert<T>(beta != 0 && m < channels ? addend[m * target.addend.channel] : Result{});
      }
#pragma unroll
      for (int m = 0; m < width; ++m) {
        if (m < channels) result[m * target.result.channel] = convert<Result>(alpha * sums[n][m] + beta * old[m]);
      }
    }
  }
};

template <class S, int width>
struct CorrelationKernel {
  using T = Compute<S>;
  static constexpr int entries = Correlation::entries;

  Correlation job;

  __device__ void operator()(Index thread) const {
    Sweep::Site site = job.sweep.at(thread);
    if (site.group >= job.sweep.groups) return;
    const int firstEntry = job.entryTiles.peel(site.tile) * entries;
    const int firstOutput = site.tile * width;
    const int outputs = least(width, job.outputChannels - firstOutput);
    const int slice = site.place.along[2];

    T sums[width][entries] = {};
    for (int share = slice;; share += job.sweep.places.size[2].value()) {
      int firstImage = share;
      const Place place = job.places.peel(firstImage);
      firstImage *= job.imagesTogether;
      if (firstImage >= job.images) break;
      int offsets[entries];
      const unsigned existing = locate(firstEntry, place, offsets);
      const S* input = job.input.at<S>(firstImage, site.group, 0);
      const S* output = job.output.at<S>(firstImage, site.group, firstOutput) + job.output.offsetOf(place);
      T values[entries] = {};
#pragma unroll 1
      for (int left = least(job.imagesTogether, job.images - firstImage); left > 0; --left) {
        T gradients[width];
#pragma unroll
        for (int m = 0; m < width; ++m) gradients[m] = convert<T>(output[least(m, outputs - 1) * job.output.channel]);
#pragma unroll
        for (int e = 0; e < entries; ++e) {
          if (existing >> e & 1) values[e] = convert<T>(input[offsets[e]]);
#pragma unroll
          for (int m = 0; m < width; ++m) sums[m][e] += gradients[m] * values[e];
        }
        input += job.input.image, output += job.output.image;
      }
    }

    T* partial = job.sums.at<T>(slice, site.group, firstOutput) + firstEntry * job.sums.step[2];
    const int entriesLeft = job.inputChannels * job.taps.count() - firstEntry;
#pragma unroll
    for (int m = 0; m < width; ++m) {
#pragma unroll
      for (int e = 0; e < entries; ++e) {
        if (m < outputs && e < entriesLeft) partial[m * job.sums.channel + e * job.sums.step[2]] = sums[m][e];
      }
    }
  }

  // Where the entries of a kernel meet the input. Returns a bit for each that does.
  __device__ unsigned locate(int firstEntry, const Place& place, int (&offsets)[entries]) const {
    int channel = firstEntry;
    Place tap = job.taps.peel(channel);
    unsigned existing = 0;
#pragma unroll
    for (int e = 0; e < entries; ++e) {
      bool exists = channel < job.inputChannels;
      bool carries = true;
      offsets[e] = channel * job.input.channel;
#pragma unroll
      for (int a = axes - 1; a >= 0; --a) {
        const Reach& reach = job.window.reach[a];
        const int other = reach.startOf(place.along[a]) + tap.along[a] * reach.placeStep;
        exists &= reach.holds(other);
        offsets[e] += other * job.input.step[a];
        if (carries) carries = ++tap.along[a] == reach.taps;
        if (carries) tap.along[a] = 0;
      }
      channel += carries ? 1 : 0;
      existing |= unsigned(exists) << e;
    }
    return existing;
  }
};

template <class Kernel, class Job>
void startSweep(Device device, const Job& job) {
  launch(device, job.sweep.threads(), Kernel{job});
}

template <class S>
void gatherAs(Device device, const Gathering& job, int width) {
  if (width == Gathering::widths[0]) return startSweep<GatherKernel<S, S, Gathering::widths[0]>>(device, job);
  if (width == Gathering::widths[1]) return startSweep<GatherKernel<S, S, Gathering::widths[1]>>(device, job);
  startSweep<GatherKernel<S, S, Gathering::widths[2]>>(device, job);
}

template <class S>
void correlateAs(Device device, const Correlation& job, int width) {
  if (width == Correlation::widths[0]) return startSweep<CorrelationKernel<S, Correlation::widths[0]>>(device, job);
  if (width == Correlation::widths[1]) return startSweep<CorrelationKernel<S, Correlation::widths[1]>>(device, job);
  startSweep<CorrelationKernel<S, Correlation::widths[2]>>(device, job);
}

}  // namespace

void start(Device device, const Unfolding& job, Index width) {
  switch (width) {
    case 2: return startSweep<UnfoldKernel<uint16_t>>(device, job);
    case 4: return startSweep<UnfoldKernel<uint32_t>>(device, job);
    case 8: return startSweep<UnfoldKernel<uint64_t>>(device, job);
    default: return startSweep<UnfoldKernel<Pack<uint32_t, 4>>>(device, job);
  }
}

void start(Device device, const Gathering& job, int width, ElementType sourceType, ElementType resultType) {
  if (sourceType != resultType) return startSweep<GatherKernel<float, Half, 1>>(device, job);
  if (sourceType == ElementType::Half) return gatherAs<Half>(device, job, width);
  sourceType == ElementType::Float ? gatherAs<float>(device, job, width) : gatherAs<double>(device, job, width);
}

void start(Device device, const Correlation& job, int width, ElementType type) {
  if (type == ElementType::Half) return correlateAs<Half>(device, job, width);
  type == ElementType::Float ? correlateAs<float>(device, job, width) : correlateAs<double>(device, job, width);
}

}  // namespace rk::cuda::convolution
