#include <climits>

#include "test/tensor/support.hpp"

namespace rk::test {
namespace {

THLongStorage storageOf(const Dims& sizes) {
  THLongStorage storage{};
  storage.data = const_cast<long*>(sizes.data());
  storage.size = sizes.rank();
  return storage;
}

Model tabulated(const Dims& shape, const std::function<double(const Dims&)>& formula) {
  Model model{shape, {}};
  for (Index i = 0; i < elementCount(shape); ++i) model.values.push_back(formula(indicesOf(i, shape)));
  return model;
}

void checkConcatenation(const Trial& t) {
  std::vector<Array> pieces;
  std::vector<void*> pointers;
  std::vector<Model> models;
  std::vector<std::pair<size_t, Index>> origins;  // of each slice of the result
  for (Index left = t.random.between(2, 4); left > 0; --left) {
    const Index extent = pieces.size() == 1 ? t.shape[t.dimension] : t.random.between(0, 5);
    for (Index i = 0; i < extent; ++i) origins.emplace_back(pieces.size(), i);
    pieces.push_back(wholeNumbers(t.random, t.type, extent > 0 ? t.shape.with(t.dimension, extent) : Dims{}, 0, 99));
    pointers.push_back(pieces.back().raw);
    models.push_back(modelOf(pieces.back()));
  }
  const Model want = tabulated(t.shape.with(t.dimension, Index(origins.size())), [&](const Dims& at) {
    const auto origin = origins[at[t.dimension]];
    return models[origin.first].at(at.with(t.dimension, origin.second));
  });
  const Array separate = anyResult(t.random, t.type, want.shape);
  for (const Array* result : {&separate, &std::as_const(pieces[1])}) {
    API(t.type, catArray)(*result, pointers.data(), pointers.size(), t.dimension);
    requireMatch(*result, want);
  }
}

}  // namespace

TEST_CASE("constant tensors, reshape and numel") {
  forTrials(everyType, 4, [](const Trial& t) {
    const Array x = wholeNumbers(t.random, t.type, t.shape, 2, 99), result = anyResult(t.random, t.type, t.shape);
    THLongStorage sizes = storageOf(t.shape);
    const Model zeros{t.shape, Values(x.count(), 0)}, ones{t.shape, Values(x.count(), 1)};
    API(t.type, zeros)(result, &sizes);
    requireMatch(result, zeros);
    API(t.type, onesLike)(result, x);
    requireMatch(result, ones);
    API(t.type, zerosLike)(result, x);
    requireMatch(result, zeros);
    API(t.type, ones)(result, &sizes);
    requireMatch(result, ones);
    REQUIRE(API(t.type, numel)(x) == double(x.count()));

    const Model want{{1, x.count()}, x.values()};
    sizes = storageOf(want.shape);
    API(t.type, reshape)(x, x, &sizes);
    requireMatch(x, want);
  });
}

TEST_CASE("diagonals and triangles") {
  forTrials(everyType, 12, [](const Trial& t) {
    const Dims shape = t.random.shape(2, 20);
    const Index k = t.random.between(-22, 22);
    const Array x = wholeNumbers(t.random, t.type, shape, 1, 99), result = anyResult(t.random, t.type, shape);
    sprinkleSpecials(t.random, x);
    Model entries = modelOf(x);
    API(t.type, eye)(result, shape[0], shape[1]);
    requireMatch(result, tabulated(shape, [](const Dims& at) { return at[0] == at[1]; }));
    API(t.type, tril)(result, x, k);
    requireMatch(result, tabulated(shape, [&](const Dims& at) { return at[1] - at[0] <= k ? entries.at(at) : 0; }));
    API(t.type, triu)(x, x, k);
    requireMatch(x, tabulated(shape, [&](const Dims& at) { return at[1] - at[0] >= k ? entries.at(at) : 0; }));

    Values diagonal;
    for (Index i = larger(0, -k); i < shape[0] && i + k < shape[1]; ++i) diagonal.push_back(entries.at({i, i + k}));
    const auto length = Index(diagonal.size());
    API(t.type, diag)(x, x, k);
    requireMatch(x, {length > 0 ? Dims{length} : Dims{}, diagonal});
    if (length == 0) return;
    API(t.type, diag)(x, x, k);
    requireMatch(x, tabulated(Dims::filled(2, length + std::abs(k)), [&](const Dims& at) {
                   return at[1] - at[0] == k ? diagonal[smaller(at[0], at[1])] : 0;
                 }));
  });
}

TEST_CASE("cross products") {
  forTrials(everyType, 6, [](const Trial& t) {
    const Dims shape = t.shape.with(t.dimension, 3);
    const Array a = wholeNumbers(t.random, t.type, shape, -9, 9), b = wholeNumbers(t.random, t.type, shape, -9, 9);
    Model u = modelOf(a), v = modelOf(b);
    API(t.type, cross)(a, a, b, t.dimension == 0 ? -1 : t.dimension);
    requireMatch(a, tabulated(shape, [&](const Dims& at) {
                   const Dims next = at.with(t.dimension, (at[t.dimension] + 1) % 3);
                   const Dims last = at.with(t.dimension, (at[t.dimension] + 2) % 3);
                   return u.at(next) * v.at(last) - u.at(last) * v.at(next);
                 }));
  });
}

TEST_CASE("ranges count their elements, and keep a result of the right count in shape") {
  forTrials(everyType, 6, [](const Trial& t) {
    const Index count = elementCount(t.shape);
    const double step = isFloatingType(t.type) ? -0.25 : -3;
    Model want = tabulated({count}, [&](const Dims& at) { return 7 + double(at[0]) * step; });
    const Array vector(t.type), shaped = t.random.anyLayout(t.type, t.shape);
    API(t.type, range)(vector, 7, want.values.back(), step);
    requireMatch(vector, want);
    want.shape = t.shape;
    API(t.type, arange)(shaped, 7, want.values.back() + step, step);
    requireMatch(shaped, want);
  });
  const Array result(longType);
  THLongTensor_arange(result, 0, 7, 3);
  CHECK(result.values() == Values{0, 3, 6});
  THLongTensor_range(result, LONG_MIN, LONG_MAX, LONG_MAX);
  REQUIRE(result.count() == 3);
  CHECK(THLongTensor_get1d(result, 2) == LONG_MAX - 1);
}

TEST_CASE("linspace and logspace") {
  for (const ElementType type : floatingTypes) {
    const Array result(type);
    FLOATING_API(type, linspace)(result, 1, 2000, 2000);
    requireMatch(result, tabulated({2000}, [](const Dims& at) { return at[0] + 1; }));
    FLOATING_API(type, logspace)(result, 3, -1, 5);
    requireMatch(result, {{5}, {1000, 100, 10, 1, 0.1}}, 1);
    FLOATING_API(type, linspace)(result, 4, 4, 1);
    requireMatch(result, {{1}, {4}});
  }
  const Array many(floatType);
  withThreads(3, [&] { THFloatTensor_linspace(many, 1, 90000, 90000); });
  requireMatch(many, tabulated({90000}, [](const Dims& at) { return at[0] + 1; }));
}

TEST_CASE("cat joins pieces of any layout, and skips empty ones") {
  forTrials(everyType, 10, checkConcatenation);
  forLargeTrials(floatType, checkConcatenation);
}

TEST_CASE("cat gives its pieces the dimensions that they lack") {
  const Array a(floatType, {2}, {1, 2}), b(floatType, {2, 2}, {3, 4, 5, 6}), empty(floatType), result(floatType);
  THFloatTensor_cat(result, a, a, 2);
  requireMatch(result, {{2, 1, 2}, {1, 1, 2, 2}});
  THFloatTensor_cat(result, a, b, -2);
  THFloatTensor_cat(result, empty, empty, 0);
  requireMatch(result, {{2, 3}, {1, 3, 4, 2, 5, 6}});
}

TEST_CASE("factories refuse bad arguments") {
  const Array result(floatType), vector(floatType, {2}), matrix(floatType, {2, 2});
  const Dims three{3};
  THLongStorage sizes = storageOf(three);
  requireError("non-null", [&] { THFloatTensor_range(result, 0, 1, 0); });
  requireError("non-null", [&] { THLongTensor_arange(Array(longType), 0, 1, 0); });
  requireError("incoherent", [&] { THFloatTensor_range(result, 0, 1, -1); });
  requireError("too many", [&] { THFloatTensor_range(result, 0, inf, 1); });
  requireError("number of points", [&] { THFloatTensor_logspace(result, 0, 1, 1); });
  requireError("invalid argument", [&] { THFloatTensor_eye(result, 0, 2); });
  requireError("matrix or a vector", [&] { THFloatTensor_diag(result, result, 0); });
  requireError("expected a matrix", [&] { THFloatTensor_tril(result, vector, 0); });
  requireError("inconsistent tensor size", [&] { THFloatTensor_reshape(result, vector, &sizes); });
  requireError("no dimension of size 3", [&] { THFloatTensor_cross(result, vector, vector, -1); });
  requireError("inconsistent tensor sizes", [&] { THFloatTensor_cat(result, vector, matrix, 0); });
  requireError("invalid dimension", [&] { THFloatTensor_cat(result, vector, vector, -1); });
  requireError("number of inputs", [&] { THFloatTensor_catArray(result, nullptr, 0, 0); });
  CHECK(result.isEmpty());
}

}  // namespace rk::test
