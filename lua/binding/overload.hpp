// The vocabulary of the overload table.
#pragma once

#include <span>

#include "lua/binding/elements.hpp"

namespace rk::binding {

enum class Kind : unsigned char {
  None,
  // Objects.
  Tensor,  // of the type that the function belongs to
  Mask,
  Indices,
  IntTensor,
  FloatTensor,
  DoubleTensor,
  Generator,
  // Numbers.
  Real,  // cast to the element type
  Accreal,
  Double,
  Long,
  Int,
  Dimension,  // counted from one in Lua, and from zero in TH
  // The rest.
  Boolean,
  Letter,
  TensorList,
  Sizes,  // a LongStorage, or all the remaining numbers
};

constexpr bool isObject(Kind kind) { return kind >= Kind::Tensor && kind <= Kind::Generator; }
constexpr bool isNumber(Kind kind) { return kind >= Kind::Real && kind <= Kind::Dimension; }

enum class Presence : unsigned char {
  Required,
  Optional,
  Together,  // all of an overload's parameters that say so are given, or none
  Hidden,
};

// `torch.add(...)` or `x:add(...)`.
enum Form : unsigned char { AsFunction, AsMethod };

// One parameter of a TH function, and how Lua supplies it. A tensor that is left out is a new one if it is
// returned, and otherwise the overload's first.
struct Parameter {
  Kind kind = Kind::None;
  Presence presence[2] = {Presence::Required, Presence::Required};  // by Form
  bool isReturned = false;
  bool isLikeOperand = false;   // a new result: it will have the shape of the first tensor argument
  bool defaultsToLast = false;  // a dimension: the last one of the tensor operand
  unsigned char rank = 0;       // that a tensor must have, if not zero
  char letters[2] = {};         // that a Letter may be; the first is the default
  float fallback = 0;           // of a number or boolean, as Lua would give it

  constexpr Parameter with(Presence inFunction, Presence inMethod) const {
    Parameter changed = *this;
    changed.presence[AsFunction] = inFunction;
    changed.presence[AsMethod] = inMethod;
    return changed;
  }
  constexpr Parameter optional(float value = 0) const {
    Parameter changed = with(Presence::Optional, Presence::Optional);
    changed.fallback = value;
    return changed;
  }
  constexpr Parameter fixed(float value = 0) const { return optional(value).with(Presence::Hidden, Presence::Hidden); }
  constexpr Parameter returned() const {
    Parameter changed = *this;
    changed.isReturned = true;
    return changed;
  }
  constexpr Parameter ofRank(unsigned char dimensions) const {
    Parameter changed = *this;
    changed.rank = dimensions;
    return changed;
  }
};

enum class Scope : unsigned char {
  Both,
  Function,  // `torch.name`, which picks the tensor type from its arguments
  Method,
  Module,  // `torch.name`, whatever the tensor type
};

constexpr int kMaxParameters = 10;

struct Call;
// Makes a call whose arguments are ready, and returns how many results it leaves on top of the stack.
using Step = int (*)(Call&);
int callNative(Call& call);

struct Overload {
  const char* name;
  Natives natives;
  Parameter parameters[kMaxParameters];
  Step step = callNative;
  Scope scope = Scope::Both;
};

// Overloads of one name are adjacent, and tried in order.
std::span<const Overload> overloads();

struct Call {
  lua_State* L;
  const Family& family;
  const Overload& overload;
  unsigned given;       // one bit for each parameter that the caller supplied
  int resultCount = 0;  // the returned tensors, which are already pushed
  Slot slots[kMaxParameters];

  Call(lua_State* state, const Family& owner, const Overload& chosen, unsigned supplied)
      : L(state), family(owner), overload(chosen), given(supplied) {}

  bool wasGiven(int parameter) const { return given >> parameter & 1; }
  Tensor* tensor(int parameter) const { return static_cast<Tensor*>(slots[parameter].pointer); }
  double invoke() const { return overload.natives[family.type->id].call(slots, family.type->state); }
};

// The class that an object parameter takes.
inline const Class& classFor(Kind kind, const Family& family) {
  if (kind == Kind::Tensor) return family.tensor;
  switch (kind) {
    case Kind::Mask: return family.masks->tensor;
    case Kind::Indices: return family.indices->tensor;
    case Kind::IntTensor: return family.siblings[Int].tensor;
    case Kind::FloatTensor: return family.siblings[Float].tensor;
    case Kind::DoubleTensor: return family.siblings[Double].tensor;
    default: return family.module->generator;
  }
}

}  // namespace rk::binding
