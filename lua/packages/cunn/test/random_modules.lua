-- The modules that draw from the device's generator, whose results cannot be compared with the host's.
return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)

   local function inEachType(name, test)
      suite['cuda' .. name] = function()
         cutorch.manualSeed(1)
         for _, Tensor in ipairs{torch.CudaTensor, torch.CudaDoubleTensor, torch.CudaHalfTensor} do test(Tensor) end
      end
   end

   for name, sizes in pairs{Dropout = {2048}, SpatialDropout = {8, 256, 1, 2}, VolumetricDropout = {8, 256, 1, 1, 2}} do
      inEachType(name, function(Tensor)
         local input = Tensor(unpack(sizes)):fill(1)
         local module = nn[name](0.75):type(input:type())
         local output, kept = module:forward(input):double(), name == 'Dropout' and 4 or 1
         tester:eq(output:eq(0):sum() + output:eq(kept):sum(), input:nElement())
         tester:eq(output:mean() / kept, 0.25, 0.04)
         check.close(module:backward(input, input), output)
         module:evaluate()
         check.close(module:forward(input), input:double() * kept / 4)
      end)
   end

   inEachType('RReLU', function(Tensor)
      local input = Tensor(2048):fill(-1)
      local module = nn.RReLU(0.25, 0.5):type(input:type())
      local slopes = -module:forward(input):double()
      tester:assert(slopes:min() >= 0.25 and slopes:max() <= 0.5)
      tester:eq({slopes:mean(), slopes:std()}, {0.375, 0.25 / 12 ^ 0.5}, 0.01)
      check.close(module:backward(input, -input), slopes)
      module:evaluate()
      check.close(module:forward(input), input:double() * 0.375)
   end)

   inEachType('WhiteNoise', function(Tensor)
      local input = Tensor(2048):fill(1)
      local output = nn.WhiteNoise(2, 0.5):type(input:type()):forward(input):double()
      tester:eq({output:mean(), output:std()}, {3, 0.5}, 0.05)
   end)

   inEachType('FractionalMaxPooling', function(Tensor)
      for _, module in ipairs{nn.SpatialFractionalMaxPooling(2, 2, 4, 3),
                              nn.VolumetricFractionalMaxPooling(2, 2, 2, 2, 2, 2)} do
         local input = torch.randperm(8 * 49):view(2, -1, 7, 7):type(Tensor():type())
         local output = module:fixPoolingRegions():type(input:type()):forward(input)
         local gradInput = module:backward(input, output)
         local host = module:clone():double()
         check.close(output, host:forward(input:double()))
         check.close(gradInput, host:backward(input:double(), output:double()))
      end
   end)
end
