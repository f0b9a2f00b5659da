// Window sums and resamplings are linear, and act on each axis alone. So each is a sparse matrix for every axis, and
// its backward pass is the same with the matrices transposed.
#pragma once

#include <vector>

#include "generic/engines/resample.hpp"

namespace rk {

// Both call add(input position, weight) for everything that output o is the sum of.
template <class Add>
void forTermsOf(const ops::WindowAxis& axis, Index o, const Add& add) {
  const ops::Span span = axis.span(o);
  for (Index k = 0; k < span.count; ++k) add(span.first + k * axis.dilation, 1.0);
}

template <class Add>
void forTermsOf(const ops::ResampleAxis& axis, Index o, const Add& add) {
  const auto [position, fraction] = axis.source(o);
  add(position, 1.0 - fraction);
  if (fraction > 0) add(position + 1, double(fraction));
}

// Makes a Row {firstTerm, terms} for each result, and appends its Terms {source, weight} in ascending order.
template <class Axis, class Row, class Term>
std::vector<Row> tabulate(const Axis& axis, Direction direction, std::vector<Term>& terms, Row blank) {
  const bool forward = direction == Direction::Forward;
  std::vector<Row> rows(forward ? axis.output : axis.input, blank);
  const auto each = [&](const auto& visit) {
    for (Index o = 0; o < axis.output; ++o) {
      forTermsOf(axis, o, [&](Index i, double weight) { visit(rows[forward ? o : i], forward ? i : o, weight); });
    }
  };
  each([](Row& row, Index, double) { ++row.terms; });
  auto total = Index(terms.size());
  for (Row& row : rows) row.firstTerm = std::exchange(total, total + std::exchange(row.terms, 0));
  terms.resize(total);
  each([&](Row& row, Index source, double weight) { terms[row.firstTerm + row.terms++] = {source, weight}; });
  return rows;
}

}  // namespace rk
