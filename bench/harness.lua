-- Declares and times workloads in the documented Torch7 Lua API only, so that one file times both
-- this project and the original. Prints: group/name <TAB> median seconds.
require 'nn'
torch.setdefaulttensortype('torch.FloatTensor')
torch.manualSeed(1)

local harness = {}

-- Median time of one call, over batches long enough for the clock.
local function measure(step)
   local timer = torch.Timer()
   local function batch(calls)
      timer:reset()
      for _ = 1, calls do step() end
      return timer:time().real
   end
   local calls, times, spent = 1, {}, 0
   step()
   while batch(calls) < 0.01 do calls = calls * 4 end
   while #times < 3 or spent < 0.3 do
      local elapsed = batch(calls)
      times[#times + 1], spent = elapsed / calls, spent + elapsed
   end
   table.sort(times)
   return times[math.ceil(#times / 2)]
end

---Runs if the name contains the script's first argument. A name ending in _double runs in double.
---@param name string
---@param setup fun(): function returns the step to time
function harness.workload(name, setup)
   if not name:find(arg[1] or '', 1, true) then return end
   torch.setdefaulttensortype(name:match('_double$') and 'torch.DoubleTensor' or 'torch.FloatTensor')
   print(('%s\t%.9f'):format(name, measure(setup())))
   collectgarbage()
end

---@param name string
---@param op fun(result: torch.Tensor, a: torch.Tensor, b: torch.Tensor, index: torch.LongTensor)
---@param ... integer the shape of a and b
function harness.tensor(name, op, ...)
   local shape = {...}
   harness.workload('tensor/' .. name, function()
      local a, b = torch.rand(unpack(shape)):add(0.5), torch.rand(unpack(shape)):add(0.5)
      local result, index = torch.Tensor(), torch.LongTensor()
      return function() op(result, a, b, index) end
   end)
end

---Forward and backward of one module: output, gradInput and parameter gradients.
---@param name string
---@param make fun(): nn.Module
---@param ... integer the input's shape
function harness.layer(name, make, ...)
   local shape = {...}
   harness.workload('layer/' .. name, function()
      local module, input = make(), torch.randn(unpack(shape))
      local gradOutput = module:forward(input):clone():normal()
      return function() module:forward(input); module:backward(input, gradOutput) end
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
      local net, loss = make(), nn.CrossEntropyCriterion()
      local params, grads = net:getParameters()
      local input = torch.randn(unpack(shape))
      local target = torch.Tensor(net:forward(input):size(1)):random(classes)
      return function()
         grads:zero()
         local output = net:forward(input)
         loss:forward(output, target)
         net:backward(input, loss:backward(output, target))
         params:add(-1e-4, grads)
      end
   end)
end

---@param name string
---@param make fun(): nn.Module
---@param ... integer the input's shape
function harness.inference(name, make, ...)
   local shape = {...}
   harness.workload('model/' .. name, function()
      local net, input = make(), torch.randn(unpack(shape))
      net:evaluate()
      return function() net:forward(input) end
   end)
end

---@param ... nn.Module
---@return nn.Sequential
function harness.chain(...)
   local net = nn.Sequential()
   for _, module in ipairs{...} do net:add(module) end
   return net
end

return harness
