-- The classifiers that the workloads time. models.py holds the same for PyTorch.
require 'nn'

local function chain(...)
   local net = nn.Sequential()
   for _, module in ipairs{...} do net:add(module) end
   return net
end

local function conv(from, to) return nn.SpatialConvolution(from, to, 3, 3, 1, 1, 1, 1) end
local function pool() return nn.SpatialMaxPooling(2, 2, 2, 2) end
local function unit(from, to) return chain(conv(from, to), nn.SpatialBatchNormalization(to), nn.ReLU(true)) end
local function residual(width)
   local branch = chain(unit(width, width), conv(width, width), nn.SpatialBatchNormalization(width))
   return chain(nn.ConcatTable():add(branch):add(nn.Identity()), nn.CAddTable(), nn.ReLU(true))
end

local models = {}

---@return nn.Module
function models.mlp()
   return chain(nn.Linear(784, 512), nn.Tanh(), nn.Linear(512, 512), nn.Tanh(), nn.Linear(512, 10))
end

---@return nn.Module
function models.lenet()
   return chain(nn.SpatialConvolution(1, 20, 5, 5), nn.ReLU(), pool(), nn.SpatialConvolution(20, 50, 5, 5),
                nn.ReLU(), pool(), nn.View(-1, 800), nn.Linear(800, 500), nn.ReLU(), nn.Linear(500, 10))
end

---@return nn.Module
function models.vgg()
   return chain(unit(3, 64), unit(64, 64), pool(), unit(64, 128), unit(128, 128), pool(),
                unit(128, 256), unit(256, 256), pool(), nn.View(-1, 4096), nn.Linear(4096, 10))
end

---@return nn.Module
function models.resnet()
   return chain(unit(3, 16), residual(16), residual(16), pool(), unit(16, 32), residual(32), residual(32), pool(),
                unit(32, 64), residual(64), residual(64), nn.SpatialAveragePooling(8, 8),
                nn.View(-1, 64), nn.Linear(64, 10))
end

return models
