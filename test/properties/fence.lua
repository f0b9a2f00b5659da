-- Copies of tensors inside larger storages. The elements around them would spoil any result that read them, and
-- show any write.
local ffi = require 'ffi'
local supervise, values = require 'supervise', require 'values'

ffi.cdef 'int mprotect(void *address, size_t length, int protection);'

---@class properties.Fence
local Fence = {}
Fence.__index = Fence

local MARGIN = 16

local function filler(tensor)
   return values.isFloating(tensor) and 0 / 0 or 101
end

function Fence:place(tensor, strides, span)
   if tensor:dim() == 0 then return tensor.new() end
   local block = tensor.new(span + 2 * MARGIN):fill(filler(tensor))
   local view = tensor.new(block:storage(), MARGIN - math.random(0, 7), tensor:size(), strides):copy(tensor)
   self[#self + 1] = {block = block, view = view, original = view.new(view)}
   return view
end

---A contiguous copy, at any alignment.
function Fence:shifted(tensor)
   return self:place(tensor, tensor:clone():stride(), tensor:nElement())
end

---A copy with gaps, whose dimensions lie in memory in any order.
function Fence:scattered(tensor)
   local order, strides, span = {}, tensor:size(), math.random(2)
   for dim = 1, tensor:dim() do table.insert(order, math.random(dim), dim) end
   for _, dim in ipairs(order) do strides[dim], span = span, span * (tensor:size(dim) + math.random(0, 1)) end
   return self:place(tensor, strides, span)
end

local ROOM = 2 ^ 20 -- a multiple of any page size
local rooms = {}

---Memory between two stretches that cannot be touched.
local function newRoom()
   local start = supervise.map(3 * ROOM, 'private')
   assert(ffi.C.mprotect(start, ROOM, 0) == 0 and ffi.C.mprotect(start + 2 * ROOM, ROOM, 0) == 0)
   return tonumber(ffi.cast('intptr_t', start + ROOM))
end

---A contiguous copy that begins or ends where readable memory does. It lasts until another fence makes one.
function Fence:atEdge(tensor)
   local count = tensor:nElement()
   local slack = ROOM - count * tensor:elementSize()
   if count == 0 or slack < 0 then return tensor:clone() end
   self.roomsTaken = (self.roomsTaken or 0) + 1
   rooms[self.roomsTaken] = rooms[self.roomsTaken] or newRoom()
   local storage = tensor:storage().new(count, rooms[self.roomsTaken] + (math.random(4) > 1 and slack or 0))
   return tensor.new(storage, 1, tensor:size()):copy(tensor)
end

---Whether nothing was written around the copies. One that has been resized may have grown over its neighbours.
---It overwrites the copies.
function Fence:isIntact()
   for _, entry in ipairs(self) do
      if entry.view:isSetTo(entry.original) then
         local block = entry.block
         entry.original:fill(filler(block))
         if values.difference(values.freeze(block), values.freeze(block:clone():fill(filler(block)))) then
            return false
         end
      end
   end
   return true
end

return function() return setmetatable({}, Fence) end
