// The element types of the host.
#include "lua/libtorch/parts.hpp"

namespace rk::binding {
namespace {

constexpr THCState* state = nullptr;

template <class Element>
double load(const void* data, ptrdiff_t index) {
  return convert<double>(static_cast<const Element*>(data)[index]);
}

template <class Element>
void store(void* data, ptrdiff_t index, double value) {
  static_cast<Element*>(data)[index] = convert<Element>(value);
}

}  // namespace

// clang-format off
#define RK_ELEMENT_TYPE(Name, Element, Accumulator)                                                                   \
  ElementType{Name, #Name, "torch." #Name "Tensor", "torch." #Name "Storage", #Element, #Accumulator,                 \
              sizeof(Element), roundTo<Element>, state,                                                               \
              {RK_STORAGE_FUNCTIONS(TH##Name##Storage), .copies{RK_FOR_EACH_TYPE(TH##Name##Storage_copy,), {}, {}}},  \
              {RK_TENSOR_FUNCTIONS(TH##Name##Tensor), .copies{RK_FOR_EACH_TYPE(TH##Name##Tensor_copy,), {}, {}}},     \
              {load<Element>, store<Element>, Erased<THFile_read##Name##Raw>{}, Erased<THFile_write##Name##Raw>{},    \
               Erased<TH##Name##Storage_newWithAllocator>{}}}

constexpr ElementTypes kElementTypes{
    RK_ELEMENT_TYPE(Byte, unsigned char, long),
    RK_ELEMENT_TYPE(Char, char, long),
    RK_ELEMENT_TYPE(Short, short, long),
    RK_ELEMENT_TYPE(Int, int, long),
    RK_ELEMENT_TYPE(Long, long, long),
    RK_ELEMENT_TYPE(Float, float, double),
    RK_ELEMENT_TYPE(Double, double, double),
    RK_ELEMENT_TYPE(Half, THHalf, float),
};
// clang-format on

}  // namespace rk::binding
