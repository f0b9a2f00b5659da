-- Pointwise functions, reductions, distances and the relatives of Linear.

local function samples(draw, width)
   return draw:flag() and draw:input(width) or draw:input(draw:int(4), width)
end

local function pair(draw)
   local first = samples(draw, draw:int(2, 9))
   return {first, draw:input(unpack(first:size():totable()))}
end

local function functions(cases)
   for _, name in ipairs{'Exp', 'Log', 'SoftSign', 'TanhShrink', 'Power', 'AddConstant', 'MulConstant'} do
      cases.module(name, function(draw)
         local low = (name == 'Log' or name == 'Power') and 0.2 or nil
         return nn[name](draw:number(0.5, 3), draw:flag()), draw:tensor(draw:shape(), {low = low})
      end)
   end
   for _, name in ipairs{'Sum', 'Mean', 'Max', 'Min'} do
      cases.module(name, function(draw)
         local sizes = draw:shape(draw:int(2, 4))
         return nn[name](draw:pick{1, 2, -1}, draw:int(2, 4), draw:flag(), draw:flag()), draw:tensor(sizes)
      end)
   end

   cases.module('MM', function(draw)
      local transA, transB, first = draw:flag(), draw:flag(), draw:int(2)
      local batch, m, k, n = draw:int(3), draw:int(5), draw:int(5), draw:int(5)
      return nn.MM(transA, transB), {draw:input(unpack(transA and {batch, k, m} or {batch, m, k}, first)),
                                     draw:input(unpack(transB and {batch, n, k} or {batch, k, n}, first))}
   end)

   cases.module('MV', function(draw)
      local trans, first, batch, m, n = draw:flag(), draw:int(2), draw:int(3), draw:int(5), draw:int(5)
      return nn.MV(trans), {draw:input(unpack({batch, m, n}, first)),
                            draw:input(unpack({batch, trans and m or n}, first))}
   end)

   cases.module('DotProduct', function(draw) return nn.DotProduct(), pair(draw) end)
   cases.module('CosineDistance', function(draw) return nn.CosineDistance(), pair(draw) end)
   cases.module('PairwiseDistance', function(draw) return nn.PairwiseDistance(draw:pick{1, 2, 3, 4.5}), pair(draw) end)
   cases.module('PairwiseDistance of equal rows', function(draw)
      return nn.PairwiseDistance(draw:int(2)), {torch.ones(2, 3), torch.ones(2, 3)}
   end)
   cases.module('Normalize', function(draw)
      return nn.Normalize(draw:pick{1, 1.5, 2, 3, 4, math.huge}), samples(draw, draw:int(3, 9))
   end)

   for _, kind in ipairs{'Subtractive', 'Divisive', 'Contrastive'} do
      local name = 'Spatial' .. kind .. 'Normalization'
      cases.module(name, function(draw)
         local planes, kernel = draw:int(3), draw:tensor(draw:pick{{3}, {5}, {3, 5}}, {low = 0.5, contiguous = true})
         return nn[name](planes, kernel), draw:input(unpack({2, planes, draw:int(4, 7), draw:int(4, 7)}, draw:int(2)))
      end)
   end
end

-- The original ignores `scale` for some parameters of these, so their backward pass gets none.
local function unscaled(module)
   local backward = module.backward
   function module.backward(self, input, gradOutput) return backward(self, input, gradOutput) end
   return module
end

local function learnt(cases)
   cases.module('Add', function(draw) return nn.Add(4, draw:flag()), samples(draw, 4) end)
   cases.module('Mul', function(draw) return nn.Mul(), draw:tensor(draw:shape()) end)
   for _, name in ipairs{'CAdd', 'CMul'} do
      cases.module(name, function(draw)
         return nn[name](unpack(draw:pick{{3, 4}, {12}, {24}, {1, 3, 1}, {2, 1, 4}})), draw:input(2, 3, 4)
      end)
   end

   for name, prepare in pairs{Euclidean = false, LinearWeightNorm = false, WeightedEuclidean = unscaled,
                              Cosine = unscaled} do
      cases.module(name, function(draw)
         local width = draw:int(2, 9)
         local module = nn[name](width, draw:int(9))
         return prepare and prepare(module) or module, draw:input(draw:int(4), width)
      end, {ignoreFields = {'backward'}})
   end

   cases.module('Bilinear', function(draw)
      local batch, a, b = draw:int(4), draw:int(5), draw:int(5)
      return unscaled(nn.Bilinear(a, b, draw:int(4), draw:flag())), {draw:tensor{batch, a}, draw:tensor{batch, b}}
   end, {ignoreFields = {'backward'}})

   cases.module('PartialLinear', function(draw)
      local module = nn.PartialLinear(3, 6)
      if draw:flag() then module:setPartition(draw:indices(6, draw:int(4))) end
      return module, draw:input(draw:int(4), 3)
   end)

   -- The original leaves the gradients of v and g in other shapes.
   cases.add('WeightNorm', function(draw)
      local module, input = nn.WeightNorm(nn.Linear(4, 3), draw:int(2)), samples(draw, 4)
      module:zeroGradParameters()
      local output = module:forward(input)
      local gradInput = module:backward(input, draw:input(unpack(output:size():totable())), 0.5)
      return {output, gradInput, module.gradV:view(-1), module.gradG:view(-1), module.gradBias}
   end)

   cases.module('Kmeans', function(draw)
      local module, input = nn.Kmeans(draw:int(4), 3), draw:input(12, 3)
      module[draw:pick{'initRandom', 'initKmeansPlus'}](module, input, 0.7)
      return module, input
   end)
end

return function(cases)
   functions(cases)
   learnt(cases)
end
