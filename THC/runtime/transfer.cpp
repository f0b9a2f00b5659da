#include "THC/runtime/transfer.hpp"

#include "TH/cpu/map.hpp"
#include "THC/cuda/copy.hpp"
#include "THC/runtime/storage.hpp"
#include "THC/runtime/streams.hpp"
#include "THCCachingHostAllocator.h"

namespace rk::cuda {
namespace {

// A storage may hold managed or pinned memory too, so CUDA is left to find the direction.
void startCopy(Device device, void* to, const void* from, Index bytes) {
  if (bytes > 0) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, streamOf(device)));
}

void copyAndWait(Device device, void* to, const void* from, Index bytes) {
  startCopy(device, to, from, bytes);
  if (bytes > 0) check(cudaStreamSynchronize(streamOf(device)));
}

// False if there is nothing to copy.
bool checkCounts(const Layout& result, const Layout& source) {
  requireArg(result.count() == source.count(), 2, "sizes do not match: {} cannot be copied to {}", source.shape,
             result.shape);
  return result.count() > 0;
}

// What travels between memories is contiguous, and of the narrower type.
ElementType travellingType(const Layout& result, const Layout& source) {
  return sizeOf(result.type) < sizeOf(source.type) ? result.type : source.type;
}

Index bytesOf(const Layout& layout) { return layout.count() * sizeOf(layout.type); }

// Where a transfer puts its elements: the result itself, if they need no rearranging.
template <class D>
Temp<D> landingFor(const View<D>& result, ElementType type) {
  return result.isContiguous() && result.type == type ? Temp<D>(result) : Temp<D>(result.device, type, result.shape);
}

template <class To, class From>
void crossBus(Device device, const View<To>& result, const View<From>& source) {
  if (!checkCounts(result, source)) return;
  const Temp<To> landing = landingFor(result, travellingType(result, source));
  const Temp<From> packed = contiguous(source, landing.type);
  copyAndWait(device, landing.data, packed.data, bytesOf(packed));
  if (landing.ownsMemory()) copy(result, landing);
}

void startTransfer(AnyTensor<Device> onDevice, AnyTensor<Cpu> onHost, const Layout& result, const Layout& source) {
  if (!checkCounts(result, source)) return;
  requireArg(result.isContiguous(), 2, "Target tensor must be contiguous");
  requireArg(source.isContiguous(), 3, "Source tensor must be contiguous");
  const Device device = onDevice.device;
  const AtHome home(device, onDevice.raw->storage);
  startCopy(device, result.data, source.data, bytesOf(source));
  check(THCCachingHostAllocator_recordEvent(onHost.raw->storage->data, &currentStream(device.state, currentDevice())));
}

}  // namespace

void copyToHost(Device device, void* to, const void* from, Index bytes) { copyAndWait(device, to, from, bytes); }

// CUDA has taken its own copy of ordinary host memory by the time that it returns.
void copyToDevice(Device device, void* to, const void* from, Index bytes) {
  if (bytes == 0) return;
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, from));
  (attributes.type == cudaMemoryTypeUnregistered ? startCopy : copyAndWait)(device, to, from, bytes);
}

void upload(const View<Device>& result, const View<Cpu>& source) { crossBus(result.device, result, source); }
void download(const View<Cpu>& result, const View<Device>& source) { crossBus(source.device, result, source); }

void copyBytes(Device device, void* to, int toDevice, const void* from, int fromDevice, Index bytes) {
  const OnDevice on(fromDevice);
  if (toDevice == fromDevice) return startCopy(device, to, from, bytes);
  hasPeerAccess(device.state, fromDevice, toDevice);  // without it, the copy goes by way of the host
  const THCStream& sender = currentStream(device.state, fromDevice);
  const THCStream& receiver = currentStream(device.state, toDevice);
  Event(receiver).holdBack(sender);
  startCopy(device, to, from, bytes);
  Event(sender).holdBack(receiver);
}

void transfer(const Elements<Device>& result, const Elements<Device>& source) {
  if (!checkCounts(result.view, source.view)) return;
  const Device device = result.view.device;
  const int toDevice = homeOf(result.storage);
  const int fromDevice = homeOf(source.storage);
  const AtHome atResult(device, result.storage);
  if (toDevice == fromDevice) {
    const AtHome atSource(device, source.storage);
    return copy(result.view, source.view);
  }
  const Temp<Device> landing = landingFor(result.view, travellingType(result.view, source.view));
  {
    const AtHome atSource(device, source.storage);
    const Temp<Device> packed = contiguous(source.view, landing.type);
    copyBytes(device, landing.data, toDevice, packed.data, fromDevice, bytesOf(packed));
  }
  if (landing.ownsMemory()) copy(result.view, landing);
}

void transfer(const Elements<Device>& result, const Elements<Cpu>& source) {
  const AtHome home(result.view.device, result.storage);
  upload(result.view, source.view);
}

void transfer(const Elements<Cpu>& result, const Elements<Device>& source) {
  const AtHome home(source.view.device, source.storage);
  download(result.view, source.view);
}

void startUpload(AnyTensor<Device> result, AnyTensor<Cpu> source) {
  startTransfer(result, source, result.view(), source.view());
}

void startDownload(AnyTensor<Cpu> result, AnyTensor<Device> source) {
  startTransfer(source, result, result.view(), source.view());
}

}  // namespace rk::cuda
