-- Measures between the rows of two matrices, or between two vectors, for modules and criteria alike.
local support = require 'nn.support'

local buffer, perRow = support.buffer, support.perRow

---@class nn.pairwise
local pairwise = {}

---@type string[] the fields that these functions keep in their owner
pairwise.scratch = {'_products', 'buffer', 'w', 'w1', 'w22', 'w32', '_factor'}

---Unpacks two vectors, or two matrices, of one size.
---@param owner table
---@param input torch.Tensor[]
---@return torch.Tensor
---@return torch.Tensor
function pairwise.operands(owner, input)
   local a, b = support.pair(owner, input)
   if a:dim() < 1 or a:dim() > 2 or not a:isSameSizeAs(b) then
      support.fail(owner, 'size mismatch: expected two vectors or matrices of one size, got %s and %s',
                   support.shape(a), support.shape(b))
   end
   return a, b
end

---The two tensors of the owner's `gradInput`.
---@param owner table
---@param like torch.Tensor
---@return torch.Tensor
---@return torch.Tensor
function pairwise.gradients(owner, like)
   local list = support.list(owner, 'gradInput', 2)
   return buffer(list, 1, like), buffer(list, 2, like)
end

---@param owner table
---@param result torch.Tensor receives one dot product for each row, as a column
---@param a torch.Tensor
---@param b torch.Tensor
---@return torch.Tensor result
function pairwise.dots(owner, result, a, b)
   return result:sum(buffer(owner, '_products', a):cmul(a, b), a:dim())
end

local function softLength(result, rows)
   return result:norm(rows, 2, rows:dim()):pow(2):add(1e-12):sqrt()
end

---@param owner table keeps what `cosineGradients` needs
---@param result torch.Tensor receives a vector of one cosine for each row
---@param a torch.Tensor
---@param b torch.Tensor
---@return torch.Tensor result
function pairwise.cosines(owner, result, a, b)
   local lengthA, lengthB = softLength(buffer(owner, 'w22', a), a), softLength(buffer(owner, 'w32', a), b)
   local cosines = pairwise.dots(owner, buffer(owner, 'w1', a), a, b):cdiv(lengthA):cdiv(lengthB)
   return result:resize(cosines:nElement()):copy(cosines)
end

---Fills the owner's `gradInput` with the gradients of a weighted sum of the last cosines.
---@param owner table
---@param a torch.Tensor
---@param b torch.Tensor
---@param weights torch.Tensor one for each row
---@return torch.Tensor[] gradInput
function pairwise.cosineGradients(owner, a, b, weights)
   local across = buffer(owner, 'w', a):resizeAs(owner.w1):copy(weights):cdiv(owner.w22):cdiv(owner.w32)
   local function fill(gradient, own, length, other)
      local along = buffer(owner, '_factor', a):cmul(owner.w1, weights):cdiv(length):cdiv(length)
      gradient:cmul(perRow(across, a), other):addcmul(-1, perRow(along, a), own)
   end
   local byA, byB = pairwise.gradients(owner, a)
   fill(byA, a, owner.w22, b)
   fill(byB, b, owner.w32, a)
   return owner.gradInput
end

---Replaces each element by its sign, and each zero by -1 or 1 at random.
---@param tensor torch.Tensor
---@return torch.Tensor
function pairwise.randomSigns(tensor)
   if tensor:sign():eq(0):any() then
      tensor:apply(function(sign) return sign == 0 and 2 * torch.random(2) - 3 or sign end)
   end
   return tensor
end

return pairwise
