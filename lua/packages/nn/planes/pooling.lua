-- Max and average pooling and subsampling over evenly spaced windows, and max unpooling.
local declare = require 'nn.planes.declare'
local support = require 'nn.support'

local Module = nn.Module
local spatial, volumetric = {'W', 'H'}, {'T', 'W', 'H'}

-- Stores a constructor's arguments, which list the kernel, stride and padding, each along all axes.
local function initWindow(self, axes, ...)
   local given, count = {...}, #axes
   Module.__init(self)
   for i, axis in ipairs(axes) do
      self['k' .. axis] = given[i]
      self['d' .. axis] = given[count + i] or given[i]
      self['pad' .. axis] = given[2 * count + i] or 0
   end
   self.ceil_mode = false
end

local function windowClass(name, axes)
   local class = torch.class('nn.' .. name, 'nn.Module')
   declare.empty(class)

   function class:ceil()
      self.ceil_mode = true
      return self
   end

   function class:floor()
      self.ceil_mode = false
      return self
   end

   function class:__tostring__()
      local parts = {declare.joined(self, 'k', axes, 'x'), declare.joined(self, 'd', axes, ',')}
      local padding = declare.joined(self, 'pad', axes, ',')
      if padding:find('[1-9]') then parts[#parts + 1] = padding end
      if self.dilationW then parts[#parts + 1] = declare.joined(self, 'dilation', axes, ',') end
      return ('%s(%s)'):format(torch.type(self), table.concat(parts, ', '))
   end

   return class
end

-- Modules in old checkpoints lack the padding and the rounding mode.
local function spatialWindow(self, ...)
   return self.kW, self.kH, self.dW, self.dH, self.padW or 0, self.padH or 0, ...
end

local function volumetricWindow(self, ...)
   return self.kT, self.kW, self.kH, self.dT, self.dW, self.dH, self.padT or 0, self.padW or 0, self.padH or 0, ...
end

local function indices(self)
   return declare.indices(self):cdata()
end

local function makeIndices(self, input)
   support.indexBuffer(self, 'indices', input)
end

-- Also notes the size that unpooling restores.
local function prepareImage(self, input)
   local rank = declare.rank(self, input, 3)
   self.iheight, self.iwidth = input:size(rank - 1), input:size(rank)
   makeIndices(self, input)
end

local function prepareVolume(self, input)
   local rank = declare.rank(self, input, 4)
   self.itime, self.iheight, self.iwidth = input:size(rank - 2), input:size(rank - 1), input:size(rank)
   makeIndices(self, input)
end

---@class nn.TemporalMaxPooling: nn.Module
local TemporalMaxPooling = torch.class('nn.TemporalMaxPooling', 'nn.Module')
declare.indexed(TemporalMaxPooling)
declare.passes(TemporalMaxPooling, 'TemporalMaxPooling', function(self)
   return indices(self), self.kW, self.dW
end, makeIndices)

---@param kW integer
---@param dW? integer the kernel's size by default
function TemporalMaxPooling:__init(kW, dW)
   Module.__init(self)
   self.kW, self.dW = kW, dW or kW
end

---@class nn.SpatialMaxPooling: nn.Module
---@field ceil fun(self): self lets a last window hang over the edge
---@field floor fun(self): self
local SpatialMaxPooling = windowClass('SpatialMaxPooling', spatial)
declare.indexed(SpatialMaxPooling)
declare.passes(SpatialMaxPooling, 'SpatialMaxPooling', function(self)
   return indices(self), spatialWindow(self, self.ceil_mode or false)
end, prepareImage)

---@param ... integer kW, kH [, dW, dH [, padW, padH]]
function SpatialMaxPooling:__init(...)
   initWindow(self, spatial, ...)
   self.indices = torch.LongTensor()
end

---@class nn.SpatialDilatedMaxPooling: nn.SpatialMaxPooling
local SpatialDilatedMaxPooling = torch.class('nn.SpatialDilatedMaxPooling', 'nn.SpatialMaxPooling')
declare.passes(SpatialDilatedMaxPooling, 'SpatialDilatedMaxPooling', function(self)
   return indices(self), spatialWindow(self, self.dilationW, self.dilationH, self.ceil_mode)
end, prepareImage)

---@param ... integer kW, kH [, dW, dH [, padW, padH [, dilationW, dilationH]]]
function SpatialDilatedMaxPooling:__init(...)
   SpatialMaxPooling.__init(self, ...)
   local dilationW, dilationH = select(7, ...)
   self.dilationW, self.dilationH = dilationW or 1, dilationH or 1
end

---@class nn.VolumetricMaxPooling: nn.Module
---@field ceil fun(self): self lets a last window hang over the edge
---@field floor fun(self): self
local VolumetricMaxPooling = windowClass('VolumetricMaxPooling', volumetric)
VolumetricMaxPooling.__version = 2
declare.indexed(VolumetricMaxPooling)
declare.passes(VolumetricMaxPooling, 'VolumetricMaxPooling', function(self)
   return indices(self), volumetricWindow(self, self.ceil_mode or false)
end, prepareVolume)

---@param ... integer kT, kW, kH [, dT, dW, dH [, padT, padW, padH]]
function VolumetricMaxPooling:__init(...)
   initWindow(self, volumetric, ...)
   self.indices = torch.LongTensor()
end

---@class nn.VolumetricDilatedMaxPooling: nn.VolumetricMaxPooling
local VolumetricDilatedMaxPooling = torch.class('nn.VolumetricDilatedMaxPooling', 'nn.VolumetricMaxPooling')
declare.passes(VolumetricDilatedMaxPooling, 'VolumetricDilatedMaxPooling', function(self)
   return indices(self), volumetricWindow(self, self.dilationT, self.dilationW, self.dilationH, self.ceil_mode or false)
end, prepareVolume)

---@param ... integer kT, kW, kH [, dT, dW, dH [, padT, padW, padH [, dilationT, dilationW, dilationH]]]
function VolumetricDilatedMaxPooling:__init(...)
   VolumetricMaxPooling.__init(self, ...)
   local dilationT, dilationW, dilationH = select(10, ...)
   self.dilationT, self.dilationW, self.dilationH = dilationT or 1, dilationW or 1, dilationH or 1
end

local function averageClass(name, axes, window)
   local class = windowClass(name, axes)
   declare.passes(class, name, function(self)
      return window(self, self.ceil_mode or false, self.count_include_pad ~= false)
   end)

   function class:setCountIncludePad()
      self.count_include_pad = true
      return self
   end

   function class:setCountExcludePad()
      self.count_include_pad = false
      return self
   end

   return class
end

---@class nn.SpatialAveragePooling: nn.Module
---@field ceil fun(self): self lets a last window hang over the edge
---@field floor fun(self): self
---@field setCountIncludePad fun(self): self
---@field setCountExcludePad fun(self): self divides by the number of real elements only
local SpatialAveragePooling = averageClass('SpatialAveragePooling', spatial, spatialWindow)

---@param kW integer
---@param kH integer
---@param dW? integer 1 by default
---@param dH? integer 1 by default
---@param ... integer padW, padH
function SpatialAveragePooling:__init(kW, kH, dW, dH, ...)
   initWindow(self, spatial, kW, kH, dW or 1, dH or 1, ...)
   self.count_include_pad, self.divide = true, true
end

-- Without `divide`, as in the oldest checkpoints, it sums.
for _, method in ipairs{'updateOutput', 'updateGradInput'} do
   local average = SpatialAveragePooling[method]
   SpatialAveragePooling[method] = function(self, input, gradOutput)
      local result = average(self, input, gradOutput)
      if result and not self.divide then result:mul(self.kW * self.kH) end
      return result
   end
end

---@class nn.VolumetricAveragePooling: nn.Module
---@field ceil fun(self): self lets a last window hang over the edge
---@field floor fun(self): self
---@field setCountIncludePad fun(self): self
---@field setCountExcludePad fun(self): self divides by the number of real elements only
local VolumetricAveragePooling = averageClass('VolumetricAveragePooling', volumetric, volumetricWindow)

---@param ... integer kT, kW, kH [, dT, dW, dH [, padT, padW, padH]]
function VolumetricAveragePooling:__init(...)
   initWindow(self, volumetric, ...)
   self.count_include_pad = true
end

local function unpoolingClass(rank, axes, copiedFields, settings)
   local name, poolingName = rank .. 'MaxUnpooling', 'nn.' .. rank .. 'MaxPooling'
   local class = torch.class('nn.' .. name, 'nn.Module')
   declare.indexed(class)
   declare.passes(class, name, function(self)
      self:setParams()
      if not self.owidth then support.fail(self, 'its pooling module has not run yet') end
      return indices(self), settings(self)
   end)

   function class:__init(pooling)
      Module.__init(self)
      if torch.type(pooling) ~= poolingName then
         support.fail(self, 'expected a %s, got %s', poolingName, torch.type(pooling))
      elseif declare.joined(pooling, 'k', axes, ' ') ~= declare.joined(pooling, 'd', axes, ' ') then
         support.fail(self, "the pooling module's kernel must be equal to its stride")
      end
      self.pooling = pooling
   end

   -- The pooling module is not its own, and keeps its indices.
   function class:clearState()
      self.indices = nil
      return nn.utils.clear(self, 'output', 'gradInput')
   end

   function class:setParams()
      local pooling = self.pooling
      self.indices, self.otime, self.oheight, self.owidth =
         pooling.indices, pooling.itime, pooling.iheight, pooling.iwidth
      for _, field in ipairs(copiedFields) do self[field] = pooling[field] end
   end

   function class:__tostring__()
      return ('%s associated to %s'):format(torch.type(self), tostring(self.pooling))
   end
end

---@class nn.SpatialMaxUnpooling: nn.Module
---@overload fun(pooling: nn.SpatialMaxPooling): nn.SpatialMaxUnpooling
unpoolingClass('Spatial', spatial, {}, function(self) return self.owidth, self.oheight end)

---@class nn.VolumetricMaxUnpooling: nn.Module
---@overload fun(pooling: nn.VolumetricMaxPooling): nn.VolumetricMaxUnpooling
unpoolingClass('Volumetric', volumetric, {'dT', 'dW', 'dH', 'padT', 'padW', 'padH'}, function(self)
   return self.otime, self.owidth, self.oheight, self.dT, self.dW, self.dH, self.padT, self.padW, self.padH
end)

local function subSamplingClass(name, window)
   local class = torch.class('nn.' .. name, 'nn.Module')
   local parameterPass = name .. '_accGradParameters'
   declare.passes(class, name, function(self) return self.weight:cdata(), window(self) end)

   function class:reset(stdv)
      local bound = support.uniformBound(stdv, self.kW * (self.kH or 1))
      self.weight:uniform(-bound, bound)
      self.bias:uniform(-bound, bound)
   end

   function class:accGradParameters(input, gradOutput, scale)
      input.THNN[parameterPass](input:cdata(), gradOutput:cdata(), self.gradWeight:cdata(), self.gradBias:cdata(),
                                window(self, scale or 1))
   end

   return class
end

local function initChannels(self, channels)
   for _, name in ipairs{'weight', 'bias', 'gradWeight', 'gradBias'} do self[name] = torch.Tensor(channels):zero() end
   self:reset()
end

---@class nn.TemporalSubSampling: nn.Module
local TemporalSubSampling = subSamplingClass('TemporalSubSampling', function(self, ...)
   return self.kW, self.dW, ...
end)

---@param inputFrameSize integer
---@param kW integer
---@param dW? integer 1 by default
function TemporalSubSampling:__init(inputFrameSize, kW, dW)
   Module.__init(self)
   self.inputFrameSize, self.kW, self.dW = inputFrameSize, kW, dW or 1
   initChannels(self, inputFrameSize)
end

function TemporalSubSampling:updateOutput(input)
   input.THNN.TemporalSubSampling_updateOutput(input:cdata(), self.output:cdata(), self.weight:cdata(),
                                               self.bias:cdata(), self.kW, self.dW, self.inputFrameSize)
   return self.output
end

---@class nn.SpatialSubSampling: nn.Module
local SpatialSubSampling = subSamplingClass('SpatialSubSampling', function(self, ...)
   return self.kW, self.kH, self.dW, self.dH, ...
end)

---@param nInputPlane integer
---@param kW integer
---@param kH integer
---@param dW? integer 1 by default
---@param dH? integer 1 by default
function SpatialSubSampling:__init(nInputPlane, kW, kH, dW, dH)
   Module.__init(self)
   self.nInputPlane, self.kW, self.kH, self.dW, self.dH = nInputPlane, kW, kH, dW or 1, dH or 1
   initChannels(self, nInputPlane)
end

function SpatialSubSampling:updateOutput(input)
   input.THNN.SpatialSubSampling_updateOutput(input:cdata(), self.output:cdata(), self.weight:cdata(),
                                              self.bias:cdata(), self.kW, self.kH, self.dW, self.dH)
   return self.output
end
