-- Splitting nested tensors among devices along a dimension, and joining them again.
local support = require 'nn.support'

local shares = {}

-- A copy between devices orders their default streams by itself.
local function orderStreams(target, source)
   local stream = cutorch.getStream()
   if stream > 0 and source.getDevice and source:getDevice() ~= target:getDevice() then
      cutorch.streamBarrierMultiDevice{[target:getDevice()] = {stream}, [source:getDevice()] = {stream}}
   end
end

---Copies from any device, in order with the current streams of both.
---@param target torch.Tensor
---@param source torch.Tensor
---@return torch.Tensor target
function shares.copy(target, source)
   orderStreams(target, source)
   target:copy(source)
   orderStreams(target, source)
   return target
end

---A tensor on the current device: `earlier` if that will do.
---@param earlier any
---@param tensorType string
---@return torch.Tensor
function shares.buffer(earlier, tensorType)
   local fits = torch.type(earlier) == tensorType and earlier:getDevice() == cutorch.getDevice()
   return fits and earlier or torch.getmetatable(tensorType).new()
end

local function tableLike(earlier, model)
   return support.isTable(earlier) and #earlier == #model and earlier or {}
end

---How many slices the shortest of the tensors has that are not empty.
---@param value nn.Nested
---@param dimension integer
---@return number count infinite if all are empty
function shares.length(value, dimension)
   if torch.isTensor(value) then return value:dim() > 0 and value:size(dimension) or math.huge end
   if not support.isTable(value) then
      error('nn.DataParallelTable: expected a tensor or a table of them, got a ' .. torch.type(value), 0)
   end
   local shortest = math.huge
   for _, item in ipairs(value) do shortest = math.min(shortest, shares.length(item, dimension)) end
   return shortest
end

---One of `count` nearly equal shares, on the current device. Earlier shares are the larger.
---@param earlier? nn.Nested an earlier result, whose memory is reused
---@param whole nn.Nested
---@param owner nn.DataParallelTable
---@param position integer
---@param count integer
---@return nn.Nested
function shares.take(earlier, whole, owner, position, count)
   if support.isTable(whole) then
      local share = tableLike(earlier, whole)
      for i, item in ipairs(whole) do share[i] = shares.take(share[i], item, owner, position, count) end
      return share
   end
   -- Indices stay whole numbers, which the module's type might not hold.
   local share = shares.buffer(earlier, whole:type():find('Long') and 'torch.CudaLongTensor' or owner.typeStr)
   if whole:dim() == 0 then return share:resize(0) end
   local length = whole:size(owner.dimension)
   local least, larger = math.floor(length / count), length % count
   local first = (position - 1) * least + math.min(position - 1, larger) + 1
   local slice = whole:narrow(owner.dimension, first, position <= larger and least + 1 or least)
   return shares.copy(share:resize(slice:size()), slice)
end

---The shares joined, on the current device.
---@param earlier? nn.Nested
---@param pieces nn.Nested[]
---@param dimension integer
---@return nn.Nested
function shares.join(earlier, pieces, dimension)
   if support.isTable(pieces[1]) then
      local whole = tableLike(earlier, pieces[1])
      for i in ipairs(pieces[1]) do
         local items = {}
         for position, piece in ipairs(pieces) do items[position] = piece[i] end
         whole[i] = shares.join(whole[i], items, dimension)
      end
      return whole
   end
   if not pieces[1] then return earlier end -- the module computes no input gradient
   local whole, sizes, first = shares.buffer(earlier, pieces[1]:type()), pieces[1]:size(), 1
   if sizes:size() == 0 then return whole:resize(0) end
   for position = 2, #pieces do sizes[dimension] = sizes[dimension] + pieces[position]:size(dimension) end
   whole:resize(sizes)
   for _, piece in ipairs(pieces) do
      shares.copy(whole:narrow(dimension, first, piece:size(dimension)), piece)
      first = first + piece:size(dimension)
   end
   return whole
end

return shares
