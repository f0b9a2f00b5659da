#include <string>
#include <thread>

#include "lua/luaT/luaT.h"
#include "test/support/catch.hpp"

#include <lua.hpp>

namespace {

// A Lua state with a global table `luaT` of the library's Lua functions, and the C classes geo.Shape and geo.Square.
struct State {
  State() {
    static constexpr luaL_Reg functions[] = {{"newmetatable", luaT_lua_newmetatable},
                                             {"setmetatable", luaT_lua_setmetatable},
                                             {"getmetatable", luaT_lua_getmetatable},
                                             {"getconstructortable", luaT_lua_getconstructortable},
                                             {"factory", luaT_lua_factory},
                                             {"metatype", luaT_lua_metatype},
                                             {"typename", luaT_lua_typename},
                                             {"version", luaT_lua_version},
                                             {"isequal", luaT_lua_isequal},
                                             {"pointer", luaT_lua_pointer},
                                             {"pushudata", luaT_lua_pushudata},
                                             {"getenv", luaT_lua_getenv},
                                             {"setenv", luaT_lua_setenv},
                                             {nullptr, nullptr}};
    luaL_openlibs(L);
    lua_pushglobaltable(L);
    luaT_registeratname(L, functions, "luaT");
    run("geo = {}");
    luaT_newmetatable(L, "geo.Shape", nullptr, nullptr, nullptr, nullptr);
    luaT_newmetatable(L, "geo.Square", "geo.Shape", nullptr, countRelease, nullptr);
    lua_settop(L, 0);
  }
  State(const State&) = delete;
  ~State() { lua_close(L); }

  static int countRelease(lua_State* L) {
    ++*static_cast<int*>(luaT_checkudata(L, 1, "geo.Square"));
    return 0;
  }

  // Each returns the error, or "".
  std::string run(const char* code) const { return luaL_dostring(L, code) ? lua_tostring(L, -1) : ""; }
  std::string call(lua_CFunction function, const char* argument) const {
    lua_pushcfunction(L, function);
    lua_setglobal(L, "subject");
    return run((std::string("subject(") + argument + ")").c_str());
  }

  lua_State* L = luaL_newstate();
};

bool mentions(const std::string& text, const char* phrase) {
  UNSCOPED_INFO(text);
  return text.find(phrase) != std::string::npos;
}

}  // namespace

TEST_CASE("classes as Lua sees them") { CHECK(State().run("dofile('" REKINDLE_LUAT_TESTS "/classes.lua')") == ""); }

TEST_CASE("userdata belong to their class and its ancestors") {
  int releases = 0;
  {
    const State state;
    lua_State* L = state.L;
    luaT_pushudata(L, &releases, "geo.Shape");
    luaT_pushudata(L, &releases, "geo.Square");
    luaT_pushudata(L, nullptr, "geo.Square");
    lua_pushlightuserdata(L, &releases);
    CHECK(luaT_toudata(L, -3, "geo.Shape") == &releases);
    CHECK(luaT_checkudata(L, 2, "geo.Square") == &releases);
    CHECK(lua_isnil(L, 3));
    for (int index : {1, 3, 4, 5}) CHECK_FALSE(luaT_isudata(L, index, "geo.Square"));
    CHECK_FALSE(luaT_isudata(L, 1, "geo.Unknown"));
    CHECK(luaT_typename(L, 2) == luaT_typenameid(L, "geo.Square"));
    CHECK(luaT_typename(L, 4) == nullptr);
    CHECK(luaT_typenameid(L, "geo.Unknown") == nullptr);
    CHECK_FALSE(luaT_pushmetatable(L, "geo.Unknown"));
    CHECK(lua_gettop(L) == 4);
  }
  CHECK(releases == 1);
}

TEST_CASE("classes registered in other ways are recognised") {
  const State state;
  lua_State* L = state.L;
  int value = 0;
  luaL_newmetatable(L, "plain");
  luaT_pushudata(L, &value, "plain");
  CHECK(luaT_toudata(L, -1, "plain") == &value);

  REQUIRE(state.run("luaT.metatype('alias', luaT.getmetatable('geo.Shape'))") == "");
  luaT_pushudata(L, &value, "geo.Shape");
  CHECK(luaT_isudata(L, -1, "alias"));
  CHECK(luaT_isudata(L, -1, "geo.Shape"));
}

TEST_CASE("states on several threads, opened and closed, keep their classes apart") {
  const auto work = [](int* mistakes) {
    for (int round = 0; round < 30; ++round) {
      const State state;
      for (int i = 0; i < 200; ++i) {
        const std::string name = "geo.C" + std::to_string(i + round);
        luaT_newmetatable(state.L, name.c_str(), nullptr, nullptr, nullptr, nullptr);
        luaT_pushudata(state.L, mistakes, name.c_str());
        *mistakes += luaT_typename(state.L, -1) != name || luaT_isudata(state.L, -1, "geo.Shape");
        lua_settop(state.L, 0);
      }
    }
  };
  int here = 0, there = 0;
  std::thread other(work, &there);
  work(&here);
  other.join();
  CHECK(here + there == 0);
}

TEST_CASE("checked arguments and fields") {
  const State state;
  lua_State* L = state.L;
  REQUIRE(state.run("return {n = 2.5, s = 'x', b = false, t = {}, shape = luaT.pushudata(8, 'geo.Shape')}") == "");
  CHECK(luaT_getfieldchecknumber(L, -1, "n") == 2.5);
  CHECK(luaT_getfieldcheckint(L, 1, "n") == 2);
  CHECK(luaT_getfieldcheckstring(L, 1, "s") == std::string("x"));
  CHECK_FALSE(luaT_getfieldcheckboolean(L, 1, "b"));
  CHECK(reinterpret_cast<size_t>(luaT_getfieldcheckudata(L, 1, "shape", "geo.Shape")) == 8);
  luaT_getfieldchecktable(L, 1, "t");
  CHECK(lua_gettop(L) == 7);
  luaT_pushlong(L, 1L << 40);
  CHECK(luaT_checkinteger(L, -1) == 1L << 40);
  CHECK(luaT_optboolean(L, 20, 1));

  const lua_CFunction wantsNumber = [](lua_State* L) { return luaT_getfieldcheckint(L, 1, "n"); };
  const lua_CFunction wantsSquare = [](lua_State* L) -> int { return !luaT_checkudata(L, 1, "geo.Square"); };
  CHECK(mentions(state.call(wantsNumber, "{}"), "field n does not exist"));
  CHECK(mentions(state.call(wantsNumber, "{n = {}}"), "field n is not a number"));
  CHECK(mentions(state.call(wantsSquare, "'text'"), "geo.Square expected, got string"));
  CHECK(mentions(state.call(wantsSquare, "luaT.pushudata(8, 'geo.Shape')"), "got geo.Shape"));
  CHECK(mentions(state.call([](lua_State* L) { return luaT_checkboolean(L, 1); }, "1"), "boolean expected"));
}

TEST_CASE("memory") {
  const State state;
  CHECK(luaT_alloc(state.L, 0) == nullptr);
  auto* block = static_cast<char*>(luaT_alloc(state.L, 1));
  *block = 'k';
  block = static_cast<char*>(luaT_realloc(state.L, block, 1 << 20));
  CHECK(*block == 'k');
  luaT_free(state.L, block);
  const lua_CFunction allocate = [](lua_State* L) -> int { return !luaT_alloc(L, luaT_checklong(L, 1)); };
  CHECK(mentions(state.call(allocate, "-1"), "invalid memory size"));
  CHECK(mentions(state.call(allocate, "2^62"), "not enough memory"));
}

TEST_CASE("the parts of a class name") {
  const auto part = [](int (*extract)(const char*, char*), const char* name) {
    char buffer[32];
    return extract(name, buffer) ? std::string(buffer) : "none";
  };
  CHECK(luaT_classrootname("a.bc.Name") == std::string("Name"));
  CHECK(luaT_classrootname("Name") == std::string("Name"));
  CHECK(part(luaT_classmodulename, "a.bc.Name") == "a.bc");
  CHECK(part(luaT_outerparentname, "a.bc.Name") == "a");
  CHECK(part(luaT_innerparentname, "a.bc.Name") == "bc");
  for (auto extract : {luaT_fullparentname, luaT_outerparentname, luaT_innerparentname})
    CHECK(part(extract, "Name") == "none");
}
