#include "test/tensor/support.hpp"

// The kernels are private to the library, so the engine is reached through functions that show each of its forms.
namespace rk::test {

TEST_CASE("reductions give the same bits on any number of threads") {
  forLargeTrials(doubleType, [](const Trial& t) {
    const Array x = t.random.anyLayout(t.type, t.shape.with(0, 3 * t.shape[0]));
    std::vector<Values> answers;
    for (const int threads : {1, 2, 5}) {
      withThreads(threads, [&] {
        const Array sums(t.type);
        THDoubleTensor_sum(sums, x, t.dimension, 1);
        answers.push_back(sums.values());
        answers.back().push_back(THDoubleTensor_varall(x, 0));
      });
    }
    REQUIRE(errorOf(answers[1], answers[0]) == 0);
    REQUIRE(errorOf(answers[2], answers[0]) == 0);
  });
}

TEST_CASE("sums give the same bits at any alignment, and read nothing beside their view") {
  Random random(1);
  for (const Index length : {1, 7, 8, 9, 31, 33, 64, 100, 257, 5000}) {
    const Array aligned = random.dense(floatType, {length});
    for (Index offset = 1; offset < 17; offset += 3) {
      const Array padded(floatType, {length + 40}, Values(length + 40, nan)), shifted(floatType);
      THFloatTensor_narrow(shifted, padded, 0, offset, length);
      assign(shifted, aligned.values());
      REQUIRE(THFloatTensor_sumall(shifted) == THFloatTensor_sumall(aligned));
    }
  }
}

TEST_CASE("expanded and unfolded inputs count each element as often as it appears") {
  const auto check = [](const Trial& t) {
    const Array base = wholeNumbers(t.random, t.type, {5 * elementCount(t.shape)}, -9, 9);
    const Array compact(t.type, base.shape(), base.values()), x(t.type), result(t.type);
    Dims strides;
    while (strides.rank() < t.shape.rank()) strides.append(t.random.between(0, 1));
    x.point(compact.raw->storage, 0, ShapeRequest(t.shape, strides.data()));
    const Array dense(t.type, t.shape, x.values()), want(t.type), places(longType), wantedPlaces(longType);
    REQUIRE(API(t.type, sumall)(x) == API(t.type, sumall)(dense));
    REQUIRE(API(t.type, dot)(x, dense) == API(t.type, dot)(dense, dense));
    API(t.type, max)(result, places, x, t.dimension, true);
    API(t.type, max)(want, wantedPlaces, dense, t.dimension, true);
    requireMatch(result, modelOf(want));
    requireMatch(places, modelOf(wantedPlaces));
  };
  forTrials(everyType, 15, check);
  forLargeTrials(ElementType::Short, check);
}

TEST_CASE("a result that overlaps itself receives the last of its values") {
  const Array cell(floatType, {1}), expanded(floatType);
  const Index stride = 0;
  expanded.point(cell.raw->storage, 0, ShapeRequest(Dims{2}, &stride));
  THFloatTensor_sum(expanded, Array(floatType, {2, 2}, {1, 2, 3, 4}), 1, 0);
  CHECK(cell.values() == Values{7});
}

}  // namespace rk::test
