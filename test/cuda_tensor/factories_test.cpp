#include <list>

#include "test/cuda_tensor/twins.hpp"

namespace rk::test {

TEST_CASE("filled and reshaped tensors agree with the CPU") {
  forSmallTrials(everyType, 2, [](const Trial& t) {
    const ElementType type = t.type;
    const Array x = anyValues(t, 100);
    const auto result = [&] { return anyResult(t.random, type, t.shape); };
    THLongStorage* size = THLongStorage_newWithSize2(1, x.count());
    for (const Twins& f : {TWINS(type, zeros), TWINS(type, ones)}) f(result(), size);
    for (const Twins& f : {TWINS(type, zerosLike), TWINS(type, onesLike)}) f(result(), x);
    TWINS(type, reshape)(result(), x, size);
    TWINS(type, numel)(x);
    THLongStorage_free(size);
    const Trial vectors{t.random, type, t.shape.with(t.dimension, 3), t.dimension};
    TWINS(type, cross).within(4, type)(result(), anyValues(vectors, 5), anyValues(vectors, 5), double(t.dimension));
  });
}

TEST_CASE("diagonals and triangles agree with the CPU") {
  Random random(8);
  for (const ElementType type : everyType) {
    for (const double k : {-20, -2, 0, 3}) {
      const Dims shape = random.shape(2, 40);
      const Array matrix = wholeNumbers(random, type, shape, 0, 50);
      for (const Twins& f : {TWINS(type, tril), TWINS(type, triu), TWINS(type, diag)}) {
        f(anyResult(random, type, shape), matrix, k);
      }
      TWINS(type, diag)(Array(type), wholeNumbers(random, type, {shape[0]}, 1, 50), k);
      TWINS(type, eye)(anyResult(random, type, shape), double(shape[0]), double(shape[1]));
      TWINS(type, trace)(matrix);
      TWINS(type, tril)(matrix, matrix, k);
    }
  }
}

TEST_CASE("progressions agree with the CPU") {
  Random random(9);
  for (const ElementType type : everyType) {
    for (const Twins& f : {TWINS(type, range), TWINS(type, arange)}) {
      f(Array(type), 1.0, 1000.0, 1.0);
      f(anyResult(random, type, {2, 5}), 100.0, 72.0, -3.0);
      f.refuse("step", Array(type), 1.0, 2.0, 0.0);
    }
  }
  for (const ElementType type : floatingTypes) {
    TWINS(type, range)(Array(type), -1.0, 2.0, 0.125);
    FLOATING_TWINS(type, linspace)(anyResult(random, type, {301}), -2.0, 5.0, 301.0);
    FLOATING_TWINS(type, logspace).within(4, type)(Array(type), -1.0, 2.0, 17.0);
  }
}

TEST_CASE("a range of floats is counted in float") {
  const Mirror tenths{Array(floatType)};
  CUDA_API(floatType, range)(cudaState(), tenths.raw(), 0.0, 1.0, 0.1);
  REQUIRE(tenths.values().size() == 11);
}

TEST_CASE("concatenation agrees with the CPU") {
  forSmallTrials(everyType, 6, [](const Trial& t) {
    const Trial other{t.random, t.type, t.shape.with(t.dimension, t.random.between(1, 5)), t.dimension};
    const Array x = anyValues(t, 100);
    const Dims shape = t.shape.with(t.dimension, t.shape[t.dimension] + other.shape[t.dimension]);
    TWINS(t.type, cat)(anyResult(t.random, t.type, shape), x, anyValues(other, 100), double(t.dimension));
    TWINS(t.type, cat)(x, x, x, double(t.shape.rank()));
  });
}

TEST_CASE("many pieces are joined, in units of every size") {
  Random random(10);
  for (const ElementType type : everyType) {
    for (const Index inner : {1, 2, 16}) {
      std::list<Array> pieces;
      std::list<Mirror> mirrors;
      std::vector<void*> onHost;
      std::vector<void*> onDevice;
      for (int i = 0; i < 150; ++i) {
        Array piece = random.dense(type, {3, random.between(1, 4), inner}, 0, 100);
        onHost.push_back(
            pieces.emplace_back(i == 70  ? random.scattered(piece)
                                : i == 9 ? Array(type)
                                         : std::move(piece))
                .raw);
        onDevice.push_back(mirrors.emplace_back(pieces.back()).raw());
      }
      const Array wanted(type);
      const Mirror joined(wanted);
      API(type, catArray)(wanted, onHost.data(), 150.0, 1.0);
      CUDA_API(type, catArray)(cudaState(), joined.raw(), onDevice.data(), 150.0, 1.0);
      requireMatch(joined.fetch(), modelOf(wanted));
    }
  }
}

}  // namespace rk::test
