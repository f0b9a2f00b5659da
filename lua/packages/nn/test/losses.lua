-- The criteria that THNN computes.
return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local log, T = math.log, torch.Tensor

   -- An input, a target and the summed loss.
   local pointwise = {
      AbsCriterion = {{1, -2}, {0.5, 1}, 3.5},
      MSECriterion = {{1, -2}, {0.5, 1}, 9.25},
      SmoothL1Criterion = {{1, -2}, {0.5, 1}, 2.625},
      DistKLDivCriterion = {{-1, -2}, {0.5, 0}, (log(0.5) + 1) / 2},
      MarginCriterion = {{0.25, -2}, {1, -1}, 0.75},
      SoftMarginCriterion = {{log(3), 0}, {-1, 1}, log(8)},
      BCECriterion = {{0.25, 0.5}, {1, 0}, log(8)},
      MultiLabelSoftMarginCriterion = {{log(3), 0}, {0, 1}, log(8)},
   }
   for name, case in pairs(pointwise) do
      suite[name] = function()
         local criterion, input, target = nn[name](), T(case[1]), T(case[2])
         check.close(criterion:forward(input, target), case[3] / 2, 1e-10)
         check.criterion(criterion, input, target)
         criterion.sizeAverage = false
         check.close(criterion:forward(input, target), case[3], 1e-10)
         check.criterion(criterion, input:repeatTensor(3, 1), target:repeatTensor(3, 1))
         check.fails(function() criterion:forward(input, torch.ones(3)) end, 'size')
         check.fails(function() criterion:backward(input, torch.ones(3)) end, 'size')
      end
   end

   function suite.WeightsOfElements()
      for _, name in ipairs{'BCECriterion', 'MultiLabelSoftMarginCriterion'} do
         local input, target, weights = torch.rand(3, 2):mul(0.8):add(0.1), torch.rand(3, 2), T{2, 0}
         local want = 2 * nn[name](nil, false):forward(input:select(2, 1), target:select(2, 1))
         check.close(nn[name](weights, false):forward(input, target), want)
         check.criterion(nn[name](weights), input, target)
         check.criterion(nn[name](weights), input[1], target[1])
         check.fails(function() nn[name](T{1, 2, 3}):forward(input, target) end, 'weights')
      end
   end

   function suite.LossesAtTheirLimits()
      check.close(nn.BCECriterion():forward(T{0}, T{1}), -log(1e-12))
      check.fails(function() nn.BCECriterion():forward(T{0.5, 1.5}, T{1, 1}) end, 'between 0~1')
      local soft = nn.SoftMarginCriterion()
      check.close({soft:forward(T{-1000}, T{1}), soft:backward(T{-1000}, T{1})[1]}, {1000, -1})
      local many = torch.FloatTensor(1e6)
      check.close(nn.AbsCriterion():float():forward(many:fill(0.1), many:clone():zero()), 0.1, 1e-7)
   end

   function suite.L1Cost()
      check.close(nn.L1Cost():forward(T{1, -2, 0}), 3)
      check.close(nn.L1Cost():backward(T{1, -2, 0}), {1, -1, 0})
      check.criterion(nn.L1Cost(), T{{1, -2}, {0.5, 3}})
   end

   function suite.WeightedMSECriterion()
      local criterion = nn.WeightedMSECriterion(T{2, 3})
      check.close(criterion:forward(T{1, 1}, T{1, 1}), 2.5)
      check.close(criterion:forward(T{{1, 1}, {2, 3}}, torch.ones(2, 2)), 1.25)
      check.criterion(criterion, torch.randn(3, 2), torch.randn(3, 2))
   end

   function suite.SpatialAutoCropMSECriterion()
      local criterion, target = nn.SpatialAutoCropMSECriterion(), torch.range(1, 12):view(1, 3, 4)
      check.close(criterion:forward(T{{{6, 9}}}, target), 2)
      check.criterion(criterion, torch.randn(2, 1, 2, 3), torch.randn(2, 1, 5, 4))
      check.fails(function() criterion:forward(torch.ones(1, 4, 1), target) end, 'exceeds')
   end

   local function scores() return T{{-1, -2, -3}, {-4, -5, -6}} end

   function suite.ClassNLLCriterion()
      local weights = T{1, 2, 3}
      check.close({nn.ClassNLLCriterion():forward(scores(), T{1, 3})}, {3.5, 2})
      check.close({nn.ClassNLLCriterion(weights):forward(scores(), torch.ByteTensor{1, 3})}, {19 / 4, 4})
      check.close(nn.ClassNLLCriterion(weights, false):forward(scores()[2], 2), 10)
      check.close(nn.ClassNLLCriterion(weights, false):forward(scores()[2], T{2, 1}), 10)
      check.criterion(nn.ClassNLLCriterion(weights), scores()[2], T{2, 1})
      check.criterion(nn.ClassNLLCriterion(weights), scores(), torch.LongTensor{2, 3})

      local ignoring, input = nn.ClassNLLCriterion(nil, true, 0), scores()
      input[1]:fill(-math.huge)
      check.close(ignoring:forward(input, T{0, 2}), 5)
      check.close(ignoring:backward(input, T{0, 2}), {{0, 0, 0}, {0, -1, 0}})
      check.close(ignoring:forward(input, T{0, 0}), 0)
      check.close(ignoring:backward(input, T{0, 0}), torch.zeros(2, 3))
   end

   function suite.ClassNLLCriterionSparesItsTarget()
      local criterion, target = nn.ClassNLLCriterion(), torch.LongTensor{1, 3}
      criterion:forward(scores(), target)
      criterion:forward(scores()[1], 2)
      check.close(target, {1, 3})
   end

   function suite.SpatialClassNLLCriterion()
      local input, target = scores():t():contiguous():view(1, 3, 1, 2), torch.LongTensor{{{1, 3}}}
      check.close(nn.SpatialClassNLLCriterion(T{1, 2, 3}):forward(input, target), 19 / 4)
      check.criterion(nn.SpatialClassNLLCriterion(), torch.randn(2, 3, 2, 2), torch.LongTensor(2, 2, 2):random(3))
   end

   function suite.SpatialClassNLLCriterionOfManyHalves()
      local criterion, pixels = nn.SpatialClassNLLCriterion():half(), 2 ^ 17
      local input, target = torch.HalfTensor(1, 1, 1, pixels):fill(-2), torch.LongTensor(1, 1, pixels):fill(1)
      check.close(criterion:forward(input, target), 2)
      check.close(criterion:backward(input, target):double():sum(), -1)
   end

   function suite.CrossEntropyCriterion()
      local criterion, input, target = nn.CrossEntropyCriterion(), T{{0, log(3)}, {0, 0}}, torch.LongTensor{1, 2}
      check.close(criterion:forward(input, target), log(8) / 2)
      check.close(criterion:forward(input:view(2, 2, 1, 1), target:view(2, 1)), log(8) / 2)
      check.close(criterion:forward(input:narrow(1, 1, 1), 1), log(4))
      check.close(criterion:forward(torch.ones(2, 1), T{1, 1}), 0)
      check.criterion(nn.CrossEntropyCriterion(T{1, 2}), input:view(2, 1, 2), target)
      criterion.sizeAverage = false
      check.close(criterion:forward(input, target), log(8))
      criterion.nll.sizeAverage = true
      check.close(criterion:forward(input, target), log(8) / 2)
   end

   function suite.MultiMarginCriterion()
      check.close(nn.MultiMarginCriterion():forward(scores()[1], 3), 5 / 3)
      check.close(nn.MultiMarginCriterion(2, T{1, 1, 2}, 0.5):forward(scores(), T{1, 3}), 17 / 6)
      for p = 1, 2 do
         check.criterion(nn.MultiMarginCriterion(p, T{1, 2, 3}, 0.5), scores(), torch.LongTensor{2, 3})
      end
      check.fails(function() nn.MultiMarginCriterion(3) end, 'p=1 and p=2')
   end

   function suite.MultiLabelMarginCriterion()
      local criterion = nn.MultiLabelMarginCriterion()
      check.close(criterion:forward(scores()[1], T{3, 2, 0}), 5 / 3)
      check.close(criterion.isTarget, {0, 1, 1})
      check.criterion(criterion, scores() / 4, torch.LongTensor{{3, 0, 1}, {1, 2, 0}})
   end

   function suite.LabelsOutOfRangeAreRefused()
      local cases = {
         {nn.ClassNLLCriterion(), scores(), T{1, 1}}, {nn.MultiMarginCriterion(), scores(), T{1, 1}},
         {nn.SpatialClassNLLCriterion(), torch.zeros(4, 3, 2, 2), torch.ones(4, 2, 2)},
         {nn.MultiLabelMarginCriterion(), scores(), torch.ones(2, 3)},
      }
      for _, case in ipairs(cases) do
         local criterion, input, target = unpack(case)
         criterion:forward(input, target)
         for _, pass in ipairs{'forward', 'backward'} do
            for _, label in ipairs{-1, 4, 2 ^ 32 + 1} do
               local wrong = target:clone()
               wrong[wrong:size(1)] = label
               check.fails(function() criterion[pass](criterion, input, wrong) end, 'target out of range')
            end
            check.fails(function() criterion[pass](criterion, input, target:narrow(1, 1, 1)) end, 'size mismatch')
         end
      end
      check.fails(function() nn.MultiMarginCriterion(1, T{1, 2}):forward(scores(), T{1, 3}) end, 'weight tensor')
   end
end
