-- Layers that reshape, copy or pass on their input.

-- For each class: the sizes of an input, then lists of constructor arguments that suit it.
local onFixedSizes = {
   View = {{2, 3, 4}, {12}, {24}, {-1, 2}, {2, 3}, {4, -1, 3}},
   Reshape = {{2, 3, 4}, {12}, {24}, {4, 3, true}, {6, 4, false}},
   Collapse = {{2, 3, 4}, {2}, {3}},
   Squeeze = {{1, 3, 1, 2}, {}, {1}, {2}, {2, 3}, {[2] = 3}},
   Unsqueeze = {{2, 3}, {1}, {3}, {1, 1}, {2, 1}},
}

-- Likewise, for the classes that took strided inputs in the original too.
local onAnyLayout = {
   Replicate = {{2, 3}, {4}, {2, 3}, {3, 1, 1}, {3, 2, 1}},
   Contiguous = {{2, 3}, {}},
   Identity = {{2, 3}, {}},
   Select = {{2, 3, 4}, {1, 2}, {-1, -2}, {2, 3}},
   Narrow = {{3, 5}, {1, 2}, {2, 2, 3}, {-1, 2, -2}, {2, -1}, {2, -1, 2}, {2, 1, -1}},
   Transpose = {{2, 3, 4}, {}, {{1, 3}}, {{1, 2}, {2, 3}}},
   Padding = {{3, 4}, {1, 2}, {2, -2}, {1, 3, 1, 0.5}, {2, 1, 2, 7, 3}, {1, -2, 1, 7, 2}},
   SpatialZeroPadding = {{2, 3, 4, 5}, {1}, {1, 2, 3, 0}, {-1, 2, 1, -2}, {0, -2, -1, 3}},
   Copy = {{2, 3}, {}, {[3] = true}, {'torch.DoubleTensor', 'torch.FloatTensor'}},
   ZeroGrad = {{2, 3}, {}},
   GradientReversal = {{2, 3}, {}, {0.3}},
   L1Penalty = {{2, 3}, {0.5}, {2, true}, {2, false, false}},
   WhiteNoise = {{2, 3}, {}, {1, 2}},
   Constant = {{2, 3}, {4}, {4, 1}},
}

return function(cases)
   for contiguous, classes in pairs{[true] = onFixedSizes, [false] = onAnyLayout} do
      for name, forms in pairs(classes) do
         cases.module(name, function(draw)
            local arguments = forms[draw:int(2, #forms)]
            return nn[name](unpack(arguments, 1, table.maxn(arguments))),
                   draw:tensor(forms[1], {contiguous = contiguous})
         end, {ignoreFields = {'updateOutput', 'updateGradInput'}}) -- the original's Copy stores these functions
      end
   end

   cases.module('View of samples', function(draw)
      return nn.View(draw:pick{-1, 12, 4}):setNumInputDims(draw:int(2, 3)), draw:input(draw:int(2), 3, 4)
   end)

   cases.module('PixelShuffle', function(draw)
      local factor = draw:int(3)
      local sizes = {draw:int(3), draw:int(3) * factor ^ 2, draw:int(4), draw:int(4)}
      return nn.PixelShuffle(factor), draw:input(unpack(sizes, draw:int(2)))
   end)

   cases.module('Index', function(draw)
      return nn.Index(draw:int(2)), {draw:tensor{3, 4}, draw:indices(3, draw:int(5))}
   end)

   cases.module('MaskedSelect', function(draw)
      local mask = draw:tensor({3, 4}, {type = 'Byte', high = 1, contiguous = true})
      mask[1][1] = 1
      return nn.MaskedSelect(), {draw:tensor{3, 4}, mask}
   end)

   cases.module('OneHot', function(draw) return nn.OneHot(5), draw:indices(5, unpack(draw:shape())) end)
end
