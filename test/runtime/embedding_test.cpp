// What other languages rely on: errors that return, and DLPack.
#include <dlpack/dlpack.h>

#include <thread>

#include "THDLPack.h"
#include "THErrorMode.h"
#include "test/runtime/support.hpp"

namespace {

struct ReturningErrors {
  ReturningErrors() { THSetErrorsReturn(1); }
  ReturningErrors(const ReturningErrors&) = delete;
  ~ReturningErrors() { THSetErrorsReturn(0); }
};

bool failedWith(const char* phrase) {
  const char* message = THTakeError();
  UNSCOPED_INFO((message ? message : "no error"));
  return message && std::strstr(message, phrase);
}

// Six floats that belong to another library.
struct Foreign {
  float values[6] = {0, 1, 2, 3, 4, 5};
  int64_t shape[2] = {2, 3};
  int64_t strides[2] = {1, 2};
  int deletions = 0;
  DLManagedTensor managed{{values, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, strides, 0},
                          this,
                          [](DLManagedTensor* self) { ++static_cast<Foreign*>(self->manager_ctx)->deletions; }};
};

}  // namespace

TEST_CASE("a failed call returns and leaves its message, on a thread that asks") {
  const ReturningErrors scope;
  THFloatTensor* x = THFloatTensor_newWithSize1d(2);
  CHECK(THTakeError() == nullptr);
  CHECK(THFloatTensor_newNarrow(x, 5, 0, 1) == nullptr);
  THFloatTensor_fill(nullptr, 1);
  THFloatTensor_fill(x, 3);
  CHECK(failedWith("out of range"));  // the first of the two
  CHECK(THTakeError() == nullptr);
  THFloatTensor_fill(nullptr, 1);
  CHECK(failedWith("bad argument #1 (must not be null)"));
  CHECK(THFloatTensor_sumall(x) == 6);
  CHECK(THAlloc(PTRDIFF_MAX) == nullptr);
  CHECK(failedWith("memory"));
  CHECK(THDiskFile_new("/no/such/file", "r", 0) == nullptr);
  CHECK(failedWith("cannot open"));
  CHECK(THLogSub(1, 2) == 0);
  CHECK(failedWith("LogSub"));

  std::string elsewhere;
  std::thread([&] { elsewhere = errorOf([] { THFloatTensor_fill(nullptr, 1); }); }).join();
  CHECK(elsewhere == "must not be null");
  CHECK(THTakeError() == nullptr);
  CHECK_RAISES(THError("one's own"), "one's own");
  THFloatTensor_free(x);
}

TEST_CASE("a call stops at an inner failure when errors return") {
  const ReturningErrors scope;
  THAllocator cannotGrow = {THDefaultAllocator.malloc, [](void*, void*, ptrdiff_t) -> void* { return nullptr; },
                            THDefaultAllocator.free};
  THCharStorage* bytes = THCharStorage_newWithAllocator(1, &cannotGrow, nullptr);
  bytes->data[0] = '\0';
  const OwnedFile file(THMemoryFile_newWithStorage(bytes, "w"));
  CHECK(THFile_writeStringRaw(file.get(), "too much", 8) == 0);
  CHECK(failedWith("memory"));
  THCharStorage_free(bytes);

  THLongStorage* shape = THLongStorage_newWithAllocator(1, &cannotGrow, nullptr);
  long sizes[] = {2, 3};
  char problem[64] = "";
  CHECK(THLongStorage_inferSize2(shape, sizes, 2, sizes, 2, problem, sizeof problem) == -1);
  THLongStorage_free(shape);
}

TEST_CASE("an exported tensor shares its memory, which stays put") {
  THDoubleTensor* whole = THDoubleTensor_newWithSize2d(4, 3);
  THDoubleTensor* part = THDoubleTensor_newNarrow(whole, 0, 1, 2);
  THDoubleTensor_transpose(part, nullptr, 0, 1);
  DLManagedTensor* lent = THDoubleTensor_toDLPack(part);
  DLManagedTensor* again = THDoubleTensor_toDLPack(whole);
  const DLTensor& seen = lent->dl_tensor;
  CHECK(seen.data == THDoubleTensor_data(part));
  CHECK((seen.dtype.code == kDLFloat && seen.dtype.bits == 64 && seen.device.device_type == kDLCPU));
  CHECK((seen.ndim == 2 && seen.shape[0] == 3 && seen.shape[1] == 2 && seen.strides[0] == 1 && seen.strides[1] == 3));

  again->deleter(again);
  CHECK_RAISES(THDoubleTensor_resize1d(whole, 1000), "not resizable");
  THDoubleTensor_free(part);
  CHECK(whole->storage->refcount == 2);
  lent->deleter(lent);
  CHECK(whole->storage->refcount == 1);
  CHECK(errorOf([&] { THDoubleTensor_resize1d(whole, 1000); }).empty());
  THDoubleTensor_free(whole);
}

TEST_CASE("an empty tensor goes through DLPack") {
  THByteTensor* empty = THByteTensor_new();
  DLManagedTensor* lent = THByteTensor_toDLPack(empty);
  CHECK((lent->dl_tensor.ndim == 1 && lent->dl_tensor.shape[0] == 0 && lent->dl_tensor.dtype.code == kDLUInt));
  THByteTensor* back = THByteTensor_fromDLPack(lent);
  CHECK(back->nDimension == 0);
  THByteTensor_free(back);
  THByteTensor_free(empty);
}

TEST_CASE("an imported tensor shares memory, and gives it back once") {
  Foreign foreign;
  float second = 2;
  SECTION("with strides") {}
  SECTION("without") {
    foreign.managed.dl_tensor.strides = nullptr;
    second = 1;
  }
  THFloatTensor* x = THFloatTensor_fromDLPack(&foreign.managed);
  THFloatTensor* row = THFloatTensor_newSelect(x, 0, 0);
  CHECK(THFloatTensor_get1d(row, 1) == second);
  THFloatTensor_mul(x, x, 10);
  CHECK(foreign.values[5] == 50);
  CHECK_RAISES(THFloatTensor_resize1d(x, 7), "not resizable");
  THFloatTensor_free(x);
  CHECK(foreign.deletions == 0);
  THFloatTensor_free(row);
  CHECK(foreign.deletions == 1);
}

TEST_CASE("a DLPack scalar has one element, at its offset") {
  Foreign foreign;
  foreign.managed.dl_tensor.ndim = 0;
  foreign.managed.dl_tensor.byte_offset = 4 * sizeof(float);
  THFloatTensor* x = THFloatTensor_fromDLPack(&foreign.managed);
  CHECK((THFloatTensor_nElement(x) == 1 && THFloatTensor_get1d(x, 0) == 4));
  THFloatTensor_free(x);
}

TEST_CASE("a tensor that cannot be shared stays the caller's") {
  const auto refused = [](const char* phrase, void (*spoil)(DLTensor&)) {
    Foreign foreign;
    spoil(foreign.managed.dl_tensor);
    CHECK_RAISES(THFloatTensor_fromDLPack(&foreign.managed), phrase);
    CHECK(foreign.deletions == 0);
  };
  refused("64 bits", [](DLTensor& t) { t.dtype.bits = 64; });
  refused("host", [](DLTensor& t) { t.device.device_type = kDLCUDA; });
  refused("negative stride", [](DLTensor& t) { t.strides[1] = -1; });
  refused("negative size", [](DLTensor& t) { t.shape[1] = -1; });
  refused("aligned", [](DLTensor& t) { t.byte_offset = 1; });
  refused("no data", [](DLTensor& t) { t.data = nullptr; });
  CHECK_RAISES(THFloatTensor_fromDLPack(nullptr), "null");
}
