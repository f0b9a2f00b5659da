// The checks that every layer case goes through.
#include "test/layers/checks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "test/support/catch.hpp"

namespace rk::test {
namespace {

Cases& allCases() {
  static Cases cases;
  return cases;
}

// Relative to the largest wanted magnitude.
double toleranceOf(ElementType type) {
  return type == ElementType::Double ? 1e-12 : type == ElementType::Float ? 1e-5 : 4e-3;
}

// Only the CPU has connection tables, and its generator is the one that the references replay.
bool isForCpuOnly(const Case& layer) {
  return std::ranges::any_of(layer.forward, [](const Call& call) {
    return std::string(call.function.name).contains("ConvolutionMap") || mentions(call, "generator");
  });
}

void forEachType(const std::function<void(ElementType)>& check) {
  for (const ElementType type : floatingTypes) {
    INFO((type == ElementType::Double ? "double" : type == ElementType::Float ? "float" : "half"));
    check(type);
  }
}

void checkTensors(const Run& run, const Data& wanted, double tolerance) {
  for (const auto& [name, want] : wanted) {
    INFO(name);
    const Dense got = run.get(name);
    CHECK(shapeText(got.shape) == shapeText(want.shape));
    CHECK(errorOf(got.values, want.values) <= tolerance);
  }
}

Data gradOutputsOf(const Case& layer, const Data& data) {
  Run run(layer, ElementType::Double, data, false, cpuDevice);
  run.forward();
  Random random(11);
  Data gradOutputs;
  for (const std::string& output : layer.outputs) {
    const std::string name = gradientOf(output);
    Dense gradient = drawn({name, run.get(output).shape}, random);
    const auto takesIt = [&](const Call& call) { return mentions(call, name); };
    if (std::none_of(layer.backward.begin(), layer.backward.end(), takesIt))
      gradient.values.assign(gradient.count(), 1);
    gradOutputs[name] = gradient;
  }
  return gradOutputs;
}

Data merged(Data first, Data second) {
  first.merge(second);
  return first;
}

// The gradients after both passes.
Data gradientsOf(const Case& layer, Run& run) {
  run.forward();
  run.backward();
  Data gradients;
  for (const auto* group : {&layer.inputs, &layer.parameters}) {
    for (const Given& given : *group) gradients[gradientOf(given.name)] = run.get(gradientOf(given.name));
  }
  return gradients;
}

Data resultsOf(const Case& layer, Run& run) {
  Data results = gradientsOf(layer, run);
  for (const std::string& output : layer.outputs) results[output] = run.get(output);
  return results;
}

// Replaces elements of `gradient` by the central differences of the outputs' product with their gradients: all of
// them for a small tensor, and a sample for a large one.
void differentiate(const Case& layer, Data data, const Data& gradOutputs, const std::string& name, Dense& gradient) {
  constexpr double step = 1e-6;
  constexpr Index mostElements = 160;
  const auto objective = [&] {
    Run run(layer, ElementType::Double, data);
    run.forward();
    double sum = 0;
    for (const std::string& output : layer.outputs) {
      const Values values = run.get(output).values;
      sum = std::inner_product(values.begin(), values.end(), gradOutputs.at(gradientOf(output)).values.begin(), sum);
    }
    return sum;
  };
  Random random(13);
  const Index count = data[name].count();
  const Index samples = count <= mostElements ? count : mostElements / 4;
  for (Index sample = 0; sample < samples; ++sample) {
    const Index i = samples == count ? sample : random.between(0, count - 1);
    const double value = data[name][i];
    data[name][i] = value + step;
    const double above = objective();
    data[name][i] = value - step;
    gradient[i] = (above - objective()) / (2 * step);
    data[name][i] = value;
  }
}

// The gradients, with the elements that differentiate() visits replaced.
Data differences(const Case& layer, const Data& data, const Data& gradOutputs, Data numeric) {
  for (const Given& input : layer.inputs) {
    Dense& gradient = numeric[gradientOf(input.name)];
    REQUIRE(shapeText(gradient.shape) == shapeText(input.shape));
    differentiate(layer, data, gradOutputs, input.name, gradient);
  }
  for (const Given& parameter : layer.parameters) {
    Dense& gradient = numeric[gradientOf(parameter.name)];
    const Values& before = data.at(gradientOf(parameter.name)).values;
    for (Index i = 0; i < gradient.count(); ++i) gradient[i] = (gradient[i] - before[i]) / Run::scale;
    differentiate(layer, data, gradOutputs, parameter.name, gradient);
    for (Index i = 0; i < gradient.count(); ++i) gradient[i] = before[i] + Run::scale * gradient[i];
  }
  return numeric;
}

}  // namespace

Family::Family(void (*addCases)(Cases&)) { addCases(allCases()); }

void forEachCase(const std::function<void(const Case&, const Data&)>& check) {
  const char* wanted = std::getenv("LAYER");
  for (const Case& layer : allCases()) {
    if (wanted && layer.name.find(wanted) == std::string::npos) continue;
    if (testedDevice != &cpuDevice && isForCpuOnly(layer)) continue;
    INFO(layer.name);
    CHECK(errorFrom([&] { check(layer, startingData(layer)); }) == "");
  }
}

void checkAgainstCpu(const Case& layer, const Data& data, const TestDevice& device) {
  const Data given = merged(data, gradOutputsOf(layer, data));
  forEachType([&](ElementType type) {
    Run onCpu(layer, type, given, false, cpuDevice);
    Run first(layer, type, given, false, device);
    Run second(layer, type, given, false, device);
    const Data results = resultsOf(layer, first);
    checkTensors(first, resultsOf(layer, onCpu), toleranceOf(type));
    gradientsOf(layer, second);
    checkTensors(second, results, 0);
  });
}

TEST_CASE("layers agree with their references, and change nothing else") {
  forEachCase([](const Case& layer, const Data& data) {
    Data wanted = data;
    layer.reference(wanted);
    for (const std::string& output : layer.outputs) REQUIRE(wanted.contains(output));
    forEachType([&](ElementType type) {
      Run run(layer, type, data);
      run.forward();
      checkTensors(run, wanted, toleranceOf(type));
    });
  });
}

TEST_CASE("layer gradients agree with finite differences, and those of parameters accumulate with a scale") {
  forEachCase([](const Case& layer, const Data& data) {
    const Data gradOutputs = gradOutputsOf(layer, data);
    Run exact(layer, ElementType::Double, merged(data, gradOutputs), false, cpuDevice);
    const Data analytic = gradientsOf(layer, exact);
    // Another device is held to the CPU's gradients, which the CPU's suite has checked.
    if (testedDevice == &cpuDevice) checkTensors(exact, differences(layer, data, gradOutputs, analytic), 1e-6);

    forEachType([&](ElementType type) {
      Run run(layer, type, merged(data, gradOutputs));
      gradientsOf(layer, run);
      checkTensors(run, analytic, toleranceOf(type));
    });
  });
}

TEST_CASE("layers give the same answers on scattered tensors, and results keep their layouts") {
  forEachCase([](const Case& layer, const Data& data) {
    const Data given = merged(data, gradOutputsOf(layer, data));
    forEachType([&](ElementType type) {
      Run dense(layer, type, given);
      const Data wanted = resultsOf(layer, dense);

      Data stale = wanted;
      for (auto& [name, result] : stale) result.values.assign(result.count(), NAN);
      Run scattered(layer, type, merged(given, stale), true);
      std::map<std::string, std::string> strides;
      for (const auto& [name, result] : wanted) strides[name] = shapeText(scattered.tensor(name).strides());
      gradientsOf(layer, scattered);
      checkTensors(scattered, wanted, toleranceOf(type));
      if (layer.inPlace) return;
      for (const auto& [name, before] : strides) CHECK(shapeText(scattered.tensor(name).strides()) == before);
    });
  });
}

TEST_CASE("layers refuse a gradOutput of the wrong size") {
  forEachCase([](const Case& layer, const Data& data) {
    const Data gradOutputs = gradOutputsOf(layer, data);
    forEachType([&](ElementType type) {
      Run run(layer, type, merged(data, gradOutputs));
      run.forward();
      for (const auto& [name, right] : gradOutputs) {
        for (int d = 0; d < right.shape.rank() - layer.freeGradientAxes; ++d) {
          for (const Index size : {right.shape[d] - 1, right.shape[d] + 1}) {
            if (size == 0) continue;
            run.set(name, Dense(right.shape.with(d, size)));
            for (const Call& call : layer.backward) {
              INFO(call.function.name << " with " << name << " of " << shapeText(right.shape.with(d, size)));
              if (mentions(call, name)) CHECK(errorFrom([&] { run.call(call); }) != "");
            }
          }
        }
        run.set(name, right);
      }
    });
  });
}

}  // namespace rk::test
