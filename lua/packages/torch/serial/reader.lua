-- Reads Lua values in Torch7's format. Nothing in the file is taken on trust.

local ffi = require 'ffi'
local classes = require 'torch.serial.classes'
local placeholder = require 'torch.serial.placeholder'
local stream = require 'torch.serial.stream'

local tags, descend = stream.tags, stream.descend
local File = torch.getmetatable('torch.File')
local readInt, readDouble, readChar = File.readInt, File.readDouble, File.readChar

local SHORT_STRING = 64
local MAX_NATIVE_DEPTH = 200 -- read methods written in C nest on the C stack

local function readCount(file)
   local count = readInt(file)
   if count < 0 then error(('a negative length, %d'):format(count), 0) end
   return count
end

-- Most strings are keys and class names, so each short length has a storage. These belong to the file: shared ones
-- would be gone when a finaliser reads while Lua closes, as that of a pool of threads does.
local function readBytes(state)
   local file = state.file
   local length = readCount(file)
   if length == 0 then return '' end
   if length > SHORT_STRING then
      if length > (state.size or length) then error('read error: a text is larger than the file', 0) end
      return readChar(file, length):string()
   end
   local buffer = state.buffers[length]
   if not buffer then
      local storage = torch.CharStorage(length)
      buffer = {storage = storage, data = storage:data()}
      state.buffers[length] = buffer
   end
   return ffi.string(buffer.data, readChar(file, buffer.storage))
end

local function remember(state, index, value)
   if index and not state.force then state.readObjects[index] = value end
   return value
end

local readValue

---Checks a table whose entries are about to be copied. Copying one many times would take quadratic time and memory.
local function ownTable(state, value, what)
   if type(value) ~= 'table' then error(('expected a table of %s, found a %s'):format(what, type(value)), 0) end
   if state.copied[value] then error(('two objects share one table of %s'):format(what), 0) end
   if not state.force then state.copied[value] = true end
   return value
end

local function setFields(state, object, fields)
   for key, value in next, ownTable(state, fields, 'fields') do object[key] = value end
end
jit.off(setFields) -- see torch.safe_pairs

local function readTable(state, depth, index)
   local entries = remember(state, index, {})
   for _ = 1, readCount(state.file) do
      local key = readValue(state, depth)
      if key == nil or key ~= key then error('a table key is nil or NaN', 0) end
      entries[key] = readValue(state, depth)
   end
   return entries
end

---The function that `code` holds, or nil, the code to keep, and the reason why it cannot run.
local function revive(state, code)
   local marked = code:sub(1, #placeholder.MARK) == placeholder.MARK
   if marked then code = code:sub(#placeholder.MARK + 1) end
   local trusted = state.trusted
   if trusted == nil then trusted = (state.inMemory and not marked) or os.getenv('TORCH_TRUST_FILES') == '1' end
   if not trusted then return nil, code, placeholder.UNTRUSTED end
   local closure, problem = loadstring(code, '=stored function')
   return closure, code, problem and 'this function was saved by another version of Lua, so it cannot run: ' .. problem
end

local function readUpvalues(state, depth, tag)
   local upvalues = {}
   for i, entry in ipairs(ownTable(state, readValue(state, depth), 'upvalues')) do
      if tag ~= tags.FUNCTION then entry = {value = entry} end
      if type(entry) ~= 'table' then error('an upvalue is not described by a table', 0) end
      local id = entry.id
      if id then state.upvalueCells[id] = state.upvalueCells[id] or {} end
      upvalues[i] = {name = entry.name, value = entry.value, cell = state.upvalueCells[id]}
   end
   return upvalues
end

local function readFunction(state, depth, index, tag)
   local closure, code, reason = revive(state, readBytes(state))
   if not closure then
      local stored = {code = code, reason = reason, upvalues = {}}
      closure = remember(state, index, placeholder.new(stored))
      stored.upvalues = readUpvalues(state, depth, tag)
      return closure
   end
   remember(state, index, closure)
   for i, upvalue in ipairs(readUpvalues(state, depth, tag)) do
      local cell = upvalue.cell
      debug.setupvalue(closure, i, upvalue.value)
      if cell and cell.owner then
         debug.upvaluejoin(closure, i, cell.owner, cell.slot)
      elseif cell then
         cell.owner, cell.slot = closure, i
      end
   end
   return closure
end

local function readInstance(state, depth, index)
   local file = state.file
   local storedName = readBytes(state)
   local version = tonumber(storedName:match('^V (.*)')) -- the oldest files have none
   if version then storedName = readBytes(state) end

   local factory, read, finish = (state.resolve or classes.resolve)(storedName)
   local object = remember(state, index, factory(file))
   local class = torch.getmetatable(torch.typename(object) or '')
   read = read or class and stream.method(class, '__read', 'read')
   if read then
      local nativeDepth = state.nativeDepth
      if nativeDepth > MAX_NATIVE_DEPTH then error('tensors or other C objects are nested too deep', 0) end
      state.depth, state.nativeDepth = depth, type(object) == 'userdata' and nativeDepth + 1 or nativeDepth
      if state.size and type(object) == 'userdata' and torch.isStorage(object) then
         read(object, file, version or 0, state.size)
      else
         read(object, file, version or 0)
      end
      state.nativeDepth = nativeDepth
   elseif type(object) == 'table' then
      setFields(state, object, readValue(state, depth))
   else
      error(('Cannot load object class <%s>'):format(storedName), 0)
   end
   if finish then finish(object) end
   return object
end

local BODY_READERS = {
   [tags.TABLE] = readTable, [tags.OBJECT] = readInstance,
   [tags.FUNCTION] = readFunction, [tags.OLD_FUNCTION] = readFunction,
}

function readValue(state, depth)
   local file = state.file
   local tag = readInt(file)
   if tag == tags.STRING then return readBytes(state) end
   if tag == tags.NUMBER then return readDouble(file) end
   if tag == tags.BOOLEAN then return readInt(file) == 1 end
   if tag == tags.NIL then return nil end
   if tag == tags.OLDEST_FUNCTION then return descend(readFunction, state, depth, nil, tag) end
   local readBody = BODY_READERS[tag] or error(('unknown object, with tag %d'):format(tag), 0)
   local index = readInt(file)
   return not state.force and state.readObjects[index] or descend(readBody, state, depth, index, tag)
end

---@param file torch.File
---@return any
local function read(file)
   local state = stream.of(file)
   local depth, nativeDepth = state.depth, state.nativeDepth
   state.file = file
   local ok, result = pcall(readValue, state, depth)
   state.depth, state.nativeDepth = depth, nativeDepth
   if ok then return result end
   if depth == 0 and type(result) == 'string' then
      result = result:gsub('^%S*reader%.lua:%d+: ', '') -- the place in the file says more
      local known, position = pcall(File.position, file) -- a pipe has none
      if known then result = ('%s (at offset %d)'):format(result, position - 1) end
   end
   error(result, 0)
end

---@param file torch.File
---@param object table
local function readFields(file, object)
   setFields(stream.of(file), object, file:readObject())
end

return {read = read, readFields = readFields}
