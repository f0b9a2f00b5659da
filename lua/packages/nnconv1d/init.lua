-- Flattened convolutions (Jin, Dundar and Culurciello, 2014): each runs along one of planes, width and height.
require 'nn'
local convolution = require 'rekindle.convolution'
local extension = require 'rekindle.extension'

local Module = torch.getmetatable('nn.Module')

local function fanIn(self) return self.nInputPlane end

local function declare(name, arguments)
   local class = extension.class(name)
   convolution.declare(class, {kernel = name, arguments = arguments, fanIn = fanIn})
   function class:__tostring__()
      return ('%s(%d -> %d%s)%s'):format(torch.type(self), self.nInputPlane, self.nOutputPlane,
                                         self.kL and ', ' .. self.kL or '', self.bias and '' or ' without bias')
   end
   return class
end

---A 1x1 convolution.
---@class nn.LateralConvolution: nn.Module
local Lateral = declare('LateralConvolution', function(_, _, ...) return ... end)

---@param nInputPlane integer
---@param nOutputPlane integer
function Lateral:__init(nInputPlane, nOutputPlane)
   Module.__init(self)
   self.nInputPlane, self.nOutputPlane = nInputPlane, nOutputPlane
   extension.requireCounts(self, 1, 'nInputPlane', 'nOutputPlane')
   convolution.allocate(self, {nOutputPlane, nInputPlane}, {nOutputPlane})
   self:reset()
end

---Filters each plane along its width.
---@class nn.HorizontalConvolution: nn.Module
---Filters each plane along its height.
---@class nn.VerticalConvolution: nn.Module
for _, name in ipairs{'HorizontalConvolution', 'VerticalConvolution'} do
   local class = declare(name, function(self, _, ...) return self.kL, ... end)

   ---@param nInputPlane integer
   ---@param nOutputPlane integer as many
   ---@param kL integer the length of each plane's filter
   function class:__init(nInputPlane, nOutputPlane, kL)
      Module.__init(self)
      self.nInputPlane, self.nOutputPlane, self.kL = nInputPlane, nOutputPlane, kL
      extension.requireCounts(self, 1, 'nInputPlane', 'nOutputPlane', 'kL')
      if nInputPlane ~= nOutputPlane then
         error(('nn.%s: nOutputPlane must equal nInputPlane, got %d and %d'):format(name, nOutputPlane, nInputPlane), 0)
      end
      convolution.allocate(self, {nInputPlane, kL}, {nOutputPlane})
      self:reset()
   end
end

return nn
