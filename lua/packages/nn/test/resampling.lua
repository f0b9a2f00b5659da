-- Padding by reflection or replication, and upsampling.

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local function row() return torch.Tensor{{{1, 2, 4}}} end

   function suite.SpatialReflectionPadding()
      check.forward(nn.SpatialReflectionPadding(2, 1, 0, 0), row(), {{{4, 2, 1, 2, 4, 2}}})
      check.forward(nn.SpatialReflectionPadding(-1, 2, 0, 0), row(), {{{2, 4, 2, 1}}})
      check.module(nn.SpatialReflectionPadding(1, 3, 2, -1), torch.randn(2, 2, 3, 4), {batch = true})
      check.fails(function() nn.SpatialReflectionPadding(3, 0, 0, 0):forward(row()) end, 'too wide')
      tester:eq(tostring(nn.SpatialReflectionPadding(2, 1)), 'nn.SpatialReflectionPadding(l=2, r=1, t=2, b=2)')
   end

   function suite.SpatialReplicationPadding()
      check.forward(nn.SpatialReplicationPadding(2, -1, 0, 1), row(), {{{1, 1, 1, 2}, {1, 1, 1, 2}}})
      check.module(nn.SpatialReplicationPadding(5, 0, -1, 2), torch.randn(2, 2, 3, 4), {batch = true})
      check.fails(function() nn.SpatialReplicationPadding(-2, -1, 0, 0):forward(row()) end, 'output size')
   end

   function suite.VolumetricReplicationPadding()
      check.forward(nn.VolumetricReplicationPadding(0, 1, 0, 0, 1, 0), row():view(1, 1, 1, 3),
                    {{{{1, 2, 4, 4}}, {{1, 2, 4, 4}}}})
      check.module(nn.VolumetricReplicationPadding(1, 2, 0, -1, 3, 1), torch.randn(2, 1, 2, 3, 4), {batch = true})
   end

   function suite.SpatialUpSamplingNearest()
      local module = nn.SpatialUpSamplingNearest(2)
      check.forward(module, row(), {{{1, 1, 2, 2, 4, 4}, {1, 1, 2, 2, 4, 4}}})
      tester:eq({module.outputSize[2], module.outputSize[3]}, {2, 6})
      check.forward(nn.SpatialUpSamplingNearest(1), row(), row())
      check.module(nn.SpatialUpSamplingNearest(3), torch.randn(2, 2, 2, 3), {batch = true})
      check.fails(function() nn.SpatialUpSamplingNearest(1.5) end, 'positive integer')
   end

   function suite.SpatialUpSamplingBilinear()
      local module = nn.SpatialUpSamplingBilinear{owidth = 5, oheight = 1}
      check.forward(module, row(), {{{1, 1.5, 2, 3, 4}}})
      tester:eq(module:forward(torch.Tensor{{{1, math.huge, 4}}})[{1, 1, 1}], 1)
      check.module(nn.SpatialUpSamplingBilinear(2), torch.randn(2, 2, 3, 4), {batch = true})
      check.module(nn.SpatialUpSamplingBilinear{owidth = 3, oheight = 7}, torch.randn(2, 3, 5))
      tester:eq(tostring(module), 'nn.SpatialUpSamplingBilinear(1, 5)')
   end

   function suite.UpSampling()
      local volume = torch.Tensor{1, 3}:view(1, 1, 2, 1, 1)
      local sized = nn.UpSampling({odepth = 3, oheight = 1, owidth = 2}, 'trilinear')
      check.forward(sized, volume, {{{{{1, 1}}, {{2, 2}}, {{3, 3}}}}})
      tester:eq(tostring(sized), 'nn.UpSampling(3x1x2, linear)')
      for _, mode in ipairs{'nearest', 'linear'} do
         check.module(nn.UpSampling(2, mode), torch.randn(2, 2, 3, 2))
         check.module(nn.UpSampling(3, mode), torch.randn(1, 2, 2, 3, 2))
      end
      check.fails(function() nn.UpSampling{owidth = 2, oheight = 2} end, 'scale_factor')
      check.fails(function() nn.UpSampling({owidth = 2, oheight = 2}, 'linear'):forward(volume) end, 'odepth')
   end
end
