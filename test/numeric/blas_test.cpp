#include "test/numeric/support.hpp"

namespace rk::test {
namespace {

// A column-major matrix with gaps; a strided vector is one of a single row.
template <class T>
struct Matrix {
  Index leading;
  std::vector<T> memory;

  Matrix(Random& random, Index rows, Index columns) : leading(rows + random.between(0, 2)), memory(leading * columns) {
    for (T& value : memory) value = T(random.between(0, 5));
  }
  T& operator()(Index row, Index column) { return memory[row + column * leading]; }
  T& operator[](Index i) { return memory[i * leading]; }
  T* data() { return memory.data(); }
};

}  // namespace

TEMPLATE_TEST_CASE("BLAS on vectors", "", Byte, char, short, int, long, float, double) {
  using T = TestType;
  Random random(1);
  for (const Index n : {0, 1, 2, 5, 5, 5, 17, 17, 33, 33, 100, 100, 40000}) {
    CAPTURE(n);
    Matrix<T> x(random, 1, n);
    Matrix<T> y(random, 1, n);
    Matrix<T> wantX = x;
    Matrix<T> wantY = y;
    T sum = 0;
    for (Index i = 0; i < n; ++i) sum += x[i] * y[i];
    REQUIRE(BLAS(dot)(n, x.data(), x.leading, y.data(), y.leading) == sum);

    BLAS(axpy)(n, 3, x.data(), x.leading, y.data(), y.leading);
    BLAS(scal)(n, 2, x.data(), x.leading);
    BLAS(swap)(n, x.data(), x.leading, y.data(), y.leading);
    for (Index i = 0; i < n; ++i) std::tie(wantX[i], wantY[i]) = std::pair(T(wantY[i] + 3 * wantX[i]), T(2 * wantX[i]));
    REQUIRE((x.memory == wantX.memory && y.memory == wantY.memory));

    BLAS(copy)(n, x.data(), x.leading, y.data(), y.leading);
    for (Index i = 0; i < n; ++i) wantY[i] = wantX[i];
    REQUIRE(y.memory == wantY.memory);
  }
}

TEMPLATE_TEST_CASE("BLAS on matrices", "", Byte, char, short, int, long, float, double) {
  using T = TestType;
  Random random(2);
  for (int trial = 0; trial < 48; ++trial) {
    const auto size = [&] { return random.between(1, random.between(0, 2) ? 40 : 2); };
    const Index extra = trial % 11 == 0 ? 64 : 0;  // large products take another route
    const Index m = size() + extra, n = size() + extra, k = size() + extra;
    const bool turnA = trial & 1, turnB = trial & 2;
    const T beta = T(trial % 3);
    CAPTURE(m, n, k, trial);
    Matrix<T> a(random, turnA ? k : m, turnA ? m : k);
    Matrix<T> b(random, turnB ? n : k, turnB ? k : n);
    Matrix<T> c(random, m, n);
    Matrix<T> x(random, 1, k);
    Matrix<T> y(random, 1, m);
    Matrix<T> z(random, 1, n);
    Matrix<T> wantC = c;
    Matrix<T> wantY = y;
    for (Index i = 0; i < m; ++i) {
      wantY[i] *= beta;
      for (Index j = 0; j < n; ++j) wantC(i, j) = T(beta * c(i, j) + 3 * y[i] * z[j]);
      for (Index l = 0; l < k; ++l) {
        const T scaled = T(2 * (turnA ? a(l, i) : a(i, l)));
        wantY[i] += scaled * x[l];
        for (Index j = 0; j < n; ++j) wantC(i, j) += scaled * (turnB ? b(j, l) : b(l, j));
      }
    }
    // A matrix of one column has no use for its leading dimension, and Torch7 passes anything.
    const auto leading = [](const Matrix<T>& matrix) {
      return Index(matrix.memory.size()) == matrix.leading ? 0 : matrix.leading;
    };
    BLAS(gemm)(turnA ? 't' : 'n', turnB ? 'T' : 'N', m, n, k, 2, a.data(), leading(a), b.data(), leading(b), beta,
               c.data(), leading(c));
    BLAS(ger)(m, n, 3, y.data(), y.leading, z.data(), z.leading, c.data(), leading(c));
    REQUIRE(c.memory == wantC.memory);
    BLAS(gemv)(turnA ? 't' : 'n', turnA ? k : m, turnA ? m : k, 2, a.data(), leading(a), x.data(), x.leading, beta,
               y.data(), y.leading);
    REQUIRE(y.memory == wantY.memory);
  }
}

TEMPLATE_TEST_CASE("BLAS at its edges", "", float, double) {
  using Vector = std::vector<TestType>;
  Vector x{1, 2, 3};
  Vector y(3, NAN);
  BLAS(gemm)('n', 'n', 3, 1, 1, 2, x.data(), 3, x.data(), 1, 0, y.data(), 3);
  REQUIRE(y == Vector{2, 4, 6});
  y.assign(3, NAN);
  BLAS(gemv)('n', 3, 1, 1, x.data(), 3, x.data(), 1, 0, y.data(), 1);
  REQUIRE(y == x);
  BLAS(gemm)('n', 'n', 3, 1, 0, 1, nullptr, 3, nullptr, 1, 5, y.data(), 3);
  REQUIRE(y == Vector{5, 10, 15});
  BLAS(copy)(3, x.data(), -1, y.data(), 1);
  REQUIRE(y == Vector{3, 2, 1});
  BLAS(axpy)(3, 1, x.data(), 0, y.data(), 1);
  REQUIRE(y == Vector{4, 3, 2});
  BLAS(copy)(-1, x.data(), 1, y.data(), 1);
  REQUIRE(BLAS(dot)(1, x.data(), 1L << 40, y.data(), 1L << 33) == 4);
  y[0] = NAN;
  BLAS(scal)(3, 0, y.data(), 1);
  REQUIRE(y == Vector(3, 0));
  REQUIRE_ERROR("invalid matrix size", BLAS(gemm)('n', 'n', -1, 1, 1, 1, x.data(), 1, x.data(), 1, 0, y.data(), 1));
}

}  // namespace rk::test
