// All that the layer tests know about the device: how to name a C function, call it and reach its tensors.
#pragma once

#include "THNN.h"
#include "test/support/arrays.hpp"

namespace rk::test {

// An Array lives on the host, where the harness reads and writes it, and the CPU's layers take it as it is.
struct Slot {
  const Array* tensor = nullptr;
  double number = 0;

  template <class P>
  P as() const {
    if constexpr (std::is_same_v<P, THGenerator*>) {
      return seededGenerator();
    } else if constexpr (std::is_pointer_v<P>) {
      return tensor ? reinterpret_cast<P>(tensor->raw) : nullptr;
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
  template <class... P>
  TypedFunction(void (*function)(THNNState*, P...))
      : tensorTypes{tensorType<P>()...}, function_(reinterpret_cast<void (*)()>(function)), run_(run<P...>) {}

  void operator()(const Slot* slots) const { run_(function_, slots); }

  // For each parameter, its element type if it is a tensor.
  std::vector<std::optional<ElementType>> tensorTypes;

 private:
  template <class P>
  static std::optional<ElementType> tensorType() {
    if constexpr (requires(P tensor) { tensor->nDimension; }) {
      return typeOf<std::remove_pointer_t<decltype(P()->storage->data)>>;
    }
    return {};
  }

  template <class... P>
  static void run(void (*function)(), const Slot* slots) {
    [&]<size_t... i>(std::index_sequence<i...>) {
      reinterpret_cast<void (*)(THNNState*, P...)>(function)(nullptr, slots[i].as<P>()...);
    }(std::index_sequence_for<P...>{});
  }

  void (*function_)();
  void (*run_)(void (*)(), const Slot*);
};

struct LayerFunction {
  const char* name;
  std::vector<TypedFunction> ofType;  // in the order of floatingTypes
};
#define RK_LAYER_FUNCTION(name) \
  (::rk::test::LayerFunction{#name, {THNN_Float##name, THNN_Double##name, THNN_Half##name}})

}  // namespace rk::test
