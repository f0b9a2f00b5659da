local flatten = require 'nn.base.flatten'
local state = require 'nn.base.state'
local support = require 'nn.support'

---A differentiable function with parameters. Subclasses define `updateOutput`, `updateGradInput` and,
---if they have parameters, `accGradParameters`.
---@class nn.Module
---@field output any the result of the last forward pass
---@field gradInput any the result of the last backward pass
---@field weight? torch.Tensor
---@field bias? torch.Tensor
---@field gradWeight? torch.Tensor
---@field gradBias? torch.Tensor
---@field modules? nn.Module[]
---@field train? boolean false after `evaluate`
local Module = torch.class('nn.Module')

function Module:__init()
   self.gradInput = torch.Tensor()
   self.output = torch.Tensor()
   self._type = torch.typename(self.output)
end

---@param input any
---@return any output
function Module:updateOutput(input) -- luacheck: no unused args
   return self.output
end

---@param input any
---@param gradOutput any
---@return any gradInput
function Module:updateGradInput(input, gradOutput) -- luacheck: no unused args
   return self.gradInput
end

---Adds `scale` times the gradient of the parameters to their accumulators.
---@param input any
---@param gradOutput any
---@param scale? number
function Module:accGradParameters(input, gradOutput, scale) -- luacheck: no unused args
end

---@param input any
---@return any output
function Module:forward(input)
   return self:updateOutput(input)
end

---@param input any what the last forward pass was given
---@param gradOutput any
---@param scale? number multiplies the gradient of the parameters
---@return any gradInput
function Module:backward(input, gradOutput, scale)
   self:updateGradInput(input, gradOutput)
   self:accGradParameters(input, gradOutput, scale or 1)
   return self.gradInput
end

---A backward pass that steps the parameters instead of accumulating their gradient.
---@param input any
---@param gradOutput any
---@param learningRate number
---@return any gradInput
function Module:backwardUpdate(input, gradOutput, learningRate)
   self:updateGradInput(input, gradOutput)
   self:accUpdateGradParameters(input, gradOutput, learningRate)
   return self.gradInput
end

---`module(input)` runs forward; `module(input, gradOutput)` runs backward too.
---@param input any
---@param gradOutput? any
---@return any output
---@return any? gradInput
function Module:__call__(input, gradOutput)
   self:forward(input)
   if not gradOutput then return self.output end
   self:backward(input, gradOutput)
   return self.output, self.gradInput
end

---@param input any
---@param gradOutput any
---@param learningRate number
function Module:accUpdateGradParameters(input, gradOutput, learningRate)
   local step = self.shared and self.sharedAccUpdateGradParameters or self.defaultAccUpdateGradParameters
   step(self, input, gradOutput, learningRate)
end

---Steps the parameters by accumulating straight into them.
---@param input any
---@param gradOutput any
---@param learningRate number
function Module:defaultAccUpdateGradParameters(input, gradOutput, learningRate)
   state.withFields(self, {gradWeight = self.weight, gradBias = self.bias},
                    self.accGradParameters, self, input, gradOutput, -learningRate)
end

---Steps the parameters by way of their accumulators, which it overwrites.
---@param input any
---@param gradOutput any
---@param learningRate number
function Module:sharedAccUpdateGradParameters(input, gradOutput, learningRate)
   if not self:parameters() then return end
   self:zeroGradParameters()
   self:accGradParameters(input, gradOutput, 1)
   self:updateParameters(learningRate)
end

---@return torch.Tensor[]? parameters
---@return torch.Tensor[]? gradients
function Module:parameters()
   local weight, bias = self.weight, self.bias
   if weight then
      return {weight, bias or nil}, {self.gradWeight, bias and self.gradBias or nil}
   elseif bias then
      return {bias}, {self.gradBias}
   end
end

function Module:zeroGradParameters()
   local _, gradients = self:parameters()
   for i = 1, gradients and #gradients or 0 do
      gradients[i]:zero()
   end
end

---@param learningRate number
function Module:updateParameters(learningRate)
   local parameters, gradients = self:parameters()
   for i = 1, parameters and #parameters or 0 do
      parameters[i]:add(-learningRate, gradients[i])
   end
end

---Draws the parameters afresh.
function Module:reset()
end

function Module:training()
   self.train = true
end

function Module:evaluate()
   self.train = false
end

---@type table<string, function> for a tensor type, the constructor of the one that `flatten` gathers in
Module._flattenTensorBuffer = {}

---Moves the tensors into one new vector, which they then view.
---@param tensors? torch.Tensor[]
---@return torch.Tensor
function Module.flatten(tensors)
   return flatten(tensors, Module._flattenTensorBuffer)
end

---Flattens the parameters and their gradients. Vectors from an earlier call no longer view them.
---@return torch.Tensor parameters
---@return torch.Tensor gradients
function Module:getParameters()
   local parameters, gradients = self:parameters()
   local flatParameters, flatGradients = Module.flatten(parameters), Module.flatten(gradients)
   if flatParameters:nElement() ~= flatGradients:nElement() then
      error('parameters and gradients differ in number: check that you are sharing both or neither', 2)
   end
   for i = 1, parameters and #parameters or 0 do
      if parameters[i]:storageOffset() ~= gradients[i]:storageOffset() then
         error('misaligned parameter at ' .. i .. ': it is not shared in the same way as its gradient', 2)
      end
   end
   return flatParameters, flatGradients
end

---Makes the named tensors, here and in every inner module, view those of another module of the same structure.
---@param other nn.Module
---@param ... string
---@return self
function Module:share(other, ...)
   local names = {...}
   for _, name in ipairs(names) do
      if torch.isTensor(self[name]) then
         self[name]:set(other[name])
         self.shared, other.shared = true, true
      end
   end
   state.eachInner(self, other, function(inner, counterpart)
      if counterpart and inner.share then inner:share(counterpart, unpack(names)) end
   end)
   return self
end

---@param ... string names of tensors to share rather than copy
---@return self
function Module:clone(...)
   local copy = state.copy(self, ...)
   if ... then copy:share(self, ...) end
   return copy
end

---Converts every tensor, or with no argument tells the type.
---@param tensorType? string
---@param cache? table one table, given to several calls, keeps what their modules share
---@return self|string
function Module:type(tensorType, cache)
   if not tensorType then return self._type end
   state.convert(self, tensorType, cache)
   self._type = tensorType
   return self
end

for method, tensorType in pairs(state.conversions) do
   Module[method] = function(self, ...) return self:type(tensorType, ...) end
end

---Frees what the module keeps from one call to the next, so that it saves small.
---@return self
function Module:clearState()
   nn.utils.clear(self, 'output', 'gradInput')
   state.clear(self)
   return self
end

---@param file torch.File
function Module:write(file)
   file:writeObject(state.fields(self, file))
end

---@param file torch.File
function Module:read(file)
   file:readFields(self)
   self._type = state.loadedType(self._type)
end

---Calls a function on this module and then on each one inside it.
---@param callback fun(module: nn.Module)
function Module:apply(callback)
   callback(self)
   for _, child in ipairs(self.modules or {}) do
      child:apply(callback)
   end
end

---Puts what the function returns for each module in its place, parents before children.
---@param callback fun(module: nn.Module): nn.Module
---@return nn.Module replacement for this module
function Module:replace(callback)
   local replacement = callback(self)
   for i, child in ipairs(self.modules or {}) do
      self.modules[i] = child:replace(callback)
   end
   return replacement
end

---@return nn.Module[] modules this one and all inside it, parents before children
function Module:listModules()
   local list = {self}
   for _, child in ipairs(self.modules or {}) do
      support.append(list, child:listModules())
   end
   return list
end

---@param typeName string
---@param container? nn.Module what to report as this module's container; itself by default
---@return nn.Module[] modules those of exactly that class
---@return nn.Module[] containers the one that holds each
function Module:findModules(typeName, container)
   local found, containers = {}, {}
   if torch.typename(self) == typeName then found[1], containers[1] = self, container or self end
   for _, child in ipairs(support.isTable(self.modules) and self.modules or {}) do
      local inner, holders = child:findModules(typeName, self)
      support.append(found, inner)
      support.append(containers, holders)
   end
   return found, containers
end
