-- The convolutions beyond Torch7.

local T, L = torch.DoubleTensor, torch.LongTensor

local function timeFirst(suite, tester, check)
   function suite.TemporalConvolutionTBC()
      local module = nn.TemporalConvolutionTBC(1, 1, 2, 1)
      module.weight:copy(T{10, 1})
      module.bias:fill(0.5)
      check.close(module:forward(T{1, 2}:view(2, 1, 1)):view(-1), {1.5, 12.5, 20.5})
      check.module(nn.TemporalConvolutionTBC(3, 4, 3, 1), torch.randn(5, 2, 3))
      check.module(nn.TemporalConvolutionTBC(3, 4, 2):noBias(), torch.randn(5, 2, 3))
      check.gradients(nn.WeightNorm(nn.TemporalConvolutionTBC(3, 4, 3, 2), 3), torch.randn(2, 2, 3))
      check.fails(function() module:forward(torch.ones(2, 1)) end, '3D')
      check.fails(function() nn.TemporalConvolutionTBC(1, 1, 0) end, 'kw')
   end

   function suite.timeFirstEqualsTemporalConvolution()
      local compare = nn.TemporalConvolutionTBC(1, 1, 1):test().checkforwardbackward
      tester:assert(compare())
      for _, typeName in ipairs{'Float', 'Double', 'Half'} do
         tester:assert(compare(5, 9, 70, 33, 4, 2, 'torch.' .. typeName .. 'Tensor'))
      end
   end

   function suite.tablesTBC()
      for _, method in ipairs{'float', 'double', 'half'} do
         local module = nn.TemporalConvolutionTBC(3, 4, 3, 2)
         module[method](module)
         local input = torch.randn(4, 2, 3):typeAs(module.weight)
         local gradOutput = module:forward(input):clone()
         module:backward(input, gradOutput, 0.5)
         local got = {}
         for _, field in ipairs{'output', 'gradInput', 'gradWeight', 'gradBias'} do
            got[field] = module[field]:clone():zero()
         end
         input.TBC.updateOutput(got.output:cdata(), input:cdata(), module.weight:cdata(), module.bias:cdata())
         input.TBC.updateGradInput(gradOutput:cdata(), got.gradInput:cdata(), module.weight:cdata())
         input.TBC.accGradParameters(input:cdata(), gradOutput:cdata(), got.gradWeight:cdata(), got.gradBias:cdata(),
                                     0.5)
         for field, tensor in pairs(got) do check.close(tensor, module[field], 0, field) end
      end
   end
end

local function flattened(suite, tester, check)
   for name, case in pairs{Lateral = {{2, 3}, 1, 1}, Horizontal = {{2, 2, 3}, 3, 1}, Vertical = {{2, 2, 3}, 1, 3}} do
      suite[name .. 'Convolution'] = function()
         local module, input = nn[name .. 'Convolution'](unpack(case[1])), torch.randn(2, 2, 4, 5)
         local connections = name == 'Lateral' and nn.tables.full(2, 3) or nn.tables.oneToOne(2)
         local reference = nn.SpatialConvolutionMap(connections, case[2], case[3])
         reference.weight:copy(module.weight)
         reference.bias:copy(module.bias)
         check.forward(module, input, reference:forward(input))
         check.module(module, input, {batch = true})
         tester:assertle(torch.abs(module.weight):max(), 1 / math.sqrt(2))
         if name ~= 'Lateral' then check.fails(function() nn[name .. 'Convolution'](2, 3, 3) end, 'nOutputPlane') end
      end
   end
end

local function locallyConnected(suite, tester, check)
   local function made(options)
      torch.manualSeed(5)
      return nn.LocallyConnected1D(8, 2, 3, 3, 2, options)
   end

   function suite.LocallyConnected1D()
      local options = {initWeight = T{{{1, 2}}, {{3, 4}}}, initBias = T{{10}, {20}}}
      local module = nn.LocallyConnected1D(3, 1, 1, 2, 1, options)
      check.forward(module, T{{1}, {2}, {3}}, {{15}, {38}})
      check.module(made(), torch.randn(2, 8, 2), {batch = true})
      check.fails(function() made():forward(torch.ones(7, 2)) end, 'size mismatch')
      check.fails(function() nn.LocallyConnected1D(2, 1, 1, 3) end, 'nInputFrame')
   end

   function suite.locallyConnectedInitialTensors()
      local weight, gradBias = torch.ones(3, 3, 6):float(), torch.ones(3, 3):float()
      local module = made{initWeight = weight, initGradBias = gradBias}
      local bias, input = module.bias:clone(), torch.ones(8, 2):float()
      module:backward(input, module:forward(input))
      module:reset()
      tester:assert(rawequal(module.weight, weight) and rawequal(module.gradBias, gradBias))
      tester:eq({weight:min(), weight:max(), gradBias:norm(), module.gradWeight:norm()}, {1, 1, 0, 0})
      tester:assert(not module.bias:equal(bias))
      check.fails(function() made{initBias = torch.ones(3)} end, 'initBias')
   end

   function suite.locallyConnectedGradientOptions()
      local plain, input = made(), torch.randn(2, 8, 2)
      local module = made{propagateBack = false, scaleW = 2, scaleB = 3, wRegularizer = {l1 = 0.5, l2 = 0.25},
                          bRegularizer = {l2 = 4}}
      local gradOutput = plain:forward(input):clone()
      plain:backward(input, gradOutput)
      module:forward(input)
      tester:eq(module:backward(input, gradOutput, 0.5):nElement(), 0)
      check.close(module.gradWeight, plain.gradWeight + torch.sign(plain.weight) * 0.5 + plain.weight * 0.25)
      check.close(module.gradBias, (plain.gradBias + plain.bias * 4) * 1.5)
      check.updates(module, input)
   end
end

local function sparseBlocks(suite, tester, check)
   local function blocks(...)
      local columns = {}
      for i, width in ipairs{...} do
         columns[i] = {teValue = torch.randn(i % 2 + 1, width, 2), teRowIdx = torch.range(L(), i, i + i % 2)}
      end
      return {nBatchSize = 9 + #columns, taData = columns}
   end

   function suite.SparseBlockTemporalConvolution()
      local module, reference = nn.SparseBlockTemporalConvolution(2, 3, 3, 2), nn.TemporalConvolution(2, 3, 3, 2)
      reference:noBias().weight:copy(module.weight)
      for _, input in ipairs{blocks(3, 8, 5, 4), blocks(6, 6), blocks(), blocks(20000, 4), blocks(4)} do
         local output = module:forward(input)
         local gradInput = module:backward(input, output, 0.5)
         tester:eq({#output.taData, output.nBatchSize}, {#input.taData, input.nBatchSize})
         tester:eq({#gradInput.taData, gradInput.nBatchSize}, {#input.taData, input.nBatchSize})
         for i, column in ipairs(input.taData) do
            check.close(output.taData[i], {teValue = reference:forward(column.teValue), teRowIdx = column.teRowIdx})
            reference:backward(column.teValue, reference.output, 0.5)
            check.close(gradInput.taData[i], {teValue = reference.gradInput, teRowIdx = column.teRowIdx})
         end
         check.close(module.gradWeight, reference.gradWeight)
      end
      for _, name in ipairs{'updates', 'strided', 'save', 'clone', 'clearState'} do
         check[name](module, blocks(3, 6))
      end
   end

   function suite.sparseBlocksPassNarrowColumns()
      local module, first = nn.SparseBlockTemporalConvolution(2, 3, 3, 1, true), blocks(2, 1)
      local before = torch.deserialize(torch.serialize(first))
      check.close(module:forward(first), before, 0)
      check.close(module:backward(first, first), before, 0)
      tester:eq(module.gradWeight:norm(), 0)
      local second = blocks(5, 2)
      module:backward(second, module:forward(second))
      check.close(module.output.taData[2], second.taData[2], 0)
      module:clearState()
      check.close(first, before, 0)
   end

   function suite.sparseBlocksConvertOnlyValues()
      for _, method in ipairs{'float', 'half'} do
         local module, input = nn.SparseBlockTemporalConvolution(2, 3, 2), blocks(3, 4)
         local want = torch.deserialize(torch.serialize(module:forward(input)))
         module[method](module)
         tester:eq(module.output.taData[1].teRowIdx:type(), 'torch.LongTensor')
         for _, column in ipairs(input.taData) do column.teValue = column.teValue:typeAs(module.weight) end
         check.close(module:forward(input), want, method == 'half' and 4e-3 or 1e-6)
      end
   end

   function suite.sparseBlocksRefuseBadColumns()
      local module, input = nn.SparseBlockTemporalConvolution(2, 3, 3), blocks(3, 4)
      check.fails(function() module:forward(torch.ones(2)) end, 'taData')
      check.fails(function() module:forward(blocks(3, 2)) end, 'column 2')
      check.fails(function() module:backward(input, blocks(3)) end, 'gradOutput')
      check.fails(function() module:accGradParameters(input, input) end, 'column 1 of gradOutput')
      input.taData[2].teValue = torch.ones(1, 4, 3)
      check.fails(function() module:forward(input) end, 'column 2')
      input.taData[2].teValue = torch.ones(1, 4, 2):float()
      check.fails(function() module:forward(input) end, 'column 2')
      input.taData[1].teRowIdx, input.taData[2] = L(5), nil
      check.fails(function() module:forward(input) end, 'teRowIdx')
   end
end

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   timeFirst(suite, tester, check)
   flattened(suite, tester, check)
   locallyConnected(suite, tester, check)
   sparseBlocks(suite, tester, check)
end
