-- Collects C text: the caller's own, and a wrapper for each function that it describes.

local USAGE_HELPER = [[
#ifndef CWRAP_USAGE
#define CWRAP_USAGE
#include <string.h>
static int cwrap_usage(lua_State *L, int narg, const char *expected) {
  int at;
  lua_pushstring(L, narg ? "" : "no arguments provided");
  for (at = 1; at <= narg; at++) {
    const char *name = luaT_typename(L, at);
    if (!name) name = luaL_typename(L, at);
    lua_pushfstring(L, "%s ", strncmp(name, "torch.", 6) ? name : name + 6);
    lua_concat(L, 2);
  }
  return luaL_error(L, "invalid arguments: %s\nexpected arguments: %s", lua_tostring(L, -1), expected);
}
#endif]]

---@class cwrap.CInterface
---@field txt string[] the text so far
---@field registry {name: string, wrapname: string}[] the wrappers since the last `register`
local CInterface = {argtypes = require 'cwrap.types'}
CInterface.__index = CInterface

---@return cwrap.CInterface
function CInterface.new()
   local self = setmetatable({}, CInterface)
   self:clearhistory()
   return self
end

---Forgets all text, wrappers and default arguments.
function CInterface:clearhistory()
   self.txt, self.registry, self.defaultArguments, self.helpersWritten = {}, {}, {}, {}
end

---@param text string C source to append
function CInterface:print(text)
   self.txt[#self.txt + 1] = text
end

---The C name of a function's wrapper. Override it to keep several sets of wrappers apart.
---@param name string
---@return string
function CInterface:luaname2wrapname(name)
   return 'wrapper_' .. name
end

---Gives every C function wrapped from now on a further leading argument.
---@param declare fun(variable: string): string writes the C that declares and sets it
function CInterface:registerDefaultArgument(declare)
   table.insert(self.defaultArguments, declare)
end

local function emit(self, pattern, ...)
   table.insert(self.txt, pattern:format(...))
end

local function emitEach(self, args, method)
   for at, arg in ipairs(args) do
      local text = arg[method] and arg[method](arg, method == 'read' and at or nil)
      if text and text ~= '' then emit(self, '%s', text) end
   end
end

local function emitHelper(self, helper)
   if helper and not self.helpersWritten[helper] then
      self.helpersWritten[helper] = true
      emit(self, '%s', helper)
   end
end

-- Gives each argument its type's methods and its number. Returns the form's usage.
local function bind(self, args, numbered)
   local usage, results = {}, 0
   for position, arg in ipairs(args) do
      local argtype = self.argtypes[arg.name] or error('unknown type ' .. tostring(arg.name), 3)
      arg.i, arg.args, arg.__metatable = numbered + position, args, argtype
      setmetatable(arg, {__index = argtype})
      emitHelper(self, arg.helpers)

      assert(not arg.invisible or arg.default ~= nil, 'an invisible argument needs a default')
      if arg.creturned then
         results = results + 1
         assert(results == 1, 'a C function has one result at most')
         assert(arg.default == nil and not arg.returned, "a C function's result takes neither `default` nor `returned`")
      elseif not arg.invisible then
         local help = (arg.returned and '*%s*' or '%s'):format(arg:helpname())
         usage[#usage + 1] = arg.default ~= nil and '[' .. help .. ']' or help
      end
   end
   return table.concat(usage, ' ')
end

-- Every way to call a form, as the arguments given and those left out. Of two ways with equally many arguments, the
-- one that gives earlier optional ones comes first.
local function waysToCall(args)
   local ways = {{given = {}, omitted = {}}}
   local function with(way, side, arg)
      local longer = {given = {unpack(way.given)}, omitted = {unpack(way.omitted)}}
      table.insert(longer[side], arg)
      return longer
   end
   for _, arg in ipairs(args) do
      if not arg.creturned then
         local grown = {}
         for _, way in ipairs(arg.default ~= nil and ways or {}) do grown[#grown + 1] = with(way, 'omitted', arg) end
         for _, way in ipairs(arg.invisible and {} or ways) do grown[#grown + 1] = with(way, 'given', arg) end
         ways = grown
      end
   end
   return ways
end

local function condition(given)
   local tests = {'narg == ' .. #given}
   for at, arg in ipairs(given) do
      if arg.vararg then
         assert(at == #given, 'only the last argument can be a vararg')
         tests[1] = 'narg >= ' .. #given
      end
      tests[at + 1] = '(' .. arg:check(at) .. ')'
   end
   return table.concat(tests, ' && ')
end

local function emitCall(self, cname, args)
   local passed, target, returned = {}, '', 0
   for i in ipairs(self.defaultArguments) do passed[i] = 'default_arg' .. i end
   for _, arg in ipairs(args) do
      if arg.creturned then
         target = arg:creturn() .. ' = '
      else
         passed[#passed + 1] = arg:carg()
      end
      if arg.returned or arg.creturned then returned = returned + 1 end
   end
   emitEach(self, args, 'prepare')
   emitEach(self, args, 'precall')
   emit(self, '%s%s(%s);', target, cname, table.concat(passed, ', '))
   emitEach(self, args, 'postcall')
   emit(self, 'return %d;', returned)
end

-- A block that calls the C function and returns, or is left by `break` if the arguments do not fit.
local function emitForm(self, cname, args)
   emit(self, 'do {')
   for _, way in ipairs(waysToCall(args)) do
      emit(self, 'if (%s) {', condition(way.given))
      emitEach(self, way.given, 'read')
      emitEach(self, way.omitted, 'init')
      emit(self, '} else')
   end
   emit(self, '{ break; }')
   emitCall(self, cname, args)
   emit(self, '} while (0);')
end

---Writes the Lua function `name`, which calls the first of the C functions whose arguments fit.
---@param name string
---@param ... string|cwrap.Argument[] in pairs: a C function's name, and its arguments
function CInterface:wrap(name, ...)
   local forms, usages, numbered = {...}, {}, 0
   assert(#forms > 0 and #forms % 2 == 0, 'each C function needs its name and then its arguments')
   emitHelper(self, USAGE_HELPER)
   for i = 2, #forms, 2 do
      usages[i / 2] = bind(self, forms[i], numbered)
      numbered = numbered + #forms[i]
   end

   local wrapname = self:luaname2wrapname(name)
   table.insert(self.registry, {name = name, wrapname = wrapname})
   emit(self, 'static int %s(lua_State *L) {\nconst int narg = lua_gettop(L);', wrapname)
   for i, declare in ipairs(self.defaultArguments) do emit(self, '%s', declare('default_arg' .. i)) end
   for i = 2, #forms, 2 do emitEach(self, forms[i], 'declare') end -- one form may use what another declares
   for i = 2, #forms, 2 do emitForm(self, forms[i - 1], forms[i]) end
   emit(self, 'return cwrap_usage(L, narg, "%s");\n}\n', table.concat(usages, ' | '))
end

---Writes a `luaL_Reg` array of the wrappers since the last call.
---@param name string the array's name
function CInterface:register(name)
   emit(self, 'static const luaL_Reg %s[] = {', name)
   for _, wrapper in ipairs(self.registry) do emit(self, '  {"%s", %s},', wrapper.name, wrapper.wrapname) end
   emit(self, '  {NULL, NULL},\n};\n')
   self.registry = {}
end

---@return string source
function CInterface:tostring()
   return table.concat(self.txt, '\n')
end

---@param path string where to write the source
function CInterface:tofile(path)
   local file = assert(io.open(path, 'w'))
   assert(file:write(self:tostring()))
   assert(file:close())
end

return CInterface
