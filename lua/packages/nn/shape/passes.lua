-- Layers that pass their input on, or ignore it, and do something on the side.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

---Passes anything on.
---@class nn.Identity: nn.Module
local Identity = torch.class('nn.Identity', 'nn.Module')
support.borrows(Identity)

function Identity:updateOutput(input)
   self.output = input
   return input
end

function Identity:updateGradInput(_, gradOutput)
   self.gradInput = gradOutput
   return gradOutput
end

---Prints the size of whatever passes, in both directions.
---@class nn.PrintSize: nn.Module
local PrintSize = torch.class('nn.PrintSize', 'nn.Module')
support.borrows(PrintSize)

---@param prefix? string
function PrintSize:__init(prefix)
   Module.__init(self)
   self.prefix = prefix or 'PrintSize'
end

local function printSize(self, label, value)
   print(self.prefix .. ':' .. label .. '\n', torch.isTensor(value) and value:size() or value or 'missing size')
   return value
end

function PrintSize:updateOutput(input)
   return Identity.updateOutput(self, printSize(self, 'input', input))
end

function PrintSize:updateGradInput(input, gradOutput)
   return Identity.updateGradInput(self, input, printSize(self, 'gradOutput', gradOutput))
end

---Converts the input to another type, and the gradient back.
---@class nn.Copy: nn.Module
local Copy = torch.class('nn.Copy', 'nn.Module')

---@param inputType? string the default tensor type by default
---@param outputType? string likewise
---@param forceCopy? boolean copy even between equal types
---@param dontCast? boolean ignore `type`
function Copy:__init(inputType, outputType, forceCopy, dontCast)
   Module.__init(self)
   inputType, outputType = inputType or self._type, outputType or self._type
   self.gradInput, self.output = torch.getmetatable(inputType).new(), torch.getmetatable(outputType).new()
   self.dontCast = dontCast
   self.passThrough = inputType == outputType and not forceCopy or nil
end

local function transfer(self, result, source)
   if not self.passThrough then return support.copy(result, source) end
   result:set(source)
   return source
end

function Copy:updateOutput(input)
   return transfer(self, self.output, input)
end

function Copy:updateGradInput(_, gradOutput)
   return transfer(self, self.gradInput, gradOutput)
end

function Copy:type(tensorType, cache)
   return tensorType and self.dontCast and self or Module.type(self, tensorType, cache)
end

-- Torch7 marked a copy between equal types by storing two functions in it.
function Copy:read(file)
   Module.read(self, file)
   if rawget(self, 'updateOutput') then
      self.passThrough, self.updateOutput, self.updateGradInput = true, nil, nil
   end
end

local function zeroGradient(self, input)
   return support.zeros(self, 'gradInput', input)
end

local function viewInput(self, input)
   return self.output:set(input)
end

---Passes the input on and blocks the gradient.
---@class nn.ZeroGrad: nn.Module
local ZeroGrad = torch.class('nn.ZeroGrad', 'nn.Module')
ZeroGrad.updateOutput, ZeroGrad.updateGradInput = viewInput, zeroGradient

---Passes the input on and multiplies the gradient by `-lambda`.
---@class nn.GradientReversal: nn.Module
local GradientReversal = torch.class('nn.GradientReversal', 'nn.Module')
GradientReversal.__version = 2
GradientReversal.updateOutput = viewInput

---@param lambda? number 1 by default
function GradientReversal:__init(lambda)
   Module.__init(self)
   self:setLambda(lambda or 1)
end

---@param lambda number
function GradientReversal:setLambda(lambda)
   self.lambda = lambda
end

function GradientReversal:updateGradInput(_, gradOutput)
   return self.gradInput:mul(gradOutput, -self.lambda)
end

function GradientReversal:read(file)
   Module.read(self, file)
   self.lambda = self.lambda or 1 -- version 1 had no factor
end

---Passes the input on, and adds the gradient of its weighted L1 norm, which it keeps in `loss`.
---@class nn.L1Penalty: nn.Module
local L1Penalty = torch.class('nn.L1Penalty', 'nn.Module')
support.borrows(L1Penalty)

---@param l1weight number
---@param sizeAverage? boolean divide by the number of elements
---@param provideOutput? boolean false ignores gradOutput
function L1Penalty:__init(l1weight, sizeAverage, provideOutput)
   Module.__init(self)
   self.l1weight, self.sizeAverage, self.provideOutput = l1weight, sizeAverage or false, provideOutput ~= false
end

local function penaltyWeight(self, input)
   return self.l1weight / (self.sizeAverage and input:nElement() or 1)
end

function L1Penalty:updateOutput(input)
   self.loss, self.output = penaltyWeight(self, input) * input:norm(1), input
   return input
end

function L1Penalty:updateGradInput(input, gradOutput)
   local gradInput = self.gradInput:sign(input):mul(penaltyWeight(self, input))
   return self.provideOutput and gradInput:add(gradOutput) or gradInput
end

---Adds normal noise while training, and its mean otherwise.
---@class nn.WhiteNoise: nn.Module
local WhiteNoise = torch.class('nn.WhiteNoise', 'nn.Module')
support.scratch(WhiteNoise, 'noise')

---@param mean? number 0 by default
---@param std? number 0.1 by default
function WhiteNoise:__init(mean, std)
   Module.__init(self)
   self.mean, self.std, self.noise = mean or 0, std or 0.1, torch.Tensor()
end

function WhiteNoise:updateOutput(input)
   return self.output:add(input, self.train == false and self.mean
                                 or self.noise:resizeAs(input):normal(self.mean, self.std))
end

function WhiteNoise:updateGradInput(_, gradOutput)
   if self.train == false then support.fail(self, 'backprop only defined while training') end
   return support.copy(self.gradInput, gradOutput)
end

function WhiteNoise:__tostring__()
   return ('%s mean: %f, std: %f'):format(torch.type(self), self.mean, self.std)
end

---Outputs a fixed tensor, once for each sample.
---@class nn.Constant: nn.Module
local Constant = torch.class('nn.Constant', 'nn.Module')
Constant.updateGradInput = zeroGradient

---@param value torch.Tensor|number
---@param nInputDim? integer an input with more dimensions is a batch
function Constant:__init(value, nInputDim)
   Module.__init(self)
   self.value, self.nInputDim = type(value) == 'number' and torch.Tensor{value} or value, nInputDim
   if not torch.isTensor(self.value) then support.fail(self, 'the value must be a number or a tensor') end
end

function Constant:updateOutput(input)
   local value = self.value
   if self.nInputDim and input:dim() > self.nInputDim then
      value = nn.utils.addSingletonDimension(value, 1):expand(input:size(1), unpack(value:size():totable()))
   end
   return support.copy(self.output, value)
end

---Turns each index into a vector with a single one.
---@class nn.OneHot: nn.Module
local OneHot = torch.class('nn.OneHot', 'nn.Module')
support.scratch(OneHot, '_input', '_single')

---@param outputSize integer
function OneHot:__init(outputSize)
   Module.__init(self)
   self.outputSize = outputSize
end

function OneHot:updateOutput(input)
   local isNumber = type(input) == 'number'
   local size = isNumber and {} or input:size():totable()
   local last = #size + 1
   size[last] = 1
   local indices = support.indexBuffer(self, '_input', self.output):resize(torch.LongStorage(size))
   if isNumber then indices:fill(input) else indices:copy(input) end
   size[last] = self.outputSize
   return self.output:resize(torch.LongStorage(size)):zero():scatter(last, indices, 1)
end

function OneHot:updateGradInput(input)
   return type(input) == 'number' and 0 or support.resizeAs(self.gradInput, input):zero()
end
