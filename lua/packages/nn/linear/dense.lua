local support = require 'nn.support'
local optional = require('nn.THNN').optionalTensor

---The fully connected layer, for a vector or a batch of them.
---@class nn.Linear: nn.Module
local Linear, Module = torch.class('nn.Linear', 'nn.Module')
support.scratch(Linear, 'addBuffer')

---@param inputSize integer
---@param outputSize integer
---@param bias? boolean false leaves it out
function Linear:__init(inputSize, outputSize, bias)
   Module.__init(self)
   self.weight, self.gradWeight = torch.Tensor(outputSize, inputSize), torch.Tensor(outputSize, inputSize)
   if bias ~= false then
      self.bias, self.gradBias = torch.Tensor(outputSize), torch.Tensor(outputSize)
   end
   self:reset()
end

---@return self
function Linear:noBias()
   self.bias, self.gradBias = nil, nil
   return self
end

function Linear:reset(stdv)
   local bound = support.uniformBound(stdv, self.weight:size(2))
   for _, values in ipairs{self.weight, self.bias} do
      if nn.oldSeed then
         values:apply(function() return torch.uniform(-bound, bound) end)
      else
         values:uniform(-bound, bound)
      end
   end
   return self
end

---Keeps a one for each row of the batch in `addBuffer`, which subclasses sum over rows with.
---@param input torch.Tensor
function Linear:updateAddBuffer(input)
   local ones, rows = support.buffer(self, 'addBuffer', input), input:size(1)
   if ones:nElement() ~= rows then ones:resize(rows):fill(1) end
end

function Linear:updateOutput(input)
   input.THNN.Linear_updateOutput(input:cdata(), self.output:cdata(), self.weight:cdata(), optional(self.bias), nil)
   if input:dim() == 2 then Linear.updateAddBuffer(self, input) end
   return self.output
end

function Linear:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   input.THNN.Linear_updateGradInput(input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), self.weight:cdata())
   return self.gradInput
end

function Linear:accGradParameters(input, gradOutput, scale)
   input.THNN.Linear_accGradParameters(input:cdata(), gradOutput:cdata(), nil, nil, optional(self.bias),
                                       self.gradWeight:cdata(), optional(self.gradBias), nil, scale or 1)
end

-- The gradient does not depend on the weights, so copies that share them can step them directly.
function Linear:sharedAccUpdateGradParameters(input, gradOutput, learningRate)
   self:defaultAccUpdateGradParameters(input, gradOutput, learningRate)
end

function Linear:__tostring__()
   return ('%s(%d -> %d)%s'):format(torch.type(self), self.weight:size(2), self.weight:size(1),
                                    self.bias and '' or ' without bias')
end
