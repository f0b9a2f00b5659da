// Calls the routines of cuSOLVER and cuBLAS that exist once for float and once for double.
#pragma once

#include <cusolverDn.h>

#include <mutex>
#include <vector>

#include "THC/cuda/status.hpp"
#include "generic/core/error.hpp"
#include "generic/core/function_ref.hpp"
#include "generic/core/view.hpp"

namespace rk::cuda {

inline void check(cusolverStatus_t status) {
  require(status != CUSOLVER_STATUS_ALLOC_FAILED, "cusolver runtime error : out of memory");
  require(status == CUSOLVER_STATUS_SUCCESS, "cusolver runtime error ({})", int(status));
}

// Device memory, as whichever pointer a routine takes.
struct Address {
  void* data;

  template <class T>
  operator T*() const {
    return static_cast<T*>(data);
  }
};

template <class ForFloat, class ForDouble>
struct Routine {
  ForFloat forFloat;
  ForDouble forDouble;

  template <class... Args>
  void operator()(ElementType type, Args... arguments) const {
    check(type == ElementType::Float ? forFloat(arguments...) : forDouble(arguments...));
  }
};
#define RK_CUBLAS(name) (Routine{cublasS##name, cublasD##name})
#define RK_CUSOLVER(name) (Routine{cusolverDnS##name, cusolverDnD##name})

// One call of cuSOLVER on the current stream, with its workspace.
class SolverCall {
 public:
  explicit SolverCall(const View<Device>& matrix)
      : device_(matrix.device), type_(matrix.type), status_(device_, sizeof(int)) {}

  // Asks a routine's `bufferSize` how much room it needs, and makes that.
  template <class Query, class... Args>
  void reserve(const Query& query, Args... arguments) {
    withHandle([&](cusolverDnHandle_t handle) { query(type_, handle, arguments..., &size_); });
    work_ = Scratch<Device>(device_, larger(size_, 1) * sizeOf(type_));
  }
  Address work() const { return {work_.get()}; }
  int workSize() const { return size_; }

  // Calls a routine with these arguments and then its `info`, which it waits for and returns.
  template <class Function, class... Args>
  int run(const Function& routine, Args... arguments) const {
    int status = 0;
    withHandle([&](cusolverDnHandle_t handle) {
      routine(type_, handle, arguments..., status_.get<int>());
      copyToHost(device_, &status, status_.get(), sizeof status);
    });
    require(status >= 0, "cusolver runtime error : argument {} is invalid", -status);
    return status;
  }

 private:
  // Handles are slow to make, so each device has one, and threads take turns.
  void withHandle(FunctionRef<void(cusolverDnHandle_t)> use) const {
    struct Shared {
      std::mutex turn;
      cusolverDnHandle_t handle = nullptr;
    };
    static std::vector<Shared> all(device_.state->numDevices);
    Shared& shared = all[currentDevice()];
    const std::scoped_lock lock(shared.turn);
    if (!shared.handle) {
      cusolverDnHandle_t made = nullptr;
      check(cusolverDnCreate(&made));
      shared.handle = made;
    }
    check(cusolverDnSetStream(shared.handle, streamOf(device_)));
    use(shared.handle);
  }

  Device device_;
  ElementType type_;
  Scratch<Device> status_, work_;
  int size_ = 0;
};

}  // namespace rk::cuda
