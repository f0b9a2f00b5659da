// A layer case is data: named tensors, the C calls that use them, and a naive reference. Each family's file adds
// its cases to the one list, and checks.cpp runs every check on every case and type.
//
// In a call, a string names a tensor and a number is itself. The gradient of "weight" is "gradWeight", and so on.
// "scale" is the scale, "generator" a seeded generator, nullptr is NULL, and any other new name starts empty.
#pragma once

#include <map>

#include "test/layers/device.hpp"

namespace rk::test {

// Row-major doubles.
struct Dense {
  Dims shape;
  Values values;

  Dense() = default;
  explicit Dense(const Dims& shape) : shape(shape), values(elementCount(shape)) {}
  Dense(const Dims& shape, Values values) : shape(shape), values(std::move(values)) {}

  Index count() const { return Index(values.size()); }
  double& operator[](Index element) { return values.at(element); }
  double& at(const Dims& indices) { return values.at(elementAt(indices, shape)); }
};
using Data = std::map<std::string, Dense>;

// Unless they are listed, its values are distinct, in random order, exact in half, and never round numbers.
struct Given {
  std::string name;
  Dims shape;
  double low = -1;
  double high = 1;
  Values values = {};
  bool isLong = false;
};
inline Given listed(const char* name, const Dims& shape, const Values& values) { return {name, shape, 0, 0, values}; }
inline Given longs(const char* name, const Dims& shape, const Values& values) {
  return {name, shape, 0, 0, values, true};
}

struct Argument {
  std::string name;
  Values numbers;

  Argument(const char* name) : name(name) {}
  Argument(std::nullptr_t) : numbers{0} {}
  template <ops::Number T>
  Argument(T number) : numbers{double(number)} {}
  // Stands for one argument to an element, as in {kW, kH, dW, dH}.
  Argument(const Dims& several) : numbers(several.begin(), several.end()) {}
};

struct Call {
  LayerFunction function;
  std::vector<Argument> arguments;
};
#define RK_CALL(name, ...) (::rk::test::Call{RK_LAYER_FUNCTION(name), {__VA_ARGS__}})

struct Case {
  std::string name;
  std::vector<Given> inputs = {};      // the backward calls write their gradients
  std::vector<Given> parameters = {};  // they add to these ones', scaled
  std::vector<Given> constants = {};
  // Without a call that takes their gradients, as for a criterion, those are taken as one.
  std::vector<std::string> outputs = {"output"};
  std::vector<Call> forward = {};
  std::vector<Call> backward = {};
  // Given the tensors above, sets the outputs and whatever else the forward calls should change.
  std::function<void(Data&)> reference = {};
  bool inPlace = false;      // the results become views of the arguments
  int freeGradientAxes = 0;  // this many last sizes of gradOutput may be anything, since they stand for settings
};
using Cases = std::vector<Case>;

// A variable of this type adds cases to the list.
struct Family {
  explicit Family(void (*addCases)(Cases&));
};

}  // namespace rk::test
