// All that the layer tests know about a device: how to name a C function, call it and reach its tensors.
#pragma once

#include "THNN.h"
#include "test/support/arrays.hpp"

namespace rk::test {

// An argument. An Array lives on the host, where the harness reads and writes it.
struct Slot {
  const Array* tensor = nullptr;
  double number = 0;
  RawTensor* raw = tensor ? tensor->raw : nullptr;  // what the function is given

  template <class P>
  P as() const {
    if constexpr (std::is_same_v<P, THGenerator*>) {
      return seededGenerator();
    } else if constexpr (std::is_pointer_v<P>) {
      return reinterpret_cast<P>(raw);
    } else {
      return P(number);
    }
  }

  // In the same state each time.
  static THGenerator* seededGenerator() {
    static THGenerator* const generator = THGenerator_new();
    THRandom_manualSeed(generator, 1);
    return generator;
  }
};

// One C function, with its signature erased.
class TypedFunction {
 public:
  template <class State, class... P>
  TypedFunction(void (*function)(State*, P...))
      : tensorTypes{tensorType<P>()...}, function_(reinterpret_cast<void (*)()>(function)), run_(run<State, P...>) {}

  void operator()(void* state, const Slot* slots) const { run_(function_, state, slots); }

  // For each parameter, its element type if it is a tensor.
  std::vector<std::optional<ElementType>> tensorTypes;

 private:
  template <class P>
  static std::optional<ElementType> tensorType() {
    if constexpr (requires(P tensor) { tensor->nDimension; }) {
      using Element = std::remove_pointer_t<decltype(P()->storage->data)>;
      return typeOf<std::conditional_t<std::is_class_v<Element>, Half, Element>>;
    }
    return {};
  }

  template <class State, class... P>
  static void run(void (*function)(), void* state, const Slot* slots) {
    [&]<size_t... i>(std::index_sequence<i...>) {
      reinterpret_cast<void (*)(State*, P...)>(function)(static_cast<State*>(state), slots[i].as<P>()...);
    }(std::index_sequence_for<P...>{});
  }

  void (*function_)();
  void (*run_)(void (*)(), void*, const Slot*);
};

struct LayerFunction {
  const char* name;
  std::vector<TypedFunction> ofType;  // in the order of floatingTypes
};
#define RK_LAYER_FUNCTION(name) \
  (::rk::test::LayerFunction{#name, {THNN_Float##name, THNN_Double##name, THNN_Half##name}})

// The CPU. Cases name its functions, and another device finds its own by their names.
class TestDevice {
 public:
  virtual ~TestDevice() = default;

  // Null if the device lacks it.
  virtual const LayerFunction* find(const LayerFunction& function) const { return &function; }
  virtual void call(const TypedFunction& function, std::vector<Slot> slots) const { function(nullptr, slots.data()); }
};

inline const TestDevice cpuDevice;
// A suite for another device replaces this as it starts.
inline const TestDevice* testedDevice = &cpuDevice;

}  // namespace rk::test
