// A batch of sparse vectors, and the products that SparseLinear and IndexLinear share.
#pragma once

#include "generic/engines/output.hpp"
#include "generic/engines/sparse.hpp"
#include "generic/nn/checks.hpp"
#include "generic/nn/gradients.hpp"

namespace rk::nn {

// `indices` are contiguous and Long.
template <class D>
Picks<D> checkedPicks(const char* name, Temp<D> indices, Index base, Index rows) {
  if (indices.count() > 0) {
    const auto bounds = reduceAll(ops::Bounds<long>{}, indices);
    const bool tooLow = bounds[0] < base;
    require(!tooLow && size_t(bounds[1] - base) < size_t(rows), "index out of bound: {} {} is not between {} and {}",
            name, bounds[tooLow ? 0 : 1], base, base + rows - 1);
  }
  return {std::move(indices), base};
}

// Each entry has a key, which names a row of a table, and a value.
template <class D>
struct SparseEntries {
  Picks<D> keys;
  Temp<D> values;  // contiguous
  bool skipsZeros = false;

  ops::RowUpdate update(Index width, const ops::PickedRows& target, const ops::PickedRows& source,
                        double scale = 1) const {
    return {.type = values.type,
            .count = values.count(),
            .width = width,
            .target = target,
            .source = source,
            .values = values.data,
            .skipsZeros = skipsZeros,
            .scale = scale};
  }
};

// output[sample] = bias + the sum of value * table[key] over the sample's entries
template <class D>
void sparseProduct(const View<D>& output, const SparseEntries<D>& entries, const Picks<D>& samples,
                   const View<D>& table, const View<D>& bias) {
  copy(output, bias.expand(output.shape));
  runRowUpdate(output.device, entries.update(output.size(1), rowsOf(output, samples), rowsOf(table, entries.keys)));
}

// As a matrix. A single sample's may be a vector.
template <class D>
View<D> sparseGradOutput(AnyTensor<D> gradOutput, Index batch, Index width) {
  if (batch > 1 || !gradOutput.hasShape({width})) requireShape("gradOutput", gradOutput, {batch, width});
  return asBatch(gradOutput.view(), 1);
}

template <class D, class Term>
void addScaled(AnyTensor<D> sum, double scale, const Term& term) {
  if (sum.type == ElementType::Double) {
    map(ops::AddScaled<double>{}, sum, sum, scale, term);
  } else {
    map(ops::AddScaled<float>{}, sum, sum, float(scale), term);
  }
}

}  // namespace rk::nn
