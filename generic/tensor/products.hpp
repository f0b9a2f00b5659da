// The addmm family: result = beta * addend + alpha * a product.
#pragma once

#include "generic/engines/contract.hpp"
#include "generic/engines/output.hpp"
#include "generic/ops/arithmetic.hpp"

namespace rk::tensor {

template <class D>
Output<D> productOutput(AnyTensor<D> result, Factor beta, AnyTensor<D> addend, AnyTensor<D> a, AnyTensor<D> b) {
  // The addend needs no protection when it is the result itself, or is not read.
  const bool addendIsSafe = result.raw == addend.raw || beta.real == 0;
  const Operand inputs[] = {a, b, addend};
  return Output<D>(result, addend.shape(), {inputs, addendIsSafe ? size_t{2} : size_t{3}});
}

template <class D>
void addProduct(std::string_view letters, AnyTensor<D> result, Factor beta, AnyTensor<D> addend, Factor alpha,
                AnyTensor<D> a, AnyTensor<D> b) {
  const Output<D> output = productOutput(result, beta, addend, a, b);
  contract(letters, output, a, b, Blend::onto(addend, alpha, beta));
  output.commit();
}

template <class D, class T>
void addmv(Tensor<D, T> result, Compute<T> beta, Tensor<D, T> addend, Compute<T> alpha, Tensor<D, T> matrix,
           Tensor<D, T> vector) {
  require(matrix.rank() == 2 && vector.rank() == 1, "matrix and vector expected, got {}D, {}D", matrix.rank(),
          vector.rank());
  require(matrix.size(1) == vector.size(0), "size mismatch, {}, {}", matrix.shape(), vector.shape());
  require(addend.hasShape({matrix.size(0)}), "size mismatch, t: {}, mat: {}", addend.shape(), matrix.shape());
  addProduct("ik,k->i", result, beta, addend, alpha, matrix, vector);
}

template <class D, class T>
void addmm(Tensor<D, T> result, Compute<T> beta, Tensor<D, T> addend, Compute<T> alpha, Tensor<D, T> a,
           Tensor<D, T> b) {
  require(a.rank() == 2 && b.rank() == 2, "matrices expected, got {}D, {}D tensors", a.rank(), b.rank());
  require(a.size(1) == b.size(0), "size mismatch, m1: {}, m2: {}", a.shape(), b.shape());
  require(addend.hasShape({a.size(0), b.size(1)}), "size mismatch, t: {}, m1: {}, m2: {}", addend.shape(), a.shape(),
          b.shape());
  addProduct("ik,kj->ij", result, beta, addend, alpha, a, b);
}

template <class D, class T>
void addr(Tensor<D, T> result, Compute<T> beta, Tensor<D, T> addend, Compute<T> alpha, Tensor<D, T> a, Tensor<D, T> b) {
  require(a.rank() == 1 && b.rank() == 1, "vector and vector expected, got {}D, {}D tensors", a.rank(), b.rank());
  require(addend.hasShape({a.size(0), b.size(0)}), "size mismatch, t: {}, vec1: {}, vec2: {}", addend.shape(),
          a.shape(), b.shape());
  if (beta != 1 || alpha == 0) return addProduct("i,j->ij", result, beta, addend, alpha, a, b);
  // With nothing to sum, one pass over the result is faster than a product.
  const Output<D> output = productOutput<D>(result, beta, addend, a, b);
  map(ops::AddProduct<Compute<T>>{}, output, addend, alpha, a.view().along(0, output.shape),
      b.view().along(1, output.shape));
  output.commit();
}

// With `summed`, the products of the batch are added up rather than kept apart.
template <class D, class T, bool summed>
void addBatch(Tensor<D, T> result, Compute<T> beta, Tensor<D, T> addend, Compute<T> alpha, Tensor<D, T> a,
              Tensor<D, T> b) {
  requireArg(a.rank() == 3, 5, "expected 3D tensor, got {}D", a.rank());
  requireArg(b.rank() == 3, 6, "expected 3D tensor, got {}D", b.rank());
  requireArg(a.size(0) == b.size(0), 6, "equal number of batches expected, got {}, {}", a.size(0), b.size(0));
  requireArg(a.size(2) == b.size(1), 6, "wrong matrix size, batch1: {}, batch2: {}", a.shape(), b.shape());
  const Dims shape = summed ? Dims{a.size(1), b.size(2)} : Dims{a.size(0), a.size(1), b.size(2)};
  requireArg(addend.hasShape(shape), 3, "output tensor of incorrect size: {} instead of {}", addend.shape(), shape);
  addProduct(summed ? "bik,bkj->ij" : "bik,bkj->bij", result, beta, addend, alpha, a, b);
}

}  // namespace rk::tensor
