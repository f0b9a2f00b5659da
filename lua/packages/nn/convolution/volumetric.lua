-- Convolutions over planes x time x height x width.
local convolution = require 'rekindle.convolution'
local family = require 'nn.convolution.family'

local function window(self, ...)
   return self.kT, self.kW, self.kH, self.dT, self.dW, self.dH, self.padT, self.padW, self.padH, ...
end

---@class nn.VolumetricConvolution: nn.Module
local Volumetric = torch.class('nn.VolumetricConvolution', 'nn.Module')
Volumetric.__tostring__ = family.describer('TWH', false)

family.declare(Volumetric, {
   kernel = 'VolumetricConvolutionMM',
   arguments = function(self, finput, ...) return finput, window(self, ...) end,
   gradInputArguments = function(self) return nil, nil, window(self) end,
   -- Early checkpoints have no padding.
   prepare = function(self) self.padT, self.padW, self.padH = self.padT or 0, self.padW or 0, self.padH or 0 end,
   fanIn = family.fanIn,
   keepsInput = true,
})

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kT integer
---@param kW integer
---@param kH integer
---@param dT? integer
---@param dW? integer
---@param dH? integer
---@param padT? integer
---@param padW? integer as `padT` by default
---@param padH? integer as `padW` by default
function Volumetric:__init(nInputPlane, nOutputPlane, kT, kW, kH, dT, dW, dH, padT, padW, padH)
   family.initSpatial(self, nInputPlane, nOutputPlane, kW, kH, dW, dH, padW or padT, padH)
   self.kT, self.dT, self.padT = kT, dT or 1, padT or 0
   convolution.allocate(self, {nOutputPlane, nInputPlane, kT, kH, kW}, {nOutputPlane})
   self:reset()
end

---@class nn.VolumetricDilatedConvolution: nn.VolumetricConvolution
local Dilated = torch.class('nn.VolumetricDilatedConvolution', 'nn.VolumetricConvolution')
Dilated.__tostring__ = family.describer('TWH', true)

local function dilatedWindow(self, ...)
   return window(self, self.dilationT, self.dilationW, self.dilationH, ...)
end

family.declare(Dilated, {
   kernel = 'VolumetricDilatedConvolution',
   arguments = function(self, _, ...) return nil, nil, dilatedWindow(self, ...) end,
   gradInputArguments = function(self) return nil, dilatedWindow(self) end,
})

---@param ... integer? the eleven arguments of `nn.VolumetricConvolution`, then dilationT, dilationW, dilationH
function Dilated:__init(...)
   Volumetric.__init(self, ...)
   local dilationT, dilationW, dilationH = unpack({...}, 12, 14)
   self.dilationT, self.dilationW, self.dilationH = dilationT or 1, dilationW or 1, dilationH or 1
end
