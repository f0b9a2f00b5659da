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

  template <class T>
  void run(T* result, const T* source) const {
    const Index whole = window.inputCount();
    const Index pooled = window.outputCount();
    const Index planesAtOnce = larger(1, 2048 / whole);  // zeroed together, and still in the cache afterwards
    const std::optional<Spans> spans =
        encoding == IndexEncoding::Position ? std::nullopt : std::optional(Spans(window));
    parallelFor(planes, whole + 8 * pooled, [&](Index begin, Index end) {
      for (Index p = begin, zeroed = begin; p < end; ++p) {
        const T* from = source + p * (routing == Routing::Fetch ? whole : pooled);
        T* to = result + p * (routing == Routing::Fetch ? pooled : whole);
        if (routing == Routing::Fetch) {
          each(p, spans, [=](Index i, Index at) { to[i] = from[at]; });
          continue;
        }
        if (p == zeroed) {
          zeroed = smaller(end, p + planesAtOnce);
          std::memset(to, 0, (zeroed - p) * whole * sizeof(T));
        }
        if (routing == Routing::Add) {
          each(p, spans, [=](Index i, Index at) { to[at] += from[i]; });
        } else {
          each(p, spans, [=](Index i, Index at) { to[at] = from[i]; });
        }
      }
    });
  }

 private:
  // Calls move(place in the pooled plane, place in the whole one) for each index that points somewhere.
  template <class Move>
  [[gnu::always_inline]] void each(Index plane, const std::optional<Spans>& spans, const Move& move) const {
    const Index pooled = window.outputCount();
    const Index* index = indices + plane * pooled;
    const auto follow = [&, whole = size_t(window.inputCount())](Index i, Index position) {
      if (size_t(position - 1) < whole) [[likely]] {
        move(i, position - 1);
      } else if (position != 0 || routing != Routing::Add) {
        fail("indices: invalid max index {} in plane {}", index[i], plane + 1);
      }
    };
    switch (encoding) {
      case IndexEncoding::Position:
#pragma GCC unroll 4
        for (Index i = 0; i < pooled; ++i) follow(i, index[i]);
        return;
      case IndexEncoding::FrameTap: return decode<IndexEncoding::FrameTap>(*spans, index, follow);
      case IndexEncoding::PackedTaps: return decode<IndexEncoding::PackedTaps>(*spans, index, follow);
      case IndexEncoding::TapPerAxis: return decode<IndexEncoding::TapPerAxis>(*spans, index, follow);
    }
  }

  template <IndexEncoding stored, class Follow>
  void decode(const Spans& spans, const Index* index, const Follow& follow) const {
    const auto along = [&](int a) { return std::span(spans.along(a), window.axis[a].output); };
    const Index partStride = planes * window.outputCount();
    Index i = 0;
    for (const ops::Span z : along(0)) {
      for (const ops::Span y : along(1)) {
        for (const ops::Span x : along(2)) {
          follow(i, ops::decodeIndex<stored>(window, z, y, x, index + i, partStride));
          ++i;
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

  const ops::WindowAxis* axis = window.axis;
  const Index bytes = sizeOf(values.type);
  const Index planes = source.count() / window.inputCount();
  const Planes from{source.data, bytes, {axis[0].input, axis[1].input, axis[2].input}};
  const Planes to{values.data, bytes, {axis[0].output, axis[1].output, axis[2].output}};
  const Index lanes = draws || planes == 1 ? 1 : kernels.lanes;  // each plane has fractional windows of its own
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
