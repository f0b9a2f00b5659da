// The element types of CUDA devices, and the methods that only their classes have.
#include "lua/libcutorch/parts.hpp"

namespace rk::binding {
namespace {

using Copy = Entry<void(Tensor* to, Tensor* from)>;

constexpr auto THCudaFloatTensor_copyAsyncCPU = THCudaTensor_copyAsyncCPU;

int pushDeviceOf(lua_State* L, const Storage* storage) {
  return returnNumber(L,
                      storage ? THCudaByteStorage_getDevice(stateOf(L), convert<THCudaByteStorage*>(storage)) + 1 : 0);
}

int deviceOfStorage(lua_State* L) { return pushDeviceOf(L, checkStorage(L, 1, familyOf(L))); }
int deviceOfTensor(lua_State* L) { return pushDeviceOf(L, checkTensor(L, 1, familyOf(L))->storage); }

int copyAsyncToDevice(lua_State* L) {
  const Family& family = familyOf(L);
  Tensor* target = checkTensor(L, 1, family);
  if (auto* source = static_cast<Tensor*>(toInstance(L, 2, family.tensor))) {
    family.type->tensor.copies.from[family.type->id](target, source);
    return returnSelf(L);
  }
  THCState* state = stateOf(L);
  const Copy copies[] = RK_FOR_EACH_TYPE(THCuda, Tensor_copyAsyncCPU);
  copies[family.type->id](target, checkTensor(L, 2, *family.host));
  return returnSelf(L);
}

int copyAsyncToHost(lua_State* L) {
  const Family& family = familyOf(L);
  Tensor* target = checkTensor(L, 1, *family.host);
  THCState* state = stateOf(L);
  const Copy copies[] = RK_FOR_EACH_TYPE(TH, Tensor_copyAsyncCuda);
  copies[family.type->id](target, checkTensor(L, 2, family));
  return returnSelf(L);
}

void addMethods(lua_State* L, const Class& cls, const Family& family, std::initializer_list<luaL_Reg> methods) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, cls.reference);
  addFunctions(L, &family, methods);
  lua_pop(L, 1);
}

}  // namespace

void addDeviceMethods(lua_State* L, const Families& families) {
  for (const Family& family : families) {
    addMethods(L, family.storage, family, {{"getDevice", deviceOfStorage}});
    addMethods(L, family.tensor, family, {{"getDevice", deviceOfTensor}, {"copyAsync", copyAsyncToDevice}});
    addMethods(L, family.host->tensor, family, {{"copyAsync", copyAsyncToHost}});
  }
}

// clang-format off
#define RK_COPIES(Name, Cuda, Kind)                           \
  .copies{RK_FOR_EACH_TYPE(TH##Cuda##Kind##_copyCuda,),       \
          RK_FOR_EACH_TYPE(TH##Cuda##Kind##_copy,),           \
          RK_FOR_EACH_TYPE(TH, Kind##_copyCuda##Name)}

#define RK_ELEMENT_TYPE(Name, Cuda, Element, Accumulator)                                               \
  ElementType{Name, #Cuda, "torch." #Cuda "Tensor", "torch." #Cuda "Storage", #Element, #Accumulator,   \
              sizeof(Element), roundTo<Element>, state,                                                 \
              {RK_STORAGE_FUNCTIONS(TH##Cuda##Storage), RK_COPIES(Name, Cuda, Storage)},                \
              {RK_TENSOR_FUNCTIONS(TH##Cuda##Tensor), RK_COPIES(Name, Cuda, Tensor)}, {}}

ElementTypes makeDeviceTypes(THCState* state) {
  return {RK_ELEMENT_TYPE(Byte, CudaByte, unsigned char, long),
          RK_ELEMENT_TYPE(Char, CudaChar, char, long),
          RK_ELEMENT_TYPE(Short, CudaShort, short, long),
          RK_ELEMENT_TYPE(Int, CudaInt, int, long),
          RK_ELEMENT_TYPE(Long, CudaLong, long, long),
          RK_ELEMENT_TYPE(Float, Cuda, float, float),
          RK_ELEMENT_TYPE(Double, CudaDouble, double, double),
          RK_ELEMENT_TYPE(Half, CudaHalf, half, float)};
}
// clang-format on

}  // namespace rk::binding
