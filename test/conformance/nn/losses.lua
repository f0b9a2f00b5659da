-- The criteria that THNN computes.

local function averagingOrNot(draw, criterion)
   criterion.sizeAverage = draw:flag()
   return criterion
end

local function someWeights(draw, count)
   return draw:flag() and draw:tensor({count}, {low = 0.1, high = 2, contiguous = true}) or nil
end

local function addPointwise(cases)
   for _, name in ipairs{'AbsCriterion', 'MSECriterion', 'SmoothL1Criterion', 'DistKLDivCriterion', 'MarginCriterion',
                         'SoftMarginCriterion', 'L1Cost'} do
      cases.criterion(name, function(draw)
         local sizes = draw:shape()
         return averagingOrNot(draw, nn[name]()), draw:tensor(sizes), draw:tensor(sizes)
      end)
   end

   for _, name in ipairs{'BCECriterion', 'MultiLabelSoftMarginCriterion'} do
      cases.criterion(name, function(draw)
         local sizes, range = draw:shape(draw:int(2)), {low = 0, high = 1, contiguous = true}
         local criterion = nn[name](someWeights(draw, sizes[#sizes]), draw:flag())
         return criterion, draw:tensor(sizes, range), draw:tensor(sizes, range)
      end)
   end

   cases.criterion('WeightedMSECriterion', function(draw)
      local sizes = draw:shape(draw:int(2))
      return nn.WeightedMSECriterion(draw:input(sizes[#sizes])), draw:tensor(sizes), draw:tensor(sizes)
   end)

   cases.add('SpatialAutoCropMSECriterion', function(draw) -- the original cannot crop on the way back
      local input, target = draw:input(2, draw:int(4), draw:int(4)), draw:input(2, draw:int(4, 7), draw:int(4, 7))
      return {torch.Tensor{nn.SpatialAutoCropMSECriterion(draw:flag()):forward(input, target)}}
   end)
end

local function addLabelled(cases)
   local makers = {
      ClassNLLCriterion = function(draw, weights) return weights, draw:flag(), draw:flag() and 1 or nil end,
      CrossEntropyCriterion = function(draw, weights) return weights, draw:flag() end,
      MultiMarginCriterion = function(draw, weights) return draw:int(2), weights, draw:number(0, 2) end,
   }
   for name, arguments in pairs(makers) do
      cases.criterion(name, function(draw)
         local samples, classes = draw:int(6), draw:int(2, 20)
         local criterion = nn[name](arguments(draw, someWeights(draw, classes)))
         if draw:flag() then return criterion, draw:tensor{classes}, draw:int(classes) end
         return criterion, draw:tensor{samples, classes}, draw:indices(classes, samples)
      end)
   end

   cases.criterion('SpatialClassNLLCriterion', function(draw)
      local sizes = {draw:int(3), draw:int(6), draw:int(5), draw:int(5)}
      return nn.SpatialClassNLLCriterion(someWeights(draw, sizes[2]), draw:flag()), draw:tensor(sizes),
             draw:indices(sizes[2], sizes[1], sizes[3], sizes[4])
   end)

   cases.criterion('MultiLabelMarginCriterion', function(draw)
      local sizes = draw:shape(draw:int(2))
      local target = draw:indices(sizes[#sizes] + 1, unpack(sizes)):add(-1)
      return averagingOrNot(draw, nn.MultiLabelMarginCriterion()), draw:tensor(sizes), target
   end)
end

return function(cases)
   addPointwise(cases)
   addLabelled(cases)
end
