// Solves linear systems, with tensors that free themselves and with failures as values.
#include <TH.h>
#include <THErrorMode.h>

#include <algorithm>
#include <cstdio>
#include <expected>
#include <initializer_list>
#include <memory>
#include <string>

namespace {

struct Free {
  void operator()(THDoubleTensor* tensor) const { THDoubleTensor_free(tensor); }
};
using Tensor = std::unique_ptr<THDoubleTensor, Free>;

Tensor matrix(long rows, std::initializer_list<double> values) {
  Tensor result(THDoubleTensor_newWithSize2d(rows, std::ssize(values) / rows));
  std::ranges::copy(values, THDoubleTensor_data(result.get()));
  return result;
}

std::expected<Tensor, std::string> solve(const Tensor& a, const Tensor& b) {
  Tensor x(THDoubleTensor_new());
  const Tensor factors(THDoubleTensor_new());
  THDoubleTensor_gesv(x.get(), factors.get(), b.get(), a.get());
  if (const char* message = THTakeError()) return std::unexpected(message);
  return x;
}

}  // namespace

int main() {
  THSetErrorsReturn(1);
  const Tensor b = matrix(2, {5, 10});
  for (const Tensor& a : {matrix(2, {2, 1, 1, 3}), matrix(2, {1, 2, 2, 4})}) {
    if (const auto x = solve(a, b)) {
      std::printf("x = %g, %g\n", THDoubleTensor_get2d(x->get(), 0, 0), THDoubleTensor_get2d(x->get(), 1, 0));
    } else {
      std::printf("no solution: %s\n", x.error().c_str());
    }
  }
}
