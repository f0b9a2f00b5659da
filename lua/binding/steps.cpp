#include "lua/binding/steps.hpp"

namespace rk::binding {
namespace {

void addToAll(const Family& family, Tensor* tensor, double amount) { family.type->tensor.add(tensor, tensor, amount); }

void checkBounds(long lowest, long highest) {
  THArgCheck(highest >= lowest, 2, "upper bound must be larger than lower bound");
}

}  // namespace

int callNative(Call& call) {
  const double value = call.invoke();
  return call.overload.natives[call.family.type->id].returnsValue ? returnNumber(call.L, value) : call.resultCount;
}

int giveBoolean(Call& call) { return returnBoolean(call.L, call.invoke() != 0); }
int giveReal(Call& call) { return returnNumber(call.L, call.family.type->round(call.invoke())); }

int givePositions(Call& call) {
  call.invoke();
  if (call.family.type->isOnDevice()) return call.resultCount;
  const int positions = call.overload.parameters[0].kind == Kind::Indices ? 0 : 1;
  addToAll(*call.family.indices, call.tensor(positions), 1);
  return call.resultCount;
}

int givePermutation(Call& call) {
  call.invoke();
  addToAll(call.family, call.tensor(0), 1);
  return call.resultCount;
}

// (draws, generator, aliases, thresholds)
int drawFromAliasTable(Call& call) {
  if (call.family.type->isOnDevice()) return callNative(call);
  const Family& indices = *call.family.indices;
  Tensor* fromZero = pushNewTensor(call.L, indices);
  indices.type->tensor.add(fromZero, call.tensor(2), -1);
  call.slots[2].pointer = fromZero;
  givePositions(call);
  lua_pop(call.L, 1);
  return call.resultCount;
}

// (result, source, dimension, indices)
int gatherInto(Call& call) {
  const Tensor* indices = call.tensor(3);
  if (!call.wasGiven(0)) call.family.type->tensor.resize(call.tensor(0), indices->nDimension, indices->size, nullptr);
  return callNative(call);
}

// (result, 0, result, 1, left, right): the operands' ranks tell which product it is.
int multiplyInto(Call& call) {
  if (call.wasGiven(0)) return callNative(call);
  const Tensor &left = *call.tensor(4), &right = *call.tensor(5);
  const bool isOuter = left.nDimension == 1;
  Shape shape;
  for (int i = 0; i < (isOuter ? 1 : left.nDimension - 1); ++i) shape.append(call.L, left.size[i]);
  if (isOuter || right.nDimension > 1) shape.append(call.L, right.size[right.nDimension - 1]);
  call.family.type->tensor.resize(call.tensor(0), shape.rank, shape.sizes, nullptr);
  return callNative(call);
}

// (result, source [, dimension]): a lone element becomes a number, unless a named dimension was one of several.
int squeezeToNumber(Call& call) {
  const bool keepsTensor = call.wasGiven(2) && call.tensor(1)->nDimension > 1;
  call.invoke();
  const Tensor& result = *call.tensor(0);
  if (!keepsTensor && result.nDimension == 1 && result.size[0] == 1) {
    pushElement(call.L, *call.family.type, result.storage, result.storageOffset);
  }
  return 1;
}

// (result, list, count, dimension)
int concatenateList(Call& call) {
  lua_State* L = call.L;
  const int list = call.wasGiven(0) ? 2 : 1;
  const int capacity = static_cast<int>(lua_objlen(L, list));
  auto* tensors = static_cast<void**>(lua_newuserdata(L, capacity * sizeof(void*)));
  int count = 0;
  for (; count < capacity; ++count) {
    lua_rawgeti(L, list, count + 1);
    const bool isEnd = lua_isnil(L, -1);
    tensors[count] = toInstance(L, -1, call.family.tensor);
    lua_pop(L, 1);
    if (isEnd) break;
    if (!tensors[count]) {
      raiseArgumentError(L, list, "expected %s in tensor array", luaT_classrootname(call.family.tensor.name));
    }
  }
  call.slots[1].pointer = tensors;
  call.slots[2].number = count;
  call.invoke();
  lua_pop(L, 1);
  return call.resultCount;
}

// (tensor, generator, lowest, highest)
int fillBetween(Call& call) {
  checkBounds(toLong(call.slots[2].number), toLong(call.slots[3].number));
  call.slots[3].number = trunc(call.slots[3].number) + 1;
  return callNative(call);
}

long drawBetween(THGenerator* generator, long lowest, long highest) {
  checkBounds(lowest, highest);
  return lowest + static_cast<long>(THRandom_random(generator) % static_cast<unsigned long>(highest - lowest + 1));
}

// (result, number, tensor)
int swapOperands(Call& call) {
  std::swap(call.slots[1], call.slots[2]);
  return callNative(call);
}

// (result, number, 1, tensor)
int subtractFromNumber(Call& call) {
  const TensorFunctions& functions = call.family.type->tensor;
  functions.resizeAs(call.tensor(0), call.tensor(3));
  functions.fill(call.tensor(0), call.slots[1].number);
  call.slots[1] = call.slots[0];
  return callNative(call);
}

int refuseProduct(Call& call) {
  return luaL_error(call.L, "multiplication between %dD and %dD tensors not yet supported", call.tensor(0)->nDimension,
                    call.tensor(1)->nDimension);
}

}  // namespace rk::binding
