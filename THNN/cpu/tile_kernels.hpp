// The loops of the window and resample engines. They work on tiles: a box of positions, in row-major order,
// each holding the values of `lanes` planes. With a plane in every lane of a vector, any window on planes of
// any size is the plain scalar loop.
#pragma once

#include "TH/cpu/isa.hpp"
#include "generic/ops/window.hpp"

namespace rk::cpu {

struct Range {
  Index begin;
  Index end;

  RK_INLINE Index size() const { return end - begin; }
};

struct Box {
  Range axis[ops::planeAxes];

  RK_INLINE Index count() const { return axis[0].size() * axis[1].size() * axis[2].size(); }
};

struct Tile {
  std::byte* data;
  Box box;
  Index lanes;  // one, or a whole vector
};

struct MaxWindows {
  const ops::Span* spans[ops::planeAxes];
  Index dilation[ops::planeAxes];
  ops::IndexForm form;
};

// A sparse matrix that maps one axis.
struct AxisMap {
  struct Term {
    Index source;
    double weight;
  };
  struct Row {
    Index firstTerm;
    Index terms;
    Index run;  // how many rows, from this one on, are each the one before moved by one
  };

  const Row* rows;
  const Term* terms;
  bool weighted;  // if not, every weight is one
};

struct TileKernels {
  Index lanes;
  // `indices` is laid out as `to` is.
  void (*maxima)(const MaxWindows& windows, const Tile& to, Index* indices, const Tile& from);
  // The boxes differ only along `axis`.
  void (*mapAxis)(const AxisMap& map, int axis, const Tile& to, const Tile& from);
  // Divides each position by the product of its axes' factors.
  void (*divide)(const double* const* factors, const Tile& to, const Tile& from);
};

template <Isa isa, class T>
struct TileKernelsFor {
  static const TileKernels entry;
};

}  // namespace rk::cpu
