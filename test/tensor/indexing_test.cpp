#include "test/tensor/support.hpp"

namespace rk::test {
namespace {

// The four functions that take one kind of index.
struct Family {
  Function read, write, add, fill;
};

// The index is a vector of slices, or has one entry for each element. Either way it has duplicates.
void checkFamily(const Trial& t, const Family& family, bool bySlices) {
  const Index size = t.shape[t.dimension];
  const Dims listShape = t.shape.with(t.dimension, t.random.between(size, 2 * size) - t.random.between(0, size - 1));
  const Array index = wholeNumbers(t.random, longType, bySlices ? Dims{listShape[t.dimension]} : listShape, 1, size);
  const Array table = wholeNumbers(t.random, t.type, t.shape, -9, 9);
  const Array list = t.random.anyLayout(t.type, listShape, -9, 9);
  const Values indices = index.values(), listed = list.values();
  std::vector<Index> places(list.count());
  for (Index i = 0; i < list.count(); ++i) {
    const Dims at = indicesOf(i, listShape);
    places[i] = elementAt(at.with(t.dimension, Index(indices[bySlices ? at[t.dimension] : i]) - 1), t.shape);
  }

  Model want = modelOf(table);
  Model read{listShape, {}};
  for (const Index place : places) read.values.push_back(want.values[place]);
  const Array result = t.random.between(0, 1) == 0 ? Array(t.type) : t.random.scattered(list);
  family.read(result, table, t.dimension, index);
  requireMatch(result, read);

  const auto requireUpdate = [&](Function function, Argument source,
                                 const std::function<double(double, double)>& rule) {
    function(table, t.dimension, index, source);
    for (size_t i = 0; i < places.size(); ++i) {
      want.values[places[i]] = storedAs(t.type, rule(want.values[places[i]], listed[i]));
    }
    requireMatch(table, want);
  };
  requireUpdate(family.add, list, std::plus{});
  requireUpdate(family.write, list, [](double, double value) { return value; });
  requireUpdate(family.fill, 42, [](double, double) { return 42; });
}

void checkIndexing(const Trial& t) {
  const ElementType type = t.type;
  checkFamily(t, {API(type, indexSelect), API(type, indexCopy), API(type, indexAdd), API(type, indexFill)}, true);
  checkFamily(t, {API(type, gather), API(type, scatter), API(type, scatterAdd), API(type, scatterFill)}, false);
}

void checkMasks(const Trial& t) {
  const Array x = wholeNumbers(t.random, t.type, t.shape, -2, 2);
  sprinkleSpecials(t.random, x);
  const Array mask = wholeNumbers(t.random, byteType, t.dimension == 0 ? t.shape : Dims{x.count()}, 0, 1);
  const Array source = wholeNumbers(t.random, t.type, {x.count(), 1}, 10, 99);
  const Values flags = mask.values(), supplied = source.values();
  Model copied = modelOf(x), filled = copied, selected, located;
  for (Index i = 0; i < x.count(); ++i) {
    if (copied.values[i] != 0) {
      for (const Index subscript : indicesOf(i, t.shape)) located.values.push_back(double(subscript));
    }
    if (flags[i] == 0) continue;
    selected.values.push_back(std::exchange(copied.values[i], supplied[selected.values.size()]));
    filled.values[i] = 7;
  }
  if (!selected.values.empty()) selected.shape = {Index(selected.values.size())};
  if (!located.values.empty()) located.shape = {Index(located.values.size()) / x.rank(), x.rank()};

  const Array result = anyResult(t.random, t.type, selected.shape);
  const Array subscripts = anyResult(t.random, longType, located.shape);
  API(t.type, maskedSelect)(result, x, mask);
  requireMatch(result, selected);
  API(t.type, nonzero)(subscripts, x);
  requireMatch(subscripts, located);
  API(t.type, maskedCopy)(x, mask, source);
  requireMatch(x, copied);
  API(t.type, maskedFill)(x, mask, 7);
  requireMatch(x, filled);
}

}  // namespace

TEST_CASE("indexing matches a sequential loop") {
  forTrials(everyType, 16, checkIndexing);
  forLargeTrials(floatType, checkIndexing);
}

TEST_CASE("rows that many threads add to receive their terms in order") {
  Random random(2);
  const Array index = wholeNumbers(random, longType, {3000}, 1, 150), rows = random.dense(floatType, {3000, 50});
  const Values places = index.values(), terms = rows.values();
  Values want(150 * 50);
  for (Index i = 0; i < rows.count(); ++i) {
    double& sum = want[Index(places[i / 50] - 1) * 50 + i % 50];
    sum = float(sum) + float(terms[i]);
  }
  for (const int threads : {1, 2, 3, 4}) {
    const Array table(floatType, {150, 50});
    withThreads(threads, [&] { THFloatTensor_indexAdd(table, 0, index, rows); });
    requireMatch(table, {{150, 50}, want});
  }
}

TEST_CASE("masks match a sequential loop") {
  forTrials(everyType, 16, checkMasks);
  forLargeTrials(floatType, checkMasks);
}

TEST_CASE("operands that are also the result are read first") {
  const auto after = [](const std::function<void(const Array&)>& change) {
    const Array x(longType, {4}, {2, 4, 1, 3});
    change(x);
    return x.values();
  };
  const Array mask(byteType, {4}, {0, 1, 1, 0});
  CHECK(after([](const Array& x) { THLongTensor_indexSelect(x, x, 0, x); }) == Values{4, 3, 2, 1});
  CHECK(after([](const Array& x) { THLongTensor_gather(x, x, 0, x); }) == Values{4, 3, 2, 1});
  CHECK(after([](const Array& x) { THLongTensor_indexCopy(x, 0, x, x); }) == Values{1, 2, 3, 4});
  CHECK(after([](const Array& x) { THLongTensor_scatterAdd(x, 0, x, x); }) == Values{3, 6, 4, 7});
  CHECK(after([](const Array& x) { THLongTensor_indexFill(x, 0, x, 99); }) == Values(4, 99));
  CHECK(after([](const Array& x) { THLongTensor_nonzero(x, x); }) == Values{0, 1, 2, 3});
  CHECK(after([&](const Array& x) { THLongTensor_maskedCopy(x, mask, x); }) == Values{2, 2, 4, 3});
  CHECK(after([&](const Array& x) { THLongTensor_maskedSelect(x, x, mask); }) == Values{4, 1});
  THByteTensor_maskedSelect(mask, Array(byteType, {4}, {5, 6, 7, 8}), mask);
  CHECK(mask.values() == Values{6, 7});
}

TEST_CASE("slices may differ in shape, and a scatter's source or a gather's result may be longer") {
  const Array table(floatType, {2, 2, 2}), line(floatType, {3}), index(longType, {2}, {2, 1});
  THFloatTensor_indexCopy(table, 1, index, Array(floatType, {4, 2}, {1, 5, 2, 6, 3, 7, 4, 8}));
  CHECK(table.values() == Values{5, 6, 1, 2, 7, 8, 3, 4});
  THFloatTensor_scatter(line, 0, index, Array(floatType, {3}, {5, 6, 7}));
  CHECK(line.values() == Values{6, 5, 0});
  THFloatTensor_gather(line, line, 0, index);
  CHECK(line.values() == Values{5, 6, 0});
}

TEST_CASE("all and any") {
  Values values(9000, 200);
  CHECK(THByteTensor_logicalall(Array(byteType, {9000}, values)) == 1);
  values[8999] = 0;
  CHECK(THByteTensor_logicalall(Array(byteType, {9000}, values)) == 0);
  CHECK(THByteTensor_logicalany(Array(byteType, {3}, {0, 0, 2})) == 1);
  CHECK(THByteTensor_logicalany(Array(byteType, {9000})) == 0);
  requireError("empty Tensor", [] { THByteTensor_logicalany(Array(byteType)); });
}

TEST_CASE("a bad index or mask changes nothing") {
  const Array x(floatType, {3}, {1, 2, 3}), two(floatType, {2}, {8, 9}), good(longType, {3}, {1, 2, 3});
  for (const double bad : {0.0, 4.0, -1.0, -0x1p63}) {
    const Array index(longType, {2}, {1, bad});
    requireError("index out of range", [&] { THFloatTensor_indexSelect(two, x, 0, index); });
    requireError("index out of range", [&] { THFloatTensor_indexCopy(x, 0, index, two); });
    requireError("index out of range", [&] { THFloatTensor_indexFill(x, 0, index, 0); });
    requireError("Invalid index in gather", [&] { THFloatTensor_gather(two, x, 0, index); });
    requireError("Invalid index in scatterAdd", [&] { THFloatTensor_scatterAdd(x, 0, index, two); });
    requireError("Invalid index in scatter", [&] { THFloatTensor_scatterFill(x, 0, index, 0); });
  }
  requireError("supposed to be a vector", [&] { THFloatTensor_indexFill(x, 0, Array(longType), 0); });
  requireError("out of bounds", [&] { THFloatTensor_indexFill(x, -1, good, 0); });
  requireError("Number of indices", [&] { THFloatTensor_indexAdd(x, 0, good, two); });
  requireError("inconsistent tensor size", [&] { THFloatTensor_indexAdd(x, 0, good, Array(floatType, {3, 2})); });
  requireError("inconsistent tensor size", [&] { THFloatTensor_scatter(x, 0, good, two); });
  requireError("same dimensions", [&] { THFloatTensor_gather(two, x, 0, Array(longType, {1, 1}, {1})); });
  requireError("0 and 1 values only", [&] { THFloatTensor_maskedFill(x, Array(byteType, {3}, {1, 0, 2}), 0); });
  requireError("inconsistent tensor size", [&] { THFloatTensor_maskedSelect(two, x, Array(byteType, {2})); });
  requireError("number of ones", [&] { THFloatTensor_maskedCopy(x, Array(byteType, {3}, {1, 1, 1}), two); });
  CHECK(x.values() == Values{1, 2, 3});
  CHECK(two.values() == Values{8, 9});
}

}  // namespace rk::test
