#include "test/support/arrays.hpp"

#include <cmath>
#include <cstring>
#include <numeric>

namespace rk::test {
namespace {

template <class Body>
void forEachElement(const Operand& operand, const Body& body) {
  Dims index = Dims::filled(operand.rank, 0);
  const Index count = operand.count();
  for (Index i = 0, offset = 0; i < count; ++i) {
    visitType(operand.type, [&]<class T>(T) { body(i, reinterpret_cast<T*>(operand.data)[offset]); });
    for (int d = operand.rank - 1; d >= 0; --d) {
      offset += operand.stride[d];
      if (++index[d] < operand.size[d]) break;
      offset -= std::exchange(index[d], 0) * operand.stride[d];
    }
  }
}

template <class T>
T fromDouble(double value) {
  return isFloating<T> ? elementCast<T>(value) : elementCast<T>(long(value));
}

}  // namespace

double epsilonOf(ElementType type) {
  if (type == ElementType::Half) return 0x1p-10;
  return type == ElementType::Float ? 0x1p-23 : type == ElementType::Double ? 0x1p-52 : 0;
}

double storedAs(ElementType type, double value) {
  return visitType(type, [&]<class T>(T) { return elementCast<double>(fromDouble<T>(value)); });
}

Values valuesOf(const Operand& operand) {
  Values values(operand.count());
  forEachElement(operand, [&](Index i, auto element) { values[i] = elementCast<double>(element); });
  return values;
}

void assign(const Operand& operand, const Values& values) {
  forEachElement(operand, [&]<class T>(Index i, T& element) { element = fromDouble<T>(values.at(i)); });
}

Dims indicesOf(Index element, const Dims& shape) {
  Dims indices = shape;
  for (int d = shape.rank() - 1; d >= 0; element /= shape[d--]) indices[d] = element % shape[d];
  return indices;
}

Index elementAt(const Dims& indices, const Dims& shape) {
  Index element = 0;
  for (int d = 0; d < shape.rank(); ++d) element = element * shape[d] + indices[d];
  return element;
}

double errorOf(const Values& got, const Values& want) {
  if (got.size() != want.size()) return INFINITY;
  double scale = 1;
  double worst = 0;
  for (size_t i = 0; i < got.size(); ++i) {
    if (std::isfinite(want[i]) && std::isfinite(got[i])) {
      scale = std::max(scale, std::abs(want[i]));
      worst = std::max(worst, std::abs(got[i] - want[i]));
    } else if (got[i] != want[i] && !(std::isnan(got[i]) && std::isnan(want[i]))) {
      return INFINITY;
    }
  }
  return worst / scale;
}

Array::Array(ElementType type, const Dims& shape, const Values& values) : AnyTensor<Cpu>{{}, allocateTensor(), type} {
  resize(shape);
  assign(*this, values.empty() ? Values(count()) : values);
}

Index Random::between(Index low, Index high) { return low + Index(engine_() % (high - low + 1)); }

Values Random::uniform(Index count, double low, double high) {
  Values values(count);
  for (double& value : values) value = low + (high - low) * double(engine_() >> 11) * 0x1p-53;
  return values;
}

Dims Random::shape(int rank, Index largestSize) {
  Dims sizes;
  while (sizes.rank() < rank) sizes.append(between(1, largestSize));
  return sizes;
}

Array Random::dense(ElementType type, const Dims& shape, double low, double high) {
  return Array(type, shape, uniform(elementCount(shape), low, high));
}

Array Random::scattered(const Operand& source) {
  std::vector<int> order(source.rank);
  std::iota(order.begin(), order.end(), 0);
  for (int d = source.rank - 1; d > 0; --d) std::swap(order[d], order[between(0, d)]);
  Dims strides = source.shape();
  Index next = between(0, 2) == 0 ? 2 : 1;
  for (const int d : order) {
    strides[d] = next;
    next = next * source.size[d] + between(0, 1) * between(1, 3);
  }
  Array array(source.type);
  array.point(nullptr, between(0, 5), ShapeRequest(source.shape(), strides.data()));
  // All ones is NaN in every floating type, so reading a gap shows.
  if (RawStorage* storage = array.raw->storage) std::memset(storage->data, 0xff, storage->size * sizeOf(source.type));
  assign(array, valuesOf(source));
  return array;
}

Array Random::anyLayout(ElementType type, const Dims& shape, double low, double high) {
  Array values = dense(type, shape, low, high);
  return between(0, 2) == 0 ? std::move(values) : scattered(values);
}

std::string errorFrom(const std::function<void()>& body) {
  struct Raised {
    std::string message;
  };
  THSetErrorHandler([](const char* message, void*) { throw Raised{message}; }, nullptr);
  THSetArgErrorHandler([](int, const char* message, void*) { throw Raised{message}; }, nullptr);
  std::string message;
  try {
    body();
  } catch (const Raised& raised) {
    message = raised.message;
  } catch (const Error& error) {
    message = error.message;
  }
  THSetErrorHandler(nullptr, nullptr);
  THSetArgErrorHandler(nullptr, nullptr);
  return message;
}

}  // namespace rk::test
