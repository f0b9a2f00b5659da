#include "test/numeric/support.hpp"

namespace rk::test {
namespace {

// One convolution of random sizes. Each character of a pairing is a leading dimension, as for contract().
struct Problem {
  char reach;  // V, F, or R for the reverse kind
  char kind;   // X or C
  Dims strides, inputSides, kernelSides, resultSides;
  std::string inputPlanes, kernelPlanes, resultPlanes;
  static constexpr std::string_view letters = "nio";
  Dims planeCounts;

  Problem(Random& random, int axes, char reach, char kind, const char* input, const char* kernel, const char* result)
      : reach(reach), kind(kind), inputPlanes(input), kernelPlanes(kernel), resultPlanes(result) {
    for (const char letter : letters)
      planeCounts.append((inputPlanes + kernelPlanes).find(letter) == std::string::npos ? 1 : random.between(1, 3));
    for (int d = 0; d < axes; ++d) {
      const Index stride = random.between(1, 2);
      const Index taps = random.between(1, 3);
      const Index side = random.between(0, axes == 2 ? 6 : 2) + (reach == 'F'   ? 1
                                                                 : reach == 'V' ? taps
                                                                                : (taps - 1) * stride + 1);
      strides.append(stride);
      kernelSides.append(taps);
      inputSides.append(side);
      resultSides.append(reach == 'V'   ? (side - taps) / stride + 1
                         : reach == 'F' ? (side - 1) * stride + taps
                                        : side - (taps - 1) * stride);
    }
  }

  static Dims joined(const std::string& planes, const Dims& byLetter, Dims spatial) {
    for (size_t d = 0; d < planes.size(); ++d) spatial.insert(int(d), byLetter[int(letters.find(planes[d]))]);
    return spatial;
  }
  Dims inputShape() const { return joined(inputPlanes, planeCounts, inputSides); }
  Dims kernelShape() const { return joined(kernelPlanes, planeCounts, kernelSides); }
  Dims resultShape() const { return joined(resultPlanes, planeCounts, resultSides); }

  // Adds alpha times every product to `result`.
  void accumulate(Values& result, double alpha, const Values& input, const Values& kernel) const {
    const Dims& walked = reach == 'F' ? inputSides : resultSides;
    for (Index p = 0; p < elementCount(planeCounts); ++p) {
      const Dims planes = indicesOf(p, planeCounts);
      for (Index step = 0; step < elementCount(walked) * elementCount(kernelSides); ++step) {
        const Dims near = indicesOf(step / elementCount(kernelSides), walked);
        Dims tap = indicesOf(step % elementCount(kernelSides), kernelSides);
        Dims far = near;
        for (int d = 0; d < far.rank(); ++d) {
          far[d] = reach == 'R' ? near[d] + tap[d] * strides[d] : near[d] * strides[d] + tap[d];
          if ((kind == 'C') != (reach == 'F')) tap[d] = kernelSides[d] - 1 - tap[d];
        }
        result[elementAt(joined(resultPlanes, planes, reach == 'F' ? far : near), resultShape())] +=
            alpha * input[elementAt(joined(inputPlanes, planes, reach == 'F' ? near : far), inputShape())] *
            kernel[elementAt(joined(kernelPlanes, planes, tap), kernelShape())];
      }
    }
  }
};

using Run =
    std::function<void(const Problem&, const Array& result, double beta, const Array& input, const Array& kernel)>;

// `run` must give beta * result + 2 * convolution. On pointers, tensors are contiguous and beta is one.
void check(ElementType type, Random& random, const Problem& problem, bool onPointers, const Run& run) {
  const auto made = [&](const Dims& shape) {
    Array dense(type, shape, wholeNumbers(random, elementCount(shape), 0, 3));
    return onPointers || random.between(0, 1) ? std::move(dense) : random.scattered(dense);
  };
  const Array input = made(problem.inputShape());
  const Array kernel = made(problem.kernelShape());
  const bool startsEmpty = !onPointers && random.between(0, 3) == 0;
  const Array result = startsEmpty ? Array(type) : made(problem.resultShape());
  const double beta = onPointers ? 1 : double(random.between(0, 2));
  Values want = startsEmpty ? Values(elementCount(problem.resultShape())) : result.values();
  for (double& value : want) value *= beta;
  problem.accumulate(want, 2, input.values(), kernel.values());
  run(problem, result, beta, input, kernel);
  CAPTURE(problem.reach, problem.kind, shapeText(input.shape()), shapeText(kernel.shape()), shapeText(problem.strides));
  REQUIRE(result.hasShape(problem.resultShape()));
  REQUIRE(result.values() == stored(type, want));
}

template <class T, int axes, bool reverse = false, class Function>
void checkOnTensors(Function function, const char* input, const char* kernel, const char* result) {
  Random random(axes);
  const Run run = [&](const Problem& p, const Array& r, double beta, const Array& x, const Array& k) {
    const auto withStrides = [&](auto... strides) {
      if constexpr (reverse) {
        function(r, elementCast<T>(beta), elementCast<T>(2), x, k, strides...);
      } else {
        function(r, elementCast<T>(beta), elementCast<T>(2), x, k, strides..., &p.reach, &p.kind);
      }
    };
    if constexpr (axes == 2) {
      withStrides(p.strides[0], p.strides[1]);
    } else {
      withStrides(p.strides[0], p.strides[1], p.strides[2]);
    }
  };
  for (int trial = 0; trial < 8; ++trial) {
    check(typeOf<T>, random,
          {random, axes, reverse ? 'R' : "VF"[trial % 2], reverse ? 'X' : "XC"[trial / 4], input, kernel, result},
          false, run);
  }
}

template <class T, class Plane, class Volume>
void checkOnPointers(Plane plane, Volume volume, char reach, char kind) {
  Random random(reach + kind);
  const Run run = [&](const Problem& p, const Array& r, double, const Array& x, const Array& k) {
    const Dims& s = p.strides;
    if (s.rank() == 2)
      return plane(dataOf<T>(r), elementCast<T>(2), dataOf<T>(x), x.size(0), x.size(1), dataOf<T>(k), k.size(0),
                   k.size(1), s[0], s[1]);
    volume(dataOf<T>(r), elementCast<T>(2), dataOf<T>(x), x.size(0), x.size(1), x.size(2), dataOf<T>(k), k.size(0),
           k.size(1), k.size(2), s[0], s[1], s[2]);
  };
  for (int trial = 0; trial < 8; ++trial)
    check(typeOf<T>, random, {random, 2 + trial % 2, reach, kind, "", "", ""}, true, run);
}

}  // namespace

TEMPLATE_TEST_CASE("convolutions of tensors", "", Byte, char, short, int, long, float, double, Half) {
  using T = TestType;
  checkOnTensors<T, 2>(ANY(Tensor_conv2Dmul), "", "", "");
  checkOnTensors<T, 3>(ANY(Tensor_conv3Dmul), "", "", "");
  checkOnTensors<T, 2>(ANY(Tensor_conv2Dcmul), "i", "i", "i");
  checkOnTensors<T, 3>(ANY(Tensor_conv3Dcmul), "i", "i", "i");
  checkOnTensors<T, 2>(ANY(Tensor_conv2Dger), "i", "o", "oi");
  checkOnTensors<T, 3>(ANY(Tensor_conv3Dger), "i", "o", "oi");
  checkOnTensors<T, 2>(ANY(Tensor_conv2Dmv), "i", "oi", "o");
  checkOnTensors<T, 3>(ANY(Tensor_conv3Dmv), "i", "oi", "o");
  checkOnTensors<T, 2>(ANY(Tensor_conv2Dmm), "ni", "oi", "no");
  checkOnTensors<T, 2, true>(ANY(Tensor_conv2DRevger), "i", "o", "oi");
  checkOnTensors<T, 3, true>(ANY(Tensor_conv3DRevger), "i", "o", "oi");
  checkOnTensors<T, 2, true>(ANY(Tensor_conv2DRevgerm), "ni", "no", "oi");
}

TEMPLATE_TEST_CASE("convolutions on pointers", "", Byte, char, short, int, long, float, double, Half) {
  checkOnPointers<TestType>(ANY(Tensor_validXCorr2Dptr), ANY(Tensor_validXCorr3Dptr), 'V', 'X');
  checkOnPointers<TestType>(ANY(Tensor_validConv2Dptr), ANY(Tensor_validConv3Dptr), 'V', 'C');
  checkOnPointers<TestType>(ANY(Tensor_fullXCorr2Dptr), ANY(Tensor_fullXCorr3Dptr), 'F', 'X');
  checkOnPointers<TestType>(ANY(Tensor_fullConv2Dptr), ANY(Tensor_fullConv3Dptr), 'F', 'C');
  checkOnPointers<TestType>(ANY(Tensor_validXCorr2DRevptr), ANY(Tensor_validXCorr3DRevptr), 'R', 'X');
}

TEST_CASE("a convolution is exactly the correlation with the reversed kernel, alone or among other volumes") {
  Random random(3);
  const Array x = random.dense(ElementType::Double, {2, 7, 9, 21});
  const Array k = random.dense(x.type, {2, 3, 4, 5});
  Values taps = valuesOf(k.view().select(0, 1));
  std::reverse(taps.begin(), taps.end());
  const Array volume(x.type, {7, 9, 21}, valuesOf(x.view().select(0, 1)));
  for (const char* reach : {"V", "F"}) {
    const Array both(x.type);
    const Array one(x.type);
    THDoubleTensor_conv3Dcmul(both, 0, 1, x, k, 1, 1, 1, reach, "C");
    THDoubleTensor_conv3Dmul(one, 0, 1, volume, Array(x.type, {3, 4, 5}, taps), 1, 1, 1, reach, "X");
    REQUIRE(valuesOf(both.view().select(0, 1)) == one.values());
  }
}

TEST_CASE("a convolution's result may be its input, or have another shape") {
  const Array x(ElementType::Double, {2, 3}, {1, 2, 3, 4, 5, 6});
  THDoubleTensor_conv2Dmul(x, 1, 1, x, Array(x.type, {1, 1}, {10}), 1, 1, "V", "C");
  REQUIRE(x.values() == Values{11, 22, 33, 44, 55, 66});
  const Array flat = Random(1).scattered(Array(x.type, {4}, {1, 2, 3, 4}));
  const Array kernel(x.type, {1, 2}, {1, 0});
  THDoubleTensor_conv2Dmul(flat, 1, 1, x, kernel, 1, 1, "V", "X");
  REQUIRE(flat.values() == Values{12, 24, 47, 59});
  THDoubleTensor_conv2Dmul(x, 1, 1, x, kernel, 1, 1, "F", "C");
  REQUIRE(x.values() == Values{11, 22, 33, 0, 44, 55, 66, 0});
}

TEST_CASE("convolutions that do not fit are errors") {
  const auto of = [](const Dims& shape) { return Array(ElementType::Float, shape); };
  const Array r = of({1});
  REQUIRE_ERROR("input: 2D", THFloatTensor_conv2Dmul(r, 0, 1, of({3}), of({1, 1}), 1, 1, "V", "X"));
  REQUIRE_ERROR("kernel: 4D", THFloatTensor_conv2Dmv(r, 0, 1, of({1, 3, 3}), of({}), 1, 1, "V", "X"));
  REQUIRE_ERROR("smaller than kernel", THFloatTensor_conv2Dmul(r, 0, 1, of({3, 3}), of({1, 4}), 1, 2, "V", "X"));
  REQUIRE_ERROR("smaller than kernel", THFloatTensor_conv2DRevger(r, 0, 1, of({1, 3, 3}), of({1, 2, 2}), 1, 3));
  REQUIRE_ERROR("Stride", THFloatTensor_conv2Dmul(r, 0, 1, of({3, 3}), of({1, 1}), 1, 0, "V", "X"));
  REQUIRE_ERROR("too large", THFloatTensor_conv2Dmul(r, 0, 1, of({5, 5}), of({1, 1}), 1L << 62, 1, "F", "X"));
  REQUIRE_ERROR("type of convolution", THFloatTensor_conv2Dmul(r, 0, 1, of({3, 3}), of({1, 1}), 1, 1, "S", "X"));
  REQUIRE_ERROR("planes", THFloatTensor_conv2Dmv(r, 0, 1, of({2, 3, 3}), of({1, 3, 1, 1}), 1, 1, "V", "X"));
  REQUIRE_ERROR("planes", THFloatTensor_conv2Dcmul(r, 0, 1, of({2, 3, 3}), of({1, 1, 1}), 1, 1, "V", "X"));
  REQUIRE_ERROR("null", THFloatTensor_validConv2Dptr(nullptr, 1, nullptr, 1, 1, nullptr, 1, 1, 1, 1));
  REQUIRE(r.hasShape({1}));
}

}  // namespace rk::test
