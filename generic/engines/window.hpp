// The window engine: a bounds rule for each axis (generic/ops/window.hpp), a reducer, and for maxima an
// index encoding. A view is read in row-major order as a list of planes of the window's input or output
// size. Views may have any strides and floating types; the result's type decides the arithmetic, and it
// must overlap nothing (see Output).
//
// A device supplies runWindowMax(), runWindowSum() and runIndexed().
#pragma once

#include <climits>

#include "generic/core/error.hpp"
#include "generic/core/view.hpp"
#include "generic/ops/window.hpp"

namespace rk {

// A linear map from input to output, or its transpose, which is its backward pass.
enum class Direction { Forward, Transposed };

// What a window's sum is divided by: nothing, its elements, or those and its padding.
enum class Divisor { One, Elements, PaddedElements };

// Takes the first of the greatest elements and passes over NaN; a window with nothing else gives minus
// infinity and no index. `indices` is long, and holds each part for all planes before the next part.
// The Fractional rule needs `samples`: for each plane a value from 0 to 1 for each axis, the last axis first.
template <class D>
void windowMax(const ops::Window& window, ops::IndexEncoding encoding, const View<D>& output, const View<D>& indices,
               const View<D>& input, const View<D>* samples = nullptr) {
  require(window.inputCount() < INT_MAX, "input: a plane of {} elements is too large to pool", window.inputCount());
  runWindowMax(output.device, window, encoding, output, indices, input, samples);
}

template <class D>
void windowSum(const ops::Window& window, Divisor divisor, Direction direction, const View<D>& result,
               const View<D>& source) {
  runWindowSum(result.device, window, divisor, direction, result, source);
}

enum class Routing {
  Add,    // each pooled value is added where its index points, if anywhere; the rest is zero
  Place,  // it is stored there, the last one winning; the rest is zero
  Fetch,  // it is read from there
};

[[noreturn]] inline void failOnIndex(const ops::Window& window, Index element, Index index) {
  fail("indices: invalid max index {} in plane {}", index, element / window.outputCount() + 1);
}

// Moves values between pooled planes and whole ones. Fails on an index that points outside its window
// (outside its plane, for a Position), and except for Add on one that points nowhere.
template <class D>
void followIndices(const ops::Window& window, ops::IndexEncoding encoding, Routing routing, const View<D>& result,
                   const View<D>& source, const View<D>& indices) {
  runIndexed(result.device, window, encoding, routing, result, source, indices);
}

}  // namespace rk
