-- The sparse layers train on the GPU as they do on the CPU, in every form of input.
require 'cunn'
local nested = require 'nn.test.support.nested'

local tester, suite = torch.Tester(), torch.TestSuite()
local check = require('nn.test.support.checks')(tester)
local tolerances = {['torch.CudaDoubleTensor'] = 1e-12, ['torch.CudaTensor'] = 1e-5, ['torch.CudaHalfTensor'] = 1e-2}

local function trained(module, input, gradOutput)
   module.weightDecay = 0.01
   module:training()
   for passes = 1, 2 do
      module:zeroGradParameters()
      for _ = 1, passes do module(input, gradOutput) end
      module:updateParameters(0.02)
   end
   module:backwardUpdate(input, gradOutput, 0.02)
   return {module:forward(input), module.weight, module.bias, module.gradInput}
end

local function agrees(module, input)
   module:reset()
   local gradOutput = module:clone():forward(input):clone():normal()
   local want = trained(module:clone(), input, gradOutput)
   for tensorType, tolerance in pairs(tolerances) do
      local given = nested.map(input, function(tensor)
         return nested.isFloating(tensor) and tensor:type(tensorType) or tensor:cudaLong()
      end)
      local got = trained(module:clone():type(tensorType), given, gradOutput:type(tensorType))
      check.close(got, want, tolerance, tensorType)
   end
end

-- With fewer keys than entries, and more.
local function eachBatch(body)
   torch.manualSeed(1)
   for inputSize, outputSize in pairs{[4] = 1, [50] = 5} do
      local keys, values = torch.LongTensor(3, 6):random(inputSize), torch.rand(3, 6):add(0.5)
      body(inputSize, outputSize, keys, values)
   end
end

function suite.SparseLinear()
   eachBatch(function(inputSize, outputSize, keys, values)
      local batch = torch.cat(keys:double(), values, 3)
      batch[1][2]:zero()
      for _, input in ipairs{batch, batch[1], {batch[1], torch.Tensor(), batch[2]:sub(1, 2)}} do
         agrees(nn.SparseLinear(inputSize, outputSize, true), input)
      end
   end)
   local module = nn.SparseLinear(4, 2):cuda()
   check.fails(function() module:forward(torch.CudaTensor{{5, 1}}) end, 'index out of bound')
end

function suite.IndexLinear()
   eachBatch(function(inputSize, outputSize, keys, values)
      for _, input in ipairs{
         {keys[1], values[1]}, {{keys[1], keys[2]}, {values[1], values[2]}},
         {keys:view(-1), values:view(-1), torch.LongTensor{11, 0, 7}},
      } do
         agrees(nn.IndexLinear(inputSize, outputSize, true), input)
         agrees(nn.IndexLinear(inputSize, outputSize, false, 0, nil, nil, true), input)
      end
   end)
   local module = nn.IndexLinear(4, 2):cuda()
   check.fails(function() module:forward{torch.LongTensor{5}, torch.CudaTensor{1}} end, 'index out of bound')
end

tester:add(suite):run()
