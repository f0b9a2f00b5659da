-- Containers, decorators and the layers that are made of others.

local function filled(container, count, make)
   for i = 1, count do container:add(make(i)) end
   return container
end

local function samples(draw, width)
   return draw:flag() and draw:input(width) or draw:input(draw:int(4), width)
end

local function plainContainers(cases)
   cases.module('Sequential', function(draw)
      local from, hidden, to = draw:int(9), draw:int(9), draw:int(9)
      return nn.Sequential():add(nn.Linear(from, hidden)):add(nn.Tanh()):add(nn.Linear(hidden, to)), samples(draw, from)
   end)

   cases.module('Concat', function(draw)
      local input = samples(draw, 5)
      return filled(nn.Concat(input:dim()), draw:int(4), function() return nn.Linear(5, draw:int(6)) end), input
   end)

   cases.module('DepthConcat', function(draw)
      local function branch() return nn.Sequential():add(nn.Narrow(2, 1, draw:int(5))):add(nn.Narrow(3, 2, 3)) end
      return filled(nn.DepthConcat(draw:int(3)), draw:int(3), branch), draw:input(2, 5, 4)
   end)

   cases.module('Parallel', function(draw)
      local count = draw:int(4)
      return filled(nn.Parallel(2, 2), count, function() return nn.Linear(3, draw:int(5)) end), draw:tensor{2, count, 3}
   end)

   cases.module('ConcatTable', function(draw)
      local function branch() return nn[draw:pick{'CAddTable', 'CMulTable', 'Identity'}]() end
      return filled(nn.ConcatTable(), draw:int(4), branch), {draw:tensor{3, 2}, draw:tensor{3, 2}}
   end)

   cases.module('ParallelTable', function(draw)
      return filled(nn.ParallelTable(), 2, function(i) return nn.Linear(i, 3) end), {samples(draw, 1), samples(draw, 2)}
   end)

   cases.module('MapTable', function(draw)
      return nn.MapTable(nn.Linear(3, 2), draw:flag()), {samples(draw, 3), samples(draw, 3), samples(draw, 3)}
   end)
end

local function decorators(cases)
   cases.module('Decorator', function(draw) return nn.Decorator(nn.Linear(3, 2)), samples(draw, 3) end)
   cases.module('GPU', function(draw) return nn.GPU(nn.Linear(3, 2), draw:int(3)), samples(draw, 3) end)
   cases.module('Profile', function(draw) return nn.Profile(nn.Linear(3, 2)), samples(draw, 3) end)

   cases.module('Bottle', function(draw)
      local sizes = draw:shape(draw:int(2, 4))
      return nn.Bottle(nn.Linear(sizes[#sizes], draw:int(4))), draw:input(unpack(sizes))
   end)

   cases.module('DontCast', function(draw)
      draw.tolerance = 2e-5
      return nn.DontCast(nn.Linear(3, 2):float(), true), samples(draw, 3)
   end)

   cases.module('Convert', function(draw)
      local layouts = draw:pick{{'bchw', 'hwcb'}, {'bchw', 'bf'}, {'chwb', 'bf'}, {}}
      return nn.Convert(unpack(layouts)), draw:input(draw:int(2, 3), 3, 4, 2)
   end)
end

local function compositions(cases)
   cases.module('Maxout', function(draw)
      return nn.Maxout(4, draw:int(2, 4), draw:int(2, 4), draw:flag() and nn.Tanh() or nil), draw:input(3, 4)
   end)

   -- The original subtracts the wrong means within a batch.
   cases.module('LayerNormalization', function(draw)
      local size = draw:int(3, 9)
      return nn.LayerNormalization(size, draw:number(), nil, draw:flag()), draw:input(size)
   end)

   cases.module('CReLU', function(draw)
      return nn.CReLU(draw:int(2, 3), draw:flag()), draw:input(unpack(draw:shape(3)))
   end)
end

return function(cases)
   plainContainers(cases)
   decorators(cases)
   compositions(cases)

   cases.add('Descriptions', function()
      local network = nn.Sequential()
      for _, container in ipairs{nn.Concat(1), nn.Parallel(1, 1), nn.ConcatTable(), nn.ParallelTable()} do
         network:add(filled(container, 2, function() return nn.Sequential():add(nn.MapTable(nn.Maxout(2, 3, 4))) end))
      end
      for _, module in ipairs{
         nn.MapTable(), nn.Bottle(nn.Exp()), nn.GPU(nn.View(2, -1), 1), nn.NaN(nn.Reshape(2, 3), 4), nn.CReLU(1),
         nn.SelectTable(2), nn.Unsqueeze(1), nn.SpatialZeroPadding(1, 2, 3, 4), nn.WhiteNoise(), nn.Normalize(1.5),
         nn.Normalize(2), nn.Bilinear(1, 2, 3), nn.Bilinear(1, 2, 3, false), nn.PartialLinear(2, 3, false),
         nn.LinearWeightNorm(2, 3), nn.WeightNorm(nn.Linear(2, 3)),
      } do
         network:add(module)
      end
      return {tostring(network)}
   end, {trials = 0.05})
end
