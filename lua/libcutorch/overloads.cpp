// The overload table, with THC's functions.
#include "lua/libcutorch/parts.hpp"

namespace rk::binding {
namespace {

constexpr bool kOnDevice = true;

// THC's function with TH's parameters, among which is a generator that it has no use for.
template <auto function>
struct WithGenerator;

template <class Result, class... Rest, void (*function)(THCState*, Result*, Rest...)>
struct WithGenerator<function> {
  static void call(THCState* state, Result* result, THGenerator*, Rest... rest) { function(state, result, rest...); }
};

}  // namespace
}  // namespace rk::binding

#define ON(Type, f) native<RK_CUDA_NAME(Type, Tensor_##f)>
#define DRAW_ON(Type, f) native<WithGenerator<RK_CUDA_NAME(Type, Tensor_##f)>::call>
#define EITHER(host, device) device
#define HOST(natives) \
  Natives {}

#include "lua/binding/overload_table.hpp"

std::span<const rk::binding::Overload> rk::binding::overloads() { return kOverloads; }
