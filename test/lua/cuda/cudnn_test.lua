-- The classes of cudnn against nn networks that compute the same on the CPU.
require 'cudnn'

local tester, suite = torch.Tester(), torch.TestSuite()
local check = require('nn.test.support.checks')(tester)

local function sequence(...)
   local network = nn.Sequential()
   for _, module in ipairs{...} do network:add(module) end
   return network
end

-- `order` moves the parameters of the module into the order of the reference's.
local function agrees(module, reference, input, order)
   order = order or function(list) return list end
   for i, parameter in ipairs(order(module:parameters() or {})) do reference:parameters()[i]:copy(parameter) end
   local output = reference:forward(input):clone()
   local gradOutput = torch.randn(output:size())
   reference:zeroGradParameters()
   local gradInput = reference:backward(input, gradOutput, 0.5)
   for tensorType, tolerance in pairs{['torch.CudaDoubleTensor'] = 1e-10, ['torch.CudaHalfTensor'] = 2e-2} do
      local twin, x, name = module:clone():type(tensorType), input:type(tensorType), torch.type(module)
      check.close(twin:forward(x), output, tolerance, name .. ' output')
      twin:zeroGradParameters()
      check.close(twin:backward(x, gradOutput:type(tensorType), 0.5), gradInput, tolerance, name .. ' gradInput')
      check.close(order(select(2, twin:parameters()) or {}), select(2, reference:parameters()) or {}, tolerance, name)
      check.close(twin:clearState():clone():forward(input:type(tensorType)), output, tolerance, name .. ' cleared')
      tester:eq({twin.output:type(), twin.gradInput:type()}, {tensorType, tensorType})
   end
end

function suite.groups()
   for _, groups in ipairs{2, 4} do
      local planes, reference = 4 / groups, nn.Concat(2)
      for group = 1, groups do
         reference:add(sequence(nn.Narrow(2, (group - 1) * planes + 1, planes),
                                nn.SpatialConvolution(planes, 8 / groups, 3, 2, 2, 1, 1, 0)))
      end
      local module = cudnn.SpatialConvolution(4, 8, 3, 2, 2, 1, 1, nil, groups)
      agrees(module, reference, torch.randn(2, 4, 5, 6), function(list)
         local weights, biases, ordered = list[1]:chunk(groups), list[2]:chunk(groups), {}
         for group = 1, groups do ordered[2 * group - 1], ordered[2 * group] = weights[group], biases[group] end
         return ordered
      end)
   end
   check.fails(function() cudnn.SpatialConvolution(4, 6, 1, 1, 1, 1, 0, 0, 4) end, 'divisible')
end

function suite.paddedTemporalConvolution()
   local reference = sequence(nn.SpatialZeroPadding(0, 0, 2, 2), nn.TemporalConvolution(3, 4, 3, 2))
   agrees(cudnn.TemporalConvolution(3, 4, 3, 2, 2), reference, torch.randn(2, 6, 3))
   agrees(cudnn.TemporalConvolution(3, 4, 2), nn.TemporalConvolution(3, 4, 2), torch.randn(6, 3))
end

function suite.defaultsThatDifferFromNn()
   local images = torch.randn(2, 6, 4, 4)
   agrees(cudnn.SpatialAveragePooling(2, 2), nn.SpatialAveragePooling(2, 2, 2, 2), images)
   agrees(cudnn.SpatialConvolution(6, 2, 3, 3, 1, 1, 1):fastest(), nn.SpatialConvolution(6, 2, 3, 3, 1, 1, 1, 0),
          images)
   agrees(cudnn.SpatialCrossMapLRN(), nn.SpatialCrossMapLRN(5), images)
end

function suite.activations()
   local input = torch.range(-2.125, 3, 0.25)
   for _, inplace in ipairs{false, true} do
      for _, name in ipairs{'ReLU', 'Tanh', 'Sigmoid'} do agrees(cudnn[name](inplace), nn[name](), input) end
      agrees(cudnn.ClippedReLU(2, inplace), nn.HardTanh(0, 2), input)
   end
end

function suite.softmaxes()
   local volumes = torch.randn(2, 3, 2, 2, 4)
   for _, name in ipairs{'SoftMax', 'LogSoftMax'} do
      agrees(cudnn[name](), sequence(nn.View(3, -1), nn[name](), nn.View(3, 2, 2, 4)), volumes[1])
      agrees(cudnn[name](), nn[name](), torch.randn(5))
      agrees(cudnn['Spatial' .. name](), nn[name](), volumes[1])
      agrees(cudnn['Spatial' .. name](), nn[name](), volumes[1][1])
      agrees(cudnn['Volumetric' .. name](), sequence(nn.View(2, 3, 4, 4), nn[name](), nn.View(2, 3, 2, 2, 4)), volumes)
   end
end

function suite.crossEntropyOfEachPosition()
   local weights = torch.rand(3)
   for name, sizes in pairs{Spatial = {2, 3, 2, 4}, Volumetric = {2, 3, 2, 1, 4}} do
      local input = torch.randn(unpack(sizes))
      local target = input:select(2, 1):clone():random(3)
      local function rows(tensor) return tensor:double():view(2, 3, 8):transpose(2, 3):reshape(16, 3) end
      local criterion = cudnn[name .. 'CrossEntropyCriterion'](weights):cudaDouble()
      local reference, x, y = nn.CrossEntropyCriterion(weights), input:cudaDouble(), target:cudaDouble()
      check.close(criterion:forward(x, y), reference:forward(rows(input), target:view(-1)))
      check.close(rows(criterion:backward(x, y)), reference:backward(rows(input), target:view(-1)))
   end
end

function suite.halfBatchNormalizationKeepsFloatParameters()
   agrees(cudnn.SpatialBatchNormalization(3), nn.SpatialBatchNormalization(3), torch.randn(4, 3, 2, 2))
   local module = cudnn.BatchNormalization(3):cudaHalf()
   tester:eq({module.weight:type(), module.running_var:type()}, {'torch.CudaTensor', 'torch.CudaTensor'})
   tester:eq(cudnn.convert(module, nn):forward(torch.randn(4, 3):cudaHalf()):type(), 'torch.CudaHalfTensor')
end

function suite.convert()
   local reference = sequence(
      nn.VolumetricConvolution(2, 3, 2, 2, 2), nn.VolumetricBatchNormalization(3), nn.Tanh(),
      nn.VolumetricFullConvolution(3, 2, 1, 2, 2), nn.VolumetricAveragePooling(1, 2, 2, 1, 1, 1),
      nn.VolumetricMaxPooling(2, 1, 1), nn.Squeeze(3), nn.SpatialConvolutionMM(2, 3, 2, 2), nn.ReLU(true),
      nn.SpatialFullConvolution(3, 2, 2, 2), nn.SpatialMaxPooling(2, 2):ceil(), nn.Sigmoid(),
      nn.SpatialAveragePooling(2, 2, 1, 1, 1, 1):setCountExcludePad(), nn.LogSoftMax())
   local input = torch.randn(2, 2, 3, 6, 6)
   local want = reference:forward(input)
   local function isTanh(module) return torch.type(module) == 'nn.Tanh' end
   local network = cudnn.convert(reference:clone():cudaDouble(), cudnn, isTanh)
   for i, module in ipairs(network.modules) do tester:eq(torch.type(module):find('^cudnn') == nil, i == 3 or i == 7) end
   check.forward(network, input:cudaDouble(), want)
   cudnn.convert(network, nn)
   for _, module in ipairs(network.modules) do tester:assert(torch.type(module):find('^nn') ~= nil) end
   check.forward(network:double(), input, want)
   local grouped = cudnn.SpatialConvolution(2, 2, 1, 1, 1, 1, 0, 0, 2)
   tester:assert(cudnn.convert(grouped, nn) == grouped)
end

-- As the rock saves them: with none of the fields that only nn has.
function suite.checkpointsOfTheRock()
   local function saved(name, fields)
      fields.output, fields.gradInput = torch.CudaTensor(), torch.CudaTensor()
      torch.setmetatable(fields, name)
      return torch.deserialize(torch.serialize(fields))
   end
   local network = sequence(saved('cudnn.ReLU', {inplace = false}), saved('cudnn.ClippedReLU', {ceiling = 3}),
                            saved('cudnn.SpatialAveragePooling', {kW = 2, kH = 1, dW = 2, dH = 1, ceil_mode = false}))
   check.forward(network, torch.CudaTensor{{{-1, 2, 1, 9}}}, {{{1, 2}}})
   network.modules[2] = nn.Identity()
   check.forward(cudnn.convert(network, nn), torch.CudaTensor{{{-1, 2, 1, 9}}}, {{{1, 5}}})
end

function suite.recurrentClassesSaySo()
   check.fails(function() cudnn.LSTM(2, 2, 1) end, 'cudnn.LSTM is not implemented')
end

tester:add(suite):add(function() torch.manualSeed(1) end, '_setUp'):run()
