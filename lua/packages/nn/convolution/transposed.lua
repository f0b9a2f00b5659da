-- Transposed convolutions. The input may be a pair, whose second tensor shows how large the output is to be.
local convolution = require 'rekindle.convolution'
local family = require 'nn.convolution.family'
local state = require 'nn.base.state'
local support = require 'nn.support'

-- The fields `adj<axis>` that lead to the target's size. `axes` are its last dimensions.
local function adjustments(self, axes, target)
   if target:dim() < #axes then support.fail(self, 'the target must have at least %d dimensions', #axes) end
   local fields = {}
   for i, axis in ipairs(axes) do
      local size = target:size(target:dim() - #axes + i)
      fields['adj' .. axis] = (size + 2 * self['pad' .. axis] - self['k' .. axis]) % self['d' .. axis]
   end
   return fields
end

local function declare(name, axes, spec)
   local class = torch.class('nn.' .. name, 'nn.Module')
   spec.kernel, spec.fanIn = name, family.fanIn
   function spec.prepare(self) self:backCompatibility() end
   family.declare(class, spec)
   support.scratch(class, 'ones', 'zeroScalar')
   local forward, backward, accumulate = class.updateOutput, class.updateGradInput, class.accGradParameters

   local function run(pass, self, input, ...)
      if type(input) ~= 'table' then return pass(self, input, ...) end
      local source, target = support.pair(self, input)
      self:backCompatibility()
      state.withFields(self, adjustments(self, axes, target), pass, self, source, ...)
   end

   function class:updateOutput(input)
      run(forward, self, input)
      return self.output
   end

   function class:updateGradInput(input, gradOutput)
      if not self.gradInput then return end
      if type(self.gradInput) == 'table' then self.gradInput = self.gradInput[1] or self.weight.new() end
      run(backward, self, input, gradOutput)
      if type(input) == 'table' then
         local target = input[2]
         local zero = support.buffer(self, 'zeroScalar', target):resize(torch.LongStorage(target:dim()):fill(1)):zero()
         self.gradInput = {self.gradInput, zero:expandAs(target)}
      end
      return self.gradInput
   end

   function class:accGradParameters(input, gradOutput, scale)
      run(accumulate, self, input, gradOutput, scale)
   end

   return class
end

local function finishInit(self, axes)
   local sizes = {self.nInputPlane, self.nOutputPlane}
   for _, axis in ipairs(axes) do
      if self['adj' .. axis] >= self['d' .. axis] then
         support.fail(self, 'adj%s must be smaller than d%s, got %d and %d', axis, axis, self['adj' .. axis],
                      self['d' .. axis])
      end
      sizes[#sizes + 1] = self['k' .. axis]
   end
   convolution.allocate(self, sizes, {self.nOutputPlane})
   self.ones = torch.Tensor()
   self:reset()
end

local function spatialWindow(self, ...)
   return self.kW, self.kH, self.dW, self.dH, self.padW, self.padH, self.adjW, self.adjH, ...
end

---@class nn.SpatialFullConvolution: nn.Module
local Spatial = declare('SpatialFullConvolution', {'H', 'W'}, {
   arguments = function(self, _, ...) return nil, nil, spatialWindow(self, ...) end,
   gradInputArguments = function(self) return nil, spatialWindow(self) end,
})
Spatial.__tostring__ = family.describer('WH', true)

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kW integer
---@param kH integer
---@param dW? integer
---@param dH? integer
---@param padW? integer taken off each side of the output
---@param padH? integer
---@param adjW? integer added to its far side
---@param adjH? integer
function Spatial:__init(nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH, adjW, adjH)
   family.initSpatial(self, nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH or 0)
   self.adjW, self.adjH = adjW or 0, adjH or 0
   finishInit(self, {'H', 'W'})
end

---Fills in the fields that early checkpoints lack.
function Spatial:backCompatibility()
   self.padW, self.padH, self.adjW, self.adjH = self.padW or 0, self.padH or 0, self.adjW or 0, self.adjH or 0
end

---@class nn.VolumetricFullConvolution: nn.Module
local Volumetric = declare('VolumetricFullConvolution', {'T', 'H', 'W'}, {
   arguments = function(self, _, ...)
      return nil, nil, self.dT, self.dW, self.dH, self.padT, self.padW, self.padH, self.adjT, self.adjW, self.adjH, ...
   end,
})
Volumetric.__tostring__ = family.describer('TWH', false)

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kT integer
---@param kW integer
---@param kH integer
---@param dT? integer
---@param dW? integer
---@param dH? integer
---@param padT? integer taken off each end of the output
---@param padW? integer
---@param padH? integer
---@param adjT? integer added to its far end
---@param adjW? integer
---@param adjH? integer
function Volumetric:__init(nInputPlane, nOutputPlane, kT, kW, kH, dT, dW, dH, padT, padW, padH, adjT, adjW, adjH)
   family.initSpatial(self, nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH or 0)
   self.kT, self.dT, self.padT = kT, dT or 1, padT or 0
   self.adjT, self.adjW, self.adjH = adjT or 0, adjW or 0, adjH or 0
   self.finput, self.fgradInput = torch.Tensor(), torch.Tensor()
   finishInit(self, {'T', 'H', 'W'})
end

---Early checkpoints have no adjustments, other names for the padding, and the output planes first in the weight.
function Volumetric:backCompatibility()
   if self.adjW then return end
   self.weight = self.weight:transpose(1, 2):contiguous()
   self.gradWeight = self.gradWeight and self.gradWeight:transpose(1, 2):contiguous()
   self.padT, self.padW, self.padH = self.padT or self.pT, self.padW or self.pW, self.padH or self.pH
   self.adjT, self.adjW, self.adjH = 0, 0, 0
end
