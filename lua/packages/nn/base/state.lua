-- Walks the fields of a module or criterion to convert, clear or copy them.
local support = require 'nn.support'

---@class nn.state
local state = {}

local none = {}

---@type table<string, string> the shorthand methods for `type`, such as `model:float()`
state.conversions = {
   float = 'torch.FloatTensor', double = 'torch.DoubleTensor', half = 'torch.HalfTensor',
   cuda = 'torch.CudaTensor', cudaDouble = 'torch.CudaDoubleTensor', cudaHalf = 'torch.CudaHalfTensor',
}

local hostTypes = {
   ['torch.CudaTensor'] = 'torch.FloatTensor',
   ['torch.CudaDoubleTensor'] = 'torch.DoubleTensor',
   ['torch.CudaHalfTensor'] = 'torch.HalfTensor',
}

---The type that tensors saved as `savedType` have once loaded: without cutorch, GPU tensors arrive on the CPU.
---@param savedType? string
---@return string?
function state.loadedType(savedType)
   return not package.loaded.cutorch and hostTypes[savedType] or savedType
end

---Calls a function while some fields of an object hold other values, and restores them even if it fails.
---@param object table
---@param fields table<string, any> false stands for nil
---@param call function
---@param ... any its arguments
function state.withFields(object, fields, call, ...)
   for key, value in pairs(fields) do
      fields[key], object[key] = object[key] or false, value or nil
   end
   local ok, problem = pcall(call, ...)
   for key, value in pairs(fields) do
      object[key] = value or nil
   end
   if not ok then error(problem, 0) end
end

local function isLayer(value)
   return type(value) == 'table' and (torch.isTypeOf(value, 'nn.Module') or torch.isTypeOf(value, 'nn.Criterion'))
end

local function visitInner(object, twin, visit)
   local seen = {}
   local function offer(value, counterpart)
      if not seen[value] and isLayer(value) then
         seen[value] = true
         visit(value, counterpart)
      end
   end
   for key, value in pairs(object) do
      if support.isTable(value) then
         local others = type(twin[key]) == 'table' and twin[key] or none
         for index, item in pairs(value) do
            if type(item) == 'table' then offer(item, others[index]) end
         end
      elseif type(value) == 'table' and key ~= object._referenceField then
         offer(value, twin[key])
      end
   end
end

local entered = {}

---Calls `visit` once for each module or criterion that the object holds in a field, or in a table in a field.
---A reference back to a module whose walk is under way ends there.
---@param object table
---@param twin? table an object of the same structure
---@param visit fun(inner: table, counterpart: table?) also gets what the twin holds in the same place
function state.eachInner(object, twin, visit)
   entered[object] = true
   local ok, problem = pcall(visitInner, object, twin or none, function(inner, counterpart)
      if not entered[inner] then visit(inner, counterpart) end
   end)
   entered[object] = nil
   if not ok then error(problem, 0) end
end

local function holdsIndices(value)
   local name = torch.typename(value)
   return name and (name:find('LongTensor$') or name:find('ByteTensor$'))
end

---@param object table
---@param tensorType string
---@param cache? table
function state.convert(object, tensorType, cache)
   if not torch.getmetatable(tensorType) then
      support.fail(object, 'cannot convert to the unknown type %s', tensorType)
   end
   cache = cache or {}
   local scratch = object._scratchFields or none
   for key, value in pairs(object) do
      if not (scratch[key] and holdsIndices(value)) then
         object[key] = nn.utils.recursiveType(value, tensorType, cache)
      end
   end
end

---Empties the declared scratch fields, and clears every inner module and criterion.
---@param object table
function state.clear(object)
   for key in pairs(object._scratchFields or none) do
      support.release(object, key)
   end
   state.eachInner(object, nil, function(inner) inner:clearState() end)
end

-- For each file that a sharing copy is being written to: the field names, and the tensors left out.
local sharing = setmetatable({}, {__mode = 'k'})

---Fails unless a field that has just been read is a contiguous tensor, and so no larger than the file. A `read` method
---checks what it computes with.
---@param module nn.Module
---@param key string
---@return torch.Tensor
function state.storedTensor(module, key)
   local value = module[key]
   if not (torch.isTensor(value) and value:isContiguous()) then support.fail(module, 'the saved %s is damaged', key) end
   return value
end

---@param file torch.File
---@return boolean whether some tensors in it are left empty, to be shared with the original
function state.isSharing(file)
   return sharing[file] ~= nil
end

---The fields of a module as they are to be written to a file.
---@param module nn.Module
---@param file torch.File
---@return table
function state.fields(module, file)
   local fields, shared = {}, sharing[file]
   for key, value in pairs(module) do
      if shared and shared.names[key] then
         if not torch.isTensor(value) then support.fail(module, 'the shared field %s is not a tensor', key) end
         shared.standIns[value] = shared.standIns[value] or value.new()
         value = shared.standIns[value]
      end
      fields[key] = value
   end
   return fields
end

---A deep copy in which the named fields of every module, however deep, view the original's memory.
---@generic T
---@param object T
---@param ... string
---@return T
function state.copy(object, ...)
   local file = torch.MemoryFile('rw'):binary()
   local names, standIns = {}, {}
   for _, name in ipairs{...} do names[name] = true end
   sharing[file] = {names = names, standIns = standIns}
   file:writeObject(object)

   -- The file remembers what it has written, so reading this list back yields the copy's own tensors.
   local originals, blanks = {}, {}
   for original, blank in pairs(standIns) do
      originals[#originals + 1], blanks[#blanks + 1] = original, blank
   end
   file:writeObject(blanks)
   file:seek(1)
   local copy = file:readObject()
   for i, blank in ipairs(file:readObject()) do blank:set(originals[i]) end
   file:close()
   return copy
end

return state
