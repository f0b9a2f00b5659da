-- The relatives of nn.Linear.

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   local function with(module, values)
      for name, value in pairs(values) do module[name]:copy(T(value)) end
      return module
   end

   function suite.Add()
      check.forward(with(nn.Add(2), {bias = {1, 2}}), T{{1, 1}, {2, 2}}, {{2, 3}, {3, 4}})
      check.forward(with(nn.Add(2, true), {bias = {3}}), T{1, 2}, {4, 5})
      check.module(nn.Add(3), torch.randn(2, 3), {batch = true})
      check.module(nn.Add(torch.LongStorage{2, 3}), torch.randn(4, 2, 3), {batch = true})
      check.module(nn.Add(3, true), torch.randn(2, 3), {batch = true})
   end

   function suite.Mul()
      check.forward(with(nn.Mul(), {weight = {3}}), T{1, 2}, {3, 6})
      check.module(nn.Mul(), torch.randn(2, 3), {batch = true})
   end

   for name, case in pairs{CAdd = {'bias', {{3, 4}, {6, 7}}}, CMul = {'weight', {{2, 4}, {9, 12}}}} do
      suite[name] = function()
         check.forward(with(nn[name](2, 1), {[case[1]] = {2, 3}}), T{{1, 2}, {3, 4}}, case[2])
         check.module(nn[name](2, 3), torch.randn(4, 2, 3), {batch = true})
         check.module(nn[name](torch.LongStorage{1, 3, 1}), torch.randn(2, 3, 4))
         check.module(nn[name](6), torch.randn(2, 3))
         check.fails(function() nn[name](4):forward(T(2, 3)) end, 'size mismatch')
      end
   end

   local function bilinearByDefinition(module, a, b)
      local output = T(a:size(1), module.weight:size(1))
      for k = 1, output:size(2) do
         output:select(2, k):copy(torch.mm(a, module.weight[k]):cmul(b):sum(2):add(module.bias[k]))
      end
      return output
   end

   function suite.Bilinear()
      local module, input = nn.Bilinear(3, 2, 4), {torch.randn(5, 3), torch.randn(5, 2)}
      check.forward(module:clone(), input, bilinearByDefinition(module, unpack(input)))
      check.module(module, input)
      check.module(nn.Bilinear(3, 2, 1, false), input)
      check.fails(function() module:forward{input[1], input[1]} end, 'the second input')
      check.fails(function() nn.Bilinear(3, 0, 1) end, 'argument 2')
   end

   function suite.BilinearInBlocks()
      local module, a, b = nn.Bilinear(600, 2, 3), torch.randn(1000, 600), torch.randn(1000, 2)
      local halves, gradOutput = module:clone(), torch.randn(1000, 3)
      local output, gradInput = module({a, b}, gradOutput)
      check.close(output, bilinearByDefinition(module, a, b))
      for first = 1, 1000, 500 do
         local function half(tensor) return tensor:narrow(1, first, 500) end
         check.close(select(2, halves({half(a), half(b)}, half(gradOutput))), {half(gradInput[1]), half(gradInput[2])})
      end
      check.close(module.gradWeight, halves.gradWeight)
   end

   function suite.PartialLinear()
      local module, input = nn.PartialLinear(3, 5), torch.randn(2, 3)
      local weight, bias = unpack((module:parameters()))
      local full = torch.mm(input, weight:t()):add(bias:uniform():expand(2, 5))
      module:setPartition(T{4, 1})
      check.module(module, input)
      check.forward(module, input, full:index(2, torch.LongTensor{4, 1}))
      module:resetPartition()
      check.forward(module, input, full)
      check.module(nn.PartialLinear(3, 2, false), input)
   end

   function suite.WeightNorm()
      local module = with(nn.WeightNorm(nn.Linear(2, 1)), {v = {30, 40}, g = {10}, bias = {1}})
      check.forward(module, T{1, 1}, {15}, 1e-7)
      check.module(nn.WeightNorm(nn.Linear(3, 4)), torch.randn(2, 3), {batch = true})
      check.module(nn.WeightNorm(nn.CMul(2, 3, 4), 3), torch.randn(2, 3, 4))
      check.module(nn.WeightNorm(nn.Euclidean(3, 2), 2), torch.randn(3))
   end

   function suite.LinearWeightNorm()
      local linear, input = nn.Linear(3, 4), torch.randn(2, 3)
      local module = nn.LinearWeightNorm.fromLinear(linear)
      check.module(module, input, {batch = true, clone = false})
      check.forward(module, input, linear:forward(input))
      module.g:mul(2)
      check.close(module:toLinear().weight, linear.weight * 2)
      check.module(nn.LinearWeightNorm(3, 2, false), input)
   end

   function suite.WeightNormWhileEvaluating()
      for _, module in ipairs{nn.WeightNorm(nn.Linear(3, 2)), nn.LinearWeightNorm(3, 2)} do
         local input = torch.randn(3)
         local want = module(input, torch.randn(2)):clone()
         module:evaluate()
         check.close(module(input, torch.randn(2)), want)
         check.forward(module, input, want)
         check.forward(module:clearState(), input, want)
         local tied = module:clone('v', 'g', 'bias')
         check.forward(tied, input, want)
         tester:assert(tied.v:isSetTo(module.v))
      end
   end

   function suite.WeightNormWithFlatGradients()
      local module, input, gradOutput = nn.WeightNorm(nn.Linear(3, 2)), torch.randn(3), torch.randn(2)
      local _, gradients = module:getParameters()
      gradients:zero()
      module(input, gradOutput)
      local first = gradients:clone()
      gradients:zero()
      module(input, gradOutput)
      check.close(gradients, first)
   end

   function suite.Cosine()
      check.forward(with(nn.Cosine(2, 2), {weight = {{4, 3}, {0, -2}}}), T{3, 4}, {0.96, -0.8}, 1e-10)
      check.module(nn.Cosine(3, 4), torch.randn(2, 3), {batch = true})
      check.fails(function() nn.Cosine(3, 4):forward(T(2)) end, 'expected 3 features')
   end

   function suite.Euclidean()
      local module = with(nn.Euclidean(2, 2), {weight = {{0, 3}, {0, 4}}})
      check.close({module(T{3, 4}, T{1, 1})}, {T{5, 0}, T{0.6, 0.8}}, 1e-7)
      check.module(nn.Euclidean(3, 4), torch.randn(2, 3), {batch = true})
   end

   function suite.WeightedEuclidean()
      local module = with(nn.WeightedEuclidean(2, 1), {weight = {1, 1}, diagCov = {3, 2}})
      check.forward(module, T{2, 3}, {5})
      module = nn.WeightedEuclidean(3, 4)
      module.diagCov:uniform(0.5, 1.5)[1][1] = 0
      check.module(module, torch.randn(2, 3), {batch = true})
   end

   function suite.Kmeans()
      local points = T{{0, 0}, {10, 2}, {0, 2}, {10, 6}}
      local module = with(nn.Kmeans(3, 2), {weight = {{9, 3}, {1, 1}, {50, 50}}})
      check.module(module, points, {gradients = false})
      check.forward(module, points, {2, 1, 2, 1})
      check.close(module.loss, 16)
      module:backward(points)
      module:updateParameters(1)
      check.close({module.weight, module.clusterSampleCount}, {T{{10, 4}, {0, 1}, {50, 50}}, T{2, 2, 0}}, 1e-7)

      module = nn.Kmeans(4, 2)
      module:initKmeansPlus(points, 1)
      check.close(module:forward(points):sort(), {1, 2, 3, 4})
      module:initRandom(points)
      module:forward(module.weight:clone())
      tester:assert(module.loss == 0 and module.weight:select(2, 1):fmod(10):abs():sum() == 0)
   end
end
