// `read` and `write` of storages and tensors. Nothing that a file claims is trusted.
#include "lua/binding/elements.hpp"
#include "lua/binding/parts.hpp"

namespace rk::binding {
namespace {

// A quiet file does not raise by itself.
void checkComplete(lua_State* L, size_t got, size_t wanted) {
  if (got != wanted) luaL_error(L, "read error: the file ends too soon");
}

long readLong(lua_State* L, THFile* file) {
  long value = 0;
  checkComplete(L, THFile_readLongRaw(file, &value, 1), 1);
  return value;
}

// Between the pieces of one array, a text file must not skip a byte that happens to be a newline.
class SpacingPause {
 public:
  explicit SpacingPause(THFile* file) : file_(file), wasOn_(THFile_isAutoSpacing(file)) { THFile_noAutoSpacing(file); }
  SpacingPause(const SpacingPause&) = delete;
  SpacingPause& operator=(const SpacingPause&) = delete;
  ~SpacingPause() {
    if (wasOn_) THFile_autoSpacing(file_);
  }

 private:
  THFile* file_;
  bool wasOn_;
};

// A pipe cannot tell its length, so a claimed size is believed only once the file has delivered a fraction of it.
void readElements(lua_State* L, const ElementType& type, THFile* file, Storage* storage, long size) {
  constexpr long kAlwaysBelieved = 1 << 18, kGrowth = 16;
  long present = 0;
  if (size > kAlwaysBelieved && size > storage->size) {
    const SpacingPause pause(file);
    present = size / kGrowth;
    readElements(L, type, file, storage, present);
  }
  if (size > storage->size) type.storage.resize(storage, size);
  checkComplete(L, type.host.read(file, storage->data + present * type.size, size - present), size - present);
}

// (storage, file [, version [, the file's length]])
int readStorage(lua_State* L) {
  const Family& family = familyOf(L);
  Storage* storage = checkStorage(L, 1, family);
  THFile* file = checkFile(L, 2);
  const long size = readLong(L, file);
  if (size < 0) luaL_error(L, "damaged file: a storage of negative size");
  if (lua_isnumber(L, 4)) {
    const bool isLong = family.type->id == Long;  // which may be stored in four bytes
    const long leastBytes = !THFile_isBinary(file) ? 1 : isLong ? 4 : long(family.type->size);
    if (size > (lua_tointeger(L, 4) - long(THFile_position(file))) / leastBytes) {
      luaL_error(L, "read error: a storage of %f elements is larger than the rest of the file", lua_Number(size));
    }
  }
  const ElementType& hostType = *family.host->type;
  Storage* contents = family.type->isOnDevice() ? pushStorage(L, *family.host, hostType.storage.create(0)) : storage;
  readElements(L, hostType, file, contents, size);
  if (contents->size != size) hostType.storage.resize(contents, size);
  if (contents != storage) upload(family, storage, contents);
  return 0;
}

int writeStorage(lua_State* L) {
  const Family& family = familyOf(L);
  Storage* storage = checkStorage(L, 1, family);
  THFile* file = checkFile(L, 2);
  storage = onHost(L, family, storage);
  THFile_writeLongScalar(file, storage->size);
  family.host->type->host.write(file, storage->data, storage->size);
  return 0;
}

bool fitsIn(const Storage* storage, long offset, const Shape& shape) {
  if (!storage || offset < 0) return false;
  long last = offset;
  for (int dimension = 0; dimension < shape.rank; ++dimension) {
    const long size = shape.sizes[dimension], stride = shape.strides[dimension];
    long reach = 0;
    if (size < 1 || stride < 0) return false;
    if (__builtin_mul_overflow(size - 1, stride, &reach) || __builtin_add_overflow(last, reach, &last)) return false;
  }
  return last < storage->size;
}

// The storage goes through the file's `readObject` and `writeObject`, so that tensors which share one still do.
void pushFileMethod(lua_State* L, const char* name) {
  lua_getfield(L, 2, name);
  lua_pushvalue(L, 2);
}

int readTensor(lua_State* L) {
  const Family& family = familyOf(L);
  Tensor* tensor = checkTensor(L, 1, family);
  THFile* file = checkFile(L, 2);
  Shape shape;
  checkComplete(L, THFile_readIntRaw(file, &shape.rank, 1), 1);
  if (shape.rank < 0 || shape.rank > kMaxRank) luaL_error(L, "damaged file: a tensor of %d dimensions", shape.rank);
  checkComplete(L, THFile_readLongRaw(file, shape.sizes, shape.rank), shape.rank);
  checkComplete(L, THFile_readLongRaw(file, shape.strides, shape.rank), shape.rank);
  const long offset = readLong(L, file) - 1;

  pushFileMethod(L, "readObject");
  lua_call(L, 1, 1);
  auto* storage = static_cast<Storage*>(toInstance(L, -1, family.storage));
  if (!storage && !lua_isnil(L, -1)) luaL_error(L, "damaged file: a tensor without its %s", family.storage.name);
  if (shape.rank > 0 && !fitsIn(storage, offset, shape)) {
    luaL_error(L, "damaged file: a tensor that reaches outside its storage");
  }
  const bool offsetFits = storage && offset >= 0 && offset <= storage->size;  // it may not, in an empty tensor
  family.type->tensor.setStorage(tensor, storage, offsetFits ? offset : 0, shape.rank, shape.sizes, shape.strides);
  return 0;
}

int writeTensor(lua_State* L) {
  const Family& family = familyOf(L);
  const Tensor* tensor = checkTensor(L, 1, family);
  THFile* file = checkFile(L, 2);
  THFile_writeIntScalar(file, tensor->nDimension);
  THFile_writeLongRaw(file, tensor->size, tensor->nDimension);
  THFile_writeLongRaw(file, tensor->stride, tensor->nDimension);
  THFile_writeLongScalar(file, tensor->storageOffset + 1);
  pushFileMethod(L, "writeObject");
  pushSharedStorage(L, family, tensor->storage);
  lua_call(L, 2, 0);
  return 0;
}

}  // namespace

void addStorageSerialization(lua_State* L, const Family& family) {
  addFunctions(L, &family, {{"read", readStorage}, {"write", writeStorage}});
}

void addTensorSerialization(lua_State* L, const Family& family) {
  addFunctions(L, &family, {{"read", readTensor}, {"write", writeTensor}});
}

}  // namespace rk::binding
