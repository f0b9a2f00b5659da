-- Nested tables of tensors, as the checks need them.
local nested = {}

-- The same structure, with `transform(tensor)` for each tensor.
function nested.map(value, transform)
   if torch.isTensor(value) then return transform(value) end
   if torch.type(value) ~= 'table' then return value end
   local result = {}
   for key, item in pairs(value) do result[key] = nested.map(item, transform) end
   return result
end

-- Calls `visit(tensor, counterpart)` for each tensor, with what `other` holds in the same place.
function nested.each(value, other, visit)
   if torch.isTensor(value) then return visit(value, other) end
   if torch.type(value) ~= 'table' then return end
   for key, item in pairs(value) do nested.each(item, other and other[key], visit) end
end

function nested.isFloating(tensor)
   local name = torch.type(tensor)
   return name == 'torch.DoubleTensor' or name == 'torch.FloatTensor' or name == 'torch.HalfTensor'
end

function nested.clone(value)
   return nested.map(value, function(tensor) return tensor:clone() end)
end

function nested.randomLike(value)
   return nested.map(value, function(tensor) return tensor:clone():copy(torch.rand(tensor:size()):add(-0.4)) end)
end

-- Converts the floating-point tensors, and leaves indices and masks.
function nested.cast(value, tensorType)
   return nested.map(value, function(tensor)
      return nested.isFloating(tensor) and tensor:clone():type(tensorType) or tensor:clone()
   end)
end

-- Equal values, with a gap after every element.
function nested.strided(value)
   return nested.map(value, function(tensor)
      local size = tensor:size():totable()
      size[#size + 1] = 2
      return tensor.new():resize(torch.LongStorage(size)):fill(77):select(#size, 1):copy(tensor)
   end)
end

function nested.dot(a, b)
   if type(a) == 'number' then return a * b end
   local sum = 0
   nested.each(a, b, function(x, y) sum = sum + x:double():dot(y:double()) end)
   return sum
end

return nested
