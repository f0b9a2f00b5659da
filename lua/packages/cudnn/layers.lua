-- Activations, pooling and normalisation.
local declare = require 'cudnn.declare'
local state = require 'nn.base.state'
local support = require 'nn.support'

---@class cudnn.ReLU: nn.ReLU
declare.class('ReLU', nil, {threshold = 0, val = 0})

---@class cudnn.Tanh: nn.Tanh
---@class cudnn.Sigmoid: nn.Sigmoid
for _, name in ipairs{'Tanh', 'Sigmoid'} do
   local class, parent = declare.class(name)

   ---@param inplace? boolean
   function class:__init(inplace)
      parent.__init(self)
      self.inplace = inplace or false
   end

   function class:updateOutput(input)
      if self.inplace then self.output:set(input) end
      return parent.updateOutput(self, input)
   end

   function class:updateGradInput(input, gradOutput)
      if self.inplace then self.gradInput:set(gradOutput) end
      return parent.updateGradInput(self, input, gradOutput)
   end
end

---@class cudnn.ClippedReLU: nn.HardTanh
local ClippedReLU, HardTanh = declare.class('ClippedReLU', 'nn.HardTanh', {min_val = 0})

---@param ceiling number
---@param inplace? boolean
function ClippedReLU:__init(ceiling, inplace)
   HardTanh.__init(self, 0, ceiling or support.fail(self, 'a ceiling is required'), inplace)
   self.ceiling = ceiling
end

function ClippedReLU:updateOutput(input)
   self.max_val = self.ceiling
   return HardTanh.updateOutput(self, input)
end

---@class cudnn.SpatialMaxPooling: nn.SpatialMaxPooling
declare.class('SpatialMaxPooling')
---@class cudnn.VolumetricMaxPooling: nn.VolumetricMaxPooling
declare.class('VolumetricMaxPooling')
---@class cudnn.VolumetricAveragePooling: nn.VolumetricAveragePooling
declare.class('VolumetricAveragePooling', nil, {count_include_pad = true})

---@class cudnn.SpatialAveragePooling: nn.SpatialAveragePooling
local Average, PlainAverage = declare.class('SpatialAveragePooling', nil, {divide = true, count_include_pad = true})

---@param kW integer
---@param kH integer
---@param dW? integer the kernel's size by default, unlike in nn
---@param dH? integer
---@param ... integer padW, padH
function Average:__init(kW, kH, dW, dH, ...)
   PlainAverage.__init(self, kW, kH, dW or kW, dH or kH, ...)
end

---@class cudnn.SpatialCrossMapLRN: nn.SpatialCrossMapLRN
local LRN, PlainLRN = declare.class('SpatialCrossMapLRN')

---@param size? integer 5 by default
---@param ... number alpha, beta, k
function LRN:__init(size, ...)
   PlainLRN.__init(self, size or 5, ...)
end

-- In a half model these keep their parameters and statistics in float, and compute in float.
---@class cudnn.BatchNormalization: nn.BatchNormalization
---@class cudnn.SpatialBatchNormalization: nn.SpatialBatchNormalization
---@class cudnn.VolumetricBatchNormalization: nn.VolumetricBatchNormalization
for _, name in ipairs{'BatchNormalization', 'SpatialBatchNormalization', 'VolumetricBatchNormalization'} do
   local class, parent = declare.class(name)
   class.__version = 2
   support.scratch(class, '_wide')

   function class:type(tensorType, cache)
      if tensorType ~= 'torch.CudaHalfTensor' then return parent.type(self, tensorType, cache) end
      parent.type(self, 'torch.CudaTensor', cache)
      self.output, self.gradInput = torch.CudaHalfTensor(), self.gradInput and torch.CudaHalfTensor()
      return self
   end

   for pass, result in pairs{updateOutput = 'output', updateGradInput = 'gradInput', backward = 'gradInput',
                             accGradParameters = false} do
      class[pass] = function(self, input, gradOutput, scale)
         if input:type() ~= 'torch.CudaHalfTensor' or self.running_mean:type() ~= 'torch.CudaTensor' then
            return parent[pass](self, input, gradOutput, scale)
         end
         local wide = support.list(self, '_wide', 0)
         local function widened(key, tensor)
            return tensor and support.copy(support.buffer(wide, key, self.running_mean), tensor)
         end
         local results = result and self[result] and {[result] = support.buffer(wide, result, self.running_mean)} or {}
         state.withFields(self, results, parent[pass], self, widened('input', input), widened('gradOutput', gradOutput),
                          scale)
         return result and self[result] and support.copy(self[result], wide[result]) or nil
      end
   end
end
