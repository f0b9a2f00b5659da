-- Pointwise functions, reductions, products and distances.

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   for name, case in pairs{
      Exp = {math.exp}, Log = {math.log}, Power = {function(x) return x ^ 1.5 end, 1.5},
      SoftSign = {function(x) return x / (1 + x) end}, TanhShrink = {function(x) return x - math.tanh(x) end},
      AddConstant = {function(x) return x - 2 end, -2}, MulConstant = {function(x) return 3 * x end, 3},
   } do
      suite[name] = function()
         local input = torch.rand(2, 3):add(0.5)
         check.forward(nn[name](case[2]), input, input:clone():apply(case[1]))
         if name ~= 'Log' and name ~= 'Power' then input:add(-1) end
         check.module(nn[name](case[2]), input, {batch = true})
      end
   end

   function suite.ConstantsInPlace()
      for module, want in pairs{[nn.AddConstant(2, true)] = {{3, 4}}, [nn.AddConstant(T{1, 5}, true)] = {{2, 7}},
                                [nn.MulConstant(2, true)] = {{2, 4}}} do
         check.module(module, torch.randn(3, 2))
         local input = T{{1, 2}}
         module:forward(input)
         check.close(input, want)
         module:backward(input, T{{1, 1}})
         check.close(input, {{1, 2}})
      end
      check.module(nn.AddConstant(T{1, 5}), torch.randn(3, 2), {batch = true})
      check.fails(function() nn.AddConstant(T{1, 5}):forward(T(3)) end, 'the constant')
      check.fails(function() nn.MulConstant(2, 1) end, 'boolean')
   end

   for name, want in pairs{Sum = {9, 6}, Mean = {3, 2}, Max = {5, 4}, Min = {1, 0}} do
      suite[name] = function()
         local input = T{{1, 5, 3}, {4, 0, 2}}
         for _, module in ipairs{nn[name](2), nn[name](-1), nn[name](1, 1)} do check.forward(module, input, want) end
         check.forward(nn[name](), input[1], {want[1]})
         check.module(nn[name](1, 2), torch.randperm(24):div(8):view(2, 3, 4), {batch = true})
         check.module(nn[name](), input[2])
         check.fails(function() nn[name](3):forward(input) end, 'out of range')
      end
   end

   function suite.SumKeepingTheDimension()
      check.forward(nn.Sum(2, nil, true, false), T{{1, 3}}, {{2}})
      check.module(nn.Sum(2, nil, false, false), torch.randn(2, 3))
   end

   function suite.MM()
      for _, transA in ipairs{false, true} do
         for _, transB in ipairs{false, true} do
            local a, b = torch.randn(2, 3, 4), torch.randn(2, 4, 2)
            local input = {transA and a:transpose(2, 3) or a, transB and b:transpose(2, 3) or b}
            check.forward(nn.MM(transA, transB), input, torch.bmm(a, b))
            check.module(nn.MM(transA, transB), input, {batch = true})
         end
      end
      check.fails(function() nn.MM():forward{T(2, 3), T(2, 3)} end, 'size mismatch')
      check.fails(function() nn.MM():forward(T(2, 3)) end, 'pair of tensors')
   end

   function suite.MV()
      check.forward(nn.MV(), {T{{1, 2}, {3, 4}}, T{1, 1}}, {3, 7})
      check.forward(nn.MV(true), {T{{1, 2}, {3, 4}}, T{1, 1}}, {4, 6})
      check.module(nn.MV(), {torch.randn(2, 3, 4), torch.randn(2, 4)}, {batch = true})
      check.module(nn.MV(true), {torch.randn(2, 3, 4), torch.randn(2, 3)}, {batch = true})
      check.fails(function() nn.MV():forward{T(2, 3, 4), T(4)} end, 'size mismatch')
   end

   for name, want in pairs{DotProduct = {24, 0}, CosineDistance = {0.96, 0}, PairwiseDistance = {2 ^ 0.5, 5 ^ 0.5}} do
      suite[name] = function()
         check.forward(nn[name](), {T{{3, 4}, {1, 0}}, T{{4, 3}, {0, 2}}}, want, 1e-10)
         check.module(nn[name](), {torch.randn(3, 4), torch.randn(3, 4)}, {batch = true, tolerance = 1e-5})
         check.fails(function() nn[name]():forward{T(2, 3), T(3, 2)} end, 'size mismatch')
      end
   end

   function suite.PairwiseDistanceNorms()
      for _, p in ipairs{1, 1.5, 3} do
         local a, b = torch.randn(2, 4), torch.randn(2, 4)
         check.forward(nn.PairwiseDistance(p), {a, b}, {a[1]:dist(b[1], p), a[2]:dist(b[2], p)})
         check.module(nn.PairwiseDistance(p), {a, b}, {batch = true, tolerance = 1e-5})
      end
      check.close({nn.PairwiseDistance(math.huge)({T{1, -4}, T{0, 0}}, T{2})}, {T{4}, {T{0, -2}, T{0, 2}}})
      check.close(select(2, nn.PairwiseDistance(2)({T{1}, T{1}}, T{1})), {T{0}, T{0}})
      check.close(select(2, nn.PairwiseDistance(1)({T{1, 2}, T{1, 2}}, T{1}))[1]:abs(), {1, 1})
   end

   function suite.Normalize()
      for _, p in ipairs{1, 1.5, 2, 3, 4, math.huge} do
         local input = T{{1, -2, 0.5}, {-3, 1, 2}}
         local norms = p == math.huge and T{{2}, {3}} or torch.abs(input):pow(p):sum(2):pow(1 / p)
         check.forward(nn.Normalize(p), input, torch.cdiv(input, norms:expandAs(input)), 1e-9)
         check.module(nn.Normalize(p), input, {batch = true})
      end
      check.forward(nn.Normalize(2), T{0, 0}, {0, 0})
      check.fails(function() nn.Normalize(0) end, 'positive')
      tester:asserteq(tostring(nn.Normalize(2)), 'nn.Normalize(2)')
   end

   function suite.SpatialSubtractiveNormalization()
      local spot = torch.zeros(1, 3, 3)
      spot[1][2][2] = 36
      for _, kernel in ipairs{torch.ones(3, 3), torch.ones(3)} do
         check.forward(nn.SpatialSubtractiveNormalization(1, kernel):clone('weight', 'bias'), spot,
                       {{{-9, -6, -9}, {-6, 32, -6}, {-9, -6, -9}}})
      end
      check.fails(function() nn.SpatialSubtractiveNormalization(1, torch.ones(3, 2)) end, 'odd')
   end

   function suite.SpatialDivisiveNormalization()
      -- The root mean square is divided by the share of the kernel inside the image: 4, 6 or 9 ninths.
      local corner, edge = 2 / 3, (2 / 3) ^ 0.5
      for _, kernel in ipairs{torch.ones(3, 3), torch.ones(3)} do
         check.forward(nn.SpatialDivisiveNormalization(2, kernel), T(2, 3, 3):fill(5),
                       T{{corner, edge, corner}, {edge, 1, edge}, {corner, edge, corner}}:repeatTensor(2, 1, 1))
      end
      check.forward(nn.SpatialDivisiveNormalization(1, torch.ones(1), 10, 4), T{{{2}}}, {{{0.5}}})
   end

   function suite.SpatialContrastiveNormalization()
      local input = torch.randn(2, 4, 3)
      local centred = nn.SpatialSubtractiveNormalization(2, torch.ones(3)):forward(input)
      check.forward(nn.SpatialContrastiveNormalization(2, torch.ones(3)), input,
                    nn.SpatialDivisiveNormalization(2, torch.ones(3)):forward(centred))
   end

   function suite.LocalNormalizationGradients()
      for _, kind in ipairs{'Subtractive', 'Divisive', 'Contrastive'} do
         for _, kernel in ipairs{T{{1, 2, 1}}, T{1, 2, 1}} do
            local module = nn['Spatial' .. kind .. 'Normalization'](2, kernel)
            check.module(module, torch.randn(2, 2, 3, 4), {batch = true})
            for _, size in ipairs{{3, 2, 3, 4}, {2, 2, 3, 4}, {2, 4, 3}} do
               local input = torch.randn(unpack(size))
               check.forward(module, input, module:clone():clearState():forward(input))
            end
         end
      end
   end
end
