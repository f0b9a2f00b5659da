// What the window and resample drivers and their kernels agree on. All memory is contiguous.
#pragma once

#include "THC/cuda/convolution/small_divisor.hpp"
#include "THC/cuda/device.hpp"
#include "THC/cuda/divisor.hpp"
#include "generic/ops/window.hpp"

namespace rk::cuda {

// A thread takes the same place in several planes, so that it finds its way once and has many reads under way.
// Thread t has the elements t, t + threads, ... of the result.
struct Bundles {
  static constexpr int width = 8;

  struct Place {
    Index along[ops::planeAxes];
    Index plane;
  };

  Divisor size[ops::planeAxes];  // of a plane of the result
  Index planes;
  Index planesApart;  // within a bundle
  Index threads;

  Bundles(Index depth, Index height, Index length, Index elements, int mostPlanes = width)
      : size{Divisor(depth), Divisor(height), Divisor(length)},
        planes(elements / planeSize()),
        planesApart(ceilDiv(planes, mostPlanes)),
        threads(planesApart * planeSize()) {}

  RK_INLINE Index planeSize() const { return size[0].value() * size[1].value() * size[2].value(); }
  RK_INLINE Index elements() const { return planes * planeSize(); }
  RK_INLINE bool holds(const Place& place, int member) const { return place.plane + member * planesApart < planes; }

  RK_INLINE Place placeOf(Index element) const {
    const Index x = size[2].peel(element);
    const Index y = size[1].peel(element);
    const Index z = size[0].value() > 1 ? size[0].peel(element) : 0;
    return {{z, y, x}, element};
  }
};

// A sparse matrix for each axis, in device memory.
struct SeparableJob {
  struct alignas(16) Row {
    Index firstTerm;
    int terms;
    int divisor;
  };
  struct alignas(16) Term {
    Index source;
    double weight;
  };

  Bundles bundles;
  ElementType type;
  void* result;
  const void* source;
  Index sourcePlaneSize;
  const Row* rows[ops::planeAxes];
  const Term* terms;  // their sources are offsets within a plane
  // If not null, a source counts only for the result whose position in its plane, from 1, is given here.
  const int* positions;
  bool blockToResult;
};

// Its input plane has fewer than 2^31 elements.
struct IndexedWindow : ops::Window {
  struct Coordinates {
    int along[ops::planeAxes];
  };

  ops::IndexEncoding encoding;
  SmallDivisor height;
  SmallDivisor length;

  IndexedWindow(const ops::Window& window, ops::IndexEncoding encoding)
      : ops::Window(window), encoding(encoding), height(axis[1].input), length(axis[2].input) {}

  RK_INLINE Coordinates locate(int position) const {
    const int x = length.peel(position);
    const int y = height.peel(position);
    return {{position, y, x}};
  }

  Bundles outputs(Index elements, int mostPlanes) const {
    return {axis[0].output, axis[1].output, axis[2].output, elements, mostPlanes};
  }
};

struct MaximaJob {
  Bundles bundles;
  IndexedWindow window;
  ElementType type;
  void* output;
  Index* indices;
  const void* input;
  const void* samples;  // null unless the windows are fractional
  int samplesEach;
  bool blockToResult;
};

// Turns stored indices into positions within a plane, from 1. One that points nowhere comes just after the plane.
struct DecodingJob {
  struct Findings {
    Index invalid;  // the number, from 1, of some invalid index
    Index strays;   // whether a position lies outside its window
  };

  Bundles bundles;
  IndexedWindow window;
  bool mayPointNowhere;
  bool findsStrays;
  int* positions;
  Findings* findings;
  const Index* indices;
};

// In float or double.
struct GridJob {
  Index samples;
  Divisor channels;
  Divisor points;
  Index height;
  Index width;
  ElementType type;
  const void* input;
  const void* grid;
};

void start(Device, const SeparableJob& job);
void start(Device, const MaximaJob& job);
void start(Device, const DecodingJob& job);

void startSampling(Device, const GridJob& job, void* output);
// Lists what each point adds to the gradients of its four pixels, and for each sample their positions from 1.
void startGridGradients(Device, const GridJob& job, void* gradGrid, void* shares, Index* pixels,
                        const void* gradOutput);

}  // namespace rk::cuda
