#include "test/cuda_tensor/twins.hpp"

namespace rk::test {
namespace {

Array resultOf(const Trial& t) { return anyResult(t.random, t.type, t.shape); }
Array maskOf(const Trial& t) { return anyResult(t.random, byteType, t.shape); }

Array withSpecials(const Trial& t, double magnitude) {
  Array values = anyValues(t, magnitude);
  sprinkleSpecials(t.random, values);
  return values;
}

}  // namespace

TEST_CASE("arithmetic agrees with the CPU") {
  forSmallTrials(everyType, 6, [](const Trial& t) {
    const ElementType type = t.type;
    const Array x = withSpecials(t, 100);
    const Array y = withSpecials(t, 100);
    const Array positive = t.random.anyLayout(type, t.shape, 1, 7);
    for (const Twins& f : {TWINS(type, add), TWINS(type, sub), TWINS(type, mul), TWINS(type, div), TWINS(type, fmod),
                           TWINS(type, remainder), TWINS(type, cmaxValue), TWINS(type, cminValue)}) {
      f(resultOf(t), x, 3.5);
    }
    for (const Twins& f : {TWINS(type, cmul), TWINS(type, cmax), TWINS(type, cmin)}) f(resultOf(t), x, y);
    for (const Twins& f : {TWINS(type, cdiv), TWINS(type, cfmod), TWINS(type, cremainder)}) f(resultOf(t), x, positive);
    for (const Twins& f : {TWINS(type, lshift), TWINS(type, rshift)}) f.within(2, type)(resultOf(t), x, 3.0);
    for (const Twins& f : {TWINS(type, clshift), TWINS(type, crshift)}) f.within(4, type)(resultOf(t), x, positive);
    for (const Twins& f : {TWINS(type, cadd), TWINS(type, csub)}) f.within(2, type)(resultOf(t), x, 2.5, y);
    for (const Twins& f : {TWINS(type, addcmul), TWINS(type, addcdiv)}) {
      f.within(2, type)(resultOf(t), x, 2.5, y, positive);
    }
    TWINS(type, cpow).within(4, type)(resultOf(t), positive, anyValues(t, 4));
    TWINS(type, clamp)(resultOf(t), x, 2.0, 40.0);
    TWINS(type, sign)(resultOf(t), x);
    TWINS(type, fill)(anyValues(t, 9), 7.0);
    TWINS(type, zero)(anyValues(t, 9));
  });
}

TEST_CASE("abs and neg agree with the CPU") {
  forSmallTrials(everyType, 2, [](const Trial& t) {
    const Array x = withSpecials(t, 100);
    const Mirror result(resultOf(t));
    CUDA_API(t.type, abs)(cudaState(), result.raw(), Mirror(x).raw());
    Values wanted = x.values();
    for (double& value : wanted) value = std::abs(value);
    REQUIRE(errorOf(result.values(), wanted) == 0);
    if (sizeOf(t.type) == 1) return;
    Twins{"neg",
          chosen(t.type, THShortTensor_neg, THIntTensor_neg, THLongTensor_neg, THFloatTensor_neg, THDoubleTensor_neg,
                 THHalfTensor_neg),
          chosen(t.type, THCudaShortTensor_neg, THCudaIntTensor_neg, THCudaLongTensor_neg, THCudaTensor_neg,
                 THCudaDoubleTensor_neg, THCudaHalfTensor_neg)}(resultOf(t), x);
  });
}

TEST_CASE("bitwise functions agree with the CPU, and refuse floats") {
  forSmallTrials(everyType, 2, [](const Trial& t) {
    const ElementType type = t.type;
    const std::string complaint = isFloatingType(type) ? "only supported for integer" : "";
    const Array x = anyValues(t, 120);
    for (const Twins& f : {TWINS(type, bitand), TWINS(type, bitor), TWINS(type, bitxor)}) {
      f.refuse(complaint, resultOf(t), x, 45.0);
    }
    for (const Twins& f : {TWINS(type, cbitand), TWINS(type, cbitor), TWINS(type, cbitxor)}) {
      f.refuse(complaint, resultOf(t), x, anyValues(t, 120));
    }
  });
}

#define COMPARISONS(form)                                               \
  {TWINS(type, lt##form), TWINS(type, le##form), TWINS(type, gt##form), \
   TWINS(type, ge##form), TWINS(type, eq##form), TWINS(type, ne##form)}

TEST_CASE("comparisons agree with the CPU") {
  forSmallTrials(everyType, 4, [](const Trial& t) {
    const ElementType type = t.type;
    const Array x = wholeNumbers(t.random, type, t.shape, 0, 4);
    const Array y = wholeNumbers(t.random, type, t.shape, 0, 4);
    TWINS(type, equal)(x, y);
    TWINS(type, equal)(x, t.random.scattered(x));
    sprinkleSpecials(t.random, x);
    for (const Twins& f : COMPARISONS(Value)) f(maskOf(t), x, 2.0);
    for (const Twins& f : COMPARISONS(ValueT)) f(resultOf(t), x, 2.0);
    for (const Twins& f : COMPARISONS(Tensor)) f(maskOf(t), x, y);
    for (const Twins& f : COMPARISONS(TensorT)) f(resultOf(t), x, y);
  });
}

TEST_CASE("floating functions agree with the CPU") {
  forSmallTrials(floatingTypes, 6, [](const Trial& t) {
    const ElementType type = t.type;
    const Array x = withSpecials(t, 3);
#define F(name) FLOATING_TWINS(type, name)
    for (const Twins& f : {F(ceil), F(floor), F(round), F(trunc), F(frac), F(sqrt), F(cinv)}) f(resultOf(t), x);
    for (const Twins& f : {F(exp), F(log), F(log1p), F(sigmoid), F(rsqrt), F(sin), F(cos), F(tan), F(asin), F(acos),
                           F(atan), F(sinh), F(cosh), F(tanh)}) {
      f.within(6, type)(resultOf(t), x);
    }
    F(lgamma).within(8, type)(resultOf(t), t.random.anyLayout(type, t.shape, 0.1, 20));
    for (const double exponent : {1.0, 2.0, 3.0, 0.5, -0.5, -1.0, -2.0, 1.75}) {
      F(pow).within(6, type)(resultOf(t), x, exponent);
    }
    F(tpow).within(6, type)(resultOf(t), 1.5, x);
    F(atan2).within(6, type)(resultOf(t), x, withSpecials(t, 3));
    F(lerp).within(4, type)(resultOf(t), anyValues(t, 3), anyValues(t, 3), 0.25);
#undef F
  });
}

TEST_CASE("large maps agree with the CPU, in place and transposed") {
  Random random(1);
  for (const ElementType type : everyType) {
    for (const Index rows : {64, 131}) {
      const Array x = random.dense(type, {rows, 200}, 0, 9);
      const Array y = random.dense(type, {200, rows}, 0, 9);
      TWINS(type, cmul)(Array(type), x, y);
      API(type, transpose)(y, y, 0.0, 1.0);
      TWINS(type, cmul)(Array(type), x, y);
      TWINS(type, cmul)(x, x, y);
      TWINS(type, add)(y, y, 1.0);
    }
  }
}

TEST_CASE("contiguous maps agree with the CPU, with numbers and with a few elements left over") {
  Random random(3);
  for (const ElementType type : everyType) {
    const Array x = random.dense(type, {48}, 0, 9);
    TWINS(type, addcmul)(x, random.dense(type, {48}, 0, 9), 2.0, Array(type, {48}, Values(48, 2)), x);
    TWINS(type, clamp)(Array(type), x, 5.0, 20.0);
  }
  TWINS(floatType, add)(Array(floatType), random.dense(floatType, {(Index{1} << 21) + 5}), 2.0);
}

TEST_CASE("a result that overlaps itself is written in order") {
  Random random(2);
  for (const ElementType type : {longType, floatType, ElementType::Half}) {
    for (const Dims& strides : {Dims{0, 1}, Dims{1, 0}, Dims{0, 0}, Dims{2, 1}}) {
      const Array sums(type, {200});
      sums.point(sums.raw->storage, 0, ShapeRequest(Dims{20, 37}, strides.data()));
      TWINS(type, cadd)(sums, sums, 1.0, wholeNumbers(random, type, {20, 37}, 0, 2));
    }
  }
}

TEST_CASE("bad pointwise arguments are refused as on the CPU") {
  const Array whole(longType, {3}, {1, 0, 2});
  TWINS(longType, cdiv).refuse("division by zero", Array(longType), whole, whole);
  TWINS(longType, fmod).refuse("division by zero", Array(longType), whole, 0.0);
  TWINS(longType, cmul).refuse("inconsistent tensor size", whole, whole, Array(longType, {4}));
  TWINS(longType, add)(Array(longType), Array(longType), 1.0);
}

}  // namespace rk::test
