-- Normalisation of each channel over a batch, and of each pixel over neighbouring channels.
local state = require 'nn.base.state'
local support = require 'nn.support'
local optional = require('nn.THNN').optionalTensor

---@class nn.BatchNormalization: nn.Module
---@field nDim integer the rank of a batch
local BatchNormalization, Module = torch.class('nn.BatchNormalization', 'nn.Module')
BatchNormalization.__version, BatchNormalization.nDim = 2, 2
support.scratch(BatchNormalization, 'save_mean', 'save_std', '_input', '_gradOutput',
                'buffer', 'buffer2', 'centered', 'std', 'normalized')

---@param channels integer
---@param eps? number is added to the variance; default 1e-5
---@param momentum? number a batch's share of the running statistics; default 0.1
---@param affine? boolean false leaves out the learned scale and shift
function BatchNormalization:__init(channels, eps, momentum, affine)
   Module.__init(self)
   if type(channels) ~= 'number' or channels < 1 then support.fail(self, 'the number of channels must be positive') end
   if affine ~= nil and type(affine) ~= 'boolean' then support.fail(self, 'affine has to be true/false') end
   self.eps, self.momentum, self.affine, self.train = eps or 1e-5, momentum or 0.1, affine ~= false, true
   self.running_mean, self.running_var = torch.zeros(channels), torch.ones(channels)
   if not self.affine then return end
   for _, name in ipairs{'weight', 'bias', 'gradWeight', 'gradBias'} do self[name] = torch.zeros(channels) end
   self:reset()
end

function BatchNormalization:reset()
   if self.weight then self.weight:uniform() end
   if self.bias then self.bias:zero() end
   self.running_var:fill(1)
   self.running_mean:zero()
end

---Fails unless the tensor is a batch or, when evaluating, a single sample, with the right number of channels.
---@param input torch.Tensor
function BatchNormalization:checkInputDim(input)
   local rank = input:dim()
   local single = rank == self.nDim - 1 and self.train == false
   if rank ~= self.nDim and not single then
      support.fail(self, 'only mini-batch supported (%dD tensor), got %dD tensor instead', self.nDim, rank)
   end
   local got, wanted = input:size(single and 1 or 2), self.running_mean:nElement()
   if got ~= wanted then support.fail(self, 'got %d-feature tensor, expected %d', got, wanted) end
end

-- The view of a single sample is kept in a field, so that it outlives its C pointer.
local function asBatch(self, key, tensor)
   self:checkInputDim(tensor)
   if tensor:dim() == self.nDim then return tensor end
   self[key] = nn.utils.addSingletonDimension(tensor)
   return self[key]
end

-- One value to a channel has no variance, so the running statistics stand in.
local function usesBatch(self, batch)
   return self.train and batch:nElement() > batch:size(2) or false
end

function BatchNormalization:updateOutput(input)
   local batch = asBatch(self, '_input', input)
   local mean, scale = support.buffer(self, 'save_mean', input), support.buffer(self, 'save_std', input)
   input.THNN.BatchNormalization_updateOutput(
      batch:cdata(), self.output:cdata(), optional(self.weight), optional(self.bias), self.running_mean:cdata(),
      self.running_var:cdata(), mean:cdata(), scale:cdata(), usesBatch(self, batch), self.momentum, self.eps)
   if not usesBatch(self, batch) then -- no statistics were saved, so a training backward pass must find none
      mean:resize(0)
      scale:resize(0)
   end
   return self.output
end

local function backward(self, input, gradOutput, scale, gradInput, gradWeight, gradBias)
   if not self.save_mean then support.fail(self, 'must call :updateOutput() first') end
   local batch = asBatch(self, '_input', input)
   input.THNN.BatchNormalization_backward(
      batch:cdata(), asBatch(self, '_gradOutput', gradOutput):cdata(), optional(gradInput), optional(gradWeight),
      optional(gradBias), optional(self.weight), self.running_mean:cdata(), self.running_var:cdata(),
      self.save_mean:cdata(), self.save_std:cdata(), usesBatch(self, batch), scale or 1, self.eps)
   return self.gradInput
end

function BatchNormalization:backward(input, gradOutput, scale)
   return backward(self, input, gradOutput, scale, self.gradInput, self.gradWeight, self.gradBias)
end

function BatchNormalization:updateGradInput(input, gradOutput)
   return backward(self, input, gradOutput, 1, self.gradInput)
end

function BatchNormalization:accGradParameters(input, gradOutput, scale)
   return backward(self, input, gradOutput, scale, nil, self.gradWeight, self.gradBias)
end

-- Version 1 kept 1 / sqrt(variance + eps).
function BatchNormalization:read(file, version)
   Module.read(self, file)
   if version < 2 and self.running_std then
      local stored = state.storedTensor(self, 'running_std') -- clones share it, so it must not change
      self.running_var, self.running_std = torch.pow(stored, -2):add(-self.eps), nil
   end
end

function BatchNormalization:__tostring__()
   return ('%s (%dD) (%d)'):format(torch.type(self), self.nDim, self.running_mean:nElement())
end

---@class nn.SpatialBatchNormalization: nn.BatchNormalization
local SpatialBatchNormalization = torch.class('nn.SpatialBatchNormalization', 'nn.BatchNormalization')
SpatialBatchNormalization.__version, SpatialBatchNormalization.nDim = 2, 4

---@class nn.VolumetricBatchNormalization: nn.BatchNormalization
local VolumetricBatchNormalization = torch.class('nn.VolumetricBatchNormalization', 'nn.BatchNormalization')
VolumetricBatchNormalization.nDim = 5

---Divides each value by `(k + alpha / size * the sum of squares of its neighbouring channels) ^ beta`.
---@class nn.SpatialCrossMapLRN: nn.Module
local SpatialCrossMapLRN = torch.class('nn.SpatialCrossMapLRN', 'nn.Module')
support.scratch(SpatialCrossMapLRN, 'scale', 'paddedRatio', 'accumRatio')

---@param size integer how many channels are summed
---@param alpha? number default 1e-4
---@param beta? number default 0.75
---@param k? number default 1
function SpatialCrossMapLRN:__init(size, alpha, beta, k)
   Module.__init(self)
   self.size, self.alpha, self.beta, self.k = size, alpha or 1e-4, beta or 0.75, k or 1
end

function SpatialCrossMapLRN:updateOutput(input)
   local scale = support.buffer(self, 'scale', input)
   input.THNN.SpatialCrossMapLRN_updateOutput(input:cdata(), self.output:cdata(), scale:cdata(), self.size, self.alpha,
                                              self.beta, self.k)
   return self.output
end

function SpatialCrossMapLRN:updateGradInput(input, gradOutput)
   local scale = support.buffer(self, 'scale', input)
   input.THNN.SpatialCrossMapLRN_updateGradInput(input:cdata(), gradOutput:cdata(), self.gradInput:cdata(),
                                                 scale:cdata(), self.output:cdata(), self.size, self.alpha, self.beta,
                                                 self.k)
   return self.gradInput
end
