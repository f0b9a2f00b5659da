-- Functions over nested tables of tensors.
local support = require 'nn.support'

---@alias nn.Nested torch.Tensor|table a tensor, or a table of nested values

---@class nn.utils
local utils = {}
nn.utils = utils

local isPlainTable = support.isTable

local function expectTensor(value)
   if not torch.isTensor(value) then
      error('expecting a tensor or nested tables of tensors, got ' .. torch.type(value), 3)
   end
   return value
end

local function convertTensor(tensor, tensorType, cache)
   local converted = torch.getmetatable(tensorType).new()
   local storage = tensor:storage()
   if storage then
      local key = torch.pointer(storage)
      if not cache[key] then
         cache[key] = torch.getmetatable((tensorType:gsub('Tensor', 'Storage'))).new(storage:size())
         if storage:size() > 0 then cache[key]:copy(storage) end
      end
      converted:set(cache[key], tensor:storageOffset(), tensor:size(), tensor:stride())
   end
   return converted
end

---Converts every tensor within a value. Tensors that share memory still do, across all calls given one cache.
---@generic T
---@param value T
---@param tensorType string
---@param cache? table maps old tensors, and the addresses of old storages, to their conversions
---@return T
function utils.recursiveType(value, tensorType, cache)
   cache = cache or {}
   if isPlainTable(value) then
      for key, item in pairs(value) do
         value[key] = utils.recursiveType(item, tensorType, cache)
      end
   elseif type(value) == 'table' then
      if torch.isTypeOf(value, 'nn.Module') or torch.isTypeOf(value, 'nn.Criterion') then
         value:type(tensorType, cache)
      end
   elseif torch.isTensor(value) and torch.typename(value) ~= tensorType then
      cache[value] = cache[value] or convertTensor(value, tensorType, cache)
      assert(torch.typename(cache[value]) == tensorType, 'the tensor cache was filled for another type')
      return cache[value]
   end
   return value
end

-- Sizes `target` like `source` and calls the named tensor method on each pair. Without one, surplus entries go.
local function mirror(target, source, method)
   if isPlainTable(source) then
      target = isPlainTable(target) and target or {target}
      for key, item in pairs(source) do
         target[key] = mirror(target[key], item, method)
      end
      for key in pairs(target) do
         if not (method or source[key]) then target[key] = nil end
      end
      return target
   end
   expectTensor(source)
   target = support.resizeAs(torch.isTensor(target) and target or source.new(), source)
   return method and target[method](target, source) or target
end

---@param target? nn.Nested
---@param source nn.Nested
---@return nn.Nested target with the structure and sizes of the source
---@return nn.Nested source
function utils.recursiveResizeAs(target, source)
   return mirror(target, source), source
end

---@param target? nn.Nested
---@param source nn.Nested
---@param async? boolean copy with `copyAsync`
---@return nn.Nested target
---@return nn.Nested source
function utils.recursiveCopy(target, source, async)
   return mirror(target, source, async and 'copyAsync' or 'copy'), source
end

---@param target nn.Nested
---@param value number
---@return nn.Nested target
function utils.recursiveFill(target, value)
   if not isPlainTable(target) then return expectTensor(target):fill(value) end
   for _, item in pairs(target) do
      utils.recursiveFill(item, value)
   end
   return target
end

---Adds `scale * source` to the target.
---@param target nn.Nested
---@param scale number?
---@param source nn.Nested
---@return nn.Nested target
---@return nn.Nested source
---@overload fun(target: nn.Nested, source: nn.Nested): nn.Nested, nn.Nested
function utils.recursiveAdd(target, scale, source)
   if not source then scale, source = 1, scale end
   if not isPlainTable(source) then
      return expectTensor(target):add(scale or 1, expectTensor(source)), source
   end
   target = isPlainTable(target) and target or {target}
   for key, item in pairs(source) do
      utils.recursiveAdd(target[key], scale, item)
   end
   return target, source
end

---Views a tensor of any layout with one more dimension, of size one.
---@param view torch.Tensor receives the result
---@param tensor torch.Tensor
---@param dimension? integer where the new one goes; first by default
---@return torch.Tensor
---@overload fun(tensor: torch.Tensor, dimension?: integer): torch.Tensor
function utils.addSingletonDimension(view, tensor, dimension)
   if not dimension and not torch.isTensor(tensor) then
      view, tensor, dimension = expectTensor(view).new(), view, tensor
   end
   expectTensor(view)
   dimension = dimension or 1
   local rank = expectTensor(tensor):dim()
   if dimension % 1 ~= 0 or dimension < 1 or dimension > rank + 1 then
      error(('invalid dimension: %s, for a tensor of %d dimensions'):format(dimension, rank), 2)
   end
   local size, stride = torch.LongStorage(rank + 1), torch.LongStorage(rank + 1)
   size[dimension], stride[dimension] = 1, 1
   for from = 1, rank do
      local to = from < dimension and from or from + 1
      size[to], stride[to] = tensor:size(from), tensor:stride(from)
   end
   return view:set(tensor:storage(), tensor:storageOffset(), size, stride)
end

---Views a tensor with new sizes, copying it first if it is not contiguous.
---@param result? torch.Tensor
---@param tensor torch.Tensor
---@param ... integer|torch.LongStorage
---@return torch.Tensor result
function utils.contiguousView(result, tensor, ...)
   -- The copy never goes into the result's memory, which may be an earlier caller's.
   return (result or tensor.new()):view(tensor:contiguous(), ...)
end

---Empties the named fields: a tensor in place, a table by replacing it, anything else by removing it.
---@generic T
---@param object T
---@param ... string|string[] field names, or one list of them
---@return T object
function utils.clear(object, ...)
   local first = ...
   for _, name in ipairs(type(first) == 'table' and first or {...}) do
      local value = object[name]
      if torch.isTensor(value) then
         value:set()
      elseif value then
         object[name] = isPlainTable(value) and {} or nil
      end
   end
   return object
end

return utils
