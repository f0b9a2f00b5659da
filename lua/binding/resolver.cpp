#include "lua/binding/resolver.hpp"

#include <algorithm>
#include <bit>

namespace rk::binding {
namespace {

// Counting through the optional parameters in binary tries the earlier ones first: that settles every ambiguity.
void addVariants(Function& function, const Overload& overload) {
  unsigned required = 0, optional = 0, together = 0;
  bool takesMore = false;
  for (int i = 0; i < kMaxParameters && overload.parameters[i].kind != Kind::None; ++i) {
    const Presence presence = overload.parameters[i].presence[function.form];
    if (presence == Presence::Required) required |= 1U << i;
    if (presence == Presence::Optional || presence == Presence::Together) optional |= 1U << i;
    if (presence == Presence::Together) together |= 1U << i;
    takesMore = overload.parameters[i].kind == Kind::Sizes;
  }
  unsigned chosen = 0;
  do {
    const auto given = static_cast<unsigned short>(required | chosen);
    if ((chosen & together) == 0 || (chosen & together) == together) {
      function.variants.push_back({&overload, given, static_cast<unsigned char>(std::popcount(given)), takesMore});
    }
    chosen = (chosen - optional) & optional;  // the next subset
  } while (chosen != 0);
}

std::vector<Function> buildFunctions() {
  std::vector<Function> all;
  for (const Form form : {AsFunction, AsMethod}) {
    for (const Overload& overload : overloads()) {
      const bool isOnlyMethod = overload.scope == Scope::Method;
      if (overload.scope != Scope::Both && isOnlyMethod != (form == AsMethod)) continue;
      if (all.empty() || all.back().form != form || strcmp(all.back().name, overload.name) != 0) {
        all.push_back({overload.name, form, overload.scope != Scope::Module, {}});
      }
      addVariants(all.back(), overload);
    }
  }
  return all;
}

// A value on the stack, looked at once however many variants are tried.
struct Argument {
  const Class* cls;
  Slot value;
  int luaType;
  bool isNumber;
};

Argument classify(lua_State* L, int index, const Family& family) {
  const Object object = toObject(L, index, family.tensor, *family.module);
  if (object.cls) return {object.cls, {.pointer = object.pointer}, LUA_TUSERDATA, false};
  const int luaType = lua_type(L, index);
  if (luaType == LUA_TBOOLEAN) return {nullptr, {.number = lua_toboolean(L, index) ? 1.0 : 0.0}, luaType, false};
  int isNumber = 0;
  const double number = lua_tonumberx(L, index, &isNumber);
  return {nullptr, {.number = number}, luaType, isNumber != 0};
}

bool startsList(lua_State* L, int index) {
  lua_rawgeti(L, index, 1);
  const bool hasFirst = !lua_isnil(L, -1);
  lua_pop(L, 1);
  return hasFirst;
}

bool areSizes(lua_State* L, int first, const Argument& argument, const Family& family) {
  const int last = lua_gettop(L);
  if (argument.cls == &family.module->sizes()) return first == last;
  for (int index = first; index <= last; ++index) {
    if (!lua_isnumber(L, index)) return false;
  }
  return true;
}

[[gnu::always_inline]] inline bool accepts(lua_State* L, const Parameter& parameter, int index,
                                           const Argument& argument, const Family& family) {
  if (isObject(parameter.kind)) {
    return argument.cls == &classFor(parameter.kind, family) &&
           (parameter.rank == 0 || static_cast<Tensor*>(argument.value.pointer)->nDimension == parameter.rank);
  }
  if (isNumber(parameter.kind)) return argument.isNumber;
  switch (parameter.kind) {
    case Kind::Boolean: return argument.luaType == LUA_TBOOLEAN;
    case Kind::Letter: return argument.luaType == LUA_TSTRING && memchr(parameter.letters, *lua_tostring(L, index), 2);
    case Kind::TensorList: return argument.luaType == LUA_TTABLE && startsList(L, index);
    default: return areSizes(L, index, argument, family);
  }
}

[[gnu::always_inline]] inline bool fits(lua_State* L, const Variant& variant, const Argument* arguments,
                                        const Family& family) {
  int index = 1;
  for (unsigned rest = variant.given; rest != 0; rest &= rest - 1, ++index) {
    const Parameter& parameter = variant.overload->parameters[std::countr_zero(rest)];
    if (!accepts(L, parameter, index, arguments[index - 1], family)) return false;
  }
  return variant.overload->natives[family.type->id].call;
}

void* defaultGenerator(lua_State* L, const Module& module) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, module.reference);
  replaceByField(L, module.generatorKey);
  const Object generator = toObject(L, -1, module.generator, module);
  if (generator.cls != &module.generator) luaL_error(L, "torch._gen is not a torch.Generator");
  lua_pop(L, 1);
  return generator.pointer;
}

void* defaultObject(Call& call, const Parameter& parameter, const Argument* arguments) {
  if (parameter.kind == Kind::Generator) return defaultGenerator(call.L, *call.family.module);
  if (!parameter.isReturned) return call.slots[0].pointer;
  if (parameter.isLikeOperand) {
    const Tensor& operand = *static_cast<Tensor*>(arguments[arguments[0].cls ? 0 : 1].value.pointer);
    return pushTensorFor(call.L, call.family, {operand.size, static_cast<size_t>(operand.nDimension)});
  }
  return pushNewTensor(call.L, *classFor(parameter.kind, call.family).family);
}

double toNative(Kind kind, double number, const ElementType& type) {
  switch (kind) {
    case Kind::Real: return type.round(number);
    case Kind::Int: return clampToInt(toLong(number));
    case Kind::Dimension: return clampToInt(toLong(number) - 1);
    default: return number;
  }
}

// Converts the arguments, fills in the defaults, pushes the tensors that will be returned, and takes the step.
int callVariant(lua_State* L, const Variant& variant, const Argument* arguments, const Family& family) {
  Call call(L, family, *variant.overload, variant.given);
  Shape shape;
  THLongStorage sizes;
  int index = 0, operandRank = 0;
  for (int i = 0; i < kMaxParameters && call.overload.parameters[i].kind != Kind::None; ++i) {
    const Parameter& parameter = call.overload.parameters[i];
    const bool isGiven = call.wasGiven(i);
    Slot& slot = call.slots[i];
    if (isGiven) slot = arguments[index++].value;
    if (isObject(parameter.kind)) {
      if (!isGiven) slot.pointer = defaultObject(call, parameter, arguments);
      if (isGiven && parameter.isReturned) lua_pushvalue(L, index);
      if (parameter.kind == Kind::Tensor) operandRank = call.tensor(i)->nDimension;
      call.resultCount += parameter.isReturned;
    } else if (parameter.kind == Kind::Letter) {
      slot.pointer = const_cast<char*>(isGiven ? lua_tostring(L, index) : parameter.letters);
    } else if (parameter.kind == Kind::Sizes) {
      readShape(L, index, lua_gettop(L) - call.resultCount, family, Numbers::Sizes, shape);
      sizes = {shape.sizes, shape.rank, 1, 0, nullptr, nullptr, nullptr};
      slot.pointer = &sizes;
    } else {
      if (!isGiven) slot.number = parameter.defaultsToLast ? operandRank : parameter.fallback;
      slot.number = toNative(parameter.kind, slot.number, *family.type);
    }
  }
  return call.overload.step(call);
}

bool countFits(const Variant& variant, int count) {
  return count == variant.argumentCount || (variant.takesMore && count > variant.argumentCount);
}

// Replaces an argument by a mask or indices on the device, if that makes the variant fit.
bool convertSelector(lua_State* L, const Variant& variant, Argument* arguments, const Family& family) {
  int index = 1;
  for (unsigned rest = variant.given; rest != 0; rest &= rest - 1, ++index) {
    const Parameter& parameter = variant.overload->parameters[std::countr_zero(rest)];
    if (parameter.isReturned || (parameter.kind != Kind::Mask && parameter.kind != Kind::Indices)) continue;
    const Class& wanted = classFor(parameter.kind, family);
    Argument& argument = arguments[index - 1];
    if (!convertsToSelector(argument.cls, *wanted.family, family)) return false;
    const Class* given = std::exchange(argument.cls, &wanted);
    if (!fits(L, variant, arguments, family)) {
      argument.cls = given;
      return false;
    }
    argument.value.pointer =
        pushConverted(L, *wanted.family, *given->family, static_cast<Tensor*>(argument.value.pointer));
    lua_replace(L, index);
    return true;
  }
  return false;
}

[[gnu::cold]] int callConverting(lua_State* L, const Function& function, Argument* arguments, const Family& family) {
  for (const Variant& variant : function.variants) {
    if (countFits(variant, lua_gettop(L)) && convertSelector(L, variant, arguments, family)) {
      return resolveAndCall(L, function, family);
    }
  }
  raiseUsage(L, function, family);
}

}  // namespace

bool Function::existsFor(const ElementType& type) const {
  return std::any_of(variants.begin(), variants.end(),
                     [&](const Variant& variant) { return variant.overload->natives[type.id].call; });
}

const std::vector<Function>& functions() {
  static const std::vector<Function> all = buildFunctions();
  return all;
}

int resolveAndCall(lua_State* L, const Function& function, const Family& family) {
  const int count = lua_gettop(L);
  Argument arguments[kMaxParameters];
  for (int i = 0; i < count && i < kMaxParameters; ++i) arguments[i] = classify(L, i + 1, family);
  for (const Variant& variant : function.variants) {
    if (countFits(variant, count) && fits(L, variant, arguments, family)) {
      return callVariant(L, variant, arguments, family);
    }
  }
  return callConverting(L, function, arguments, family);
}

}  // namespace rk::binding
