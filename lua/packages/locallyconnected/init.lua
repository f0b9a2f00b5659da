require 'nn'
local convolution = require 'rekindle.convolution'
local extension = require 'rekindle.extension'

---@class nn.Regularizer
---@field l1? number
---@field l2? number

---@class nn.LocallyConnected1DOptions
---@field propagateBack? boolean false skips the input gradient
---@field initWeight? torch.Tensor
---@field initBias? torch.Tensor
---@field initGradWeight? torch.Tensor
---@field initGradBias? torch.Tensor
---@field wRegularizer? nn.Regularizer
---@field bRegularizer? nn.Regularizer
---@field scaleW? number
---@field scaleB? number

---A temporal convolution with weights of its own at each output frame.
---@class nn.LocallyConnected1D: nn.Module
local Local, Module = extension.class('LocallyConnected1D')

convolution.declare(Local, {
   kernel = 'LocallyConnected1D',
   arguments = function(self, _, scale)
      if not scale then return self.nInputFrame, self.kernelW, self.strideW end
      return self.nInputFrame, self.kernelW, self.strideW, scale * self.scaleW, scale * self.scaleB
   end,
   fanIn = function(self) return self.kernelW * self.inputFrameSize end,
})
local draw, updateGradInput, accGradParameters = Local.reset, Local.updateGradInput, Local.accGradParameters

local initial = {initWeight = 'weight', initBias = 'bias', initGradWeight = 'gradWeight', initGradBias = 'gradBias'}

-- The module takes the type of the tensors that it is given.
local function adopt(self, options)
   local tensorType
   for option, field in pairs(initial) do
      local given = options[option]
      if given then
         if not (torch.isTensor(given) and given:isSize(self[field]:size())) then
            error(('nn.LocallyConnected1D: %s must be a tensor of size %s'):format(
               option, table.concat(self[field]:size():totable(), 'x')), 0)
         end
         tensorType = tensorType or self:type(given:type()):type()
         if given:type() ~= tensorType then error('nn.LocallyConnected1D: the initial tensors differ in type', 0) end
         self[field] = given
      end
   end
   self.keepsWeight, self.keepsBias = options.initWeight ~= nil, options.initBias ~= nil
end

---@param nInputFrame integer
---@param inputFrameSize integer
---@param outputFrameSize integer
---@param kernelW integer
---@param strideW? integer
---@param options? nn.LocallyConnected1DOptions
function Local:__init(nInputFrame, inputFrameSize, outputFrameSize, kernelW, strideW, options)
   Module.__init(self)
   options = options or {}
   self.nInputFrame, self.inputFrameSize, self.outputFrameSize = nInputFrame, inputFrameSize, outputFrameSize
   self.kernelW, self.strideW = kernelW, strideW or 1
   extension.requireCounts(self, 1, 'inputFrameSize', 'outputFrameSize', 'kernelW', 'strideW')
   extension.requireCounts(self, kernelW, 'nInputFrame')
   self.nOutputFrame = math.floor((nInputFrame - kernelW) / self.strideW) + 1
   self.propagateBack = options.propagateBack ~= false
   self.wRegularizer, self.bRegularizer = options.wRegularizer, options.bRegularizer
   self.scaleW, self.scaleB = options.scaleW or 1, options.scaleB or 1
   convolution.allocate(self, {self.nOutputFrame, outputFrameSize, inputFrameSize * kernelW},
                        {self.nOutputFrame, outputFrameSize})
   adopt(self, options)
   self:reset()
end

function Local:reset(stdv)
   draw(self, stdv)
   self:zeroGradParameters()
end

function Local:updateGradInput(input, gradOutput)
   if not self.propagateBack then return self.gradInput end
   return updateGradInput(self, input, gradOutput)
end

local function penalty(regularizer, parameter)
   if not (regularizer and parameter) then return nil end
   return torch.sign(parameter):mul(regularizer.l1 or 0):add(regularizer.l2 or 0, parameter)
end

function Local:accGradParameters(input, gradOutput, scale)
   scale = scale or 1
   -- The fused update accumulates into the parameters themselves, so their penalties come first.
   local byWeight, byBias = penalty(self.wRegularizer, self.weight), penalty(self.bRegularizer, self.bias)
   accGradParameters(self, input, gradOutput, scale)
   if byWeight then self.gradWeight:add(scale * self.scaleW, byWeight) end
   if byBias then self.gradBias:add(scale * self.scaleB, byBias) end
end

function Local:__tostring__()
   return ('%s(%dx%d -> %dx%d, %d, %d)'):format(torch.type(self), self.nInputFrame, self.inputFrameSize,
                                                self.nOutputFrame, self.outputFrameSize, self.kernelW, self.strideW)
end

return nn
