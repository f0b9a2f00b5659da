#include <algorithm>

#include "THLapack.h"
#include "test/numeric/support.hpp"

#define TENSOR(name) SINGLE_OR_DOUBLE(Tensor_##name)
#define LAPACK(name) SINGLE_OR_DOUBLE(Lapack_##name)

namespace rk::test {
namespace {

struct Matrix {
  Index rows;
  Index columns;
  Values values;

  Matrix(Index rows, Index columns, const std::function<double(Index, Index)>& element) : rows(rows), columns(columns) {
    for (Index i = 0; i < rows * columns; ++i) values.push_back(element(i / columns, i % columns));
  }
  Matrix(const Operand& operand) : rows(operand.size[0]), columns(operand.count() / rows), values(valuesOf(operand)) {}
  Matrix(const Array& array) : Matrix(array.operand()) {}

  double operator()(Index r, Index c) const { return values[r * columns + c]; }
};

Matrix operator*(const Matrix& a, const Matrix& b) {
  REQUIRE(a.columns == b.rows);
  return {a.rows, b.columns, [&](Index r, Index c) {
            double sum = 0;
            for (Index k = 0; k < a.columns; ++k) sum += a(r, k) * b(k, c);
            return sum;
          }};
}
Matrix transposed(const Matrix& a) {
  return {a.columns, a.rows, [&](Index r, Index c) { return a(c, r); }};
}
Matrix diagonal(Index rows, Index columns, const Values& values) {
  return {rows, columns, [&](Index r, Index c) { return r == c ? values.at(r) : 0; }};
}
Matrix identity(Index n) { return diagonal(n, n, Values(n, 1)); }
Matrix triangleOf(const Matrix& a, char triangle, bool unit = false) {
  return {a.rows, a.columns, [&](Index r, Index c) {
            return r == c && unit ? 1 : (triangle == 'U' ? r <= c : r >= c) ? a(r, c) : 0;
          }};
}

// Operands and results of every layout, with well-conditioned matrices.
template <class T>
struct Fixture {
  static constexpr ElementType type = typeOf<T>;
  Random random{5};

  Array arrayOf(const Matrix& a) {
    Array dense(type, {a.rows, a.columns}, a.values);
    return random.between(0, 1) ? std::move(dense) : random.scattered(dense);
  }
  Array general(Index rows, Index columns) {
    const Matrix noise = random.dense(type, {rows, columns});
    return arrayOf({rows, columns,
                    [&](Index r, Index c) { return noise(r, c) / std::sqrt(double(rows + columns)) + 2 * (r == c); }});
  }
  Array positive(Index n) {
    const Matrix root = general(n, n);
    return arrayOf(root * transposed(root));
  }
  // Empty, or already of the given shape.
  Array result(const Dims& shape) { return random.between(0, 2) ? random.anyLayout(type, shape) : Array(type); }

  void requireClose(const Matrix& got, const Matrix& want) const {
    REQUIRE(got.rows == want.rows);
    REQUIRE(errorOf(got.values, want.values) <= 100 * epsilonOf(type));
  }
};

constexpr Index orders[] = {1, 2, 3, 3, 4, 7, 7, 30};
constexpr std::pair<Index, Index> shapes[] = {{1, 1}, {1, 3}, {3, 1},   {4, 4},  {4, 4},
                                              {6, 3}, {3, 6}, {33, 27}, {27, 33}};

}  // namespace

TEMPLATE_TEST_CASE("square systems and inverses", "", float, double) {
  Fixture<TestType> f;
  for (const Index n : orders) {
    const Array a = f.general(n, n);
    const Array b = f.random.anyLayout(f.type, n % 2 ? Dims{n, 3} : Dims{n});
    const Array x = f.result(b.shape());
    const Array factors = f.result({n, n});
    TENSOR(gesv)(x, factors, b, a);
    REQUIRE(x.rank() == 2);
    f.requireClose(a * Matrix(x), b);
    f.requireClose(triangleOf(factors, 'L', true) * triangleOf(factors, 'U'), a);  // the diagonal needs no pivoting

    for (const std::string_view form : {"UNN", "LNU", "UTU", "LTN"}) {
      TENSOR(trtrs)(x, factors, b, a, &form[0], &form[1], &form[2]);
      const Matrix used = triangleOf(a, form[0], form[2] == 'U');
      f.requireClose((form[1] == 'T' ? transposed(used) : used) * x, b);
      REQUIRE(factors.values() == a.values());
    }

    TENSOR(getri)(factors, a);
    f.requireClose(Matrix(factors) * a, identity(n));
    TENSOR(getri)(factors, nullptr);
    f.requireClose(factors, a);

    const Matrix oldA = a;
    const Matrix oldB = b;
    TENSOR(gesv)(b, a, b, a);
    f.requireClose(oldA * b, oldB);
  }
}

TEMPLATE_TEST_CASE("least squares", "", float, double) {
  Fixture<TestType> f;
  for (const auto& [m, n] : shapes) {
    const Array a = f.general(m, n);
    const Array b = f.random.anyLayout(f.type, {m, 2});
    const Matrix oldB = b;
    const Array x = f.result({n, 2});
    TENSOR(gels)(x, f.result({m, n}), b, a);
    f.requireClose(transposed(a) * a * x, transposed(a) * oldB);
    TENSOR(gels)(b, a, b, a);
    f.requireClose(b, x);
  }
}

TEMPLATE_TEST_CASE("batched LU", "", float, double) {
  Fixture<TestType> f;
  for (const Index n : orders) {
    const Index batch = f.random.between(1, 40 / n + 2);
    const Array a = f.random.anyLayout(f.type, {batch, n, n});
    for (Index i = 0; i < batch; ++i) assign(a.view().select(0, i).flip(0), f.general(n, n).values());
    const Array b = f.random.anyLayout(f.type, n % 2 ? Dims{batch, n, 2} : Dims{batch, n});
    const Array factors = f.result(a.shape());
    const Array pivots = f.random.scattered(Array(ElementType::Int, {batch, n}));
    const Array statuses(ElementType::Int);
    TENSOR(btrifact)(factors, pivots, statuses, 1, a);
    REQUIRE(statuses.values() == Values(batch));
    const Array x = f.result(b.shape());
    TENSOR(btrisolve)(x, b, factors, pivots);
    REQUIRE(x.hasShape(b.shape()));
    const auto item = [](const Array& array, Index i) { return Matrix(array.view().select(0, i)); };
    for (Index i = 0; i < batch; ++i) f.requireClose(item(a, i) * item(x, i), item(b, i));

    assign(a.view().select(0, batch - 1), Values(n * n));
    REQUIRE_ERROR("failed to factorize", TENSOR(btrifact)(factors, pivots, nullptr, 1, a));
    TENSOR(btrifact)(a, pivots, statuses, 1, a);
    REQUIRE(statuses.values().back() == 1);
    assign(pivots, Values(batch * n, double(n + 1)));
    REQUIRE_ERROR("pivot out of range", TENSOR(btrisolve)(x, b, factors, pivots));
  }
}

TEMPLATE_TEST_CASE("Cholesky", "", float, double) {
  Fixture<TestType> f;
  const char* triangle = GENERATE("U", "L");
  const auto squared = [&](const Matrix& factor) {
    return *triangle == 'U' ? transposed(factor) * factor : factor * transposed(factor);
  };
  for (const Index n : orders) {
    const Array a = f.positive(n);
    const Array factor = f.result({n, n});
    TENSOR(potrf)(factor, f.arrayOf(triangleOf(a, *triangle)), triangle);
    REQUIRE(factor.values() == triangleOf(factor, *triangle).values);
    f.requireClose(squared(factor), a);

    const Array b = f.random.anyLayout(f.type, {n, 2});
    const Array x = f.result({n, 2});
    TENSOR(potrs)(x, b, factor, triangle);
    f.requireClose(a * Matrix(x), b);
    TENSOR(potri)(factor, factor, triangle);
    f.requireClose(a * Matrix(factor), identity(n));

    const Array pivots = f.random.scattered(Array(ElementType::Int, {n}));
    TENSOR(pstrf)(factor, pivots, a, triangle, -1);
    const Matrix permutation(n, n, [order = pivots.values()](Index r, Index c) { return order[c] == double(r + 1); });
    f.requireClose(permutation * squared(factor) * transposed(permutation), a);
  }
}

TEMPLATE_TEST_CASE("QR", "", float, double) {
  Fixture<TestType> f;
  for (const auto& [m, n] : shapes) {
    const Index k = smaller(m, n);
    const Array a = f.general(m, n);
    const Array q = f.result({m, k});
    const Array r = f.result({k, n});
    TENSOR(qr)(q, r, a);
    f.requireClose(Matrix(q) * r, a);
    f.requireClose(transposed(q) * q, identity(k));
    REQUIRE(r.values() == triangleOf(r, 'U').values);

    const Array reflectors = f.result({m, n});
    const Array tau = f.result({k});
    TENSOR(geqrf)(reflectors, tau, a);
    const Array product = f.result({m, n});
    TENSOR(ormqr)(product, f.arrayOf(reflectors), tau, a, "L", "T");
    f.requireClose(product, triangleOf(reflectors, 'U'));
    TENSOR(ormqr)(product, reflectors, tau, f.arrayOf(transposed(a)), "R", "N");
    f.requireClose(transposed(product), triangleOf(reflectors, 'U'));
    TENSOR(orgqr)(reflectors, reflectors, tau);
    f.requireClose(Matrix(reflectors.view().narrow(1, 0, k)), q);
  }
}

TEMPLATE_TEST_CASE("eigenvalues", "", float, double) {
  Fixture<TestType> f;
  for (const Index n : orders) {
    const Array a = f.positive(n);
    const Array values = f.result({n});
    const Array vectors = f.result({n, n});
    const char* triangle = n % 2 ? "U" : "L";
    const Array half = f.arrayOf(
        {n, n, [used = triangleOf(a, *triangle)](Index r, Index c) { return used(r, c) ? used(r, c) : NAN; }});
    TENSOR(syev)(values, vectors, half, "V", triangle);
    const Values ascending = values.values();
    REQUIRE(std::is_sorted(ascending.begin(), ascending.end()));
    f.requireClose(vectors * diagonal(n, n, ascending) * transposed(vectors), a);
    TENSOR(syev)(values, vectors, a, "N", triangle);
    REQUIRE(errorOf(values.values(), ascending) <= 100 * epsilonOf(f.type));

    // A conjugate pair is a 2 x 2 block, and its vectors are two columns: the real and imaginary parts.
    const Array general = f.general(n, n);
    const Array complex = f.result({n, 2});
    TENSOR(geev)(complex, vectors, general, "V");
    const Matrix e = complex;
    const Matrix blocks(n, n, [&](Index r, Index c) {
      return r == c ? e(r, 0) : c == r + (e(r, 1) > 0 ? 1 : -1) ? e(r, 1) : 0;
    });
    f.requireClose(general * Matrix(vectors), vectors * blocks);
    REQUIRE(errorOf(vectors.values(), Values(n * n)) > 0.1);
    const Array untouched(f.type);
    TENSOR(geev)(complex, untouched, general, "N");
    REQUIRE((untouched.isEmpty() && complex.hasShape({n, 2})));
  }
}

TEMPLATE_TEST_CASE("singular values", "", float, double) {
  Fixture<TestType> f;
  const bool all = GENERATE(false, true);
  for (const auto& [m, n] : shapes) {
    const Index k = smaller(m, n);
    const Array a = f.general(m, n);
    const Array u = f.result({m, all ? m : k});
    const Array s = f.result({k});
    const Array v = f.result({n, all ? n : k});
    all ? TENSOR(gesvd2)(u, s, v, f.result({m, n}), a, "A") : TENSOR(gesvd)(u, s, v, a, "S");
    const Values descending = s.values();
    REQUIRE(std::is_sorted(descending.rbegin(), descending.rend()));
    f.requireClose(u * diagonal(u.size(1), v.size(1), descending) * transposed(v), a);
    f.requireClose(transposed(u) * u, identity(all ? m : k));
    f.requireClose(transposed(v) * v, identity(all ? n : k));
  }
}

TEST_CASE("results are column-major, unless they are views or inputs") {
  const Array a(ElementType::Double, {2, 2}, {1, 2, 0, 1});
  const Array result(a.type, {2, 2});
  THDoubleTensor_getri(result, a);
  REQUIRE(sameSizes(result.strides(), Dims{1, 2}));

  const Array stack(a.type, {2, 2, 2});
  result.alias(stack, stack.view().select(0, 1));
  THDoubleTensor_getri(result, a);
  REQUIRE(stack.values() == Values{0, 0, 0, 0, 1, -2, 0, 1});
  THDoubleTensor_getri(a, a);
  REQUIRE(a.isContiguous());
}

TEST_CASE("failures of linear algebra are errors that change nothing") {
  const auto of = [](const Dims& shape, const Values& values = {}) {
    return Array(ElementType::Double, shape, values);
  };
  const Array r = of({1}, {7});
  const Array singular = of({2, 2}, {1, 0, 0, 0});
  const Array notFinite = of({2, 2}, {1, NAN, 0, 1});
  const Array pivots(ElementType::Int);
  REQUIRE_ERROR("U(2,2) is zero, singular U", THDoubleTensor_gesv(r, r, of({2}), singular));
  REQUIRE_ERROR("singular A", THDoubleTensor_trtrs(r, r, of({2}), singular, "U", "N", "N"));
  REQUIRE_ERROR("triangular factor", THDoubleTensor_gels(r, r, of({2}), singular));
  REQUIRE_ERROR("U is singular", THDoubleTensor_getri(singular, singular));
  REQUIRE_ERROR("order 2 is not positive definite", THDoubleTensor_potrf(r, singular, "U"));
  REQUIRE_ERROR("cannot be factorized", THDoubleTensor_potri(r, singular, "L"));
  REQUIRE_ERROR("rank deficient", THDoubleTensor_pstrf(r, pivots, singular, "U", -1));
  REQUIRE_ERROR("NaN", THDoubleTensor_gesvd(r, r, r, notFinite, "S"));
  REQUIRE_ERROR("NaN", THDoubleTensor_geev(r, r, notFinite, "V"));
  REQUIRE_ERROR("NaN", THDoubleTensor_syev(r, r, notFinite, "V", "U"));
  REQUIRE_ERROR("should be square", THDoubleTensor_getri(r, of({2, 3})));
  REQUIRE_ERROR("2 dimensional", THDoubleTensor_qr(r, r, of({})));
  REQUIRE_ERROR("size incompatible", THDoubleTensor_potrs(r, of({3}), singular, "U"));
  REQUIRE_ERROR("1 or 2 dimensions", THDoubleTensor_gesv(r, r, of({2, 1, 1}), singular));
  REQUIRE_ERROR("uplo", THDoubleTensor_potrf(r, singular, ""));
  REQUIRE_ERROR("size mismatch", THDoubleTensor_orgqr(r, singular, of({3})));
  REQUIRE_ERROR("size mismatch", THDoubleTensor_ormqr(r, singular, of({2}), of({3, 2}), "L", "N"));
  REQUIRE_ERROR("size mismatch", THDoubleTensor_btrisolve(r, of({1, 2}), of({1, 2, 2}), pivots));
  REQUIRE_ERROR("square", THDoubleTensor_btrifact(r, pivots, nullptr, 1, of({1, 2, 3})));
  REQUIRE(r.values() == Values{7});
  REQUIRE(singular.values() == Values{1, 0, 0, 0});
}

TEMPLATE_TEST_CASE("THLapack passes its arguments on", "", float, double) {
  using T = TestType;
  T a[4], b[2], w[2], v[4], other[4], work[64];
  int pivots[2];
  int info = 0;
  // Each call starts from A = [4 2; 2 2] and b = A * (1, 2).
  const auto gives = [&](const T* got, const Values& want) {
    const bool close = errorOf(Values(got, got + want.size()), want) <= 16 * epsilonOf(typeOf<T>);
    std::copy_n(std::begin({4, 2, 2, 2}), 4, a);
    std::copy_n(std::begin({8, 6}), 2, b);
    return std::exchange(info, -1) == 0 && close;
  };
  gives(work, {});
  const Values inverse{0.5, -0.5, -0.5, 1};
  const double root = std::sqrt(5.0);

  LAPACK(gesv)(2, 1, a, 2, pivots, b, 2, &info);
  REQUIRE(gives(b, {1, 2}));
  LAPACK(gels)('N', 2, 2, 1, a, 2, b, 2, work, 64, &info);
  REQUIRE(gives(b, {1, 2}));
  LAPACK(trtrs)('U', 'N', 'N', 2, 1, a, 2, b, 2, &info);
  REQUIRE(gives(b, {0.5, 3}));
  LAPACK(getrf)(2, 2, a, 2, pivots, &info);
  LAPACK(getrs)('N', 2, 1, a, 2, pivots, b, 2, &info);
  REQUIRE(gives(b, {1, 2}));
  LAPACK(getrf)(2, 2, a, 2, pivots, &info);
  LAPACK(getri)(2, a, 2, pivots, work, 64, &info);
  REQUIRE(gives(a, inverse));
  LAPACK(potrf)('U', 2, a, 2, &info);
  LAPACK(potrs)('U', 2, 1, a, 2, b, 2, &info);
  REQUIRE(gives(b, {1, 2}));
  LAPACK(potrf)('L', 2, a, 2, &info);
  LAPACK(potri)('L', 2, a, 2, &info);
  REQUIRE(gives(a, {0.5, -0.5, 2, 1}));
  int rank = 0;
  LAPACK(pstrf)('U', 2, a, 2, pivots, &rank, -1, work, &info);
  REQUIRE((gives(a, {2, 2, 1, 1}) && rank == 2));
  LAPACK(geqrf)(2, 2, a, 2, w, work, 64, &info);
  LAPACK(orgqr)(2, 2, 2, a, 2, w, work, 64, &info);
  REQUIRE(gives(a, {-2 / root, -1 / root}));
  LAPACK(geqrf)(2, 2, a, 2, w, work, 64, &info);
  LAPACK(ormqr)('L', 'T', 2, 1, 2, a, 2, w, b, 2, work, 64, &info);
  REQUIRE(gives(b, {-22 / root}));
  LAPACK(syev)('N', 'U', 2, a, 2, w, work, 64, &info);
  REQUIRE(gives(w, {3 - root, 3 + root}));
  LAPACK(geev)('N', 'V', 2, a, 2, w, b, other, 2, v, 2, work, 64, &info);
  REQUIRE(gives(w, {3 + root, 3 - root}));
  LAPACK(gesvd)('A', 'A', 2, 2, a, 2, w, v, 2, other, 2, work, 64, &info);
  REQUIRE(gives(w, {3 + root, 3 - root}));
}

}  // namespace rk::test
