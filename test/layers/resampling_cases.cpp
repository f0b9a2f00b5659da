#include <cmath>

#include "test/layers/planes.hpp"
#include "test/layers/run.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

// taps(size, axis) for each of the last `axes` dimensions.
PlaneRule ruleOf(const Dims& shape, int axes, const std::function<AxisTaps(Index, int)>& taps) {
  PlaneRule rule{shape, {}};
  for (int a = 0; a < axes; ++a) rule.axes.push_back(taps(shape[shape.rank() - axes + a], a));
  return rule;
}

// The amounts are in the C functions' order: before and after the last axis, then the one before it.
LinearCase padding(const Dims& shape, const Dims& amounts, bool reflects) {
  const int axes = amounts.rank() / 2;
  const PlaneRule rule = ruleOf(shape, axes, [&](Index size, int a) {
    AxisTaps taps;
    const int before = 2 * (axes - 1 - a);
    for (Index position = -amounts[before]; position < size + amounts[before + 1]; ++position) {
      const Index edge = std::clamp<Index>(position, 0, size - 1);
      taps.push_back({{reflects ? 2 * edge - position : edge}});
    }
    return taps;
  });
  if (reflects) return {rule, RK_PASSES(SpatialReflectionPadding, amounts)};
  if (axes == 2) return {rule, RK_PASSES(SpatialReplicationPadding, amounts)};
  return {rule, RK_PASSES(VolumetricReplicationPadding, amounts)};
}

LinearCase nearest(const Dims& shape, int axes, Index scale) {
  const PlaneRule rule = ruleOf(shape, axes, [&](Index size, int) {
    AxisTaps taps;
    for (Index position = 0; position < size; ++position) taps.insert(taps.end(), scale, {{position}});
    return taps;
  });
  if (axes == 2) return {rule, RK_PASSES(SpatialUpSamplingNearest, scale)};
  return {rule, RK_PASSES(VolumetricUpSamplingNearest, scale)};
}

// The weight of a pixel at that distance from the point sampled.
double tent(double distance) { return std::max(0.0, 1 - std::abs(distance)); }

LinearCase linear(const Dims& shape, const Dims& sizes) {
  const PlaneRule rule = ruleOf(shape, sizes.rank(), [&](Index size, int a) {
    AxisTaps taps(sizes[a]);
    for (Index o = 0; o < sizes[a]; ++o) {
      const float place = o == 0 ? 0 : std::min(float(size - 1) / float(sizes[a] - 1) * float(o), float(size - 1));
      for (Index position = Index(place); position < smaller(size, Index(place) + 2); ++position) {
        taps[o].push_back({position, tent(place - double(position))});
      }
    }
    return taps;
  });
  if (sizes.rank() == 2) {
    return {rule, RK_CALL(SpatialUpSamplingBilinear_updateOutput, "input", "output", sizes),
            RK_CALL(SpatialUpSamplingBilinear_updateGradInput, "gradOutput", "gradInput", shape, sizes)};
  }
  return {rule, RK_CALL(VolumetricUpSamplingTrilinear_updateOutput, "input", "output", sizes),
          RK_CALL(VolumetricUpSamplingTrilinear_updateGradInput, "gradOutput", "gradInput", shape, sizes)};
}

Case gridSampler(const Dims& shape, Index height, Index width) {
  return {.name = "SpatialGridSamplerBilinear " + shapeText(shape),
          .inputs = {{"input", shape}, {"grid", {shape[0], height, width, 2}, -1.6, 1.6}},
          .forward = {RK_CALL(SpatialGridSamplerBilinear_updateOutput, "input", "grid", "output")},
          .backward = {RK_CALL(SpatialGridSamplerBilinear_updateGradInput, "input", "gradInput", "grid", "gradGrid",
                               "gradOutput")},
          .reference = [=](Data& t) {
            Dense& output = t["output"] = Dense({shape[0], shape[1], height, width});
            for (Index o = 0; o < output.count(); ++o) {
              const Dims at = indicesOf(o, output.shape);
              const double x = (t["grid"].at({at[0], at[2], at[3], 0}) + 1) / 2 * double(shape[3] - 1);
              const double y = (t["grid"].at({at[0], at[2], at[3], 1}) + 1) / 2 * double(shape[2] - 1);
              for (Index row = 0; row < shape[2]; ++row) {
                for (Index column = 0; column < shape[3]; ++column) {
                  output[o] +=
                      tent(x - double(column)) * tent(y - double(row)) * t["input"].at({at[0], at[1], row, column});
                }
              }
            }
          }};
}

const Family resamplingFamily([](Cases& cases) {
  for (const LinearCase& each :
       {padding({2, 4, 5}, {1, 4, 2, 0}, true), padding({2, 9, 4, 5}, {-1, 2, 3, -2}, true),
        padding({2, 3, 37}, {3, 5, 0, 4}, false), padding({3, 6, 4, 2}, {2, -1, -2, 1}, false),
        padding({2, 3, 4, 5}, {1, 2, 3, 0, -1, 4}, false), padding({2, 3, 2, 3, 2}, {0, 0, 1, 1, 2, 0}, false),
        nearest({2, 3, 4}, 2, 3), nearest({2, 9, 3, 2}, 2, 2), nearest({2, 2, 3, 4}, 3, 2),
        nearest({2, 3, 1, 2, 2}, 3, 3), linear({2, 3, 3, 4}, {7, 6}), linear({1, 1, 9, 5}, {4, 1}),
        linear({2, 2, 3, 4}, {3, 4}), linear({2, 2, 2, 3, 4}, {3, 7, 5}), linear({1, 9, 1, 5, 2}, {2, 3, 2})}) {
    cases.push_back(each.layer);
  }
  cases.push_back(gridSampler({2, 3, 4, 5}, 3, 6));
  cases.push_back(gridSampler({1, 2, 1, 3}, 2, 2));
});

}  // namespace

TEST_CASE("resampling is right on planes that are stacked, or cut into tiles along any axis") {
  for (const LinearCase& each :
       {padding({1, 130, 140}, {1, 2, 40, -30}, true), padding({9, 40, 30}, {20, 9, 3, 1}, true),
        padding({1, 20000, 1}, {0, 0, 3, -17000}, false), padding({1, 1, 20000}, {-9000, 5, 0, 0}, false),
        nearest({5, 30, 20}, 2, 2), nearest({17, 40, 9}, 2, 2), linear({2, 32, 3, 2}, {4, 5}),
        linear({1, 1, 5, 9000}, {2, 700}), linear({1, 5, 50, 50}, {37, 60}), linear({1, 3, 9, 14, 15}, {5, 18, 19})}) {
    each.check();
  }
}

TEST_CASE("a grid point far outside the image samples zero, and one that is not finite samples NaN") {
  const Case layer = gridSampler({1, 1, 2, 2}, 1, 4);
  Data data = startingData(layer);
  data["grid"].values = {1e30, 0, 0, -4e9, NAN, 0, 0, HUGE_VAL};
  data["gradOutput"] = Dense({1, 1, 1, 4}, {1, 1, 1, 1});
  Run run(layer, ElementType::Float, data);
  run.forward();
  run.backward();
  CHECK(errorOf(run.get("output").values, {0, 0, NAN, NAN}) == 0);
  CHECK(errorOf(run.get("gradInput").values, {0, 0, 0, 0}) == 0);
}

}  // namespace rk::test
