// Habits that GCC 16 refuses by default.
#include <lua.h>

typedef int bool;
int tentative;

static int first();

int luaopen_plain(lua_State* L) {
  unsigned numbers[] = {42};
  bool (*row)[1] = numbers;
  lua_pushinteger(L, first(row));
  return 1;
}

static int first(bool (*row)[1]) { return (*row)[0]; }
