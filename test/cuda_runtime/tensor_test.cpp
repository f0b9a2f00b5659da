// Storages, tensors and every kind of copy.
#include "support.hpp"

using namespace rk;
using namespace rk::test;
using enum ElementType;

namespace {

// Its gaps are zero, so that whole storages can be compared.
Array withClearGaps(Array array) {
  const Values values = array.values();
  std::memset(array.raw->storage->data, 0, array.raw->storage->size * sizeOf(array.type));
  assign(array, values);
  return array;
}

Array permuted(Array array, const Dims& order) {
  array.alias(array, array.view().permute(order));
  return array;
}

// The CPU's copy is the reference. It is made last, since it changes `result`.
void checkCopies(THCState* state, const Array& result, const Array& source, int resultDevice = 0) {
  CAPTURE(nameOf(result.type), nameOf(source.type), shapeText(result.shape()), shapeText(result.strides()),
          shapeText(source.strides()), resultDevice);
  const DeviceArray onDevice(state, source);
  cudaSetDevice(resultDevice);
  const DeviceArray copied(state, result);
  const DeviceArray uploaded(state, result);
  cudaSetDevice(0);
  copied.call(("Tensor_copyCuda" + nameOf(source.type)).c_str(), copied.raw, onDevice.raw);
  uploaded.call(("Tensor_copy" + nameOf(source.type)).c_str(), uploaded.raw, source.raw);
  callByName("TH" + nameOf(result.type) + "Tensor_copyCuda" + nameOf(source.type), state, result.raw, onDevice.raw);
  const Values downloaded = wholeStorage(result);

  assign(result, Values(result.count()));
  copy(result, source);
  const Values expected = wholeStorage(result);
  CHECK(errorOf(copied.wholeStorage(), expected) == 0);
  CHECK(errorOf(uploaded.wholeStorage(), expected) == 0);
  CHECK(errorOf(downloaded, expected) == 0);
}

}  // namespace

TEST_CASE("copies agree with the CPU for every pair of types, in any layout, within and between devices") {
  const Session state;
  Random random(1);
  for (const ElementType to : everyType) {
    for (const ElementType from : everyType) {
      checkCopies(state, random.dense(to, {301}), random.dense(from, {7, 43}, 0, 120));
      checkCopies(state, random.dense(to, {37, 45}), permuted(random.dense(from, {45, 37}, 0, 120), {1, 0}));
      for (int device = 0; device < std::min(state->numDevices, 2); ++device) {
        const Dims shape = random.shape(int(random.between(1, 4)), 9);
        checkCopies(state, withClearGaps(random.anyLayout(to, shape)),
                    withClearGaps(random.anyLayout(from, shape, 0, 120)), device);
      }
    }
  }
}

TEST_CASE("copies transpose in batches, with gaps, and in many dimensions") {
  const Session state;
  Random random(2);
  const Dims shapes[] = {
      {64, 96}, {3, 33, 65}, {13, 2, 70, 3}, {14, 15, 16}, {2, 3, 2, 2, 3, 2, 2, 3}, {12, 2, 2, 2, 2, 2, 2, 2, 13}};
  for (const Dims& shape : shapes) {
    for (const ElementType type : {Byte, ElementType::Half, Float, Double}) {
      checkCopies(state, random.dense(type, shape), withClearGaps(random.scattered(random.dense(type, shape, 0, 99))));
      checkCopies(state, withClearGaps(random.scattered(random.dense(type, shape))), random.dense(type, shape, 0, 99));
    }
  }
}

TEST_CASE("longs and the ends of half survive a copy") {
  const Session state;
  THCudaLongTensor* longs = THCudaLongTensor_newWithSize2d(state, 2, 2);
  THCudaLongStorage_fill(state, longs->storage, LONG_MAX - 1);
  THCudaLongTensor_transpose(state, longs, nullptr, 0, 1);
  THCudaLongTensor* clone = THCudaLongTensor_newContiguous(state, longs);
  CHECK(THCudaLongTensor_get2d(state, clone, 1, 0) == LONG_MAX - 1);
  THCudaLongTensor_free(state, clone);
  THCudaLongTensor_free(state, longs);

  const DeviceArray floats(state, Array(Float, {5}, {65504, 65520, 0x1p-24, 1 + 0x1p-11, -HUGE_VAL}));
  const DeviceArray halves(state, Array(ElementType::Half, {5}));
  const Values rounded{65504, HUGE_VAL, 0x1p-24, 1, -HUGE_VAL};
  THCFloat2Half(state, THCudaHalfTensor_data(state, halves), THCudaTensor_data(state, floats), 5);
  CHECK(halves.values() == rounded);
  THCHalf2Float(state, THCudaTensor_data(state, floats), THCudaHalfTensor_data(state, halves), 5);
  CHECK(floats.values() == rounded);
  CHECK(THC_half2float(THC_float2half(0.1F)) == float(storedAs(ElementType::Half, 0.1)));
}

TEST_CASE("a copy reads an overlapping source first, and the last write to a repeated element wins") {
  const Session state;
  const DeviceArray whole(state, Array(Float, {5}, {1, 2, 3, 4, 5}));
  const DeviceArray front(state);
  const DeviceArray back(state);
  THCudaTensor_narrow(state, front, whole, 0, 0, 4);
  THCudaTensor_narrow(state, back, whole, 0, 1, 4);
  THCudaTensor_copy(state, back, front);
  CHECK(whole.values() == Values{1, 1, 2, 3, 4});

  THCudaTensor_setStorage2d(state, front, THCudaTensor_storage(state, whole), 0, 3, 0, 2, 1);
  THCudaTensor_copyFloat(state, front, Array(Float, {6}, {10, 20, 30, 40, 50, 60}));
  CHECK(whole.values() == Values{50, 60, 2, 3, 4});
}

TEST_CASE("a storage keeps its contents when it is resized, and refuses bad requests") {
  const Session state;
  THCudaShortStorage* storage = THCudaShortStorage_newWithSize3(state, 1, -2, 3);
  THCudaShortStorage_resize(state, storage, 100000);
  THCudaShortStorage_set(state, storage, 99999, 7);
  CHECK(THCudaShortStorage_get(state, storage, 1) == -2);
  CHECK(THCudaShortStorage_get(state, storage, 99999) == 7);
  CHECK(state->heapDelta == 200000);

  CHECK(raises([&] { THCudaShortStorage_get(state, storage, 100000); }, "out of bounds"));
  CHECK(raises([&] { THCudaShortStorage_resize(state, storage, -1); }, "invalid storage size"));
  CHECK(raises([&] { THCudaShortStorage_resize(state, storage, Index{1} << 50); }, "out of memory"));
  CHECK(raises([&] { THCudaShortStorage_copy(state, storage, nullptr); }, "must not be null"));
  CHECK(raises([&] { THCudaTensor_copyFloat(state, DeviceArray(state), Array(Float, {2})); }, "sizes do not match"));
  CHECK(THCudaShortStorage_get(state, storage, 2) == 3);
  THCudaShortStorage_free(state, storage);
  CHECK(state->heapDelta == 0);
}

TEST_CASE("a storage takes over memory from cudaMalloc, and shares managed memory with the host") {
  const Session state(THCCachingAllocator_get());
  float* data = nullptr;
  REQUIRE(cudaMalloc(&data, 4 * sizeof(float)) == cudaSuccess);
  THCudaStorage_free(state, THCudaStorage_newWithData(state, data, 4));
  cudaPointerAttributes attributes{};
  cudaPointerGetAttributes(&attributes, data);
  CHECK(attributes.type == cudaMemoryTypeUnregistered);

  THFloatStorage* managed = THFloatStorage_newWithAllocator(4, THCState_getCudaUVAAllocator(state), nullptr);
  THCudaStorage* view = THCudaStorage_newWithData(state, managed->data, 4);
  THCudaStorage_clearFlag(state, view, TH_STORAGE_FREEMEM);
  THCudaStorage_fill(state, view, 2.5F);
  cudaDeviceSynchronize();
  CHECK(managed->data[3] == 2.5F);
  THCudaStorage_free(state, view);
  THFloatStorage_free(managed);

  float ordinary[4];
  CHECK(raises([&] { THCudaStorage_newWithData(state, ordinary, 4); }, "ordinary host memory"));
}

TEST_CASE("tensors of another device can be read, cloned and moved, and computed with once peers are allowed") {
  const Session state;
  if (state->numDevices < 2) return;
  cudaSetDevice(1);
  const DeviceArray remote(state, Array(Float, {3}, {1, 2, 3}));
  cudaSetDevice(0);
  THCudaTensor_set1d(state, remote, 0, 9);
  CHECK(THCudaTensor_get1d(state, remote, 0) == 9);
  CHECK_FALSE(THCudaTensor_checkGPU(state, 1, remote.raw));
  CHECK(raises([&] { THCudaTensor_getTextureObject(state, remote); }, "different GPUs"));

  THCState_setKernelPeerToPeerAccessEnabled(state, 1);
  CHECK(THCudaTensor_checkGPU(state, 2, remote.raw, nullptr) == THCState_getPeerToPeerAccess(state, 0, 1));
  THCState_setPeerToPeerAccess(state, 0, 1, 0);
  CHECK_FALSE(THCudaTensor_checkGPU(state, 1, remote.raw));

  THCudaTensor* clone = THCudaTensor_newClone(state, remote);
  CHECK(THCudaTensor_getDevice(state, clone) == 0);
  CHECK(THCudaTensor_get1d(state, clone, 2) == 3);
  THCudaTensor_free(state, clone);
  THCudaTensor_resize1d(state, remote, 1000);
  CHECK(THCudaTensor_getDevice(state, remote) == 0);
  CHECK(THCudaTensor_get1d(state, remote, 1) == 2);
}

TEST_CASE("a copy between devices takes its turn on the streams of both") {
  const Session state;
  if (state->numDevices < 2) return;
  THCState_reserveStreams(state, 1, 1);
  THCState_setCurrentStreamIndex(state, GENERATE(0, 1));
  const DeviceArray source(state, Array(Float, {2}));
  cudaSetDevice(1);
  const DeviceArray result(state, Array(Float, {2}));
  THC_sleep(state, 2 * longDelay);
  THCudaStorage_fill(state, THCudaTensor_storage(state, result), 1);
  cudaSetDevice(0);
  THC_sleep(state, longDelay);
  THCudaStorage_fill(state, THCudaTensor_storage(state, source), 2);
  THCudaTensor_copy(state, result, source);
  THCudaStorage_fill(state, THCudaTensor_storage(state, source), 3);
  cudaDeviceSynchronize();
  CHECK(result.values() == Values{2, 2});
}
