-- Layers that are a fixed sequence of other layers.
local support = require 'nn.support'

local Sequential = torch.getmetatable('nn.Sequential')

---The largest of several linear maps, for each output.
---@class nn.Maxout: nn.Sequential
local Maxout = torch.class('nn.Maxout', 'nn.Sequential')

---@param inputSize integer
---@param outputSize integer
---@param pieces integer how many maps compete
---@param preprocess? nn.Module is applied to their results first
function Maxout:__init(inputSize, outputSize, pieces, preprocess)
   Sequential.__init(self)
   self:add(nn.Linear(inputSize, pieces * outputSize)):add(nn.View(pieces, outputSize):setNumInputDims(1))
   if preprocess then self:add(preprocess) end
   self:add(nn.Max(1, 2))
end

---Gives each sample mean 0 and variance 1, then a learnt gain and bias.
---@class nn.LayerNormalization: nn.Sequential
local LayerNormalization = torch.class('nn.LayerNormalization', 'nn.Sequential')

---@param size integer features in a sample
---@param bias? number the initial bias, 0 by default
---@param eps? number 1e-10 by default
---@param affine? boolean false leaves out the gain and bias
function LayerNormalization:__init(size, bias, eps, affine)
   Sequential.__init(self)
   local means = nn.Sequential():add(nn.Mean(1, 1)):add(nn.Replicate(size, 2))
   self:add(nn.ConcatTable():add(nn.Identity()):add(means)):add(nn.CSubTable())
   self:add(nn.Normalize(2, eps)):add(nn.MulConstant(math.sqrt(size)))
   if affine == false then return end
   local shift, gain = nn.Add(size, false), nn.CMul(size)
   shift.bias:fill(bias or 0)
   gain.weight:fill(1)
   self:add(gain):add(shift)
end

---The ReLU of the input followed, along the first dimension of a sample, by that of its negation.
---@class nn.CReLU: nn.Sequential
local CReLU = torch.class('nn.CReLU', 'nn.Sequential')
support.scratch(CReLU, '_input', '_gradOutput')

---@param nInputDims integer dimensions of a sample
---@param inplace? boolean
function CReLU:__init(nInputDims, inplace)
   Sequential.__init(self)
   self.nInputDims, self.inplace = nInputDims, inplace or false
   self:add(nn.ConcatTable():add(nn.Identity()):add(nn.MulConstant(-1)))
   self:add(nn.JoinTable(2)):add(nn.ReLU(self.inplace))
end

local function asRows(self, key, tensor)
   return support.contiguous(self, key, tensor):view(tensor:dim() == self.nInputDims + 1 and tensor:size(1) or 1, -1)
end

function CReLU:updateOutput(input)
   local size, doubled = input:size(), input:dim() == self.nInputDims + 1 and 2 or 1
   size[doubled] = 2 * size[doubled]
   self.output = Sequential.updateOutput(self, asRows(self, '_input', input)):view(size)
   return self.output
end

function CReLU:updateGradInput(input, gradOutput)
   local rows = asRows(self, '_input', input)
   self.gradInput = Sequential.updateGradInput(self, rows, asRows(self, '_gradOutput', gradOutput)):viewAs(input)
   return self.gradInput
end

function CReLU:backward(input, gradOutput)
   return self:updateGradInput(input, gradOutput)
end

function CReLU:__tostring__()
   return 'CReLU()'
end
