-- File names and directories.

local system = require 'libpaths'

---@class paths
---@field filep fun(path: string): boolean
---@field dirp fun(path: string): boolean
---@field dir fun(path: string): string[]?
---@field cwd fun(): string
---@field execdir fun(): string
---@field mkdir fun(path: string): true?, string?, integer?
---@field rmdir fun(path: string): true?, string?, integer?
---@field tmpname fun(): string
---@field uname fun(): string, string, string
local paths = {home = os.getenv('HOME') or '.'}
for name, native in pairs(system) do paths[name] = native end

-- Numbers are accepted wherever a name is, as in Lua's own libraries.
local function checkName(value, position, caller)
   if type(value) == 'string' or type(value) == 'number' then return tostring(value) end
   error(("bad argument #%d to '%s' (string expected, got %s)"):format(position, caller, type(value)), 3)
end

---The last component of a path, less the extension `suffix` if it has that one.
---@param path string
---@param suffix? string with or without its dot
---@return string
function paths.basename(path, suffix)
   local name = checkName(path, 1, 'basename'):match('([^/]*)/*$')
   local extension = '.' .. checkName(suffix or '', 2, 'basename'):gsub('^%.', '')
   if extension ~= '.' and name:sub(-#extension) == extension then return name:sub(1, -#extension - 1) end
   return name
end

---@param path string
---@return string
function paths.dirname(path)
   path = checkName(path, 1, 'dirname')
   return path:match('^(.*[^/])/+[^/]') or path:match('^/') or '.'
end

---What follows the last dot of the last component.
---@param path string
---@return string?
function paths.extname(path)
   return checkName(path, 1, 'extname'):match('%.([^./]*)$')
end

---The absolute path reached by following each argument in turn from the current directory. Links are not resolved.
---@param ... string
---@return string
function paths.concat(...)
   local joined = ''
   for position = 1, select('#', ...) do
      local path = checkName(select(position, ...), position, 'concat')
      joined = path:find('^/') and path or ((position > 1 and joined .. '/' or './') .. path)
   end
   if not joined:find('^/') then joined = assert(system.cwd()) .. '/' .. joined end

   local components = {}
   for component in joined:gmatch('[^/]+') do
      if component == '..' then
         table.remove(components)
      elseif component ~= '.' then
         table.insert(components, component)
      end
   end
   return '/' .. table.concat(components, '/')
end

---Iterates over the names in a directory, "." and ".." included; over nothing if it cannot be read.
---@param directory string
---@param filter? string|fun(name: string): any a pattern to find in the name, or a test
---@return fun(): string?
function paths.files(directory, filter)
   local keep = filter
   if not filter or type(filter) == 'string' then
      keep = function(name) return name:find(filter or '') end
   elseif type(filter) ~= 'function' then
      error(("bad argument #2 to 'files' (function or string expected, got %s)"):format(type(filter)), 2)
   end
   local names, position = system.dir(directory) or {}, 0
   return function()
      repeat position = position + 1 until not names[position] or keep(names[position])
      return names[position]
   end
end

local function entries(directory, isWanted)
   return paths.files(directory, function(name)
      return name ~= '.' and name ~= '..' and isWanted(directory .. '/' .. name)
   end)
end

---@param directory string
---@return fun(): string? names of its subdirectories
function paths.iterdirs(directory)
   return entries(directory, system.dirp)
end

---@param directory string
---@return fun(): string? names of its files
function paths.iterfiles(directory)
   return entries(directory, system.filep)
end

---Removes a file, or a directory with all that it holds. A link is removed, never followed.
---@param path string
---@param confirmation 'yes'
---@return true?, string?, integer?
function paths.rmall(path, confirmation)
   if confirmation ~= 'yes' then return nil, "missing second argument ('yes')" end
   return system.rmall((checkName(path, 1, 'rmall'):gsub('([^/])/+$', '%1')))
end

---The calling script's absolute path, or that of `relative` beside it. With no script, it returns `relative`.
---@param relative? string
---@param depth? integer the stack level of the script; 2, the default, is the caller
---@return string?
function paths.thisfile(relative, depth)
   local frame = debug.getinfo(depth or 2, 'S')
   local script = frame and frame.source:match('^@(.+)')
   if not script then return relative end
   return relative and paths.concat(script, '..', relative) or paths.concat(script)
end

---Runs a file named relative to the calling script.
---@param file string
---@param depth? integer as for `thisfile`
---@return any ...
function paths.dofile(file, depth)
   return dofile(paths.thisfile(checkName(file, 1, 'dofile'), (depth or 2) + 1))
end

---Like `require` for a C module, and makes its symbols available to libraries loaded later.
---@param name string
---@return any
function paths.require(name)
   local library = not package.loaded[name] and package.searchpath(name, package.cpath)
   if library then assert(package.loadlib(library, '*')) end
   return require(name)
end

---The path of the first of the named programs that is in a directory of PATH.
---@param ... string
---@return string?
function paths.findprogram(...)
   for _, program in ipairs{...} do
      for directory in (os.getenv('PATH') or '.'):gmatch('[^:]+') do
         local candidate = paths.concat(directory, program)
         if system.filep(candidate) then return candidate end
      end
   end
   return nil
end

---@return nil
function paths.is_win()
   return nil
end
paths.is_mac = paths.is_win

---Always an error.
function paths.getregistryvalue()
   error('the registry exists only on Windows', 2)
end

-- This file is <prefix>/share/lua/5.1/paths/init.lua.
paths.install_prefix = paths.thisfile('../../../..')
for name, folder in pairs{bin = 'bin', lib = 'lib', include = 'include', share = 'share', man = 'share/man',
                          hlp = 'share/doc', html = 'share/doc', cmake = 'share/cmake/torch',
                          lua_path = 'share/lua/5.1', lua_cpath = 'lib/lua/5.1'} do
   paths['install_' .. name] = paths.concat(paths.install_prefix, folder)
end

rawset(_G, 'paths', paths)
return paths
