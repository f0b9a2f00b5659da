-- The activations, softmaxes and dropouts, the linear layer and the normalisations.

local function constant(...)
   local arguments = {...}
   return function() return unpack(arguments) end
end

local none = constant()

local pointwise = {
   Abs = none, Square = none, Sigmoid = none, Tanh = none, LogSigmoid = none,
   SoftPlus = function(draw) return draw:number(0.5, 12) end,
   HardShrink = function(draw) return draw:number(0, 2) end,
   SoftShrink = function(draw) return draw:number(0, 2) end,
   ELU = function(draw) return draw:number(0, 2), draw:flag() end,
   LeakyReLU = function(draw) return draw:number(-1, 1), draw:flag() end,
   Threshold = function(draw) return draw:number(0, 1), draw:number(-2, 0), draw:flag() end,
   ReLU = function(draw) return draw:flag() end,
   ReLU6 = function(draw) return draw:flag() end,
   HardTanh = function(draw) return draw:number(-2, 0), draw:number(0.1, 2), draw:flag() end,
   Clamp = constant(-0.5, 1),
   RReLU = function(draw) return draw:number(0, 0.5), draw:number(0.5, 1), draw:flag() end,
   Dropout = function(draw) return draw:pick{0, 0.1, 0.5, 0.9}, draw:flag(), draw:flag(), draw:flag() end,
}

local function addActivations(cases)
   for name, arguments in pairs(pointwise) do
      cases.module(name, function(draw) return nn[name](arguments(draw)), draw:tensor(draw:shape()) end)
   end
   cases.module('Sqrt', function(draw) return nn.Sqrt(), draw:tensor(draw:shape(), {low = 0.1, high = 9}) end)

   cases.module('PReLU', function(draw)
      local sizes = draw:shape()
      return nn.PReLU(draw:flag() and sizes[math.min(2, #sizes)] or nil), draw:tensor(sizes)
   end)

   cases.module('GatedLinearUnit', function(draw)
      local sizes = draw:shape()
      local dimension = draw:flag() and draw:int(#sizes) or nil
      sizes[dimension or #sizes] = 2 * draw:int(9)
      return nn.GatedLinearUnit(dimension), draw:tensor(sizes)
   end)

   for _, name in ipairs{'SoftMax', 'LogSoftMax', 'SoftMin', 'SpatialSoftMax', 'SpatialLogSoftMax'} do
      cases.module(name, function(draw) return nn[name](), draw:tensor(draw:shape(draw:int(4))) end)
   end

   for name, rank in pairs{SpatialDropout = 3, VolumetricDropout = 4} do
      cases.module(name, function(draw)
         return nn[name](draw:number(0, 1), draw:flag()), draw:tensor(draw:shape(draw:int(rank, rank + 1)))
      end)
   end
end

local function addLayers(cases)
   cases.module('Linear', function(draw)
      local from = draw:int(40)
      return nn.Linear(from, draw:int(40), draw:flag()), draw:tensor(draw:flag() and {from} or {draw:int(9), from})
   end)

   for name, rank in pairs{BatchNormalization = 2, SpatialBatchNormalization = 4, VolumetricBatchNormalization = 5} do
      cases.module(name, function(draw)
         local sizes = draw:shape(rank)
         sizes[1] = draw:int(4, 7) -- the original skips a batch of one
         return nn[name](sizes[2], draw:number(0.01, 0.1), draw:number(0, 1), draw:flag()), draw:tensor(sizes)
      end)
   end

   cases.module('SpatialCrossMapLRN', function(draw)
      local module = nn.SpatialCrossMapLRN(draw:pick{3, 5, 7}, draw:number(0, 1), draw:number(0, 1), draw:number(1, 2))
      return module, draw:tensor(draw:shape(draw:int(3, 4)))
   end)
end

return function(cases)
   addActivations(cases)
   addLayers(cases)
end
