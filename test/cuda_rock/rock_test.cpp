// The public device headers, through a rock that nvcc compiles. It needs a card.
#include "rock.h"

#include "test/cuda_runtime/support.hpp"

using namespace rk;
using namespace rk::test;
using enum ElementType;

TEST_CASE("a rock applies functors to tensors of any types and layouts") {
  const Session state;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Dims shape = random.shape(int(random.between(1, 4)), 12);
    const Array a = random.anyLayout(ElementType::Half, shape);
    const Array b = random.anyLayout(Int, shape, -9, 9);
    const DeviceArray sum(state, random.anyLayout(Float, shape));
    const DeviceArray halves(state, a);
    Values sums = a.values();
    Values softened = sums;
    for (size_t i = 0; const double twice : b.values()) sums[i++] += 2 * twice;
    for (double& x : softened) x = std::log1p(std::exp(x));

    REQUIRE(rockAddTwice(state, sum, halves, DeviceArray(state, b)));
    CHECK(errorOf(sum.values(), sums) <= epsilonOf(Float));
    CHECK_FALSE(rockAddTwice(state, sum, halves, DeviceArray(state, Int)));
    rockSoftPlus(state, halves);
    CHECK(errorOf(halves.values(), softened) <= epsilonOf(ElementType::Half));
  }

  const DeviceArray repeated(state, Array(ElementType::Half, {1}, {0}));
  THCudaHalfTensor_setStorage1d(state, repeated, THCudaHalfTensor_storage(state, repeated), 0, 5000, 0);
  rockSoftPlus(state, repeated);
  CHECK(repeated.wholeStorage() == Values{storedAs(ElementType::Half, std::log(2))});
}

TEST_CASE("a rock indexes device tensors") {
  const Session state;
  const DeviceArray result(state, Array(Float, {3, 2}));
  const Values values{1, 2, 3, 4, 5, 6, 10, 20, 30, 40, 50, 60};
  for (const Dims& shape : {Dims{2, 2, 3}, Dims{1, 2, 1, 2, 3}}) {
    THCudaTensor_zero(state, result);
    rockSumTransposed(state, result, DeviceArray(state, Array(Float, shape, values)));
    CHECK(result.values() == Values{11, 44, 22, 55, 33, 66});
  }
  CHECK(raises([&] { rockSumTransposed(state, DeviceArray(state), result); }, "2 dimensions"));
}

TEST_CASE("a rock adds atomically in every width") {
  const Session state;
  const DeviceArray bytes(state, Array(Byte, {4}, {0, 1, 2, 3}));
  const DeviceArray shorts(state, Array(Short, {2}, {-1, -2000}));
  const DeviceArray longs(state, Array(Long, {1}, {-5}));
  const DeviceArray halves(state, Array(ElementType::Half, {2}, {0, -1}));
  rockCount(state, 2000, bytes, shorts, longs, halves);
  CHECK(bytes.values() == Values{244, 245, 246, 247});
  CHECK(shorts.values() == Values{999, -1000});
  CHECK(longs.values() == Values{1995});
  CHECK(halves.values() == Values{1000, 999});
}

TEST_CASE("a rock reduces with its own functors") {
  const Session state;
  Random random(2);
  const Dims shape{70, 3, 301};
  const Array source = random.anyLayout(Float, shape);
  const Values values = source.values();
  const DeviceArray onDevice(state, source);
  double total = 0;
  for (const double x : values) total += x * x;
  CHECK(rockSumOfSquares(state, onDevice) == Approx(total).epsilon(1e-5));

  for (int dim = 0; dim < shape.rank(); ++dim) {
    const Dims reduced = shape.with(dim, 1);
    Values sums(elementCount(reduced));
    for (Index i = 0; const double x : values) sums[elementAt(indicesOf(i++, shape).with(dim, 0), reduced)] += x * x;
    const DeviceArray result(state);
    rockSumsOfSquares(state, result, onDevice, dim);
    CHECK(errorOf(result.values(), sums) <= 1e-5);
  }
}

TEST_CASE("a rock's lanes vote and exchange values") {
  const Session state;
  const DeviceArray result(state, Array(Int, {32, 3}));
  rockDescribeLanes(state, result);
  Values expected;
  for (int lane = 0; lane < 32; ++lane) {
    for (const int value : {lane / 2, 31 * 16, lane / 2 % 4}) expected.push_back(value);
  }
  CHECK(result.values() == expected);
}
