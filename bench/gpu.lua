-- Workloads that are large enough for a GPU. gpu.py holds the same work for PyTorch.
local h = require 'harness'
local models = require 'models'
require 'tbc'
local tensor, layer, training = h.tensor, h.layer, h.training

tensor('add_16', function(r, a, b) r:add(a, b) end, 16)
tensor('add_64m', function(r, a, b) r:add(a, b) end, 2 ^ 26)
tensor('add_64m_half', function(r, a, b) r:add(a, b) end, 2 ^ 26)
tensor('add_transposed', function(r, a, b) r:add(a, b:t()) end, 6000, 6000)
tensor('copy_transposed', function(r, a) r:resizeAs(a):copy(a:t()) end, 6000, 6000)
tensor('tanh', function(r, a) r:tanh(a) end, 2 ^ 26)
tensor('sum_all', function(_, a) a:sum() end, 2 ^ 26)
tensor('sum_columns', function(r, a) r:sum(a, 1) end, 6000, 6000)
tensor('max_rows', function(r, a, _, i) torch.max(r, i, a, 2) end, 6000, 6000)
tensor('cumsum', function(r, a) r:cumsum(a, 2) end, 6000, 6000)
tensor('sort', function(r, a, _, i) torch.sort(r, i, a) end, 2 ^ 24)
tensor('topk', function(r, a, _, i) torch.topk(r, i, a, 10, 2, true, true) end, 512, 30000)
tensor('normal', function(r, a) r:resizeAs(a):normal() end, 2 ^ 26)
tensor('mm_4096', function(r, a, b) r:resizeAs(a):mm(a, b) end, 4096, 4096)
tensor('mm_4096_half', function(r, a, b) r:resizeAs(a):mm(a, b) end, 4096, 4096)
tensor('bmm_small', function(r, a, b) r:resizeAs(a):bmm(a, b) end, 4096, 64, 64)

for _, suffix in ipairs{'', '_half'} do
   layer('conv3x3' .. suffix, function() return nn.SpatialConvolution(256, 256, 3, 3, 1, 1, 1, 1) end, 64, 256, 28, 28)
   layer('tbc' .. suffix, function() return nn.TemporalConvolutionTBC(512, 512, 3, 1) end, 100, 128, 512)
end
layer('conv1x1', function() return nn.SpatialConvolution(512, 128, 1, 1) end, 64, 512, 28, 28)
layer('conv7x7_stride2', function() return nn.SpatialConvolution(3, 64, 7, 7, 2, 2, 3, 3) end, 64, 3, 224, 224)
layer('deconv4x4', function() return nn.SpatialFullConvolution(256, 128, 4, 4, 2, 2, 1, 1) end, 128, 256, 16, 16)
layer('conv3d', function() return nn.VolumetricConvolution(64, 64, 3, 3, 3, 1, 1, 1, 1, 1, 1) end, 16, 64, 8, 28, 28)
layer('row_conv', function() return nn.TemporalRowConvolution(512, 9) end, 64, 400, 512)
layer('linear', function() return nn.Linear(4096, 4096) end, 512, 4096)
layer('max_pool', function() return nn.SpatialMaxPooling(3, 3, 2, 2, 1, 1) end, 64, 64, 112, 112)
layer('batch_norm', function() return nn.SpatialBatchNormalization(128) end, 64, 128, 56, 56)
layer('log_softmax', function() return nn.LogSoftMax() end, 2048, 10000)
layer('relu', function() return nn.ReLU() end, 64, 128, 56, 56)
layer('dropout', function() return nn.Dropout(0.5) end, 4096, 4096)

training('mlp_train', models.mlp, 10, 256, 784)
training('lenet_train', models.lenet, 10, 256, 1, 28, 28)
training('vgg_train', models.vgg, 10, 128, 3, 32, 32)
training('resnet_train', models.resnet, 10, 128, 3, 32, 32)
h.inference('vgg_infer_1', models.vgg, 1, 3, 32, 32)
