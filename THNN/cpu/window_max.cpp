// The maxima of windows, and the moves that their stored indices direct.
#include <cstring>
#include <vector>

#include "TH/cpu/parallel.hpp"
#include "THNN/cpu/planes.hpp"
#include "THNN/cpu/tiling.hpp"

namespace rk::cpu {
namespace {

using ops::IndexEncoding;
using ops::planeAxes;

// The span of every window along every axis.
class Spans {
 public:
  explicit Spans(const ops::Window& window)
      : window_(window), spans_(window.axis[0].output + window.axis[1].output + window.axis[2].output) {
    fill([](const ops::WindowAxis& axis, int, Index o) { return axis.span(o); });
  }

  template <class T>
  void drawFrom(const T* samples) {
    fill([&](const ops::WindowAxis& axis, int a, Index o) {
      return axis.rule == axis.Fractional ? axis.fractionalSpan(o, samples[planeAxes - 1 - a]) : axis.span(o);
    });
  }

  const ops::Span* along(int a) const { return a == 0 ? spans_.data() : along(a - 1) + window_.axis[a - 1].output; }

  Range reach(int a, Range outputs) const {
    const ops::WindowAxis& axis = window_.axis[a];
    if (axis.rule == axis.Fractional) return {0, axis.input};
    Range hull{axis.input, 0};
    for (const ops::Span& span : std::span(along(a) + outputs.begin, outputs.size())) {
      if (span.count == 0) continue;
      hull = {smaller(hull.begin, span.first), larger(hull.end, span.first + (span.count - 1) * axis.dilation + 1)};
    }
    return hull;
  }

 private:
  template <class Rule>
  void fill(const Rule& rule) {
    ops::Span* span = spans_.data();
    for (int a = 0; a < planeAxes; ++a) {
      for (Index o = 0; o < window_.axis[a].output; ++o) *span++ = rule(window_.axis[a], a, o);
    }
  }

  const ops::Window& window_;
  std::vector<ops::Span> spans_;
};

// Drops the last axis, and leads with one of size one.
template <class T>
void shiftAxes(T (&axes)[planeAxes]) {
  axes[2] = axes[1];
  axes[1] = axes[0];
  axes[0] = {};
}

struct IndexedPlanes {
  const ops::Window& window;
  IndexEncoding encoding;
  Routing routing;
  const Index* indices;
  Index planes;
  std::optional<Spans> spans = encoding == IndexEncoding::Position ? std::nullopt : std::optional(Spans(window));

  template <class T>
  void run(T* to, const T* from) const {
    const Index whole = window.inputCount();
    const Index planesAtOnce = larger(1, 2048 / whole);  // zeroed together, and still in the cache afterwards
    parallelFor(planes, whole + 8 * window.outputCount(), [&](Index begin, Index end) {
      if (routing == Routing::Fetch) return each({begin, end}, [=](Index i, Index at) { to[i] = from[at]; });
      for (Index first = begin; first < end; first += planesAtOnce) {
        const Range some{first, smaller(end, first + planesAtOnce)};
        std::memset(to + first * whole, 0, some.size() * whole * sizeof(T));
        if (routing == Routing::Add) {
          each(some, [=](Index i, Index at) { to[at] += from[i]; });
        } else {
          each(some, [=](Index i, Index at) { to[at] = from[i]; });
        }
      }
    });
  }

 private:
  [[gnu::cold, gnu::noinline]] void requireNowhere(Index i, Index position) const {
    if (position != 0 || routing != Routing::Add) failOnIndex(window, i, indices[i]);
  }

  // Calls move(place among the pooled planes, place among the whole ones) for each index that points somewhere.
  template <class Move>
  void each(Range some, const Move move) const {
    const Index whole = window.inputCount();
    const auto follow = [=, this](Index plane, Index i, Index position) __attribute__((always_inline)) {
      if (size_t(position - 1) >= size_t(whole)) return requireNowhere(i, position);
      move(i, plane * whole + position - 1);
    };
    switch (encoding) {
      case IndexEncoding::FrameTap: return decode<IndexEncoding::FrameTap>(some, follow);
      case IndexEncoding::PackedTaps: return decode<IndexEncoding::PackedTaps>(some, follow);
      case IndexEncoding::TapPerAxis: return decode<IndexEncoding::TapPerAxis>(some, follow);
      case IndexEncoding::Position: break;
    }
    const Index* index = indices;
    for (Index p = some.begin, pooled = window.outputCount(); p < some.end; ++p) {
#pragma GCC unroll 2
      for (Index i = p * pooled; i < (p + 1) * pooled; ++i) follow(p, i, index[i]);
    }
  }

  template <IndexEncoding stored, class Follow>
  void decode(Range some, const Follow follow) const {
    const auto along = [&](int a) { return std::span(spans->along(a), window.axis[a].output); };
    const std::span<const ops::Span> axis[] = {along(0), along(1), along(2)};
    const Index* index = indices;
    const Index partStride = planes * window.outputCount();
    for (Index p = some.begin, i = p * window.outputCount(); p < some.end; ++p) {
      for (const ops::Span z : axis[0]) {
        for (const ops::Span y : axis[1]) {
          const ops::IndexDecoder<stored> decoder(window, z, y);
          for (const ops::Span& x : axis[2]) {
            follow(p, i, decoder.position(x, index + i, partStride));
            ++i;
          }
        }
      }
    }
  }
};

}  // namespace

void runWindowMax(Device, const ops::Window& given, IndexEncoding encoding, const View<Cpu>& output,
                  const View<Cpu>& indices, const View<Cpu>& input, const View<Cpu>* samples) {
  const DenseResult values(output);
  const DenseResult codes(indices);
  const Temp<Cpu> source = contiguous(input, values.type);
  const std::optional<Temp<Cpu>> draws = samples ? std::optional(contiguous(*samples, values.type)) : std::nullopt;
  const TileKernels& kernels = tileKernels(values.type);

  // A last axis that is left alone, such as the features of a sequence, fills vectors as it lies.
  ops::Window window = given;
  ops::IndexForm forms[] = {indexForm(encoding, window, 0), indexForm(encoding, window, 1)};
  const bool lastInLanes = window.axis[2].isIdentity() && encoding != IndexEncoding::Position;
  const Index interleaved = lastInLanes ? window.axis[2].input : 1;
  if (lastInLanes) {
    shiftAxes(window.axis);
    for (ops::IndexForm& form : forms) shiftAxes(form.perTap);
  }

  const Index bytes = sizeOf(values.type);
  Index planes = source.count() / window.inputCount();
  // Each plane has fractional windows of its own, and a few planes do not repay a whole vector.
  const Index lanes = draws || (interleaved > 1 ? interleaved : planes) <= kernels.lanes / 4 ? 1 : kernels.lanes;
  ops::WindowAxis* axis = window.axis;
  if (axis[0].isIdentity() && axis[0].input == 1 && !draws && interleaved == 1) {
    axis[0].input = axis[0].output = planesToStack(planes, lanes, window.inputCount() * bytes);
    planes /= axis[0].input;
    forms[0].perPosition[0] = 0;
  }
  const Planes from{source.data, bytes, {axis[0].input, axis[1].input, axis[2].input}};
  const Planes to{values.data, bytes, {axis[0].output, axis[1].output, axis[2].output}};
  const Index cost = axis[0].kernel * axis[1].kernel * axis[2].kernel * (lanes == 1 ? 8 : 1);
  const Spans shared(window);

  const auto pool = [&](const TileTask& task, const Spans& spans) {
    const Tile tile = task.load(from, task.buffer(0));
    const Tile maxima = task.prepare(to, task.buffer(1));
    for (int part = 0; part < indexParts(encoding); ++part) {
      const Planes where{codes.data + part * values.count() * sizeof(Index), sizeof(Index), to.size};
      const Tile places = task.prepare(where, task.buffer(2));
      const MaxWindows windows{{spans.along(0), spans.along(1), spans.along(2)},
                               {axis[0].dilation, axis[1].dilation, axis[2].dilation},
                               forms[part]};
      kernels.maxima(windows, maxima, reinterpret_cast<Index*>(places.data), tile);
      task.store(where, places);
    }
    task.store(to, maxima);
  };
  Tiling{planes, interleaved, lanes, bytes, to.size, cost}.run(
      [&](int a, Range outputs) { return shared.reach(a, outputs); },
      [&](const TileTask& task) {
        if (!draws) return pool(task, shared);
        Spans own = shared;
        const std::byte* sample = draws->data + task.plane * (draws->count() / planes) * bytes;
        values.type == ElementType::Double ? own.drawFrom(reinterpret_cast<const double*>(sample))
                                           : own.drawFrom(reinterpret_cast<const float*>(sample));
        pool(task, own);
      });
  values.commit();
  codes.commit();
}

void runIndexed(Device, const ops::Window& window, IndexEncoding encoding, Routing routing, const View<Cpu>& result,
                const View<Cpu>& source, const View<Cpu>& indices) {
  const DenseResult to(result);
  const Temp<Cpu> from = contiguous(source, to.type);
  const Temp<Cpu> codes = contiguous(indices);
  const IndexedPlanes planes{window, encoding, routing, reinterpret_cast<const Index*>(codes.data),
                             codes.count() / indexParts(encoding) / window.outputCount()};
  if (to.type == ElementType::Double) {
    planes.run(reinterpret_cast<double*>(to.data), reinterpret_cast<const double*>(from.data));
  } else {
    planes.run(reinterpret_cast<float*>(to.data), reinterpret_cast<const float*>(from.data));
  }
  to.commit();
}

}  // namespace rk::cpu
