// A tensor by value, as a kernel's argument, with the number of dimensions in its type. `tensor[i][j]` reads and
// writes like an element. It does not own its memory, and being const does not protect the elements.
#ifndef THC_DEVICE_TENSOR_INC
#define THC_DEVICE_TENSOR_INC

#include <assert.h>

#include "THCDeviceUtils.cuh"
#include "THCGeneral.h"

#define thc_static_assert(claim) static_assert(claim, #claim)

template <class T>
struct DefaultPtrTraits {
  typedef T* PtrType;
};

template <class T>
struct RestrictPtrTraits {
  typedef T* __restrict__ PtrType;
};

template <class T, int Dim, class IndexT = int, template <class> class PtrTraits = DefaultPtrTraits>
class THCDeviceTensor;

namespace thc {

THC_HOST_DEVICE void expect(bool claim, const char* complaint) {
#ifdef __CUDA_ARCH__
  assert(claim && complaint);
#else
  if (!claim) THError("%s", complaint);
#endif
}

// A place in a tensor, as both its slices and its elements are.
template <class T>
class Place {
 public:
  THC_HOST_DEVICE explicit Place(T* address) : address_(address) {}

  THC_HOST_DEVICE T* data() const { return address_; }
  THC_HOST_DEVICE T* operator&() const { return address_; }
  template <class U>
  THC_HOST_DEVICE U* dataAs() const {
    return reinterpret_cast<U*>(address_);
  }
  template <class U>
  THC_HOST_DEVICE U& as() const {
    return *dataAs<U>();
  }
#ifdef __CUDACC__
  THC_DEVICE T ldg() const { return doLdg(address_); }
  template <class U>
  THC_DEVICE U ldgAs() const {
    return doLdg(dataAs<U>());
  }
#endif

 private:
  T* address_;
};

// What indexing gives while `Left` dimensions remain.
template <class Tensor, int Left, class T = typename Tensor::DataType>
class Slice : public Place<T> {
 public:
  THC_HOST_DEVICE Slice(const Tensor& whole, T* address) : Place<T>(address), whole_(whole) {}

  THC_HOST_DEVICE Slice<Tensor, Left - 1> operator[](typename Tensor::IndexType index) const {
    return {whole_, this->data() + index * whole_.getStride(Tensor::NumDim - Left)};
  }
  THC_HOST_DEVICE typename Tensor::template WithDims<Left> view() const {
    return whole_.template view<Left>(this->data());
  }

 private:
  const Tensor& whole_;
};

template <class Tensor, class T>
class Slice<Tensor, 0, T> : public Place<T> {
 public:
  THC_HOST_DEVICE Slice(const Tensor&, T* address) : Place<T>(address) {}
  Slice(const Slice&) = default;

  THC_HOST_DEVICE operator T&() const { return *this->data(); }
  THC_HOST_DEVICE T& operator=(const Slice& other) const { return *this->data() = *other.data(); }
  THC_HOST_DEVICE T& operator=(T value) const { return *this->data() = value; }
  THC_HOST_DEVICE T& operator+=(T value) const { return *this->data() += value; }
  THC_HOST_DEVICE T& operator-=(T value) const { return *this->data() -= value; }
  THC_HOST_DEVICE T& operator*=(T value) const { return *this->data() *= value; }
  THC_HOST_DEVICE T& operator/=(T value) const { return *this->data() /= value; }
};

}  // namespace thc

template <class T, int Dim, class IndexT, template <class> class PtrTraits>
class THCDeviceTensor {
 public:
  enum { NumDim = Dim };
  typedef T DataType;
  typedef IndexT IndexType;
  typedef typename PtrTraits<T>::PtrType DataPtrType;
  typedef THCDeviceTensor TensorType;
  template <int Other>
  using WithDims = THCDeviceTensor<T, Other, IndexT, PtrTraits>;

  THC_HOST_DEVICE THCDeviceTensor() : data_(nullptr), sizes_(), strides_() {}

  // Contiguous, unless strides are given.
  THC_HOST_DEVICE THCDeviceTensor(T* data, const IndexT* sizes, const IndexT* strides = nullptr) : data_(data) {
    IndexT dense = 1;
    for (int d = Dim - 1; d >= 0; dense *= sizes[d--]) {
      sizes_[d] = sizes[d];
      strides_[d] = strides ? strides[d] : dense;
    }
  }

  THC_HOST_DEVICE T* data() const { return data_; }
  template <class U>
  THC_HOST_DEVICE U* dataAs() const {
    return reinterpret_cast<U*>(data());
  }
  THC_HOST_DEVICE IndexT getSize(int d) const { return sizes_[d]; }
  THC_HOST_DEVICE IndexT getStride(int d) const { return strides_[d]; }
  THC_HOST_DEVICE const IndexT* sizes() const { return sizes_; }
  THC_HOST_DEVICE const IndexT* strides() const { return strides_; }

  THC_HOST_DEVICE thc::Slice<THCDeviceTensor, Dim - 1, T> operator[](IndexT index) const {
    return {*this, data_ + index * strides_[0]};
  }

  THC_HOST_DEVICE ptrdiff_t numElements() const {
    ptrdiff_t count = 1;
    for (int d = 0; d < Dim; ++d) count *= sizes_[d];
    return count;
  }

  template <int Other>
  THC_HOST_DEVICE bool isSameSizeAndStride(const WithDims<Other>& other) const {
    bool same = Dim == Other;
    for (int d = 0; same && d < Dim; ++d) same = sizes_[d] == other.getSize(d) && strides_[d] == other.getStride(d);
    return same;
  }

  THC_HOST_DEVICE bool isContiguous() const {
    IndexT stride = 1;
    return joins(0, Dim, stride) && stride == 1;
  }
  // Whether no gap follows each slice along d.
  THC_HOST_DEVICE bool isContiguousDim(int d) const {
    return d == Dim - 1 || strides_[d] == sizes_[d + 1] * strides_[d + 1];
  }
  // Whether dimension d, or each, fits within one step of the one before it.
  THC_HOST_DEVICE bool isConsistentlySized(int d) const {
    return sizes_[d] > 0 && strides_[d] > 0 && (d == 0 || sizes_[d] * strides_[d] <= strides_[d - 1]);
  }
  THC_HOST_DEVICE bool isConsistentlySized() const {
    int d = 0;
    while (d < Dim && isConsistentlySized(d)) ++d;
    return d == Dim;
  }

  template <class U>
  THC_HOST_DEVICE THCDeviceTensor<U, Dim, IndexT, PtrTraits> cast() const {
    static_assert(sizeof(U) == sizeof(T), "a cast keeps the size of the elements");
    return {dataAs<U>(), sizes_, strides_};
  }

  THC_HOST_DEVICE THCDeviceTensor transpose(int a, int b) const {
    thc::expect(a >= 0 && a < Dim && b >= 0 && b < Dim, "dimension out of range");
    THCDeviceTensor result = *this;
    result.sizes_[a] = sizes_[b];
    result.sizes_[b] = sizes_[a];
    result.strides_[a] = strides_[b];
    result.strides_[b] = strides_[a];
    return result;
  }

  // The last dimensions, from the given element or from the first.
  template <int Fewer>
  THC_HOST_DEVICE WithDims<Fewer> view(T* first) const {
    static_assert(Fewer >= 1 && Fewer <= Dim, "a view cannot add dimensions");
    return {first, sizes_ + (Dim - Fewer), strides_ + (Dim - Fewer)};
  }
  template <int Fewer>
  THC_HOST_DEVICE WithDims<Fewer> view() const {
    return view<Fewer>(data_);
  }

  // An upcast adds dimensions of size one, and a downcast joins dimensions, at the front (Outer) or the back (Inner).
  template <int More>
  THC_HOST_DEVICE WithDims<More> upcastOuter() const {
    return padded<More>(More - Dim);
  }
  template <int More>
  THC_HOST_DEVICE WithDims<More> upcastInner() const {
    return padded<More>(0);
  }
  template <int Fewer>
  THC_HOST_DEVICE WithDims<Fewer> downcastOuter() const {
    return joined<Fewer>(0);
  }
  template <int Fewer>
  THC_HOST_DEVICE WithDims<Fewer> downcastInner() const {
    return joined<Fewer>(Fewer - 1);
  }

  void zero(cudaStream_t stream = 0) const {
    thc::expect(isContiguous(), "only a contiguous tensor can be zeroed");
    if (isContiguous()) THCudaCheck(cudaMemsetAsync(data_, 0, numElements() * sizeof(T), stream));
  }

 private:
  // Whether dimensions `begin` to `end` - 1 are as good as one. Its stride is stored, unless it has one element.
  THC_HOST_DEVICE bool joins(int begin, int end, IndexT& stride) const {
    IndexT count = 1;
    for (int d = end - 1; d >= begin; count *= sizes_[d--]) {
      if (sizes_[d] == 1) continue;
      if (count == 1) stride = strides_[d];
      if (strides_[d] != stride * count) return false;
    }
    return true;
  }

  template <int More>
  THC_HOST_DEVICE WithDims<More> padded(int before) const {
    static_assert(More >= Dim, "an upcast cannot remove dimensions");
    IndexT sizes[More];
    IndexT strides[More];
    for (int d = 0; d < More; ++d) {
      const int own = d - before;
      sizes[d] = own >= 0 && own < Dim ? sizes_[own] : 1;
      strides[d] = own < 0 ? sizes_[0] * strides_[0] : own < Dim ? strides_[own] : 1;
    }
    return {data_, sizes, strides};
  }

  template <int Fewer>
  THC_HOST_DEVICE WithDims<Fewer> joined(int at) const {
    static_assert(Fewer >= 1 && Fewer <= Dim, "a downcast cannot add dimensions");
    IndexT sizes[Fewer];
    IndexT strides[Fewer];
    for (int d = 0; d < Fewer; ++d) {
      const int own = d < at ? d : d + Dim - Fewer;
      sizes[d] = sizes_[own];
      strides[d] = strides_[own];
    }
    for (int d = at; d < at + Dim - Fewer; ++d) sizes[at] *= sizes_[d];
    thc::expect(joins(at, at + Dim - Fewer + 1, strides[at]), "the strides do not allow these dimensions to be joined");
    return {data_, sizes, strides};
  }

  DataPtrType data_;
  IndexT sizes_[Dim];
  IndexT strides_[Dim];
};

#endif
