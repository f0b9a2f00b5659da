local capture = require 'nn.test.support.capture'

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   -- The module keeps the elements and their order, and gives them the wanted sizes.
   local function resizes(module, from, to)
      local input = torch.randn(unpack(from))
      check.forward(module:clone(), input, input:view(unpack(to)))
      check.module(module, input)
   end

   local function matrix()
      return T{{1, 2, 3}, {4, 5, 6}}
   end

   function suite.View()
      resizes(nn.View(2, 3), {6}, {2, 3})
      resizes(nn.View(torch.LongStorage{3}), {2, 6}, {4, 3})
      resizes(nn.View(-1, 2), {2, 3, 2}, {6, 2})
      resizes(nn.View(-1):setNumInputDims(2), {2, 2, 3, 2}, {4, 6})
      resizes(nn.View(6):setNumInputDims(2), {1, 2, 3}, {1, 6})
      resizes(nn.View(5):resetSize(6):setNumInputDims(2), {2, 3}, {6})
      check.fails(function() nn.View(4):forward(matrix()) end, 'input view (2x3) and desired view (4) do not match')
      check.fails(function() nn.View(-1, -1) end, 'only one')
   end

   function suite.Reshape()
      resizes(nn.Reshape(3, 2), {2, 3}, {3, 2})
      resizes(nn.Reshape(3, 2), {1, 6}, {1, 3, 2})
      resizes(nn.Reshape(torch.LongStorage{6}), {2, 2, 3}, {2, 6})
      resizes(nn.Reshape(6, false), {1, 6}, {6})
      resizes(nn.Reshape(-1, true), {2, 2, 2}, {2, 4})
      check.fails(function() nn.Reshape(4):forward(matrix()) end)
   end

   function suite.Collapse()
      resizes(nn.Collapse(2), {2, 3}, {6})
      resizes(nn.Collapse(2), {2, 3, 2}, {2, 6})
   end

   function suite.Squeeze()
      resizes(nn.Squeeze(), {1, 2, 1, 3}, {2, 3})
      resizes(nn.Squeeze(), {1, 1}, {1})
      resizes(nn.Squeeze(2), {1, 2, 1}, {1, 2, 1})
      resizes(nn.Squeeze(1, 2), {1, 1, 1}, {1, 1})
      resizes(nn.Squeeze():setNumInputDims(2), {1, 1, 3}, {1, 3})
   end

   function suite.Unsqueeze()
      resizes(nn.Unsqueeze(3), {2, 3}, {2, 3, 1})
      resizes(nn.Unsqueeze(1, 1), {2, 3}, {2, 1, 3})
      check.fails(function() nn.Unsqueeze(4):forward(matrix()) end, 'invalid dimension')
   end

   function suite.Replicate()
      check.forward(nn.Replicate(2), T{1, 2}, {{1, 2}, {1, 2}})
      check.forward(nn.Replicate(2, 2), T{1, 2}, {{1, 1}, {2, 2}})
      check.module(nn.Replicate(3, 2, 2), torch.randn(2, 2, 4), {batch = true})
      check.fails(function() nn.Replicate(2)(T(3), T(2, 4)) end, 'size mismatch')
   end

   function suite.Contiguous()
      local module, first = nn.Contiguous(), matrix()
      tester:assert(module:forward(first):isSetTo(first))
      tester:assert(module:forward(torch.zeros(2, 3):t()):isContiguous())
      check.close(first, matrix())
      check.module(nn.Contiguous(), first)
   end

   function suite.Select()
      check.forward(nn.Select(2, 1), matrix(), {1, 4})
      check.forward(nn.Select(-2, -1), matrix(), {4, 5, 6})
      check.module(nn.Select(2, 2), torch.randn(2, 3, 2))
      check.module(nn.Select(1, 2), torch.randn(3))
   end

   function suite.Narrow()
      check.forward(nn.Narrow(2, 2, 2), matrix(), {{2, 3}, {5, 6}})
      check.forward(nn.Narrow(-1, 2, -2), matrix(), {{2}, {5}})
      check.forward(nn.Narrow(2, -1), matrix(), {{1, 2}, {4, 5}})
      tester:asserteq(nn.Narrow(1, 1):forward(torch.LongTensor{1, 2}):type(), 'torch.LongTensor')
      check.module(nn.Narrow(2, 2, -1), torch.randn(2, 4))
   end

   function suite.Transpose()
      local input = torch.randn(2, 3, 4)
      check.forward(nn.Transpose({1, 2}, {2, 3}), input, input:permute(2, 3, 1))
      check.module(nn.Transpose({1, 2}, {2, 3}):setNumInputDims(3), torch.randn(2, 2, 3, 4), {batch = true})
   end

   function suite.PixelShuffle()
      check.forward(nn.PixelShuffle(2), torch.range(1, 8):view(4, 1, 2), {{{1, 3, 2, 4}, {5, 7, 6, 8}}})
      check.module(nn.PixelShuffle(2), torch.randn(2, 8, 2, 3), {batch = true})
      check.fails(function() nn.PixelShuffle(2):forward(T(6, 2, 2)) end, 'multiple of 4 planes')
   end

   function suite.Index()
      local indices = torch.LongTensor{3, 1, 3}
      check.forward(nn.Index(2), {matrix(), indices}, {{3, 1, 3}, {6, 4, 6}})
      check.module(nn.Index(2), {matrix(), indices})
   end

   function suite.MaskedSelect()
      local mask = torch.ByteTensor{{1, 0, 0}, {0, 1, 1}}
      check.forward(nn.MaskedSelect(), {matrix(), mask}, {1, 5, 6})
      check.module(nn.MaskedSelect(), {matrix(), mask})
      check.close(select(2, nn.MaskedSelect()({T{1}, torch.ByteTensor{0}}, T())), {T{0}, T{0}})
   end

   function suite.Padding()
      check.forward(nn.Padding(1, 2), T{1, 2}, {1, 2, 0, 0})
      check.forward(nn.Padding(1, -1, 1, 9), matrix(), {{9, 1, 2, 3}, {9, 4, 5, 6}})
      check.forward(nn.Padding(1, 1, 1, 9, 2), T{1, 2, 3}, {1, 2, 9, 3})
      check.forward(nn.Padding(1, -1, 1, 9, 2), T{1, 2, 3}, {1, 9, 2, 3})
      for _, pad in ipairs{-2, 0, 2} do
         check.module(nn.Padding(2, pad, 2, 0.5, 2), torch.randn(2, 2, 3), {batch = true})
      end
      check.fails(function() nn.Padding(1, 1, 1, 0, 4):forward(T(2)) end, 'index 4')
   end

   function suite.SpatialZeroPadding()
      check.forward(nn.SpatialZeroPadding(1, -1, 0, 1), matrix():view(1, 2, 3), {{{0, 1, 2}, {0, 4, 5}, {0, 0, 0}}})
      check.module(nn.SpatialZeroPadding(1), torch.randn(2, 2, 3))
      check.module(nn.SpatialZeroPadding(-1, 2, 1, -2), torch.randn(2, 2, 4, 3), {batch = true})
      check.fails(function() nn.SpatialZeroPadding(-1):forward(T(1, 2, 5)) end, 'too small')
   end

   function suite.Identity()
      local input = {matrix()}
      tester:assert(nn.Identity():forward(input) == input)
      check.module(nn.Identity(), matrix())
   end

   function suite.PrintSize()
      local printed = capture(function() check.close(select(2, nn.PrintSize('here')(T(7), T{2})), {2}) end)
      tester:assert(printed:find('^here:input\n.*7.*here:gradOutput\n.*1') ~= nil)
   end

   function suite.Copy()
      local input = matrix()
      local module = nn.Copy('torch.DoubleTensor', 'torch.IntTensor', false, true):float()
      local output, gradInput = module(input, input:int())
      check.close({output, output:type(), gradInput:type()}, {input, 'torch.IntTensor', 'torch.DoubleTensor'})
      tester:assert(nn.Copy():clone():forward(input):isSetTo(input))
      tester:assert(not nn.Copy(nil, nil, true):forward(input):isSetTo(input))
      check.module(nn.Copy(), input)
   end

   function suite.CopyDropsStoredFunctions()
      local old, input = nn.Copy(nil, nil, true), matrix()
      old.updateOutput, old.updateGradInput = function() end, function() end
      local loaded = old:clone()
      for _, value in pairs(loaded) do tester:assertne(type(value), 'function') end
      tester:assert(loaded:forward(input):isSetTo(input))
   end

   function suite.GradientChanges()
      local function both(module) return {module(T{1, -2}, T{3, 4})} end
      check.close(both(nn.ZeroGrad()), {T{1, -2}, T{0, 0}})
      check.close(both(nn.GradientReversal(2)), {T{1, -2}, T{-6, -8}})
      check.close(both(nn.L1Penalty(0.5, false, false)), {T{1, -2}, T{0.5, -0.5}})
      local penalty = nn.L1Penalty(4, true)
      check.close({both(penalty), penalty.loss}, {{T{1, -2}, T{5, 2}}, 6})
      for _, module in ipairs{nn.ZeroGrad(), nn.GradientReversal(), nn.L1Penalty(1)} do
         check.module(module, matrix(), {gradients = false})
      end
      local firstVersion = nn.GradientReversal()
      firstVersion.lambda = nil
      tester:asserteq(firstVersion:clone().lambda, 1)
   end

   function suite.WhiteNoise()
      local module = nn.WhiteNoise(2, 0.5)
      check.module(module, matrix())
      local noise = module:forward(torch.ones(4000)) - 1
      check.close({noise:mean(), noise:std()}, {2, 0.5}, 0.03)
      module:evaluate()
      check.forward(module, T{1}, {3})
      check.fails(function() module:backward(T{1}, T{1}) end, 'while training')
   end

   function suite.Constant()
      check.forward(nn.Constant(7), matrix(), {7})
      check.forward(nn.Constant(T{1, 2}, 1), matrix(), {{1, 2}, {1, 2}})
      check.module(nn.Constant(T{1, 2}, 1), matrix(), {batch = true})
   end

   function suite.OneHot()
      check.forward(nn.OneHot(3), 2, {0, 1, 0})
      check.forward(nn.OneHot(2), T{{2, 1}, {2, 2}}:t(), {{{0, 1}, {0, 1}}, {{1, 0}, {0, 1}}})
      check.module(nn.OneHot(3), torch.LongTensor{{3, 1}})
      check.fails(function() nn.OneHot(3):forward(4) end)
   end
end
