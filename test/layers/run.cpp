#include "test/layers/run.hpp"

#include <algorithm>
#include <bit>

namespace rk::test {

std::string gradientOf(const std::string& name) { return "grad" + (char(std::toupper(name[0])) + name.substr(1)); }

bool mentions(const Call& call, const std::string& name) {
  return std::any_of(call.arguments.begin(), call.arguments.end(), [&](auto& given) { return given.name == name; });
}

// One value from each equal part of the range keeps ties away, and an odd last bit keeps round numbers away:
// both are where layers have no derivative.
Dense drawn(const Given& given, Random& random) {
  if (!given.values.empty()) return {given.shape, given.values};
  Dense dense(given.shape, random.uniform(elementCount(given.shape), 0.25, 0.75));
  for (Index i = 0; i < dense.count(); ++i) {
    const double value = given.low + (given.high - given.low) * (double(i) + dense[i]) / double(dense.count());
    const auto bits = std::bit_cast<unsigned short>(elementCast<Half>(value));
    dense[i] = halfToFloat(std::bit_cast<Half>(static_cast<unsigned short>(bits | 1)));
    std::swap(dense[i], dense[random.between(0, i)]);
  }
  return dense;
}

Data startingData(const Case& layer) {
  Random random(7);
  Data data;
  for (const auto* group : {&layer.inputs, &layer.parameters, &layer.constants}) {
    for (const Given& given : *group) data[given.name] = drawn(given, random);
  }
  for (const Given& given : layer.parameters) data[gradientOf(given.name)] = drawn({"", given.shape}, random);
  return data;
}

Run::Run(const Case& layer, ElementType type, const Data& data, bool scatters, const TestDevice& device)
    : layer_(layer), type_(type), scatters_(scatters), device_(device) {
  for (const auto& [name, dense] : data) set(name, dense);
}

void Run::set(const std::string& name, const Dense& dense) {
  const bool isLong = std::any_of(layer_.constants.begin(), layer_.constants.end(),
                                  [&](const Given& given) { return given.name == name && given.isLong; });
  Array array(isLong ? ElementType::Long : type_, dense.shape, dense.values);
  tensors_.erase(name);
  tensors_.emplace(name, scatters_ ? random_.scattered(array) : std::move(array));
}

Dense Run::get(const std::string& name) const {
  require(tensors_.contains(name), "no call takes a tensor named {}", name);
  return {tensor(name).shape(), tensor(name).values()};
}

void Run::call(const Call& call) {
  require(device_.find(call.function) != nullptr, "the device has no {}", call.function.name);
  const TypedFunction& function =
      device_.find(call.function)->ofType.at(std::find(floatingTypes, std::end(floatingTypes), type_) - floatingTypes);
  std::vector<Slot> slots;
  for (const Argument& argument : call.arguments) {
    for (const double number : argument.numbers) slots.push_back({nullptr, number});
    if (argument.name.empty()) continue;
    const auto type = function.tensorTypes.at(slots.size());
    if (type) {
      const Array& array = tensors_.try_emplace(argument.name, *type).first->second;
      require(array.type == *type, "{} has the wrong element type for {}", argument.name, call.function.name);
      slots.push_back({&array});
    } else {
      require(argument.name == "scale" || argument.name == "generator", "{} is no tensor", argument.name);
      slots.push_back({nullptr, scale});
    }
  }
  if (slots.size() != function.tensorTypes.size()) throw std::invalid_argument(call.function.name);
  device_.call(function, slots);
}

void Run::forward() {
  for (const Call& each : layer_.forward) call(each);
}

void Run::backward() {
  for (const Call& each : layer_.backward) call(each);
}

}  // namespace rk::test
