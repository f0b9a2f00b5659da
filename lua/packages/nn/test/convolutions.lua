-- The convolution classes of Torch7. The C layer tests compare their values with the definitions.

local T = torch.DoubleTensor

local function unit(module)
   module.weight:fill(1)
   if module.bias then module.bias:zero() end
   return module
end

-- For each class: its arguments, the size of a batch of inputs and of outputs, and its description.
local samples = {
   TemporalConvolution = {{3, 4, 3, 2}, {2, 8, 3}, {2, 3, 4}, ''},
   TemporalRowConvolution = {{3, 2, 2}, {2, 7, 3}, {2, 3, 3}, '(3, 2, 2)'},
   SpatialConvolution = {{2, 3, 3, 2, 2, 1, 1, 0}, {2, 2, 4, 5}, {2, 3, 3, 3}, '(2 -> 3, 3x2, 2,1, 1,0)'},
   SpatialConvolutionMM = {{2, 3, 3, 2}, {2, 2, 4, 4}, {2, 3, 3, 2}, '(2 -> 3, 3x2)'},
   SpatialDepthWiseConvolution = {{2, 3, 3, 2, 1, 2, 1}, {2, 2, 3, 4}, {2, 6, 2, 4}, '(2 -> 3, 3x2, 1,2, 1,1)'},
   SpatialConvolutionLocal = {{2, 2, 5, 3, 3, 2, 2, 1, 1, 0}, {2, 2, 3, 5}, {2, 2, 2, 3},
                              '(2 -> 2, 5x3, 3x2, 2,1, 1,0)'},
   SpatialDilatedConvolution = {{2, 3, 3, 2, 1, 1, 0, 0, 2, 3}, {2, 2, 5, 7}, {2, 3, 2, 3}, '(2 -> 3, 3x2, 2,3)'},
   SpatialFullConvolution = {{2, 3, 3, 2, 2, 3, 1, 0, 1, 2}, {2, 2, 2, 3}, {2, 3, 7, 6},
                             '(2 -> 3, 3x2, 2,3, 1,0, 1,2)'},
   VolumetricConvolution = {{2, 2, 2, 3, 1, 1, 2, 1, 0, 1, 0}, {2, 2, 3, 4, 5}, {2, 2, 2, 4, 3},
                            '(2 -> 2, 2x3x1, 1,2,1, 0,1,0)'},
   VolumetricDilatedConvolution = {{2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 2, 3, 1}, {2, 2, 4, 3, 5}, {2, 2, 2, 3, 2},
                                   '(2 -> 2, 2x2x1, 2,3,1)'},
   VolumetricFullConvolution = {{2, 2, 2, 3, 1, 1, 2, 3, 0, 1, 0, 0, 1, 2}, {2, 2, 2, 2, 2}, {2, 2, 3, 6, 4},
                                '(2 -> 2, 2x3x1, 1,2,3, 0,1,0, 0,1,2)'},
   SpatialConvolutionMap = {{T{{1, 2}, {2, 1}, {1, 1}, {2, 3}}, 3, 2, 2, 1}, {2, 2, 3, 5}, {2, 3, 2, 2}, ''},
   SpatialFullConvolutionMap = {{T{{1, 2}, {2, 1}, {1, 1}}, 3, 2, 2, 1}, {2, 2, 2, 3}, {2, 2, 3, 7}, ''},
}

local keepInput = {'TemporalRowConvolution', 'SpatialConvolution', 'SpatialConvolutionMM', 'SpatialConvolutionLocal',
                   'SpatialDepthWiseConvolution', 'VolumetricConvolution'}

local function sample(name)
   return nn[name](unpack(samples[name][1])), torch.randn(unpack(samples[name][2]))
end

local function weightGradient(module, input, gradOutput)
   module:zeroGradParameters()
   module:accGradParameters(input, gradOutput)
   return module.gradWeight:clone()
end

local function everyClass(suite, tester, check)
   for name, case in pairs(samples) do
      suite[name] = function()
         local module, input = sample(name)
         tester:eq(module:forward(input):size():totable(), case[3])
         tester:eq(tostring(module), 'nn.' .. name .. case[4])
         check.module(module, input, {batch = true})
         check.gradients(module:noBias(), input[1])
         module:reset()
         module.gradInput = nil
         tester:assert(module:backward(input, module:forward(input)) == nil)
      end
   end

   function suite.convolutionsRefuseBadShapes()
      for name in pairs(samples) do
         local module, input = sample(name)
         local output = module:forward(input):clone()
         check.fails(function() module:forward(torch.ones(7)) end, 'input')
         local planes = name:find('Temporal') and 3 or 2
         check.fails(function() module:forward(input:narrow(planes, 1, 1)) end, 'size mismatch')
         check.fails(function() module:forward(input:long()) end, 'floating-point')
         check.fails(function() module:updateGradInput(input, output:narrow(1, 1, 1)) end, 'gradOutput')
         check.fails(function() module:accGradParameters(input, output:narrow(3, 1, 1)) end, 'gradOutput')
         check.close(module.output, output, 0, name)
         module.bias = torch.ones(11)
         check.fails(function() module:forward(input) end, 'bias')
         module.dW = 0
         check.fails(function() module:forward(input) end, 'stride')
      end
      local small, wide = torch.ones(1, 2, 2), torch.ones(1, 4, 5)
      check.fails(function() nn.SpatialConvolution(1, 1, 3, 3, 2, 2):forward(small) end, 'too small')
      check.fails(function() nn.TemporalConvolution(1, 1, 3, 2):forward(torch.ones(2, 1)) end, 'too small')
      check.fails(function() nn.SpatialFullConvolution(1, 1, 1, 1, 1, 1, 1):forward(small) end, 'too small')
      check.fails(function() nn.SpatialFullConvolution(1, 1, 3, 3, 2, 2, 0, 0, 2) end, 'adjW')
      check.fails(function() nn.SpatialConvolutionLocal(1, 1, 2, 2, 3, 3) end, 'does not fit')
      check.fails(function() nn.SpatialConvolutionLocal(1, 1, 4, 4, 2, 2, 2, 2):forward(wide) end, 'input')
   end

   function suite.convolutionsTakeTheirOwnResults()
      for _, module in ipairs{nn.SpatialConvolution(2, 2, 2, 2), nn.SpatialFullConvolution(2, 2, 2, 2),
                              nn.SpatialDilatedConvolution(2, 2, 3, 3, 1, 1, 1, 1), nn.TemporalConvolution(4, 4, 2),
                              nn.SpatialConvolutionMap(nn.tables.oneToOne(2), 1, 1)} do
         local first = module:forward(torch.randn(2, 4, 4))
         local want = module:clone():forward(first:clone())
         check.forward(module, first, want)
      end
   end

   function suite.convolutionsDrawWeightThenBias()
      for name, case in pairs(samples) do
         local module = sample(name)
         torch.manualSeed(3)
         module:reset(0.5)
         torch.manualSeed(3)
         local bound = 0.5 * math.sqrt(3)
         check.close(module.weight, module.weight:clone():uniform(-bound, bound), 0, name)
         check.close(module.bias, module.bias:clone():uniform(-bound, bound), 0, name)
         tester:eq(nn[name](unpack(case[1])).gradWeight:abs():max(), 0)
      end
   end
end

local function keptInputs(suite, tester, check)
   function suite.convolutionsSurviveAnOverwrittenInput()
      for _, name in ipairs(keepInput) do
         local module, input = sample(name)
         local gradOutput = module:forward(input):clone():normal()
         local want = weightGradient(module, input, gradOutput)
         check.close(weightGradient(module, input:zero(), gradOutput), want, 0, name)
         tester:assertle(module.finput:nElement(), 3 * input:nElement())
         tester:eq(module.fgradInput:nElement(), 0)
      end
   end

   function suite.convolutionsFallBackOnTheInput()
      for _, name in ipairs(keepInput) do
         local module, input = sample(name)
         local gradOutput = module:forward(input):clone():normal()
         local want = weightGradient(module, input, gradOutput)
         module:forward(input * 2)
         module:evaluate()
         module:forward(input)
         tester:assert(module.finput:storage() == nil, name .. ' keeps an input when evaluating')
         check.close(weightGradient(module, input, gradOutput), want, 1e-12, name .. ' evaluating')
         module.finput = torch.randn(input:size())
         check.close(weightGradient(module, input, gradOutput), want, 1e-12, name .. ' with a foreign finput')
         module:training()
         module:forward(input[1])
         check.close(weightGradient(module, input, gradOutput), want, 1e-12, name .. ' after another size')
      end
   end

   function suite.oldConvolutionCheckpoints()
      local function agrees(module, input, age)
         local old = module:clone()
         age(old)
         local gradOutput = module:forward(input):clone():normal()
         check.forward(old, input, module.output)
         check.close(old:backward(input, gradOutput), module:backward(input, gradOutput))
         check.close(old.gradWeight, module.gradWeight)
      end
      local image = torch.randn(2, 4, 4)
      agrees(nn.SpatialConvolution(2, 3, 3, 2, 1, 1, 1, 1), image, function(old)
         old.padW, old.padH, old.padding = nil, nil, 1
         old.weight, old.gradWeight = old.weight:view(3, 12), old.gradWeight:view(3, 12)
      end)
      agrees(nn.SpatialConvolution(2, 3, 3, 2), image, function(old) old.weight = old.weight:view(3, 2, 3, 2) end)
      agrees(nn.SpatialConvolutionLocal(2, 3, 4, 4, 3, 2), image, function(old)
         old.weight = old.weight:view(2, 3, 2, 3, 3, 2)
      end)
      for _, name in ipairs{'SpatialConvolution', 'SpatialConvolutionMM', 'SpatialFullConvolution'} do
         agrees(nn[name](2, 3, 3, 2), image, function(old)
            old.padW, old.padH, old.adjW, old.adjH = nil, nil, nil, nil
         end)
      end
      agrees(nn.VolumetricFullConvolution(2, 3, 2, 2, 3, 1, 1, 1, 0, 0, 1), torch.randn(2, 2, 3, 2), function(old)
         old.weight, old.gradWeight = old.weight:transpose(1, 2):clone(), old.gradWeight:transpose(1, 2):clone()
         old.pT, old.pW, old.pH = 0, 0, 1
         for _, field in ipairs{'padT', 'padW', 'padH', 'adjT', 'adjW', 'adjH'} do old[field] = nil end
      end)
   end
end

local function particulars(suite, tester, check)
   function suite.rowConvolutionWithFeaturesFirst()
      local module = unit(nn.TemporalRowConvolution(2, 2, 1, true))
      check.forward(module, T{{1, 2, 3}, {4, 5, 6}}, {{3, 5}, {9, 11}})
      check.module(nn.TemporalRowConvolution(3, 2, 2, true), torch.randn(2, 3, 7), {batch = true})
   end

   function suite.depthWiseConvolutionKeepsItsAxes()
      local module, input = unit(nn.SpatialDepthWiseConvolution(1, 1, 2, 2)), torch.range(1, 6):view(1, 2, 3)
      check.forward(module, input, {{{12, 16}}})
      check.close(module:backward(input, torch.ones(1, 1, 2)), {{{1, 2, 1}, {1, 2, 1}}})

      module, input = sample('SpatialDepthWiseConvolution')
      local _, flatGradient = module:getParameters()
      module:backward(input, module:forward(input))
      check.close(flatGradient, torch.cat(module.gradWeight:view(-1), module.gradBias:view(-1)), 0)
   end

   function suite.fullConvolutionsFollowATarget()
      for name, sizes in pairs{SpatialFullConvolution = {5, 6}, VolumetricFullConvolution = {3, 5, 3}} do
         local module, input = sample(name)
         local target = torch.randn(unpack(sizes))
         local output = module:forward{input, target}
         tester:eq({unpack(output:size():totable(), 3)}, sizes)
         check.close(module:backward({input, target}, output)[2], target:clone():zero())
         check.module(module, {input, target})
         tester:eq(module:forward(input):size():totable(), samples[name][3])
         tester:assert(module:backward(input, module.output):isSameSizeAs(input))
      end
   end

   function suite.connectionTables()
      check.close(nn.tables.full(2, 2), {{1, 1}, {2, 1}, {1, 2}, {2, 2}})
      check.close(nn.tables.oneToOne(2), {{1, 1}, {2, 2}})
      local random = nn.tables.random(7, 5, 3):view(5, 3, 2)
      for output = 1, 5 do
         local inputs = random[output]:select(2, 1):sort()
         check.close(random[output]:select(2, 2), {output, output, output})
         tester:assert(1 <= inputs[1] and inputs[1] < inputs[2] and inputs[2] < inputs[3] and inputs[3] <= 7)
      end
      check.fails(function() nn.tables.random(2, 2, 3) end, 'cannot choose')
   end

   function suite.connectionTablesKeepPlanesApart()
      local module = unit(nn.SpatialConvolutionMap(T{{2, 1}, {1, 2}}, 1, 1))
      check.forward(module, T{{{1}}, {{2}}, {{3}}}, {{{2}}, {{1}}})
      tester:eq(module:forward(T{{{math.huge}}, {{2}}}):view(2):totable(), {2, math.huge})
      tester:eq(module:backward(torch.ones(3, 1, 1), T{{{math.huge}}, {{2}}}):view(3):totable(), {2, math.huge, 0})
      module:decayParameters(0.25)
      check.close(module.weight:view(2), {0.75, 0.75})
      for _, plane in ipairs{0, 3, 0 / 0} do
         module.connTable[2][2] = plane
         check.fails(function() module:forward(torch.ones(2, 1, 1)) end, 'row 2 of connTable')
      end
   end
end

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   everyClass(suite, tester, check)
   keptInputs(suite, tester, check)
   particulars(suite, tester, check)
end
