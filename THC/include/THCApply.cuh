// Runs a functor on the corresponding elements of one to three tensors, on the current stream:
//
//   struct Square { __device__ void operator()(float* y, float* x) const { *y = *x * *x; } };
//   THC_pointwiseApply2(state, y, x, Square());
//
// They return false if the element counts differ, or if a tensor has more than MAX_CUTORCH_DIMS dimensions.
#ifndef THC_APPLY_INC
#define THC_APPLY_INC

#include "THCReduceApplyUtils.cuh"
#include "THCTensorTypeUtils.cuh"

inline dim3 getApplyBlock() { return dim3(512); }

inline bool getApplyGrid(THCState*, ptrdiff_t count, dim3& grid) {
  const ptrdiff_t blocks = THCCeilDiv(count, ptrdiff_t(getApplyBlock().x));
  grid = dim3(unsigned(THMin(blocks, ptrdiff_t(1) << 20)));
  return true;
}

namespace thc {

inline bool allOf(std::initializer_list<bool> claims) {
  return std::find(claims.begin(), claims.end(), false) == claims.end();
}

template <class IndexType, class Tensor>
TensorInfo<typename TensorUtils<Tensor>::DataType, IndexType> collapsed(THCState* state, Tensor* tensor) {
  auto info = getTensorInfo<Tensor, IndexType>(state, tensor);
  info.collapseDims();
  return info;
}

template <class Op, class IndexType, class... T>
__global__ void __launch_bounds__(512) applyToEach(Op op, IndexType count, const TensorInfo<T, IndexType>... operands) {
  const IndexType step = IndexType(gridDim.x) * blockDim.x;
  for (IndexType i = IndexType(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += step) {
    op((operands.data + IndexToOffset<T, IndexType, -1>::get(i, operands))...);
  }
}

template <class IndexType, class Op, class... Tensors>
void startApply(THCState* state, const Op& op, ptrdiff_t count, Tensors*... tensors) {
  dim3 grid;
  getApplyGrid(state, count, grid);
  applyToEach<<<grid, getApplyBlock(), 0, THCState_getCurrentStream(state)>>>(op, IndexType(count),
                                                                              collapsed<IndexType>(state, tensors)...);
}

// Threads would race for the elements of a written tensor that overlaps itself, so they get a copy.
template <class Tensor>
class Applied {
 public:
  typedef TensorUtils<Tensor> Utils;

  Applied(THCState* state, Tensor* tensor, TensorArgType use)
      : state_(state), given_(tensor), use_(use), used_(tensor) {}

  ptrdiff_t count() const { return Utils::getNumElements(state_, given_); }
  bool suits(ptrdiff_t wanted) const { return count() == wanted && given_->nDimension <= MAX_CUTORCH_DIMS; }
  bool isSmall() const { return Utils::canUse32BitIndexMath(state_, given_); }

  Tensor* open() {
    if (use_ == ReadWrite && Utils::overlappingIndices(state_, given_)) used_ = Utils::newContiguous(state_, given_);
    return used_;
  }
  bool close() {
    if (used_ != given_) Utils::freeCopyTo(state_, used_, given_);
    return true;
  }

 private:
  THCState* state_;
  Tensor* given_;
  TensorArgType use_;
  Tensor* used_;
};

template <class Op, class First, class... Others>
bool applyAll(THCState* state, const Op& op, Applied<First> first, Applied<Others>... others) {
  const ptrdiff_t count = first.count();
  if (!allOf({first.suits(count), others.suits(count)...})) return false;
  if (count == 0) return true;
  if (allOf({first.isSmall(), others.isSmall()...})) {
    startApply<unsigned>(state, op, count, first.open(), others.open()...);
  } else {
    startApply<unsigned long>(state, op, count, first.open(), others.open()...);
  }
  return allOf({first.close(), others.close()...});
}

}  // namespace thc

template <class A, class Op>
bool THC_pointwiseApply1(THCState* state, A* a, const Op& op, TensorArgType useOfA = ReadWrite) {
  return thc::applyAll(state, op, thc::Applied<A>(state, a, useOfA));
}

template <class A, class B, class Op>
bool THC_pointwiseApply2(THCState* state, A* a, B* b, const Op& op, TensorArgType useOfA = ReadWrite,
                         TensorArgType useOfB = ReadOnly) {
  return thc::applyAll(state, op, thc::Applied<A>(state, a, useOfA), thc::Applied<B>(state, b, useOfB));
}

template <class A, class B, class C, class Op>
bool THC_pointwiseApply3(THCState* state, A* a, B* b, C* c, const Op& op, TensorArgType useOfA = ReadWrite,
                         TensorArgType useOfB = ReadOnly, TensorArgType useOfC = ReadOnly) {
  return thc::applyAll(state, op, thc::Applied<A>(state, a, useOfA), thc::Applied<B>(state, b, useOfB),
                       thc::Applied<C>(state, c, useOfC));
}

#endif
