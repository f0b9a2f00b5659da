#include "test/cuda_layers/card.hpp"

#include <algorithm>

namespace rk::test {
namespace {

const Card firstCard(0, 0);
const TestDevice* const chosen = testedDevice = &firstCard;

Cuda cuda() { return {cudaState()}; }

template <class D, class Other>
void pointLike(const AnyTensor<D>& tensor, RawStorage* storage, const AnyTensor<Other>& model) {
  tensor.point(storage, model.raw->storageOffset, ShapeRequest(model.shape(), model.strides().data()));
}

}  // namespace

THCState* cudaState() {
  static THCState* const state = [] {
    THCState* created = THCState_alloc();
    THCudaInit(created);
    THCState_reserveStreams(created, 1, true);
    return created;
  }();
  return state;
}

Mirror::~Mirror() {
  for (const Tensors& each : tensors_) each.device.release();
  for (const auto [host, device] : storages_) {
    releaseStorage(Cpu{}, host);
    releaseStorage(cuda(), device);
  }
}

RawTensor* Mirror::of(const Array& array) {
  if (const auto known = std::ranges::find(tensors_, &array, &Tensors::host); known != tensors_.end()) {
    return known->device.raw;
  }
  const AnyTensor<Cuda> twin =
      tensors_.emplace_back(&array, AnyTensor<Cuda>{cuda(), allocateTensor(), array.type}).device;
  RawStorage* storage = array.raw->storage;
  if (!storage) return twin.raw;
  auto pair = std::ranges::find(storages_, storage, &Storages::host);
  if (pair == storages_.end()) {
    retainRaw(storage);
    pair = storages_.insert(pair, {storage, newStorage(cuda(), array.type, storage->size)});
    copyToDevice(cuda(), pair->device->data, storage->data, storage->size * sizeOf(array.type));
  }
  pointLike(twin, pair->device, array);
  return twin.raw;
}

void Mirror::fetch() {
  for (const auto& [array, twin] : tensors_) {
    RawStorage* storage = twin.raw->storage;
    if (!storage) continue;
    auto pair = std::ranges::find(storages_, storage, &Storages::device);
    if (pair == storages_.end()) {
      retainRaw(storage);
      pair = storages_.insert(pair, {newStorage(Cpu{}, twin.type, 0), storage});
    }
    resizeStorage(Cpu{}, pair->host, twin.type, storage->size);
    copyToHost(cuda(), pair->host->data, storage->data, storage->size * sizeOf(twin.type));
    pointLike<Cpu>(*array, pair->host, twin);
  }
}

void Card::call(const TypedFunction& function, std::vector<Slot> slots) const {
  cuda::check(cudaSetDevice(device_));
  THCState_setCurrentStreamIndex(cudaState(), stream_);
  THCRandom_manualSeed(cudaState(), 1);
  Mirror mirror;
  for (Slot& slot : slots) slot.raw = slot.tensor ? mirror.of(*slot.tensor) : nullptr;
  function(cudaState(), slots.data());
  mirror.fetch();
}

}  // namespace rk::test
