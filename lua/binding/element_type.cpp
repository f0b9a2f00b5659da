#include "lua/binding/element_type.hpp"

namespace rk::binding {
namespace {

template <class Element>
double roundTo(double number) {
  return convert<double>(convert<Element>(number));
}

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
#define RK_COPIES(Class)                                                                                            \
  {Erased<Class##_copyByte>{}, Erased<Class##_copyChar>{}, Erased<Class##_copyShort>{}, Erased<Class##_copyInt>{},  \
   Erased<Class##_copyLong>{}, Erased<Class##_copyFloat>{}, Erased<Class##_copyDouble>{}, Erased<Class##_copyHalf>{}}

#define RK_STORAGE_FUNCTIONS(Class)                                       \
  {.create = Erased<Class##_newWithSize>{},                               \
   .createWithAllocator = Erased<Class##_newWithAllocator>{},             \
   .createOver = Erased<Class##_newWithDataAndAllocator>{},               \
   .createMapped = Erased<Class##_newWithMapping>{},                      \
   .retain = Erased<Class##_retain>{},                                    \
   .free = Erased<Class##_free>{},                                        \
   .resize = Erased<Class##_resize>{},                                    \
   .fill = Erased<Class##_fill>{},                                        \
   .copyFrom = RK_COPIES(Class)}

#define RK_TENSOR_FUNCTIONS(Class)                                        \
  {.create = Erased<Class##_new>{},                                       \
   .clone = Erased<Class##_newClone>{},                                   \
   .contiguous = Erased<Class##_newContiguous>{},                         \
   .transpose = Erased<Class##_newTranspose>{},                           \
   .unfold = Erased<Class##_newUnfold>{},                                 \
   .retain = Erased<Class##_retain>{},                                    \
   .free = Erased<Class##_free>{},                                        \
   .setStorage = Erased<Class##_setStorageNd>{},                          \
   .resize = Erased<Class##_resizeNd>{},                                  \
   .resizeAs = Erased<Class##_resizeAs>{},                                \
   .isContiguous = Erased<Class##_isContiguous>{},                        \
   .isSameSizeAs = Erased<Class##_isSameSizeAs>{},                        \
   .isSetTo = Erased<Class##_isSetTo>{},                                  \
   .isSize = Erased<Class##_isSize>{},                                    \
   .count = Erased<Class##_nElement>{},                                   \
   .fill = Erased<Class##_fill>{},                                        \
   .add = Erased<Class##_add>{},                                          \
   .maskedFill = Erased<Class##_maskedFill>{},                            \
   .maskedCopy = Erased<Class##_maskedCopy>{},                            \
   .maskedSelect = Erased<Class##_maskedSelect>{},                        \
   .copyFrom = RK_COPIES(Class)}

#define RK_ELEMENT_TYPE(Name, Element, Accumulator)                                                           \
  ElementType{Name, #Name, "torch." #Name "Tensor", "torch." #Name "Storage", #Element, #Accumulator,         \
              sizeof(Element), roundTo<Element>, load<Element>, store<Element>,                               \
              Erased<THFile_read##Name##Raw>{}, Erased<THFile_write##Name##Raw>{},                            \
              RK_STORAGE_FUNCTIONS(TH##Name##Storage), RK_TENSOR_FUNCTIONS(TH##Name##Tensor)}

constexpr std::array<ElementType, kTypeCount> kElementTypes{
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
