local convolution = require 'rekindle.convolution'
local declare = require 'cudnn.declare'
local family = require 'nn.convolution.family'
local state = require 'nn.base.state'
local support = require 'nn.support'

---@class cudnn.VolumetricConvolution: nn.VolumetricConvolution
declare.class('VolumetricConvolution')
---@class cudnn.SpatialFullConvolution: nn.SpatialFullConvolution
declare.class('SpatialFullConvolution')
---@class cudnn.VolumetricFullConvolution: nn.VolumetricFullConvolution
declare.class('VolumetricFullConvolution')

---With groups, each share of the output planes sees only the same share of the input planes.
---@class cudnn.SpatialConvolution: nn.SpatialConvolution
local Spatial, PlainSpatial = declare.class('SpatialConvolution')
support.scratch(Spatial, 'input_slice', 'output_slice')

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kW integer
---@param kH integer
---@param dW? integer
---@param dH? integer
---@param padW? integer
---@param padH? integer 0 by default, unlike in nn
---@param groups? integer
function Spatial:__init(nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH, groups)
   family.initSpatial(self, nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH or 0)
   self.groups = groups or 1
   if nInputPlane % self.groups ~= 0 or nOutputPlane % self.groups ~= 0 then
      support.fail(self, '%d input and %d output planes are not both divisible by %s groups', nInputPlane,
                   nOutputPlane, self.groups)
   end
   convolution.allocate(self, {nOutputPlane, nInputPlane / self.groups, kH, kW}, {nOutputPlane})
   self:reset()
end

local grouped = {}
convolution.declare(grouped, {
   kernel = 'SpatialGroupedConvolution',
   arguments = function(self, _, ...) return self.kW, self.kH, self.dW, self.dH, self.padW, self.padH, ... end,
})

-- The module as those functions see it: its parameters have a dimension for the groups.
local function inGroups(self)
   local view = {output = self.output, gradInput = self.gradInput}
   for weight, bias in pairs{weight = 'bias', gradWeight = 'gradBias'} do
      view[weight] = self[weight] and self[weight]:view(self.groups, self.nOutputPlane / self.groups, -1)
      view[bias] = self[bias] and self[bias]:view(self.groups, -1):t()
   end
   for _, field in ipairs{'kW', 'kH', 'dW', 'dH', 'padW', 'padH'} do view[field] = self[field] or 0 end
   return view
end

for _, pass in ipairs{'updateOutput', 'updateGradInput', 'accGradParameters'} do
   Spatial[pass] = function(self, ...)
      if (self.groups or 1) == 1 then return PlainSpatial[pass](self, ...) end
      return grouped[pass](inGroups(self), ...)
   end
end

---Its fields describe a spatial kernel: `kW` is the frame size, and `kH`, `dH` and `padH` run along time.
---@class cudnn.TemporalConvolution: nn.TemporalConvolution
local Temporal, PlainTemporal = declare.class('TemporalConvolution')
Temporal.reset = convolution.uniformReset(family.fanIn)
support.scratch(Temporal, 'buffer', '_output')

---@param inputFrameSize integer
---@param outputFrameSize integer
---@param kH integer
---@param dH? integer
---@param padH? integer frames of zeros at each end
function Temporal:__init(inputFrameSize, outputFrameSize, kH, dH, padH)
   family.initSpatial(self, 1, outputFrameSize, inputFrameSize, kH, 1, dH, 0, padH)
   self.inputFrameSize, self.outputFrameSize, self.groups = inputFrameSize, outputFrameSize, 1
   convolution.allocate(self, {outputFrameSize, inputFrameSize * kH}, {outputFrameSize})
   self:reset()
end

local function unpadded(self, padded)
   local time = padded:dim() - 1
   return padded:narrow(time, self.padH + 1, padded:size(time) - 2 * self.padH)
end

local function runPadded(self, pass, fields, input, ...)
   if self.padH > 0 and input:dim() >= 2 then
      local sizes = input:size()
      sizes[input:dim() - 1] = sizes[input:dim() - 1] + 2 * self.padH
      local padded = support.buffer(self, '_input', input):resize(sizes):zero()
      unpadded(self, padded):copy(input)
      input = padded
   end
   fields.kW, fields.dW = self.kH, self.dH
   state.withFields(self, fields, PlainTemporal[pass], self, input, ...)
end

function Temporal:updateOutput(input)
   runPadded(self, 'updateOutput', {}, input)
   return self.output
end

function Temporal:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   runPadded(self, 'updateGradInput', {gradInput = support.buffer(self, 'buffer', input)}, input, gradOutput)
   return support.copy(self.gradInput, unpadded(self, self.buffer))
end

function Temporal:accGradParameters(input, gradOutput, scale)
   runPadded(self, 'accGradParameters', {}, input, gradOutput, scale)
end
