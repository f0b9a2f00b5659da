-- What Torch7's convolution classes have in common beyond their passes: buffers, defaults and how they print.
local convolution = require 'rekindle.convolution'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

---@class nn.convolution.family
local family = {}

local function convertWithoutBuffers(self, tensorType, cache)
   if tensorType then
      support.release(self, 'finput')
      support.release(self, 'fgradInput')
   end
   return Module.type(self, tensorType, cache)
end

---Declares a class whose THNN functions take the buffers `finput` and `fgradInput`. Both fields exist after the first
---pass, since programs that save memory look for them, but at most `finput` is filled.
---@param class table
---@param spec rekindle.ConvolutionSpec
function family.declare(class, spec)
   local upgrade = spec.prepare
   function spec.prepare(self)
      if not (self.finput and self.fgradInput) then
         self.finput, self.fgradInput = self.finput or self.weight.new(), self.fgradInput or self.weight.new()
      end
      if upgrade then upgrade(self) end
   end
   convolution.declare(class, spec)
   support.scratch(class, 'finput', 'fgradInput', '_input', '_gradOutput')
   class.type = convertWithoutBuffers
end

---Sets the fields that every spatial class has.
---@param module nn.Module
---@param nInputPlane integer
---@param nOutputPlane integer
---@param kW integer
---@param kH integer
---@param dW? integer
---@param dH? integer
---@param padW? integer
---@param padH? integer as `padW` by default
function family.initSpatial(module, nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH)
   Module.__init(module)
   module.nInputPlane, module.nOutputPlane = nInputPlane, nOutputPlane
   module.kW, module.kH, module.dW, module.dH = kW, kH, dW or 1, dH or 1
   module.padW, module.padH = padW or 0, padH or padW or 0
end

---@param module nn.Module spatial or volumetric
---@return integer
function family.fanIn(module)
   return (module.kT or 1) * module.kW * module.kH * module.nInputPlane
end

-- The fields `<prefix><axis>` joined, and whether any differs from `usual`.
local function listed(module, prefix, axes, separator, usual)
   local values, unusual = {}, false
   for axis in axes:gmatch('.') do
      values[#values + 1] = module[prefix .. axis] or usual
      unusual = unusual or values[#values] ~= usual
   end
   return table.concat(values, separator), unusual
end

---Makes a `__tostring__`, which leaves out strides, padding and adjustments that change nothing.
---@param axes 'WH'|'TWH'
---@param showsBias boolean whether a module without bias says so
---@return fun(module: nn.Module): string
function family.describer(axes, showsBias)
   return function(module)
      local parts = {module.nInputPlane .. ' -> ' .. module.nOutputPlane}
      local function add(text, shown) parts[#parts + 1] = shown and text or nil end
      local strides, strided = listed(module, 'd', axes, ',', 1)
      local padding, padded = listed(module, 'pad', axes, ',', 0)
      add(listed(module, 'i', axes, 'x', 0))
      add(listed(module, 'k', axes, 'x', 0))
      add(strides, strided or padded)
      add(padding, padded)
      add(listed(module, 'dilation', axes, ',', 0))
      add(listed(module, 'adj', axes, ',', 0))
      return ('%s(%s)%s'):format(torch.type(module), table.concat(parts, ', '),
                                 showsBias and not module.bias and ' without bias' or '')
   end
end

return family
