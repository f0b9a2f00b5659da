-- Compares a module's derivatives with finite differences. A Jacobian has a row for each element of the input or
-- parameter, and a column for each element of the output.

-- The Jacobian whose columns `derivative` returns, given each unit gradOutput in turn.
local function byColumns(module, input, height, derivative)
   local output = module:forward(input)
   local gradOutput = output.new(output:size())
   local flat = gradOutput:view(-1)
   local jacobian = torch.Tensor(height, flat:size(1))
   for j = 1, flat:size(1) do
      flat:zero()[j] = 1
      module:zeroGradParameters()
      jacobian:select(2, j):copy(derivative(gradOutput))
   end
   return jacobian
end

-- Where each element of a tensor lies in its storage.
local function storagePositions(tensor)
   local all = torch.LongTensor():range(1, tensor:storage():size())
   return all:set(all:storage(), tensor:storageOffset(), tensor:size(), tensor:stride()):contiguous():view(-1)
end

local function centralDifferences(module, input, variables, step)
   step = step or 1e-6
   local storage, positions = variables:storage(), storagePositions(variables)
   local jacobian = torch.Tensor(positions:size(1), module:forward(input):nElement())
   local below = torch.Tensor(jacobian:size(2))
   for i = 1, positions:size(1) do
      local position = positions[i]
      local centre = storage[position]
      storage[position] = centre - step
      below:copy(module:forward(input))
      storage[position] = centre + step
      jacobian[i]:copy(module:forward(input)):add(-1, below)
      storage[position] = centre
   end
   return jacobian:div(2 * step)
end

local function randomize(tensor, low, high)
   low, high = low or -2, high or 2
   return tensor:copy(torch.rand(tensor:nElement()):mul(high - low):add(low))
end

local function largestGap(a, b)
   return a:nElement() == 0 and 0 or (a - b):abs():max()
end

local function bothPasses(module, input, gradOutput)
   module:zeroGradParameters()
   module:updateGradInput(input, gradOutput)
   module:accGradParameters(input, gradOutput)
end

local function addJacobians(api, valuesOf)
   ---The Jacobian from the backward pass, for the input or, if given, a parameter and its gradient.
   ---@param module nn.Module
   ---@param input torch.Tensor
   ---@param parameter? torch.Tensor
   ---@param gradient? torch.Tensor
   ---@return torch.Tensor
   function api.backward(module, input, parameter, gradient)
      return byColumns(module, input, (parameter or valuesOf(input)):nElement(), function(gradOutput)
         local gradInput = module:updateGradInput(input, gradOutput)
         module:accGradParameters(input, gradOutput)
         return parameter and gradient or valuesOf(gradInput)
      end)
   end

   ---The Jacobian from finite differences.
   ---@param module nn.Module
   ---@param input torch.Tensor
   ---@param parameter? torch.Tensor the input by default
   ---@param step? number 1e-6 by default
   ---@return torch.Tensor
   function api.forward(module, input, parameter, step)
      return centralDifferences(module, input, parameter or valuesOf(input), step)
   end

   ---A parameter after a fused update of rate 1, as one column for each unit gradOutput.
   ---@param module nn.Module
   ---@param input torch.Tensor
   ---@param parameter torch.Tensor
   ---@return torch.Tensor
   function api.backwardUpdate(module, input, parameter)
      local parameters = module:parameters()
      local saved = nn.utils.recursiveCopy({}, parameters)
      return byColumns(module, input, parameter:nElement(), function(gradOutput)
         module:updateGradInput(input, gradOutput)
         module:accUpdateGradParameters(input, gradOutput, 1)
         local stepped = parameter:clone()
         nn.utils.recursiveCopy(parameters, saved)
         return stepped
      end)
   end

   ---What `backwardUpdate` should give, from finite differences.
   ---@param module nn.Module
   ---@param input torch.Tensor
   ---@param parameter torch.Tensor
   ---@param step? number
   ---@return torch.Tensor
   function api.forwardUpdate(module, input, parameter, step)
      local jacobian = centralDifferences(module, input, parameter, step)
      return jacobian:mul(-1):add(torch.Tensor(jacobian:size(1), 1):copy(parameter):expandAs(jacobian))
   end
end

-- Each of these draws the input, and the parameter if there is one, between `low` and `high` (-2 and 2 by default),
-- and returns the largest difference.
local function addComparisons(api, valuesOf)
   ---@type fun(module: nn.Module, input: torch.Tensor, low?: number, high?: number, step?: number): number
   function api.testJacobian(module, input, low, high, step)
      randomize(valuesOf(input), low, high)
      return largestGap(api.forward(module, input, nil, step), api.backward(module, input))
   end

   ---@type fun(module: nn.Module, input: torch.Tensor, parameter: torch.Tensor, gradient: torch.Tensor, ...): number
   function api.testJacobianParameters(module, input, parameter, gradient, low, high, step)
      randomize(valuesOf(input), low, high)
      randomize(parameter, low, high)
      return largestGap(api.backward(module, input, parameter, gradient), api.forward(module, input, parameter, step))
   end

   ---@type fun(module: nn.Module, input: torch.Tensor, parameter: torch.Tensor, ...): number
   function api.testJacobianUpdateParameters(module, input, parameter, low, high, step)
      randomize(valuesOf(input), low, high)
      randomize(parameter, low, high)
      return largestGap(api.backwardUpdate(module, input, parameter), api.forwardUpdate(module, input, parameter, step))
   end
end

---Clears, saves and reloads a module.
---@param module nn.Module
---@param input torch.Tensor
---@param low? number bounds the random gradOutput
---@param high? number
---@return number outputGap how far the reloaded module's output lies from the first
---@return number gradInputGap likewise
local function testIO(module, input, low, high)
   local inputCopy = input:clone()
   local gradOutput = randomize(module:forward(input):clone(), low, high)
   bothPasses(module, input, gradOutput:clone())
   local output, gradInput = module.output:clone(), module.gradInput:clone()

   assert(module:clearState() == module, 'clearState did not return the module')
   local reloaded = torch.deserialize(torch.serialize(module))
   reloaded:forward(inputCopy)
   bothPasses(reloaded, inputCopy, gradOutput)
   return largestGap(output, reloaded.output), largestGap(gradInput, reloaded.gradInput)
end

---Checks separate and fused updates, of one module and of two that share a parameter.
---@param module nn.Module
---@param input torch.Tensor
---@param name string the field of the parameter
---@param gradientName string the field of its gradient
---@return table<string, number> errors by kind of update
local function testAllUpdate(module, input, name, gradientName)
   local rate, reference = torch.uniform(0.1, 1), module:clone()
   local gradOutput = torch.rand(reference:forward(input):size())
   bothPasses(reference, input, gradOutput)

   -- Runs each phase on every copy before the next, and measures how far they end from the expected step.
   local function trial(count, ...)
      local copies, gap = {}, 0
      for i = 1, count do copies[i] = module:clone() end
      if count > 1 then copies[2]:share(copies[1], name) end
      for _, phase in ipairs{function(copy) copy:forward(input) end, ...} do
         for _, copy in ipairs(copies) do phase(copy) end
      end
      local expected = torch.add(module[name], -count * rate, reference[gradientName])
      for _, copy in ipairs(copies) do gap = gap + copy[name]:dist(expected) end
      return gap
   end

   local errors = {}
   for count, suffix in ipairs{'', ' [shared]'} do
      errors['accGradParameters' .. suffix] = trial(count,
         function(copy) bothPasses(copy, input, gradOutput) end, function(copy) copy:updateParameters(rate) end)
      errors['accUpdateGradParameters' .. suffix] = trial(count,
         function(copy) copy:updateGradInput(input, gradOutput) end,
         function(copy) copy:accUpdateGradParameters(input, gradOutput, rate) end)
   end
   return errors
end

-- `valuesOf` gives the part of an input, or of its gradient, that holds real numbers.
local function checksFor(valuesOf)
   local api = {testIO = testIO, testAllUpdate = testAllUpdate}
   addJacobians(api, valuesOf)
   addComparisons(api, valuesOf)
   return api
end

---For inputs that are rows of an index and a value.
nn.SparseJacobian = checksFor(function(entries) return entries:select(2, 2) end)

local Jacobian = checksFor(function(tensor) return tensor end)
nn.Jacobian = Jacobian

---The diagonal Hessian of half the squared output, by the methods of `nn.hessian`.
---@param module nn.Module
---@param input torch.Tensor
---@param field string such as "diagHessianWeight"
---@return torch.Tensor
function Jacobian.backwardDiagHessian(module, input, field)
   local ones = module:forward(input):clone():fill(1)
   for _, accumulator in pairs{module.diagHessianWeight, module.diagHessianBias} do accumulator:zero() end
   module:updateDiagHessianInput(input, ones)
   module:accDiagHessianParameters(input, ones)
   return module[field]
end

---The same from first derivatives, for a module that is linear in the input and in each parameter.
---@param module nn.Module
---@param input torch.Tensor
---@param gradientField string such as "gradWeight"
---@return torch.Tensor
function Jacobian.linearModuleDiagHessian(module, input, gradientField)
   local height = (gradientField == 'gradInput' and input or module[gradientField]):nElement()
   return byColumns(module, input, height, function(gradOutput)
      bothPasses(module, input, gradOutput)
      return module[gradientField]
   end):pow(2):sum(2):view(-1)
end

---@param module nn.Module
---@param input torch.Tensor is drawn between `low` and `high`
---@param gradientField string
---@param field string
---@param low? number
---@param high? number
---@return number gap the largest difference between the two
function Jacobian.testDiagHessian(module, input, gradientField, field, low, high)
   randomize(input, low, high)
   module:initDiagHessianParameters()
   return largestGap(Jacobian.backwardDiagHessian(module, input, field),
                     Jacobian.linearModuleDiagHessian(module, input, gradientField))
end

for _, part in ipairs{'Input', 'Weight', 'Bias'} do
   Jacobian['testDiagHessian' .. part] = function(module, input, low, high)
      return Jacobian.testDiagHessian(module, input, 'grad' .. part, 'diagHessian' .. part, low, high)
   end
end
