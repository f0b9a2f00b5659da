-- LookupTable, SparseLinear and IndexLinear.
local Long = torch.LongTensor

-- Random keys, which may repeat, and values; and the dense batch that they stand for.
local function randomBatch(counts, inputSize)
   local keys, values, dense = {}, {}, torch.zeros(#counts, inputSize)
   for i, count in ipairs(counts) do
      keys[i], values[i] = Long(), torch.Tensor()
      if count > 0 then dense[i]:indexAdd(1, keys[i]:resize(count):random(inputSize), values[i]:randn(count)) end
   end
   return keys, values, dense
end

local function asPairs(keys, values)
   local samples = {}
   for i, sample in ipairs(keys) do
      samples[i] = sample:dim() > 0 and torch.cat(sample:double(), values[i], 2) or torch.Tensor()
   end
   return samples
end

local function denseTwin(weight, bias)
   local linear = nn.Linear(weight:size(2), weight:size(1))
   linear.weight:copy(weight)
   linear.bias:copy(bias)
   return linear
end

local function indexLinear(...)
   local module = nn.IndexLinear(...)
   module:reset()
   module:training()
   return module
end

-- Trains a module and its dense twin alike, in steps of one pass, of several, and fused. `weightOf` gives the module's
-- weight in the twin's layout.
local function trainsLikeLinear(check, module, weightOf, drawInput)
   local linear = denseTwin(weightOf(module), module.bias)
   local function pass(method, factor)
      local input, dense = drawInput()
      local gradOutput = linear:forward(dense):clone():normal()
      check.forward(module, input, linear.output)
      module[method](module, input, gradOutput, factor)
      linear[method](linear, dense, gradOutput, factor)
   end
   for _, passes in ipairs{1, 1, 3, 1} do
      module:zeroGradParameters()
      linear:zeroGradParameters()
      for _ = 1, passes do pass('backward', 0.5) end
      module:updateParameters(0.3)
      linear:updateParameters(0.3)
      pass('backwardUpdate', 0.2)
      check.close({weightOf(module), module.bias}, {linear.weight, linear.bias})
   end
end

local function lookupTests(suite, check)
   function suite.LookupTable()
      local module = nn.LookupTable(3, 2, 2):scaleGradByFreq()
      module.weight:copy(torch.Tensor{{1, 2}, {3, 4}, {6, 8}})
      check.forward(module, Long{3, 2, 3}, {{6, 8}, {3, 4}, {6, 8}})
      module:backward(Long{3, 2, 3}, torch.Tensor{{1, 2}, {5, 5}, {3, 6}})
      check.close(module.gradWeight, {{0, 0}, {0, 0}, {2, 4}})
      check.forward(module:setMaxNorm(5), Long{{3}, {1}}, {{{3, 4}}, {{1, 2}}}, 1e-6)
      check.fails(function() module:forward(Long{4}) end, 'out of range')
   end
end

local function sparseLinearTests(suite, check, tester)
   local function weightOf(module) return module.weight end

   function suite.SparseLinear()
      for _, width in ipairs{1, 6} do
         trainsLikeLinear(check, nn.SparseLinear(20, width), weightOf, function()
            local keys, values, dense = randomBatch({0, 9, 1, 0, 4, 0}, 20)
            return asPairs(keys, values), dense
         end)
         trainsLikeLinear(check, nn.SparseLinear(3000, width), weightOf, function()
            local keys, values, dense = randomBatch({3}, 3000)
            keys[1], values[1], dense = keys[1]:repeatTensor(2), values[1]:repeatTensor(2), dense * 2
            return asPairs(keys, values)[1], dense[1]
         end)
         trainsLikeLinear(check, nn.SparseLinear(20, width), weightOf, function()
            local keys, values, dense = randomBatch({4, 4, 4}, 20)
            return torch.cat(asPairs(keys, values), 1):view(3, 4, 2), dense
         end)
      end
      local samples = asPairs(randomBatch({3, 3}, 8))
      check.module(nn.SparseLinear(8, 5), samples, {input = false})
      check.module(nn.SparseLinear(8, 5, true), torch.cat(samples, 1):view(2, 3, 2), {input = false})
      local module = nn.SparseLinear(8, 2)
      check.forward(module, {}, module.bias)
   end

   function suite.SparseLinearGradInput()
      local module, sample = nn.SparseLinear(2, 2, true), torch.Tensor{{2, 5}}
      module.weight:copy(torch.Tensor{{1, 2}, {3, 4}})
      local want = torch.Tensor{{1, 31}, {2, 42}}
      check.close(select(2, module(sample, torch.Tensor{1, 10})), {want})
      check.close(select(2, module({sample, sample}, torch.Tensor{{1, 10}, {1, 10}})), {want, want})
      check.close(select(2, module(sample:view(1, 1, 2), torch.Tensor{{1, 10}})), want:view(1, 2, 2))
   end

   function suite.SparseLinearTouchesOnlyNamedColumns()
      local module, input = nn.SparseLinear(3, 1), torch.Tensor{{2, 4}, {0, 0}, {3, 0}}
      module.weight:copy(torch.Tensor{0 / 0, 1, 5})
      module.bias:zero()
      module.gradWeight:fill(1)
      check.close(module(input, torch.Tensor{0.5}), {4})
      module:updateParameters(1)
      module:zeroGradParameters()
      check.close({module.weight:narrow(2, 2, 2), module.bias, module.gradWeight}, {{{-2, 5}}, {-0.5}, {{1, 0, 1}}})
   end

   function suite.SparseLinearKeepsGradientsThroughClearState()
      local module = nn.SparseLinear(3, 1)
      module.weight:zero()
      module(torch.Tensor{{2, 4}}, torch.Tensor{1})
      module:clearState():updateParameters(1)
      module:zeroGradParameters()
      check.close({module.weight, module.gradWeight}, {{{0, -4, 0}}, {{0, 0, 0}}})
   end

   function suite.SparseLinearDecay()
      local module, input = nn.SparseLinear(2, 1), torch.Tensor{{1, 2}}
      module.weight:fill(1)
      module.weightDecay = 0.25
      module(input, torch.Tensor{1})
      check.close(module.gradWeight, {{2.25, 0.25}})
      module:backwardUpdate(input, torch.Tensor{1}, 2)
      check.close(module.weight, {{-3.5, 0.5}})
   end

   function suite.SparseLinearRefusesBadInput()
      local module = nn.SparseLinear(4, 2)
      for _, index in ipairs{0, 5, -1, 0 / 0, math.huge, 1e30} do
         check.fails(function() module:forward(torch.Tensor{{1, 1}, {index, 1}}) end, 'index out of bound')
         check.fails(function() module:backward(torch.Tensor{{{index, 1}}}, torch.ones(1, 2)) end, 'index out of bound')
      end
      check.fails(function() module:forward(torch.ones(2, 3)) end, 'nnz x 2')
      check.fails(function() module:forward(torch.ones(2)) end, 'nnz x 2')
      check.fails(function() module({torch.ones(1, 2)}, torch.ones(2, 2)) end, 'gradOutput')
      check.fails(function()
         local input, output = torch.Tensor{{3, 1, 1}}, torch.Tensor(2, 2)
         input.THNN.SparseLinear_updateOutput(input:cdata(), output:cdata(), module.weight:cdata(), module.bias:cdata())
      end, 'sample 3')
      tester:asserteq(module.gradWeight:norm() + module.gradBias:norm(), 0)

      local many, sample = {}, torch.ones(1, 2):half()
      for i = 1, 2049 do many[i] = sample end
      check.fails(function() module:half():forward(many) end, 'cannot number')
   end
end

local function indexLinearTests(suite, check, tester)
   local function weightOf(module) return module.weight:t() end

   function suite.IndexLinear()
      for _, width in ipairs{1, 6} do
         trainsLikeLinear(check, indexLinear(20, width), weightOf, function()
            local keys, values, dense = randomBatch({0, 9, 1, 0, 4, 0}, 20)
            return {keys, values}, dense
         end)
         trainsLikeLinear(check, indexLinear(20, width), weightOf, function()
            local keys, values, dense = randomBatch({math.random(0, 3)}, 20)
            return {keys[1], values[1]}, dense[1]
         end)
         trainsLikeLinear(check, indexLinear(20, width, false, -100), weightOf, function()
            local keys, values, dense = randomBatch({2, 7, 3}, 20)
            return {torch.cat(keys) + 100, torch.cat(values), Long{2, 7, 3}}, dense
         end)
      end
   end

   function suite.IndexLinearUsesGivenParameters()
      local weight, bias = torch.FloatTensor{{1, 2}, {3, 4}}, torch.FloatTensor{10, 20}
      local module = nn.IndexLinear(nil, nil, true, 1, weight, bias)
      local output, gradInput = module({Long{1}, torch.FloatTensor{2}}, torch.FloatTensor{1, 10})
      check.close({output, gradInput}, {{16, 28}, {Long{0, 1}, torch.Tensor{21, 43}}})
      module:updateParameters(1)
      check.close({weight, bias}, {{{1, 2}, {1, -16}}, {9, 10}})
   end

   function suite.IndexLinearNormalizes()
      local module = nn.IndexLinear(2, 1, false, 0, nil, nil, true)
      module.weight:select(2, 5):fill(1)
      module:training()
      check.forward(module, {Long{1, 1, 1}, torch.Tensor{2, -4, 1}, Long{1, 1, 1}}, {{1}, {-1}, {0.25}})
      module:evaluate()
      check.forward(module, {Long{1, 1, 2}, torch.Tensor{2, 9, -3}, Long{1, 1, 1}}, {{0.5}, {1}, {-1}})
      check.close(module.weight, {{4, 0.25, 1, 0, 1}, {0, 0, 0, 0, 1}})

      module.weightDecay = 0.5
      for _ = 1, 2 do module({Long{1}, torch.Tensor{2}}, torch.Tensor{1}) end
      module:updateParameters(0.5)
      check.close(module.weight[1], {4, 0.25, 1, -0.625, -0.125})

      module:half():training()
      module.weight[2][5], module.bias[1] = 1, 0
      check.forward(module, {Long{2}, torch.Tensor{1e-6}:half()}, {1})
   end

   function suite.IndexLinearKeepsPassesThroughCopies()
      local module, input = indexLinear(5000, 3), {{Long{4097, 2}, Long{4097}}, {torch.ones(2), torch.ones(1)}}
      module(input, torch.ones(2, 3))
      local want = module.weight[4097] - 2
      for _, copy in ipairs{module:clone(), module:clone():float(), module:clone():half()} do
         copy:updateParameters(1)
         check.close(copy.weight[4097], want, 2e-3)
      end
      check.forward(module:clone():clearState(), input, module.output)
      check.close(input, {{Long{4097, 2}, Long{4097}}, {torch.ones(2), torch.ones(1)}}, 0)
   end

   function suite.IndexLinearRefusesBadInput()
      local module, two = indexLinear(4, 2, false, 0, nil, nil, true), torch.ones(2)
      local before = module.weight:clone()
      for _, key in ipairs{0, 5, -2 ^ 63, 2 ^ 62} do
         check.fails(function() module:forward{Long{1, key}, two} end, 'index out of bound')
      end
      for _, sizes in ipairs{{1}, {3}, {3, -1}, {2 ^ 62, 2 ^ 62, 2 ^ 62, 2 ^ 62, 2}} do
         check.fails(function() module:forward{Long{1, 2}, two, Long(sizes)} end, 'sizes')
      end
      check.fails(function() module:forward{Long{1}, two, 1} end, 'same number')
      check.fails(function() module:forward{{Long{1}, Long{1, 2}}, {two, torch.ones(1)}} end, 'sample 1')
      check.fails(function() module:forward(two) end, 'input must be')
      check.close(module.weight, before, 0)
      module:forward{Long{1, 2}, two}
      check.fails(function() module:backward({Long{1, 2}, two}, torch.ones(3)) end, 'gradOutput')
      tester:asserteq(module.running.counter, 1)
   end
end

local function largeTests(suite, check)
   function suite.SparseLayersOnLargeTables()
      local keys, values, dense = randomBatch({3000, 2000}, 17000)
      dense:div(100)
      for _, sample in ipairs(values) do sample:div(100) end
      trainsLikeLinear(check, nn.SparseLinear(17000, 33), function(module) return module.weight end,
                       function() return asPairs(keys, values), dense end)
      trainsLikeLinear(check, indexLinear(17000, 33), function(module) return module.weight:t() end,
                       function() return {keys, values}, dense end)
   end

   function suite.SparseLayersGiveOneAnswerOnAnyThreads()
      local threads = torch.getnumthreads()
      for width, spacing in pairs{[1] = 800, [3] = 270, [33] = 25} do
         local keys, values = randomBatch({9000, 0, 20000, 3000, 11000}, 700)
         for _, sample in ipairs(keys) do sample:mul(spacing) end
         local size, gradOutput = 700 * spacing, torch.randn(5, width) / 100
         local subjects = {
            [nn.SparseLinear(size, width)] = asPairs(keys, values), [indexLinear(size, width)] = {keys, values},
            [indexLinear(size, width, false, 0, nil, nil, true)] = {keys, values},
         }
         for module, input in pairs(subjects) do
            local function trained(count)
               torch.setnumthreads(count)
               local copy = module:clone()
               copy.weightDecay = 1e-3
               copy(input, gradOutput)
               copy:updateParameters(0.1)
               copy:backwardUpdate(input, gradOutput, 0.1)
               return {copy:forward(input), copy.weight}
            end
            check.close(trained(3), trained(1), 0, torch.type(module))
         end
      end
      torch.setnumthreads(threads)
   end

   -- Adding ones in half would stop at 2048.
   function suite.SparseLayersRoundHalfOnce()
      local module = nn.IndexLinear(2, 1):half()
      local input = {Long{1, 2}:repeatTensor(3000), torch.ones(6000):half()}
      module:forward(input)
      module:backwardUpdate(input, torch.ones(1):half(), -1)
      check.close(module.weight, {{3000}, {3000}}, 0)
      module.weight:fill(1)
      module.bias:zero()
      check.forward(module, input, {6000}, 0)
   end
end

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   for _, addTests in ipairs{lookupTests, sparseLinearTests, indexLinearTests, largeTests} do
      addTests(suite, check, tester)
   end
end
