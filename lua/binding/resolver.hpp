// Picks the overload that fits a call's arguments, and makes the call.
#pragma once

#include <vector>

#include "lua/binding/overload.hpp"

namespace rk::binding {

// One way to call an overload: a choice of which optional parameters are given.
struct Variant {
  const Overload* overload;
  unsigned short given;  // one bit for each parameter
  unsigned char argumentCount;
  bool takesMore;  // it ends with sizes
};

// All the overloads of one name in one form, for every element type.
struct Function {
  const char* name;
  Form form;
  bool isDispatched;              // to the type of its arguments, rather than a plain function of the module
  std::vector<Variant> variants;  // in the order in which they are tried

  bool existsFor(const ElementType& type) const;
};

const std::vector<Function>& functions();

// Calls `function` with all the values on the stack.
int resolveAndCall(lua_State* L, const Function& function, const Family& family);

// Raises an error that sets the arguments beside those that `function` takes.
[[noreturn]] void raiseUsage(lua_State* L, const Function& function, const Family& family);

}  // namespace rk::binding
