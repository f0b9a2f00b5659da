-- The modules that nn's tests check in ways of their own. test/lua/cuda has the sparse linear layers.
local capture = require 'nn.test.support.capture'

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)

   function suite.cudaSparseBlockTemporalConvolution()
      local original, widths = nn.SparseBlockTemporalConvolution(3, 3, 2, 2, true), {5, 1, 2}
      local function results(tensorType)
         torch.manualSeed(1)
         local module, input = original:clone():type(tensorType), {nBatchSize = 4, taData = {}}
         for i, width in ipairs(widths) do
            input.taData[i] = {teValue = torch.randn(2, width, 3):type(tensorType), teRowIdx = torch.LongTensor{1, 4}}
         end
         local output = module:forward(input)
         return {output, module:backward(input, output, 0.5), module.gradWeight}
      end
      for tensorType, tolerance in pairs{CudaDouble = 1e-12, Cuda = 1e-5, CudaHalf = 1e-2} do
         check.close(results('torch.' .. tensorType .. 'Tensor'), results('torch.DoubleTensor'), tolerance, tensorType)
      end
   end

   function suite.cudaWrappers()
      local x = torch.CudaTensor{1, 2}
      local onHost = nn.DontCast(nn.MulConstant(3), true, true, 'torch.DoubleTensor'):cuda()
      check.close({onHost(x, x)}, {{3, 6}, {3, 6}})
      tester:eq({onHost.output:type(), onHost:get(1).output:type()}, {'torch.CudaTensor', 'torch.DoubleTensor'})

      local loss = nn.CriterionTable(nn.MSECriterion()):cuda()
      check.close({loss:forward{x, x * 2}, loss:backward{x, x * 2}[1]}, {2.5, {-1, -2}})

      local watched = nn.Sequential():add(nn.PrintSize('x')):add(nn.Profile(nn.Square(), 1)):cuda()
      local printed = capture(function() check.close({watched(x, x)}, {{1, 4}, {2, 8}}) end)
      tester:assert(printed:find('x:input.*forward passes') ~= nil, printed)
   end
end
