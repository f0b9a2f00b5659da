-- Many functions and layers, briefly each, in three types and three odd sizes. wide.py holds the same for PyTorch.
local h = require 'harness'
h.seconds = 0.02

local functions = {
   {'fill', function(r, a) r:resizeAs(a):fill(2) end},
   {'copy', function(r, a) r:resizeAs(a):copy(a) end},
   {'copy_strided', function(r, a) r:resize(a:size(1), a:size(2) - 2):copy(a:narrow(2, 2, a:size(2) - 2)) end},
   {'add', function(r, a, b) r:add(a, 2, b) end},
   {'add_row', function(r, a, b) r:add(a, b:narrow(1, 1, 1):expandAs(a)) end},
   {'add_column', function(r, a, b) r:add(a, b:narrow(2, 1, 1):expandAs(a)) end},
   {'addcmul', function(r, a, b) r:addcmul(a, 2, a, b) end},
   {'mul', function(r, a) r:mul(a, 3) end},
   {'cdiv', function(r, a, b) r:cdiv(a, b) end},
   {'cpow', function(r, a, b) r:cpow(a, b) end},
   {'pow', function(r, a) r:pow(a, 1.7) end},
   {'fmod', function(r, a) r:fmod(a, 0.3) end},
   {'clamp', function(r, a) r:clamp(a, 0.7, 1.2) end},
   {'gt', function(r, a, b) r:gt(a, b) end},
   {'atan2', function(r, a, b) r:atan2(a, b) end},
   {'sum', function(_, a) a:sum() end},
   {'sum_rows', function(r, a) r:sum(a, 2) end},
   {'mean_columns', function(r, a) r:mean(a, 1) end},
   {'std', function(_, a) a:std() end},
   {'var_rows', function(r, a) r:var(a, 2) end},
   {'norm', function(_, a) a:norm() end},
   {'dot', function(_, a, b) a:dot(b) end},
   {'dist', function(_, a, b) a:dist(b) end},
   {'max', function(_, a) a:max() end},
   {'min_columns', function(r, a, _, i) torch.min(r, i, a, 1) end},
   {'cumsum_rows', function(r, a) r:cumsum(a, 2) end},
   {'cumsum_columns', function(r, a) r:cumsum(a, 1) end},
   {'sort_rows', function(r, a, _, i) torch.sort(r, i, a, 2) end},
   {'sort_columns', function(r, a, _, i) torch.sort(r, i, a, 1) end},
   {'median', function(r, a, _, i) torch.median(r, i, a, 2) end},
   {'topk', function(r, a, _, i) torch.topk(r, i, a, 5, 2, true, true) end},
   {'cat', function(r, a, b) r:cat(a, b, 2) end},
   {'tril', function(r, a) r:tril(a) end},
   {'renorm', function(r, a) r:renorm(a, 2, 1, 1) end},
   {'uniform', function(r, a) r:resizeAs(a):uniform() end},
   {'gemv', function(r, a, b) r:resize(a:size(1)):mv(a, b[1]) end},
   {'gemv_transposed', function(r, a, b) r:resize(a:size(2)):mv(a:t(), b:select(2, 1)) end},
   {'gemm_transposed', function(r, a, b) r:resize(a:size(1), a:size(1)):mm(a, b:t()) end},
   {'outer', function(r, a, b) r:resizeAs(a):addr(a, b:select(2, 1), b[1]) end},
}
for name in ('abs sqrt rsqrt log log1p sin atan floor round sign'):gmatch('%S+') do
   functions[#functions + 1] = {name, function(r, a) r[name](r, a) end}
end

-- Each makes a module for images of that many channels.
local layers = {
   {'conv3x3', function(c) return nn.SpatialConvolution(c, c + 5, 3, 3, 1, 1, 1, 1) end},
   {'conv3x3_stride2', function(c) return nn.SpatialConvolution(c, 2 * c, 3, 3, 2, 2, 1, 1) end},
   {'conv5x5', function(c) return nn.SpatialConvolution(c, c, 5, 5, 1, 1, 2, 2) end},
   {'conv1x1', function(c) return nn.SpatialConvolution(c, 3 * c, 1, 1) end},
   {'conv_dilated', function(c) return nn.SpatialDilatedConvolution(c, c, 3, 3, 1, 1, 2, 2, 2, 2) end},
   {'deconv3x3', function(c) return nn.SpatialFullConvolution(c, c, 3, 3, 2, 2, 1, 1, 1, 1) end},
   {'max_pool', function() return nn.SpatialMaxPooling(2, 2, 2, 2) end},
   {'average_pool', function() return nn.SpatialAveragePooling(3, 3, 2, 2, 1, 1) end},
   {'adaptive_pool', function() return nn.SpatialAdaptiveMaxPooling(3, 3) end},
   {'upsample_nearest', function() return nn.SpatialUpSamplingNearest(2) end},
   {'upsample_bilinear', function() return nn.SpatialUpSamplingBilinear(2) end},
   {'reflection_pad', function() return nn.SpatialReflectionPadding(2, 2, 2, 2) end},
   {'batch_norm', function(c) return nn.SpatialBatchNormalization(c) end},
   {'cross_map_lrn', function() return nn.SpatialCrossMapLRN(5) end},
   {'spatial_softmax', function() return nn.SpatialSoftMax() end},
   {'prelu', function(c) return nn.PReLU(c) end},
}
for name in ('Tanh Sigmoid ELU LeakyReLU SoftPlus LogSigmoid HardTanh'):gmatch('%S+') do
   layers[#layers + 1] = {name:lower(), function() return nn[name]() end}
end

local sizes = {
   {name = 'tiny', matrix = {7, 9}, images = {1, 5, 7, 9}},
   {name = 'medium', matrix = {131, 259}, images = {3, 21, 19, 23}},
   {name = 'large', matrix = {773, 1301}, images = {6, 72, 37, 41}},
}
for _, suffix in ipairs{'_float', '_double', '_half'} do
   for _, size in ipairs(sizes) do
      local ending, rows, columns = '_' .. size.name .. suffix, unpack(size.matrix)
      for _, entry in ipairs(functions) do h.tensor(entry[1] .. ending, entry[2], rows, columns) end
      for _, entry in ipairs(layers) do
         h.layer(entry[1] .. ending, function() return entry[2](size.images[2]) end, unpack(size.images))
      end
      h.layer('linear' .. ending, function() return nn.Linear(columns, rows) end, size.images[2], columns)
      h.layer('linear_one' .. ending, function() return nn.Linear(columns, rows) end, columns)
      h.layer('softmax' .. ending, function() return nn.SoftMax() end, rows, columns)
   end
end
