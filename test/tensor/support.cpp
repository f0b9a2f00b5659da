#include "test/tensor/support.hpp"

namespace rk::test {
namespace {

void runTrial(const Trial& trial, const std::function<void(const Trial&)>& body) {
  const int threads = int(trial.random.between(1, 3));
  INFO("type " << int(trial.type) << ", shape " << shapeText(trial.shape) << ", dimension " << trial.dimension << ", "
               << threads << " threads");
  withThreads(threads, [&] { body(trial); });
}

}  // namespace

Model modelOf(const Array& array) { return {array.shape(), array.values()}; }

Model alongLines(const Array& source, int dimension, const std::function<Values(const Values&)>& change) {
  const Values values = source.values();
  const Index length = source.size(dimension);
  const Index step = contiguousStrides(source.shape())[dimension];
  const Index lines = source.count() / length;
  Model result{source.shape(), {}};
  Values line(length);
  for (Index l = 0; l < lines; ++l) {
    for (Index i = 0; i < length; ++i) line[i] = values[(l / step * length + i) * step + l % step];
    const Values changed = change(line);
    const Index size = result.shape[dimension] = Index(changed.size());
    result.values.resize(lines * size);
    for (Index i = 0; i < size; ++i) result.values[(l / step * size + i) * step + l % step] = changed[i];
  }
  return result;
}

void requireMatch(const Array& got, const Model& want, double roundings) {
  REQUIRE(shapeText(got.shape()) == shapeText(want.shape));
  Values stored = want.values;
  for (double& value : stored) value = storedAs(got.type, value);
  REQUIRE(errorOf(got.values(), stored) <= roundings * epsilonOf(got.type));
}

void requireError(const std::string& phrase, const std::function<void()>& body) {
  const std::string message = errorFrom(body);
  INFO("wanted '" << phrase << "' in '" << message << "'");
  REQUIRE(message.find(phrase) != std::string::npos);
}

bool isFloatingType(ElementType type) { return epsilonOf(type) > 0; }

Array wholeNumbers(Random& random, ElementType type, const Dims& shape, Index low, Index high) {
  Values values(elementCount(shape));
  for (double& value : values) value = double(random.between(low, high));
  Array dense(type, shape, values);
  return random.between(0, 1) == 0 ? std::move(dense) : random.scattered(dense);
}

void sprinkleSpecials(Random& random, const Array& array) {
  if (!isFloatingType(array.type)) return;
  Values values = array.values();
  for (const double special : {nan, -nan, inf, -inf, 0.0, -0.0}) {
    if (random.between(0, 1) == 0) values[random.between(0, array.count() - 1)] = special;
  }
  assign(array, values);
}

Array anyResult(Random& random, ElementType type, const Dims& shape) {
  const Index kind = random.between(0, 2);
  if (kind == 0) return Array(type);
  return kind == 1 ? Array(type, {2, 1, 3, 1, 2}) : random.scattered(random.dense(type, shape, 1, 9));
}

void forTrials(std::span<const ElementType> types, int count, const std::function<void(const Trial&)>& body) {
  Random random(count);
  for (const ElementType type : types) {
    for (int i = 0; i < count; ++i) {
      const int rank = int(random.between(1, 4));
      Dims shape = random.shape(rank, rank > 2 ? 3 : 18);
      if (i % 2 == 0) shape[int(random.between(0, rank - 1))] = random.between(1, rank > 1 ? 70 : 1500);
      runTrial({random, type, shape, int(random.between(0, rank - 1))}, body);
    }
  }
}

void forLargeTrials(ElementType type, const std::function<void(const Trial&)>& body) {
  Random random(unsigned(type) + 100);
  for (const Dims& shape : {Dims{50021}, Dims{17003, 2}, Dims{17, 2101}, Dims{130, 7, 41}, Dims{1100, 9, 3}}) {
    for (int dimension = 0; dimension < shape.rank(); ++dimension) runTrial({random, type, shape, dimension}, body);
  }
}

void withThreads(int threads, const std::function<void()>& body) {
  const int before = THGetNumThreads();
  THSetNumThreads(threads);
  body();
  THSetNumThreads(before);
}

}  // namespace rk::test
