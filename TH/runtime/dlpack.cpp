#include "TH/runtime/dlpack.hpp"

#include <dlpack/dlpack.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "THStorage.h"

namespace rk::dlpack {
namespace {

DLDataType describe(ElementType type) {
  const DLDataTypeCode code = visitType(type, []<class T>(T) {
    return isFloating<T> ? kDLFloat : std::is_signed_v<T> ? kDLInt : kDLUInt;
  });
  return {.code = uint8_t(code), .bits = uint8_t(8 * sizeOf(type)), .lanes = 1};
}

// Resizing would move the memory from under a borrower, so a storage is fixed for as long as it has any.
class Loan {
 public:
  explicit Loan(RawStorage* storage) : storage_(storage) {
    if (!storage) return;
    const std::lock_guard lock(mutex);
    Terms& terms = outstanding()[storage];
    if (terms.borrowers++ == 0) terms.resizable = char(storage->flag & TH_STORAGE_RESIZABLE);
    storage->flag &= ~TH_STORAGE_RESIZABLE;
    retainRaw(storage);
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;

  ~Loan() {
    if (!storage_) return;
    if (const std::lock_guard lock(mutex); --outstanding()[storage_].borrowers == 0) {
      storage_->flag = char(storage_->flag | outstanding().extract(storage_).mapped().resizable);
    }
    releaseStorage(Cpu{}, storage_);
  }

 private:
  struct Terms {
    int borrowers;
    char resizable;
  };

  // Never destroyed, since a borrower may call its deleter while the process exits.
  static std::map<RawStorage*, Terms>& outstanding() {
    static auto* all = new std::map<RawStorage*, Terms>;
    return *all;
  }
  static inline std::mutex mutex;

  RawStorage* storage_;
};

struct Export {
  Loan loan;
  Dims shape;
  Dims strides;
  DLManagedTensor managed{};
};

void giveBack(void* context, void* /*data*/) {
  auto* source = static_cast<DLManagedTensor*>(context);
  if (source->deleter) source->deleter(source);
}

THAllocator borrowedMemory = {[](void*, ptrdiff_t) -> void* { return nullptr; }, nullptr, giveBack};

ShapeRequest geometryOf(const DLTensor& source) {
  if (source.ndim == 0) return {Dims{1}, nullptr};
  requireArg(source.ndim > 0 && source.shape, 1, "the tensor has no shape");
  const Dims shape = Sizes(source.shape, source.ndim);
  for (const Index size : shape) requireArg(size >= 0, 1, "the shape {} has a negative size", shape);
  if (std::count(shape.begin(), shape.end(), 0)) return {Dims{}, nullptr};
  for (int d = 0; source.strides && d < shape.rank(); ++d) {
    requireArg(source.strides[d] >= 0 || shape[d] == 1, 1, "a tensor with a negative stride cannot be shared");
  }
  return {shape, source.strides};
}

}  // namespace

DLManagedTensor* lend(AnyTensor<Cpu> tensor) {
  const View<Cpu> view = tensor.view();
  // To DLPack, no dimensions mean one element.
  auto* lent = new Export{Loan(tensor.raw->storage), tensor.isEmpty() ? Dims{0} : view.shape,
                          tensor.isEmpty() ? Dims{1} : view.strides};
  lent->managed = {
      .dl_tensor = {.data = view.data,
                    .device = {kDLCPU, 0},
                    .ndim = lent->shape.rank(),
                    .dtype = describe(tensor.type),
                    .shape = &lent->shape[0],
                    .strides = &lent->strides[0],
                    .byte_offset = 0},
      .manager_ctx = lent,
      .deleter = [](DLManagedTensor* self) { delete static_cast<Export*>(self->manager_ctx); },
  };
  return &lent->managed;
}

RawTensor* borrow(DLManagedTensor& source, ElementType type) {
  const DLTensor& given = source.dl_tensor;
  const DLDataType have = given.dtype, want = describe(type);
  requireArg(given.device.device_type == kDLCPU || given.device.device_type == kDLCUDAHost, 1,
             "the tensor is not in the host's memory");
  requireArg(have.code == want.code && have.bits == want.bits && have.lanes == 1, 1,
             "expected elements of type code {} and {} bits, got code {}, {} bits and {} lanes", want.code, want.bits,
             have.code, have.bits, have.lanes);
  const ShapeRequest geometry = geometryOf(given);
  std::byte* data =
      geometry.reach > 0 && given.data ? static_cast<std::byte*>(given.data) + given.byte_offset : nullptr;
  requireArg(data || geometry.reach == 0, 1, "the tensor has no data");
  requireArg(reinterpret_cast<uintptr_t>(data) % sizeOf(type) == 0, 1, "the elements are not aligned");

  OwnedTensor<Cpu, char> result({});
  reserveDimensions(result.raw, geometry.shape.rank());
  writeDimensions(result.raw, geometry.shape, geometry.strides);
  result.raw->storage = cpu::adoptStorage(data, geometry.reach, &borrowedMemory, &source);  // the last that can fail
  result.raw->storage->flag &= ~TH_STORAGE_RESIZABLE;
  return result.handOver();
}

}  // namespace rk::dlpack
