-- The modules that draw random numbers while training: the dropouts and the randomised rectifier.
local ffi = require 'ffi'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')
local generatorBox = ffi.typeof('THGenerator**')

local function generator()
   return ffi.cast(generatorBox, torch._gen)[0]
end

local function dropoutClass(name)
   local class = torch.class(name, 'nn.Module')
   support.scratch(class, 'noise')

   ---@param p number the probability of dropping
   function class:setp(p)
      self.p = p
   end

   function class:__tostring__()
      return ('%s(%f)'):format(torch.type(self), self.p)
   end

   return class
end

local function initDropout(self, p, stochasticInference)
   Module.__init(self)
   self.p, self.train, self.stochastic_inference = p or 0.5, true, stochasticInference or false
   self.noise = torch.Tensor()
end

---@class nn.Dropout: nn.Module
local Dropout = dropoutClass('nn.Dropout')

---@param p? number the probability of dropping an element; default 0.5
---@param v1? boolean scale the output when evaluating, rather than when training
---@param inplace? boolean
---@param stochasticInference? boolean drop when evaluating too
function Dropout:__init(p, v1, inplace, stochasticInference)
   initDropout(self, p, stochasticInference)
   self.v2, self.inplace = not v1, inplace
   if self.p < 0 or self.p >= 1 then support.fail(self, 'illegal percentage, must be 0 <= p < 1') end
end

-- Either pass is one sweep over the values.
local function pass(self, result, values, masks)
   if self.inplace then result:set(values) end
   if self.p > 0 and masks then return result:cmul(values, self.noise) end
   if self.p > 0 and not self.v2 then return result:mul(values, 1 - self.p) end
   return self.inplace and result or result:resizeAs(values):copy(values)
end

function Dropout:updateOutput(input)
   local masks = self.train or self.stochastic_inference
   if masks and self.p > 0 then
      input.THNN.Dropout_drawNoise(self.noise:resizeAs(input):cdata(), 1 - self.p, self.v2 or false, generator())
   end
   return pass(self, self.output, input, masks)
end

function Dropout:updateGradInput(_, gradOutput)
   return pass(self, self.gradInput, gradOutput, self.train)
end

---@class nn.SpatialDropout: nn.Module
---@class nn.VolumetricDropout: nn.Module
for name, planeRank in pairs{['nn.SpatialDropout'] = 2, ['nn.VolumetricDropout'] = 3} do
   local PlaneDropout = dropoutClass(name)

   ---@param p? number the probability of dropping a whole plane; default 0.5
   ---@param stochasticInference? boolean drop when evaluating too
   function PlaneDropout:__init(p, stochasticInference)
      initDropout(self, p, stochasticInference)
   end

   function PlaneDropout:updateOutput(input)
      if not (self.train or self.stochastic_inference) then return self.output:mul(input, 1 - self.p) end
      local sizes, leading = input:size(), input:dim() - planeRank
      if leading ~= 1 and leading ~= 2 then
         support.fail(self, 'input must be %dD or %dD, got size %s', planeRank + 1, planeRank + 2, support.shape(input))
      end
      for d = leading + 1, input:dim() do sizes[d] = 1 end
      return self.output:cmul(input, self.noise:resize(sizes):bernoulli(1 - self.p):expandAs(input))
   end

   function PlaneDropout:updateGradInput(input, gradOutput)
      if not self.train then support.fail(self, 'backprop only defined while training') end
      return self.gradInput:cmul(gradOutput, self.noise:expandAs(input))
   end
end

---A leaky rectifier whose slopes are drawn while training, and their mean otherwise.
---@class nn.RReLU: nn.Module
local RReLU = torch.class('nn.RReLU', 'nn.Module')
support.scratch(RReLU, 'noise')

---@param lower? number default 1/8
---@param upper? number default 1/3
---@param inplace? boolean
function RReLU:__init(lower, upper, inplace)
   Module.__init(self)
   self.lower, self.upper, self.inplace, self.train = lower or 1 / 8, upper or 1 / 3, inplace or false, true
   self.noise = torch.Tensor()
   if self.lower < 0 or self.lower > self.upper then support.fail(self, 'the bounds must be 0 <= lower <= upper') end
end

function RReLU:updateOutput(input)
   input.THNN.RReLU_updateOutput(input:cdata(), self.output:cdata(), self.noise:cdata(), self.lower, self.upper,
                                 self.train, self.inplace, generator())
   return self.output
end

function RReLU:updateGradInput(input, gradOutput)
   input.THNN.RReLU_updateGradInput(input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), self.noise:cdata(),
                                    self.lower, self.upper, self.train, self.inplace)
   return self.gradInput
end

function RReLU:__tostring__()
   return ('%s (l:%f, u:%f)'):format(torch.type(self), self.lower, self.upper)
end
