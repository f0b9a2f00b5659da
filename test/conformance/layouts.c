/* Prints the sizes, offsets and constants that compiled rocks rely on. It is built against both sets of headers. */
#include <stddef.h>
#include <stdio.h>

#include "TH.h"
#include "THFilePrivate.h"
#include "THMath.h"
#include "THNN.h"
#include "luaT.h"

#define VALUE(expression) printf("%s = %ld\n", #expression, (long)(expression));
#define FIELD(type, field) VALUE(offsetof(type, field)) VALUE(sizeof(__typeof__(((type*)0)->field)))

/* clang-format off */
#define STORAGE(S) \
  VALUE(sizeof(S)) VALUE(sizeof(*((S *)0)->data)) FIELD(S, data) FIELD(S, size) FIELD(S, refcount) FIELD(S, flag) \
  FIELD(S, allocator) FIELD(S, allocatorContext) FIELD(S, view)
#define TENSOR(T) \
  VALUE(sizeof(T)) FIELD(T, size) FIELD(T, stride) FIELD(T, nDimension) FIELD(T, storage) FIELD(T, storageOffset) \
  FIELD(T, refcount) FIELD(T, flag)
#define METHOD(name) FIELD(struct THFileVTable, name)
#define ELEMENT(Name) STORAGE(TH##Name##Storage) TENSOR(TH##Name##Tensor) METHOD(read##Name) METHOD(write##Name)

int main(void) {
  ELEMENT(Byte) ELEMENT(Char) ELEMENT(Short) ELEMENT(Int) ELEMENT(Long) ELEMENT(Half) ELEMENT(Float) ELEMENT(Double)

  VALUE(sizeof(THHalf)) FIELD(THHalf, x) VALUE(sizeof(THDescBuff))
  VALUE(sizeof(THAllocator)) FIELD(THAllocator, malloc) FIELD(THAllocator, realloc) FIELD(THAllocator, free)

  VALUE(sizeof(THGenerator)) FIELD(THGenerator, the_initial_seed) FIELD(THGenerator, left) FIELD(THGenerator, seeded)
  FIELD(THGenerator, next) FIELD(THGenerator, state) FIELD(THGenerator, normal_x) FIELD(THGenerator, normal_y)
  FIELD(THGenerator, normal_rho) FIELD(THGenerator, normal_is_valid)

  VALUE(sizeof(THFile)) FIELD(THFile, vtable) FIELD(THFile, isQuiet) FIELD(THFile, isReadable) FIELD(THFile, isWritable)
  FIELD(THFile, isBinary) FIELD(THFile, isAutoSpacing) FIELD(THFile, hasError)
  VALUE(sizeof(struct THFileVTable)) METHOD(isOpened) METHOD(readString) METHOD(writeString) METHOD(synchronize)
  METHOD(seek) METHOD(seekEnd) METHOD(position) METHOD(close) METHOD(free)

  VALUE(TH_STORAGE_REFCOUNTED) VALUE(TH_STORAGE_RESIZABLE) VALUE(TH_STORAGE_FREEMEM) VALUE(TH_STORAGE_VIEW)
  VALUE(TH_TENSOR_REFCOUNTED) VALUE(TH_INDEX_BASE) VALUE(TH_DESC_BUFF_LEN)
  VALUE(TH_ALLOCATOR_MAPPED_SHARED) VALUE(TH_ALLOCATOR_MAPPED_SHAREDMEM) VALUE(TH_ALLOCATOR_MAPPED_EXCLUSIVE)
  VALUE(TH_ALLOCATOR_MAPPED_NOCREATE) VALUE(TH_ALLOCATOR_MAPPED_KEEPFD) VALUE(TH_ALLOCATOR_MAPPED_FROMFD)
  VALUE(TH_ALLOCATOR_MAPPED_UNLINK)
  return 0;
}
/* clang-format on */
