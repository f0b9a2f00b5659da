-- Pooling, padding and resampling, with settings that differ by axis.

-- Planes of the given sizes, with or without a batch.
local function planes(draw, channels, ...)
   if draw:flag() then return draw:input(channels or draw:int(20), ...) end
   return draw:input(draw:int(3), channels or draw:int(7), ...)
end

-- A constructor's arguments (every kernel, stride, padding and dilation in turn), and sizes that they fit.
local function window(draw, axes, dilates, pads)
   local arguments, sizes = {}, {}
   for a = 1, axes do
      local kernel, dilation = draw:int(4), dilates and draw:int(3) or 1
      local padding = pads and draw:int(0, math.floor(kernel / 2)) or 0
      -- The original's volumetric pooling miscounts the taps when more than one element of padding is dilated.
      if axes == 3 and dilation > 1 then padding = math.min(padding, 1) end
      arguments[a], arguments[axes + a], arguments[2 * axes + a] = kernel, draw:int(kernel), padding
      arguments[3 * axes + a] = dilation
      sizes[a] = kernel * dilation + draw:int(0, axes == 2 and 20 or 4)
   end
   sizes[axes - 1], sizes[axes] = sizes[axes], sizes[axes - 1]
   return arguments, sizes
end

local function rounded(draw, module)
   return draw:flag() and module:ceil() or module
end

local function regularCases(cases)
   for rank, axes in pairs{Spatial = 2, Volumetric = 3} do
      for _, kind in ipairs{'', 'Dilated'} do
         local name = rank .. kind .. 'MaxPooling'
         cases.module(name, function(draw)
            local arguments, sizes = window(draw, axes, kind == 'Dilated', true)
            return rounded(draw, nn[name](unpack(arguments))), planes(draw, nil, unpack(sizes))
         end)
      end

      cases.module(rank .. 'MaxUnpooling', function(draw)
         local arguments, sizes = window(draw, axes, false, true)
         for a = 1, axes do arguments[axes + a] = arguments[a] end
         local pooling = rounded(draw, nn[rank .. 'MaxPooling'](unpack(arguments)))
         return nn.Sequential():add(pooling):add(nn[rank .. 'MaxUnpooling'](pooling)), planes(draw, nil, unpack(sizes))
      end)
   end

   cases.module('SpatialAveragePooling', function(draw)
      local arguments, sizes = window(draw, 2, false, true)
      local module = rounded(draw, nn.SpatialAveragePooling(unpack(arguments)))
      return draw:flag() and module:setCountExcludePad() or module, planes(draw, nil, unpack(sizes))
   end)

   cases.module('VolumetricAveragePooling', function(draw)
      local arguments, sizes = window(draw, 3)
      return nn.VolumetricAveragePooling(unpack(arguments, 1, 6)), planes(draw, nil, unpack(sizes))
   end)

   -- The original's module does not pass these settings on.
   cases.add('VolumetricAveragePoolingWithPadding', function(draw)
      local arguments, sizes = window(draw, 3, false, true)
      arguments[10], arguments[11] = draw:flag(), draw:flag()
      local input, output, gradInput = planes(draw, nil, unpack(sizes)), torch.Tensor(), torch.Tensor()
      input.THNN.VolumetricAveragePooling_updateOutput(input:cdata(), output:cdata(), unpack(arguments, 1, 11))
      input.THNN.VolumetricAveragePooling_updateGradInput(input:cdata(), output:cdata(), gradInput:cdata(),
                                                          unpack(arguments, 1, 11))
      return {output, gradInput}
   end)

   cases.module('SpatialSubSampling', function(draw)
      local channels, arguments, sizes = draw:int(9), window(draw, 2)
      return nn.SpatialSubSampling(channels, unpack(arguments, 1, 4)), planes(draw, channels, unpack(sizes))
   end)

   cases.module('SpatialLPPooling', function(draw)
      local arguments, sizes = window(draw, 2)
      local module = nn.SpatialLPPooling(1, draw:pick{1.5, 2, 3}, unpack(arguments, 1, 4))
      return module, planes(draw, nil, unpack(sizes)):abs():add(0.5)
   end)
end

local function sequenceCases(cases)
   local function sequence(draw)
      local frames, features = draw:int(4, 15), draw:int(40)
      return draw:flag() and draw:input(frames, features) or draw:input(draw:int(3), frames, features)
   end

   cases.module('TemporalMaxPooling', function(draw)
      return nn.TemporalMaxPooling(draw:int(4), draw:int(4)), sequence(draw)
   end)

   cases.module('TemporalDynamicKMaxPooling', function(draw)
      return nn.TemporalDynamicKMaxPooling(draw:int(4), draw:number(0, 1)), sequence(draw)
   end)

   cases.module('TemporalSubSampling', function(draw)
      local features = draw:int(40)
      return nn.TemporalSubSampling(features, draw:int(4), draw:int(4)), draw:input(draw:int(4, 15), features)
   end)

   -- Not a module case, because printing the original's module raises an error.
   cases.add('FeatureLPPooling', function(draw)
      local batch, sizes = draw:flag(), {draw:int(6, 20), draw:int(5), draw:int(5)}
      for _ = 1, draw:int(0, 2) do table.remove(sizes) end
      if batch then table.insert(sizes, 1, draw:int(4)) end
      local module = nn.FeatureLPPooling(draw:int(2, 6), draw:int(4), draw:pick{0.5, 1, 2, 3}, batch)
      local input = draw:tensor(sizes, {low = 0.2, high = 2})
      return {module:forward(input), module:backward(input, module.output:clone():uniform())}
   end)
end

local function irregularCases(cases)
   for _, name in ipairs{'SpatialAdaptiveMaxPooling', 'SpatialAdaptiveAveragePooling'} do
      cases.module(name, function(draw)
         return nn[name](draw:int(14), draw:int(14)), planes(draw, nil, draw:int(30), draw:int(30))
      end)
   end

   for rank, axes in pairs{Spatial = 2, Volumetric = 3} do
      cases.module(rank .. 'FractionalMaxPooling', function(draw)
         local arguments, sizes, byRatio = {}, {}, draw:flag()
         for a = 1, axes do
            arguments[a], arguments[axes + a] = draw:int(2, 3), byRatio and draw:number(0.2, 0.6) or draw:int(5)
            sizes[a] = draw:int(8, 13)
         end
         return nn[rank .. 'FractionalMaxPooling'](unpack(arguments)), planes(draw, nil, unpack(sizes))
      end)
   end

   cases.add('PoolingIndices', function(draw)
      local images, volume = planes(draw, nil, 7, 9), draw:input(2, 5, 6, 7)
      local function indices(module, input)
         module:forward(input)
         return module.indices
      end
      return {
         indices(nn.SpatialMaxPooling(3, 2, 2, 1, 1, 1), images),
         indices(nn.SpatialAdaptiveMaxPooling(draw:int(9), draw:int(9)), images),
         indices(nn.TemporalMaxPooling(3, 2), volume[1]),
         -- The original leaves the upper four bytes unset.
         indices(nn.VolumetricMaxPooling(2, 3, 4, 1, 2, 1, 1, 1, 2), volume):bitand(0xffffffff),
      }
   end)
end

local function resamplingCases(cases)
   for name, axes in pairs{SpatialReflectionPadding = 2, SpatialReplicationPadding = 2,
                           VolumetricReplicationPadding = 3} do
      cases.module(name, function(draw)
         local amounts, sizes, largest = {}, {}, axes == 2 and 40 or 9
         for a = 1, axes do
            sizes[a], amounts[2 * a - 1], amounts[2 * a] = draw:int(5, largest), draw:int(-2, 4), draw:int(-2, 4)
         end
         return nn[name](unpack(amounts)), planes(draw, nil, unpack(sizes))
      end)
   end

   local function target(draw)
      return draw:flag() and draw:int(2, 3) or {odepth = draw:int(9), oheight = draw:int(9), owidth = draw:int(20)}
   end

   cases.module('SpatialUpSamplingNearest', function(draw)
      return nn.SpatialUpSamplingNearest(draw:int(2, 4)), planes(draw, nil, draw:int(9), draw:int(20))
   end)

   cases.module('SpatialUpSamplingBilinear', function(draw)
      return nn.SpatialUpSamplingBilinear(target(draw)), planes(draw, nil, draw:int(9), draw:int(20))
   end)

   cases.module('UpSampling', function(draw)
      local module = draw:flag() and nn.UpSampling(target(draw), 'linear') or nn.UpSampling(draw:int(2, 3))
      local input = draw:input(draw:int(3), draw:int(6), draw:int(5), draw:int(5), draw:int(7))
      return module, draw:flag() and input or input[1]
   end)

   cases.add('SpatialGridSamplerBilinear', function(draw)
      local batch, output, gradInput, gradGrid = draw:int(3), torch.Tensor(), torch.Tensor(), torch.Tensor()
      local input = draw:tensor{batch, draw:int(4), draw:int(9), draw:int(9)}
      local grid = draw:tensor({batch, draw:int(30), draw:int(30), 2}, {low = -1.3, high = 1.3})
      input.THNN.SpatialGridSamplerBilinear_updateOutput(input:cdata(), grid:cdata(), output:cdata())
      input.THNN.SpatialGridSamplerBilinear_updateGradInput(input:cdata(), gradInput:cdata(), grid:cdata(),
                                                            gradGrid:cdata(), output:cdata())
      return {output, gradInput, gradGrid}
   end)
end

return function(cases)
   for _, add in ipairs{regularCases, sequenceCases, irregularCases, resamplingCases} do add(cases) end
end
