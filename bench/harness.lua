-- Declares and times workloads in the documented Torch7 Lua API only, so that one file times both this project and
-- the original. Prints each one's name, median seconds, and the arithmetic and memory traffic of the direct method.
-- BENCH_DEVICE=cuda runs them on a GPU.
require 'nn'
local cutorch = os.getenv('BENCH_DEVICE') == 'cuda' and require 'cunn' and require 'cutorch'
torch.manualSeed(1)

local harness = {seconds = 0.3} -- spent on each workload

local precisions = {float = {'Float', 4}, double = {'Double', 8}, half = {'Half', 2}}
local tensorType, elementBytes

local function typeNamed(element)
   if not cutorch then return 'torch.' .. element .. 'Tensor' end
   return element == 'Float' and 'torch.CudaTensor' or 'torch.Cuda' .. element .. 'Tensor'
end

---A tensor, module or criterion in the running workload's type.
---@generic T
---@param object T
---@return T
function harness.cast(object) return object:type(tensorType) end
local cast = harness.cast

---@param indices torch.Tensor
---@return torch.Tensor indices as longs, on the running workload's device
function harness.long(indices) return indices:type(typeNamed('Long')) end

-- Two operations for each weight at each position where it is applied, after a forward pass.
local function forwardOperations(net)
   local operations = 0
   for _, module in ipairs(net:listModules()) do
      if module.weight and module.bias and module.weight:dim() > 1 then
         local spread = torch.type(module):find('FullConvolution') and module.gradInput or module.output
         local channels = spread == module.output and module.bias:nElement() or module.nInputPlane
         operations = operations + 2 * module.weight:nElement() * spread:nElement() / channels
      end
   end
   return operations
end

-- Median time of one call, over batches long enough for the clock.
local function measure(step)
   local timer = torch.Timer()
   local function batch(calls)
      timer:reset()
      for _ = 1, calls do step() end
      if cutorch then cutorch.synchronize() end
      return timer:time().real
   end
   local calls, times, spent = 1, {}, 0
   batch(1)
   while batch(calls) < harness.seconds / 30 do calls = calls * 4 end
   while #times < 3 or spent < harness.seconds do
      local elapsed = batch(calls)
      times[#times + 1], spent = elapsed / calls, spent + elapsed
   end
   table.sort(times)
   return times[math.ceil(#times / 2)]
end

---Runs if the name matches the script's first argument. A name that ends in _double or _half runs in that type.
---@param name string
---@param setup fun(): function, function? the step to time, and what then counts its operations and elements moved
function harness.workload(name, setup)
   if not name:find(arg[1] or '') then return end
   local element
   element, elementBytes = unpack(precisions[name:match('_(%l+)$')] or precisions.float)
   tensorType = typeNamed(element)
   if element == 'Half' and not torch.factory(tensorType)().cmul then return end -- the original has no half math
   torch.setdefaulttensortype(element == 'Double' and 'torch.DoubleTensor' or 'torch.FloatTensor')
   local step, cost = setup()
   local seconds, operations, elements = measure(step), 0, 0
   if cost then operations, elements = cost() end
   print(('%s\t%.9f\t%.0f\t%.0f'):format(name, seconds, operations, elements * elementBytes))
   collectgarbage()
end

---@param name string
---@param op fun(result: torch.Tensor, a: torch.Tensor, b: torch.Tensor, index: torch.LongTensor)
---@param ... integer the shape of a and b
function harness.tensor(name, op, ...)
   local shape = {...}
   harness.workload('tensor/' .. name, function()
      local a, b = cast(torch.rand(unpack(shape)):add(0.5)), cast(torch.rand(unpack(shape)):add(0.5))
      local result, index = a.new(), harness.long(torch.LongTensor())
      return function() op(result, a, b, index) end, function()
         local isProduct, inputs = name:find('^b?mm'), name:find('^add') and 2 or 1
         return isProduct and 2 * a:nElement() * shape[#shape] or 0, inputs * a:nElement() + result:nElement()
      end
   end)
end

---Forward and backward of one module: output, gradInput and parameter gradients.
---@param name string
---@param make fun(): nn.Module
---@param ... integer the input's shape
function harness.layer(name, make, ...)
   local shape = {...}
   harness.workload('layer/' .. name, function()
      local module, input = cast(make()), cast(torch.randn(unpack(shape)))
      local gradOutput = cast(torch.randn(module:forward(input):size()))
      return function() module:forward(input); module:backward(input, gradOutput) end, function()
         return 3 * forwardOperations(module), 2 * (input:nElement() + gradOutput:nElement())
      end
   end)
end

---One SGD step of a classifier, the gradient with respect to the input included.
---@param name string
---@param make fun(): nn.Module
---@param classes integer
---@param ... integer the input's shape
function harness.training(name, make, classes, ...)
   local shape = {...}
   harness.workload('model/' .. name, function()
      local net, loss = cast(make()), cast(nn.CrossEntropyCriterion())
      local params, grads = net:getParameters()
      local input = cast(torch.randn(unpack(shape)))
      local target = cast(torch.Tensor(net:forward(input):size(1)):random(classes))
      return function()
         grads:zero()
         local output = net:forward(input)
         loss:forward(output, target)
         net:backward(input, loss:backward(output, target))
         params:add(-1e-4, grads)
      end, function() return 3 * forwardOperations(net), 0 end
   end)
end

---@param name string
---@param make fun(): nn.Module
---@param ... integer the input's shape
function harness.inference(name, make, ...)
   local shape = {...}
   harness.workload('model/' .. name, function()
      local net, input = cast(make()), cast(torch.randn(unpack(shape)))
      net:evaluate()
      return function() net:forward(input) end, function() return forwardOperations(net), 0 end
   end)
end

return harness
