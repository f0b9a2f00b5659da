// The kernels of the window and resample engines.
#include "THC/cuda/block.cuh"
#include "THC/cuda/elements.cuh"
#include "THCUNN/cuda/plane_jobs.hpp"
#include "generic/ops/resample.hpp"

namespace rk::cuda {
namespace {

using ops::IndexEncoding;
using ops::planeAxes;
using ops::Span;
using Place = Bundles::Place;

constexpr int threadsToWindow = 64;

template <class Start>
void forStoredType(ElementType type, const Start& start) {
  if (type == ElementType::Half) return start(Half{});
  type == ElementType::Float ? start(float{}) : start(double{});
}

// How many planes a thread's bundle has.
__device__ inline int membersAt(const Bundles& bundles, const Place& place) {
  int members = 1;
#pragma unroll
  for (int m = 1; m < Bundles::width; ++m) members += bundles.holds(place, m);
  return members;
}

template <class S, bool routed>
struct SeparableLoop {
  using T = Compute<S>;
  using Row = SeparableJob::Row;
  using Term = SeparableJob::Term;

  SeparableJob job;

  __device__ void operator()(Index thread) const {
    const Place place = job.bundles.placeOf(thread);
    const Row z = job.rows[0][place.along[0]], y = job.rows[1][place.along[1]], x = job.rows[2][place.along[2]];
    const int members = membersAt(job.bundles, place);
    const Index apart = job.bundles.planesApart * job.sourcePlaneSize;
    [[maybe_unused]] const int position = int(thread - place.plane * job.bundles.planeSize()) + 1;
    T sums[Bundles::width] = {};
    forTerms(z, {place.plane * job.sourcePlaneSize, 1}, [&](Term slice) {
      forTerms(y, slice, [&](Term line) {
        forTerms(x, line, [&](Term term) {
          const T weight = T(term.weight);
#pragma unroll
          for (int m = 0; m < Bundles::width; ++m) {
            const Index at = term.source + (m < members ? m : 0) * apart;
            const T value = convert<T>(static_cast<const S*>(job.source)[at]);
            if constexpr (routed) {
              sums[m] += job.positions[at] == position ? value : T(0);
            } else {
              sums[m] += weight * value;
            }
          }
        });
      });
    });
#pragma unroll
    for (int m = 0; m < Bundles::width; ++m) {
      if (m < members) store(thread + m * job.bundles.threads, sums[m], z, y, x);
    }
  }

  __device__ void operator()(Index element, Block<threadsToWindow> block) const {
    const Place place = job.bundles.placeOf(element);
    const Row z = job.rows[0][place.along[0]], y = job.rows[1][place.along[1]], x = job.rows[2][place.along[2]];
    const S* plane = static_cast<const S*>(job.source) + place.plane * job.sourcePlaneSize;
    const auto valueOf = [&](Index tap) {
      const Index line = tap / x.terms;
      const Term term =
          product(product(job.terms[z.firstTerm + line / y.terms], job.terms[y.firstTerm + line % y.terms]),
                  job.terms[x.firstTerm + tap % x.terms]);
      return T(term.weight) * convert<T>(plane[term.source]);
    };
    const T sum = block.reduce(Index{z.terms} * y.terms * x.terms, T(0), valueOf, Plus{});
    block.once([&] { store(element, sum, z, y, x); });
  }

 private:
  __device__ static Term product(Term a, Term b) { return {a.source + b.source, a.weight * b.weight}; }

  template <class Visit>
  __device__ void forTerms(const Row& row, Term outer, const Visit& visit) const {
#pragma unroll 1
    for (int k = 0; k < row.terms; ++k) visit(product(outer, job.terms[row.firstTerm + k]));
  }

  __device__ void store(Index element, T sum, const Row& z, const Row& y, const Row& x) const {
    const T divisor = T(z.divisor) * T(y.divisor) * T(x.divisor);
    static_cast<S*>(job.result)[element] = convert<S>(routed || divisor == 1 ? sum : sum / divisor);
  }
};

// The taps of one window.
struct Taps {
  Span along[planeAxes];
};

__attribute__((noinline)) __device__ Span unevenSpan(const ops::WindowAxis& axis, Index o) { return axis.span(o); }

// Most windows are regular and lie wholly inside, which takes no division.
__device__ inline Span spanOf(const ops::WindowAxis& axis, Index o) {
  const Index start = o * axis.stride - axis.padding;
  const bool isWhole =
      axis.rule == axis.Regular && start >= 0 && start + (axis.kernel - 1) * axis.dilation < axis.input;
  return isWhole ? Span{start, axis.kernel, 0} : unevenSpan(axis, o);
}

// For the encodings that are made of taps. The position counts from zero, and is negative if there is none.
__attribute__((noinline)) __device__ void storeTaps(const MaximaJob& job, Index element, Taps taps, int position) {
  const auto place = job.window.locate(position < 0 ? 0 : position);
#pragma unroll 1
  for (int part = 0; part < indexParts(job.window.encoding); ++part) {
    const ops::IndexForm form = indexForm(job.window.encoding, job.window, part);
    Index index = form.origin;
#pragma unroll
    for (int a = 0; a < planeAxes; ++a) {
      const Span& span = taps.along[a];
      index += (int(place.along[a] - span.first) / int(job.window.axis[a].dilation) + span.skipped) * form.perTap[a];
    }
    job.indices[element + part * job.bundles.elements()] = position < 0 ? form.none : index;
  }
}

template <class S>
struct MaximaLoop {
  using T = Compute<S>;
  struct Best {
    T value;
    int position;
  };

  MaximaJob job;

  // The taps are taken last to first, so that one comparison prefers the first tie and passes over NaN.
  __device__ void operator()(Index thread) const {
    const Place place = job.bundles.placeOf(thread);
    const Taps taps = tapsAt(place);
    const int members = membersAt(job.bundles, place);
    const S* plane = static_cast<const S*>(job.input) + place.plane * job.window.inputCount();
    const Index apart = job.bundles.planesApart * job.window.inputCount();
    Best best[Bundles::width];
#pragma unroll
    for (Best& each : best) each = {ops::lowest<T>, -1};
    forTaps(taps, 0, 0, [&](int slice) {
      forTaps(taps, 1, slice, [&](int line) {
        forTaps(taps, 2, line, [&](int position) {
#pragma unroll
          for (int m = 0; m < Bundles::width; ++m) {
            const T value = convert<T>(plane[(m < members ? m : 0) * apart + position]);
            if (value >= best[m].value) best[m] = {value, position};
          }
        });
      });
    });
#pragma unroll
    for (int m = 0; m < Bundles::width; ++m) {
      if (m < members) store(thread + m * job.bundles.threads, taps, best[m]);
    }
  }

  __device__ void operator()(Index element, Block<threadsToWindow> block) const {
    const Place place = job.bundles.placeOf(element);
    const Taps taps = tapsAt(place);
    const S* plane = static_cast<const S*>(job.input) + place.plane * job.window.inputCount();
    const int height = int(taps.along[1].count), length = int(taps.along[2].count);
    const auto candidate = [&](Index tap) {
      const int line = int(tap) / length;
      const int slice = positionOf(taps, 0, 0, line / height);
      const int position = positionOf(taps, 2, positionOf(taps, 1, slice, line % height), int(tap) % length);
      return Best{convert<T>(plane[position]), position};
    };
    const auto better = [](Best a, Best b) {
      return b.value > a.value || (b.value == a.value && unsigned(b.position) < unsigned(a.position)) ? b : a;
    };
    const Best best = block.reduce(taps.along[0].count * height * length, Best{ops::lowest<T>, -1}, candidate, better);
    block.once([&] { store(element, taps, best); });
  }

 private:
  __device__ Taps tapsAt(const Place& place) const {
    Taps taps;
#pragma unroll
    for (int a = 0; a < planeAxes; ++a) {
      const ops::WindowAxis& axis = job.window.axis[a];
      if (axis.rule == axis.Fractional) {
        const S sample = static_cast<const S*>(job.samples)[place.plane * job.samplesEach + planeAxes - 1 - a];
        taps.along[a] = axis.fractionalSpan(place.along[a], convert<T>(sample));
      } else {
        taps.along[a] = spanOf(axis, place.along[a]);
      }
    }
    return taps;
  }

  // `outer` is the position along the axes before this one.
  __device__ int positionOf(const Taps& taps, int a, int outer, int tap) const {
    return outer * int(job.window.axis[a].input) + int(taps.along[a].first) + tap * int(job.window.axis[a].dilation);
  }

  template <class Visit>
  __device__ void forTaps(const Taps& taps, int a, int outer, const Visit& visit) const {
#pragma unroll 1
    for (int tap = int(taps.along[a].count) - 1; tap >= 0; --tap) visit(positionOf(taps, a, outer, tap));
  }

  __device__ void store(Index element, const Taps& taps, Best best) const {
    static_cast<S*>(job.output)[element] = convert<S>(best.value);
    if (job.window.encoding == IndexEncoding::Position) {
      job.indices[element] = best.position + 1;
    } else {
      storeTaps(job, element, taps, best.position);
    }
  }
};

// The number of a dilated window's tap, or between taps one too large for any window.
__attribute__((noinline)) __device__ unsigned tapAt(unsigned distance, unsigned dilation) {
  return distance % dilation == 0 && int(distance) >= 0 ? distance / dilation : ~0U;
}

struct DecodingLoop {
  DecodingJob job;

  __device__ void operator()(Index thread) const {
    const Place place = job.bundles.placeOf(thread);
    const int members = membersAt(job.bundles, place);
    const bool isPosition = job.window.encoding == IndexEncoding::Position;
    Taps taps{};
    if (job.findsStrays || !isPosition) {
#pragma unroll
      for (int a = 0; a < planeAxes; ++a) taps.along[a] = spanOf(job.window.axis[a], place.along[a]);
    }
    Index positions[Bundles::width];
#pragma unroll
    for (int m = 0; m < Bundles::width; ++m) {
      const Index* index = job.indices + thread + (m < members ? m : 0) * job.bundles.threads;
      positions[m] = isPosition ? *index : decode(taps, index);
    }
    const Index planeSize = job.window.inputCount();
#pragma unroll
    for (int m = 0; m < Bundles::width; ++m) {
      if (m >= members) break;
      const Index element = thread + m * job.bundles.threads;
      const bool inside = size_t(positions[m] - 1) < size_t(planeSize);
      if (!inside && !(positions[m] == 0 && job.mayPointNowhere)) job.findings->invalid = element + 1;
      if (inside && isPosition && job.findsStrays && !covers(taps, int(positions[m]) - 1)) job.findings->strays = 1;
      job.positions[element] = int(inside ? positions[m] : planeSize + 1);
    }
  }

 private:
  template <IndexEncoding encoding>
  __device__ Index decodeAs(const Taps& taps, const Index* index) const {
    return ops::IndexDecoder<encoding>(job.window, taps.along[0], taps.along[1])
        .position(taps.along[2], index, job.bundles.elements());
  }

  __attribute__((noinline)) __device__ Index decode(Taps taps, const Index* index) const {
    if (job.window.encoding == IndexEncoding::FrameTap) return decodeAs<IndexEncoding::FrameTap>(taps, index);
    if (job.window.encoding == IndexEncoding::PackedTaps) return decodeAs<IndexEncoding::PackedTaps>(taps, index);
    return decodeAs<IndexEncoding::TapPerAxis>(taps, index);
  }

  __device__ bool covers(const Taps& taps, int position) const {
    const auto place = job.window.locate(position);
    bool covered = true;
#pragma unroll
    for (int a = 0; a < planeAxes; ++a) {
      const auto dilation = unsigned(job.window.axis[a].dilation);
      const auto distance = unsigned(place.along[a] - int(taps.along[a].first));
      covered &= (dilation == 1 ? distance : tapAt(distance, dilation)) < unsigned(taps.along[a].count);
    }
    return covered;
  }
};

template <class Loop, class Job>
void startWindows(Device device, const Job& job) {
  if (job.blockToResult) return launchBlocks<threadsToWindow>(device, job.bundles.elements(), Loop{job});
  launch(device, job.bundles.threads, Loop{job});
}

template <class T>
struct GridPoints {
  GridJob job;

  // Points are counted through all samples.
  __device__ ops::GridCell<T> cellOf(Index point) const {
    const T* xy = static_cast<const T*>(job.grid) + 2 * point;
    return ops::GridCell<T>::around(xy[0], xy[1], job.width, job.height);
  }
  __device__ const T* image(Index plane) const {
    return static_cast<const T*>(job.input) + plane * job.height * job.width;
  }
};

template <class T>
struct SamplingLoop : GridPoints<T> {
  T* output;

  __device__ void operator()(Index element) const {
    Index plane = element;
    const Index point = this->job.points.peel(plane);
    const Index sample = this->job.channels.quotient(plane);
    output[element] = this->cellOf(sample * this->job.points.value() + point).blend(this->image(plane));
  }
};

template <class T>
struct GridGradientLoop : GridPoints<T> {
  static constexpr int corners = ops::GridCell<T>::corners;

  T* gradGrid;
  T* shares;
  Index* pixels;
  const T* gradOutput;

  __device__ void operator()(Index thread) const {
    const GridJob& job = this->job;
    const Index points = job.points.value();
    Index sample = thread;
    const Index point = job.points.peel(sample);
    const ops::GridCell<T> cell = this->cellOf(thread);
    // A corner outside the image adds zero. Such corners are spread over the pixels, so that none has a long list.
    const Index spare = point % (job.height * job.width);
#pragma unroll
    for (int c = 0; c < corners; ++c) {
      pixels[(sample * corners + c) * points + point] = (cell.offset[c] < 0 ? spare : cell.offset[c]) + 1;
    }
    T x = 0;
    T y = 0;
    for (Index plane = sample * job.channels.value(); plane < (sample + 1) * job.channels.value(); ++plane) {
      const T gradient = gradOutput[plane * points + point];
      x += cell.slopeX(this->image(plane)) * gradient;
      y += cell.slopeY(this->image(plane)) * gradient;
#pragma unroll
      for (int c = 0; c < corners; ++c) {
        shares[(plane * corners + c) * points + point] = cell.offset[c] < 0 ? T(0) : cell.weight(c) * gradient;
      }
    }
    gradGrid[2 * thread] = x * (T(job.width - 1) / 2);
    gradGrid[2 * thread + 1] = y * (T(job.height - 1) / 2);
  }
};

}  // namespace

void start(Device device, const SeparableJob& job) {
  forStoredType(job.type, [&]<class S>(S) {
    if (job.positions) return launch(device, job.bundles.threads, SeparableLoop<S, true>{job});
    startWindows<SeparableLoop<S, false>>(device, job);
  });
}

void start(Device device, const MaximaJob& job) {
  forStoredType(job.type, [&]<class S>(S) { startWindows<MaximaLoop<S>>(device, job); });
}

void start(Device device, const DecodingJob& job) { launch(device, job.bundles.threads, DecodingLoop{job}); }

void startSampling(Device device, const GridJob& job, void* output) {
  forStoredType(job.type, [&]<class S>(S) {
    using T = Compute<S>;
    launch(device, job.samples * job.channels.value() * job.points.value(),
           SamplingLoop<T>{{job}, static_cast<T*>(output)});
  });
}

void startGridGradients(Device device, const GridJob& job, void* gradGrid, void* shares, Index* pixels,
                        const void* gradOutput) {
  forStoredType(job.type, [&]<class S>(S) {
    using T = Compute<S>;
    launch(device, job.samples * job.points.value(),
           GridGradientLoop<T>{
               {job}, static_cast<T*>(gradGrid), static_cast<T*>(shares), pixels, static_cast<const T*>(gradOutput)});
  });
}

}  // namespace rk::cuda
