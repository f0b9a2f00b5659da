-- Random arguments for one trial. They come from Lua's generator, so both implementations get the same.

---@class conformance.Draw
---@field type string the element type of this trial, such as 'Float'
---@field tolerance? number set it to replace the type's own
---@field note? string set it to describe the trial in a report
local Draw = {}
Draw.__index = Draw

---A whole number from `low` to `high`, or from 1 to `low`.
function Draw:int(low, high)
   return high and math.random(low, high) or math.random(low)
end

function Draw:flag()
   return math.random(2) == 1
end

function Draw:pick(choices)
   return choices[math.random(#choices)]
end

function Draw:isFloating(elementType)
   elementType = elementType or self.type
   return elementType == 'Float' or elementType == 'Double'
end

---A number that the element type holds: by default within 3, or within 9 if it is whole.
function Draw:number(low, high, elementType)
   elementType = elementType or self.type
   if self:isFloating(elementType) then return (low or -3) + ((high or 3) - (low or -3)) * math.random() end
   return math.random(math.ceil(math.max(low or -9, elementType == 'Byte' and 0 or -math.huge)), math.floor(high or 9))
end

---Sizes of `rank` dimensions, by default one to four. Now and then one is long enough to fill several vectors.
function Draw:shape(rank)
   local sizes = {}
   for dim = 1, rank or self:int(4) do sizes[dim] = self:int(5) end
   if self:int(4) == 1 then sizes[self:int(#sizes)] = self:int(17, 70) end
   return sizes
end

---A tensor of the given sizes within a larger one, with its dimensions in a random order in memory.
local function scattered(draw, Tensor, sizes)
   local order, stride, span = {}, {}, draw:int(2)
   for dim = 1, #sizes do table.insert(order, draw:int(dim), dim) end
   for _, dim in ipairs(order) do
      -- The original's fill misjudges a tensor whose largest stride belongs to a dimension of size one.
      stride[dim], span = sizes[dim] == 1 and 1 or span, span * (sizes[dim] + draw:int(0, 1))
   end
   return Tensor(Tensor(span + 2):zero():storage(), draw:int(3), torch.LongStorage(sizes), torch.LongStorage(stride))
end

---A tensor of random numbers, contiguous half of the time.
---@param sizes integer[]
---@param options? {low: number?, high: number?, type: string?, contiguous: boolean?, element: function?}
function Draw:tensor(sizes, options)
   options = options or {}
   local elementType = options.type or self.type
   local Tensor = torch[elementType .. 'Tensor']
   local contiguous = options.contiguous or self:flag()
   local tensor = contiguous and Tensor():resize(torch.LongStorage(sizes)) or scattered(self, Tensor, sizes)
   local values = {}
   for i = 1, tensor:nElement() do
      values[i] = options.element and options.element(i) or self:number(options.low, options.high, elementType)
   end
   return tensor:copy(Tensor(values))
end

---A contiguous tensor of the given sizes.
function Draw:input(...)
   return self:tensor({...}, {contiguous = true})
end

---A contiguous LongTensor of the given sizes, with elements from 1 to `count`.
function Draw:indices(count, ...)
   return self:tensor({...}, {type = 'Long', low = 1, high = count, contiguous = true})
end

---The numbers from 1 to `count` in a random order.
function Draw:permutation(count)
   local order = {}
   for i = 1, count do table.insert(order, self:int(i), i) end
   return order
end

return function(elementType)
   return setmetatable({type = elementType}, Draw)
end
