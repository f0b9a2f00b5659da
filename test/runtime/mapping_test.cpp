#include <fcntl.h>
#include <sys/mman.h>

#include "test/runtime/support.hpp"

namespace {

using namespace std::string_literals;

struct Mapping {
  Mapping(THAllocator& allocator, THMapAllocatorContext* context, ptrdiff_t bytes)
      : allocator(allocator), context(context) {
    std::unique_ptr<THMapAllocatorContext, void (*)(THMapAllocatorContext*)> unused(context,
                                                                                    THMapAllocatorContext_free);
    data = static_cast<char*>(allocator.malloc(context, bytes));
    this->context = unused.release();
  }
  Mapping(THAllocator& allocator, const std::string& name, int flags, ptrdiff_t bytes)
      : Mapping(allocator, THMapAllocatorContext_new(name.c_str(), flags), bytes) {}
  Mapping(const Mapping&) = delete;
  ~Mapping() { allocator.free(context, data); }

  THAllocator& allocator;
  THMapAllocatorContext* context;
  char* data;
};

std::string sharedName() { return "/rekindle-test-" + std::to_string(getpid()); }

bool sharedObjectExists() {
  const int descriptor = shm_open(sharedName().c_str(), O_RDONLY, 0);
  return descriptor >= 0 && close(descriptor) == 0;
}

}  // namespace

TEST_CASE("a private mapping leaves its file alone") {
  const ScratchFile file("abc");
  const Mapping whole(THMapAllocator, file.path, 0, 0);
  CHECK(THMapAllocatorContext_size(whole.context) == 3);
  CHECK(THMapAllocatorContext_fd(whole.context) == -1);
  CHECK(THMapAllocatorContext_filename(whole.context) == std::string(file.path));
  whole.data[0] = whole.data[2];
  CHECK(std::string(whole.data, 3) == "cbc");
  CHECK(file.contents() == "abc");
  CHECK_RAISES(THMapAllocator.realloc(whole.context, whole.data, 9), "cannot realloc");
  CHECK_RAISES(Mapping(THMapAllocator, file.path, 0, 4), "smaller than");
}

TEST_CASE("a shared mapping grows its file, keeps the contents and writes through") {
  const ScratchFile file("abc");
  Mapping(THMapAllocator, file.path, TH_ALLOCATOR_MAPPED_SHARED, 5).data[4] = 'z';
  CHECK(file.contents() == "abc\0z"s);
}

TEST_CASE("a mapped storage holds the file's whole elements") {
  const ScratchFile file("aabbc");
  THShortStorage* storage = THShortStorage_newWithMapping(file.path, 0, 0);
  CHECK(storage->size == 2);
  CHECK(storage->data[1] == 0x6262);
  CHECK_RAISES(THShortStorage_resize(storage, 3), "not resizable");
  THShortStorage_free(storage);
  CHECK_RAISES(THShortStorage_newWithMapping(file.path, 3, 0), "smaller than");
  CHECK_RAISES(THShortStorage_newWithMapping(file.path, PTRDIFF_MAX, 0), "invalid storage size");
}

TEST_CASE("mappings that cannot be made") {
  const ScratchFile file;
  constexpr int shared = TH_ALLOCATOR_MAPPED_SHARED;
  CHECK_RAISES(Mapping(THMapAllocator, file.path, 0, 0), "empty");
  CHECK_RAISES(Mapping(THMapAllocator, file.path, shared | TH_ALLOCATOR_MAPPED_EXCLUSIVE, 1), "exists");
  CHECK_RAISES(Mapping(THMapAllocator, file.path + "x"s, shared | TH_ALLOCATOR_MAPPED_NOCREATE, 1), "No such file");
  CHECK_RAISES(Mapping(THMapAllocator, file.path, TH_ALLOCATOR_MAPPED_EXCLUSIVE, 1), "shared");
  CHECK_RAISES(Mapping(THRefcountedMapAllocator, file.path, shared, 1), "SHAREDMEM");
}

TEST_CASE("unlinked shared memory is reached through its descriptor") {
  constexpr int flags = TH_ALLOCATOR_MAPPED_SHAREDMEM | TH_ALLOCATOR_MAPPED_KEEPFD;
  int descriptor = -1;
  {
    const Mapping first(THMapAllocator, sharedName(), flags | TH_ALLOCATOR_MAPPED_UNLINK, 8);
    CHECK_FALSE(sharedObjectExists());
    descriptor = dup(THMapAllocatorContext_fd(first.context));
    const Mapping second(THMapAllocator,
                         THMapAllocatorContext_newWithFd(nullptr, descriptor, flags | TH_ALLOCATOR_MAPPED_FROMFD), 0);
    first.data[7] = 'q';
    CHECK(second.data[7] == 'q');
  }
  CHECK(fcntl(descriptor, F_GETFD) == -1);
}

TEST_CASE("counted shared memory lasts until its last holder lets go") {
  constexpr int flags = TH_ALLOCATOR_MAPPED_SHAREDMEM;
  {
    const Mapping first(THRefcountedMapAllocator, sharedName(), flags | TH_ALLOCATOR_MAPPED_EXCLUSIVE, 100);
    Mapping(THRefcountedMapAllocator, sharedName(), flags | TH_ALLOCATOR_MAPPED_NOCREATE, 100).data[99] = 'q';
    CHECK(first.data[99] == 'q');
    CHECK(sharedObjectExists());
    THRefcountedMapAllocator_incref(first.context, first.data);
    CHECK_FALSE(THRefcountedMapAllocator_decref(first.context, first.data));
  }
  CHECK_FALSE(sharedObjectExists());
}
