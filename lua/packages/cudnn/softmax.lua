-- Softmaxes over channels or over whole samples, and the cross-entropy of each pixel.
local declare = require 'cudnn.declare'
local support = require 'nn.support'

local Module, Criterion = torch.getmetatable('nn.Module'), torch.getmetatable('nn.Criterion')

---The tensor as samples x classes [x positions x 1], which is what nn's softmax takes.
local function arranged(self, tensor, sampleRank)
   local samples = (tensor:dim() == sampleRank + 1 or tensor:dim() == 2) and tensor:size(1) or 1
   if tensor:dim() <= 2 or self.mode == 'CUDNN_SOFTMAX_MODE_INSTANCE' then
      return tensor:contiguous():view(samples, -1)
   end
   return tensor:contiguous():view(samples, tensor:size(tensor:dim() - sampleRank + 1), -1, 1)
end

local function softmaxClass(name, sampleRank, lowestRank, mode, algorithm)
   local class = declare.class(name, 'nn.Module')
   class.mode, class.algorithm = 'CUDNN_SOFTMAX_MODE_' .. mode, 'CUDNN_SOFTMAX_' .. algorithm

   local function plain(self)
      return self.algorithm == 'CUDNN_SOFTMAX_LOG' and nn.LogSoftMax or nn.SoftMax
   end

   function class:updateOutput(input)
      if input:dim() < lowestRank or input:dim() > sampleRank + 1 then
         support.fail(self, 'input must have %d to %d dimensions, got size %s', lowestRank, sampleRank + 1,
                      support.shape(input))
      end
      return plain(self).updateOutput(self, arranged(self, input, sampleRank)):resizeAs(input)
   end

   function class:updateGradInput(input, gradOutput)
      if not gradOutput:isSameSizeAs(self.output) then
         support.fail(self, 'size mismatch: gradOutput is %s, output %s', support.shape(gradOutput),
                      support.shape(self.output))
      end
      local output = arranged(self, self.output, sampleRank)
      local pass = {output = output, gradInput = self.gradInput}
      return plain(self).updateGradInput(pass, output, arranged(self, gradOutput, sampleRank)):resizeAs(input)
   end

   -- The argument `fast` would only give up accuracy.
   function class:__init()
      Module.__init(self)
   end
end

---@class cudnn.SoftMax: nn.Module over all the elements of each sample
softmaxClass('SoftMax', 3, 1, 'INSTANCE', 'ACCURATE')
---@class cudnn.LogSoftMax: nn.Module
softmaxClass('LogSoftMax', 3, 1, 'INSTANCE', 'LOG')
---@class cudnn.SpatialSoftMax: nn.Module over the channels at each position
softmaxClass('SpatialSoftMax', 3, 1, 'CHANNEL', 'ACCURATE')
---@class cudnn.SpatialLogSoftMax: nn.Module
softmaxClass('SpatialLogSoftMax', 3, 1, 'CHANNEL', 'LOG')
---@class cudnn.VolumetricSoftMax: nn.Module
softmaxClass('VolumetricSoftMax', 4, 4, 'CHANNEL', 'ACCURATE')
---@class cudnn.VolumetricLogSoftMax: nn.Module
softmaxClass('VolumetricLogSoftMax', 4, 4, 'CHANNEL', 'LOG')

---Takes batch x classes x height x width, and a class for each pixel.
---@class cudnn.SpatialCrossEntropyCriterion: nn.Criterion
local Spatial = torch.class('cudnn.SpatialCrossEntropyCriterion', 'nn.Criterion')

---@param weights? torch.Tensor one for each class
function Spatial:__init(weights)
   Criterion.__init(self)
   self.slsm, self.nll, self.sizeAverage = cudnn.SpatialLogSoftMax(), nn.SpatialClassNLLCriterion(weights), true
end

function Spatial:updateOutput(input, target)
   self.nll.sizeAverage = self.sizeAverage
   self.output = self.nll:updateOutput(self.slsm:updateOutput(input), target)
   return self.output
end

function Spatial:updateGradInput(input, target)
   self.gradInput = self.slsm:updateGradInput(input, self.nll:updateGradInput(self.slsm.output, target))
   return self.gradInput
end

---The same with time before height.
---@class cudnn.VolumetricCrossEntropyCriterion: nn.Criterion
local Volumetric = torch.class('cudnn.VolumetricCrossEntropyCriterion', 'nn.Criterion')

---@param weights? torch.Tensor one for each class
function Volumetric:__init(weights)
   Criterion.__init(self)
   self.scec = cudnn.SpatialCrossEntropyCriterion(weights)
end

local function asImages(self, input, target)
   if input:dim() ~= 5 or not target:isSize(input:select(2, 1):size()) then
      support.fail(self, 'size mismatch: expected a 5D input and a class for each position, got %s and %s',
                   support.shape(input), support.shape(target))
   end
   return input:contiguous():view(input:size(1), input:size(2), -1, 1), target:contiguous():view(input:size(1), -1, 1)
end

function Volumetric:updateOutput(input, target)
   self.output = self.scec:updateOutput(asImages(self, input, target))
   return self.output
end

function Volumetric:updateGradInput(input, target)
   self.gradInput = self.scec:updateGradInput(asImages(self, input, target)):viewAs(input)
   return self.gradInput
end
