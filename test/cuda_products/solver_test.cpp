// THC's linear algebra against the CPU's. Eigenvectors and singular vectors have no fixed sign, so their products are
// compared instead.
#include "TH/cpu/contract.hpp"
#include "test/cuda_tensor/twins.hpp"

#define SOLVER_TWINS(type, name)                                                                       \
  (type == floatType ? Twins{#name, erased(THFloatTensor_##name), erased(THCudaTensor_##name)}         \
                     : Twins{#name, erased(THDoubleTensor_##name), erased(THCudaDoubleTensor_##name)}) \
      .within(roundings, type)

namespace rk::test {
namespace {

constexpr double roundings = 200;

void* text(const char* letters) { return const_cast<char*>(letters); }

// With a heavy diagonal, so that it is well conditioned, and positive definite if it is made symmetric.
Array dominant(Random& random, ElementType type, const Dims& shape) {
  Array a = random.anyLayout(type, shape);
  Values values = a.values();
  for (Index e = 0; e < a.count(); ++e) {
    const Dims at = indicesOf(e, shape);
    if (at.back() == at[at.rank() - 2]) values[e] += double(shape.back() + 1);
  }
  assign(a, values);
  return a;
}

// left * diag(scales) * right', over as many columns as there are scales.
Values recomposed(const Array& left, const Array& scales, const Array& right) {
  const Array product(left.type, {left.size(0), right.size(0)});
  const Temp<Cpu> scaled = copyOf(left.view().narrow(1, 0, scales.count()));
  Values values = valuesOf(scaled);
  const Values factors = scales.values();
  for (size_t e = 0; e < values.size(); ++e) values[e] *= factors[e % factors.size()];
  assign(scaled, values);
  contract("ik,jk->ij", product.view(), scaled, right.view().narrow(1, 0, scales.count()));
  return product.values();
}

void callOnDevice(const Function& function, std::initializer_list<const Mirror*> tensors,
                  std::initializer_list<const char*> options) {
  std::vector<Argument> arguments{cudaState()};
  for (const Mirror* tensor : tensors) arguments.emplace_back(tensor->raw());
  for (const char* option : options) arguments.emplace_back(text(option));
  function.caller(function.address, arguments.data());
}

}  // namespace

TEST_CASE("systems and factorisations agree with the CPU") {
  Random random(1);
  for (const ElementType type : {floatType, doubleType}) {
    for (const Index n : {1, 2, 7, 40}) {
      INFO("type " << int(type) << ", order " << n);
      const Array a = dominant(random, type, {n, n}), b = random.anyLayout(type, {n, 3});
      SOLVER_TWINS(type, gesv)(Array(type), Array(type), b, a);
      SOLVER_TWINS(type, getri)(Array(type), a);
      SOLVER_TWINS(type, geev)(Array(type), Array(type), a, text("V"));
      for (const char* triangle : {"U", "L"}) {
        const Array factor(type);
        SOLVER_TWINS(type, potrf)(factor, a, text(triangle));
        SOLVER_TWINS(type, potrs)(Array(type), b, factor, text(triangle));
        SOLVER_TWINS(type, potri)(Array(type), factor, text(triangle));
      }
      for (const Dims& shape : {Dims{n + 3, n}, Dims{n, n + 3}}) {
        const Array oblong = dominant(random, type, shape);
        SOLVER_TWINS(type, qr)(Array(type), Array(type), oblong);
        SOLVER_TWINS(type, gels)(Array(type), Array(type), random.anyLayout(type, {shape[0], 2}), oblong);
      }
    }
  }
}

TEST_CASE("batches of LU factors agree with the CPU") {
  Random random(2);
  for (const ElementType type : {floatType, doubleType}) {
    for (const auto& [count, n] : {std::pair<Index, Index>{1, 5}, {6, 4}, {2, 130}}) {
      Array a = dominant(random, type, {count, n, n});
      assign(a, valuesOf(copyOf(a.view().flip(1))));  // so that rows must be exchanged
      const Array factors(type), pivots(ElementType::Int);
      SOLVER_TWINS(type, btrifact)(factors, pivots, Array(ElementType::Int), 1, a);
      SOLVER_TWINS(type, btrisolve)(Array(type), random.anyLayout(type, {count, n, 2}), factors, pivots);
    }
  }
}

TEST_CASE("btrifact can leave the rows in order") {
  const Mirror a(Array(floatType, {2, 2, 2}, {1, 2, 4, 3, 2, 1, 6, 5})), pivots{Array(ElementType::Int)};
  CUDA_API(floatType, btrifact)(cudaState(), a.raw(), pivots.raw(), static_cast<void*>(nullptr), 0., a.raw());
  CHECK(a.values() == Values{1, 2, 4, -5, 2, 1, 3, 2});
  CHECK(pivots.values() == Values{1, 2, 1, 2});
}

TEST_CASE("eigenvectors and singular vectors rebuild their matrix") {
  Random random(3);
  for (const ElementType type : {floatType, doubleType}) {
    const double tolerance = roundings * epsilonOf(type);
    for (const Dims& shape : {Dims{1, 1}, Dims{9, 9}, Dims{12, 5}, Dims{5, 12}}) {
      const Array a = random.anyLayout(type, shape);
      SOLVER_TWINS(type, gesvd)(Array(type), Array(type), Array(type), a, text("N"));
      for (const char* job : {"S", "A"}) {
        const Mirror given(a), u{Array(type)}, s{Array(type)}, v{Array(type)};
        callOnDevice(SOLVER_TWINS(type, gesvd).device, {&u, &s, &v, &given}, {job});
        CHECK(v.fetch().size(1) == (*job == 'A' ? shape[1] : smaller(shape[0], shape[1])));
        CHECK(errorOf(recomposed(u.fetch(), s.fetch(), v.fetch()), a.values()) <= tolerance);
      }
    }
    // The other triangle is not read.
    const Mirror given(Array(type, {3, 3}, {4, 1, 2, nan, 3, 0, nan, nan, 5})), values{Array(type)},
        vectors{Array(type)};
    callOnDevice(SOLVER_TWINS(type, syev).device, {&values, &vectors, &given}, {"V", "U"});
    CHECK(errorOf(recomposed(vectors.fetch(), values.fetch(), vectors.fetch()), {4, 1, 2, 1, 3, 0, 2, 0, 5}) <=
          tolerance);
  }
}

TEST_CASE("matrices that have no answer fail as on the CPU") {
  constexpr ElementType type = doubleType;
  const Array singular(type, {2, 2}, {1, 0, 0, 0}), b(type, {2, 1}, {1, 1}), poisoned(type, {2, 2}, {1, inf, 0, 1});
  SOLVER_TWINS(type, gesv).refuse("singular", Array(type), Array(type), b, singular);
  SOLVER_TWINS(type, getri).refuse("singular", Array(type), singular);
  SOLVER_TWINS(type, gels).refuse("is zero", Array(type), Array(type), b, singular);
  SOLVER_TWINS(type, potrf).refuse("not positive definite", Array(type), singular, text("U"));
  SOLVER_TWINS(type, potri).refuse("cannot be factorized", Array(type), singular, text("U"));
  SOLVER_TWINS(type, syev).refuse("NaN", Array(type), Array(type), poisoned, text("V"), text("U"));
  SOLVER_TWINS(type, geev).refuse("NaN", Array(type), Array(type), poisoned, text("V"));
  SOLVER_TWINS(type, gesvd).refuse("NaN", Array(type), Array(type), Array(type), poisoned, text("S"));
  const Mirror whole(Array(longType, {1, 2, 2})), pivots{Array(ElementType::Int)};
  requireError("unimplemented", [&] {
    CUDA_API(longType, btrifact)(cudaState(), whole.raw(), pivots.raw(), pivots.raw(), 1., whole.raw());
  });
}

}  // namespace rk::test
