-- The activations and softmaxes. Each is a pair of THNN functions and the settings that they take.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

local function noSettings() end

-- `settings(self)` returns the arguments that follow the tensors.
local function fromInput(name, settings, kernel)
   local class = torch.class('nn.' .. name, 'nn.Module')
   local forward, backward = (kernel or name) .. '_updateOutput', (kernel or name) .. '_updateGradInput'

   function class:updateOutput(input)
      input.THNN[forward](input:cdata(), self.output:cdata(), settings(self, input))
      return self.output
   end

   function class:updateGradInput(input, gradOutput)
      input.THNN[backward](input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), settings(self, input))
      return self.gradInput
   end

   return class
end

-- The same, for a gradient that is computed from the output.
local function fromOutput(name, settings, kernel)
   local class = fromInput(name, settings, kernel)
   local backward = (kernel or name) .. '_updateGradInput'

   function class:updateGradInput(input, gradOutput)
      input.THNN[backward](input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), self.output:cdata(),
                           settings(self, input))
      return self.gradInput
   end

   return class
end

local function number(module, name, value, default)
   if value and type(value) ~= 'number' then support.fail(module, '%s must be a number', name) end
   return value or default
end

local function inPlaceFlag(module, value)
   if value and value ~= true then support.fail(module, 'in-place flag must be boolean') end
   return value or false
end

---@class nn.Abs: nn.Module
fromInput('Abs', noSettings)

---@class nn.Square: nn.Module
fromInput('Square', noSettings)

---@class nn.Sigmoid: nn.Module
fromOutput('Sigmoid', noSettings)

---@class nn.Tanh: nn.Module
fromOutput('Tanh', noSettings)

---@class nn.LogSigmoid: nn.Module
local LogSigmoid = fromInput('LogSigmoid', function() return nil end) -- the functions need no buffer
support.scratch(LogSigmoid, 'buffer')

---@class nn.Sqrt: nn.Module
local Sqrt = fromOutput('Sqrt', noSettings)

---@param eps? number is kept, and has no effect
function Sqrt:__init(eps)
   Module.__init(self)
   self.eps = eps or 0
end

function Sqrt:updateOutput(input)
   input.THNN.Sqrt_updateOutput(input:cdata(), self.output:cdata(), self.eps or 0)
   return self.output
end

---@class nn.SoftPlus: nn.Module
local SoftPlus = fromOutput('SoftPlus', function(self) return self.beta, self.threshold end)

---@param beta? number the sharpness; default 1
function SoftPlus:__init(beta)
   Module.__init(self)
   self.beta, self.threshold = beta or 1, 20
end

---@class nn.HardShrink: nn.Module
---@class nn.SoftShrink: nn.Module
for _, name in ipairs{'HardShrink', 'SoftShrink'} do
   local Shrink = fromInput(name, function(self) return self.lambda end)

   ---@param lambda? number values nearer to zero give zero; default 0.5
   function Shrink:__init(lambda)
      Module.__init(self)
      self.lambda = lambda or 0.5
   end
end

---@class nn.ELU: nn.Module
local ELU = fromOutput('ELU', function(self) return self.alpha, self.inplace or false end)

---@param alpha? number default 1
---@param inplace? boolean
function ELU:__init(alpha, inplace)
   Module.__init(self)
   self.alpha, self.inplace = number(self, 'alpha', alpha, 1), inPlaceFlag(self, inplace)
end

function ELU:__tostring__()
   return ('%s (alpha:%f)'):format(torch.type(self), self.alpha)
end

---@class nn.LeakyReLU: nn.Module
local LeakyReLU = fromInput('LeakyReLU', function(self) return self.negval, self.inplace or false end)

---@param negval? number the slope below zero; default 0.01
---@param inplace? boolean has no effect with a negative slope, whose output hides the input's sign
function LeakyReLU:__init(negval, inplace)
   Module.__init(self)
   self.negval = negval ~= true and negval or 0.01
   self.inplace = self.negval >= 0 and inplace or false
end

function LeakyReLU:__tostring__()
   return ('%s(%g)'):format(torch.type(self), self.negval)
end

---@class nn.Threshold: nn.Module
local Threshold = fromInput('Threshold', function(self)
   self:validateParameters()
   return self.threshold, self.val, self.inplace
end)

---@param threshold? number default 1e-6
---@param value? number replaces whatever is not above the threshold; default 0
---@param inplace? boolean
function Threshold:__init(threshold, value, inplace)
   Module.__init(self)
   self.threshold, self.val = number(self, 'threshold', threshold, 1e-6), number(self, 'value', value, 0)
   self.inplace = inPlaceFlag(self, inplace)
   self:validateParameters()
end

---Fails if working in place would hide which elements were replaced.
function Threshold:validateParameters()
   self.inplace = self.inplace or false
   if self.inplace and self.val > self.threshold then
      support.fail(self, 'in-place processing requires value (%g) not exceed threshold (%g)', self.val, self.threshold)
   end
end

---@class nn.ReLU: nn.Threshold
local ReLU = torch.class('nn.ReLU', 'nn.Threshold')

---@param inplace? boolean
function ReLU:__init(inplace)
   Threshold.__init(self, 0, 0, inplace)
end

---@class nn.HardTanh: nn.Module
local HardTanh = fromInput('HardTanh', function(self)
   return self.min_val or -1, self.max_val or 1, self.inplace or false
end)

---@param low? number default -1
---@param high? number default 1
---@param inplace? boolean
function HardTanh:__init(low, high, inplace)
   Module.__init(self)
   self.min_val, self.max_val, self.inplace = low or -1, high or 1, inPlaceFlag(self, inplace)
   if self.max_val <= self.min_val then support.fail(self, 'max_value must be larger than min_value') end
end

---@class nn.Clamp: nn.HardTanh
local Clamp = torch.class('nn.Clamp', 'nn.HardTanh')

---@param low number
---@param high number
function Clamp:__init(low, high)
   HardTanh.__init(self, low, high)
end

---@class nn.ReLU6: nn.Module
local ReLU6 = fromInput('ReLU6', function(self) return 0, 6, self.inplace or false end, 'HardTanh')

---@param inplace? boolean
function ReLU6:__init(inplace)
   Module.__init(self)
   self.inplace = inPlaceFlag(self, inplace)
end

---@class nn.GatedLinearUnit: nn.Module
local GatedLinearUnit = fromInput('GatedLinearUnit', function(self, input) return self.dim or input:dim() end,
                                  'GatedLinear')

---@param dim? integer the dimension to halve; default the last
function GatedLinearUnit:__init(dim)
   Module.__init(self)
   self.dim = dim
end

---@class nn.SoftMax: nn.Module
local SoftMax = fromOutput('SoftMax', noSettings)

---@class nn.LogSoftMax: nn.Module
fromOutput('LogSoftMax', noSettings)

---@class nn.SpatialSoftMax: nn.Module
fromOutput('SpatialSoftMax', noSettings, 'SoftMax')

---@class nn.SpatialLogSoftMax: nn.Module
fromOutput('SpatialLogSoftMax', noSettings, 'LogSoftMax')

---@class nn.SoftMin: nn.Module
local SoftMin = torch.class('nn.SoftMin', 'nn.Module')
support.scratch(SoftMin, 'mininput')

function SoftMin:updateOutput(input)
   return SoftMax.updateOutput(self, support.buffer(self, 'mininput', input):mul(input, -1))
end

function SoftMin:updateGradInput(input, gradOutput)
   return SoftMax.updateGradInput(self, input, gradOutput):mul(-1)
end

---A leaky rectifier that learns its slopes.
---@class nn.PReLU: nn.Module
local PReLU = fromInput('PReLU', function(self) return self.weight:cdata(), self.nOutputPlane end)
support.scratch(PReLU, 'gradWeightBuf', 'gradWeightBuf2')

---@param planes? integer one slope for each plane; without it, one for all
function PReLU:__init(planes)
   Module.__init(self)
   self.nOutputPlane = planes or 0
   self.weight = torch.Tensor(math.max(self.nOutputPlane, 1)):fill(0.25)
   self.gradWeight = torch.zeros(self.weight:size())
end

function PReLU:accGradParameters(input, gradOutput, scale)
   input.THNN.PReLU_accGradParameters(input:cdata(), gradOutput:cdata(), nil, self.weight:cdata(),
                                      self.gradWeight:cdata(), nil, nil, self.nOutputPlane, scale or 1)
   return self.gradWeight
end
