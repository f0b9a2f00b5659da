// Streams, handles and allocators.
#include <algorithm>
#include <thread>

#include "support.hpp"

using namespace rk;
using namespace rk::test;
using enum ElementType;

namespace {

constexpr size_t megabyte = size_t{1} << 20;

void* allocate(THCState* state, size_t bytes) {
  void* data = nullptr;
  REQUIRE(THCudaMalloc(state, &data, bytes) == cudaSuccess);
  return data;
}

size_t cachedBytes() {
  size_t cached = 0;
  size_t largest = 0;
  THCCachingAllocator_get()->cacheInfo(nullptr, 0, &cached, &largest);
  return cached;
}

THFloatTensor* pinnedTensor(THCState* state, long count, float value) {
  THFloatStorage* storage = THFloatStorage_newWithAllocator(count, THCState_getCudaHostAllocator(state), nullptr);
  THFloatStorage_fill(storage, value);
  THFloatTensor* tensor = THFloatTensor_newWithStorage1d(storage, 0, count, 1);
  THFloatStorage_free(storage);
  return tensor;
}

}  // namespace

TEST_CASE("each thread has its own stream and handles") {
  const Session state;
  THCState_reserveStreams(state, 2, 0);
  THCState_reserveBlasHandles(state, 2);
  THCState_setCurrentStreamIndex(state, 2);
  THCState_setCurrentBlasHandleIndex(state, 2);
  int indicesThere[2] = {};
  std::thread([&] {
    indicesThere[0] = THCState_getCurrentStreamIndex(state);
    indicesThere[1] = THCState_getCurrentBlasHandleIndex(state);
    THCState_setCurrentStreamIndex(state, 1);
  }).join();
  CHECK((indicesThere[0] == 0 && indicesThere[1] == 1));
  CHECK(THCState_getCurrentStream(state) == THCState_getDeviceStream(state, 0, 2));
  CHECK(state->resourcesPerDevice[0].streams[1]->refcount == 1);

  CHECK(state->resourcesPerDevice[0].numBlasHandles == 0);
  CHECK(THCState_getCurrentBlasHandle(state) == THCState_getDeviceBlasHandle(state, 0, 2));
  CHECK(THCState_getCurrentBlasHandle(state) != THCState_getDeviceBlasHandle(state, 0, 1));
  CHECK(THCState_getCurrentSparseHandle(state) != nullptr);
  CHECK(THCState_getCurrentDeviceScratchSpace(state) == THCState_getDeviceScratchSpace(state, 0, 2));
  CHECK(THCState_getCurrentDeviceScratchSpace(state) != THCState_getDeviceScratchSpace(state, 0, 0));

  THCStream* own = THCStream_new(cudaStreamNonBlocking);
  THCState_setStream(state, own);
  THCStream_free(own);
  CHECK(THCState_getCurrentStreamIndex(state) == -1);
  CHECK(DeviceArray(state, Array(Float, {1}, {4})).values() == Values{4});
}

TEST_CASE("numbers that name nothing are errors") {
  const Session state;
  CHECK(raises([&] { THCState_setCurrentStreamIndex(state, 1); }, "not a valid stream"));
  CHECK(raises([&] { THCState_getDeviceStream(state, state->numDevices, 0); }, "not a device"));
  CHECK(raises([&] { THCState_getDeviceBlasHandle(state, 0, 0); }, "not a valid handle"));
  CHECK(raises([&] { THCState_setCurrentSparseHandleIndex(state, 2); }, "not a valid handle"));
  CHECK(raises([&] { THCState_getPeerToPeerAccess(state, 0, -1); }, "not a device"));
  CHECK(raises([&] { THCState_setStream(state, THCStream_defaultStream(1)); }, "invalid stream"));
}

TEST_CASE("the cache reuses blocks, joins neighbours and gives idle segments back") {
  const Session state(THCCachingAllocator_get());
  void* large = allocate(state, 8 * megabyte);
  THCudaFree(state, large);
  void* halves[] = {allocate(state, 4 * megabyte), allocate(state, 4 * megabyte)};
  size_t size = 0;
  CHECK(THCCachingAllocator_getBaseAllocation(halves[1], &size) == large);
  CHECK(size == 8 * megabyte);

  THCudaFree(state, halves[0]);
  CHECK(THCudaFree(state, halves[0]) == cudaErrorInvalidDevicePointer);
  THCCachingAllocator_get()->emptyCache(nullptr);
  CHECK(cachedBytes() == 4 * megabyte);
  THCudaFree(state, halves[1]);
  CHECK(allocate(state, 8 * megabyte) == large);
  THCudaFree(state, large);
  THCCachingAllocator_get()->emptyCache(nullptr);
  CHECK(cachedBytes() == 0);
}

TEST_CASE("blocks that threads take and free at random keep their contents") {
  const Session state(THCCachingAllocator_get());
  THCState_reserveStreams(state, 1, 1);
  int faults[3] = {};
  const auto churn = [&](int thread) {
    Random random(thread);
    THCState_setCurrentStreamIndex(state, thread % 2);
    THCudaIntStorage* held[12] = {};
    for (int round = 0; round < 200; ++round) {
      const auto slot = int(random.between(0, 11));
      THCudaIntStorage*& storage = held[slot];
      const int mark = 100 * thread + slot;
      for (const Index at : {Index{0}, storage ? storage->size - 1 : 0}) {
        if (storage) faults[thread] += THCudaIntStorage_get(state, storage, at) != mark;
      }
      THCudaIntStorage_free(state, storage);
      storage = THCudaIntStorage_newWithSize(state, random.between(1, Index{1} << random.between(4, 20)));
      faults[thread] += reinterpret_cast<uintptr_t>(storage->data) % 256 != 0;
      for (const Index at : {Index{0}, storage->size - 1}) THCudaIntStorage_set(state, storage, at, mark);
    }
    for (THCudaIntStorage* storage : held) THCudaIntStorage_free(state, storage);
  };
  {
    const std::jthread others[] = {std::jthread(churn, 1), std::jthread(churn, 2)};
    churn(0);
  }
  CHECK(std::ranges::count(faults, 0) == 3);
  CHECK(state->heapDelta == 0);
  THCCachingAllocator_get()->emptyCache(nullptr);
  CHECK(cachedBytes() == 0);
}

TEST_CASE("a freed tensor is not reused while another stream still reads it") {
  const Session state(THCCachingAllocator_get());
  THCState_reserveStreams(state, 2, 1);
  const int owner = GENERATE(0, 1);
  THCState_setCurrentStreamIndex(state, owner);
  const DeviceArray result(state, Array(Float, {2}));
  {
    const DeviceArray source(state, Array(Float, {2}, {1, 2}));
    THCState_setCurrentStreamIndex(state, 2);
    THC_sleep(state, longDelay);
    THCudaTensor_copy(state, result, source);
  }
  THCState_setCurrentStreamIndex(state, owner);
  const DeviceArray next(state, Array(Float, {2}, {8, 9}));
  cudaDeviceSynchronize();
  CHECK(result.values() == Values{1, 2});
}

TEST_CASE("another stream does not write a reused block while its last owner still does") {
  const Session state(THCCachingAllocator_get());
  THCState_reserveStreams(state, 2, 1);
  THCState_setCurrentStreamIndex(state, GENERATE(0, 1));
  THCudaStorage* last = THCudaStorage_newWithSize(state, 2);
  THC_sleep(state, longDelay);
  THCudaStorage_fill(state, last, 1);
  THCudaStorage_free(state, last);

  THCudaStorage* next = THCudaStorage_newWithSize(state, 2);
  THCState_setCurrentStreamIndex(state, 2);
  THCudaStorage_fill(state, next, 2);
  cudaStreamSynchronize(THCState_getCurrentStream(state));
  cudaDeviceSynchronize();
  CHECK(THCudaStorage_get(state, next, 0) == 2);
  THCudaStorage_free(state, next);
}

TEST_CASE("pinned memory is reused, but not before an asynchronous copy is done with it") {
  const Session state(nullptr, &THCCachingHostAllocator);
  const DeviceArray onDevice(state, Array(Float, {3}));
  THFloatTensor* first = pinnedTensor(state, 3, 1);
  const float* firstData = first->storage->data;
  THC_sleep(state, longDelay);
  THCudaTensor_copyAsyncCPU(state, onDevice, first);
  THFloatTensor_free(first);
  THFloatTensor* second = pinnedTensor(state, 3, 2);
  THFloatTensor_copyAsyncCuda(state, second, onDevice);
  cudaDeviceSynchronize();
  CHECK(THFloatTensor_get1d(second, 2) == 1);

  THFloatTensor* third = pinnedTensor(state, 3, 3);
  CHECK(third->storage->data == firstData);
  THC_sleep(state, longDelay);
  THCudaTensor_copyFloat(state, onDevice, third);
  THFloatTensor_fill(third, 4);
  CHECK(onDevice.values() == Values{3, 3, 3});
  THFloatTensor_free(second);
  THFloatTensor_free(third);
}

TEST_CASE("the collector runs when storages have grown, and when memory has run out") {
  const Session state;
  int collections = 0;
  THCSetGCHandler(state, [](void* count) { ++*static_cast<int*>(count); }, &collections);
  const auto makeTensor = [&] { THCudaTensor_free(state, THCudaTensor_newWithSize1d(state, 1)); };
  makeTensor();
  CHECK(collections == 0);
  THCHeapUpdate(state, Index(state->deviceProperties[0].totalGlobalMem / 8));
  makeTensor();
  makeTensor();
  CHECK(collections == 1);

  CHECK(raises([&] { THCudaTensor_newWithSize1d(state, Index{1} << 40); }, "out of memory"));
  CHECK(collections == 2);
  CHECK(cudaGetLastError() == cudaSuccess);
  CHECK(DeviceArray(state, Array(Float, {1}, {4})).values() == Values{4});
}
