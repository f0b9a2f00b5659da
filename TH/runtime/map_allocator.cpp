// Allocators that map a file or a shared-memory object.
#include "TH/runtime/map_allocator.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "THAllocator.h"
#include "THAtomic.h"
#include "THStorage.h"
#include "TH/exports/guard.hpp"

struct THMapAllocatorContext_ {
  std::string filename;
  int flags;
  int fd;
  ptrdiff_t size = 0;

  bool has(int anyOf) const { return flags & anyOf; }
};

namespace rk {
namespace {

using Context = THMapAllocatorContext;

constexpr int writesThrough = TH_ALLOCATOR_MAPPED_SHARED | TH_ALLOCATOR_MAPPED_SHAREDMEM;

// A counted mapping starts with the number of holders, padded so that the data stays aligned.
constexpr ptrdiff_t headerBytes = 64;

struct Descriptor {
  int number;
  ~Descriptor() {
    if (number >= 0) close(number);
  }
};

void requireSuccess(bool succeeded, const char* action, const Context& context) {
  if (!succeeded) fail("unable to {} <{}>: {}", action, context.filename, std::strerror(errno));
}

int openNamed(const Context& context) {
  const char* name = context.filename.c_str();
  if (!context.has(writesThrough)) return open(name, O_RDONLY | O_CLOEXEC);
  const int flags = O_RDWR | (context.has(TH_ALLOCATOR_MAPPED_NOCREATE) ? 0 : O_CREAT) |
                    (context.has(TH_ALLOCATOR_MAPPED_EXCLUSIVE) ? O_EXCL : 0);
  return context.has(TH_ALLOCATOR_MAPPED_SHARED) ? open(name, flags | O_CLOEXEC, 0600) : shm_open(name, flags, 0600);
}

bool removeName(const Context& context) {
  return (context.has(TH_ALLOCATOR_MAPPED_SHAREDMEM) ? shm_unlink : unlink)(context.filename.c_str()) == 0;
}

// Maps `bytes` bytes, or the whole file if that is not positive.
void* map(Context& context, ptrdiff_t bytes) {
  Descriptor file{context.has(TH_ALLOCATOR_MAPPED_FROMFD) ? std::exchange(context.fd, -1) : openNamed(context)};
  requireSuccess(file.number >= 0, "open file", context);
  struct stat status{};
  requireSuccess(fstat(file.number, &status) == 0, "examine file", context);
  if (bytes <= 0) bytes = status.st_size;
  require(bytes > 0, "unable to map file <{}>: it is empty", context.filename);
  if (bytes > status.st_size) {
    require(context.has(writesThrough), "file <{}> size is smaller than the required mapping size <{}>",
            context.filename, bytes);
    requireSuccess(ftruncate(file.number, bytes) == 0, "resize file", context);
  }
  if (context.has(TH_ALLOCATOR_MAPPED_UNLINK)) requireSuccess(removeName(context), "unlink file", context);

  const int sharing = context.has(writesThrough) ? MAP_SHARED : MAP_PRIVATE;
  void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, sharing, file.number, 0);
  requireSuccess(data != MAP_FAILED, "map file", context);
  context.size = bytes;
  context.fd = context.has(TH_ALLOCATOR_MAPPED_KEEPFD) ? std::exchange(file.number, -1) : -1;
  return data;
}

// This runs in finalisers, so it raises nothing: another process may well have removed the name already.
void unmap(Context* context, void* start, bool removesName) {
  if (context->has(TH_ALLOCATOR_MAPPED_KEEPFD)) close(context->fd);
  if (removesName) removeName(*context);
  munmap(start, context->size);
  delete context;
}

void* allocatePlain(void* context, ptrdiff_t bytes) {
  return guard([&] { return map(*static_cast<Context*>(context), bytes); });
}

void freePlain(void* opaque, void* data) {
  auto* context = static_cast<Context*>(opaque);
  const bool ownsName = !context->has(TH_ALLOCATOR_MAPPED_FROMFD | TH_ALLOCATOR_MAPPED_UNLINK);
  unmap(context, data, ownsName && context->has(TH_ALLOCATOR_MAPPED_SHAREDMEM));
}

int* holdersOf(void* data) { return reinterpret_cast<int*>(static_cast<char*>(data) - headerBytes); }

void* allocateCounted(void* opaque, ptrdiff_t bytes) {
  return guard([&]() -> void* {
    Context& context = *static_cast<Context*>(opaque);
    require(context.has(TH_ALLOCATOR_MAPPED_SHAREDMEM), "THRefcountedMapAllocator requires the SHAREDMEM flag");
    require(!context.has(TH_ALLOCATOR_MAPPED_FROMFD | TH_ALLOCATOR_MAPPED_KEEPFD | TH_ALLOCATOR_MAPPED_UNLINK),
            "THRefcountedMapAllocator does not support the FROMFD, KEEPFD and UNLINK flags");
    require(bytes >= 0 && bytes <= PTRDIFF_MAX - headerBytes, "invalid mapping size {}", bytes);
    char* data = static_cast<char*>(map(context, headerBytes + bytes)) + headerBytes;
    THAtomicIncrementRef(holdersOf(data));  // a new object is all zeros
    return data;
  });
}

void freeCounted(void* context, void* data) {
  unmap(static_cast<Context*>(context), holdersOf(data), THAtomicDecrementRef(holdersOf(data)));
}

void* refuseResize(void*, void*, ptrdiff_t) {
  return guard([]() -> void* { fail("cannot realloc mapped data"); });
}

std::unique_ptr<Context> newContext(const char* filename, int fd, int flags) {
  require((flags & writesThrough) || !(flags & TH_ALLOCATOR_MAPPED_EXCLUSIVE),
          "TH_ALLOCATOR_MAPPED_EXCLUSIVE needs a shared mapping");
  require(filename || (flags & TH_ALLOCATOR_MAPPED_FROMFD), "a mapping needs a file name or a descriptor");
  return std::make_unique<Context>(Context{.filename = filename ? filename : "", .flags = flags, .fd = fd});
}

}  // namespace

RawStorage* mappedStorage(ElementType type, const char* filename, Index size, int flags) {
  require(size <= PTRDIFF_MAX / sizeOf(type), "invalid storage size {}", size);
  std::unique_ptr<Context> context = newContext(filename, -1, flags);
  void* data = map(*context, size > 0 ? size * sizeOf(type) : 0);
  const Index mapped = context->size / sizeOf(type);
  RawStorage* storage = cpu::adoptStorage(data, mapped, &THMapAllocator, context.release());
  storage->flag &= ~TH_STORAGE_RESIZABLE;
  return storage;
}

}  // namespace rk

using namespace rk;

THAllocator THMapAllocator = {allocatePlain, refuseResize, freePlain};
THAllocator THRefcountedMapAllocator = {allocateCounted, refuseResize, freeCounted};

THMapAllocatorContext* THMapAllocatorContext_newWithFd(const char* filename, int fd, int flags) {
  return guard([&] { return newContext(filename, fd, flags).release(); });
}

THMapAllocatorContext* THMapAllocatorContext_new(const char* filename, int flags) {
  return THMapAllocatorContext_newWithFd(filename, -1, flags);
}

void THMapAllocatorContext_free(THMapAllocatorContext* context) { delete context; }
char* THMapAllocatorContext_filename(THMapAllocatorContext* context) { return context->filename.data(); }
int THMapAllocatorContext_fd(THMapAllocatorContext* context) { return context->fd; }
ptrdiff_t THMapAllocatorContext_size(THMapAllocatorContext* context) { return context->size; }

void THRefcountedMapAllocator_incref(THMapAllocatorContext*, void* data) { THAtomicIncrementRef(holdersOf(data)); }
int THRefcountedMapAllocator_decref(THMapAllocatorContext*, void* data) {
  return THAtomicDecrementRef(holdersOf(data));
}
