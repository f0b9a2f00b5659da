-- The activations, the softmaxes, the dropouts and the randomised rectifier.
return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local nan, inf = 0 / 0, math.huge

   -- Both signs, and well away from every kink.
   local function sample()
      return torch.Tensor{{-7.3, -1.7, -0.8, -0.2}, {0.3, 0.7, 1.9, 6.6}, {-0.1, 2.4, -3.1, 0.9}}
   end

   -- The module's constructor, and what it gives for -2, -0.25, 0.25 and 8.
   local function logistic(x) return 1 / (1 + math.exp(-x)) end
   local function each(formula) return {formula(-2), formula(-0.25), formula(0.25), formula(8)} end
   local activations = {
      Abs = {{}, {2, 0.25, 0.25, 8}},
      Square = {{}, {4, 0.0625, 0.0625, 64}},
      Sigmoid = {{}, each(logistic)},
      Tanh = {{}, each(math.tanh)},
      LogSigmoid = {{}, each(function(x) return math.log(logistic(x)) end)},
      SoftPlus = {{2}, each(function(x) return math.log(1 + math.exp(2 * x)) / 2 end)},
      HardShrink = {{}, {-2, 0, 0, 8}},
      SoftShrink = {{}, {-1.5, 0, 0, 7.5}},
      Clamp = {{-0.5, 4}, {-0.5, -0.25, 0.25, 4}},
      ELU = {{2}, {2 * math.exp(-2) - 2, 2 * math.exp(-0.25) - 2, 0.25, 8}, inPlace = true},
      LeakyReLU = {{0.5}, {-1, -0.125, 0.25, 8}, inPlace = true},
      Threshold = {{0.5, -1}, {-1, -1, -1, 8}, inPlace = true},
      HardTanh = {{-1, 1}, {-1, -0.25, 0.25, 1}, inPlace = true},
      ReLU = {{}, {0, 0, 0.25, 8}, inPlace = true},
      ReLU6 = {{}, {0, 0, 0.25, 6}, inPlace = true},
   }

   for name, case in pairs(activations) do
      suite[name] = function()
         local module = nn[name](unpack(case[1]))
         check.forward(module, torch.Tensor{-2, -0.25, 0.25, 8}, case[2])
         check.module(module, sample(), {batch = true})
         if not case.inPlace then return end

         local arguments = {unpack(case[1])}
         arguments[#arguments + 1] = true
         local inPlace, input, gradOutput = nn[name](unpack(arguments)), sample(), torch.randn(3, 4)
         local want = {module:forward(sample()), module:backward(sample(), gradOutput)}
         check.close({inPlace:forward(input), inPlace:backward(input, gradOutput)}, want)
         tester:assert(inPlace.output:isSetTo(input) and inPlace.gradInput:isSetTo(gradOutput), 'not in place')
      end
   end

   function suite.Sqrt()
      check.forward(nn.Sqrt(), torch.Tensor{0, 4, 2.25}, {0, 2, 1.5})
      check.module(nn.Sqrt(), sample():abs(), {batch = true})
      local module, zero = nn.Sqrt(), torch.zeros(1)
      check.close(module:backward(zero, module:forward(zero):clone():fill(1)), {0})
   end

   function suite.ActivationsOfNaN()
      local function of(module) return module:forward(torch.Tensor{{nan}})[1][1] end
      check.close({of(nn.ReLU()), of(nn.HardTanh()), of(nn.HardShrink()), of(nn.SoftShrink())}, {0, 1, 0, 0})
      for _, module in ipairs{nn.ReLU(true), nn.HardTanh(-1, 1, true), nn.ELU(), nn.LeakyReLU(), nn.SoftPlus(),
                              nn.LogSigmoid(), nn.Sigmoid(), nn.Tanh(), nn.SoftMax(), nn.LogSoftMax()} do
         local value = of(module)
         tester:assert(value ~= value, torch.type(module) .. ' lost a NaN')
      end
   end

   function suite.ActivationsOfLargeValues()
      check.forward(nn.LogSigmoid():float(), torch.FloatTensor{-1000, 1000}, {-1000, 0})
      check.forward(nn.SoftPlus():float(), torch.FloatTensor{-1000, 1000}, {0, 1000})
      check.forward(nn.SoftMax():float(), torch.FloatTensor{1e30, 1e30, -inf}, {0.5, 0.5, 0})
      check.forward(nn.LogSoftMax():float(), torch.FloatTensor{1e7, 1e7}, {-math.log(2), -math.log(2)}, 1e-6)
   end

   function suite.ActivationSettingsAreChecked()
      check.fails(function() nn.Threshold(0, 1, true) end, 'not exceed threshold')
      check.fails(function() nn.ReLU(1) end, 'boolean')
      check.fails(function() nn.HardTanh(1, -1) end, 'max_value')
      check.fails(function() nn.RReLU(0.5, 0.25) end, 'lower')
      check.fails(function() nn.Dropout(1) end, 'illegal percentage')
      tester:assert(not nn.LeakyReLU(-1, true).inplace, 'a negative slope cannot work in place')
   end

   function suite.PReLU()
      local module = nn.PReLU(3)
      module.weight = torch.Tensor{{1, 0}, {2, 0}, {3, 0}}:select(2, 1)
      check.forward(module, torch.Tensor{{-1, -1, -1}, {1, -2, 1}}, {{-1, -2, -3}, {1, -4, 1}})
      check.fails(function() module:forward(torch.ones(2, 4)) end, 'Wrong number of input planes')
      check.module(nn.PReLU(), sample(), {batch = true})
      check.module(nn.PReLU(4), sample(), {batch = true})
      check.module(nn.PReLU(2), sample():view(2, 2, 3))
   end

   function suite.GatedLinearUnit()
      check.forward(nn.GatedLinearUnit(), torch.Tensor{4, 6, 0, 0}, {2, 3})
      check.module(nn.GatedLinearUnit(), sample(), {batch = true})
      check.module(nn.GatedLinearUnit(1), torch.randn(4, 3, 2))
      check.fails(function() nn.GatedLinearUnit(1):forward(sample()) end, 'must be even')
      check.fails(function() nn.GatedLinearUnit(3):forward(sample()) end, 'out of range')
   end

   local logs = {0, math.log(3)}
   local softMaxes = {
      SoftMax = {0.25, 0.75}, SpatialSoftMax = {0.25, 0.75}, SoftMin = {0.75, 0.25},
      LogSoftMax = {math.log(0.25), math.log(0.75)}, SpatialLogSoftMax = {math.log(0.25), math.log(0.75)},
   }
   for name, want in pairs(softMaxes) do
      suite[name] = function()
         check.forward(nn[name](), torch.Tensor(logs), want)
         check.module(nn[name](), torch.randn(3, 5), {batch = true})
         check.module(nn[name](), torch.randn(2, 3, 2, 2), {batch = true})
         check.fails(function() nn[name]():forward(torch.ones(1, 1, 1, 1, 2)) end, '1D, 2D, 3D or 4D')
      end
   end

   function suite.SoftMaxOfALongFloatRow()
      local output = nn.SoftMax():float():forward(torch.FloatTensor(1e6):uniform())
      check.close(output:sum(), 1, 1e-6)
   end

   local function seeded(call)
      torch.manualSeed(5)
      return call()
   end

   function suite.Dropout()
      local input, gradOutput = torch.randn(6, 7), torch.randn(6, 7)
      local mask = seeded(function() return input:clone():bernoulli(0.75) end)
      for _, v1 in ipairs{false, true} do
         for _, inPlace in ipairs{false, true} do
            local module, x, scaled = nn.Dropout(0.25, v1, inPlace), input:clone(), mask / (v1 and 1 or 0.75)
            check.close(seeded(function() return module:forward(x) end), torch.cmul(input, scaled))
            check.close(module:backward(x, gradOutput:clone()), torch.cmul(gradOutput, scaled))
            tester:asserteq(module.output:isSetTo(x), inPlace)
            module:evaluate()
            check.forward(module, input:clone(), input * (v1 and 0.75 or 1))
            check.close(module:backward(x, gradOutput:clone()), gradOutput * (v1 and 0.75 or 1))
         end
      end
      check.module(nn.Dropout(0.25), input)
      check.forward(nn.Dropout(0), input, input)

      local always = nn.Dropout(0.25, true, false, true)
      always:evaluate()
      check.close(seeded(function() return always:forward(input) end), torch.cmul(input, mask))
   end

   for name, sizes in pairs{SpatialDropout = {3, 4, 2, 2}, VolumetricDropout = {3, 4, 2, 1, 2}} do
      suite[name] = function()
         local module, input = nn[name](0.25), torch.randn(unpack(sizes))
         local mask = seeded(function() return torch.Tensor(12, 1):bernoulli(0.75):expand(12, 4) end)
         check.close(seeded(function() return module:forward(input) end), torch.cmul(input, mask))
         check.module(module, input)
         check.module(module, input[1])
         check.fails(function() module:forward(input[1][1]) end, 'input must be')
         module:evaluate()
         check.forward(module, input, input * 0.75)
         check.fails(function() module:backward(input, input) end, 'only defined while training')
      end
   end

   function suite.RReLU()
      local module, input = nn.RReLU(0.25, 0.75), torch.Tensor{-1, 2, -4}
      local slopes = seeded(function() return {torch.uniform(0.25, 0.75), torch.uniform(0.25, 0.75)} end)
      check.close(seeded(function() return module:forward(input) end), {-slopes[1], 2, -4 * slopes[2]})
      check.module(module, sample())
      module:evaluate()
      check.forward(module, input, {-0.5, 2, -2})
      check.module(module, sample(), {batch = true})
   end
end
