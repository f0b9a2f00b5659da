local support = require 'nn.support'

-- Whether a piece has the first one's sizes in every dimension but one.
local function isAligned(piece, first, dimension)
   if piece:isSameSizeAs(first) then return true end
   if piece:dim() ~= first:dim() then return false end
   for d = 1, first:dim() do
      if d ~= dimension and piece:size(d) ~= first:size(d) then return false end
   end
   return true
end

-- Converts types, and takes any piece with as many elements as its slot.
local function fillSlots(module, pieces, dimension)
   local size = pieces[1]:size()
   local slab = pieces[1]:nElement() / size[dimension]
   for i = 2, #pieces do
      local piece = pieces[i]
      if piece:nElement() ~= slab * piece:size(dimension) then
         support.fail(module, 'size mismatch: piece %d, of size %s, does not fit beside one of size %s', i,
                      support.shape(piece), support.shape(pieces[1]))
      end
      size[dimension] = size[dimension] + piece:size(dimension)
   end
   local output, offset = module.output:resize(size), 1
   for i = 1, #pieces do
      local width = pieces[i]:size(dimension)
      output:narrow(dimension, offset, width):copy(pieces[i])
      offset = offset + width
   end
   return output
end

---Concatenates tensors into a module's output.
---@param module nn.Module
---@param pieces torch.Tensor[]
---@param dimension integer
---@return torch.Tensor output
return function(module, pieces, dimension)
   local output, first = module.output, pieces[1]
   if not first then support.fail(module, 'piece 1 is missing: there is nothing to join') end
   local class, regular = getmetatable(output), true
   for i = 1, #pieces do
      local piece = pieces[i]
      if getmetatable(piece) ~= class then
         if not torch.isTensor(piece) then
            support.fail(module, 'piece %d is a %s, not a tensor', i, torch.type(piece))
         end
         regular = false
      end
      if dimension < 1 or dimension > piece:dim() then
         support.fail(module, 'dimension %d is out of range for piece %d, of size %s', dimension, i,
                      support.shape(piece))
      end
      regular = regular and (i == 1 or isAligned(piece, first, dimension))
   end
   if regular then return output:cat(pieces, dimension) end
   return fillSlots(module, pieces, dimension)
end
