-- Convolutions over planes x height x width.
local convolution = require 'rekindle.convolution'
local family = require 'nn.convolution.family'
local support = require 'nn.support'

local allocate, initSpatial = convolution.allocate, family.initSpatial

local function window(self, ...)
   return self.kW, self.kH, self.dW, self.dH, self.padW, self.padH, ...
end

local function buffersAndWindow(self, finput, ...)
   return finput, nil, window(self, ...)
end

-- Early checkpoints have one `padding` for both axes, or none.
local function upgradePadding(self)
   if self.padding or not self.padH then
      self.padW, self.padH, self.padding = self.padding or self.padW or 0, self.padding or 0, nil
   end
end

-- A view whatever the strides, so that it stays part of the flat parameters.
local function asKernels(self, matrix)
   if matrix:size(2) % (self.kH * self.kW) ~= 0 then
      support.fail(self, 'a weight of size %s does not hold kernels of %dx%d', support.shape(matrix), self.kW, self.kH)
   end
   return matrix:unfold(2, self.kW, self.kW):unfold(2, self.kH, self.kH):transpose(3, 4)
end

local function unflatten(self, key)
   if self[key] and self[key]:dim() == 2 then self[key] = asKernels(self, self[key]) end
end

local function upgradeWeights(self)
   upgradePadding(self)
   unflatten(self, 'weight')
   unflatten(self, 'gradWeight')
end

local function declare(name, kernel, prepare, arguments)
   local class = torch.class('nn.' .. name, 'nn.Module')
   family.declare(class, {kernel = kernel, arguments = arguments or buffersAndWindow, prepare = prepare,
                          fanIn = family.fanIn, keepsInput = true})
   class.__tostring__ = family.describer('WH', true)
   return class
end

---@class nn.SpatialConvolution: nn.Module
local Spatial = declare('SpatialConvolution', 'SpatialConvolutionMM', upgradeWeights)

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kW integer
---@param kH integer
---@param ... integer? dW, dH, padW, padH
function Spatial:__init(nInputPlane, nOutputPlane, kW, kH, ...)
   initSpatial(self, nInputPlane, nOutputPlane, kW, kH, ...)
   allocate(self, {nOutputPlane, nInputPlane, kH, kW}, {nOutputPlane})
   self:reset()
end

---The same, with its weight as a matrix.
---@class nn.SpatialConvolutionMM: nn.Module
local Flat = declare('SpatialConvolutionMM', 'SpatialConvolutionMM', upgradePadding)

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kW integer
---@param kH integer
---@param ... integer? dW, dH, padW, padH
function Flat:__init(nInputPlane, nOutputPlane, kW, kH, ...)
   initSpatial(self, nInputPlane, nOutputPlane, kW, kH, ...)
   allocate(self, {nOutputPlane, nInputPlane * kH * kW}, {nOutputPlane})
   self:reset()
end

---Filters each plane on its own, with `nOutputPlane` kernels. The weight starts as a matrix and has four dimensions
---after the first pass.
---@class nn.SpatialDepthWiseConvolution: nn.Module
local DepthWise = declare('SpatialDepthWiseConvolution', 'SpatialDepthWiseConvolution', function(self)
   upgradePadding(self)
   for _, matrix in ipairs{self.weight, self.gradWeight} do
      -- In place, so that the lists that `parameters` has given out follow.
      if matrix:dim() == 2 then matrix:set(asKernels(self, matrix)) end
   end
end)

---@param nInputPlane integer
---@param nOutputPlane integer output planes for each input plane
---@param kW integer
---@param kH integer
---@param ... integer? dW, dH, padW, padH
function DepthWise:__init(nInputPlane, nOutputPlane, kW, kH, ...)
   initSpatial(self, nInputPlane, nOutputPlane, kW, kH, ...)
   allocate(self, {nOutputPlane, nInputPlane * kH * kW}, {nOutputPlane, nInputPlane})
   self:reset()
end

-- Programs fill these in other shapes, of which only the order of the elements counts.
local function reshapeUntied(self, key)
   local tensor = self[key]
   if not tensor or tensor:dim() == 0 then return end
   if tensor:dim() ~= 6 or tensor:size(3) ~= self.nOutputPlane then
      self[key] = tensor:contiguous():view(self.oH, self.oW, self.nOutputPlane, self.nInputPlane, self.kH, self.kW)
   end
end

local function prepareUntied(self)
   reshapeUntied(self, 'weight')
   reshapeUntied(self, 'gradWeight')
end

local function untiedArguments(self, finput, ...)
   return buffersAndWindow(self, finput, self.iW, self.iH, self.oW, self.oH, ...)
end

---Has weights of its own at each output position.
---@class nn.SpatialConvolutionLocal: nn.Module
local Local = declare('SpatialConvolutionLocal', 'SpatialConvolutionLocal', prepareUntied, untiedArguments)

---@param nInputPlane integer
---@param nOutputPlane integer
---@param iW integer the width of every input
---@param iH integer its height
---@param kW integer
---@param kH integer
---@param ... integer? dW, dH, padW, padH
function Local:__init(nInputPlane, nOutputPlane, iW, iH, kW, kH, ...)
   initSpatial(self, nInputPlane, nOutputPlane, kW, kH, ...)
   self.iW, self.iH = iW, iH
   self.oW = math.floor((iW + 2 * self.padW - kW) / self.dW) + 1
   self.oH = math.floor((iH + 2 * self.padH - kH) / self.dH) + 1
   if self.oW < 1 or self.oH < 1 then
      support.fail(self, 'a kernel of %dx%d does not fit an input of %dx%d', kW, kH, iW, iH)
   end
   allocate(self, {self.oH, self.oW, nOutputPlane, nInputPlane, kH, kW}, {nOutputPlane, self.oH, self.oW})
   self:reset()
end

---@class nn.SpatialDilatedConvolution: nn.SpatialConvolution
local Dilated = torch.class('nn.SpatialDilatedConvolution', 'nn.SpatialConvolution')
Dilated.__tostring__ = family.describer('WH', true)

family.declare(Dilated, {
   kernel = 'SpatialDilatedConvolution',
   arguments = function(self, _, ...) return nil, nil, window(self, self.dilationW, self.dilationH, ...) end,
   gradInputArguments = function(self) return nil, window(self, self.dilationW, self.dilationH) end,
})

---@param nInputPlane integer
---@param nOutputPlane integer
---@param kW integer
---@param kH integer
---@param dW? integer
---@param dH? integer
---@param padW? integer
---@param padH? integer
---@param dilationW? integer
---@param dilationH? integer
function Dilated:__init(nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH, dilationW, dilationH)
   Spatial.__init(self, nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH)
   self.dilationW, self.dilationH = dilationW or 1, dilationH or 1
end
