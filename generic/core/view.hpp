// Strided memory on a device. Its element type is a run-time value, so that shape logic and engine
// drivers are compiled once. A view is not resizable, and dangles if its tensor is resized.
#pragma once

#include <utility>

#include "generic/core/layout.hpp"

namespace rk {

template <class D>
struct View : Layout {
  [[no_unique_address]] D device;

  View(D device, const Operand& operand) : Layout(operand), device(device) {}
  View(D device, ElementType type, const void* memory, const Dims& shape, const Dims& strides)
      : View(device,
             {static_cast<std::byte*>(const_cast<void*>(memory)), shape.data(), strides.data(), shape.rank(), type}) {}
  View(D device, ElementType type, const void* memory, const Dims& shape)
      : View(device, type, memory, shape, contiguousStrides(shape)) {}

  // `size` elements from `first` on, taking every `step`th.
  View narrow(int d, Index first, Index size, Index step = 1) const {
    return after(&Layout::narrowInPlace, d, first, size, step);
  }
  // Drops the dimension, unless it is the only one.
  View select(int d, Index index) const { return after(&Layout::selectInPlace, d, index); }
  View transpose(int a = 0, int b = 1) const { return after(&Layout::transposeInPlace, a, b); }
  View permute(const Dims& order) const { return after(&Layout::permuteInPlace, Sizes(order)); }
  View unsqueeze(int d) const { return after(&Layout::unsqueezeInPlace, d); }
  // Dimension d counts the windows, and a new last dimension runs through each.
  View unfold(int d, Index size, Index step, Index dilation = 1) const {
    return after(&Layout::unfoldInPlace, d, size, step, dilation);
  }
  // Dimension d becomes two, the first of `outerSize`.
  View split(int d, Index outerSize) const { return after(&Layout::splitInPlace, d, outerSize); }
  View flip(int d) const { return after(&Layout::flipInPlace, d); }
  // Repeats dimensions of size one, and adds leading ones.
  View expand(const Dims& target) const { return after(&Layout::expandInPlace, Sizes(target)); }
  // Fails unless the strides allow it; they always do when dimensions are only split.
  View reshape(const Dims& target) const { return after(&Layout::reshapeInPlace, Sizes(target)); }
  // Lays a vector along dimension d of `target`, repeated along the others, as a bias is.
  View along(int d, const Dims& target) const {
    return reshape(Dims::filled(target.rank(), 1).with(d, count())).expand(target);
  }

 private:
  template <class... Args>
  View after(void (Layout::*change)(Args...), Args... args) const {
    View changed = *this;
    (changed.*change)(args...);
    return changed;
  }
};

// Uninitialised device memory for the length of one call.
template <class D>
class Scratch {
 public:
  Scratch() = default;
  Scratch(D device, Index bytes) : device_(device), data_(acquireScratch(device, bytes)) {}
  Scratch(Scratch&& other) noexcept : device_(other.device_), data_(std::exchange(other.data_, nullptr)) {}
  Scratch& operator=(Scratch&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(data_, other.data_);
    return *this;
  }
  ~Scratch() {
    if (data_) releaseScratch(device_, data_);
  }

  template <class T = std::byte>
  T* get() const {
    return static_cast<T*>(data_);
  }

 private:
  [[no_unique_address]] D device_{};
  void* data_ = nullptr;
};

// A view that may own its memory.
template <class D>
class Temp : public View<D> {
 public:
  // Contiguous and uninitialised.
  Temp(D device, ElementType type, const Dims& shape) : View<D>(device, type, nullptr, shape) { allocate(); }
  // Borrows, so that one variable can hold either a caller's view or a converted copy.
  explicit Temp(const View<D>& borrowed) : View<D>(borrowed) {}

  bool ownsMemory() const { return memory_.get() != nullptr; }

 private:
  void allocate() {
    memory_ = Scratch<D>(this->device, this->count() * sizeOf(this->type));
    this->data = memory_.get();
  }

  Scratch<D> memory_;
};

}  // namespace rk
