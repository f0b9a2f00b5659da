-- What th adds to plain Lua. The module is a function that runs the prompt.

require 'torch'

local plainPrint, plainRequire = print, require

-- Penlight's modules, two rocks that th preloads where they are installed, and help.
local onFirstUse = {sys = 'sys', xlua = 'xlua', help = 'trepl.help'}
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

-- Scripts have this from Penlight: `'%d of %d' % {1, 2}`.
getmetatable('').__mod = function(format, values)
   local install = require('pl.stringx').format_operator or require('pl.text').format_operator
   install()
   return format % values
end

local printLevel = 5
_G.print_old = plainPrint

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

local function findFile(stem)
   for _, suffix in ipairs{'.lua', '', '.th', '.net', '.json', '.so', '/init.lua'} do
      if paths.filep(stem .. suffix) then return stem .. suffix end
   end
end

---The value of a file: a checkpoint's or a JSON file's contents, or what a library or a script returns.
local function valueOf(file, ...)
   local kind = paths.extname(file)
   if kind == 'th' or kind == 'net' then return torch.load(file) end
   if kind == 'json' then return plainRequire('cjson').decode(assert(plainRequire('pl.utils').readfile(file))) end
   if kind == 'so' then return assert(package.loadlib(file, 'luaopen_' .. paths.basename(file, 'so')))(...) end
   return assert(loadfile(file))(...)
end

-- As a last resort a name is a path, as in `require 'data.lua'`.
table.insert(package.loaders, function(name)
   local file = findFile(name)
   return file and function(...) return valueOf(file, ...) end
end)

---As Lua's own, but a name that starts with a dot is a file to run, relative to the calling one.
---@param name string
---@return any
function _G.require(name)
   if type(name) ~= 'string' or name:sub(1, 1) ~= '.' then return plainRequire(name) end
   local folder = debug.getinfo(2, 'S').source:match('^@(.*/)') or ''
   return valueOf(findFile(folder .. name) or findFile(name) or error(("module '%s' not found"):format(name), 2))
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

---Reports globals that are made, or read before they are made, as `th -g` does.
---@param fatal? boolean whether a report is an error
function _G.monitor_G(fatal)
   require('trepl.monitor')(fatal)
end

local ownGlobals = {}

---Lists the globals that the user has made, or all of them.
---@param all? boolean
function _G.who(all)
   require('trepl.who')(ownGlobals, all)
end

---Opens the prompt.
function _G.repl()
   return require('trepl.prompt')()
end

for name in pairs(_G) do ownGlobals[name] = true end

return _G.repl
