-- Criteria on pairs and triplets, and criteria made of others.

local function labels(draw, count)
   return draw:tensor({count}, {contiguous = true, element = function() return draw:pick{-1, 1} end})
end

local function averaging(draw, criterion)
   criterion.sizeAverage = draw:flag()
   return criterion
end

return function(cases)
   cases.criterion('HingeEmbeddingCriterion', function(draw)
      local count = draw:int(9)
      return averaging(draw, nn.HingeEmbeddingCriterion(draw:number(0, 2))), draw:tensor{count}, labels(draw, count)
   end)

   cases.criterion('L1HingeEmbeddingCriterion', function(draw)
      return nn.L1HingeEmbeddingCriterion(draw:number(0, 15)), {draw:tensor{4}, draw:tensor{4}}, draw:pick{-1, 1}
   end)

   cases.criterion('CosineEmbeddingCriterion', function(draw)
      local count, criterion = draw:int(6), averaging(draw, nn.CosineEmbeddingCriterion(draw:number(-0.5, 0.5)))
      if draw:flag() then return criterion, {draw:input(5), draw:input(5)}, draw:pick{-1, 1} end
      return criterion, {draw:input(count, 5), draw:input(count, 5)}, labels(draw, count)
   end)

   cases.criterion('MarginRankingCriterion', function(draw)
      local count, criterion = draw:int(4), averaging(draw, nn.MarginRankingCriterion(draw:number(0, 2)))
      return criterion, {draw:input(count), draw:input(count)}, count == 1 and draw:pick{-1, 1} or labels(draw, count)
   end)

   cases.criterion('DistanceRatioCriterion', function(draw)
      local count = draw:int(3, 9)
      return nn.DistanceRatioCriterion(draw:flag()), {draw:tensor{count}, draw:tensor{count}}
   end)

   cases.criterion('ClassSimplexCriterion', function(draw)
      local classes, count = draw:int(2, 9), draw:int(4)
      if count == 1 then return nn.ClassSimplexCriterion(classes), draw:input(classes), draw:int(classes) end
      return nn.ClassSimplexCriterion(classes), draw:input(count, classes), draw:indices(classes, count)
   end)

   cases.criterion('MultiCriterion', function(draw)
      local sizes = draw:shape()
      local criterion = nn.MultiCriterion():add(nn.MSECriterion(), draw:number()):add(nn.AbsCriterion())
      return criterion, draw:tensor(sizes), draw:tensor(sizes)
   end)

   cases.criterion('ParallelCriterion', function(draw)
      local repeats = draw:flag()
      local criterion = nn.ParallelCriterion(repeats):add(nn.MSECriterion(), draw:number()):add(nn.AbsCriterion())
      return criterion, {draw:input(3), draw:input(3)}, repeats and draw:input(3) or {draw:input(3), draw:input(3)}
   end)

   cases.criterion('ModuleCriterion', function(draw)
      return nn.ModuleCriterion(nn.MSECriterion(), nn.Tanh(), nn.Exp()), draw:input(2, 3), draw:input(2, 3)
   end)
end
