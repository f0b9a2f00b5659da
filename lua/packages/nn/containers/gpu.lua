local state = require 'nn.base.state'
local support = require 'nn.support'

---Keeps a module on one GPU and moves its arguments there. With a CPU type it only passes calls on.
---@class nn.GPU: nn.Container
local GPU, Container = torch.class('nn.GPU', 'nn.Container')
support.scratch(GPU, '_input', '_gradOutput')

local function isCuda(typeName)
   return typeName ~= nil and typeName:find('^torch%.Cuda.*Tensor$') ~= nil
end

local function withDevice(device, call, ...)
   local arguments, count = {...}, select('#', ...)
   return require('cutorch').withDevice(device, function() return call(unpack(arguments, 1, count)) end)
end

local function onOwnDevice(self, call, ...)
   if isCuda(self._type) then return withDevice(self.device, call, ...) end
   return call(...)
end

---@param module nn.Module
---@param device integer
---@param outdevice? integer where the output goes; `device` by default
function GPU:__init(module, device, outdevice)
   Container.__init(self)
   if not torch.isTypeOf(module, 'nn.Module') then support.fail(self, 'argument 1 must be a module') end
   if type(device) ~= 'number' then support.fail(self, 'argument 2 must be the number of a device') end
   self.modules[1], self.device, self.outdevice = module, device, outdevice or device
   if isCuda(module:type()) then self:type(module:type()) end
end

---Clones onto the current device every GPU tensor within a value that lies elsewhere.
---Inner `nn.GPU` modules, and tables with `__noGPU__` set, stay where they are.
---@generic T
---@param value T
---@param device integer the current device
---@return T
function GPU.recursiveModuleDevice(value, device)
   if isCuda(torch.typename(value)) then return value:getDevice() == device and value or value:clone() end
   if type(value) == 'table' and not (value.__noGPU__ or torch.isTypeOf(value, 'nn.GPU')) then
      for key, item in pairs(value) do value[key] = GPU.recursiveModuleDevice(item, device) end
   end
   return value
end

---The source as seen from some device: tensors already there are passed on, and the others copied.
---@param target? nn.Nested an earlier result, whose memory is reused
---@param source nn.Nested
---@param place integer|nn.Nested a device, or tensors whose devices to follow
---@return nn.Nested
function GPU.recursiveSetDevice(target, source, place)
   if support.isTable(source) then
      local moved, earlier = {}, support.isTable(target) and target or {}
      for i, item in ipairs(source) do
         moved[i] = GPU.recursiveSetDevice(earlier[i], item, type(place) == 'table' and place[i] or place)
      end
      return moved
   end
   if not isCuda(torch.typename(source)) or source:getDevice() == 0 then return source end
   local device = type(place) == 'number' and place or place:getDevice()
   if source:getDevice() == device then return source end
   if torch.type(target) ~= torch.type(source) or target:getDevice() ~= device then target = source.new() end
   withDevice(device, support.copy, target, source)
   return target
end

---Moves the module to another device.
---@param device? integer
---@return self
function GPU:setDevice(device)
   self.device = device or self.device
   withDevice(self.device, GPU.recursiveModuleDevice, self.modules[1], self.device)
   return self
end

local function callInner(self, method, ...)
   return onOwnDevice(self, self.modules[1][method], self.modules[1], ...)
end

local function move(self, key, value, place)
   if isCuda(self._type) then value = GPU.recursiveSetDevice(self[key], value, place) end
   self[key] = value
   return value
end

function GPU:updateOutput(input)
   local output = callInner(self, 'updateOutput', move(self, '_input', input, self.device))
   return move(self, 'output', output, self.outdevice)
end

function GPU:updateGradInput(input, gradOutput)
   gradOutput = move(self, '_gradOutput', gradOutput, self.device)
   local gradient = callInner(self, 'updateGradInput', isCuda(self._type) and self._input or input, gradOutput)
   return move(self, 'gradInput', gradient, input)
end

for _, method in ipairs{'accGradParameters', 'accUpdateGradParameters', 'sharedAccUpdateGradParameters'} do
   GPU[method] = function(self, input, gradOutput, factor)
      if isCuda(self._type) then input, gradOutput = self._input, self._gradOutput end
      callInner(self, method, input, gradOutput, factor)
   end
end

for _, method in ipairs{'apply', 'clearState', 'clone', 'evaluate', 'reset', 'share', 'training', 'updateParameters',
                        'zeroGradParameters'} do
   GPU[method] = function(self, ...) return onOwnDevice(self, Container[method], self, ...) or self end
end

function GPU:type(tensorType, cache)
   if not tensorType then return self._type end
   for _, key in ipairs{'output', 'gradInput', '_input', '_gradOutput'} do support.release(self, key) end
   if not isCuda(tensorType) then return Container.type(self, tensorType, cache) end
   withDevice(self.device, Container.type, self, tensorType, cache)
   return self:setDevice()
end

-- The type and device come first in a file, so that the tensors can be read straight onto the device.
function GPU:write(file)
   file:writeObject{self._type, self.device}
   Container.write(self, file)
end

function GPU:read(file)
   local header = file:readObject()
   if not isCuda(state.loadedType(header[1])) then return Container.read(self, file) end
   local device = header[2]
   if device > require('cutorch').getDeviceCount() then
      print(('Warning: nn.GPU was saved on device %d, which this host lacks; loading it on device 1'):format(device))
      device = 1
   end
   withDevice(device, Container.read, self, file)
end

function GPU:__tostring__()
   return ('%s(%d) @ %s'):format(torch.type(self), self.device, tostring(self.modules[1]))
end
