#include "THC/cuda/convolution/kernels.hpp"
#include "THC/cuda/launch.cuh"
#include "THC/cuda/packs.cuh"
#include "generic/ops/winograd.hpp"

namespace rk::cuda::convolution {
namespace {

using Step = Tiling::Step;
namespace transforms = ops::winograd;
constexpr int taps = Tiling::taps;
constexpr int side = Tiling::side;
constexpr int span = transforms::points;

template <class T, int size>
struct Square {
  T at[size][size];

  __device__ bool isFinite() const {
    T zeroOrNan = 0;
#pragma unroll
    for (int i = 0; i < size * size; ++i) zeroOrNan += at[i / size][i % size] * 0;
    return zeroOrNan == 0;
  }
};

template <Step step, class T, int from, int to>
__device__ inline void transformLine(const T (&in)[from], T (&out)[to]) {
  if constexpr (step == Step::FromInput) {
    transforms::transformInput<T>(in, out);
  } else if constexpr (to == span) {
    transforms::evaluate<T, step == Step::FromWeight>(in, out);
  } else {
    transforms::combine<T, step == Step::ToWeight>(in, out);
  }
}

template <Step step, int to, class T, int from>
__device__ inline Square<T, to> transformed(const Square<T, from>& in) {
  T halfway[from][to];
#pragma unroll
  for (int y = 0; y < from; ++y) transformLine<step>(in.at[y], halfway[y]);
  Square<T, to> out;
#pragma unroll
  for (int x = 0; x < to; ++x) {
    T column[from];
    T result[to];
#pragma unroll
    for (int y = 0; y < from; ++y) column[y] = halfway[y][x];
    transformLine<step>(column, result);
#pragma unroll
    for (int y = 0; y < to; ++y) out.at[y][x] = result[y];
  }
  return out;
}

// The part of a plane from `corner` on. What lies outside `height` x `width` is zero.
template <int size, class T>
__device__ inline Square<T, size> readSquare(const T* plane, const Planes& planes, const Place& corner, int height,
                                             int width) {
  const T* row = plane + planes.offsetOf(corner);
  Square<T, size> square;
#pragma unroll
  for (int y = 0; y < size; ++y, row += planes.step[1]) {
    const bool rowExists = unsigned(corner.along[1] + y) < unsigned(height);
#pragma unroll
    for (int x = 0; x < size; ++x) {
      square.at[y][x] = rowExists && unsigned(corner.along[2] + x) < unsigned(width) ? row[x * planes.step[2]] : 0;
    }
  }
  return square;
}

// A thread takes one channel of the array of points, and one tile or input channel along it.
template <class T, Step step>
struct TransformKernel {
  static constexpr bool onWeights = step == Step::FromWeight || step == Step::ToWeight;

  Tiling job;
  T* points;

  struct Tile {
    int image;
    Place corner;  // in the output
  };

  __device__ void operator()(Index thread) const {
    const SmallDivisor& length = onWeights ? job.depth : job.tiles;
    int channel = int(thread);
    const int along = length.peel(channel);
    T* first = points + channel * Tiling::points * length.value() + along;
    Square<T, span> values;
    if constexpr (step == Step::ToWeight || step == Step::ToOutput) {
#pragma unroll
      for (int i = 0; i < Tiling::points; ++i) values.at[i / span][i % span] = first[i * length.value()];
      if constexpr (onWeights) {
        writeWeights(channel, along, transformed<step, taps>(values));
      } else {
        writeOutputs(channel, tileAt(along), transformed<step, side>(values));
      }
    } else {
      if constexpr (step == Step::FromInput) {
        values = transformed<step, span>(inputs<span>(channel, tileAt(along)));
      } else if constexpr (step == Step::FromOutput) {
        values = transformed<step, span>(outputs(job.output, channel, tileAt(along)));
      } else {
        values = transformed<step, span>(weights(job.weight, channel, along));
      }
#pragma unroll
      for (int i = 0; i < Tiling::points; ++i) first[i * length.value()] = values.at[i / span][i % span];
    }
  }

  __device__ Tile tileAt(int number) const {
    const Place place = job.grid.peel(number);
    return {number, {{place.along[0], place.along[1] * side, place.along[2] * side}}};
  }

  // What the outputs from a tile's corner on are made of, in one input channel and tap along z.
  template <int size>
  __device__ Square<T, size> inputs(int channel, const Tile& tile) const {
    const Reach(&reach)[axes] = job.window.reach;
    Place corner;
#pragma unroll
    for (int a = 0; a < axes; ++a) corner.along[a] = reach[a].startOf(tile.corner.along[a]);
    corner.along[0] += job.zTaps.peel(channel) * reach[0].dilation;
    const bool exists = tile.image < job.images && reach[0].holds(corner.along[0]);
    return readSquare<size>(job.input.at<T>(tile.image, 0, channel), job.input, corner, exists ? reach[1].places : 0,
                            reach[2].places);
  }

  __device__ Square<T, side> outputs(const Planes& planes, int channel, const Tile& tile) const {
    return readSquare<side>(planes.at<T>(tile.image, 0, channel), planes, tile.corner,
                            tile.image < job.images ? job.height : 0, job.width);
  }

  __device__ T* kernelAt(const Planes& planes, int output, int input) const {
    const int z = job.zTaps.peel(input);
    return planes.at<T>(output, 0, input) + z * planes.step[0];
  }
  __device__ Square<T, taps> weights(const Planes& planes, int output, int input) const {
    return readSquare<taps>(kernelAt(planes, output, input), planes, {}, taps, taps);
  }

  template <int size>
  __device__ void blend(Square<T, size>& sums, const Square<T, size>& addend) const {
#pragma unroll
    for (int i = 0; i < size * size; ++i) {
      T& sum = sums.at[i / size][i % size];
      sum = T(job.target.alpha) * sum + T(job.target.beta) * addend.at[i / size][i % size];
    }
  }

  __device__ void writeOutputs(int channel, const Tile& tile, Square<T, side> sums) const {
    if (tile.image >= job.images) return;
    if (!sums.isFinite()) sums = directOutputs(channel, tile);
    blend(sums, job.target.beta != 0 ? outputs(job.target.addend, channel, tile) : Square<T, side>{});
    const Planes& result = job.target.result;
    T* row = result.at<T>(tile.image, 0, channel) + result.offsetOf(tile.corner);
    const int width = least(side, job.width - tile.corner.along[2]);
#pragma unroll
    for (int y = 0; y < side; ++y, row += result.step[1]) {
      const Pack<T, side> pack{{sums.at[y][0], sums.at[y][1], sums.at[y][2], sums.at[y][3]}};
      if (tile.corner.along[1] + y < job.height) storePack(row, result.step[2], width, pack);
    }
  }

  __device__ void writeWeights(int output, int input, Square<T, taps> sums) const {
    if (!sums.isFinite()) sums = directWeights(output, input);
    blend(sums, job.target.beta != 0 ? weights(job.target.addend, output, input) : Square<T, taps>{});
    const Planes& result = job.target.result;
    T* kernel = kernelAt(result, output, input);
#pragma unroll
    for (int i = 0; i < taps * taps; ++i) {
      kernel[i / taps * result.step[1] + i % taps * result.step[2]] = sums.at[i / taps][i % taps];
    }
  }

  // The transforms spread NaN and infinity over a whole tile. These two are the formula itself.
  __device__ Square<T, side> directOutputs(int channel, const Tile& tile) const {
    Square<T, side> sums{};
#pragma unroll 1
    for (int input = 0; input < job.depth.value(); ++input) {
#pragma unroll 1
      for (int tap = 0; tap < taps * taps; ++tap) {
        const Place offset{{0, tap / taps, tap % taps}};
        const T weight = kernelAt(job.weight, channel, input)[job.weight.offsetOf(offset)];
        addScaled(sums, weight, inputs<side>(input, shifted(tile, offset.along[1], offset.along[2])));
      }
    }
    return sums;
  }

  __device__ Square<T, taps> directWeights(int output, int input) const {
    Square<T, taps> sums{};
#pragma unroll 1
    for (int number = 0; number < job.images * job.grid.count() * side * side; ++number) {
      const Tile one = shifted(tileAt(number / (side * side)), number / side % side, number % side);
      if (one.corner.along[1] >= job.height || one.corner.along[2] >= job.width) continue;
      addScaled(sums, job.output.at<T>(one.image, 0, output)[job.output.offsetOf(one.corner)],
                inputs<taps>(input, one));
    }
    return sums;
  }

  __device__ static Tile shifted(Tile tile, int y, int x) {
    tile.corner.along[1] += y, tile.corner.along[2] += x;
    return tile;
  }

  template <int size>
  __device__ static void addScaled(Square<T, size>& sums, T scale, const Square<T, size>& terms) {
#pragma unroll
    for (int i = 0; i < size * size; ++i) sums.at[i / size][i % size] += scale * terms.at[i / size][i % size];
  }
};

template <Step step>
void startStep(Device device, const Tiling& job, const Operand& points) {
  const Index threads = points.count() / Tiling::points;
  if (points.type == ElementType::Float) {
    launch(device, threads, TransformKernel<float, step>{job, reinterpret_cast<float*>(points.data)});
  } else {
    launch(device, threads, TransformKernel<double, step>{job, reinterpret_cast<double*>(points.data)});
  }
}

}  // namespace

void start(Device device, const Tiling& job, Step step, const Operand& points) {
  switch (step) {
    case Step::FromInput: return startStep<Step::FromInput>(device, job, points);
    case Step::FromWeight: return startStep<Step::FromWeight>(device, job, points);
    case Step::FromOutput: return startStep<Step::FromOutput>(device, job, points);
    case Step::ToWeight: return startStep<Step::ToWeight>(device, job, points);
    case Step::ToOutput: return startStep<Step::ToOutput>(device, job, points);
  }
}

}  // namespace rk::cuda::convolution
