#include <thread>

#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

using enum ElementType;

TEST_CASE("resizing keeps the contents and never shrinks the storage") {
  const Array x(Int, {2, 3}, {1, 2, 3, 4, 5, 6});
  THIntTensor_resize1d(x, 2);
  CHECK(x.raw->storage->size == 6);
  THIntTensor_resize4d(x, 1000, 2, 0, 7);
  CHECK(x.hasShape({1000, 2}));
  CHECK(valuesOf(x.view().narrow(0, 0, 3)) == Values{1, 2, 3, 4, 5, 6});
}

TEST_CASE("a tensor of the right size keeps its strides") {
  const Array x(Float, {2, 3});
  THFloatTensor_transpose(x, nullptr, 0, 1);
  THFloatTensor_resize2d(x, 3, 2);
  CHECK(Dims(x.strides()) == Dims{1, 3});
}

TEST_CASE("a resize that fails leaves the tensor as it was") {
  const Array x(Double, {2}, {1, 2});
  CHECK_THAT(errorFrom([&] { THDoubleTensor_resize1d(x, Index{1} << 57); }),
             Catch::Matchers::StartsWith("not enough memory"));
  CHECK_FALSE(errorFrom([&] { THDoubleTensor_resize2d(x, Index{1} << 32, Index{1} << 32); }).empty());
  CHECK(x.values() == Values{1, 2});
}

TEST_CASE("views share their source's elements") {
  const Array x(Short, {2, 3}, {1, 2, 3, 4, 5, 6});
  const Array view(Short);
  THShortTensor_narrow(view, x, 1, 1, 2);
  CHECK(view.values() == Values{2, 3, 5, 6});
  THShortTensor_unfold(view, x, 1, 2, 1);
  CHECK(view.values() == Values{1, 2, 2, 3, 4, 5, 5, 6});
  THShortTensor_select(view, x, 1, 2);
  THShortTensor_unsqueeze1d(view, nullptr, 0);
  THShortTensor_set2d(view, 0, 1, 9);
  CHECK(THShortTensor_get2d(x, 1, 2) == 9);
  THShortTensor_squeeze(view, nullptr);
  CHECK(view.hasShape({2}));
  CHECK(x.raw->storage->refcount == 2);
  CHECK_FALSE(errorFrom([&] { THShortTensor_narrow(view, x, 1, 2, 2); }).empty());
  CHECK(view.values() == Values{3, 9});
}

TEST_CASE("tensors expand together to their common shape") {
  const Array sources[] = {Array(Int, {2, 1}, {1, 2}), Array(Int, {3}, {3, 4, 5})};
  const Array results[] = {Array(Int), Array(Int)};
  THIntTensor* from[] = {sources[0], sources[1]};
  THIntTensor* to[] = {results[0], results[1]};
  THIntTensor_expandNd(to, from, 2);
  CHECK(results[0].values() == Values{1, 1, 1, 2, 2, 2});
  CHECK(results[1].values() == Values{3, 4, 5, 3, 4, 5});
}

TEST_CASE("a result that lacks a dimension of size one keeps its elements") {
  const Array matrix(Float, {2, 2});
  const Array column(Float);
  THFloatTensor_select(column, matrix, 1, 1);
  THFloatTensor_add(column, Array(Float, {2, 1}, {1, 2}), 1);
  CHECK(matrix.values() == Values{0, 2, 0, 3});
}

TEST_CASE("a tensor whose storage has shrunk is an error, not a wild read") {
  const Array x(Float, {100});
  THFloatStorage_resize(THFloatTensor_storage(x), 1);
  CHECK_THAT(errorFrom([&] { THFloatTensor_fill(x, 1); }), Catch::Matchers::EndsWith("outside its storage"));
}

TEST_CASE("storages convert, swap and check their bounds") {
  THFloatStorage* floats = THFloatStorage_newWithSize3(1.5, -2.5, 3);
  THIntStorage* ints = THIntStorage_newWithSize(3);
  THIntStorage* other = THIntStorage_newWithSize1(7);
  THIntStorage_copyFloat(ints, floats);
  THIntStorage_retain(ints);
  THIntStorage_swap(ints, other);
  CHECK(THIntStorage_get(other, 1) == -2);
  CHECK(ints->refcount == 2);
  CHECK_FALSE(errorFrom([&] { THIntStorage_set(ints, 1, 0); }).empty());
  CHECK_FALSE(errorFrom([&] { THIntStorage_copy(ints, other); }).empty());
  for (THIntStorage* storage : {ints, ints, other}) THIntStorage_free(storage);
  THFloatStorage_free(floats);
}

TEST_CASE("an allocator without realloc still lets its storage grow") {
  THAllocator counting{[](void* live, ptrdiff_t bytes) { return ++*static_cast<int*>(live), malloc(bytes); }, nullptr,
                       [](void* live, void* block) { --*static_cast<int*>(live), free(block); }};
  int live = 0;
  THLongStorage* storage = THLongStorage_newWithAllocator(2, &counting, &live);
  THLongStorage_fill(storage, 4);
  THLongStorage_resize(storage, 5000);
  CHECK(storage->data[1] == 4);
  THLongStorage_free(storage);
  CHECK(live == 0);
}

TEST_CASE("a collection is asked for when memory piles up, but only where a tensor is made") {
  int collections = 0;
  THFloatTensor_free(THFloatTensor_new());
  THSetGCHandler([](void* count) { ++*static_cast<int*>(count); }, &collections);
  THFloatTensor_free(THFloatTensor_new());  // serves any request left by an earlier test
  collections = 0;
  void* block = THAlloc(Index{400} << 20);
  CHECK(collections == 0);
  THFloatTensor_free(THFloatTensor_new());
  THFloatTensor_free(THFloatTensor_new());
  CHECK(collections == 1);
  THFree(block);
  THSetGCHandler(nullptr, nullptr);
}

TEST_CASE("error handlers belong to their thread, and messages hold no percent sign") {
  const std::string message = errorFrom([] {
    std::thread([] { THSetErrorHandler([](const char*, void*) {}, nullptr); }).join();
    THError("%s", "100%");
  });
  CHECK_THAT(message, Catch::Matchers::StartsWith("100? at "));
}

}  // namespace
}  // namespace rk::test
