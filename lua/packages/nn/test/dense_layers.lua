-- The linear layer, batch normalisation and local response normalisation.
return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)

   function suite.Linear()
      local module = nn.Linear(2, 3)
      module.weight:copy(torch.Tensor{{1, 2}, {3, 4}, {5, 6}})
      module.bias:copy(torch.Tensor{10, 20, 30})
      check.forward(module, torch.Tensor{1, -1}, {9, 19, 29})
      check.forward(module:clone():noBias(), torch.Tensor{{1, -1}, {0, 1}}, {{-1, -1, -1}, {2, 4, 6}})
      for _, bias in ipairs{true, false} do
         check.module(nn.Linear(5, 3, bias), torch.randn(4, 5), {batch = true})
      end
      tester:asserteq(tostring(nn.Linear(5, 3, false)), 'nn.Linear(5 -> 3) without bias')
   end

   function suite.LinearNoBias()
      local module = nn.LinearNoBias(5, 3)
      tester:asserteq(#module:parameters(), 1)
      check.module(module, torch.randn(4, 5), {batch = true})
   end

   function suite.LinearRefusesWrongSizes()
      local module = nn.Linear(2, 3)
      check.fails(function() module:forward(torch.ones(4, 3)) end, 'size mismatch')
      check.fails(function() module:forward(torch.ones(1, 1, 2)) end, 'vector or matrix')
      check.fails(function() module:backward(torch.ones(4, 2), torch.ones(3, 3)) end, 'gradOutput')
   end

   function suite.LinearOnItsOwnOutput()
      local module, input = nn.Linear(3, 3), torch.randn(2, 3)
      local want = module:forward(module:forward(input):clone()):clone()
      check.close(module:forward(module:forward(input)), want)
   end

   function suite.LinearWithoutGradInput()
      local module, input = nn.Linear(2, 1), torch.Tensor{{1, 2}, {3, 4}}
      module.gradInput = nil
      module:zeroGradParameters()
      module:forward(input)
      tester:asserteq(module:backward(input, torch.ones(2, 1)), nil)
      check.close({module.gradWeight, module.gradBias, module.addBuffer}, {{{4, 6}}, {2}, {1, 1}})
   end

   local batches = {
      BatchNormalization = {5, 3}, SpatialBatchNormalization = {2, 3, 2, 2},
      VolumetricBatchNormalization = {2, 3, 2, 1, 2},
   }
   for name, sizes in pairs(batches) do
      suite[name] = function()
         local input = torch.randn(unpack(sizes)):mul(2):add(1)
         local function channels(tensor) return tensor:transpose(1, 2):contiguous():view(3, -1) end
         local plain = nn[name](3, 0, 0.5, false)
         local output = channels(plain:forward(input))
         check.close({output:mean(2), output:var(2, true)}, {torch.zeros(3, 1), torch.ones(3, 1)})
         check.close(plain.running_mean, channels(input):mean(2):view(3) / 2)
         check.close(plain.running_var, (channels(input):var(2):view(3) + 1) / 2)
         check.module(plain, input)

         local module = nn[name](3)
         check.module(module, input)
         check.fails(function() module:forward(input[1]) end, 'only mini-batch supported')
         check.fails(function() module:forward(input:narrow(2, 1, 2)) end, 'got 2-feature tensor, expected 3')
         module:forward(input)
         module:evaluate()
         check.module(module, input)

         local want, single = module:forward(input):narrow(1, 1, 1):clone(), input[1]
         check.forward(module, single, want)
         tester:asserteq(single:dim(), #sizes - 1, 'the input was reshaped')
      end
   end

   function suite.BatchNormalizationOfOneSample()
      local image = torch.randn(1, 2, 8, 8):mul(5):add(100)
      local plane = nn.SpatialBatchNormalization(2, 0, 0.1, false):forward(image)[1][2]
      check.close({plane:mean(), plane:view(-1):std(1, true)[1]}, {0, 1})

      local module = nn.BatchNormalization(2, 0, 0.1, false)
      check.forward(module, torch.Tensor{{3, 4}}, {{3, 4}})
      check.close({module.running_mean, module.running_var}, {{0, 0}, {1, 1}})
   end

   function suite.BatchNormalizationFarFromZero()
      local input = torch.FloatTensor{{10001, 10003}}:repeatTensor(50000, 1):view(-1, 1)
      local module = nn.BatchNormalization(1, 0, 1, false):float()
      check.close(module:forward(input), input - 10002, 1e-5)
      check.close(module.running_var, {1}, 1e-4)
   end

   function suite.BatchNormalizationOfAConstant()
      check.forward(nn.BatchNormalization(1, 0, 0.1, false), torch.Tensor{{2}, {2}}, {{0}, {0}})
   end

   function suite.SpatialCrossMapLRN()
      local input = torch.Tensor{1, 2, 3, 4}:view(4, 1, 1)
      check.forward(nn.SpatialCrossMapLRN(3, 3, 1, 2), input, torch.Tensor{1 / 7, 2 / 16, 3 / 31, 4 / 27}:view(4, 1, 1))
      check.module(nn.SpatialCrossMapLRN(3, 0.5), torch.randn(2, 5, 2, 2), {batch = true})
      check.module(nn.SpatialCrossMapLRN(4, 0.5), torch.randn(3, 2, 2))
      check.fails(function() nn.SpatialCrossMapLRN(3):forward(torch.ones(2, 2)) end, '3D or 4D')
   end
end
