#include "test/numeric/support.hpp"

namespace rk::test {
namespace {

constexpr Index lengths[] = {0, 1, 3, 7, 8, 16, 31, 65, 130, 1100};

// Three arrays of n elements, off alignment and with a guard element on either side.
template <class T>
class Operation {
 public:
  explicit Operation(Index n) : n_(n), random_(unsigned(n)), x_(made()), y_(made()), z_(made()) {}

  // run(z, x, y) must give formula(z, x, y) in every element, whether or not z is x.
  void require(const std::function<void(T*, T*, T*)>& run, const std::function<double(double, double, double)>& formula,
               double roundings = 0) {
    for (const Array* result : {&z_, &x_}) {
      const Values x = x_.values();
      const Values y = y_.values();
      const Values before = result->values();
      Values want = before;
      for (Index i = 1; i <= n_; ++i) want[i] = storedAs(typeOf<T>, formula(want[i], x[i], y[i]));
      run(dataOf<T>(*result) + 1, dataOf<T>(x_) + 1, dataOf<T>(y_) + 1);
      REQUIRE(errorOf(result->values(), want) <= roundings * epsilonOf(typeOf<T>));
      assign(*result, before);
    }
  }

 private:
  Array made() { return Array(typeOf<T>, {n_ + 2}, wholeNumbers(random_, n_ + 2, 1, 100)); }

  Index n_;
  Random random_;
  Array x_, y_, z_;
};

}  // namespace

TEMPLATE_TEST_CASE("THVector's arithmetic", "", Byte, char, short, int, long, float, double, Half) {
  using T = TestType;
  ANY(Vector_vectorDispatchInit)();
  const T c = elementCast<T>(7);
  for (const Index n : lengths) {
    CAPTURE(n);
    Operation<T> op(n);
    op.require([&](T* z, T*, T*) { ANY(Vector_fill)(z, c, n); }, [](double, double, double) { return 7; });
    op.require([&](T* z, T*, T* y) { ANY(Vector_copy)(z, y, n); }, [](double, double, double y) { return y; });
    op.require([&](T* z, T* x, T*) { ANY(Vector_adds)(z, x, c, n); }, [](double, double x, double) { return x + 7; });
    op.require([&](T* z, T* x, T*) { ANY(Vector_muls)(z, x, c, n); }, [](double, double x, double) { return x * 7; });
    op.require([&](T* z, T* x, T*) { ANY(Vector_divs)(z, x, c, n); }, [](double, double x, double) { return x / 7; });
    op.require([&](T* z, T* x, T* y) { ANY(Vector_cadd)(z, x, y, c, n); },
               [](double, double x, double y) { return x + 7 * y; });
    op.require([&](T* z, T* x, T* y) { ANY(Vector_cmul)(z, x, y, n); },
               [](double, double x, double y) { return x * y; });
    op.require([&](T* z, T* x, T* y) { ANY(Vector_cdiv)(z, x, y, n); },
               [](double, double x, double y) { return x / y; });
  }
}

TEMPLATE_TEST_CASE("THVector's functions of floating types", "", float, double, Half) {
  using T = TestType;
  for (const Index n : lengths) {
    CAPTURE(n);
    Operation<T> op(n);
    op.require(
        [&](T* z, T*, T* y) {
          FLOATING(Vector_add)
          (z, y, elementCast<T>(-3), n);
        },
        [](double z, double, double y) { return z - 3 * y; });
    op.require(
        [&](T* z, T* x, T*) {
          FLOATING(Vector_adds)(z, x, elementCast<T>(-50), n);
          FLOATING(Vector_sigmoid)(z, z, n);
        },
        [](double, double x, double) { return 1 / (1 + std::exp(50 - x)); }, 2);
    op.require(
        [&](T* z, T*, T* y) {
          std::vector<int> whole(n);
          for (Index i = 0; i < n; ++i) whole[i] = -601 * elementCast<int>(y[i]);
          FLOATING(Vector_cvtFromInt)(z, whole.data(), n);
        },
        [](double, double, double y) { return -601 * y; });
  }
}

TEMPLATE_TEST_CASE("THVector refuses to divide integers by zero", "", Byte, char, short, int, long) {
  const std::vector<TestType> before(70, 6);
  std::vector<TestType> x = before;
  std::vector<TestType> divisors(70, 2);
  divisors.back() = 0;
  REQUIRE_ERROR("division by zero", ANY(Vector_divs)(x.data(), x.data(), 0, 70));
  REQUIRE_ERROR("division by zero", ANY(Vector_cdiv)(x.data(), x.data(), divisors.data(), 70));
  ANY(Vector_cdiv)(x.data(), x.data(), divisors.data(), -1);
  REQUIRE(x == before);
}

TEMPLATE_TEST_CASE("normal_fill is Box-Muller over blocks of sixteen", "", float, double, Half) {
  using T = TestType;
  Generator generator(11);
  Generator singly(11);
  const auto unit = [&] {
    return sizeof(T) == 8 ? THRandom_uniform(&singly, 0, 1) : THRandom_uniformFloat(&singly, 0, 1);
  };
  const auto transform = [](double* block) {
    for (int i = 0; i < 8; ++i) {
      const double radius = std::sqrt(-2 * std::log(1 - block[i]));
      const double angle = 2 * M_PI * block[i + 8];
      block[i] = 3 + 2 * radius * std::cos(angle);
      block[i + 8] = 3 + 2 * radius * std::sin(angle);
    }
  };
  for (const Index n : {1, 15, 16, 17, 48, 1024, 1029, 3000}) {
    CAPTURE(n);
    Values want(larger(n, 16));
    for (double& value : want) value = unit();
    for (size_t first = 0; first + 16 <= want.size(); first += 16) transform(&want[first]);
    if (want.size() % 16 != 0) {
      for (Index i = n - 16; i < n; ++i) want[i] = unit();
      transform(&want[n - 16]);
    }
    want.resize(n);
    want.push_back(0);
    const Array data(typeOf<T>, {n + 1});
    FLOATING(Vector_normal_fill)(dataOf<T>(data), n, &generator, elementCast<T>(3), elementCast<T>(2));
    REQUIRE(errorOf(data.values(), want) <= 4 * epsilonOf(typeOf<T>));
    REQUIRE(generator == singly);
  }
}

}  // namespace rk::test
