-- Convolutions, with kernels, strides, padding and dilation that differ by axis.

local function several(draw, count, low, high)
   local values = {}
   for i = 1, count do values[i] = draw:int(low, high) end
   return values
end

local function flat(...)
   local values = {}
   for _, list in ipairs{...} do
      for _, value in ipairs(list) do values[#values + 1] = value end
   end
   return unpack(values)
end

-- Lists in the constructors' order: width, height, or time, width, height. The padding stays within the kernel.
local function window(draw, axes, mostDilation)
   local w = {kernel = several(draw, axes, 1, 4), stride = several(draw, axes, 1, 3), planes = several(draw, 2, 1, 4),
              dilation = several(draw, axes, 1, mostDilation or 1), padding = {}, extra = {}, size = {}}
   for a, kernel in ipairs(w.kernel) do
      w.padding[a], w.extra[a] = draw:int(0, math.floor((kernel - 1) / 2)), draw:int(0, w.stride[a] - 1)
      w.size[a] = (kernel - 1) * w.dilation[a] + draw:int(5)
   end
   return w
end

local function input(draw, planes, size)
   size = {unpack(size)}
   size[#size], size[#size - 1] = size[#size - 1], size[#size]
   return draw:input(flat(draw:flag() and {draw:int(3)} or {}, {planes}, size))
end

local function maybeBias(draw, module)
   return draw:int(3) == 1 and module:noBias() or module
end

local function temporal(cases)
   local function frames(draw, ...)
      return draw:flag() and draw:input(...) or draw:input(draw:int(3), ...)
   end

   cases.module('TemporalConvolution', function(draw)
      local from, kW = draw:int(9), draw:int(4)
      return nn.TemporalConvolution(from, draw:int(9), kW, draw:int(5)), frames(draw, kW + draw:int(0, 9), from)
   end)

   cases.module('TemporalRowConvolution', function(draw)
      local size, kW = draw:int(9), draw:int(4)
      return maybeBias(draw, nn.TemporalRowConvolution(size, kW, draw:int(3), true)), frames(draw, size, draw:int(4, 9))
   end)

   -- The original's results are transposed views, and a square one is wrong from the second pass on.
   cases.module('TemporalRowConvolutionByFrames', function(draw)
      local size = draw:int(10, 20)
      local row = nn.TemporalRowConvolution(size, draw:int(4), draw:int(3))
      return nn.Sequential():add(nn.Contiguous()):add(row):add(nn.Contiguous()), frames(draw, draw:int(4, 9), size)
   end)
end

local function dense(cases)
   for name, axes in pairs{SpatialConvolution = 2, SpatialConvolutionMM = 2, SpatialDilatedConvolution = 2,
                           VolumetricConvolution = 3, VolumetricDilatedConvolution = 3} do
      cases.module(name, function(draw)
         local w = window(draw, axes, name:find('Dilated') and 3)
         local module = nn[name](flat(w.planes, w.kernel, w.stride, w.padding, w.dilation))
         return maybeBias(draw, module), input(draw, w.planes[1], w.size)
      end)
   end

   for name, axes in pairs{SpatialFullConvolution = 2, VolumetricFullConvolution = 3} do
      cases.module(name, function(draw)
         local w = window(draw, axes)
         local module = maybeBias(draw, nn[name](flat(w.planes, w.kernel, w.stride, w.padding, w.extra)))
         local source = input(draw, w.planes[1], several(draw, axes, 1, 4))
         return module, draw:int(3) == 1 and {source, input(draw, 1, several(draw, axes, 4, 9))} or source
      end)
   end
end

-- With enough planes and positions for the engine's fast algorithms.
local function wide(cases)
   for name, axes in pairs{SpatialConvolution = 2, SpatialFullConvolution = 2, VolumetricConvolution = 3} do
      cases.module('Wide' .. name, function(draw)
         local planes, kernel = several(draw, 2, 30, 70), several(draw, axes, 2, 7 - axes)
         local module = nn[name](flat(planes, kernel, several(draw, axes, 1, draw:int(2)), several(draw, axes, 0, 1)))
         return module, input(draw, planes[1], several(draw, axes, 5, axes == 2 and 20 or 7))
      end, {trials = 0.15})
   end

   cases.module('WideTemporalConvolution', function(draw)
      local from = draw:int(60, 130)
      return nn.TemporalConvolution(from, draw:int(60, 130), draw:int(2, 5)), draw:input(16, draw:int(9, 30), from)
   end, {trials = 0.15})
end

local function others(cases)
   cases.module('SpatialConvolutionLocal', function(draw)
      local w = window(draw, 2)
      return nn.SpatialConvolutionLocal(flat(w.planes, w.size, w.kernel, w.stride, w.padding)),
             input(draw, w.planes[1], w.size)
   end)

   -- The original is right only on square images, and leaves its parameter gradients transposed in memory.
   cases.add('SpatialDepthWiseConvolution', function(draw)
      local w, side = window(draw, 2), draw:int(4, 8)
      local module = maybeBias(draw, nn.SpatialDepthWiseConvolution(flat(w.planes, w.kernel, w.stride, w.padding)))
      local x = input(draw, w.planes[1], {side, side})
      local output = module:forward(x)
      module:zeroGradParameters()
      local gradInput = module:backward(x, draw:input(unpack(output:size():totable())), 0.5)
      return {output, gradInput, module.gradWeight:clone():view(-1), module.bias and module.gradBias:clone()}
   end)

   for _, name in ipairs{'SpatialConvolutionMap', 'SpatialFullConvolutionMap'} do
      cases.module(name, function(draw)
         local w, from = window(draw, 2), draw:pick{draw:int(6), 40}
         local connections = draw:pick{nn.tables.full(from, 2), nn.tables.oneToOne(from),
                                       nn.tables.random(from, draw:int(9), draw:int(math.min(from, 3)))}
         local module = nn[name](connections, flat(w.kernel, w.stride))
         -- The original's transposed layer takes no batch.
         if name:find('Full') then return module, draw:input(module.nInputPlane, draw:int(4), draw:int(4)) end
         -- Its plain one overruns the gradients unless the last window ends at the edge.
         for a = 1, 2 do w.size[a] = w.kernel[a] + w.stride[a] * draw:int(0, 3) end
         return module, input(draw, module.nInputPlane, w.size)
      end)
   end
end

return function(cases)
   temporal(cases)
   dense(cases)
   wide(cases)
   others(cases)

   cases.add('ConvolutionDescriptions', function(draw)
      local texts, counts = {}, {}
      for i = 1, 14 do counts[i] = draw:int(2) end
      for name, most in pairs{SpatialConvolution = 8, SpatialConvolutionMM = 8, SpatialDepthWiseConvolution = 8,
                              SpatialDilatedConvolution = 10, SpatialFullConvolution = 8, VolumetricConvolution = 11,
                              VolumetricDilatedConvolution = 14, VolumetricFullConvolution = 11,
                              TemporalRowConvolution = 3} do
         for given = math.min(most, 5), most do
            local module = nn[name](unpack(counts, 1, given))
            texts[name .. given] = tostring(module) .. tostring(module:noBias())
         end
      end
      return texts
   end, {trials = 0.1})
end
