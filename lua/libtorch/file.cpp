// torch.File and its kinds: DiskFile, PipeFile and MemoryFile.
#include <memory>
#include <string>

#include "lua/binding/elements.hpp"
#include "lua/libtorch/parts.hpp"

namespace rk::binding {
namespace {

constexpr char kFile[] = "torch.File";
constexpr char kDiskFile[] = "torch.DiskFile";
constexpr char kPipeFile[] = "torch.PipeFile";
constexpr char kMemoryFile[] = "torch.MemoryFile";

THFile* checkSelf(lua_State* L, const char* kind) { return static_cast<THFile*>(luaT_checkudata(L, 1, kind)); }

template <int (*test)(THFile*)>
int query(lua_State* L) {
  return returnBoolean(L, test(checkFile(L, 1)));
}

template <void (*action)(THFile*), const char* kind = kFile>
int command(lua_State* L) {
  action(checkSelf(L, kind));
  return returnSelf(L);
}

template <void (*setLongSize)(THFile*, int), const char* kind>
int longSize(lua_State* L) {
  THFile* file = checkSelf(L, kind);
  setLongSize(file, clampToInt(optionalLong(L, 2, 0)));
  return returnSelf(L);
}

int release(lua_State* L) {
  THFile_free(checkFile(L, 1));
  return 0;
}

int seek(lua_State* L) {
  THFile* file = checkFile(L, 1);
  const long position = checkLong(L, 2);
  if (position < 1) raiseArgumentError(L, 2, "position has to be greater than 0!");
  THFile_seek(file, position - 1);
  return returnSelf(L);
}

int position(lua_State* L) { return returnNumber(L, THFile_position(checkFile(L, 1)) + 1); }

// Room for one element of any type.
union Scalar {
  long integer = 0;
  double floating;
};

// With no argument, a number; with a count, a new storage; with a storage, how many elements it received.
int readElements(lua_State* L) {
  const Family& family = familyOf(L);
  const ElementType& type = *family.type;
  THFile* file = checkFile(L, 1);
  if (lua_isnone(L, 2)) {
    Scalar scalar;
    type.host.read(file, &scalar, 1);
    return returnNumber(L, type.host.load(&scalar, 0));
  }
  if (!lua_isnumber(L, 2)) {
    const Storage* storage = checkStorage(L, 2, family);
    return returnNumber(L, type.host.read(file, storage->data, storage->size));
  }
  const long wanted = checkLong(L, 2);
  if (wanted < 0) raiseArgumentError(L, 2, "invalid size");
  Storage* storage = pushStorage(L, family, type.storage.create(wanted));
  const long got = static_cast<long>(type.host.read(file, storage->data, wanted));
  if (got != wanted) type.storage.resize(storage, got);
  return 1;
}

int writeElements(lua_State* L) {
  const Family& family = familyOf(L);
  const ElementType& type = *family.type;
  THFile* file = checkFile(L, 1);
  if (!lua_isnumber(L, 2)) {
    const Storage* storage = checkStorage(L, 2, family);
    return returnNumber(L, type.host.write(file, storage->data, storage->size));
  }
  Scalar scalar;
  type.host.store(&scalar, 0, lua_tonumber(L, 2));
  type.host.write(file, &scalar, 1);
  return 0;
}

int readString(lua_State* L) {
  THFile* file = checkFile(L, 1);
  char* text = nullptr;
  const size_t length = THFile_readStringRaw(file, luaL_checkstring(L, 2), &text);
  const std::unique_ptr<char, decltype(&THFree)> owner(text, THFree);
  lua_pushlstring(L, text, length);
  return 1;
}

int writeString(lua_State* L) {
  THFile* file = checkFile(L, 1);
  luaL_checktype(L, 2, LUA_TSTRING);
  size_t length = 0;
  const char* text = lua_tolstring(L, 2, &length);
  return returnNumber(L, THFile_writeStringRaw(file, text, length));
}

// (name [, mode [, quiet]]). A quiet failure gives nil.
template <THFile* (*open)(const char*, const char*, int), const char* kind>
int openNamed(lua_State* L) {
  const char* name = luaL_checkstring(L, 1);
  const char* mode = luaL_optstring(L, 2, "r");
  luaT_pushudata(L, open(name, mode, luaT_optboolean(L, 3, false)), kind);
  return 1;
}

// ([storage,] [mode])
int openMemory(lua_State* L) {
  auto* storage = static_cast<THCharStorage*>(luaT_toudata(L, 1, kElementTypes[Char].storageName));
  const char* mode = luaL_optstring(L, storage ? 2 : 1, "rw");
  luaT_pushudata(L, storage ? THMemoryFile_newWithStorage(storage, mode) : THMemoryFile_new(mode), kMemoryFile);
  return 1;
}

int memoryStorage(lua_State* L) {
  pushSharedStorage(L, familyOf(L), convert<Storage*>(THMemoryFile_storage(checkSelf(L, kMemoryFile))));
  return 1;
}

int describe(lua_State* L, const char* kind, const char* modeLabel, bool isNamed) {
  THFile* file = checkSelf(L, kind);
  const char* place = isNamed ? lua_pushfstring(L, " on <%s>", THDiskFile_name(file)) : "";
  lua_pushfstring(L, "%s%s [status: %s -- %s %c%c]", kind, place, THFile_isOpened(file) ? "open" : "closed", modeLabel,
                  THFile_isReadable(file) ? 'r' : ' ', THFile_isWritable(file) ? 'w' : ' ');
  return 1;
}

void defineFile(lua_State* L, const Module& module) {
  luaT_newmetatable(L, kFile, nullptr, nullptr, nullptr, nullptr);
  addFunctions(L, nullptr,
               {{"isQuiet", query<THFile_isQuiet>},
                {"isReadable", query<THFile_isReadable>},
                {"isWritable", query<THFile_isWritable>},
                {"isBinary", query<THFile_isBinary>},
                {"isAutoSpacing", query<THFile_isAutoSpacing>},
                {"hasError", query<THFile_hasError>},
                {"binary", command<THFile_binary>},
                {"ascii", command<THFile_ascii>},
                {"autoSpacing", command<THFile_autoSpacing>},
                {"noAutoSpacing", command<THFile_noAutoSpacing>},
                {"quiet", command<THFile_quiet>},
                {"pedantic", command<THFile_pedantic>},
                {"clearError", command<THFile_clearError>},
                {"synchronize", command<THFile_synchronize>},
                {"seekEnd", command<THFile_seekEnd>},
                {"close", command<THFile_close>},
                {"seek", seek},
                {"position", position},
                {"readString", readString},
                {"writeString", writeString}});
  for (const Family& family : module.families) {
    const std::string name = family.type->name;
    addFunctions(L, &family, {{("read" + name).c_str(), readElements}, {("write" + name).c_str(), writeElements}});
  }
  lua_pop(L, 1);
}

}  // namespace

void defineFiles(lua_State* L, const Module& module) {
  defineFile(L, module);

  luaT_newmetatable(L, kDiskFile, kFile, openNamed<THDiskFile_new, kDiskFile>, release, nullptr);
  addFunctions(L, nullptr,
               {{"isLittleEndianCPU", [](lua_State* L) { return returnBoolean(L, THDiskFile_isLittleEndianCPU()); }},
                {"isBigEndianCPU", [](lua_State* L) { return returnBoolean(L, THDiskFile_isBigEndianCPU()); }},
                {"nativeEndianEncoding", command<THDiskFile_nativeEndianEncoding, kDiskFile>},
                {"littleEndianEncoding", command<THDiskFile_littleEndianEncoding, kDiskFile>},
                {"bigEndianEncoding", command<THDiskFile_bigEndianEncoding, kDiskFile>},
                {"noBuffer", command<THDiskFile_noBuffer, kDiskFile>},
                {"longSize", longSize<THDiskFile_longSize, kDiskFile>},
                {"__tostring__", [](lua_State* L) { return describe(L, kDiskFile, "mode", true); }}});

  luaT_newmetatable(L, kPipeFile, kDiskFile, openNamed<THPipeFile_new, kPipeFile>, release, nullptr);
  addFunctions(L, nullptr, {{"__tostring__", [](lua_State* L) { return describe(L, kPipeFile, "mode:", true); }}});

  luaT_newmetatable(L, kMemoryFile, kFile, openMemory, release, nullptr);
  addFunctions(L, &module.families[Char],
               {{"storage", memoryStorage},
                {"longSize", longSize<THMemoryFile_longSize, kMemoryFile>},
                {"__tostring__", [](lua_State* L) { return describe(L, kMemoryFile, "mode:", false); }}});
  lua_pop(L, 3);
}

}  // namespace rk::binding
