-- The scoreboard's workloads. workloads.py holds the same work for PyTorch.
local h = require 'harness'
local models = require 'models'
local tensor, layer, training = h.tensor, h.layer, h.training

tensor('add_16', function(r, a, b) r:add(a, b) end, 16)
tensor('add_64k', function(r, a, b) r:add(a, b) end, 65536)
tensor('add_16m', function(r, a, b) r:add(a, b) end, 2 ^ 24)
tensor('add_transposed', function(r, a, b) r:add(a, b:t()) end, 1000, 1000)
tensor('copy_transposed', function(r, a) r:resizeAs(a):copy(a:t()) end, 2000, 2000)
tensor('exp', function(r, a) r:exp(a) end, 2 ^ 20)
tensor('tanh', function(r, a) r:tanh(a) end, 2 ^ 20)
tensor('sigmoid', function(r, a) r:sigmoid(a) end, 2 ^ 20)
tensor('sum_all', function(_, a) a:sum() end, 2 ^ 22)
tensor('sum_columns', function(r, a) r:sum(a, 1) end, 2000, 2000)
tensor('max_rows', function(r, a, _, i) torch.max(r, i, a, 2) end, 2000, 2000)
tensor('sort', function(r, a, _, i) torch.sort(r, i, a) end, 2 ^ 20)
tensor('topk', function(r, a, _, i) torch.topk(r, i, a, 10, 2, true, true) end, 64, 30000)
tensor('normal', function(r, a) r:resizeAs(a):normal() end, 2 ^ 20)
tensor('bernoulli', function(r, a) r:resizeAs(a):bernoulli(0.5) end, 2 ^ 20)
tensor('mm_1024', function(r, a, b) r:resizeAs(a):mm(a, b) end, 1024, 1024)
tensor('bmm_small', function(r, a, b) r:resizeAs(a):bmm(a, b) end, 256, 32, 32)

layer('conv3x3', function() return nn.SpatialConvolution(128, 128, 3, 3, 1, 1, 1, 1) end, 16, 128, 28, 28)
layer('conv1x1', function() return nn.SpatialConvolution(256, 64, 1, 1) end, 16, 256, 28, 28)
layer('conv7x7_stride2', function() return nn.SpatialConvolution(3, 64, 7, 7, 2, 2, 3, 3) end, 8, 3, 224, 224)
layer('deconv4x4', function() return nn.SpatialFullConvolution(128, 64, 4, 4, 2, 2, 1, 1) end, 16, 128, 16, 16)
layer('conv3d', function() return nn.VolumetricConvolution(32, 32, 3, 3, 3, 1, 1, 1, 1, 1, 1) end, 4, 32, 8, 28, 28)
layer('temporal_conv', function() return nn.TemporalConvolution(512, 512, 3) end, 64, 25, 512)
if pcall(require, 'tbc') then
   layer('tbc', function() return nn.TemporalConvolutionTBC(512, 512, 3, 1) end, 25, 64, 512)
end
layer('row_conv', function() return nn.TemporalRowConvolution(256, 9) end, 16, 200, 256)
layer('linear', function() return nn.Linear(1024, 1024) end, 64, 1024)
layer('max_pool', function() return nn.SpatialMaxPooling(3, 3, 2, 2, 1, 1) end, 16, 64, 56, 56)
layer('batch_norm', function() return nn.SpatialBatchNormalization(64) end, 16, 64, 56, 56)
layer('log_softmax', function() return nn.LogSoftMax() end, 128, 10000)
layer('relu', function() return nn.ReLU() end, 16, 64, 56, 56)
layer('dropout', function() return nn.Dropout(0.5) end, 256, 4096)

training('mlp_train', models.mlp, 10, 64, 784)
training('lenet_train', models.lenet, 10, 64, 1, 28, 28)
training('lenet_train_double', models.lenet, 10, 64, 1, 28, 28)
training('vgg_train', models.vgg, 10, 32, 3, 32, 32)
training('resnet_train', models.resnet, 10, 64, 3, 32, 32)
h.inference('vgg_infer_1', models.vgg, 1, 3, 32, 32)
