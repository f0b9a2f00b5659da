-- Local contrast normalisation: each pixel against a weighted neighbourhood across all planes.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')
local buffer = support.buffer

local function initKernel(self, nInputPlane, kernel)
   Module.__init(self)
   self.nInputPlane, self.kernel = nInputPlane or 1, kernel or torch.ones(9, 9)
   local rank = self.kernel:dim()
   if rank ~= 1 and rank ~= 2 then support.fail(self, 'the averaging kernel must be 1D or 2D') end
   if self.kernel:nElement() % 2 == 0 then support.fail(self, 'the averaging kernel must have odd sizes') end
end

local function initThreshold(self, threshold, thresval)
   self.threshold = threshold or 1e-4
   self.thresval = thresval or self.threshold
end

-- Appends the modules that give every plane the kernel-weighted sum over all planes. A vector is a separable kernel.
local function addSmoothing(self, sequence)
   local kernel, planes = self.kernel, self.nInputPlane
   local height, width = kernel:size(1), kernel:size(kernel:dim())
   local across, down = (width - 1) / 2, (height - 1) / 2
   sequence:add(nn.SpatialZeroPadding(across, across, down, down))
   local filters = kernel:dim() == 2 and {nn.SpatialConvolution(planes, 1, width, height)} or {
      nn.SpatialConvolutionMap(nn.tables.oneToOne(planes), width, 1), nn.SpatialConvolution(planes, 1, 1, height),
   }
   for _, filter in ipairs(filters) do
      filter.weight:copy(kernel:contiguous():view(1, -1):expand(planes, kernel:nElement()))
      filter.bias:zero()
      sequence:add(filter)
   end
   return sequence:add(nn.Replicate(planes, 1, 3))
end

-- How much of the kernel falls inside the image, at each element of the input. Kept until the image size changes.
local function coverage(self, input)
   local image, cached = input:dim() == 4 and input[1] or input, buffer(self, '_coef', input)
   if not cached:isSameSizeAs(image) then
      local weights = self.meanestimator:updateOutput(buffer(self, 'ones', input):resizeAs(image):fill(1))
      cached:resizeAs(image):copy(weights)
   end
   self.coef = input:dim() == 4 and nn.utils.addSingletonDimension(cached, 1):expandAs(input) or cached
   return self.coef
end

---Subtracts the local mean.
---@class nn.SpatialSubtractiveNormalization: nn.Module
local Subtractive = torch.class('nn.SpatialSubtractiveNormalization', 'nn.Module')
support.scratch(Subtractive, 'coef', '_coef', 'ones', 'localsums', 'adjustedsums', '_inpsz')

---@param nInputPlane? integer 1 by default
---@param kernel? torch.Tensor of odd sizes, which is scaled in place; 9 x 9 ones by default
function Subtractive:__init(nInputPlane, kernel)
   initKernel(self, nInputPlane, kernel)
   self.kernel:div(self.nInputPlane * self.kernel:sum())
   self.meanestimator = addSmoothing(self, nn.Sequential())
   self.subtractor, self.divider, self.coef = nn.CSubTable(), nn.CDivTable(), torch.zeros(1, 1, 1)
end

function Subtractive:updateOutput(input)
   local inside = coverage(self, input)
   self.localsums = self.meanestimator:updateOutput(input)
   self.adjustedsums = self.divider:updateOutput{self.localsums, inside}
   self.output = self.subtractor:updateOutput{input, self.adjustedsums}
   return self.output
end

function Subtractive:updateGradInput(input, gradOutput)
   local bySums = self.gradInput:cdiv(gradOutput, self.coef)
   return self.gradInput:add(gradOutput, -1, self.meanestimator:updateGradInput(input, bySums))
end

---Divides by the local standard deviation.
---@class nn.SpatialDivisiveNormalization: nn.Module
local Divisive = torch.class('nn.SpatialDivisiveNormalization', 'nn.Module')
support.scratch(Divisive, 'coef', '_coef', 'ones', 'localstds', 'adjustedstds', 'thresholdedstds')

---@param nInputPlane? integer 1 by default
---@param kernel? torch.Tensor of odd sizes, which is scaled in place; 9 x 9 ones by default
---@param threshold? number deviations up to this are replaced; 1e-4 by default
---@param thresval? number what replaces them; the threshold by default
function Divisive:__init(nInputPlane, kernel, threshold, thresval)
   initKernel(self, nInputPlane, kernel)
   initThreshold(self, threshold, thresval)
   self.kernel:div(self.nInputPlane ^ (self.kernel:dim() / 2) * self.kernel:sum())
   self.meanestimator = addSmoothing(self, nn.Sequential())
   self.stdestimator = addSmoothing(self, nn.Sequential():add(nn.Square())):add(nn.Sqrt())
   self.thresholder = nn.Threshold(self.threshold, self.thresval)
   self.normalizer, self.divider, self.coef = nn.CDivTable(), nn.CDivTable(), torch.zeros(1, 1, 1)
end

function Divisive:updateOutput(input)
   self.localstds = self.stdestimator:updateOutput(input)
   self.adjustedstds = self.divider:updateOutput{self.localstds, coverage(self, input)}
   self.thresholdedstds = self.thresholder:updateOutput(self.adjustedstds)
   self.output = self.normalizer:updateOutput{input, self.thresholdedstds}
   return self.output
end

function Divisive:updateGradInput(input, gradOutput)
   local direct, byDivisor = unpack(self.normalizer:updateGradInput({input, self.thresholdedstds}, gradOutput))
   local byDeviation = self.thresholder:updateGradInput(self.adjustedstds, byDivisor):cdiv(self.coef)
   return self.gradInput:add(direct, self.stdestimator:updateGradInput(input, byDeviation))
end

---Subtractive and then divisive normalisation.
---@class nn.SpatialContrastiveNormalization: nn.Module
local Contrastive = torch.class('nn.SpatialContrastiveNormalization', 'nn.Module')

---@param nInputPlane? integer
---@param kernel? torch.Tensor
---@param threshold? number
---@param thresval? number
function Contrastive:__init(nInputPlane, kernel, threshold, thresval)
   initKernel(self, nInputPlane, kernel)
   initThreshold(self, threshold, thresval)
   self.normalizer = nn.Sequential():add(nn.SpatialSubtractiveNormalization(nInputPlane, self.kernel))
   self.normalizer:add(nn.SpatialDivisiveNormalization(nInputPlane, self.kernel, threshold, thresval))
end

function Contrastive:updateOutput(input)
   self.output = self.normalizer:updateOutput(input)
   return self.output
end

function Contrastive:updateGradInput(input, gradOutput)
   self.gradInput = self.normalizer:updateGradInput(input, gradOutput)
   return self.gradInput
end
