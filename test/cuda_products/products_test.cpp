// The addmm family and THCudaBlas against the CPU. Sums of small whole numbers are exact in float, so the results are
// equal whatever the order, and in half only if they are rounded once.
#include "test/cuda_tensor/twins.hpp"

namespace rk::test {
namespace {

template <class T>
T* dataOf(RawTensor* tensor) {
  return reinterpret_cast<T*>(tensor->storage->data) + tensor->storageOffset;
}
template <class T>
T* dataOf(const Mirror& mirror) {
  return dataOf<T>(static_cast<RawTensor*>(mirror.raw()));
}

// The addresses of a batch's matrices, on the device.
Array addressesOf(const Mirror& batch, Index count, Index step) {
  Array list(longType, {count});
  for (Index i = 0; i < count; ++i) dataOf<double*>(list.raw)[i] = dataOf<double>(batch) + i * step;
  return list;
}

Array contiguousNumbers(Random& random, ElementType type, const Dims& shape) {
  return Array(type, shape, wholeNumbers(random, type, shape, -9, 9).values());
}

}  // namespace

TEST_CASE("the addmm family agrees with the CPU in every type and layout") {
  Random random(1);
  for (const ElementType type : everyType) {
    for (int trial = 0; trial < (isFloatingType(type) ? 24 : 3); ++trial) {
      const auto size = [&](Index most) { return random.between(0, 5) == 0 ? 1 : random.between(2, most); };
      const Index count = size(4), m = size(20), n = size(20), k = size(trial % 4 == 3 ? 8 : 150);
      INFO("type " << int(type) << ", " << count << " of " << m << " x " << k << " x " << n);
      const auto numbers = [&](const Dims& shape) {
        return wholeNumbers(random, type, shape, type == byteType ? 0 : -20, 20);
      };
      const auto check = [&](const Twins& twins, const Dims& shape, const Dims& a, const Dims& b) {
        const Array addend = numbers(shape);
        const Array other = anyResult(random, type, shape);
        twins(trial % 2 == 0 ? addend : other, double(trial % 3), addend, 2, numbers(a), numbers(b));
      };
      check(TWINS(type, addmm), {m, n}, {m, k}, {k, n});
      check(TWINS(type, addmv), {m}, {m, k}, {k});
      check(TWINS(type, addr), {m, n}, {m}, {n});
      check(TWINS(type, baddbmm), {count, m, n}, {count, m, k}, {count, k, n});
      check(TWINS(type, addbmm), {m, n}, {count, m, k}, {count, k, n});
      TWINS(type, dot)(numbers({m, n}), numbers({n, m}));
    }
  }
}

TEST_CASE("deep products are summed in parts") {
  Random random(2);
  for (const ElementType type : floatingTypes) {
    const auto numbers = [&](const Dims& shape) { return wholeNumbers(random, type, shape, -3, 3); };
    const Array sums = numbers({9, 12});
    TWINS(type, addmm)(sums, 1, sums, 1, numbers({9, 1 << 15}), numbers({1 << 15, 12}));
    TWINS(type, addbmm)(sums, 2, numbers({9, 12}), 1, contiguousNumbers(random, type, {64, 9, 40}),
                        contiguousNumbers(random, type, {64, 40, 12}));
  }
}

TEST_CASE("products take expanded factors and a result that is a factor, and ignore an addend of no weight") {
  Random random(3);
  for (const ElementType type : floatingTypes) {
    const Array square = wholeNumbers(random, type, {70, 70}, -3, 3);
    const Array expanded = contiguousNumbers(random, type, {70, 70});
    expanded.raw->stride[0] = 0;
    TWINS(type, addmm)(Array(type), 1, expanded, 1, expanded, square);
    TWINS(type, addmm)(square, 1, square, 1, square, square);
    const Array poisoned(type, {70, 70}, Values(4900, nan));
    TWINS(type, addmm)(poisoned, 0, poisoned, 1, expanded, expanded);
    TWINS(type, addmm).refuse("size mismatch", square, 1, square, 1, square, Array(type, {3, 70}));
  }
}

TEST_CASE("float products keep all their digits") {
  constexpr Index n = 256;
  const Array a(floatType, {n, n}, Values(n * n, 1 + 0x1p-14)), ones(floatType, {n, n}, Values(n * n, 1));
  const Mirror onA(a), onOnes(ones), result(a);
  REQUIRE(cublasSetMathMode(THCState_getCurrentBlasHandle(cudaState()), CUBLAS_TF32_TENSOR_OP_MATH) == 0);
  CUDA_API(floatType, addmm)(cudaState(), result.raw(), 0., result.raw(), 1., onA.raw(), onOnes.raw());
  REQUIRE(cublasSetMathMode(THCState_getCurrentBlasHandle(cudaState()), CUBLAS_DEFAULT_MATH) == 0);
  CHECK(errorOf(result.values(), Values(n * n, n + 0x1p-6)) == 0);
}

TEST_CASE("THCudaBlas agrees with THBlas") {
  Random random(4);
  THCState* state = cudaState();
  constexpr Index ld = 90, step = ld * ld, count = 2;
  const Array a = contiguousNumbers(random, doubleType, {count * step});
  const Array b = contiguousNumbers(random, doubleType, {count * step});
  const Array c = contiguousNumbers(random, doubleType, {count * step});
  const Mirror onA(a), onB(b), onC(c);
  const Mirror lists[] = {Mirror(addressesOf(onA, count, step)), Mirror(addressesOf(onB, count, step)),
                          Mirror(addressesOf(onC, count, step))};
  auto *x = dataOf<double>(a.raw), *y = dataOf<double>(b.raw), *z = dataOf<double>(c.raw);
  auto *u = dataOf<double>(onA), *v = dataOf<double>(onB), *w = dataOf<double>(onC);

  CHECK(THCudaBlas_Ddot(state, 50, u, 2, v, -3) == THDoubleBlas_dot(50, x, 2, y, -3));
  THCudaBlas_Dger(state, 30, 20, 2, u, 2, v, 1, w, ld);
  THDoubleBlas_ger(30, 20, 2, x, 2, y, 1, z, ld);
  for (const char first : {'n', 't'}) {
    THCudaBlas_Dgemv(state, first, 70, 80, 2, u, ld, v, 3, -1, w, 2);
    THDoubleBlas_gemv(first, 70, 80, 2, x, ld, y, 3, -1, z, 2);
    for (const char second : {'n', 't'}) {
      THCudaBlas_Dgemm(state, first, second, 30, 20, 80, 2, u, ld, v, ld, -1, w, ld);
      THDoubleBlas_gemm(first, second, 30, 20, 80, 2, x, ld, y, ld, -1, z, ld);
      THCudaBlas_DgemmStridedBatched(state, first, second, 7, 5, 3, 2, u, ld, step, v, ld, step, 1, w, ld, step, count);
      THCudaBlas_DgemmBatched(state, first, second, 7, 5, 3, 1, dataOf<const double*>(lists[0]), ld,
                              dataOf<const double*>(lists[1]), ld, 1, dataOf<double*>(lists[2]), ld, count);
      for (const Index i : {Index{0}, step}) {
        THDoubleBlas_gemm(first, second, 7, 5, 3, 3, x + i, ld, y + i, ld, 1, z + i, ld);
      }
    }
  }
  CHECK(errorOf(onC.values(), c.values()) == 0);
  requireError("cublas runtime error", [&] {
    THCudaBlas_DgemmStridedBatched(state, 'n', 'n', 7, 5, 3, 1, u, 6, 0, v, ld, 0, 0, w, ld, step, 2);
  });
}

TEST_CASE("THCudaBlas sums halves as floats") {
  constexpr Index n = 4100;
  const Mirror ones(Array(ElementType::Half, {n}, Values(n, 1))), result(Array(ElementType::Half, {1}));
  half* x = dataOf<half>(ones);
  CHECK(THCudaBlas_Hdot(cudaState(), n, x, 1, x, 1) == n);
  THCudaBlas_Hgemm(cudaState(), 'n', 'n', 1, 1, n, THC_float2half(1), x, 1, x, n, THC_float2half(0),
                   dataOf<half>(result), 1);
  CHECK(result.values() == Values{n});
}

TEST_CASE("THCudaBlas factors, solves and inverts a batch") {
  const Mirror a(Array(doubleType, {8}, {0, 2, 1, 0, 4, 0, 0, 8})), b(Array(doubleType, {4}, {3, 4, 4, 4}));
  const Mirror inverse(Array(doubleType, {8})), pivots(Array(ElementType::Int, {4})),
      info(Array(ElementType::Int, {2}));
  const Mirror listA(addressesOf(a, 2, 4)), listB(addressesOf(b, 2, 2)), listInverse(addressesOf(inverse, 2, 4));
  int status = -1;
  THCudaBlas_Dgetrf(cudaState(), 2, dataOf<double*>(listA), 2, dataOf<int>(pivots), dataOf<int>(info), 2);
  THCudaBlas_Dgetrs(cudaState(), 'n', 2, 1, dataOf<const double*>(listA), 2, dataOf<int>(pivots),
                    dataOf<double*>(listB), 2, &status, 2);
  THCudaBlas_Dgetri(cudaState(), 2, dataOf<const double*>(listA), 2, dataOf<int>(pivots), dataOf<double*>(listInverse),
                    2, dataOf<int>(info), 2);
  CHECK(status == 0);
  CHECK(info.values() == Values{0, 0});
  CHECK(b.values() == Values{2, 3, 1, 0.5});
  CHECK(inverse.values() == Values{0, 1, 0.5, 0, 0.25, 0, 0, 0.125});
}

}  // namespace rk::test
