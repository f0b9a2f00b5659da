-- Pooling to a given size, by norms, and by rank.
local declare = require 'nn.planes.declare'
local support = require 'nn.support'

local Module = nn.Module

local function adaptiveClass(name)
   local class = torch.class('nn.' .. name, 'nn.Module')
   declare.empty(class)

   function class:__init(W, H)
      Module.__init(self)
      self.W, self.H = W, H
   end

   return class
end

-- The backward functions take the output's size from gradOutput, and so cannot check it.
local function checkPooledSize(self, gradOutput)
   local rank = gradOutput:dim()
   if rank < 3 or gradOutput:size(rank) ~= math.floor(self.W) or gradOutput:size(rank - 1) ~= math.floor(self.H) then
      support.fail(self, 'size mismatch: gradOutput is %s for planes of %dx%d', support.shape(gradOutput), self.H,
                   self.W)
   end
end

---@class nn.SpatialAdaptiveMaxPooling: nn.Module
---@overload fun(W: integer, H: integer): nn.SpatialAdaptiveMaxPooling
local AdaptiveMax = adaptiveClass('SpatialAdaptiveMaxPooling')
support.scratch(AdaptiveMax, 'indices')

function AdaptiveMax:updateOutput(input)
   local indices = support.indexBuffer(self, 'indices', input)
   input.THNN.SpatialAdaptiveMaxPooling_updateOutput(input:cdata(), self.output:cdata(), indices:cdata(), self.W,
                                                     self.H)
   return self.output
end

function AdaptiveMax:updateGradInput(input, gradOutput)
   checkPooledSize(self, gradOutput)
   input.THNN.SpatialAdaptiveMaxPooling_updateGradInput(input:cdata(), gradOutput:cdata(), self.gradInput:cdata(),
                                                        declare.indices(self):cdata())
   return self.gradInput
end

---@class nn.SpatialAdaptiveAveragePooling: nn.Module
---@overload fun(W: integer, H: integer): nn.SpatialAdaptiveAveragePooling
local AdaptiveAverage = adaptiveClass('SpatialAdaptiveAveragePooling')

function AdaptiveAverage:updateOutput(input)
   input.THNN.SpatialAdaptiveAveragePooling_updateOutput(input:cdata(), self.output:cdata(), self.W, self.H)
   return self.output
end

function AdaptiveAverage:updateGradInput(input, gradOutput)
   checkPooledSize(self, gradOutput)
   input.THNN.SpatialAdaptiveAveragePooling_updateGradInput(input:cdata(), gradOutput:cdata(), self.gradInput:cdata())
   return self.gradInput
end

local function initFractional(self, axes, given)
   Module.__init(self)
   local prefix = math.min(unpack(given, #axes + 1, 2 * #axes)) >= 1 and 'out' or 'ratio'
   for i, axis in ipairs(axes) do
      local poolSize, target = given[i], given[#axes + i]
      if poolSize < 2 then support.fail(self, 'poolSize%s must be at least 2', axis) end
      if prefix == 'ratio' and (target <= 0 or target >= 1) then
         support.fail(self, 'ratio%s must lie between 0 and 1', axis)
      end
      self['poolSize' .. axis], self[prefix .. axis] = poolSize, target
   end
   self.newRandomPool = false
end

-- The axes are listed from the input's last dimension backwards.
local function fractionalClass(name, axes)
   local class = torch.class('nn.' .. name, 'nn.Module')
   local forward, backward = name .. '_updateOutput', name .. '_updateGradInput'
   declare.empty(class)
   support.scratch(class, 'indices')

   function class:__init(...)
      initFractional(self, axes, {...})
   end

   -- Torch7 cannot run a checkpoint whose samples are an empty tensor.
   function class:clearState()
      self.randomSamples = nil
      return Module.clearState(self)
   end

   -- Despite its name, `newRandomPool` is true when the windows are kept.
   function class:fixPoolingRegions(fixed)
      self.newRandomPool = fixed == nil or fixed
      return self
   end

   -- The output's sizes, the pool's sizes, the indices, and `samples` if given.
   local function settings(self, input, samples)
      local list = {}
      for i, axis in ipairs(axes) do
         local ratio = self['ratio' .. axis]
         list[i] = ratio and math.floor(input:size(input:dim() + 1 - i) * ratio) or self['out' .. axis]
         list[#axes + i] = self['poolSize' .. axis]
      end
      list[2 * #axes + 1], list[2 * #axes + 2] = declare.indices(self):cdata(), samples
      return unpack(list)
   end

   -- Draws where the windows lie, unless they are fixed and fit the input.
   function class:initSampleBuffer_(input)
      local planes = declare.rank(self, input, #axes + 1) - #axes
      local size = torch.LongStorage{planes == 2 and input:size(1) or 1, input:size(planes), #axes}
      local samples = support.buffer(self, 'randomSamples', input)
      if not (self.newRandomPool and samples:isSize(size)) then samples:resize(size):uniform() end
   end

   function class:updateOutput(input)
      self:initSampleBuffer_(input)
      support.indexBuffer(self, 'indices', input)
      input.THNN[forward](input:cdata(), self.output:cdata(), settings(self, input, self.randomSamples:cdata()))
      return self.output
   end

   function class:updateGradInput(input, gradOutput)
      declare.rank(self, input, #axes + 1)
      input.THNN[backward](input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), settings(self, input))
      return self.gradInput
   end

   function class:__tostring__()
      return ('%s(%s, %s)'):format(torch.type(self), declare.joined(self, self.outW and 'out' or 'ratio', axes, 'x'),
                                   declare.joined(self, 'poolSize', axes, ','))
   end
end

---@class nn.SpatialFractionalMaxPooling: nn.Module
---@field fixPoolingRegions fun(self, fixed?: boolean): self keeps the windows from one call to the next
---@overload fun(poolSizeW: integer, poolSizeH: integer, outW: number, outH: number): nn.SpatialFractionalMaxPooling
fractionalClass('SpatialFractionalMaxPooling', {'W', 'H'})

---@class nn.VolumetricFractionalMaxPooling: nn.Module
---@field fixPoolingRegions fun(self, fixed?: boolean): self keeps the windows from one call to the next
---@overload fun(poolSizeT: integer, poolSizeW: integer, poolSizeH: integer, outT: number, outW: number, outH: number)
fractionalClass('VolumetricFractionalMaxPooling', {'T', 'W', 'H'})

---The p-norms of windows along the features.
---@class nn.FeatureLPPooling: nn.Module
local FeatureLPPooling = torch.class('nn.FeatureLPPooling', 'nn.Module')

---@param width integer from 2 to 16
---@param stride integer from 1 to 4
---@param power number
---@param batchMode? boolean whether a batch dimension comes before the features
function FeatureLPPooling:__init(width, stride, power, batchMode)
   Module.__init(self)
   if width < 2 or width > 16 then support.fail(self, 'width must be within 2 to 16') end
   if stride < 1 or stride > 4 then support.fail(self, 'stride must be within 1 to 4') end
   self.width, self.stride, self.power, self.batch_mode = width, stride, power, batchMode
end

function FeatureLPPooling:updateOutput(input)
   input.THNN.FeatureLPPooling_updateOutput(input:cdata(), self.output:cdata(), self.power, self.width, self.stride,
                                            self.batch_mode or false)
   return self.output
end

function FeatureLPPooling:updateGradInput(input, gradOutput)
   input.THNN.FeatureLPPooling_updateGradInput(gradOutput:cdata(), input:cdata(), self.output:cdata(),
                                               self.gradInput:cdata(), self.power, self.width, self.stride,
                                               self.batch_mode or false)
   return self.gradInput
end

function FeatureLPPooling:__tostring__()
   return ('%s(w%d s%d power %g%s)'):format(torch.type(self), self.width, self.stride, self.power,
                                            self.batch_mode and ' batch' or '')
end

---The p-norms of windows in each plane.
---@class nn.SpatialLPPooling: nn.Sequential
local SpatialLPPooling, Sequential = torch.class('nn.SpatialLPPooling', 'nn.Sequential')

---@param _ integer the number of planes, which is not needed
---@param pnorm number
---@param kW integer
---@param kH integer
---@param dW? integer the kernel's size by default
---@param dH? integer likewise
function SpatialLPPooling:__init(_, pnorm, kW, kH, dW, dH)
   Sequential.__init(self)
   self.kW, self.kH, self.dW, self.dH = kW, kH, dW or kW, dH or kH
   local euclidean = pnorm == 2
   self:add(euclidean and nn.Square() or nn.Power(pnorm))
   self:add(nn.SpatialAveragePooling(kW, kH, self.dW, self.dH)):add(nn.MulConstant(kW * kH))
   self:add(euclidean and nn.Sqrt() or nn.Power(1 / pnorm))
end

-- In old checkpoints it sums with a subsampling layer, whose weights must stay as they are.
for _, method in ipairs{'reset', 'accGradParameters', 'accUpdateGradParameters', 'zeroGradParameters',
                        'updateParameters'} do
   SpatialLPPooling[method] = function() end
end

---Keeps the k greatest frames of each feature, in their order.
---@class nn.TemporalDynamicKMaxPooling: nn.Module
local KMaxPooling = torch.class('nn.TemporalDynamicKMaxPooling', 'nn.Module')
support.scratch(KMaxPooling, 'indices')

---@param minK integer
---@param factor? number k is at least this share of the frames
function KMaxPooling:__init(minK, factor)
   Module.__init(self)
   self.minK, self.factor = minK, factor or 0
end

function KMaxPooling:updateOutput(input)
   local time = declare.rank(self, input, 2) - 1
   local frames = input:size(time)
   local k = math.max(self.minK, math.ceil(self.factor * frames))
   if k > frames then support.fail(self, 'an input of %d frames is too small for k = %d', frames, k) end
   local _, greatest = input:topk(k, time, true)
   self.indices = greatest:sort(time)
   return self.output:resize(greatest:size()):gather(input, time, self.indices)
end

function KMaxPooling:updateGradInput(input, gradOutput)
   if not self.gradInput then return nil end
   local indices = declare.indices(self)
   if not gradOutput:isSize(indices:size()) then
      support.fail(self, 'size mismatch: gradOutput should be %s, but is %s', support.shape(indices),
                   support.shape(gradOutput))
   end
   return self.gradInput:resizeAs(input):zero():scatter(input:dim() - 1, indices, gradOutput)
end
