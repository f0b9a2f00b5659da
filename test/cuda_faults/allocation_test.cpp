// Device memory runs out at each allocation of a call in turn. The call must raise an error, leak nothing, leave its
// inputs alone, and give the right answer when it is tried again.
#include <standin/standin.hpp>

#include "THCUNN.h"
#include "test/cuda_runtime/support.hpp"

using namespace rk;
using namespace rk::test;
using enum ElementType;

namespace {

// With no cache, each of the library's allocations reaches the stand-in.
THCDeviceAllocator uncached = {[](void*, void** data, size_t bytes, cudaStream_t) { return cudaMalloc(data, bytes); },
                               nullptr,
                               [](void*, void* data) { return cudaFree(data); },
                               nullptr,
                               nullptr,
                               nullptr};

// Inputs have gaps, which makes calls take copies of them.
struct Arguments {
  THCState* s;
  Random random{1};
  DeviceArray a = input(Float, {6, 6});
  DeviceArray b = input(Float, {6, 6});
  DeviceArray vector = input(Float, {6}, 0.1, 1);
  DeviceArray images = input(Float, {2, 6, 5, 5});
  DeviceArray filters = input(Float, {6, 6, 3, 3});
  DeviceArray positions = input(Long, {6}, 1, 6);
  DeviceArray mask{s, random.scattered(Array(Byte, {6, 6}, Values(36, 1)))};
  DeviceArray r{s}, r2{s}, r3{s}, r4{s}, indices{s, Long};

  DeviceArray input(ElementType type, const Dims& shape, double low = -1, double high = 1) {
    return {s, random.scattered(random.dense(type, shape, low, high))};
  }
  std::vector<Values> inputs() const {
    return {a.values(),       b.values(),         vector.values(), images.values(),
            filters.values(), positions.values(), mask.values()};
  }
  std::vector<Values> results() const {
    return {r.values(), r2.values(), r3.values(), r4.values(), indices.values(), a.values()};
  }
};

struct Case {
  const char* name;
  void (*run)(Arguments& o);
};

#define CASE(...)                                   \
  Case {                                            \
    #__VA_ARGS__, [](Arguments& o) { __VA_ARGS__; } \
  }
const Case cases[] = {
    CASE(THCudaTensor_free(o.s, THCudaTensor_newClone(o.s, o.a))),
    CASE(THCudaTensor_copyDouble(o.s, o.a, Array(Double, {36}, Values(36, 2)))),
    CASE(THDoubleTensor_copyCudaFloat(o.s, Array(Double, {36}), o.a)),
    CASE(THCudaTensor_resize1d(o.s, o.r, 3), THCudaTensor_resize1d(o.s, o.r, 900), THCudaTensor_zero(o.s, o.r)),
    CASE(THCudaTensor_cadd(o.s, o.r, o.a, 2, o.b)),
    CASE(THCudaTensor_transpose(o.s, o.r, o.a, 0, 1), THCudaTensor_cmul(o.s, o.a, o.a, o.r)),
    CASE(THCudaTensor_cat(o.s, o.r, o.a, o.b, 1)),
    CASE(THCudaTensor_std(o.s, o.r, o.a, 1, 0, 1)),
    CASE(THCudaTensor_max(o.s, o.r, o.indices, o.a, 0, 1)),
    CASE(THCudaTensor_normall(o.s, o.images, 3)),
    CASE(THCudaTensor_cumsum(o.s, o.r, o.images, 1)),
    CASE(THCudaTensor_sort(o.s, o.r, o.indices, o.a, 0, 1)),
    CASE(THCudaTensor_topk(o.s, o.r, o.indices, o.images, 2, 1, 1, 1)),
    CASE(THCudaTensor_mode(o.s, o.r, o.indices, o.a, 1, 1)),
    CASE(THCudaTensor_nonzero(o.s, o.indices, o.a)),
    CASE(THCudaTensor_maskedSelect(o.s, o.r, o.a, o.mask)),
    CASE(THCudaTensor_maskedCopy(o.s, o.a, o.mask, o.b)),
    CASE(THCudaTensor_indexSelect(o.s, o.r, o.a, 1, o.positions)),
    CASE(THCudaTensor_indexAdd(o.s, o.a, 0, o.positions, o.b)),
    CASE(THCRandom_manualSeed(o.s, 1), THCudaTensor_multinomial(o.s, o.indices, o.vector, 4, 0)),
    CASE(THCudaTensor_addmm(o.s, o.a, 1, o.a, 1, o.a, o.b)),
    CASE(THCudaTensor_gesv(o.s, o.r, o.r2, o.b, o.a)),
    CASE(THCudaTensor_gesvd(o.s, o.r, o.r2, o.r3, o.a, "S")),
    CASE(THNN_CudaLogSoftMax_updateOutput(o.s, o.a, o.r),
         THNN_CudaLogSoftMax_updateGradInput(o.s, o.a, o.b, o.r2, o.r)),
    CASE(THNN_CudaSpatialConvolutionMM_updateOutput(o.s, o.images, o.r, o.filters, o.vector, o.r2, o.r3, 3, 3, 1, 1, 1,
                                                    1)),
    CASE(THNN_CudaSpatialConvolutionMM_updateGradInput(o.s, o.images, o.images, o.r, o.filters, o.r2, o.r3, 3, 3, 1, 1,
                                                       1, 1)),
    CASE(THCudaTensor_zerosLike(o.s, o.r, o.filters), THCudaTensor_zerosLike(o.s, o.r2, o.vector),
         THNN_CudaSpatialConvolutionMM_accGradParameters(o.s, o.images, o.images, o.r, o.r2, o.r3, o.r4, 3, 3, 1, 1, 1,
                                                         1, 1)),
    CASE(THNN_CudaSpatialMaxPooling_updateOutput(o.s, o.images, o.r, o.indices, 2, 2, 1, 1, 0, 0, false),
         THNN_CudaSpatialMaxPooling_updateGradInput(o.s, o.images, o.r, o.r2, o.indices, 2, 2, 1, 1, 0, 0, false)),
    CASE(THNN_CudaSpatialUpSamplingBilinear_updateOutput(o.s, o.images, o.r, 7, 8),
         THNN_CudaSpatialUpSamplingBilinear_updateGradInput(o.s, o.r, o.r2, 2, 6, 5, 5, 7, 8)),
    CASE(THCudaTensor_zerosLike(o.s, o.r2, o.vector), THCudaTensor_zerosLike(o.s, o.r3, o.vector),
         THNN_CudaBatchNormalization_updateOutput(o.s, o.images, o.r, o.vector, o.vector, o.r2, o.r3, o.r4,
                                                  DeviceArray(o.s), true, 0.1, 1e-5)),
    CASE(THCudaTensor_resize1d(o.s, o.r, 1), THCudaTensor_resize1d(o.s, o.r2, 1),
         THNN_CudaClassNLLCriterion_updateOutput(o.s, o.a, o.positions, o.r, true, o.vector, o.r2, -100)),
    CASE(THNN_CudaLookupTable_accGradParameters(o.s, o.positions, o.b, o.a, DeviceArray(o.s, Long),
                                                DeviceArray(o.s, Long), DeviceArray(o.s, Long), true, 0, 1)),
};

// Fails every allocation after the first few, for the length of `body`.
std::string errorWithRoomFor(long allocations, const std::function<void()>& body) {
  standin::failAllocations(allocations, LONG_MAX);
  const std::string message = errorFrom(body);
  standin::failAllocations(0, 0);
  return message;
}

}  // namespace

TEST_CASE("running out of memory anywhere in a call is an error that does no harm") {
  const Session state(&uncached);
  for (const Case& test : cases) {
    CAPTURE(test.name);
    Arguments clean{state};
    const auto inputs = clean.inputs();
    REQUIRE(errorFrom([&] { test.run(clean); }) == "");
    const size_t held = standin::allocatedBytes(0);
    long room = 0;
    for (bool failed = true; failed; ++room) {
      CAPTURE(room);
      REQUIRE(standin::allocatedBytes(0) == held);
      Arguments arguments{state};
      const std::string message = errorWithRoomFor(room, [&] { test.run(arguments); });
      failed = !message.empty();
      if (failed) {
        CHECK(message.contains("out of memory"));
        CHECK(arguments.inputs() == inputs);
        REQUIRE(errorFrom([&] { test.run(arguments); }) == "");
      }
      CHECK(arguments.results() == clean.results());
    }
    CHECK(room > 1);
    CHECK(standin::allocatedBytes(0) == held);
  }
}

TEST_CASE("the cache is given back when memory runs out") {
  const Session state(THCCachingAllocator_get());
  constexpr Index megabyte = 1 << 20;
  const size_t held = standin::allocatedBytes(0);
  const auto take = [&](Index bytes) { THCudaByteStorage_free(state, THCudaByteStorage_newWithSize(state, bytes)); };
  take(4 * megabyte);
  standin::failAllocations(0, 1);
  take(200 * megabyte);
  CHECK(standin::allocatedBytes(0) == held + 200 * megabyte);

  // What is left of a segment that is in use still serves, however large it is.
  THCudaByteStorage* part = THCudaByteStorage_newWithSize(state, 50 * megabyte);
  CHECK(errorWithRoomFor(0, [&] { take(2 * megabyte); }) == "");
  CHECK(errorWithRoomFor(0, [&] { take(151 * megabyte); }).contains("out of memory"));
  THCudaByteStorage_free(state, part);
}

TEST_CASE("a collection makes room for a tensor function at once, and after a layer has failed") {
  const Session state(&uncached);
  const Arguments o{state};
  int collections = 0;
  const auto collect = [](void* count) {
    ++*static_cast<int*>(count);
    standin::failAllocations(0, 0);
  };
  THCSetGCHandler(state, collect, &collections);
  CHECK(errorWithRoomFor(0, [&] { THCudaTensor_neg(state, o.r, o.a); }) == "");
  CHECK(collections == 1);
  CHECK(errorWithRoomFor(0, [&] { THNN_CudaTanh_updateOutput(state, o.a, o.r2); }).contains("out of memory"));
  CHECK(collections == 1);
  const DeviceArray next(state);
  CHECK(collections == 2);
}

TEST_CASE("without a device, initialisation is an error, and so is using the state") {
  THCState* state = THCState_alloc();
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  CHECK(raises([&] { THCudaInit(state); }, "no CUDA-capable device"));
  unsetenv("CUDA_VISIBLE_DEVICES");
  CHECK(raises([&] { THCudaTensor_newWithSize1d(state, 1); }, "THCudaInit"));
  THCudaShutdown(state);
  THCState_free(state);
}
