-- Norms of rows, and measures between the rows of two inputs.
local pairwise = require 'nn.math.pairwise'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')
local buffer, perRow = support.buffer, support.perRow

local function measure(name)
   local class = torch.class(name, 'nn.Module')
   support.scratch(class, 'ones', '_input1', '_input2', unpack(pairwise.scratch))
   function class:__init()
      Module.__init(self)
      self.gradInput = {torch.Tensor(), torch.Tensor()}
   end
   return class
end

local function expectOnePerRow(self, gradOutput, rows)
   support.expectGradient(self, gradOutput, rows:dim() > 1 and rows:size(1) or 1)
end

---@class nn.DotProduct: nn.Module
local DotProduct = measure('nn.DotProduct')

function DotProduct:updateOutput(input)
   local dots = pairwise.dots(self, self.output, pairwise.operands(self, input))
   return dots:resize(dots:nElement())
end

function DotProduct:updateGradInput(input, gradOutput)
   local a, b = input[1], input[2]
   expectOnePerRow(self, gradOutput, a)
   local weights, byA, byB = perRow(gradOutput, a), pairwise.gradients(self, a)
   byA:cmul(weights, b)
   byB:cmul(weights, a)
   return self.gradInput
end

---The cosine of the angle between two rows.
---@class nn.CosineDistance: nn.Module
local CosineDistance = measure('nn.CosineDistance')

function CosineDistance:updateOutput(input)
   return pairwise.cosines(self, self.output, pairwise.operands(self, input))
end

function CosineDistance:updateGradInput(input, gradOutput)
   expectOnePerRow(self, gradOutput, input[1])
   return pairwise.cosineGradients(self, input[1], input[2], gradOutput)
end

---The p-norm of the difference between two rows.
---@class nn.PairwiseDistance: nn.Module
local PairwiseDistance = torch.class('nn.PairwiseDistance', 'nn.Module')
support.scratch(PairwiseDistance, 'diff', 'outExpand', 'grad', 'ones')

---@param p? number 2 by default
function PairwiseDistance:__init(p)
   Module.__init(self)
   self.norm, self.gradInput, self.diff = p or 2, {}, torch.Tensor()
end

function PairwiseDistance:updateOutput(input)
   local a, b = pairwise.operands(self, input)
   local distances = self.output:norm(buffer(self, 'diff', a):add(a, -1, b), self.norm, a:dim())
   return distances:resize(distances:nElement())
end

function PairwiseDistance:updateGradInput(input, gradOutput)
   local a, p = input[1], self.norm
   expectOnePerRow(self, gradOutput, a)
   local byA, byB = pairwise.gradients(self, a)
   byA:add(a, -1, input[2])
   if p == 1 then
      pairwise.randomSigns(byA)
   elseif p == math.huge then
      byB:abs(byA):ge(byB, perRow(self.output, a))
      byA:sign():cmul(byB)
   else
      -- The offset keeps the gradient finite between equal rows.
      byA:cdiv(perRow(buffer(self, 'outExpand', a):add(self.output, 1e-6), a))
      if p ~= 2 then
         byB:abs(byA):pow(p - 1)
         byA:sign():cmul(byB)
      end
   end
   byB:mul(byA:cmul(perRow(gradOutput, a)), -1)
   return self.gradInput
end

---Scales each row to unit p-norm.
---@class nn.Normalize: nn.Module
local Normalize = torch.class('nn.Normalize', 'nn.Module')
support.scratch(Normalize, 'norm', 'normp', 'cross', 'buffer', '_products', '_indices', 'buffer2', '_output',
                '_gradInput')

---@param p number positive, or `math.huge`
---@param eps? number is added to the sum of powers; 1e-10 by default
function Normalize:__init(p, eps)
   Module.__init(self)
   if type(p) ~= 'number' or p <= 0 then support.fail(self, 'p must be a positive number, got %s', tostring(p)) end
   self.p, self.eps = p, eps or 1e-10
end

function Normalize:updateOutput(input)
   local p, last, norm = self.p, input:dim(), buffer(self, 'norm', input)
   if last ~= 1 and last ~= 2 then support.fail(self, 'input must be vector or matrix') end
   if p == math.huge then
      torch.max(norm, support.indexBuffer(self, '_indices', input), buffer(self, 'buffer', input):abs(input), last)
      norm:add(self.eps)
   else
      norm:pow(buffer(self, 'normp', input):norm(input, p, last):pow(p):add(self.eps), 1 / p)
   end
   return self.output:cdiv(input, norm:expandAs(input))
end

-- Proportional to the gradient of the norm: x |x|^(p - 2).
local function normDirection(self, input)
   if self.p == 2 then return input end
   local direction, last = buffer(self, 'buffer', input), input:dim()
   if self.p == math.huge then
      return direction:zero():scatter(last, self._indices, input:gather(last, self._indices):cdiv(self.norm))
   end
   return direction:abs(input):add(self.p < 2 and self.eps or 0):pow(self.p - 2):cmul(input)
end

function Normalize:updateGradInput(input, gradOutput)
   local cross = pairwise.dots(self, buffer(self, 'cross', input), input, gradOutput)
   cross:cdiv(self.p == math.huge and self.norm or self.normp)
   local gradInput = self.gradInput:addcmul(gradOutput, -1, normDirection(self, input), cross:expandAs(input))
   return gradInput:resizeAs(input):cdiv(self.norm:expandAs(input))
end

function Normalize:__tostring__()
   return (self.p % 1 == 0 and '%s(%d)' or '%s(%f)'):format(torch.type(self), self.p)
end
