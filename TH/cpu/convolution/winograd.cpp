// Winograd's method (Lavin and Gray, 2016) for kernels of two to five taps, along the last two axes.
//
// Every call is seen as three axes z, y, x, of which z is convolved directly. A stride becomes that many
// phases, which count as channels, with fewer taps. The input gradient is the same computation as the
// output, with flipped weights and the phases on the other side. Work goes a block of tiles at a time:
// copy with the channels innermost, transform, one product for each point, transform back. A block whose
// result is not finite is redone directly, so NaN and infinity reach only the results that they should.
#include <atomic>
#include <bit>
#include <cmath>

#include "TH/cpu/convolution/call.hpp"
#include "TH/cpu/convolution/transform_kernel.hpp"
#include "TH/cpu/gemm/plan.hpp"
#include "TH/cpu/parallel.hpp"

namespace rk::cpu {
namespace {

using enum ConvolutionPass;
constexpr int z = 2, y = 3, x = 4;

// Both views are y x x x ... x channels, where ... counts the tiles.
bool transformTiles(Transform transform, const Array& to, const Array& from, const std::byte* bias = nullptr) {
  const auto run =
      to.type == ElementType::Float ? dispatch<TransformKernel, float>() : dispatch<TransformKernel, double>();
  const int last = to.rank() - 1;
  int inner = last - 1;
  while (inner > 2 && to.size(inner) == 1) --inner;
  const Index row = to.size(inner);
  const Index tiles = to.count() / (to.size(0) * to.size(1) * to.size(last));
  const auto tilesFrom = [&](const Array& view, Index tile) {
    const Index width = sizeOf(view.type);
    std::byte* data = view.data;
    for (int d = inner; tile > 0; tile /= view.size(d--)) data += tile % view.size(d) * view.stride(d) * width;
    return TileTransform::Tiles{data,
                                int(view.size(0)),
                                int(view.size(1)),
                                view.stride(0) * width,
                                view.stride(1) * width,
                                view.stride(inner) * width};
  };
  std::atomic<bool> finite = true;
  parallelFor(tiles, 4 * to.count() / tiles, [&](Index begin, Index end) {
    for (Index tile = begin, count = 0; tile < end; tile += count) {
      count = smaller(row - tile % row, end - tile);
      if (!run({transform, tilesFrom(from, tile), tilesFrom(to, tile), count, to.size(last), bias})) finite = false;
    }
  });
  return finite;
}

// One side of the computation along y or x: what is read, or what is produced.
struct Side {
  Index phases = 1;
  Index before = 0;  // where the caller's first element lies in the staged copy
};

struct Axis {
  Index taps = 1, points = 1, outputs = 1;  // of one tile
  Index tiles = 1;
  Side read, made;
};

// Some images, and some rows of their tiles.
struct Block {
  Index firstImage, images, firstRow, rows;
};

class Winograd {
 public:
  explicit Winograd(const ConvolutionCall& call)
      : call_(call),
        backward_(call.pass == InputGradient),
        read_(withThreeAxes(backward_ ? call.output : call.input)),
        made_(withThreeAxes(backward_ ? call.input : call.output)),
        weight_(withThreeAxes(backward_ ? call.weight.transpose() : call.weight)),
        type_(read_.type) {
    const ConvolutionAxis* given = call.geometry.axis;
    if (call.axes() == 3) zBefore_ = backward_ ? weight_.size(z) - 1 - given->padding : given->padding;
    y_ = planAxis(given[yAxis()], y);
    if (call.axes() > 1) x_ = planAxis(given[yAxis() + 1], x);
  }

  // Compares rough counts of cycles. Moving a vector through a transform costs about as much as a dozen products.
  bool isFaster() const {
    if (points() == 1 || larger(y_.taps, x_.taps) >= winogradPoints) return false;
    const auto lanes = double(gemmKernelsFor(type_).vectorBytes) / double(sizeOf(type_));
    const auto vectors = [&](Index count) { return std::ceil(double(count) / lanes); };
    const auto tiles = double(made_.size(0) * tilesPerRow() * y_.tiles);
    const auto depth = double(weight_.size(z) * readChannels());
    const double moved = vectors(read_.size(1)) * double(y_.read.phases * x_.read.phases) +
                         vectors(made_.size(1)) * double(y_.made.phases * x_.made.phases);
    const double fast = double(points()) * (tiles * ((depth + 10) * vectors(madeChannels()) * 0.6 + moved * 7) +
                                            depth * vectors(madeChannels()) * 16) +
                        20000;
    return fast <
           0.5 * double(call_.output.count()) * double(call_.weight.count()) / double(call_.weight.size(0)) / lanes;
  }

  void produce() const {
    const Temp<Cpu> weights = pointsOf({weight_.size(z), readChannels(), madeChannels()});
    {
      const Temp<Cpu> staged = stagedWeight();
      copyPadded(staged, weight_, Dims::filled(5, 0));
      transformTiles(Transform::EvaluateScaled, weightPoints(weights), weightTiles(staged));
    }
    const Array addend = withThreeAxes(call_.addend);
    // A bias joins in the last transform, which leaves a plain copy to write the result.
    const bool isBias = call_.alpha.real == 1 && call_.beta.real == 1 &&
                        extentOf(addend).end - addend.data == addend.size(1) * sizeOf(type_) && addend.stride(1) == 1;

    // Large weights are read once, by threads that share the points, rather than once by each for its own block.
    const Blocks blocks(*this, bytesOf(weights) * (bytesOf(weights) > mostBytesOfParts / 2 ? 4 : 1));
    forEach(blocks.count(), [&](Index index) {
      const Block block = blocks[index];
      const Temp<Cpu> sums = pointsOf({block.images, made_.size(z), block.rows * x_.tiles, madeChannels()});
      contract("pqnztcu,pquco->pqnzto", sums, readPoints(block).unfold(3, weight_.size(z), 1), weights);
      const Temp<Cpu> staged = stagedMade(block);
      const bool finite = transformTiles(Transform::Combine, madeTiles(staged), madePoints(sums, block),
                                         isBias ? addend.data : nullptr);

      const Index top = block.firstRow * y_.outputs * y_.made.phases - y_.made.before;
      const Index first = larger(top, 0);
      const Index rows = smaller(top + staged.size(y), made_.size(y)) - first;
      if (!finite) return redoDirectly(block, first, rows);
      const auto part = [&](const Array& view) {
        return view.narrow(0, block.firstImage, block.images).narrow(y, first, rows);
      };
      blendInto(part(made_), staged.narrow(y, first - top, rows).narrow(x, x_.made.before, made_.size(x)),
                isBias ? Blend{} : call_.blendOnto(part(addend)));
    });
  }

  void weightGradient() const {
    const Index weightBytes = points() * weight_.size(z) * readChannels() * madeChannels() * sizeOf(type_);
    const Blocks blocks(*this, 4 * weightBytes);
    // Each part sums a fixed share of the blocks, so the order of the sums does not depend on the threads.
    const auto parts = Index(
        std::bit_floor(size_t(std::clamp<Index>(mostBytesOfParts / weightBytes, 1, smaller(blocks.count(), 16)))));
    const Temp<Cpu> partial = pointsOf({parts, weight_.size(z), readChannels(), madeChannels()});
    forEach(parts, [&](Index part) {
      const Array sums = partial.select(2, part);
      for (Index first = blocks.count() * part / parts, index = first; index < blocks.count() * (part + 1) / parts;
           ++index) {
        const Block block = blocks[index];
        const Temp<Cpu> gradients = pointsOf({block.images, made_.size(z), block.rows * x_.tiles, madeChannels()});
        {
          const Temp<Cpu> staged = stagedMade(block);
          copyPadded(staged, made_.narrow(0, block.firstImage, block.images),
                     {0, 0, 0, -block.firstRow * y_.outputs, 0});
          transformTiles(Transform::Evaluate, madePoints(gradients, block), madeTiles(staged));
        }
        contract("pqnztcu,pqnzto->pquco", sums, readPoints(block).unfold(3, weight_.size(z), 1), gradients,
                 index == first ? Blend{} : Blend::onto(sums));
      }
    });
    const Array total = partial.select(2, 0);
    for (Index part = 1; part < parts; ++part) blendInto(total, partial.select(2, part), Blend::onto(total));

    const Temp<Cpu> staged = stagedWeight();
    if (!transformTiles(Transform::CombineScaled, weightTiles(staged), weightPoints(total))) return runDirect(call_);
    blendInto(weight_, staged.narrow(y, 0, weight_.size(y)).narrow(x, 0, weight_.size(x)),
              call_.blendOnto(withThreeAxes(call_.addend)));
  }

 private:
  static constexpr Index mostBytesOfParts = Index{6} << 20;

  // Blocks fit a core's cache, unless that leaves too few tiles to repay reading the transformed weights.
  class Blocks {
   public:
    Blocks(const Winograd& w, Index weightBytes) : images_(w.made_.size(0)), rows_(w.y_.tiles) {
      const Index tileBytes = w.points() * (w.readChannels() + w.madeChannels()) * sizeOf(w.type_);
      const Index wanted = std::clamp<Index>(larger(2 * cachedBytes, weightBytes) / tileBytes, 64, 512);
      const auto blocks = Index(std::bit_ceil(size_t(ceilDiv(images_ * rows_ * w.tilesPerRow(), wanted))));
      groups_ = smaller(images_, blocks);
      bands_ = smaller(rows_, blocks / groups_);
    }
    Index count() const { return groups_ * bands_; }
    Block operator[](Index index) const {
      const auto image = [&](Index group) { return images_ * group / groups_; };
      const auto row = [&](Index band) { return rows_ * band / bands_; };
      const Index group = index / bands_;
      const Index band = index % bands_;
      return {image(group), image(group + 1) - image(group), row(band), row(band + 1) - row(band)};
    }

   private:
    Index images_, rows_, groups_, bands_;
  };

  // Threads take whole items if there are enough of them, and otherwise share each step of each.
  static void forEach(Index count, FunctionRef<void(Index)> body) {
    std::atomic<Index> next = 0;
    parallelRegion(count >= availableThreads() ? availableThreads() : 1, [&](int, int) {
      for (Index i = next++; i < count; i = next++) body(i);
    });
  }

  int yAxis() const { return call_.axes() == 3 ? 1 : 0; }
  Index points() const { return y_.points * x_.points; }
  Index tilesPerRow() const { return made_.size(z) * x_.tiles; }
  Index readChannels() const { return y_.read.phases * x_.read.phases * read_.size(1); }
  Index madeChannels() const { return y_.made.phases * x_.made.phases * made_.size(1); }

  Array withThreeAxes(Array view) const {
    if (call_.axes() == 1) view.unsqueezeInPlace(view.rank());
    if (call_.axes() < 3) view.unsqueezeInPlace(z);
    return view;
  }

  Axis planAxis(const ConvolutionAxis& given, int d) const {
    Axis axis;
    axis.taps = ceilDiv(weight_.size(d), given.stride);
    axis.points = axis.taps > 1 ? winogradPoints : 1;
    axis.outputs = larger(1, axis.points + 1 - axis.taps);
    if (backward_) {
      const Index skipped = floorDiv(given.padding, given.stride);
      axis.read = {1, axis.taps - 1 - skipped};
      axis.made = {given.stride, given.padding - skipped * given.stride};
    } else {
      axis.read = {given.stride, given.padding};
    }
    axis.tiles = ceilDiv(axis.made.before + made_.size(d), axis.outputs * axis.made.phases);
    return axis;
  }

  // y points x x points x `shape`. The points are an odd number of cache lines apart, to spread over the sets.
  Temp<Cpu> pointsOf(const Dims& shape) const {
    const Index line = 64 / sizeOf(type_);
    const Index count = elementCount(shape);
    Temp<Cpu> block({}, type_, {points(), roundUp(count, 2 * line) + line});
    Dims whole = shape;
    whole.insert(0, x_.points);
    whole.insert(0, y_.points);
    block.narrowInPlace(1, 0, count);
    block.reshapeInPlace(whole);
    return block;
  }

  Temp<Cpu> channelsLast(const Dims& shape) const { return orderedLike({4, 0, 3, 2, 1}, type_, shape); }

  // A staged copy as y x x x phase y x phase x x image x z x tile y x tile x x channel.
  Array tilesOf(const Array& staged, Side Axis::* side, Index Axis::* size) const {
    return staged.split(x, staged.size(x) / (x_.*side).phases)
        .split(y, staged.size(y) / (y_.*side).phases)
        .unfold(3, y_.*size, y_.outputs)
        .unfold(5, x_.*size, x_.outputs)
        .permute({7, 8, 4, 6, 0, 2, 3, 5, 1});
  }
  // Points, y x x x image x z x tile x channels, in that same order.
  Array pointsAsTiles(const Array& values, Side Axis::* side, const Block& block) const {
    return values.split(5, (y_.*side).phases)
        .split(6, (x_.*side).phases)
        .split(4, block.rows)
        .permute({0, 1, 6, 7, 2, 3, 4, 5, 8});
  }

  Temp<Cpu> readPoints(const Block& block) const {
    const auto covered = [](const Axis& axis, Index tiles) {
      return (tiles * axis.outputs + axis.taps - 1) * axis.read.phases;
    };
    const Index planes = made_.size(z) + weight_.size(z) - 1;
    Temp<Cpu> values = pointsOf({block.images, planes, block.rows * x_.tiles, readChannels()});
    const Temp<Cpu> staged =
        channelsLast({block.images, read_.size(1), planes, covered(y_, block.rows), covered(x_, x_.tiles)});
    copyPadded(staged, read_.narrow(0, block.firstImage, block.images),
               {0, 0, zBefore_, y_.read.before - block.firstRow * y_.outputs * y_.read.phases, x_.read.before});
    transformTiles(Transform::Input, pointsAsTiles(values, &Axis::read, block),
                   tilesOf(staged, &Axis::read, &Axis::points));
    return values;
  }

  Temp<Cpu> stagedMade(const Block& block) const {
    return channelsLast({block.images, made_.size(1), made_.size(z), block.rows * y_.outputs * y_.made.phases,
                         x_.tiles * x_.outputs * x_.made.phases});
  }
  Array madeTiles(const Array& staged) const { return tilesOf(staged, &Axis::made, &Axis::outputs); }
  Array madePoints(const Array& values, const Block& block) const { return pointsAsTiles(values, &Axis::made, block); }

  // Room for the weights, with the channels that are made innermost, and whole phases.
  Temp<Cpu> stagedWeight() const {
    const auto padded = [](const Axis& axis) { return axis.taps * axis.read.phases * axis.made.phases; };
    return orderedLike({0, 4, 3, 2, 1}, type_, weight_.shape.with(y, padded(y_)).with(x, padded(x_)));
  }
  // Both give y x x x phase y x phase x x z x channel read x channel made.
  Array weightTiles(const Array& staged) const {
    const Array tiles = staged.split(x, x_.taps).split(y, y_.taps).permute({3, 5, 4, 6, 2, 1, 0});
    return backward_ ? tiles.flip(0).flip(1).flip(4) : tiles;
  }
  Array weightPoints(const Array& values) const {
    if (backward_) return values.split(4, y_.made.phases).split(5, x_.made.phases).permute({0, 1, 4, 5, 2, 3, 6});
    return values.split(3, y_.read.phases).split(4, x_.read.phases).permute({0, 1, 3, 4, 2, 5, 6});
  }

  void redoDirectly(const Block& block, Index firstRow, Index rows) const {
    ConvolutionCall part = call_;
    for (Array* view : {&part.output, &part.input, &part.addend})
      view->narrowInPlace(0, block.firstImage, block.images);
    for (Array* view : {&part.result(), &part.addend}) view->narrowInPlace(firstAxis + yAxis(), firstRow, rows);
    ConvolutionAxis& axis = part.geometry.axis[yAxis()];
    axis.padding += backward_ ? firstRow : -firstRow * axis.stride;
    runDirect(part);
  }

  const ConvolutionCall& call_;
  bool backward_;
  Array read_, made_;
  Array weight_;  // channel made x channel read x taps
  ElementType type_;
  Index zBefore_ = 0;
  Axis y_, x_;
};

}  // namespace

bool runWinograd(const ConvolutionCall& call) {
  const ConvolutionAxis* axis = call.geometry.axis;
  const bool dilated = std::any_of(axis, axis + call.axes(), [](const ConvolutionAxis& a) { return a.dilation != 1; });
  if (call.input.type == ElementType::Long || call.geometry.groups > 1 || call.isUntied() || dilated ||
      (call.axes() == 3 && axis->stride > 1)) {
    return false;
  }
  const Winograd winograd(call);
  if (!winograd.isFaster()) return false;
  call.pass == WeightGradient ? winograd.weightGradient() : winograd.produce();
  return true;
}

}  // namespace rk::cpu
