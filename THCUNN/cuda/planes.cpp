#include "THCUNN/cuda/planes.hpp"

#include "THC/cuda/gather.hpp"
#include "THCUNN/cuda/plane_jobs.hpp"
#include "generic/engines/axis_terms.hpp"
#include "generic/engines/dense.hpp"

namespace rk::cuda {
namespace {

using ops::planeAxes;

// Calls write(view) on contiguous memory of that type, which becomes the result.
template <class Write>
void writeDenseAs(ElementType type, const View<Cuda>& result, const Write& write) {
  if (type == result.type) return writeDense(result, write);
  const Temp<Cuda> values(result.device, type, result.shape);
  write(values);
  copy(result, values);
}

// Large windows take a block each, unless they overlap enough for a thread each to fill the card.
bool needsBlocks(Index tapsEach, Index results, Index sources) {
  constexpr Index fewestTaps = 128;
  constexpr Index resultsToFillCard = Index{1} << 18;
  return tapsEach >= fewestTaps && (results < resultsToFillCard || results <= 2 * sources / tapsEach);
}

// The matrices of all three axes.
class Separable {
  using Row = SeparableJob::Row;
  using Term = SeparableJob::Term;

 public:
  template <class Axis>
  Separable(const Axis (&axes)[planeAxes], Direction direction) : direction_(direction) {
    for (int a = planeAxes - 1; a >= 0; --a) {
      const Axis& axis = axes[a];
      require(larger(axis.input, axis.output) < INT_MAX, "an axis of {} or {} elements is too long", axis.input,
              axis.output);
      sourceStride_[a] = sourcePlaneSize_;
      sourcePlaneSize_ *= direction == Direction::Forward ? axis.input : axis.output;
      rows_[a] = tabulate(axis, direction, terms_[a], Row{.firstTerm = 0, .terms = 0, .divisor = 1});
    }
  }

  void divideOutputs(int a, const ops::WindowAxis& axis, bool countPadding) {
    if (direction_ == Direction::Forward) {
      for (Index o = 0; o < axis.output; ++o) rows_[a][o].divisor = int(axis.divisor(o, countPadding));
    } else {
      for (Term& term : terms_[a]) term.weight /= double(axis.divisor(term.source, countPadding));
    }
  }

  void apply(const View<Cuda>& result, const View<Cuda>& source, const int* positions = nullptr) const {
    const ElementType type = result.type == source.type ? result.type : computeType(result.type);
    const Temp<Cuda> from = contiguous(source, type);
    const Bundles bundles(std::ssize(rows_[0]), std::ssize(rows_[1]), std::ssize(rows_[2]), result.count());
    SeparableJob job{bundles, type, nullptr, from.data, sourcePlaneSize_, {}, nullptr, positions, false};
    Index tapsEach = 1;
    for (int a = 0; a < planeAxes; ++a) tapsEach *= std::ssize(terms_[a]) / std::ssize(rows_[a]);
    job.blockToResult = !positions && needsBlocks(tapsEach, result.count(), source.count());
    const Scratch<Cuda> tables = upload(result.device, job);
    writeDenseAs(type, result, [&](const View<Cuda>& to) {
      job.result = to.data;
      start(to.device, job);
    });
  }

 private:
  // One transfer holds everything: the terms of each axis, then the rows of each.
  Scratch<Cuda> upload(Device device, SeparableJob& job) const {
    std::vector<Term> terms;
    std::vector<Row> rows;
    for (int a = 0; a < planeAxes; ++a) {
      for (const Row& row : rows_[a]) rows.push_back({row.firstTerm + std::ssize(terms), row.terms, row.divisor});
      for (const Term& term : terms_[a]) terms.push_back({term.source * sourceStride_[a], term.weight});
    }
    const auto termBytes = Index(terms.size() * sizeof(Term));
    std::vector<std::byte> bytes(termBytes + rows.size() * sizeof(Row));
    std::ranges::copy(std::as_bytes(std::span(terms)), bytes.begin());
    std::ranges::copy(std::as_bytes(std::span(rows)), bytes.begin() + termBytes);
    Scratch<Cuda> tables(device, std::ssize(bytes));
    copyToDevice(device, tables.get(), bytes.data(), std::ssize(bytes));
    job.terms = tables.get<Term>();
    job.rows[0] = reinterpret_cast<const Row*>(tables.get() + termBytes);
    for (int a = 1; a < planeAxes; ++a) job.rows[a] = job.rows[a - 1] + rows_[a - 1].size();
    return tables;
  }

  Direction direction_;
  Index sourceStride_[planeAxes]{};
  Index sourcePlaneSize_ = 1;
  std::vector<Row> rows_[planeAxes];
  std::vector<Term> terms_[planeAxes];
};

// For positions that may lie anywhere in their planes. The last argument is planes x pooled elements.
void routeAnywhere(Routing routing, const View<Cuda>& result, const View<Cuda>& source, const View<Cuda>& positions) {
  const Temp<Cuda> index = copyOf(positions, ElementType::Long);
  const auto asPlanes = [&](const View<Cuda>& view) { return index.shape.with(1, view.count() / index.size(0)); };
  const Temp<Cuda> from = reshaped(source, asPlanes(source));
  const Dims shape = asPlanes(result);
  if (routing == Routing::Add) {
    const Temp<Cuda> sums(result.device, computeType(result.type), shape.with(1, shape[1] + 1));
    copy(sums, 0.0);
    scatterAdd<Cuda>(sums, 1, index, contiguous<Cuda>(from, sums.type));
    return copy(result, sums.narrow(1, 0, shape[1]));
  }
  writeDenseAs(source.type, result, [&](const View<Cuda>& to) {
    if (routing == Routing::Fetch) return gather<Cuda>(to.reshape(shape), from, 1, index);
    copy(to, 0.0);
    scatter<Cuda>(to.reshape(shape), 1, index, from);
  });
}

// The images and the grid in the type to compute in.
struct Sampling {
  Temp<Cuda> images;
  Temp<Cuda> points;

  Sampling(const View<Cuda>& input, const View<Cuda>& grid)
      : images(contiguous(input, computeType(input.type))), points(contiguous(grid, images.type)) {}

  GridJob job() const {
    return {images.size(0),
            Divisor(images.size(1)),
            Divisor(points.size(1) * points.size(2)),
            images.size(2),
            images.size(3),
            images.type,
            images.data,
            points.data};
  }
};

}  // namespace

void runWindowMax(Device device, const ops::Window& window, ops::IndexEncoding encoding, const View<Cuda>& output,
                  const View<Cuda>& indices, const View<Cuda>& input, const View<Cuda>* samples) {
  const Temp<Cuda> source = contiguous(input, output.type);
  const std::optional<Temp<Cuda>> draws = samples ? std::optional(contiguous(*samples, output.type)) : std::nullopt;
  const IndexedWindow indexed(window, encoding);
  // Each plane has fractional windows of its own.
  const Bundles bundles = indexed.outputs(output.count(), draws ? 1 : Bundles::width);
  Index tapsEach = 1;
  for (const ops::WindowAxis& axis : window.axis) tapsEach *= draws ? axis.kernel : axis.span(axis.output / 2).count;
  writeDense(output, [&](const View<Cuda>& values) {
    writeDense(indices, [&](const View<Cuda>& codes) {
      start(device,
            MaximaJob{bundles, indexed, values.type, values.data, reinterpret_cast<Index*>(codes.data), source.data,
                      draws ? draws->data : nullptr, draws ? int(draws->count() / bundles.planes) : 0,
                      needsBlocks(tapsEach, output.count(), input.count())});
    });
  });
}

void runWindowSum(Device, const ops::Window& window, rk::Divisor divisor, Direction direction, const View<Cuda>& result,
                  const View<Cuda>& source) {
  Separable sums(window.axis, direction);
  for (int a = 0; a < planeAxes && divisor != rk::Divisor::One; ++a) {
    sums.divideOutputs(a, window.axis[a], divisor == rk::Divisor::PaddedElements);
  }
  sums.apply(result, source);
}

void runIndexed(Device device, const ops::Window& window, ops::IndexEncoding encoding, Routing routing,
                const View<Cuda>& result, const View<Cuda>& source, const View<Cuda>& indices) {
  require(window.inputCount() < INT_MAX, "a plane of {} elements is too large to index", window.inputCount());
  const IndexedWindow indexed(window, encoding);
  const Bundles bundles = indexed.outputs(indices.count() / indexParts(encoding), Bundles::width);
  const Temp<Cuda> codes = contiguous(indices);
  const Temp<Cuda> positions(device, ElementType::Int, {bundles.planes, window.outputCount()});
  const Temp<Cuda> report(device, ElementType::Long, {2});
  const bool knowsWindows = routing == Routing::Add && window.axis[2].rule != ops::WindowAxis::Fractional;
  copy(report, 0L);
  start(device,
        DecodingJob{bundles, indexed, routing == Routing::Add, knowsWindows, reinterpret_cast<int*>(positions.data),
                    reinterpret_cast<DecodingJob::Findings*>(report.data), reinterpret_cast<const Index*>(codes.data)});
  DecodingJob::Findings findings{};
  copyToHost(device, &findings, report.data, sizeof findings);
  if (findings.invalid > 0) {
    Index index = 0;
    copyToHost(device, &index, codes.data + (findings.invalid - 1) * sizeof index, sizeof index);
    failOnIndex(window, findings.invalid - 1, index);
  }
  if (!knowsWindows || findings.strays) return routeAnywhere(routing, result, source, positions);
  Separable(window.axis, Direction::Transposed).apply(result, source, reinterpret_cast<int*>(positions.data));
}

void runResample(Device, const ops::Resampling& resampling, Direction direction, const View<Cuda>& result,
                 const View<Cuda>& source) {
  Separable(resampling.axis, direction).apply(result, source);
}

void runGridSample(Device device, const View<Cuda>& output, const View<Cuda>& input, const View<Cuda>& grid) {
  const Sampling sampling(input, grid);
  writeDenseAs(sampling.images.type, output,
               [&](const View<Cuda>& to) { startSampling(device, sampling.job(), to.data); });
}

void runGridGradients(Device device, const View<Cuda>& gradInput, const View<Cuda>& gradGrid,
                      const View<Cuda>& gradOutput, const View<Cuda>& input, const View<Cuda>& grid) {
  const Sampling sampling(input, grid);
  const GridJob job = sampling.job();
  const Temp<Cuda> gradient = contiguous(gradOutput, job.type);
  const Temp<Cuda> shares(device, job.type,
                          {job.samples, input.size(1), ops::GridCell<float>::corners * job.points.value()});
  const Temp<Cuda> pixels(device, ElementType::Long, shares.shape.with(1, 1));
  writeDenseAs(job.type, gradGrid, [&](const View<Cuda>& to) {
    startGridGradients(device, job, to.data, shares.data, reinterpret_cast<Index*>(pixels.data), gradient.data);
  });
  writeDenseAs(job.type, gradInput, [&](const View<Cuda>& to) {
    copy(to, 0.0);
    scatterAdd<Cuda>(to.reshape(shares.shape.with(2, job.height * job.width)), 2, pixels.expand(shares.shape), shares);
  });
}

}  // namespace rk::cuda
