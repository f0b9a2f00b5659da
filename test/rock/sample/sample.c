#include "TH.h"
#include "luaT.h"

#include "generic/sample.c"

#include "THGenerateFloatTypes.h"

int tentative;

static int isUpper(const char* half) { return *half == 'U'; }

#include "wrappers.c"

int luaopen_libsample(lua_State* L) {
  lua_newtable(L);
  luaT_setfuncs(L, sample_functions, 0);
  return 1;
}
