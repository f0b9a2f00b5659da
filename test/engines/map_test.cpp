#include <cmath>

#include "generic/ops/arithmetic.hpp"
#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

using enum ElementType;

Dims randomShape(Random& random) {
  const int rank = int(random.between(1, 5));
  return random.shape(rank, rank == 1 ? 5000 : rank == 2 ? 90 : 7);
}

TEST_CASE("a copy converts between any two types and layouts") {
  Random random(1);
  for (const ElementType to : everyType) {
    for (const ElementType from : everyType) {
      for (int round = 0; round < 4; ++round) {
        CAPTURE(to, from, round);
        const Dims shape = randomShape(random);
        const Array source = random.anyLayout(from, shape, -300, 300);
        const Array result = random.anyLayout(to, shape);
        Values want = source.values();
        for (double& value : want) value = storedAs(to, value);
        copy(result, source);
        CHECK(errorOf(result.values(), want) == 0);
      }
    }
  }
}

TEST_CASE("a map matches a plain loop on operands of any layout and of equal counts") {
  Random random(2);
  for (const ElementType type : everyType) {
    for (int round = 0; round < 40; ++round) {
      const Dims shape = randomShape(random);
      const Dims regrouped = round % 3 ? shape : Dims{shape.back(), elementCount(shape) / shape.back()};
      const Dims thinned = shape.with(int(random.between(0, shape.rank() - 1)), 1);
      CAPTURE(type, shapeText(shape), round);
      const Array a = random.anyLayout(type, regrouped, -9, 9);
      const Array b = random.anyLayout(type, round % 4 ? shape : thinned, -9, 9);
      const Array result = random.anyLayout(type, shape);
      const View<Cpu> expanded = b.view().expand(shape);
      Values want = a.values();
      for (size_t i = 0; const double value : valuesOf(expanded)) want[i] = storedAs(type, want[i] + 2 * value), ++i;
      visitType(type, [&]<class T>(T) { map(ops::AddScaled<Compute<T>>{}, result, a, 2, expanded); });
      CHECK(errorOf(result.values(), want) == 0);
    }
  }
}

TEST_CASE("large maps are right when threads share them or results are streamed") {
  for (const Index count : {Index{100003}, (Index{41} << 20) / 8 + 5}) {
    const Temp<Cpu> memory({}, Double, {2, count + 1});
    const View<Cpu> a = memory.select(0, 0).narrow(0, 0, count);
    const View<Cpu> b = memory.select(0, 1).narrow(0, 0, count);
    auto* first = reinterpret_cast<double*>(a.data);
    for (Index i = 0; i < count; ++i) first[i] = double(i);
    const auto wrong = [&](const View<Cpu>& view, double scale, double offset) {
      Index found = 0;
      for (Index i = 0; i < count; ++i) found += reinterpret_cast<double*>(view.data)[i] != double(i) * scale + offset;
      return found;
    };
    map(ops::Multiply<double>{}, b, a, 3.0);
    CHECK(wrong(b, 3, 0) == 0);
    copy(a, b);
    CHECK(wrong(a, 3, 0) == 0);
    copy(b, 7);
    CHECK(wrong(b, 0, 7) == 0);
  }
}

TEST_CASE("a map behaves as if its inputs were read first") {
  const Array x(Double, {2, 2}, {1, 2, 3, 4});
  map(ops::Add<double>{}, x, x, x.view().transpose());
  CHECK(x.values() == Values{2, 5, 5, 8});

  const Array line(Int, {5}, {1, 2, 3, 4, 5});
  copy(line.view().narrow(0, 1, 4), line.view().narrow(0, 0, 4));
  CHECK(line.values() == Values{1, 1, 2, 3, 4});

  const Array grown(Double, {2}, {1, 2});
  mapInto(ops::Add<double>{}, grown, grown.view().expand({2, 2}), 1.0);
  CHECK(grown.values() == Values{2, 3, 2, 3});
}

TEST_CASE("a result that overlaps itself is written in logical order") {
  const Array terms(Float, {2, 3}, {1, 2, 3, 4, 5, 6});
  const auto addInto = [&](const View<Cpu>& view) { map(ops::Add<float>{}, view, view, terms); };
  const Array columns(Float, {1, 3});
  addInto(columns.view().expand({2, 3}));
  CHECK(columns.values() == Values{5, 7, 9});
  const Array rows(Float, {2, 1});
  addInto(rows.view().expand({2, 3}));
  CHECK(rows.values() == Values{6, 15});
  const Array line(Float, {4});
  addInto(line.view().unfold(0, 3, 1));
  CHECK(line.values() == Values{1, 6, 8, 6});
  copy(rows.view().expand({2, 3}), terms);
  CHECK(rows.values() == Values{3, 6});
}

TEST_CASE("the overlap test never misses shared memory") {
  Random random(3);
  const Array memory(Int, {6, 8});
  int apart = 0;
  for (int round = 0; round < 400; ++round) {
    const auto someView = [&] {
      View<Cpu> view = memory.view();
      for (int d = 0; d < 2; ++d) {
        const Index first = random.between(0, view.size(d) - 1);
        const Index step = random.between(1, 2);
        view = view.narrow(d, first, random.between(1, ceilDiv(view.size(d) - first, step)), step);
        if (random.between(0, 5) == 0) view = view.flip(d);
      }
      return random.between(0, 1) ? view : view.transpose();
    };
    const View<Cpu> a = someView();
    const View<Cpu> b = someView();
    if (overlaps(a, b)) continue;
    ++apart;
    assign(b, Values(b.count(), 0));
    assign(a, Values(a.count(), 1));
    CHECK(valuesOf(b) == Values(b.count(), 0));
  }
  CHECK(apart > 100);
}

TEST_CASE("reductions match a plain loop along any set of dimensions") {
  Random random(4);
  for (const ElementType type : everyType) {
    for (int round = 0; round < 30; ++round) {
      const Dims shape = round == 0 ? Dims{300, 250} : randomShape(random);
      Dims kept = shape;
      for (int d = 0; d < shape.rank(); ++d) kept[d] = random.between(0, 1) ? 1 : shape[d];
      CAPTURE(type, shapeText(shape), shapeText(kept));
      const Array input = random.anyLayout(type, shape, -100, 100);
      Values sum(elementCount(kept), 0), least(sum.size(), INFINITY), greatest(sum.size(), -INFINITY);
      for (Index i = 0; const double value : input.values()) {
        Dims at = indicesOf(i++, shape);
        for (int d = 0; d < shape.rank(); ++d) at[d] %= kept[d];
        const Index k = elementAt(at, kept);
        sum[k] += value;
        least[k] = std::min(least[k], value);
        greatest[k] = std::max(greatest[k], value);
      }
      const Array results[] = {random.anyLayout(Double, kept), random.anyLayout(type, kept),
                               random.anyLayout(type, kept)};
      visitType(type, [&]<class T>(T) {
        reduce(ops::Sum<ops::Reduced<T>>{}, {results[0]}, input);
        reduce(ops::Bounds<ops::Reduced<T>>{}, {results[1], results[2]}, input);
      });
      CHECK(errorOf(results[0].values(), sum) <= 1e-13);
      CHECK(results[1].values() == least);
      CHECK(results[2].values() == greatest);
    }
  }
}

}  // namespace
}  // namespace rk::test
