-- Estimates the diagonal of the Hessian by back-propagation (the Gauss-Newton approximation), for choosing a
-- learning rate for each parameter. A linear module runs its own backward pass on squared weights or inputs.
local state = require 'nn.base.state'
local support = require 'nn.support'

---@class nn.hessian
local hessian = {}
nn.hessian = hessian

local function squared(owner, key, tensor)
   return support.buffer(owner, key, tensor):cmul(tensor, tensor)
end

---Creates `diagHessianInput`, and the accumulators that are missing.
---@param module nn.Module
---@param gradientFields string[]
---@param hessianFields string[] the accumulator that goes with each gradient
function hessian.initDiagHessianParameters(module, gradientFields, hessianFields)
   module.diagHessianInput = module.diagHessianInput or module.gradInput.new()
   for i, field in ipairs(hessianFields) do
      if not module[field] then support.zeros(module, field, module[gradientFields[i]]) end
   end
end

---@param module nn.Module
---@param input torch.Tensor
---@param diagHessianOutput torch.Tensor
---@param weightFields string[]
---@param squareFields string[] where to keep the square of each
---@return torch.Tensor diagHessianInput
function hessian.updateDiagHessianInput(module, input, diagHessianOutput, weightFields, squareFields)
   local fields = {gradInput = support.zeros(module, 'diagHessianInput', input)}
   for i, field in ipairs(weightFields) do fields[field] = squared(module, squareFields[i], module[field]) end
   state.withFields(module, fields, module.updateGradInput, module, input, diagHessianOutput)
   return module.diagHessianInput
end

---@param module nn.Module a function of each element
---@param input torch.Tensor
---@param diagHessianOutput torch.Tensor
---@return torch.Tensor diagHessianInput
function hessian.updateDiagHessianInputPointWise(module, input, diagHessianOutput)
   local slopes = hessian.updateDiagHessianInput(module, input, diagHessianOutput:clone():fill(1), {}, {})
   return slopes:cmul(slopes):cmul(diagHessianOutput)
end

---@param module nn.Module
---@param input torch.Tensor
---@param diagHessianOutput torch.Tensor
---@param gradientFields string[]
---@param hessianFields string[]
function hessian.accDiagHessianParameters(module, input, diagHessianOutput, gradientFields, hessianFields)
   hessian.initDiagHessianParameters(module, gradientFields, hessianFields)
   local fields, squares = {output = module.output.new()}, squared(module, 'inputSq', input)
   for i, field in ipairs(gradientFields) do fields[field] = module[hessianFields[i]] end
   state.withFields(module, fields, function()
      -- A convolution takes its weight gradient from what its last forward pass kept.
      module:forward(squares)
      module:accGradParameters(squares, diagHessianOutput, 1)
   end)
end

local function extendLinear(class)
   local gradients, accumulators = {'gradWeight', 'gradBias'}, {'diagHessianWeight', 'diagHessianBias'}
   support.scratch(class, 'diagHessianInput', 'inputSq', 'weightSq', 'biasSq')
   function class:initDiagHessianParameters()
      hessian.initDiagHessianParameters(self, gradients, accumulators)
   end
   function class:updateDiagHessianInput(input, diagHessianOutput)
      return hessian.updateDiagHessianInput(self, input, diagHessianOutput, {'weight'}, {'weightSq'})
   end
   function class:accDiagHessianParameters(input, diagHessianOutput)
      hessian.accDiagHessianParameters(self, input, diagHessianOutput, gradients, accumulators)
   end
end

local function extendSequential(Sequential)
   function Sequential:initDiagHessianParameters()
      self:applyToModules(function(module) module:initDiagHessianParameters() end)
   end

   local function walkBack(self, method, input, curvature)
      for i = #self.modules, 1, -1 do
         local module = self.modules[i]
         local result = module[method](module, i > 1 and self.modules[i - 1].output or input, curvature)
         curvature = result or module.diagHessianInput
      end
      return curvature
   end

   function Sequential:updateDiagHessianInput(input, diagHessianOutput)
      self.diagHessianInput = walkBack(self, 'updateDiagHessianInput', input, diagHessianOutput)
      return self.diagHessianInput
   end

   function Sequential:accDiagHessianParameters(input, diagHessianOutput)
      walkBack(self, 'accDiagHessianParameters', input, diagHessianOutput)
   end

   function Sequential:parameters()
      local parameters, gradients = nn.Container.parameters(self)
      local curvatures = {}
      for _, module in ipairs(self.modules) do support.append(curvatures, (select(3, module:parameters()))) end
      return parameters, gradients, curvatures
   end
end

local function extendModule(Module)
   local parametersOf, flattenBoth = Module.parameters, Module.getParameters
   function Module.initDiagHessianParameters() end
   function Module.accDiagHessianParameters() end

   function Module:parameters()
      local parameters, gradients = parametersOf(self)
      if not parameters then return end
      return parameters, gradients, support.append(support.append({}, self.diagHessianWeight), self.diagHessianBias)
   end

   function Module:getParameters()
      local parameters, gradients = flattenBoth(self)
      local curvatures = select(3, self:parameters())
      return parameters, gradients, curvatures and curvatures[1] and Module.flatten(curvatures)
   end
end

local function undefined(self)
   support.fail(self, 'updateDiagHessianInput() is undefined')
end

local function squaredErrorCurvature(self, input)
   return support.zeros(self, 'diagHessianInput', input):fill(2 / (self.sizeAverage and input:nElement() or 1))
end

local inputRules = {
   Module = undefined,
   Criterion = undefined,
   MSECriterion = squaredErrorCurvature,
   WeightedMSECriterion = squaredErrorCurvature,
   L1Cost = function(self, input) return support.buffer(self, 'diagHessianInput', input):sign(input):abs() end,
   Tanh = hessian.updateDiagHessianInputPointWise,
   TanhShrink = hessian.updateDiagHessianInputPointWise,
   Square = hessian.updateDiagHessianInputPointWise,
   Sqrt = hessian.updateDiagHessianInputPointWise,
   Reshape = function(self, input, diagHessianOutput)
      return support.buffer(self, 'diagHessianInput', input):view(diagHessianOutput:contiguous(), input:size())
   end,
}

local enabled = false

---Adds the Hessian methods to the classes that have them. `parameters` and `getParameters` gain a third result.
function hessian.enable()
   if enabled then return end
   enabled = true
   local function classOf(name) return torch.getmetatable('nn.' .. name) end
   for name, rule in pairs(inputRules) do
      classOf(name).updateDiagHessianInput = rule
      support.scratch(classOf(name), 'diagHessianInput')
   end
   for _, name in ipairs{'Linear', 'SpatialConvolution', 'SpatialConvolutionLocal', 'SpatialConvolutionMap',
                         'SpatialFullConvolution', 'SpatialFullConvolutionMap'} do
      extendLinear(classOf(name))
   end
   extendModule(classOf('Module'))
   extendSequential(classOf('Sequential'))
end

return hessian
