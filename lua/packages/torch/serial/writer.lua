-- Writes Lua values in Torch7's format.

local placeholder = require 'torch.serial.placeholder'
local stream = require 'torch.serial.stream'

local tags, descend = stream.tags, stream.descend
local File = torch.getmetatable('torch.File')
local writeInt, writeDouble, writeString = File.writeInt, File.writeDouble, File.writeString

local PLAIN_TAGS = {['nil'] = tags.NIL, number = tags.NUMBER, string = tags.STRING, boolean = tags.BOOLEAN}

---@param value any
---@return integer? tag nil if the value cannot be written
---@return string? className
local function tagOf(value)
   local kind = type(value)
   if PLAIN_TAGS[kind] then return PLAIN_TAGS[kind] end
   if kind == 'function' then return pcall(string.dump, value) and tags.FUNCTION or nil end
   if kind == 'table' and not getmetatable(value) then return tags.TABLE end
   local className = torch.typename(value)
   if className and torch.factory(className) then return tags.OBJECT, className end
   return kind == 'table' and tags.TABLE or nil
end

---The way from the root to the value at `depth`, for messages.
local function pathTo(state, depth)
   local parts = {}
   for level = 1, depth do
      local name = state.names[level]
      parts[level] = (type(name) == 'string' or type(name) == 'number') and name or '<?>'
   end
   return table.concat(parts, '.')
end

local function writeBytes(state, bytes)
   writeInt(state.file, #bytes)
   if #bytes > 0 then writeString(state.file, state.spaced and bytes .. '\n' or bytes) end
end

local function writeNewIndex(state)
   state.written = state.written + 1
   writeInt(state.file, state.written)
   return state.written
end

local writeValue

---@param nameOf? fun(key: any): any what messages call the value under a key
local function writeEntries(state, depth, entries, hook, nameOf)
   local count = 0
   for _ in pairs(entries) do count = count + 1 end
   writeInt(state.file, count)
   for key, value in pairs(entries) do
      writeValue(state, depth, key, nil, hook)
      if nameOf then key = nameOf(key) end
      writeValue(state, depth, value, key, hook)
   end
end

local function upvaluesOf(closure)
   local upvalues = {}
   for i = 1, debug.getinfo(closure, 'u').nups do
      local name, value = debug.getupvalue(closure, i)
      upvalues[i] = {name = name, cell = debug.upvalueid(closure, i), value = value}
   end
   return upvalues
end

local function upvalueId(state, cell)
   if cell and not state.upvalueIds[cell] then
      state.upvalueCount = state.upvalueCount + 1
      state.upvalueIds[cell] = state.upvalueCount
   end
   return state.upvalueIds[cell]
end

local function writeFunction(state, depth, closure, hook)
   local stored = placeholder.contents(closure)
   if stored then
      writeBytes(state, state.inMemory and placeholder.MARK .. stored.code or stored.code)
   else
      writeBytes(state, string.dump(closure))
   end
   local upvalues = stored and stored.upvalues or upvaluesOf(closure)
   writeInt(state.file, tags.TABLE)
   writeNewIndex(state)
   writeInt(state.file, #upvalues)
   for i, upvalue in ipairs(upvalues) do
      writeValue(state, depth, i)
      writeInt(state.file, tags.TABLE)
      writeNewIndex(state)
      local entry = {name = upvalue.name, id = upvalueId(state, upvalue.cell), value = upvalue.value}
      writeEntries(state, depth, entry, hook, function() return upvalue.name end)
   end
end

local function writeInstance(state, depth, object, hook, className)
   local class = torch.getmetatable(className)
   writeBytes(state, 'V ' .. torch.version(object))
   writeBytes(state, className)
   local write = stream.method(class, '__write', 'write')
   if write then
      state.depth = depth
      write(object, state.file)
      return
   end
   if type(object) ~= 'table' then
      error(('<%s> is a non-serializable Torch object %s'):format(className, pathTo(state, depth)), 0)
   end
   local fields = {}
   for key, value in pairs(object) do
      if tagOf(value) then
         fields[key] = value
      else
         print(('$ Warning: cannot write object field <%s> of <%s> %s'):format(key, className, pathTo(state, depth)))
      end
   end
   writeValue(state, depth, fields, className, hook)
end

local BODY_WRITERS = {[tags.TABLE] = writeEntries, [tags.FUNCTION] = writeFunction, [tags.OBJECT] = writeInstance}

function writeValue(state, depth, original, name, hook)
   local value, file = original, state.file
   if hook then value = hook(original) end
   local tag, className = tagOf(value)
   state.names[depth + 1] = name or false
   if not tag then error(('Unwritable object <%s> at %s'):format(type(value), pathTo(state, depth + 1)), 0) end

   writeInt(file, tag)
   if tag == tags.STRING then
      writeBytes(state, value)
   elseif tag == tags.NUMBER then
      writeDouble(file, value)
   elseif tag == tags.BOOLEAN then
      writeInt(file, value and 1 or 0)
   elseif tag ~= tags.NIL then
      -- Several userdata can stand for one C object.
      local kind = type(original)
      local identity = (kind == 'userdata' or kind == 'cdata') and torch.pointer(original) or original
      local index = not state.force and state.writeObjects[identity]
      if index then return writeInt(file, index) end
      index = writeNewIndex(state)
      if not state.force then state.writeObjects[identity], state.alive[index] = index, original end
      return descend(BODY_WRITERS[tag], state, depth, value, hook, className)
   end
end

---@param file torch.File
---@param value any
---@param name? string
---@param hook? fun(value: any): any
local function write(file, value, name, hook)
   local state = stream.of(file)
   local depth = state.depth
   state.file, state.spaced = file, not File.isBinary(file) and File.isAutoSpacing(file)
   local ok, problem = pcall(writeValue, state, depth, value, name, hook)
   state.depth = depth
   if not ok then error(problem, 0) end
end

return {write = write, tagOf = tagOf}
