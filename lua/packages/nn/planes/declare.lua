-- What the pooling, padding and resampling classes have in common.
local support = require 'nn.support'

---@class nn.planes.declare
local declare = {}

---Gives a class its two passes, from the THNN functions of that name.
---@param class table
---@param name string
---@param settings fun(module: nn.Module): ... the arguments that follow the tensors in both calls
---@param prepare? fun(module: nn.Module, input: torch.Tensor) runs before the forward call
function declare.passes(class, name, settings, prepare)
   local forward, backward = name .. '_updateOutput', name .. '_updateGradInput'

   function class:updateOutput(input)
      if prepare then prepare(self, input) end
      input.THNN[forward](input:cdata(), self.output:cdata(), settings(self))
      return self.output
   end

   function class:updateGradInput(input, gradOutput)
      if not self.gradInput then return nil end
      input.THNN[backward](input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), settings(self))
      return self.gradInput
   end
end

---Declares `indices` as scratch, and `empty` as the old name of `clearState`.
---@param class table
function declare.indexed(class)
   support.scratch(class, 'indices')
   declare.empty(class)
end

---@param class table
function declare.empty(class)
   function class:empty()
      return self:clearState()
   end
end

---@param module nn.Module
---@return torch.Tensor indices of the last forward pass
function declare.indices(module)
   return module.indices or support.fail(module, 'the backward pass needs a forward pass first')
end

---Fails unless the tensor has one of two ranks.
---@param module nn.Module
---@param input torch.Tensor
---@param lower integer the other is one more
---@return integer rank
function declare.rank(module, input, lower)
   local rank = input:dim()
   if rank ~= lower and rank ~= lower + 1 then
      support.fail(module, '%dD or %dD tensor expected for input, but got %s', lower, lower + 1, support.shape(input))
   end
   return rank
end

---The values of the fields `prefix .. axis`, joined.
---@param module nn.Module
---@param prefix string
---@param axes string[]
---@param separator string
---@return string
function declare.joined(module, prefix, axes, separator)
   local values = {}
   for i, axis in ipairs(axes) do values[i] = module[prefix .. axis] or 0 end
   return table.concat(values, separator)
end

return declare
