-- Pooling, unpooling and subsampling.

local function counting(...)
   local tensor = torch.Tensor(...)
   return tensor:copy(torch.range(1, tensor:nElement()))
end

-- In random order, and far enough apart that neither half nor a finite difference changes a maximum.
local function distinct(...)
   local tensor = torch.Tensor(...)
   return tensor:copy(torch.randperm(tensor:nElement())):div(256)
end

local function maxTests(suite, tester, check)
   function suite.TemporalMaxPooling()
      local module = nn.TemporalMaxPooling(2)
      check.forward(module, torch.Tensor{{1, 8}, {3, 2}, {5, 0}, {4, 7}, {9, 9}}, {{3, 8}, {5, 7}})
      check.close(module.indices, {{1, 0}, {0, 1}})
      check.module(nn.TemporalMaxPooling(3, 2), distinct(2, 8, 3), {batch = true})
      check.fails(function() module:forward(torch.ones(1, 4)) end, 'smaller than kernel size')
   end

   function suite.SpatialMaxPooling()
      local module = nn.SpatialMaxPooling(2, 2)
      check.forward(module, counting(1, 3, 5), {{{7, 9}}})
      check.forward(module:ceil(), counting(1, 3, 5), {{{7, 9, 10}, {12, 14, 15}}})
      check.close(module.indices, module.output)
      tester:eq({module.iheight, module.iwidth}, {3, 5})
      check.module(nn.SpatialMaxPooling(3, 2, 2, 1, 1, 0):ceil():floor(), distinct(2, 2, 4, 6), {batch = true})
      check.fails(function() nn.SpatialMaxPooling(2, 2, 1, 1, 2, 0):forward(counting(1, 4, 4)) end, 'pad should be')
      check.fails(function() nn.SpatialMaxPooling(2, 2, 0, 1):forward(counting(1, 4, 4)) end, 'stride')
      check.fails(function() module:forward(counting(4, 4)) end, '3D or 4D')
      check.fails(function() module:empty():backward(counting(1, 2, 2), torch.ones(1, 1, 1)) end, 'indices')
   end

   function suite.SpatialDilatedMaxPooling()
      check.forward(nn.SpatialDilatedMaxPooling(2, 2, 1, 1, 0, 0, 3, 2), counting(1, 3, 5), {{{14, 15}}})
      check.module(nn.SpatialDilatedMaxPooling(2, 3, 2, 1, 1, 0, 3, 2), distinct(2, 2, 6, 5), {batch = true})
   end

   function suite.VolumetricMaxPooling()
      local module = nn.VolumetricMaxPooling(2, 4, 3)
      check.forward(module, counting(1, 2, 3, 4), {{{{24}}}})
      tester:eq(module.indices[{1, 1, 1, 1}], 1 + 2 * 256 + 3 * 65536)
      -- Torch7 leaves rubbish in the upper bytes.
      module.indices:add(2 ^ 40)
      tester:eq(module:backward(counting(1, 2, 3, 4), torch.ones(1, 1, 1, 1))[{1, 2, 3, 4}], 1)
      check.module(nn.VolumetricMaxPooling(2, 3, 2, 1, 2, 2, 1, 1, 0):ceil(), distinct(2, 1, 3, 5, 4), {batch = true})
   end

   function suite.VolumetricDilatedMaxPooling()
      local reachingPastPadding = nn.VolumetricDilatedMaxPooling(4, 1, 1, 9, 1, 1, 2, 0, 0, 2, 1, 1)
      check.forward(reachingPastPadding, counting(1, 6, 1, 1), {{{{5}}}})
      check.module(nn.VolumetricDilatedMaxPooling(2, 2, 2, 1, 2, 1, 0, 1, 1, 2, 1, 3), distinct(2, 1, 4, 4, 3),
                   {batch = true})
   end

   function suite.MaxPoolingOfNaNAndMinusInfinity()
      local input = torch.Tensor{{{0 / 0, 1, 0 / 0, -math.huge, 0 / 0, 0 / 0}}}
      local module = nn.SpatialMaxPooling(2, 1)
      tester:eq(module:forward(input):totable(), {{{1, -math.huge, -math.huge}}})
      check.close(module:backward(input, torch.ones(1, 1, 3)), {{{0, 1, 0, 1, 0, 0}}})
   end

   function suite.SpatialMaxUnpooling()
      local pooling = nn.SpatialMaxPooling(2, 1)
      local unpooling = nn.SpatialMaxUnpooling(pooling)
      check.fails(function() unpooling:forward(torch.ones(1, 1, 2)) end, 'has not run')
      check.forward(unpooling, pooling:forward(torch.Tensor{{{1, 2, 4, 3, 5}}}), {{{0, 2, 4, 0, 0}}})
      check.forward(unpooling:clearState(), pooling.output, {{{0, 2, 4, 0, 0}}})
      pooling.indices:fill(6)
      check.fails(function() unpooling:forward(pooling.output) end, 'invalid max index')
      check.fails(function() unpooling:backward(pooling.output, torch.ones(1, 1, 5)) end, 'invalid max index')
      check.module(nn.Sequential():add(pooling):add(unpooling), distinct(2, 2, 3, 5), {batch = true})
      check.fails(function() nn.SpatialMaxUnpooling(nn.SpatialMaxPooling(3, 3, 2, 2)) end, 'equal to its stride')
      check.fails(function() nn.SpatialMaxUnpooling(nn.SpatialAveragePooling(2, 2)) end, 'nn.SpatialMaxPooling')
   end

   function suite.VolumetricMaxUnpooling()
      local pooling = nn.VolumetricMaxPooling(2, 3, 2, 2, 3, 2, 0, 1, 1)
      local both = nn.Sequential():add(pooling):add(nn.VolumetricMaxUnpooling(pooling))
      check.forward(both, counting(1, 2, 1, 3), {{{{0, 0, 0}}, {{0, 5, 0}}}})
      check.module(both, distinct(2, 1, 4, 3, 5), {batch = true})
   end
end

local function averageTests(suite, tester, check)
   function suite.SpatialAveragePooling()
      check.forward(nn.SpatialAveragePooling(2, 2), counting(1, 2, 3), {{{3, 4}}})
      local padded = nn.SpatialAveragePooling(3, 1, 2, 1, 1, 0):ceil()
      check.forward(padded, counting(1, 1, 4), {{{1, 3, 2}}})
      check.forward(padded:setCountExcludePad(), counting(1, 1, 4), {{{1.5, 3, 4}}})
      check.forward(nn.SpatialAveragePooling(7, 7), torch.ones(5, 7, 7), torch.ones(5, 1, 1), 0)
      check.module(nn.SpatialAveragePooling(3, 2, 2, 1, 1, 1):setCountIncludePad(), distinct(2, 2, 4, 5),
                   {batch = true})
   end

   function suite.VolumetricAveragePooling()
      check.forward(nn.VolumetricAveragePooling(2, 1, 2), counting(1, 2, 2, 2), {{{{4, 5}}}})
      check.module(nn.VolumetricAveragePooling(2, 3, 2, 1, 2, 2, 1, 1, 0):ceil():setCountExcludePad(),
                   distinct(2, 1, 3, 5, 4), {batch = true})
   end

   function suite.PoolingFromOldCheckpoints()
      local average, max = nn.SpatialAveragePooling(2, 2), nn.SpatialMaxPooling(2, 2)
      for _, field in ipairs{'padW', 'padH', 'ceil_mode', 'count_include_pad', 'divide'} do
         average[field], max[field] = nil, nil
      end
      max.indices = torch.Tensor()
      check.forward(average, counting(1, 2, 2), {{{10}}})
      check.close(average:backward(counting(1, 2, 2), torch.ones(1, 1, 1)), torch.ones(1, 2, 2))
      check.forward(max, counting(1, 2, 2), {{{4}}})
      tester:eq(tostring(max), 'nn.SpatialMaxPooling(2x2, 2,2)')
   end

   function suite.PoolingDescriptions()
      tester:eq(tostring(nn.SpatialAveragePooling(3, 2, 2, 1, 1, 0)), 'nn.SpatialAveragePooling(3x2, 2,1, 1,0)')
      tester:eq(tostring(nn.VolumetricDilatedMaxPooling(1, 2, 3)),
                'nn.VolumetricDilatedMaxPooling(1x2x3, 1,2,3, 1,1,1)')
      tester:eq(tostring(nn.SpatialFractionalMaxPooling(2, 3, 4, 5)), 'nn.SpatialFractionalMaxPooling(4x5, 2,3)')
      tester:eq(tostring(nn.FeatureLPPooling(3, 2, 1.5, true)), 'nn.FeatureLPPooling(w3 s2 power 1.5 batch)')
   end

   function suite.TemporalSubSampling()
      local module = nn.TemporalSubSampling(2, 2, 2)
      module.weight:copy(torch.Tensor{1, -1})
      module.bias:fill(0.5)
      check.forward(module, counting(4, 2), {{4.5, -5.5}, {12.5, -13.5}})
      check.module(nn.TemporalSubSampling(3, 3), distinct(2, 6, 3), {batch = true})
      check.fails(function() module:forward(counting(4, 3)) end, 'size mismatch')
   end

   function suite.SpatialSubSampling()
      local module = nn.SpatialSubSampling(2, 2, 1)
      module.weight:copy(torch.Tensor{1, -1})
      module.bias:fill(0.5)
      check.forward(module, counting(2, 1, 3), {{{3.5, 5.5}}, {{-8.5, -10.5}}})
      check.module(nn.SpatialSubSampling(2, 3, 2, 2, 1), distinct(2, 2, 4, 6), {batch = true})
      check.fails(function() module:backward(counting(2, 1, 3), torch.ones(2, 1, 1)) end, 'gradOutput')
   end
end

local function irregularTests(suite, tester, check)
   function suite.SpatialAdaptiveMaxPooling()
      local module = nn.SpatialAdaptiveMaxPooling(2, 1)
      check.forward(module, counting(1, 2, 5), {{{8, 10}}})
      check.close(module.indices, {{{{2, 2}}}, {{{3, 3}}}})
      check.fails(function() module:backward(counting(1, 2, 5), torch.ones(1, 1, 3)) end, 'gradOutput')
      check.module(nn.SpatialAdaptiveMaxPooling(3, 5), distinct(2, 2, 4, 7), {batch = true})
   end

   function suite.SpatialAdaptiveAveragePooling()
      local module = nn.SpatialAdaptiveAveragePooling(2, 1)
      check.forward(module, counting(1, 2, 5), {{{4.5, 6.5}}})
      check.fails(function() module:backward(counting(1, 2, 5), torch.ones(1, 1, 3)) end, 'gradOutput')
      check.module(nn.SpatialAdaptiveAveragePooling(3, 5), distinct(2, 2, 4, 7), {batch = true})
   end

   function suite.SpatialFractionalMaxPooling()
      local module, input = nn.SpatialFractionalMaxPooling(2, 3, 0.5, 0.6), distinct(4, 10, 13)
      local first = module:forward(input):clone()
      tester:eq(first:size():totable(), {4, 6, 6})
      tester:ne(module:forward(input), first)
      check.forward(module:fixPoolingRegions(), input, module.output:clone())
      module.randomSamples:fill(2)
      check.fails(function() module:forward(input) end, 'randomSamples')
      check.module(nn.SpatialFractionalMaxPooling(2, 3, 4, 2), distinct(2, 2, 6, 7), {types = false})
      check.fails(function() nn.SpatialFractionalMaxPooling(2, 2, 12, 3):forward(input) end, 'too large')
      check.fails(function() nn.SpatialFractionalMaxPooling(2, 2, 0.5, 3) end, 'ratioH')
   end

   function suite.VolumetricFractionalMaxPooling()
      local output = nn.VolumetricFractionalMaxPooling(2, 2, 2, 4, 3, 2):forward(counting(1, 5, 6, 7))
      tester:eq({output:size():totable(), output:max()}, {{1, 2, 3, 4}, 210})
      check.module(nn.VolumetricFractionalMaxPooling(2, 3, 2, 0.5, 0.4, 0.6), distinct(2, 1, 4, 5, 6), {types = false})
   end

   function suite.FeatureLPPooling()
      local module, input = nn.FeatureLPPooling(2, 2, 2), torch.Tensor{3, -4, 0, 0}
      check.forward(module, input, {5, 0})
      check.close(module:backward(input, torch.ones(2)), {0.6, -0.8, 0, 0})
      check.forward(module:float(), torch.FloatTensor{3e30, 4e30}, {5e30}, 1e-6)
      check.module(nn.FeatureLPPooling(3, 2, 1.5, true), distinct(2, 7, 3):add(0.5))
      check.fails(function() nn.FeatureLPPooling(17, 1, 2) end, 'width')
   end

   function suite.SpatialLPPooling()
      check.forward(nn.SpatialLPPooling(1, 2, 2, 1), torch.Tensor{{{3, 4, 5, -12}}}, {{{5, 13}}})
      check.module(nn.SpatialLPPooling(2, 3, 3, 2, 2, 1), distinct(2, 2, 3, 5):add(0.5), {batch = true})
   end

   function suite.TemporalDynamicKMaxPooling()
      local input = torch.Tensor{{1, 8}, {6, 2}, {5, 0}, {7, 7}}
      check.forward(nn.TemporalDynamicKMaxPooling(2), input, {{6, 8}, {7, 7}})
      check.forward(nn.TemporalDynamicKMaxPooling(1, 0.6), input, {{6, 8}, {5, 2}, {7, 7}})
      check.module(nn.TemporalDynamicKMaxPooling(2, 0.5), distinct(2, 7, 3), {batch = true})
      check.fails(function() nn.TemporalDynamicKMaxPooling(5):forward(input) end, 'too small')
   end
end

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   for _, add in ipairs{maxTests, averageTests, irregularTests} do add(suite, tester, check) end
end
