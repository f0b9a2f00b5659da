// Bilinear sampling at the points of a grid. A point's cell is found once, and serves every channel.
#include <algorithm>

#include "TH/cpu/parallel.hpp"
#include "THNN/cpu/planes.hpp"
#include "THNN/cpu/tiling.hpp"

namespace rk::cpu {
namespace {

constexpr Index cellCost = 32;

template <class T>
class Sampler {
 public:
  using Cell = ops::GridCell<T>;

  Sampler(const View<Cpu>& input, const View<Cpu>& grid)
      : images_(contiguous(input, typeOf<T>)),
        channels_(input.size(1)),
        height_(input.size(2)),
        width_(input.size(3)),
        points_(grid.size(1) * grid.size(2)),
        cells_({}, grid.size(0) * points_ * sizeof(Cell)) {
    const Temp<Cpu> dense = contiguous(grid, typeOf<T>);
    const T* xy = elements(dense);
    Cell* cell = cells_.get<Cell>();
    parallelFor(grid.size(0) * points_, 2 * cellCost, [&](Index begin, Index end) {
      for (Index p = begin; p < end; ++p) cell[p] = Cell::around(xy[2 * p], xy[2 * p + 1], width_, height_);
    });
  }

  void sample(const View<Cpu>& output) const {
    eachChannel([&](Index channel, const Cell* cell) {
      const T* image = elements(images_) + channel * height_ * width_;
      T* to = elements(output) + channel * points_;
      for (Index p = 0; p < points_; ++p) to[p] = cell[p].blend(image);
    });
  }

  void imageGradient(const View<Cpu>& gradInput, const View<Cpu>& gradOutput) const {
    eachChannel([&](Index channel, const Cell* cells) {
      T* image = elements(gradInput) + channel * height_ * width_;
      const T* from = elements(gradOutput) + channel * points_;
      std::fill_n(image, height_ * width_, T(0));
      for (Index p = 0; p < points_; ++p) {
        const Cell cell = cells[p];
        const T gradient = from[p];
#pragma GCC unroll 4
        for (int c = 0; c < Cell::corners; ++c) {
          if (cell.offset[c] >= 0) image[cell.offset[c]] += cell.weight(c) * gradient;
        }
      }
    });
  }

  void gridGradient(const View<Cpu>& gradGrid, const View<Cpu>& gradOutput) const {
    constexpr Index pointsAtOnce = 512;
    const Index blocks = ceilDiv(points_, pointsAtOnce);
    parallelFor(images_.size(0) * blocks, channels_ * pointsAtOnce * cellCost, [&](Index begin, Index end) {
      for (Index b = begin; b < end; ++b) {
        const Index first = b % blocks * pointsAtOnce;
        addSlopes(elements(gradGrid), elements(gradOutput), b / blocks,
                  {first, smaller(first + pointsAtOnce, points_)});
      }
    });
  }

 private:
  static T* elements(const View<Cpu>& dense) { return reinterpret_cast<T*>(dense.data); }

  void eachChannel(FunctionRef<void(Index, const Cell*)> body) const {
    parallelFor(images_.size(0) * channels_, points_ * cellCost, [&](Index begin, Index end) {
      for (Index channel = begin; channel < end; ++channel) {
        body(channel, cells_.get<Cell>() + channel / channels_ * points_);
      }
    });
  }

  void addSlopes(T* gradGrid, const T* gradOutput, Index sample, Range points) const {
    const Cell* cells = cells_.get<Cell>() + sample * points_;
    T* xy = gradGrid + 2 * sample * points_;
    std::fill(xy + 2 * points.begin, xy + 2 * points.end, T(0));
    for (Index channel = sample * channels_; channel < (sample + 1) * channels_; ++channel) {
      const T* image = elements(images_) + channel * height_ * width_;
      for (Index p = points.begin; p < points.end; ++p) {
        const T gradient = gradOutput[channel * points_ + p];
        const T x = cells[p].slopeX(image);
        const T y = cells[p].slopeY(image);
        xy[2 * p] += x * gradient;
        xy[2 * p + 1] += y * gradient;
      }
    }
    for (Index p = points.begin; p < points.end; ++p) {
      xy[2 * p] *= T(width_ - 1) / 2;
      xy[2 * p + 1] *= T(height_ - 1) / 2;
    }
  }

  Temp<Cpu> images_;
  Index channels_;
  Index height_;
  Index width_;
  Index points_;
  Scratch<Cpu> cells_;
};

template <class Use>
void withSampler(const View<Cpu>& input, const View<Cpu>& grid, const Use& use) {
  input.type == ElementType::Double ? use(Sampler<double>(input, grid)) : use(Sampler<float>(input, grid));
}

}  // namespace

void runGridSample(Device, const View<Cpu>& output, const View<Cpu>& input, const View<Cpu>& grid) {
  const DenseResult values(output);
  withSampler(input, grid, [&](const auto& sampler) { sampler.sample(values); });
  values.commit();
}

void runGridGradients(Device, const View<Cpu>& gradInput, const View<Cpu>& gradGrid, const View<Cpu>& gradOutput,
                      const View<Cpu>& input, const View<Cpu>& grid) {
  const DenseResult images(gradInput);
  const DenseResult points(gradGrid);
  const Temp<Cpu> gradient = contiguous(gradOutput, images.type);
  withSampler(input, grid, [&](const auto& sampler) {
    sampler.imageGradient(images, gradient);
    sampler.gridGradient(points, gradient);
  });
  images.commit();
  points.commit();
}

}  // namespace rk::cpu
