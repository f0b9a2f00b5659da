-- Convolutions along a sequence of frames.
local convolution = require 'rekindle.convolution'
local family = require 'nn.convolution.family'
require 'rekindle.extension' -- published copies of the TBC module expect the tables `TBC`

local function fanIn(self) return self.kW * self.inputFrameSize end

---@class nn.TemporalConvolution: nn.Module
local Temporal, Module = torch.class('nn.TemporalConvolution', 'nn.Module')

convolution.declare(Temporal, {
   kernel = 'TemporalConvolution',
   arguments = function(self, _, scale)
      if scale then return self.kW, self.dW, scale end
      return self.kW, self.dW, self.inputFrameSize, self.outputFrameSize
   end,
   gradInputArguments = function(self) return self.kW, self.dW end,
   fanIn = fanIn,
})
Temporal.sharedAccUpdateGradParameters = Module.defaultAccUpdateGradParameters

---@param inputFrameSize integer
---@param outputFrameSize integer
---@param kW integer
---@param dW? integer
function Temporal:__init(inputFrameSize, outputFrameSize, kW, dW)
   Module.__init(self)
   self.inputFrameSize, self.outputFrameSize, self.kW, self.dW = inputFrameSize, outputFrameSize, kW, dW or 1
   convolution.allocate(self, {outputFrameSize, inputFrameSize * kW}, {outputFrameSize})
   self:reset()
end

---Filters each feature on its own.
---@class nn.TemporalRowConvolution: nn.Module
local Row = torch.class('nn.TemporalRowConvolution', 'nn.Module')

family.declare(Row, {
   kernel = 'TemporalRowConvolution',
   arguments = function(self, finput, ...) return finput, nil, self.kW, self.dW, 0, self.featFirst or false, ... end,
   fanIn = fanIn,
   keepsInput = true,
})

---@param inputFrameSize integer
---@param kW integer
---@param dW? integer
---@param featFirst? boolean takes features x frames instead of frames x features
function Row:__init(inputFrameSize, kW, dW, featFirst)
   Module.__init(self)
   self.inputFrameSize, self.kW, self.dW, self.featFirst = inputFrameSize, kW, dW or 1, not not featFirst
   convolution.allocate(self, {inputFrameSize, 1, kW}, {inputFrameSize})
   self:reset()
end

function Row:__tostring__()
   return ('%s(%d, %d%s)%s'):format(torch.type(self), self.inputFrameSize, self.kW,
                                    self.dW ~= 1 and ', ' .. self.dW or '', self.bias and '' or ' without bias')
end
