#include "TH/cpu/contract.hpp"

#include <cmath>

#include "test/support/arrays.hpp"
#include "test/support/catch.hpp"

namespace rk::test {
namespace {

// The sizes of a batched product, sum over k of a[n][i][k] * b[n][k][j].
struct Sizes4 {
  Index n, i, k, j;
};

Values naiveProduct(Sizes4 s, const Values& a, const Values& b, const Values& addend, double alpha, double beta) {
  Values want(s.n * s.i * s.j);
  double* out = want.data();
  for (Index row = 0; row < s.n * s.i; ++row) {
    for (Index j = 0; j < s.j; ++j, ++out) {
      const double* left = a.data() + row * s.k;
      const double* right = b.data() + row / s.i * s.k * s.j + j;
      for (Index k = 0; k < s.k; ++k) *out += left[k] * right[k * s.j];
      *out = *out * alpha + (beta == 0 ? 0 : beta * addend[out - want.data()]);
    }
  }
  return want;
}

void checkProduct(Random& random, ElementType type, Sizes4 s) {
  CAPTURE(type, s.n, s.i, s.k, s.j);
  const double range = epsilonOf(type) > 0 ? 1 : 9;
  const Dims shape{s.n, s.i, s.j};
  const Array a = random.anyLayout(type, {s.n, s.i, s.k}, -range, range);
  const Array b = random.anyLayout(type, {s.n, s.k, s.j}, -range, range);
  const Array result = random.anyLayout(type, shape, -range, range);
  // The result itself, a whole tensor, or a bias along either dimension.
  const Dims addendShapes[] = {shape, shape, {1, 1, s.j}, {1, s.i, 1}};
  const Index kind = random.between(0, 3);
  const Array other = random.anyLayout(type, addendShapes[kind], -range, range);
  const View<Cpu> addend = kind == 0 ? result.view() : other.view().expand(shape);
  const Index alpha = random.between(1, 3);
  const Index beta = random.between(0, 2);
  CAPTURE(kind, alpha, beta);

  Values want = naiveProduct(s, a.values(), b.values(), valuesOf(addend), double(alpha), double(beta));
  for (double& value : want) value = epsilonOf(type) > 0 ? value : storedAs(type, value);
  contract("nik,nkj->nij", result.view(), a, b, Blend::onto(addend, alpha, beta));
  const double roundings = type == ElementType::Half ? 1 : 4 + std::sqrt(double(s.k));
  CHECK(errorOf(result.values(), want) <= roundings * epsilonOf(type));
}

TEST_CASE("products match a naive sum in every type and layout") {
  Random random(1);
  for (const ElementType type : everyType) {
    for (int round = 0; round < (epsilonOf(type) > 0 ? 120 : 12); ++round) {
      const auto size = [&] { return random.between(1, random.between(0, 2) == 0 ? 3 : 75); };
      checkProduct(random, type, {random.between(1, 3), size(), size(), size()});
    }
  }
}

TEST_CASE("products that need several blocks, parts or threads are right") {
  Random random(2);
  for (const ElementType type : {ElementType::Float, ElementType::Double}) {
    for (const Sizes4 s : {Sizes4{1, 7, 5000, 19},
                           {1, 1, 300, 700},
                           {1, 700, 300, 1},
                           {1, 3, 1700, 150},
                           {1, 900, 20, 40},
                           {1, 9, 3, 4300},
                           {1, 110, 170, 130},
                           {40, 9, 17, 33},
                           {1, 2, 20000, 1},
                           {1, 14, 600, 420}}) {
      for (int round = 0; round < 3; ++round) checkProduct(random, type, s);
    }
  }
}

TEST_CASE("a product is the same on any number of threads") {
  Random random(3);
  const int threads = THGetNumThreads();
  for (const Sizes4 s : {Sizes4{1, 200, 700, 90}, {1, 30, 9000, 20}, {5, 60, 60, 60}, {1, 1, 500, 3000}}) {
    const Array a = random.dense(ElementType::Float, {s.n, s.i, s.k});
    const Array b = random.dense(ElementType::Float, {s.n, s.k, s.j});
    const Array result(ElementType::Float, {s.n, s.i, s.j});
    const auto on = [&](int count) {
      THSetNumThreads(count);
      contract("nik,nkj->nij", result.view(), a, b);
      return result.values();
    };
    CHECK(errorOf(on(1), on(3)) == 0);
  }
  THSetNumThreads(threads);
}

TEST_CASE("the addmm family reads its operands before it writes") {
  const Array r(ElementType::Double, {2, 2}, {1, 2, 3, 4});
  const Array b(ElementType::Double, {2, 2}, {1, 1, 0, 1});
  THDoubleTensor_addmm(r, 1, r, 1, r, b);
  CHECK(r.values() == Values{2, 5, 6, 11});
  const Array v(ElementType::Double, {2}, {1, 2});
  THDoubleTensor_addmv(v, 0, v, 1, b, v);
  CHECK(v.values() == Values{3, 2});
  THDoubleTensor_addr(r, 2, b, 1, v, v);
  CHECK(r.values() == Values{11, 8, 6, 6});
}

TEST_CASE("beta zero ignores NaN in the result") {
  const Array r(ElementType::Float, {1, 1}, {NAN});
  const Array a(ElementType::Float, {2, 1, 1}, {2, 3});
  THFloatTensor_addbmm(r, 0, r, 1, a, a);
  CHECK(r.values() == Values{13});
}

TEST_CASE("a product of the wrong sizes is refused and leaves the result alone") {
  const Array r(ElementType::Float, {1}, {7});
  const Array a(ElementType::Float, {2, 3});
  CHECK_THAT(errorFrom([&] { THFloatTensor_addmm(r, 0, a, 1, a, a); }), Catch::Matchers::StartsWith("size mismatch"));
  CHECK_FALSE(errorFrom([&] { THFloatTensor_baddbmm(r, 0, a, 1, a, a); }).empty());
  CHECK(r.values() == Values{7});
}

}  // namespace
}  // namespace rk::test
