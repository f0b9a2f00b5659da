-- Loads Rekindle's own packages from bytecode, since parsing them is a third of th's start.
--
-- Installing writes NAME.luac beside NAME.lua: the source, then its bytecode. That is used only while the source is
-- still the same, so editing or replacing an installed file works as ever.

local precompiled = {}

precompiled.PACKAGES = {torch = true, nn = true, paths = true, rekindle = true, trepl = true}

-- Bytecode starts with a signature, a version and flags, and then its file's name: a length, in groups of seven bits,
-- and the text. The name is filled in on loading, so that the tree can move.
local HEADER_SIZE = 5
local SEPARATOR = '\0' .. jit.version .. '\0'

local function contents(path)
   local file = io.open(path, 'rb')
   if not file then return nil end
   local bytes = file:read('*a')
   file:close()
   return bytes
end

local function encodedLength(length)
   if length < 128 then return string.char(length) end
   return string.char(length % 128 + 128) .. encodedLength(math.floor(length / 128))
end

---@param path string a source file
function precompiled.write(path)
   local source = assert(contents(path))
   local code = string.dump(assert(loadstring(source, '')))
   assert(code:byte(HEADER_SIZE + 1) == 0, 'this LuaJIT has another format of bytecode')
   local file = assert(io.open(path .. 'c', 'wb'))
   assert(file:write(source, SEPARATOR, code))
   assert(file:close())
end

---An entry for `package.loaders`, which leaves to the next whatever it cannot serve.
---@param name string
---@return function?
function precompiled.loader(name)
   local path = precompiled.PACKAGES[name:match('^[^.]*')] and package.searchpath(name, package.path)
   local stored = path and io.open(path .. 'c', 'rb')
   if not stored then return nil end
   local source = contents(path) or ''
   local copy, separator, header, _, code = stored:read(#source, #SEPARATOR, HEADER_SIZE, 1, '*a')
   stored:close()
   if not (code and copy == source and separator == SEPARATOR) then return nil end
   return (loadstring(header .. encodedLength(#path + 1) .. '@' .. path .. code))
end

return precompiled
