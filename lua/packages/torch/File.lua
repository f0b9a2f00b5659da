-- Objects in files: the File methods, and torch.save and its relatives. The work is in torch.serial.*,
-- which loads on first use.

---@class torch.File
local File = torch.getmetatable('torch.File')

local serial = setmetatable({}, {__index = function(loaded, name)
   loaded[name] = require('torch.serial.' .. name)
   return loaded[name]
end})

---@param value any written as 1 if true and 0 if not
function File:writeBool(value)
   self:writeInt(value and 1 or 0)
end

---@return boolean
function File:readBool()
   return self:readInt() == 1
end

---Chooses whether an object met twice is stored once. If not, cycles cannot be written.
---@param enabled boolean
---@return torch.File self
function File:referenced(enabled)
   serial.stream.of(self).force = not enabled
   return self
end

---@return boolean
function File:isReferenced()
   return not serial.stream.of(self).force
end

---Chooses whether functions read from this file can run. By default only those from memory files can.
---@param enabled boolean
---@return torch.File self
function File:trusted(enabled)
   serial.stream.of(self).trusted = enabled and true or false
   return self
end

---@param object any
---@return integer? tag the object's tag in the format, or nil if it cannot be written
function File:isWritableObject(object)
   return (serial.writer.tagOf(object))
end

---@param object any
---@param name? string what error messages call the object
---@param hook? fun(object: any): any gives what to write in place of each object
function File:writeObject(object, name, hook)
   serial.writer.write(self, object, name, hook)
end

---@return any
function File:readObject()
   return serial.reader.read(self)
end

---Reads a table and copies its entries into an object; for `read` methods.
---@param object table
function File:readFields(object)
   serial.reader.readFields(self, object)
end

local WRITE_MODES = {binary = true, ascii = true}
local READ_MODES = {binary = true, ascii = true, b32 = true, b64 = true}

local function checkFlag(value, name)
   if value ~= nil and type(value) ~= 'boolean' then error('true or false (or nil) expected for ' .. name, 3) end
end

local function checkedMode(mode)
   if mode and not WRITE_MODES[mode] then error('"binary" or "ascii" (or nil) expected for mode', 3) end
   return mode or 'binary'
end

local function checkedPath(path)
   if type(path) ~= 'string' and type(path) ~= 'number' then error('a file name expected, got ' .. type(path), 3) end
   return tostring(path)
end

---Writes an object to a file. If that fails, what the file held before is still there.
---@param path string
---@param object any
---@param mode? 'binary'|'ascii'
---@param referenced? boolean see `File:referenced`; true by default
function torch.save(path, object, mode, referenced)
   checkFlag(referenced, 'referenced')
   serial.save(checkedPath(path), object, checkedMode(mode), referenced ~= false)
end

---Reads the first object in a file, whose encoding it recognises.
---@param path string
---@param mode? 'binary'|'ascii'|'b32'|'b64' the last two fix the width of a long
---@param referenced? boolean as it was when the file was saved
---@param trusted? boolean whether stored functions can run
---@return any
function torch.load(path, mode, referenced, trusted)
   if mode and not READ_MODES[mode] then error('"binary", "b32", "b64" or "ascii" (or nil) expected for mode', 2) end
   checkFlag(referenced, 'referenced')
   checkFlag(trusted, 'trusted')
   if trusted == nil then trusted = os.getenv('TORCH_TRUST_FILES') == '1' end
   return serial.load(checkedPath(path), mode, {referenced = referenced ~= false, trusted = trusted})
end

torch.saveobj, torch.loadobj = torch.save, torch.load

---@param object any
---@param mode? 'binary'|'ascii'
---@return torch.Storage bytes a CharStorage
function torch.serializeToStorage(object, mode)
   local file = torch.MemoryFile()
   file[checkedMode(mode)](file):writeObject(object)
   local bytes = file:storage()
   file:close()
   return bytes:resize(bytes:size() - 1) -- a memory file ends with a zero of its own
end

---@param object any
---@param mode? 'binary'|'ascii'
---@return string
function torch.serialize(object, mode)
   return torch.serializeToStorage(object, mode):string()
end

local function readFromMemory(bytes, size, mode)
   local file = serial.stream.memoryFile(bytes, size)
   local object = file[checkedMode(mode)](file):readObject()
   file:close()
   return object
end

---@param bytes torch.Storage a CharStorage
---@param mode? 'binary'|'ascii'
---@return any
function torch.deserializeFromStorage(bytes, mode)
   if torch.typename(bytes) ~= 'torch.CharStorage' then error('a CharStorage expected', 2) end
   local object = readFromMemory(bytes:data(), bytes:size(), mode)
   return bytes and object -- the mention keeps the memory alive until here
end

---@param bytes string
---@param mode? 'binary'|'ascii'
---@return any
function torch.deserialize(bytes, mode)
   if type(bytes) ~= 'string' then error('a string expected', 2) end
   return readFromMemory(bytes, #bytes, mode)
end
