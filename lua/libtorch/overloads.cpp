// The overload table, with TH's functions.
#include "lua/binding/native.hpp"

#define ON(Type, f) native<TH##Type##Tensor_##f>
#define DRAW_ON ON
#define EITHER(host, device) host
#define HOST(natives) natives

namespace rk::binding {
constexpr bool kOnDevice = false;
}

#include "lua/binding/overload_table.hpp"

std::span<const rk::binding::Overload> rk::binding::overloads() { return kOverloads; }
