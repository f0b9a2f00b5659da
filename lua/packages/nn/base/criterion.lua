local state = require 'nn.base.state'
local support = require 'nn.support'

---A loss. Subclasses define `updateOutput` and `updateGradInput`.
---@class nn.Criterion
---@field output number
---@field gradInput any
local Criterion = torch.class('nn.Criterion')

function Criterion:__init()
   self.gradInput = torch.Tensor()
   self.output = 0
end

---@param input any
---@param target any
---@return number? loss
function Criterion:updateOutput(input, target) -- luacheck: no unused args
end

---@param input any
---@param target any
---@return any gradInput
function Criterion:updateGradInput(input, target) -- luacheck: no unused args
end

---@param input any
---@param target any
---@return number loss
function Criterion:forward(input, target)
   return self:updateOutput(input, target)
end

---@param input any
---@param target any
---@return any gradInput
function Criterion:backward(input, target)
   return self:updateGradInput(input, target)
end

---`criterion(input, target)` runs both passes.
---@param input any
---@param target any
---@return number loss
---@return any gradInput
function Criterion:__call__(input, target)
   self.output = self:forward(input, target)
   self.gradInput = self:backward(input, target)
   return self.output, self.gradInput
end

---@return self
function Criterion:clone()
   return state.copy(self)
end

---@param tensorType string
---@param cache? table see `nn.Module.type`
---@return self
function Criterion:type(tensorType, cache)
   if not tensorType then support.fail(self, 'must provide a type to convert to') end
   state.convert(self, tensorType, cache)
   return self
end

for method, tensorType in pairs(state.conversions) do
   Criterion[method] = function(self, ...) return self:type(tensorType, ...) end
end

---Frees what the criterion keeps from one call to the next.
---@return self
function Criterion:clearState()
   -- A list of gradients keeps its tensors: criteria that know nothing of this method count on them.
   for _, gradient in ipairs(support.append({}, self.gradInput)) do
      if torch.isTensor(gradient) then gradient:set() end
   end
   state.clear(self)
   return self
end
