#include "test/cuda_tensor/twins.hpp"

// The THC function whose name has a suffix, which takes its indices or its mask from the host.
#define HOSTED(type, name, suffix) (Twins{#name #suffix, API(type, name), CUDA_API(type, name##suffix)})

namespace rk::test {
namespace {

// Whole numbers whose sums are exact in any order.
Array addends(const Trial& t, const Dims& shape) { return wholeNumbers(t.random, t.type, shape, -3, 3); }

// The trial's shape is that of the list, so that its long runs repeat the indices of a short table.
Dims tableShape(const Trial& t) {
  const Index most = t.random.between(0, 1) == 0 ? 3 : t.shape[t.dimension] + 5;
  return t.shape.with(t.dimension, t.random.between(1, most));
}

}  // namespace

TEST_CASE("slices are selected and updated as on the CPU") {
  forAllTrials(everyType, 6, [](const Trial& t) {
    const ElementType type = t.type;
    const double dim = t.dimension;
    const Array table = addends(t, tableShape(t));
    const Array list = addends(t, t.shape);
    const Array index = wholeNumbers(t.random, longType, {t.shape[t.dimension]}, 1, table.size(t.dimension));
    TWINS(type, indexSelect)(anyResult(t.random, type, t.shape), table, dim, index);
    TWINS(type, indexAdd)(table, dim, index, list);
    TWINS(type, indexCopy)(table, dim, index, list);
    TWINS(type, indexFill)(table, dim, index, 5.0);
    if (list.count() > 10000) return;
    HOSTED(type, indexCopy, _long)(table, dim, onHost(index), list);
    HOSTED(type, indexAdd, _long)(table, dim, onHost(index), list);
    HOSTED(type, indexSelect, _long)(Array(type), table, dim, onHost(index));
    HOSTED(type, indexFill, _long)(table, dim, onHost(index), 6.0);
  });
}

TEST_CASE("elements are gathered and scattered as on the CPU") {
  forAllTrials(everyType, 6, [](const Trial& t) {
    const ElementType type = t.type;
    const double dim = t.dimension;
    const Array table = addends(t, tableShape(t));
    const Array list = addends(t, t.shape);
    const Array index = wholeNumbers(t.random, longType, t.shape, 1, table.size(t.dimension));
    TWINS(type, gather)(anyResult(t.random, type, t.shape), table, dim, index);
    TWINS(type, scatterAdd)(table, dim, index, list);
    TWINS(type, scatter)(table, dim, index, list);
    TWINS(type, scatterFill)(table, dim, index, 5.0);
  });
}

TEST_CASE("whole rows of an embedding are moved and added") {
  Random random(5);
  for (const ElementType type : everyType) {
    const Array table(type, {11, 32}, wholeNumbers(random, type, {11, 32}, 0, 3).values());
    const Array rows(type, {600, 32}, wholeNumbers(random, type, {600, 32}, 0, 3).values());
    const Array index = wholeNumbers(random, longType, {600}, 1, 10);
    TWINS(type, indexSelect)(Array(type), table, 0.0, index);
    TWINS(type, indexAdd)(table, 0.0, index, rows);
    TWINS(type, indexCopy)(table, 0.0, index, rows);
  }
}

TEST_CASE("a list too long to sort at once keeps its order") {
  Random random(6);
  const Dims shape{(Index{1} << 22) + 3};
  Values places(shape[0], 1);
  places[5] = 2;
  places[7] = places.back() = 3;
  TWINS(byteType, indexCopy)(Array(byteType, {4}), 0.0, Array(longType, shape, places),
                             random.dense(byteType, shape, 1, 255));
}

TEST_CASE("additions at repeated indices are the same on every run") {
  Random random(7);
  const Mirror rows(random.dense(floatType, {5000, 6}, -1e3, 1e3));
  const Mirror index(wholeNumbers(random, longType, {5000}, 1, 4));
  const auto run = [&] {
    const Mirror table(Array(floatType, {4, 6}));
    CUDA_API(floatType, indexAdd)(cudaState(), table.raw(), 0.0, index.raw(), rows.raw());
    return table.values();
  };
  REQUIRE(run() == run());
}

TEST_CASE("masks select what they do on the CPU") {
  const auto compare = [](const Trial& t) {
    const ElementType type = t.type;
    const Array x = anyValues(t, 100);
    const double densities[] = {0.5, 1.001, 2, 2};  // values of one and over are set
    const Array mask = t.random.anyLayout(byteType, t.shape, 0, densities[t.random.between(0, 3)]);
    const Array source = t.random.anyLayout(type, {x.count() + 2}, 0, 100);
    TWINS(type, maskedSelect)(anyResult(t.random, type, {3}), x, mask);
    HOSTED(type, maskedSelect, Byte)(Array(type), x, onHost(mask));
    TWINS(type, maskedCopy)(x, mask, source);
    HOSTED(type, maskedFill, Byte)(x, onHost(mask), 3.0);
    HOSTED(type, maskedCopy, Byte)(x, onHost(mask), source);
    TWINS(type, maskedFill)(x, mask, 0.0);
    TWINS(type, nonzero)(positions(Array(longType)), x);
    Twins{"all", erased(THByteTensor_logicalall), erased(THCudaByteTensor_logicalall)}(mask);
    Twins{"any", erased(THByteTensor_logicalany), erased(THCudaByteTensor_logicalany)}(mask);
  };
  forSmallTrials(everyType, 6, compare);
  forLargeTrials(floatType, compare);
  Twins{"all", erased(THByteTensor_logicalall), erased(THCudaByteTensor_logicalall)}(Array(byteType, {2}, {1, 200}));
}

TEST_CASE("bad indices and masks are refused before anything is written") {
  const Array table(floatType, {3}, {1, 2, 3});
  for (const double bad : {0.0, 4.0}) {
    const Array index(longType, {2}, {1, bad});
    TWINS(floatType, indexSelect).refuse("out of range", Array(floatType), table, 0.0, index);
    TWINS(floatType, indexAdd).refuse("out of range", table, 0.0, index, Array(floatType, {2}, {5, 6}));
    TWINS(floatType, scatterFill).refuse("Invalid index", table, 0.0, index, 9.0);
  }
  TWINS(floatType, maskedFill).refuse("0 and 1", table, Array(byteType, {3}, {1, 2, 0}), 9.0);
  TWINS(floatType, maskedCopy).refuse("number of ones", table, Array(byteType, {3}, {1, 1, 0}), Array(floatType, {1}));
}

TEST_CASE("advanced indexing runs neighbouring indices together") {
  const Mirror indexed(Array(floatType, {2, 3, 4}));
  const Mirror rows(Array(longType, {2}, {2, 0}));
  const Mirror columns(Array(longType, {2}, {1, 3}));
  const auto offsetsOf = [&](Index count, void* first, void* second, void* third) {
    void* indexers[] = {first, second, third};
    const Mirror offsets(Array(longType, {count}));
    CUDA_API(floatType, calculateAdvancedIndexingOffsets)(cudaState(), offsets.raw(), indexed.raw(), 100.0, +indexers);
    return offsets.values();
  };
  REQUIRE(offsetsOf(4, nullptr, rows.raw(), columns.raw()) == Values{109, 103, 121, 115});
  requireError("out of range", [&] { offsetsOf(4, nullptr, columns.raw(), rows.raw()); });
  requireError("size mismatch", [&] { offsetsOf(5, nullptr, rows.raw(), columns.raw()); });
}

}  // namespace rk::test
