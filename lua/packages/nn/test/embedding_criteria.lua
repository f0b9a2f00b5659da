-- Criteria on pairs and triplets, and criteria made of others.
local capture = require 'nn.test.support.capture'

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   local function summed(criterion)
      criterion.sizeAverage = false
      return criterion
   end

   function suite.HingeEmbeddingCriterion()
      local distances, labels = T{0.5, 0.5, 3, 3}, T{1, -1, 1, -1}
      check.close(nn.HingeEmbeddingCriterion(2):forward(distances, labels), 5 / 4)
      check.close(summed(nn.HingeEmbeddingCriterion()):forward(T{0.25}, -1), 0.75)
      check.criterion(nn.HingeEmbeddingCriterion(2), distances, labels)
      check.fails(function() nn.HingeEmbeddingCriterion():forward(distances, T{1}) end, '1 labels for 4 samples')
   end

   function suite.L1HingeEmbeddingCriterion()
      local pair = {T{1, 2}, T{2, 0}}
      for _, case in ipairs{{5, 1, 3}, {5, -1, 2}, {1, -1, 0}} do
         local criterion = nn.L1HingeEmbeddingCriterion(case[1])
         check.criterion(criterion, pair, case[2])
         check.close(criterion:forward(pair, case[2]), case[3])
      end
   end

   function suite.CosineEmbeddingCriterion()
      local pair, labels = {T{{3, 4}, {3, 4}, {1, 0}}, T{{4, 3}, {4, 3}, {0, 1}}}, T{1, -1, -1}
      check.close(summed(nn.CosineEmbeddingCriterion(0.5)):forward(pair, labels), 0.04 + 0.46, 1e-10)
      check.criterion(nn.CosineEmbeddingCriterion(0.5), pair, labels)
      check.criterion(nn.CosineEmbeddingCriterion(), {torch.rand(3), torch.rand(3)}, -1)
   end

   function suite.MarginRankingCriterion()
      local pair, labels = {T{3, 1, 1}, T{1, 1.5, 1.5}}, T{1, 1, -1}
      check.close(nn.MarginRankingCriterion():forward(pair, labels), 2 / 3)
      check.criterion(nn.MarginRankingCriterion(), pair, labels)
      check.criterion(summed(nn.MarginRankingCriterion(0.1)), {T{2}, T{1}}, -1)
   end

   function suite.DistanceRatioCriterion()
      check.close(nn.DistanceRatioCriterion():forward{T{1, 2}, T{1, 3}}, math.log(2 * (1 + math.exp(-1))) / 2)
      check.close({nn.DistanceRatioCriterion(false){T{3000, 1000}, T{1000, 3000}}}, {2000, {T{1, 0}, T{-1, 0}}})
      check.criterion(nn.DistanceRatioCriterion(), {torch.rand(3, 1), torch.rand(3, 1)})
   end

   function suite.ClassSimplexCriterion()
      local criterion = nn.ClassSimplexCriterion(5)
      local vertices = criterion.simplex
      check.close(criterion:getPredictions(vertices), torch.eye(5):mul(1.25):add(-0.25))
      check.close(criterion:getTopPrediction(vertices), {1, 2, 3, 4, 5})
      check.close({criterion:forward(vertices[2], 2), criterion:forward(vertices[2], 3)}, {0, 0.5})
      check.criterion(criterion, torch.randn(3, 5), T{5, 1, 1})
      check.fails(function() criterion:forward(torch.randn(5), 6) end)
   end

   function suite.MultiCriterion()
      local criterion = nn.MultiCriterion():add(nn.MSECriterion(), 0.5):add(nn.HingeEmbeddingCriterion())
      check.close(criterion:forward(T{3}, T{1}), 5)
      check.criterion(criterion, T{0.3, 0.6}, T{1, -1})
   end

   function suite.ParallelCriterion()
      local repeated = nn.ParallelCriterion(true):add(nn.MSECriterion(), 2):add(nn.MSECriterion())
      check.close(repeated:forward({T{2}, T{4}}, T{1}), 11)
      local nested = nn.ParallelCriterion():add(repeated, 0.5):add(nn.HingeEmbeddingCriterion())
      check.criterion(nested, {{torch.randn(2), torch.randn(2)}, T{0.5}}, {torch.randn(2), T{-1}})
   end

   function suite.ModuleCriterion()
      local criterion = nn.ModuleCriterion(nn.MSECriterion(), nn.MulConstant(2), nn.AddConstant(1))
      check.close(criterion:forward(T{3}, T{1}), 16)
      check.criterion(criterion, torch.randn(3), torch.randn(3))
      local spared = nn.ModuleCriterion(nn.MSECriterion(), nil, nn.Identity(), false):float()
      tester:asserteq(spared.targetModule:type(), 'torch.DoubleTensor')
      tester:assert(capture(function() nn.ModuleCriterion(nn.MSECriterion(), nn.Mul()) end):find('Warning') ~= nil)
   end
end
