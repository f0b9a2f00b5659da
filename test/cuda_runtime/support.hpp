// A THCState for one test, and device tensors of any type that are reached through the C API alone.
#pragma once

#include <dlfcn.h>

#include <memory>

#include "THC.h"
#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {

// About 50 ms on a card: far longer than the calls that a test makes meanwhile.
inline constexpr long long longDelay = 100'000'000;

class Session {
 public:
  // Without allocators it takes those that the environment chooses.
  explicit Session(THCDeviceAllocator* onDevice = nullptr, THAllocator* onHost = nullptr) {
    state_->cudaDeviceAllocator = onDevice;
    state_->cudaHostAllocator = onHost;
    THCudaInit(state_.get());
  }
  ~Session() {
    THCudaShutdown(state_.get());
    cudaSetDevice(0);
  }

  operator THCState*() const { return state_.get(); }
  THCState* operator->() const { return state_.get(); }

 private:
  std::unique_ptr<THCState, decltype(&THCState_free)> state_{THCState_alloc(), THCState_free};
};

inline std::string nameOf(ElementType type) {
  constexpr const char* names[] = {"Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Half"};
  return names[int(type)];
}

// "THCudaInt", or "THCuda" for float.
inline std::string prefixOf(ElementType type) { return "THCuda" + (type == ElementType::Float ? "" : nameOf(type)); }

template <class Result = void, class... Arguments>
Result callByName(const std::string& name, THCState* state, Arguments... arguments) {
  void* function = dlsym(RTLD_DEFAULT, name.c_str());
  if (!function) FAIL(name << " is not exported");
  return reinterpret_cast<Result (*)(THCState*, Arguments...)>(function)(state, arguments...);
}

// Every element of the tensor's storage, those in its gaps too.
inline Values wholeStorage(const Array& array) {
  const Index stride = 1;
  const RawStorage* storage = array.raw->storage;
  return storage ? valuesOf({storage->data, &storage->size, &stride, 1, array.type}) : Values();
}

// Owns a THC tensor. It converts to a pointer to any THC tensor struct.
class DeviceArray {
 public:
  const ElementType type;
  RawTensor* raw;

  explicit DeviceArray(THCState* state, ElementType type = ElementType::Float)
      : type(type), raw(callByName<RawTensor*>(prefixOf(type) + "Tensor_new", state)), state_(state) {}

  // On the current device, with the same layout and the same storage contents.
  DeviceArray(THCState* state, const Array& model) : DeviceArray(state, model.type) {
    const RawTensor& source = *model.raw;
    auto* storage = call<RawStorage*>("Storage_newWithSize", source.storage->size);
    call("Storage_copyCPU", storage, source.storage);
    call("Tensor_setStorageNd", raw, storage, source.storageOffset, source.nDimension, source.size, source.stride);
    call("Storage_free", storage);
  }
  DeviceArray(DeviceArray&& other) noexcept
      : type(other.type), raw(std::exchange(other.raw, nullptr)), state_(other.state_) {}
  ~DeviceArray() { call("Tensor_free", raw); }

  template <class Result = void, class... Arguments>
  Result call(const char* function, Arguments... arguments) const {
    return callByName<Result>(prefixOf(type) + function, state_, arguments...);
  }

  Values values() const {
    const Array host(type, Sizes(raw->size, raw->nDimension));
    callByName("TH" + nameOf(type) + "Tensor_copyCuda", state_, host.raw, raw);
    return host.values();
  }

  Values wholeStorage() const {
    const Array host(type, {raw->storage->size});
    callByName("TH" + nameOf(type) + "Storage_copyCuda", state_, host.raw->storage, raw->storage);
    return host.values();
  }

  template <class Struct>
    requires requires(Struct tensor) { tensor.storage->device; }
  operator Struct*() const {
    return reinterpret_cast<Struct*>(raw);
  }

 private:
  THCState* state_;
};

inline bool raises(const std::function<void()>& body, const char* phrase) {
  const std::string message = errorFrom(body);
  if (!message.contains(phrase)) UNSCOPED_INFO("the error was: " << message);
  return message.contains(phrase);
}

}  // namespace rk::test
