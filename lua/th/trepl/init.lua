-- What th adds to plain Lua. The module is a function that runs the prompt.

require 'torch'

local plainPrint, plainRequire = print, require

-- Penlight's modules, and two rocks that th preloads where they are installed.
local onFirstUse = {sys = 'sys', xlua = 'xlua'}
for name in ([[app array2d class compat comprehension config data Date dir file func input lapp lexer List luabalanced
      Map MultiMap operator OrderedMap path permute pretty seq Set sip stringio stringx tablex template test text types
      url utils xml]]):gmatch('%S+') do
   onFirstUse[name] = 'pl.' .. name
end

if not getmetatable(_G) then
   setmetatable(_G, {__index = function(globals, name)
      local module = onFirstUse[name]
      if not module then return nil end
      onFirstUse[name] = nil
      if package.searchpath(module, package.path) then rawset(globals, name, plainRequire(module)) end
      return rawget(globals, name)
   end})
end

-- Scripts have this from Penlight.
table.pack = table.pack or function(...) return {n = select('#', ...), ...} end -- luacheck: ignore 122 142 143

local printLevel = 5

---Sets how many levels of nested tables `print` shows; with 0 it shows only addresses.
---@param level integer
function _G.setprintlevel(level)
   assert(type(level) == 'number' and level >= 0, 'a number, zero or more, expected')
   printLevel = math.floor(level)
end

---As Lua's own, but shows what tables hold, and flushes.
function _G.print(...)
   local values, count = {...}, select('#', ...)
   for i = 1, count do
      if type(values[i]) == 'table' and printLevel > 0 then values[i] = require('trepl.show')(values[i], printLevel) end
   end
   plainPrint(unpack(values, 1, count))
   io.stdout:flush()
end

local function findScript(stem)
   for _, suffix in ipairs{'.lua', '', '/init.lua'} do
      if paths.filep(stem .. suffix) then return stem .. suffix end
   end
end

-- As a last resort a name is a path, as in `require 'data.lua'`.
table.insert(package.loaders, function(name)
   local script = findScript(name)
   return script and assert(loadfile(script))
end)

---As Lua's own, but a name that starts with a dot is a file to run, relative to the calling one.
---@param name string
---@return any
function _G.require(name)
   if type(name) ~= 'string' or name:sub(1, 1) ~= '.' then return plainRequire(name) end
   local folder = debug.getinfo(2, 'S').source:match('^@(.*/)') or ''
   return dofile(findScript(folder .. name) or findScript(name) or error(("module '%s' not found"):format(name), 2))
end

---Requires a package and copies its members into the globals.
---@param name string
---@param overwrite? boolean whether to replace globals that exist
function _G.import(name, overwrite)
   local module = require(name)
   for key, value in pairs(type(module) == 'table' and module or _G[name] or {}) do
      if overwrite or rawget(_G, key) == nil then _G[key] = value end
   end
end

return function() return require('trepl.prompt')() end
