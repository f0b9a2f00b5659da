local Replicas = require 'cunn.replicas'
local shares = require 'cunn.shares'
local support = require 'nn.support'

local withDevice = cutorch.withDevice

---Runs one module on several devices, each with a share of the batch. Its parameters, their summed gradients and its
---results are on the first device.
---@class nn.DataParallelTable: nn.Container
---@field deserializeNGPUs? integer set it on the class to load checkpoints onto that many devices
local Parallel, Container = torch.class('nn.DataParallelTable', 'nn.Container')
Parallel.__version = 3
Parallel.typeStr = 'torch.CudaTensor'

local SHARES = {'inputGpu', 'outputGpu', 'gradOutputGpu', 'gradInputGpu'}

local function forgetShares(object)
   for _, field in ipairs(SHARES) do object[field] = {} end
   object.buffer = nil
end

local function onFirstDevice(self, call, ...)
   return withDevice(self.gpuAssignments[1] or cutorch.getDevice(), call, ...)
end

---@param dimension integer that of the batch
---@param flattenParams? boolean keep each device's parameters in one vector, which takes fewer copies
---@param _useNccl? boolean ignored: the devices copy to one another directly
function Parallel:__init(dimension, flattenParams, _useNccl) -- luacheck: no unused args
   Container.__init(self)
   if type(dimension) ~= 'number' then support.fail(self, 'must specify a dimension') end
   self.dimension, self.flattenParams, self.usenccl, self.needsSync = dimension, flattenParams or false, false, false
   self.typeStr, self.gpuAssignments, self.impl = Parallel.typeStr, {}, Replicas(self)
   forgetShares(self)
end

local function remakeReplicas(self)
   self.impl:applyChanges()
   self.flattenedParams = nil
end

---@param module nn.Module only the first that is added counts
---@param devices integer|integer[]
---@return self
function Parallel:add(module, devices)
   if type(devices) == 'number' then devices = {devices} end
   if type(devices) ~= 'table' or #devices == 0 then support.fail(self, 'a device or a list of them is required') end
   self.modules[1] = self.modules[1] or module
   support.append(self.gpuAssignments, devices)
   remakeReplicas(self)
   return self
end

---Changes nothing: launches do not block, so one thread serves every device.
---@return self
function Parallel:threads()
   return self
end

-- The vector that the tensors fill, if they do.
local function spanned(tensors)
   local storage, offsets, count = tensors[1]:storage(), {}, 0
   for _, tensor in ipairs(tensors) do
      if torch.pointer(tensor:storage()) ~= torch.pointer(storage) then return nil end
      count = count + (offsets[tensor:storageOffset()] and 0 or tensor:nElement())
      offsets[tensor:storageOffset()] = true
   end
   local first = math.huge
   for offset in pairs(offsets) do first = math.min(first, offset) end
   local last = first
   for _, tensor in ipairs(tensors) do last = math.max(last, tensor:storageOffset() + tensor:nElement()) end
   return last - first == count and tensors[1].new(storage, first, count) or nil
end

---Flattens each device's parameters. Those that are flat already stay where they are.
function Parallel:flattenParameters()
   self.flattenParams = true
   self.flattenedParams = self.impl:exec(function(module)
      local parameters, gradients = module:parameters()
      local flat = parameters and parameters[1] and {spanned(parameters), spanned(gradients)} or {}
      return flat[1] and flat[2] and flat or {module:getParameters()}
   end)
end

function Parallel:getParameters()
   self:flattenParameters()
   return unpack(self.flattenedParams[1])
end

-- An outer container's `getParameters` may have moved them.
local function isFlat(self)
   local flat, parameters = self.flattenedParams, self.modules[1]:parameters()
   if not (flat and parameters and parameters[1]) then return flat ~= nil end
   return torch.pointer(parameters[1]:storage()) == torch.pointer(flat[1][1]:storage())
end

---@return {[1]: torch.Tensor[], [2]: torch.Tensor[]}[] lists for each device, its parameters and their gradients
function Parallel:moduleParameters()
   if self.flattenParams and not isFlat(self) then self:flattenParameters() end
   return self.impl:exec(function(module, i)
      local flat = self.flattenParams and self.flattenedParams[i]
      if flat and flat[1]:dim() > 0 then return {{flat[1]}, {flat[2]}} end
      local parameters, gradients = module:parameters()
      return {parameters or {}, gradients or {}}
   end)
end

---Copies the first device's parameters to the others. Every forward pass starts with it.
function Parallel:syncParameters()
   local lists = self:moduleParameters()
   for i = 2, #lists do
      for k, parameter in ipairs(lists[i][1]) do shares.copy(parameter, lists[1][1][k]) end
   end
end

-- Zeroing each as it is added counts a gradient that several modules share only once.
local function gatherGradients(self)
   local lists = self:moduleParameters()
   for i = 2, self.maxUsedGpu do
      for k, gradient in ipairs(lists[i][2]) do
         self.buffer = shares.buffer(self.buffer, gradient:type())
         lists[1][2][k]:add(shares.copy(self.buffer:resize(gradient:size()), gradient))
         withDevice(self.gpuAssignments[i], gradient.zero, gradient)
      end
   end
end

local function distribute(self, field, whole)
   self[field] = self.impl:exec(function(_, i)
      return shares.take(self[field][i], whole, self, i, self.maxUsedGpu)
   end, self.maxUsedGpu)
end

local function runPass(self, method, scale)
   return self.impl:exec(function(module, i)
      if method == 'updateOutput' then return module:updateOutput(self.inputGpu[i]) end
      return module[method](module, self.inputGpu[i], self.gradOutputGpu[i], scale)
   end, self.maxUsedGpu)
end

function Parallel:updateOutput(input)
   self:syncParameters()
   self.maxUsedGpu = math.min(#self.gpuAssignments, shares.length(input, self.dimension))
   distribute(self, 'inputGpu', input)
   self.outputGpu = runPass(self, 'updateOutput')
   self.output = onFirstDevice(self, shares.join, self.output, self.outputGpu, self.dimension)
   return self.output
end

local function backward(self, method, gradOutput, scale)
   if not self.inputGpu[1] then support.fail(self, 'the backward pass needs a forward pass first') end
   distribute(self, 'gradOutputGpu', gradOutput)
   local results = runPass(self, method, scale)
   if method ~= 'updateGradInput' then onFirstDevice(self, gatherGradients, self) end
   if method ~= 'accGradParameters' and self.gradInput then
      self.gradInputGpu = results
      self.gradInput = onFirstDevice(self, shares.join, self.gradInput, results, self.dimension)
   end
   return self.gradInput
end

for _, method in ipairs{'backward', 'updateGradInput', 'accGradParameters'} do
   Parallel[method] = function(self, _, gradOutput, scale) return backward(self, method, gradOutput, scale) end
end

for _, method in ipairs{'accUpdateGradParameters', 'share'} do
   Parallel[method] = function(self) support.fail(self, '%s is not supported', method) end
end

function Parallel:clone(...)
   if ... then support.fail(self, 'sharing is not supported') end
   return Container.clone(self)
end

for _, method in ipairs{'updateParameters', 'reset'} do
   Parallel[method] = function(self, argument)
      onFirstDevice(self, Container[method], self, argument)
      self:syncParameters()
   end
end

for _, method in ipairs{'training', 'evaluate', 'zeroGradParameters'} do
   Parallel[method] = function(self)
      self.impl:exec(function(module) module[method](module) end)
      if method ~= 'zeroGradParameters' then nn.Module[method](self) end
   end
end

function Parallel:clearState()
   for _, module in ipairs(self.impl.modules or {}) do module:clearState() end
   forgetShares(self)
   return Container.clearState(self)
end

for _, method in ipairs{'apply', 'replace'} do
   Parallel[method] = function(self, callback)
      local result = onFirstDevice(self, Container[method], self, callback)
      remakeReplicas(self)
      return result
   end
end

function Parallel:type(tensorType, cache)
   if not tensorType then return self.typeStr end
   if not (tensorType:find('^torch%.Cuda') and nn.THNN.kernels[tensorType]) then
      support.fail(self, 'only floating-point CUDA types are supported, not %s; convert get(1) instead', tensorType)
   end
   if self.modules[1] then onFirstDevice(self, self.modules[1].type, self.modules[1], tensorType, cache) end
   self.typeStr, self._type = tensorType, tensorType
   remakeReplicas(self)
   return self
end

function Parallel:__tostring__()
   return ('DataParallelTable: %d x %s'):format(#self.gpuAssignments, tostring(self.modules[1]))
end

-- The devices come first in a file, so that the tensors can be read straight onto the first of them.
function Parallel:__write(file)
   local fields = {}
   for key, value in pairs(self) do fields[key] = value end
   forgetShares(fields)
   fields.flattenedParams = self.flattenedParams and {self.flattenedParams[1]}
   file:writeObject(self.gpuAssignments)
   file:writeObject(fields)
end

local function devicesToLoadOn(saved)
   local devices = Parallel.deserializeNGPUs and torch.range(1, Parallel.deserializeNGPUs):totable() or saved
   for _, device in ipairs(devices) do
      if device > cutorch.getDeviceCount() then
         error(('nn.DataParallelTable: cannot load onto device %d of %d; set nn.DataParallelTable.deserializeNGPUs to '
            .. 'the number to use'):format(device, cutorch.getDeviceCount()), 0)
      end
   end
   return devices
end

function Parallel:__read(file, version)
   local devices = version >= 2 and devicesToLoadOn(file:readObject()) or {}
   local fields = withDevice(devices[1] or cutorch.getDevice(), file.readObject, file)
   for key, value in pairs(fields) do self[key] = value end
   self.gpuAssignments = version >= 2 and devices or devicesToLoadOn(self.gpuAssignments)
   self.modules, self.impl = {self.modules[1]}, Replicas(self) -- the oldest files hold every replica
   self.flattenedParams = nil
   forgetShares(self)
end
