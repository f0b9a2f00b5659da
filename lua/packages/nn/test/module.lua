-- What every module and criterion inherits, and the binding to THNN.

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)

   -- A module as a user would write it: its layer sits in a field, and it overrides no housekeeping.
   local function wrapping(inner)
      local module = nn.Module()
      module.inner, module.spares = inner, {inner:clone()}
      return module
   end

   local function holding(...)
      local network = nn.Sequential()
      for _, weight in ipairs{...} do
         local module = nn.Module()
         module.weight = weight
         network:add(module)
      end
      return network
   end

   function suite.ModuleCallSyntax()
      local module, input = nn.MulConstant(3), torch.Tensor{1, 2}
      check.close(module(input), {3, 6})
      check.close({module(input, torch.Tensor{1, -1})}, {torch.Tensor{3, 6}, torch.Tensor{3, -3}})
      check.close({nn.MSECriterion()(input, torch.Tensor{1, 4})}, {2, torch.Tensor{0, -2}})
   end

   function suite.ModuleCloneSharesInnerModules()
      local original = wrapping(nn.CMul(3))
      local copy = original:clone('weight')
      tester:assert(copy.inner.weight:isSetTo(original.inner.weight))
      tester:assert(copy.spares[1].weight:isSetTo(original.spares[1].weight))
      tester:assert(not copy.inner.gradWeight:isSetTo(original.inner.gradWeight))
      tester:assert(copy.inner.shared and original.inner.shared)
      tester:assert(not original:clone().inner.weight:isSetTo(original.inner.weight))
      tester:assert(original:clone():share(original, 'weight').inner.weight:isSetTo(original.inner.weight))
   end

   function suite.ModuleFailedCloneLeavesSavingIntact()
      local module = nn.CMul(3)
      module.size2 = 2
      check.fails(function() module:clone('weight', 'size2') end, 'size2 is not a tensor')
      check.close(torch.deserialize(torch.serialize(module)).weight, module.weight)
   end

   function suite.ModuleClearStateReachesInnerModules()
      local module = wrapping(nn.Normalize(2))
      module.criterion, module.inner.owner = nn.HingeEmbeddingCriterion(), module
      module.inner:backward(torch.rand(4, 3), module.inner:forward(torch.rand(4, 3)):clone())
      module.criterion(torch.rand(5), 1)
      module:clearState()
      for _, tensor in ipairs{module.inner.output, module.inner.norm, module.criterion.gradInput} do
         tester:asserteq(tensor:nElement(), 0)
      end
   end

   function suite.ModuleLentClearStateSparesTheInput()
      local module, input = nn.Module(), torch.ones(2)
      module.output = input
      nn.Identity.clearState(module)
      check.close({input:nElement(), module.output:nElement()}, {2, 0})
   end

   function suite.ModuleTypeKeepsSharing()
      local first = nn.CMul(3)
      local second, cache = first:clone('weight'), {}
      first:float(cache)
      second:float(cache)
      tester:asserteq(second:type(), 'torch.FloatTensor')
      tester:assert(first.weight:isSetTo(second.weight))
      check.fails(function() first:type('torch.NoTensor') end, 'unknown type')
   end

   function suite.ModuleTypeKeepsIndices()
      local module = nn.Max(1)
      module:forward(torch.Tensor{1, 5, 2})
      check.close(module:float():backward(torch.FloatTensor(3), torch.FloatTensor{7}), {0, 7, 0})
   end

   function suite.ModuleGpuCheckpointReportsItsCpuType()
      local module = nn.Identity()
      module._type = 'torch.CudaTensor'
      tester:asserteq(module:clone():type(), package.loaded.cutorch and 'torch.CudaTensor' or 'torch.FloatTensor')
   end

   function suite.ModuleGetParameters()
      local first, last = nn.CMul(2), nn.CAdd(3)
      first.weight:copy(torch.Tensor{1, 2})
      last.bias:copy(torch.Tensor{3, 4, 5})
      local network = nn.Sequential():add(first):add(first:clone('weight', 'gradWeight')):add(last)
      local parameters, gradients = network:getParameters()
      check.close(parameters, {1, 2, 3, 4, 5})
      parameters[2], gradients[5] = 9, 8
      check.close({network:get(2).weight[2], last.gradBias[3]}, {9, 8})
      check.close(last:getParameters(), {3, 4, 5})
      tester:asserteq(nn.Identity():getParameters():nElement(), 0)
      check.fails(function() nn.Sequential():add(first):add(first:clone('weight')):getParameters() end, 'sharing')
   end

   function suite.ModuleFlattenKeepsLayouts()
      local matrix = torch.range(1, 12):view(4, 3)
      local function flat(...) return nn.Module.flatten((holding(...):parameters())) end
      local transposed, overlapping = matrix:narrow(1, 3, 2):t(), matrix[4]
      check.close(flat(transposed, matrix[1], overlapping, torch.Tensor()), {1, 2, 3, 7, 8, 9, 10, 11, 12})
      check.close(transposed, {{7, 10}, {8, 11}, {9, 12}})
      overlapping:zero()
      check.close(transposed, {{7, 0}, {8, 0}, {9, 0}})
      check.close(flat(matrix:select(2, 1), matrix:narrow(2, 2, 2)), torch.range(1, 12))

      local column = matrix:select(2, 1)
      check.fails(function() flat(column) end, 'not compact')
      check.close(column, {1, 4, 7, 10})
      check.fails(function() flat(torch.ones(1), torch.FloatTensor(1)) end, 'parameter 2')
   end

   function suite.ModuleFlattenThroughAnotherType()
      local weight = torch.FloatTensor{1, 2}
      nn.Module._flattenTensorBuffer['torch.FloatTensor'] = torch.DoubleTensor
      local flat = nn.Module.flatten{weight}
      nn.Module._flattenTensorBuffer['torch.FloatTensor'] = nil
      tester:assert(flat:isSetTo(weight))
      check.close(weight, {1, 2})
   end

   function suite.ModuleFailedUpdateKeepsTheAccumulators()
      local module = nn.CMul(3)
      local gradWeight = module.gradWeight
      check.fails(function() module:accUpdateGradParameters(torch.ones(3), torch.ones(4), 1) end)
      tester:assert(rawequal(module.gradWeight, gradWeight))
   end

   function suite.ModuleTraversal()
      local inner = nn.ConcatTable():add(nn.Exp()):add(nn.Log())
      local network, names = nn.Sequential():add(nn.Exp()):add(inner), {}
      network:apply(function(module) names[#names + 1] = torch.type(module) end)
      check.close(names, {'nn.Sequential', 'nn.Exp', 'nn.ConcatTable', 'nn.Exp', 'nn.Log'})
      tester:assert(#network:listModules() == 5 and network:listModules()[3] == inner)
      local found, containers = network:findModules('nn.Exp')
      tester:assert(#found == 2 and containers[1] == network and containers[2] == inner)
      network:replace(function(module) return torch.type(module) == 'nn.Log' and nn.Identity() or module end)
      tester:asserteq(torch.type(inner:get(2)), 'nn.Identity')
      network:evaluate()
      tester:assert(inner:get(1).train == false)
      network:training()
      tester:assert(inner:get(1).train)
   end

   function suite.UtilsRecursive()
      local source = {torch.Tensor{1, 2}, {named = torch.Tensor{3}}}
      local copy = nn.utils.recursiveCopy(torch.Tensor(), source)
      nn.utils.recursiveAdd(copy, source)
      check.close(nn.utils.recursiveAdd(copy, -3, source), {torch.Tensor{-1, -2}, {named = torch.Tensor{-3}}})
      check.close(nn.utils.recursiveFill(nn.utils.recursiveResizeAs(copy, {torch.Tensor(3)}), 4), {torch.ones(3) * 4})
      tester:asserteq(nn.utils.recursiveType(source, 'torch.IntTensor')[2].named:type(), 'torch.IntTensor')
      check.fails(function() nn.utils.recursiveFill({'text'}, 0) end, 'got string')
   end

   function suite.UtilsViews()
      local matrix = torch.Tensor{{1, 2}, {3, 4}}
      check.close(nn.utils.addSingletonDimension(matrix:t(), 2), {{{1, 3}}, {{2, 4}}})
      check.close(nn.utils.addSingletonDimension(torch.Tensor(), matrix, 3), {{{1}, {2}}, {{3}, {4}}})
      check.fails(function() nn.utils.addSingletonDimension(matrix, 4) end, 'invalid dimension')
      local view = nn.utils.contiguousView(nil, matrix, 4)
      check.close(nn.utils.contiguousView(view, torch.Tensor{{5, 6}, {7, 8}}:t(), 4), {5, 7, 6, 8})
      check.close(matrix, {{1, 2}, {3, 4}})
      check.close(nn.utils.clear({a = matrix, b = {1}, c = 2, d = 3}, 'a', 'b', 'c'),
                  {a = torch.Tensor(), b = {}, d = 3})
   end

   function suite.ThnnBinding()
      local input, output = torch.FloatTensor{-1, 2}, torch.FloatTensor()
      nn.THNN.runKernel('Abs_updateOutput', input:type(), input:cdata(), output:cdata())
      check.close(output, {1, 2})
      nn.THNN.C.THNN_FloatSquare_updateOutput(nn.THNN.getState(), input:cdata(), output:cdata())
      check.close(output, {1, 4})
      for _, name in ipairs{'Float', 'Double', 'Half'} do
         local count = 0
         for _ in pairs(torch[name .. 'Tensor']().THNN) do count = count + 1 end
         tester:assertgt(count, 180)
      end
      tester:assert(nn.THNN.optionalTensor(nil) == nn.THNN.NULL)
      check.fails(function() nn.THNN.runKernel('Abs_updateOutput', 'torch.IntTensor') end, 'torch.IntTensor')
      check.fails(function() return torch.IntTensor().nn.Abs end, 'only supported for')
   end

   function suite.ThnnErrorsInCompiledLoops()
      local module, input, gradients = nn.Abs(), torch.ones(4), {}
      for i = 1, 300 do gradients[i] = i < 300 and input or torch.ones(5) end
      local function loop()
         for i = 1, #gradients do module:updateGradInput(input, gradients[i]) end
      end
      local function attempt(first, second, third)
         local _, problem = pcall(loop)
         return {first, second, third, problem:match('size mismatch')}
      end
      for _ = 1, 20 do
         check.close(attempt('a', 'b', 'c'), {'a', 'b', 'c', 'size mismatch'})
         check.close(coroutine.wrap(attempt)('a', 'b', 'c'), {'a', 'b', 'c', 'size mismatch'})
      end
      check.fails(function() module:forward(input:float()) end, 'cannot convert')
      check.fails(function() input:add(torch.ones(5)) end)
   end

   function suite.ThnnBindsOtherLibraries()
      local calls = {}
      local library = {THNN_OddStep = function(state, value) calls[#calls + 1] = state + value end}
      local bound = nn.THNN.bind(library, {'Step', 'Absent'}, 'Odd', function() return 10 end)
      bound.Step(1)
      bound.Step(2)
      check.close(calls, {11, 12})
      check.fails(bound.Absent)
   end

   function suite.RequireByClassName()
      tester:assert(require('nn.Sequential') and require('nn.Jacobian') and require('nn.THNN') == nn.THNN)
      tester:assert(nn.NoSuchLayer == nil)
      check.fails(function() require 'nn.NoSuchLayer' end, 'not found')
   end
end
