// Each algorithm of the convolution engine against the CPU. Sums of small whole numbers are exact in float, so the
// results are equal whatever the order, and in half only if they are rounded once.
#include "TH/cpu/contract.hpp"
#include "THC/cuda/convolution/call.hpp"
#include "test/cuda_tensor/twins.hpp"

namespace rk::test {
namespace {

using cuda::convolution::Algorithm;
using cuda::convolution::Limits;
using enum ConvolutionPass;

constexpr Limits plenty{Index{1} << 30};

struct Problem {
  ConvolutionGeometry geometry;
  Dims shapes[3];  // in the order of the passes that make them: output, input, weight
};

Problem anyProblem(Random& random, Index mostChannels, bool forWinograd = false) {
  const int axes = int(random.between(forWinograd ? 2 : 1, 3));
  const Index groups = forWinograd || random.between(0, 1) == 0 ? 1 : random.between(2, axes == 1 ? 40 : 3);
  const Index images = random.between(1, 6);
  const Index inputs = random.between(0, 3) == 0 ? 8 * random.between(1, groups == 1 ? 3 : 1) : random.between(1, 3);
  const Index outputs = random.between(1, groups > 3 ? 2 : mostChannels);
  Problem problem{{{}, groups}, {{images, groups * outputs}, {images, groups * inputs}, {groups * outputs, inputs}}};
  const bool isPointwise = !forWinograd && random.between(0, 5) == 0;
  const bool isPlain = random.between(0, 2) == 0;
  for (int a = 0; a < axes; ++a) {
    const bool isTiled = forWinograd && a >= axes - 2;
    ConvolutionAxis& axis = problem.geometry.axis[a];
    if (!isTiled && !isPlain) axis = {random.between(1, 3), 0, random.between(1, 2)};
    if (random.between(0, 2) > 0) axis.padding = random.between(-1, 3);
    const Index taps = isTiled ? 3 : isPointwise ? 1 : random.between(1, 5 - axes);
    const Index least = larger(1, (taps - 1) * axis.dilation + 1 - 2 * axis.padding);
    const Index size = least + random.between(0, axes == 3 ? 3 : 8);
    problem.shapes[0].append(axis.outputSize(size, taps));
    problem.shapes[1].append(size);
    problem.shapes[2].append(taps);
  }
  return problem;
}

// Contiguous, with its channels last, or scattered.
Array anyArray(Random& random, ElementType type, const Dims& shape) {
  Array values = wholeNumbers(random, type, shape, -9, 9);
  if (random.between(0, 1) == 0) return values;
  Dims strides = contiguousStrides(shape);
  if (random.between(0, 2) > 0) {
    for (int d = 2; d < shape.rank(); ++d) strides[d] *= shape[1];
    strides[1] = 1;
  }
  Array dense(type);
  dense.point(nullptr, 0, ShapeRequest(shape, strides.data()));
  assign(dense, values.values());
  return dense;
}

struct Method {
  const Algorithm* algorithm;  // null leaves the choice to the engine
  Limits limits = plenty;
  double roundings = 0;
  bool meetsSpecials = false;
};

// Returns whether the algorithm took the problem.
bool compare(Random& random, ElementType type, const Problem& problem, ConvolutionPass pass, const Method& method) {
  INFO("type " << int(type) << ", pass " << int(pass) << ", input " << shapeText(problem.shapes[1]) << ", weight "
               << shapeText(problem.shapes[2]) << ", output " << shapeText(problem.shapes[0]));
  const Array arrays[] = {anyArray(random, type, problem.shapes[0]), anyArray(random, type, problem.shapes[1]),
                          anyArray(random, type, problem.shapes[2])};
  const Array& result = arrays[int(pass)];
  if (method.meetsSpecials) sprinkleSpecials(random, arrays[pass == InputGradient ? 0 : 1]);
  const Array bias = wholeNumbers(random, type, {result.size(1)}, -9, 9);
  const Mirror mirrors[] = {Mirror(arrays[0]), Mirror(arrays[1]), Mirror(arrays[2]), Mirror(bias)};
  const auto onDevice = [&](int i) {
    return AnyTensor<Cuda>{{cudaState()}, static_cast<RawTensor*>(mirrors[i].raw()), type}.view();
  };

  const auto alpha = double(random.between(1, 2));
  const auto beta = double(random.between(0, 2));
  const bool addsBias = random.between(0, 1) == 0;
  const View<Cpu> hostAddend = addsBias ? bias.view().along(1, result.shape()) : result.view();
  const View<Cuda> addend = addsBias ? onDevice(3).along(1, result.shape()) : onDevice(int(pass));
  const Blend blend = Blend::onto(addend, alpha, beta);
  if (!method.algorithm) {
    runConvolution(addend.device, pass, problem.geometry, onDevice(0), onDevice(1), onDevice(2), blend);
  } else if (!runCheapest(
                 cuda::convolution::callOf(pass, problem.geometry, onDevice(0), onDevice(1), onDevice(2), blend),
                 {method.algorithm}, method.limits)) {
    return false;
  }

  // In double, the CPU's own use of Winograd's method leaves whole numbers recognisable.
  const auto wide = [](const View<Cpu>& view) { return copyOf(view, ElementType::Double); };
  const Temp<Cpu> exact[] = {wide(arrays[0].view()), wide(arrays[1].view()), wide(arrays[2].view())};
  runConvolution(Cpu{}, pass, problem.geometry, exact[0], exact[1], exact[2],
                 Blend::onto(wide(hostAddend), alpha, beta));
  Values wanted = valuesOf(exact[int(pass)]);
  for (double& value : wanted) value = storedAs(type, std::round(value));
  REQUIRE(errorOf(mirrors[int(pass)].values(), wanted) <= method.roundings * epsilonOf(type));
  return true;
}

// Runs every pass of `count` problems in each type, half of them in small pieces.
int countTaken(int count, Method method, const std::function<Problem(Random&)>& make) {
  Random random(count);
  int taken = 0;
  for (int trial = 0; trial < count; ++trial) {
    const Problem problem = make(random);
    const Index few =
        larger((elementCount(problem.shapes[0]) + elementCount(problem.shapes[1])) / random.between(2, 40), 16);
    method.limits = trial % 4 == 0 ? Limits{8 * few} : trial % 4 == 1 ? Limits{plenty.workspace, few} : plenty;
    for (const ElementType type : floatingTypes) {
      for (const ConvolutionPass pass : {Output, InputGradient, WeightGradient}) {
        INFO("trial " << trial);
        taken += compare(random, type, problem, pass, method) ? 1 : 0;
      }
    }
  }
  return taken;
}

}  // namespace

TEST_CASE("convolution by unfolding takes every problem") {
  const auto make = [](Random& random) { return anyProblem(random, 5); };
  CHECK(countTaken(45, {&cuda::convolution::byUnfolding}, make) == 45 * 9);
}

TEST_CASE("direct convolution takes every problem") {
  const auto make = [](Random& random) { return anyProblem(random, 20); };
  CHECK(countTaken(40, {&cuda::convolution::direct}, make) == 40 * 9);
}

TEST_CASE("convolution by taps takes sequences and kernels of one tap") {
  const auto make = [](Random& random) {
    Problem problem = anyProblem(random, 5);
    while (problem.shapes[2].rank() > 3 && elementCount(Sizes(problem.shapes[2]).subspan(2)) > 1) {
      problem = anyProblem(random, 5);
    }
    return problem;
  };
  CHECK(countTaken(80, {&cuda::convolution::byTaps}, make) > 250);
}

TEST_CASE("Winograd's method is accurate, and keeps NaN and infinity where the formula puts them") {
  const auto make = [](Random& random) { return anyProblem(random, 5, true); };
  CHECK(countTaken(24, {&cuda::convolution::winograd, plenty, 40}, make) > 110);
  CHECK(countTaken(12, {&cuda::convolution::winograd, plenty, 40, true}, make) > 55);
}

TEST_CASE("each position may have weights of its own") {
  const auto make = [](Random& random) {
    Problem problem = anyProblem(random, 3);
    for (int d = 2; d < problem.shapes[0].rank(); ++d) problem.shapes[2].append(problem.shapes[0][d]);
    return problem;
  };
  CHECK(countTaken(10, {&cuda::convolution::byUnfolding}, make) == 10 * 9);
}

TEST_CASE("the engine's own choice is right for layers of a realistic size") {
  const Problem problems[] = {
      {{{{1, 1}, {1, 1}}}, {{8, 64, 16, 16}, {8, 64, 16, 16}, {64, 64, 3, 3}}},
      {{{{2, 3}, {2, 3}}}, {{4, 32, 24, 24}, {4, 3, 48, 48}, {32, 3, 7, 7}}},
      {{{{1, 1}}}, {{32, 96, 40}, {32, 64, 40}, {96, 64, 3}}},
      {{{{1, 1}, {1, 1}}, 48}, {{9, 48, 14, 14}, {9, 48, 14, 14}, {48, 1, 3, 3}}},
  };
  Random random(7);
  for (const Problem& problem : problems) {
    for (const ConvolutionPass pass : {Output, InputGradient, WeightGradient}) {
      compare(random, floatType, problem, pass, {nullptr, plenty, 40});
      compare(random, ElementType::Half, problem, pass, {nullptr});
    }
  }
}

TEST_CASE("THCTensorConv agrees with TH") {
  Random random(8);
  THCState* state = cudaState();
  const auto numbers = [&](const Dims& shape) { return wholeNumbers(random, floatType, shape, -4, 4); };
  const auto device = [](const Mirror& mirror) { return static_cast<THCudaTensor*>(mirror.raw()); };
  for (const char* type : {"vx", "vc", "fx", "fc"}) {
    for (const bool batched : {false, true}) {
      const Array x = numbers(batched ? Dims{2, 3, 7, 6} : Dims{3, 7, 6}), k = numbers({4, 3, 3, 2}), r(floatType);
      const Mirror onX(x), onK(k), onR(r);
      for (int round = 0; round < 2; ++round) {
        (batched ? THFloatTensor_conv2Dmm : THFloatTensor_conv2Dmv)(r, 2, 1, x, k, 2, 1, type, type + 1);
        (batched ? THCudaTensor_conv2Dmm : THCudaTensor_conv2Dmv)(state, device(onR), 2, device(onX), device(onK), 2, 1,
                                                                  type);
        REQUIRE(onR.values() == r.values());
      }
    }
  }
  Twins{"conv2DRevger", erased(THFloatTensor_conv2DRevger), erased(THCudaTensor_conv2DRevger)}(
      numbers({2, 3, 3, 5}), 2, 3, numbers({3, 7, 6}), numbers({2, 3, 2}), 2, 1);
  Twins{"conv2DRevgerm", erased(THFloatTensor_conv2DRevgerm), erased(THCudaTensor_conv2DRevgerm)}(
      Array(floatType), 0, 3, numbers({5, 3, 7, 6}), numbers({5, 2, 3, 2}), 1, 2);
}

TEST_CASE("conv2Dmap adds the planes and kernels that its table pairs") {
  const Mirror input(Array(floatType, {2, 1, 3}, {1, 2, 3, 10, 20, 30}));
  const Mirror kernels(Array(floatType, {4, 1, 2}, {1, 0, 0, 1, 1, 1, 2, 0}));
  const Mirror result{Array(floatType)};
  const auto run = [&](const Values& pairs) {
    const Mirror table(Array(floatType, {2, 2, 2}, pairs));
    erased(THCudaTensor_conv2Dmap)(cudaState(), result.raw(), input.raw(), kernels.raw(), 1., 1., table.raw(), 2.);
  };
  run({1, 1, 2, 2, 2, 4, 1, 3});
  CHECK(result.values() == Values{21, 32, 23, 45});
  run({1, 1, 2, 2, 2, 4, 1, 3});
  CHECK(result.values() == Values{42, 64, 46, 90});
  requireError("out of range", [&] { run({3, 1, 2, 2, 2, 4, 1, 3}); });
}

}  // namespace rk::test
