-- Weights held as a direction and a length for each output: weight = g * v / |v| (Salimans and Kingma, 2016).
local state = require 'nn.base.state'
local support = require 'nn.support'

local Module, Linear = torch.getmetatable('nn.Module'), torch.getmetatable('nn.Linear')
local buffer, perRow = support.buffer, support.perRow

local function parameters(self)
   return {self.v, self.g, self.bias}, {self.gradV, self.gradG, self.bias and self.gradBias}
end

-- Adds to the gradients of v and g what follows from that of the weight, which it overwrites.
local function accumulateFactors(self, byWeight, norm, gain)
   local v = self.v
   local byLength = buffer(self, '_along', v):sum(buffer(self, '_product', v):cmul(v, byWeight), 2):cdiv(norm)
   self.gradG:add(byLength)
   self.gradV:add(byWeight:addcmul(-1, v, perRow(byLength:cdiv(norm), v)):cmul(perRow(gain, v)))
end

-- A copy made with `clone('v', 'g')` gets its factors only now, so its weight has to follow.
local function shareThen(refresh)
   return function(self, other, ...)
      Module.share(self, other, ...)
      if self.v:isSetTo(other.v) or self.g:isSetTo(other.g) then self[refresh](self) end
      return self
   end
end

---Applies weight normalisation to any module that has a `weight`.
---@class nn.WeightNorm: nn.Decorator
local WeightNorm, Decorator = torch.class('nn.WeightNorm', 'nn.Decorator')
support.scratch(WeightNorm, '_along', '_product', '_byWeight')
WeightNorm.parameters, WeightNorm.share = parameters, shareThen('updateWeight')
WeightNorm.accUpdateGradParameters = Module.sharedAccUpdateGradParameters
WeightNorm.sharedAccUpdateGradParameters = Module.sharedAccUpdateGradParameters

---@param module nn.Module
---@param outputDim? integer the dimension of the weight that counts the outputs, 1 by default
function WeightNorm:__init(module, outputDim)
   Decorator.__init(self, module)
   self.weight = module.weight or support.fail(self, 'the module has no weight')
   self.gradWeight, self.bias, self.gradBias = module.gradWeight, module.bias, module.gradBias
   self.outputDim = outputDim or 1
   local outputs = self.weight:size(self.outputDim)
   self.otherDims = self.weight:nElement() / outputs
   self.weightSize, self.viewOut = self.weight:size(), self:permuteIn(self.weight):size()
   self.viewIn = torch.LongStorage{outputs, self.otherDims}
   self.v, self.gradV = torch.Tensor(self.viewIn), torch.zeros(self.viewIn)
   self.g, self.gradG = torch.Tensor(outputs, 1), torch.zeros(outputs, 1)
   self._norm, self._scale = torch.ones(outputs, 1), torch.ones(outputs, 1)
   self:resetInit()
end

---@param tensor torch.Tensor laid out like the weight
---@return torch.Tensor view with the outputs first
function WeightNorm:permuteIn(tensor)
   for d = self.outputDim, 2, -1 do tensor = tensor:transpose(d - 1, d) end
   return tensor
end

---@param tensor torch.Tensor with the outputs first
---@return torch.Tensor view laid out like the weight
function WeightNorm:permuteOut(tensor)
   for d = 2, self.outputDim do tensor = tensor:transpose(d - 1, d) end
   return tensor
end

---Draws `v` from He's normal distribution, sets `g` to its norms, and zeroes the bias.
function WeightNorm:resetInit()
   self.g:norm(self.v:normal(0, math.sqrt(2 / self.otherDims)), 2, 2)
   if self.bias then self.bias:zero() end
end

---Recomputes the module's weight from `v` and `g`.
function WeightNorm:updateWeight()
   local v = self.v
   self._scale:cdiv(self.g, self._norm:norm(v, 2, 2):pow(2):add(1e-4):sqrt())
   self:permuteIn(self.weight):copy(buffer(self, '_product', v):cmul(v, perRow(self._scale, v)))
end

function WeightNorm:evaluate()
   if self.train ~= false then self:updateWeight() end
   Decorator.evaluate(self)
end

function WeightNorm:updateOutput(input)
   if self.train ~= false then self:updateWeight() end
   return Decorator.updateOutput(self, input)
end

function WeightNorm:accGradParameters(input, gradOutput, scale)
   self.gradWeight:zero()
   Decorator.accGradParameters(self, input, gradOutput, scale or 1)
   local byWeight = buffer(self, '_byWeight', self.v):resizeAs(self.v):copy(self:permuteIn(self.gradWeight))
   accumulateFactors(self, byWeight, self._norm, self._scale)
end

function WeightNorm:zeroGradParameters()
   Decorator.zeroGradParameters(self)
   self.gradV:zero()
   self.gradG:zero()
end

function WeightNorm:updateParameters(learningRate)
   Decorator.updateParameters(self, learningRate)
   self.v:add(-learningRate, self.gradV)
   self.g:add(-learningRate, self.gradG)
   if self.train == false then self:updateWeight() end
end

-- The weight and its gradient follow from the rest, and are left out of files.
function WeightNorm:write(file)
   self.weightSize = self.weightSize or self.weight:size()
   state.withFields(self, {weight = false, gradWeight = false},
                    state.withFields, self.modules[1], {weight = false, gradWeight = false},
                    Decorator.write, self, file)
end

function WeightNorm:read(file)
   Decorator.read(self, file)
   local module, size = self.modules[1], self.weightSize
   if not state.isSharing(file) then
      local v = state.storedTensor(self, 'v')
      if not module.weight then size = v:view(size):size() end -- fails unless the weight is as large as v
   end
   if not module.weight then
      module.weight, module.gradWeight = self.v.new(size), self.v.new(size):zero()
   end
   self.weight, self.gradWeight = module.weight, module.gradWeight
   if self.v:dim() > 0 and self.g:dim() > 0 then self:updateWeight() end
end

---A linear layer with weight normalisation.
---@class nn.LinearWeightNorm: nn.Linear
local LinearWeightNorm = torch.class('nn.LinearWeightNorm', 'nn.Linear')
support.scratch(LinearWeightNorm, 'weight', 'norm', 'scale', '_along', '_product', '_byWeight')
LinearWeightNorm.parameters, LinearWeightNorm.share = parameters, shareThen('updateWeightMatrix')

---@param inputSize integer
---@param outputSize integer
---@param bias? boolean true by default
---@param eps? number the least norm, 1e-16 by default
function LinearWeightNorm:__init(inputSize, outputSize, bias, eps)
   Module.__init(self)
   self.inputSize, self.outputSize, self.eps = inputSize, outputSize, eps or 1e-16
   for _, name in ipairs{'weight', 'v', 'gradV'} do self[name] = torch.zeros(outputSize, inputSize) end
   for _, name in ipairs{'g', 'gradG', 'norm', 'scale'} do self[name] = torch.zeros(outputSize, 1) end
   if bias ~= false then self.bias, self.gradBias = torch.Tensor(outputSize), torch.zeros(outputSize) end
   self:reset()
end

function LinearWeightNorm:reset(stdv)
   local bound = support.uniformBound(stdv, self.inputSize)
   self:initFromWeight(self.weight:resizeAs(self.v):uniform(-bound, bound))
   if self.bias then self.bias:uniform(-bound, bound) end
   return self
end

---Sets `v` and `g` so that they give a certain weight.
---@param weight? torch.Tensor the present one by default
---@return self
function LinearWeightNorm:initFromWeight(weight)
   self.g:norm(self.v:copy(weight or self.weight), 2, 2):cmax(self.eps)
   return self
end

---Recomputes the weight from `v` and `g`.
function LinearWeightNorm:updateWeightMatrix()
   self.scale:cdiv(self.g, self.norm:norm(self.v, 2, 2):cmax(self.eps))
   self.weight:cmul(self.v, perRow(self.scale, self.v))
end

local function sameMap(class, source)
   local module = class(source.weight:size(2), source.weight:size(1), source.bias ~= nil):type(source.weight:type())
   module.weight:copy(source.weight)
   if source.bias then module.bias:copy(source.bias) end
   return module
end

---@param linear nn.Linear
---@return nn.LinearWeightNorm
function LinearWeightNorm.fromLinear(linear)
   return sameMap(nn.LinearWeightNorm, linear):initFromWeight()
end

---@return nn.Linear
function LinearWeightNorm:toLinear()
   self:updateWeightMatrix()
   return sameMap(nn.Linear, self)
end

function LinearWeightNorm:evaluate()
   if self.train ~= false then self:updateWeightMatrix() end
   Linear.evaluate(self)
end

function LinearWeightNorm:updateOutput(input)
   if self.train ~= false or self.weight:dim() == 0 then self:updateWeightMatrix() end
   return Linear.updateOutput(self, input)
end

function LinearWeightNorm:accGradParameters(input, gradOutput, scale)
   local byWeight = support.zeros(self, '_byWeight', self.v)
   state.withFields(self, {gradWeight = byWeight}, Linear.accGradParameters, self, input, gradOutput, scale)
   accumulateFactors(self, byWeight, self.norm, self.scale)
end

function LinearWeightNorm:defaultAccUpdateGradParameters(input, gradOutput, learningRate)
   state.withFields(self, {gradV = self.v, gradG = self.g, gradBias = self.bias},
                    self.accGradParameters, self, input, gradOutput, -learningRate)
end

LinearWeightNorm.sharedAccUpdateGradParameters = LinearWeightNorm.defaultAccUpdateGradParameters

function LinearWeightNorm:__tostring__()
   return ('%s(%d -> %d)%s'):format(torch.type(self), self.inputSize, self.outputSize,
                                    self.bias and '' or ' without bias')
end
