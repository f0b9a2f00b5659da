-- The tensor methods that are built from other methods. They serve tensors of any type and device.

local newTable = require 'table.new'
local types = require 'torch.types'

local isTensor, typename, LongStorage = torch.isTensor, torch.typename, torch.LongStorage

---@class torch.Tensor
local Tensor = {isTensor = isTensor}

---Sizes given as numbers or as one LongStorage, as a list of whole numbers.
local function sizeList(caller, first, ...)
   if type(first) ~= 'number' and typename(first) == 'torch.LongStorage' then return first:totable() end
   local sizes = {first, ...}
   for i = 1, math.max(#sizes, 1) do
      if type(sizes[i]) ~= 'number' then
         error(('torch.%s: expected ([result,] tensor, numbers or a LongStorage)'):format(caller), 0)
      end
      sizes[i] = math.modf(sizes[i])
   end
   return sizes
end

---Makes `([result,] tensor, sizes...)` out of a function of a result, a tensor and a list of sizes.
local function withSizes(name, body)
   return function(first, second, ...)
      if not isTensor(first) then error(('torch.%s: expected a tensor as the first argument'):format(name), 2) end
      if type(second) ~= 'number' and isTensor(second) then return body(first, second, sizeList(name, ...)) end
      return body(first.new(), first, sizeList(name, second, ...))
   end
end

---Makes `([result,] tensor, template)` out of a function of `([result,] tensor, sizes)`.
local function withTemplate(body)
   return function(first, second, template)
      if not isTensor(template or second) then error('expected ([result,] tensor, template tensor)', 2) end
      if template then return body(first, second, template:size()) end
      return body(first, second:size())
   end
end

local function resize(tensor, sizes)
   if #sizes <= 4 then return tensor:resize(unpack(sizes)) end
   return tensor:resize(LongStorage(sizes))
end

---The tensor's class name or, given one, the tensor as that class: itself if it already is, else a copy.
---@param name? string
---@return torch.Tensor|string
function Tensor:type(name)
   local current = typename(self)
   if not name then return current end
   if name == current then return self end
   local class = torch.getmetatable(name) or error(('unknown tensor type <%s>'):format(name), 2)
   local converted = class.new()
   if self:dim() > 0 then converted:resize(self:size()):copy(self) end
   return converted
end

---@param other torch.Tensor
---@return torch.Tensor
function Tensor:typeAs(other)
   if not typename(other) then error('typeAs: expected a tensor', 2) end
   return self:type(other:type())
end

---@return torch.Tensor tensor of the default type
function Tensor:real()
   return self:type(torch.getdefaulttensortype())
end

for name in pairs(types) do
   local class = 'torch.' .. name .. 'Tensor'
   Tensor[name:lower()] = function(self) return self:type(class) end
end

---Replaces the size given as -1, if any, by the one that makes `count` elements.
local function inferSize(sizes, count)
   local known, open = 1, nil
   for i = 1, #sizes do
      if sizes[i] ~= -1 then
         known = known * sizes[i]
      elseif open then
         error('Only one of torch.view dimensions can be -1.', 0)
      else
         open = i
      end
   end
   if not open then return end
   if count % known ~= 0 then error('The number of covered elements is not a multiple of all elements.', 0) end
   sizes[open] = count / known
end

local function elementCount(sizes)
   local count = 0
   for i = 1, #sizes do
      if sizes[i] <= 0 then break end
      count = math.max(count, 1) * sizes[i]
   end
   return count
end

---`([result,] tensor, sizes...)`: the elements of a contiguous tensor in another shape. One size may be -1.
---@type fun(...): torch.Tensor
Tensor.view = withSizes('view', function(result, tensor, sizes)
   local count = tensor:nElement()
   inferSize(sizes, count)
   if not tensor:isContiguous() then error('torch.view: expecting a contiguous tensor', 0) end
   if elementCount(sizes) ~= count then
      error(('Wrong size for view. Input size: %s. Output size: %s'):format(
         table.concat(tensor:size():totable(), 'x'), table.concat(sizes, 'x')), 0)
   end
   return resize(result:set(tensor), sizes)
end)

---`([result,] tensor, sizes...)`: a view in which dimensions of size one are repeated without copying.
---@type fun(...): torch.Tensor
Tensor.expand = withSizes('expand', function(result, tensor, sizes)
   if #sizes ~= tensor:dim() then error('the number of dimensions provided must equal tensor:dim()', 0) end
   if #sizes == 0 then return result:set(tensor) end
   local size, stride = tensor:size(), tensor:stride()
   for i = 1, #sizes do
      local current = size[i]
      if current == 1 then
         size[i], stride[i] = sizes[i], 0
      elseif current ~= sizes[i] then
         error('incorrect size: only supporting singleton expansion (size=1)', 0)
      end
   end
   return result:set(tensor:storage(), tensor:storageOffset(), size, stride)
end)

---@type fun(first: torch.Tensor, second: torch.Tensor, template?: torch.Tensor): torch.Tensor
Tensor.viewAs = withTemplate(Tensor.view)
---@type fun(first: torch.Tensor, second: torch.Tensor, template?: torch.Tensor): torch.Tensor
Tensor.expandAs = withTemplate(Tensor.expand)

---`([result,] tensor, counts...)`: copies of the tensor, tiled so many times along each dimension.
---@type fun(...): torch.Tensor
Tensor.repeatTensor = withSizes('repeatTensor', function(result, tensor, counts)
   local added = #counts - tensor:dim()
   if added < 0 then
      error('Number of dimensions of repeat dims can not be smaller than number of dimensions of tensor', 0)
   end
   if tensor:dim() == 0 then error('torch.repeatTensor: the tensor is empty', 0) end
   -- The source is seen with each dimension split in two: the copies, at stride zero, and the original.
   local shape, size, stride = {}, {}, {}
   for i, count in ipairs(counts) do
      if count < 1 then error('torch.repeatTensor: counts must be positive', 0) end
      local extent = i > added and tensor:size(i - added) or 1
      shape[i] = count * extent
      size[2 * i - 1], stride[2 * i - 1] = count, 0
      size[2 * i], stride[2 * i] = extent, i > added and tensor:stride(i - added) or 0
   end
   local tiles = tensor.new(tensor:storage(), tensor:storageOffset(), LongStorage(size), LongStorage(stride))
   return resize(result, shape):copy(tiles)
end)

---Makes `([list,] tensor, number [, dim])` out of a rule for the length of the pieces.
local function splitter(name, pieceLength)
   return function(pieces, tensor, number, dim)
      if torch.type(pieces) ~= 'table' then pieces, tensor, number, dim = {}, pieces, tensor, number end
      if not isTensor(tensor) or type(number) ~= 'number' then
         error(('torch.%s: expected ([list,] tensor, number [, dimension])'):format(name), 2)
      end
      dim = dim or 1
      local total = tensor:size(dim)
      local length = math.floor(pieceLength(number, total))
      if not (length >= 1 and number > 0) then error(('torch.%s: a positive number expected'):format(name), 2) end
      for key in pairs(pieces) do pieces[key] = nil end
      for first = 1, total, length do
         pieces[#pieces + 1] = tensor:narrow(dim, first, math.min(length, total + 1 - first))
      end
      return pieces
   end
end

---`([list,] tensor, length [, dim])`: views of that length; the last may be shorter.
---@type fun(...): torch.Tensor[]
Tensor.split = splitter('split', function(length) return length end)

---`([list,] tensor, count [, dim])`: at most `count` views of equal length; the last may be shorter.
---@type fun(...): torch.Tensor[]
Tensor.chunk = splitter('chunk', function(count, total) return math.ceil(total / count) end)

---A view whose i-th dimension is the tensor's dimension named by the i-th argument.
---@param ... integer
---@return torch.Tensor
function Tensor:permute(...)
   if not isTensor(self) then error('torch.permute: expected a tensor as the first argument', 2) end
   local order, rank = {...}, self:dim()
   assert(#order == rank, 'Invalid permutation')
   local view = self
   for i = 1, rank do
      local from = order[i]
      assert(type(from) == 'number' and from >= 1 and from <= rank and from % 1 == 0, 'Invalid permutation')
      for later = i + 1, rank do
         assert(order[later] ~= from, 'Invalid permutation')
         if order[later] == i then order[later] = from end -- where the swap below puts it
      end
      if from ~= i then view = view:transpose(i, from) end
   end
   return view
end

local function nest(data, first, size, dim, span)
   local length = size[dim]
   local list, step = newTable(length, 0), span / length
   if dim == #size then
      for i = 1, length do list[i] = data[first + i - 1] end
   else
      for i = 1, length do list[i] = nest(data, first + (i - 1) * step, size, dim + 1, step) end
   end
   return list
end

---@return table numbers nested as deep as the tensor has dimensions
function Tensor:totable()
   if self:dim() == 0 then return {} end
   local values = self:double():contiguous()
   -- The FFI can read only Lua's own NaN.
   if not values:equal(values) then values = values:clone():maskedFill(values:ne(values), 0 / 0) end
   local nested = nest(values:data(), 0, values:size():totable(), 1, values:nElement())
   return values and nested -- the mention keeps the memory alive until here
end

---@return string
function Tensor:__tostring__()
   return require('torch.format').tensor(self)
end

local function storageToString(storage)
   return require('torch.format').storage(storage)
end

---Gives the methods of this file to a tensor class and its storage class.
---@param name string as in torch.<name>Tensor
local function equip(name)
   local class = torch.getmetatable('torch.' .. name .. 'Tensor')
   for method, body in pairs(Tensor) do rawset(class, method, body) end
   rawset(torch.getmetatable('torch.' .. name .. 'Storage'), '__tostring__', storageToString)
end

for name in pairs(types) do equip(name) end

for _, name in ipairs{'view', 'viewAs', 'expand', 'expandAs', 'repeatTensor', 'split', 'chunk', 'permute'} do
   torch[name] = Tensor[name]
end

---@param object torch.Tensor|torch.Storage
---@return table
function torch.totable(object)
   if not (isTensor(object) or torch.isStorage(object)) then error('obj must be a Storage or a Tensor', 2) end
   return object:totable()
end

return {equip = equip}
