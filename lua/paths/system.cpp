// libpaths: the part of the paths package that asks the operating system.
#include <dirent.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include <lua.hpp>

namespace {

namespace fs = std::filesystem;

// Ends a function as those of Lua's io library do: with true, or with nil, a message and errno.
int pushOutcome(lua_State* L, const char* path, std::error_code error) {
  errno = error.value();
  return luaL_fileresult(L, !error, path);
}

int pushPath(lua_State* L, const fs::path& path, const std::error_code& error) {
  if (error) return pushOutcome(L, nullptr, error);
  lua_pushstring(L, path.c_str());
  return 1;
}

fs::file_status statusOfArgument(lua_State* L) {
  std::error_code ignored;
  return fs::status(luaL_checkstring(L, 1), ignored);
}

int isFile(lua_State* L) {
  const fs::file_status status = statusOfArgument(L);
  lua_pushboolean(L, fs::exists(status) && !fs::is_directory(status));
  return 1;
}

int isDirectory(lua_State* L) {
  lua_pushboolean(L, fs::is_directory(statusOfArgument(L)));
  return 1;
}

int currentDirectory(lua_State* L) {
  std::error_code error;
  return pushPath(L, fs::current_path(error), error);
}

int executableDirectory(lua_State* L) {
  std::error_code error;
  return pushPath(L, fs::read_symlink("/proc/self/exe", error).parent_path(), error);
}

// Unlike a directory_iterator, readdir lists "." and "..", which callers expect.
int listDirectory(lua_State* L) {
  const std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(luaL_checkstring(L, 1)), closedir);
  if (!directory) {
    lua_pushnil(L);
    return 1;
  }
  lua_newtable(L);
  for (int count = 1; const dirent* entry = readdir(directory.get()); ++count) {
    lua_pushstring(L, entry->d_name);
    lua_rawseti(L, -2, count);
  }
  return 1;
}

int makeDirectory(lua_State* L) {
  const char* path = luaL_checkstring(L, 1);
  std::error_code error;
  if (!fs::create_directories(path, error) && !error) error = std::make_error_code(std::errc::file_exists);
  return pushOutcome(L, path, error);
}

int removeDirectory(lua_State* L) {
  const char* path = luaL_checkstring(L, 1);
  return luaL_fileresult(L, rmdir(path) == 0, path);
}

int removeTree(lua_State* L) {
  const char* path = luaL_checkstring(L, 1);
  std::error_code error;
  if (fs::remove_all(path, error) == 0) error = std::make_error_code(std::errc::no_such_file_or_directory);
  return pushOutcome(L, path, error);
}

int describeSystem(lua_State* L) {
  utsname system{};
  uname(&system);
  for (const char* field : {system.sysname, system.nodename, system.machine}) lua_pushstring(L, field);
  return 3;
}

// Names of files that do not exist yet, in a private directory so that no one else can take them first.
class TemporaryNames {
 public:
  fs::path next(std::error_code& error) {
    const std::lock_guard lock(mutex_);
    if (owner_ != getpid()) {  // the first call, in this process or since a fork
      std::string pattern = fs::temp_directory_path(error) / "luatmpXXXXXX";
      if (error) return {};
      if (!mkdtemp(pattern.data())) {
        error.assign(errno, std::generic_category());
        return {};
      }
      directory_ = pattern;
      owner_ = getpid();
      count_ = 0;
    }
    return name(++count_);
  }

  ~TemporaryNames() {
    if (owner_ != getpid()) return;
    for (long number = 1; number <= count_; ++number) std::remove(name(number).c_str());
    rmdir(directory_.c_str());
  }

 private:
  // The last component is unique by itself, since programs reuse it elsewhere.
  fs::path name(long number) const { return directory_ / (directory_.filename().string() + std::to_string(number)); }

  std::mutex mutex_;
  fs::path directory_;
  pid_t owner_ = 0;
  long count_ = 0;
};

int temporaryName(lua_State* L) {
  static TemporaryNames names;
  std::error_code error;
  return pushPath(L, names.next(error), error);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int luaopen_libpaths(lua_State* L) {
  static constexpr luaL_Reg functions[] = {{"filep", isFile},          {"dirp", isDirectory},
                                           {"cwd", currentDirectory},  {"execdir", executableDirectory},
                                           {"dir", listDirectory},     {"mkdir", makeDirectory},
                                           {"rmdir", removeDirectory}, {"rmall", removeTree},
                                           {"uname", describeSystem},  {"tmpname", temporaryName},
                                           {nullptr, nullptr}};
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
