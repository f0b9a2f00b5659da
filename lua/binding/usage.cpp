// The message for a call that no overload fits.
#include <string>

#include "lua/binding/resolver.hpp"

namespace rk::binding {
namespace {

std::string describeArguments(lua_State* L) {
  std::string text;
  for (int index = 1; index <= lua_gettop(L); ++index) {
    const char* className = luaT_typename(L, index);
    const std::string name = className ? className : luaL_typename(L, index);
    text += name.substr(name.starts_with("torch.") ? strlen("torch.") : 0) + ' ';
  }
  return text.empty() ? "no arguments provided" : text;
}

std::string describeKind(const Parameter& parameter, const Family& family) {
  const std::string tensor = luaT_classrootname(classFor(Kind::Tensor, family).name);
  switch (parameter.kind) {
    case Kind::Real: return family.type->realName;
    case Kind::Accreal: return family.type->accrealName;
    case Kind::Double: return "double";
    case Kind::Long: return "long";
    case Kind::Int: return "int";
    case Kind::Dimension: return "index";
    case Kind::Boolean: return "boolean";
    case Kind::Letter: return {'(', parameter.letters[0], '|', parameter.letters[1], ')'};
    case Kind::TensorList: return '{' + tensor + "+}";
    case Kind::Sizes: return "(LongStorage | dim1 [dim2...])";
    default: break;
  }
  const std::string name = luaT_classrootname(classFor(parameter.kind, family).name);
  return parameter.rank == 0 ? name : name + '~' + std::to_string(parameter.rank) + 'D';
}

// Optional parameters are in brackets, and those that are returned between stars.
std::string describeOverload(const Overload& overload, Form form, const Family& family) {
  std::string text;
  bool inGroup = false;
  for (const Parameter& parameter : overload.parameters) {
    const Presence presence = parameter.presence[form];
    if (parameter.kind == Kind::None || presence == Presence::Hidden) continue;
    std::string name = describeKind(parameter, family);
    if (parameter.isReturned) name.insert(0, "*").append("*");
    if (inGroup && presence == Presence::Together) {
      text.insert(text.size() - 1, ' ' + name);
    } else {
      text += presence == Presence::Required ? ' ' + name : " [" + name + ']';
    }
    inGroup = presence == Presence::Together;
  }
  return text;
}

}  // namespace

void raiseUsage(lua_State* L, const Function& function, const Family& family) {
  std::string message = "invalid arguments: " + describeArguments(L) + "\nexpected arguments:";
  const Overload* previous = nullptr;
  for (const Variant& variant : function.variants) {
    if (variant.overload == previous || !variant.overload->natives[family.type->id].call) continue;
    if (previous) message += " |";
    message += describeOverload(*variant.overload, function.form, family);
    previous = variant.overload;
  }
  luaL_error(L, "%s", message.c_str());
  __builtin_unreachable();
}

}  // namespace rk::binding
