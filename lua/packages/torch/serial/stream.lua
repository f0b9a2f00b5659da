-- What reading and writing share: the format's tags, the state that a file keeps, and deep recursion.

local ffi = require 'ffi'

local stream = {}

stream.tags = {
   NIL = 0, NUMBER = 1, STRING = 2, TABLE = 3, OBJECT = 4, BOOLEAN = 5,
   OLDEST_FUNCTION = 6, -- has no index, and its upvalues are a plain list
   OLD_FUNCTION = 7, -- has an index
   FUNCTION = 8, -- and its upvalues are {name, id, value}
}

local MAX_DEPTH = 100000
local LEVELS_PER_STACK = 250

---@class torch.serial.State
---@field writeObjects table<any, integer> the index of each object written so far
---@field readObjects table<integer, any> the object read under each index
---@field force? boolean whether objects are stored each time that they are met
---@field trusted? boolean
---@field size? integer the length of the file, where it is known
---@field resolve? function takes the place of `classes.resolve`
---@field inMemory boolean
---@field depth integer the nesting at which a class's own read or write method is running, else 0

---The state of a file, which lives as long as the file does.
---@param file torch.File
---@return torch.serial.State
function stream.of(file)
   local state = torch.getenv(file)
   if not rawget(state, 'writeObjects') then
      state = {
         writeObjects = {}, written = 0, alive = {}, names = {}, upvalueIds = {}, upvalueCount = 0,
         readObjects = {}, buffers = {}, copied = {}, upvalueCells = {}, nativeDepth = 0,
         depth = 0, inMemory = torch.typename(file) == 'torch.MemoryFile',
      }
      torch.setenv(file, state)
   end
   return state
end

---Calls `visit(state, depth + 1, ...)`. A Lua stack holds a few thousand levels, so deep graphs move on to new ones.
---@param visit fun(state: torch.serial.State, depth: integer, ...): any
---@param state torch.serial.State
---@param depth integer
---@return any
function stream.descend(visit, state, depth, a, b, c)
   depth = depth + 1
   if depth % LEVELS_PER_STACK ~= 0 then return visit(state, depth, a, b, c) end
   if depth > MAX_DEPTH then error(('objects are nested more than %d deep'):format(MAX_DEPTH), 0) end
   local ok, result = coroutine.resume(coroutine.create(visit), state, depth, a, b, c)
   if not ok then error(result, 0) end
   return result
end

---A class's own way to `read` or `write` its objects, if it has one.
---@param class table
---@param preferred string
---@param plain string
---@return function?
function stream.method(class, preferred, plain)
   local method = class[preferred] or class[plain]
   return type(method) == 'function' and method or nil
end

---A memory file for reading a copy of some bytes.
---@param bytes string|ffi.cdata*
---@param size integer
---@return torch.File
function stream.memoryFile(bytes, size)
   local storage = torch.CharStorage(size + 1)
   ffi.copy(storage:data(), bytes, size)
   storage[size + 1] = 0
   return torch.MemoryFile(storage, 'r')
end

return stream
