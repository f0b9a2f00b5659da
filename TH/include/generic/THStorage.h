/* A storage of one element type. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THStorage.h"
#else

typedef struct THStorage {
  real* data;
  ptrdiff_t size; /* in elements */
  int refcount;
  char flag;
  THAllocator* allocator;
  void* allocatorContext;
  struct THStorage* view;
} THStorage;

/* Each gives the caller one reference. A storage made with data owns it. */
TH_API THStorage* THStorage_(new)(void);
TH_API THStorage* THStorage_(newWithSize)(ptrdiff_t size);
TH_API THStorage* THStorage_(newWithAllocator)(ptrdiff_t size, THAllocator* allocator, void* allocatorContext);
TH_API THStorage* THStorage_(newWithData)(real* data, ptrdiff_t size);
TH_API THStorage* THStorage_(newWithDataAndAllocator)(real* data, ptrdiff_t size, THAllocator* allocator,
                                                      void* allocatorContext);
TH_API THStorage* THStorage_(newWithMapping)(const char* filename, ptrdiff_t size, int flags);

/* Storages of one to four given values. */
TH_API THStorage* THStorage_(newWithSize1)(real);
TH_API THStorage* THStorage_(newWithSize2)(real, real);
TH_API THStorage* THStorage_(newWithSize3)(real, real, real);
TH_API THStorage* THStorage_(newWithSize4)(real, real, real, real);

TH_API void THStorage_(retain)(THStorage* storage);
TH_API void THStorage_(free)(THStorage* storage);
TH_API void THStorage_(setFlag)(THStorage* storage, const char flag);
TH_API void THStorage_(clearFlag)(THStorage* storage, const char flag);
TH_API void THStorage_(swap)(THStorage* storage1, THStorage* storage2);
TH_API void THStorage_(resize)(THStorage* storage, ptrdiff_t size);

TH_API real* THStorage_(data)(const THStorage*);
TH_API ptrdiff_t THStorage_(size)(const THStorage*);
TH_API size_t THStorage_(elementSize)(void);

/* get and set check the index. */
TH_API real THStorage_(get)(const THStorage*, ptrdiff_t);
TH_API void THStorage_(set)(THStorage*, ptrdiff_t, real);
TH_API void THStorage_(fill)(THStorage* storage, real value);

#endif
