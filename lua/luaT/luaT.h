/* Classes for Lua, whose objects are tables or userdata that hold one pointer. */
#ifndef LUAT_UTILS_INC
#define LUAT_UTILS_INC

#ifdef __cplusplus
extern "C" {
#endif
#include <lauxlib.h>
#include <lua.h>
#ifdef __cplusplus
}
#define LUAT_LINKAGE extern "C"
#else
#define LUAT_LINKAGE extern
#endif

#ifndef LUA_EXTERNC
#define LUA_EXTERNC LUAT_LINKAGE
#endif
#define LUAT_API LUA_EXTERNC __attribute__((visibility("default")))
#define LUAT_DEPRECATED __attribute__((deprecated))

/* Rocks mark their entry points with these. */
#define DLL_EXPORT
#define DLL_IMPORT

/* Names from Lua 5.2. */
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_pushglobaltable(L) lua_pushvalue(L, LUA_GLOBALSINDEX)

/* Define or reopen the class "module.Name" and push its metatable. The constructor goes in the global table `module`,
 * or in the table at `moduleidx`. Both return the name, in a string that lives as long as the class. */
LUAT_API const char* luaT_newlocalmetatable(lua_State* L, const char* tname, const char* parent_tname,
                                            lua_CFunction constructor, lua_CFunction destructor, lua_CFunction factory,
                                            int moduleidx);
LUAT_API const char* luaT_newmetatable(lua_State* L, const char* tname, const char* parenttname,
                                       lua_CFunction constructor, lua_CFunction destructor, lua_CFunction factory);

/* Pushes a class's metatable and returns 1, or pushes nothing and returns 0. */
LUAT_API int luaT_pushmetatable(lua_State* L, const char* tname);

/* The lasting name of a class, or of an object's class; NULL when there is none. */
LUAT_API const char* luaT_typenameid(lua_State* L, const char* tname);
LUAT_API const char* luaT_typename(lua_State* L, int index);

/* Objects. A subclass counts as its parent. Pushing NULL pushes nil. */
LUAT_API void luaT_pushudata(lua_State* L, void* udata, const char* tname);
LUAT_API void* luaT_toudata(lua_State* L, int index, const char* tname);
LUAT_API int luaT_isudata(lua_State* L, int index, const char* tname);
LUAT_API void* luaT_checkudata(lua_State* L, int index, const char* tname);

/* Methods: set on the table below `nup` upvalues, or in the field `name` of the table on top. */
LUAT_API void luaT_setfuncs(lua_State* L, const luaL_Reg* l, int nup);
LUAT_API void luaT_registeratname(lua_State* L, const struct luaL_Reg* methods, const char* name);

/* Plain values. */
LUAT_API void luaT_pushlong(lua_State* L, long n);
LUAT_API long luaT_checklong(lua_State* L, int index);
LUAT_API long luaT_tolong(lua_State* L, int index);
LUAT_API void luaT_pushinteger(lua_State* L, ptrdiff_t n);
LUAT_API ptrdiff_t luaT_checkinteger(lua_State* L, int index);
LUAT_API int luaT_checkboolean(lua_State* L, int index);
LUAT_API int luaT_optboolean(lua_State* L, int index, int def);
LUAT_API int luaT_typerror(lua_State* L, int index, const char* tname);

/* Each pushes a field of the table at `index`, and raises an error if it is of another type. */
LUAT_API void* luaT_getfieldcheckudata(lua_State* L, int index, const char* field, const char* tname);
LUAT_API void* luaT_getfieldchecklightudata(lua_State* L, int index, const char* field);
LUAT_API double luaT_getfieldchecknumber(lua_State* L, int index, const char* field);
LUAT_API int luaT_getfieldcheckint(lua_State* L, int index, const char* field);
LUAT_API const char* luaT_getfieldcheckstring(lua_State* L, int index, const char* field);
LUAT_API int luaT_getfieldcheckboolean(lua_State* L, int index, const char* field);
LUAT_API void luaT_getfieldchecktable(lua_State* L, int index, const char* field);

/* The parts of "a.b.Name": "Name", "a.b", "a.b", "a" and "b". The buffer must hold as much as the whole name. Those
 * that fill it return whether there is a module. */
LUAT_API const char* luaT_classrootname(const char* tname);
LUAT_API int luaT_classmodulename(const char* tname, char* module);
LUAT_API int luaT_fullparentname(const char* tname, char* module);
LUAT_API int luaT_outerparentname(const char* tname, char* module);
LUAT_API int luaT_innerparentname(const char* tname, char* module);

/* Pushes the table a.b, given "a.b.Name". */
LUAT_API void luaT_getinnerparent(lua_State* L, const char* tname);

/* malloc, realloc and free, raising a Lua error on failure. */
LUAT_API void* luaT_alloc(lua_State* L, ptrdiff_t size);
LUAT_API void* luaT_realloc(lua_State* L, void* ptr, ptrdiff_t size);
LUAT_API void luaT_free(lua_State* L, void* ptr);

/* Prints the stack. */
LUAT_API void luaT_stackdump(lua_State* L);

/* The lua_CFunctions behind torch.typename and its kin. */
LUAT_API int luaT_lua_newmetatable(lua_State* L);
LUAT_API int luaT_lua_factory(lua_State* L);
LUAT_API int luaT_lua_getconstructortable(lua_State* L);
LUAT_API int luaT_lua_typename(lua_State* L);
LUAT_API int luaT_lua_isequal(lua_State* L);
LUAT_API int luaT_lua_pointer(lua_State* L);
LUAT_API int luaT_lua_setenv(lua_State* L);
LUAT_API int luaT_lua_getenv(lua_State* L);
LUAT_API int luaT_lua_getmetatable(lua_State* L);
LUAT_API int luaT_lua_version(lua_State* L);
LUAT_API int luaT_lua_setmetatable(lua_State* L);
LUAT_API int luaT_lua_metatype(lua_State* L);
LUAT_API int luaT_lua_pushudata(lua_State* L);

/* From when classes had ids apart from their names. */
LUAT_API LUAT_DEPRECATED int luaT_pushmetaclass(lua_State* L, const char* tname);
LUAT_API LUAT_DEPRECATED const char* luaT_id(lua_State* L, int index);
LUAT_API LUAT_DEPRECATED const char* luaT_id2typename(lua_State* L, const char* id);
LUAT_API LUAT_DEPRECATED const char* luaT_typename2id(lua_State* L, const char*);
LUAT_API LUAT_DEPRECATED int luaT_getmetaclass(lua_State* L, int index);
LUAT_API LUAT_DEPRECATED const char* luaT_checktypename2id(lua_State* L, const char* tname);
LUAT_API LUAT_DEPRECATED void luaT_registeratid(lua_State* L, const struct luaL_Reg* methods, const char* id);

#endif
