local capture = require 'nn.test.support.capture'

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   local function filled(container, ...)
      for _, module in ipairs{...} do container:add(module) end
      return container
   end

   function suite.Sequential()
      local network = filled(nn.Sequential(), nn.AddConstant(1), nn.MulConstant(2))
      check.forward(network, T{1}, {4})
      network:insert(nn.Power(2), 1)
      network:remove()
      check.forward(network, T{3}, {10})
      tester:asserteq(network:size(), 2)
      check.fails(function() network:insert(nn.Exp(), 4) end, 'out of range')
      check.fails(function() network:remove(3) end, 'out of range')
      check.fails(function() network:add(nil) end, 'expected a module')
      check.module(filled(nn.Sequential(), nn.Linear(3, 4), nn.SoftSign(), nn.CMul(4)), torch.randn(2, 3),
                   {batch = true})
   end

   function suite.ContainerErrorsNameTheModule()
      local inner = filled(nn.ConcatTable(), nn.Identity(), nn.Identity(), nn.CMul(4))
      local network = filled(nn.Sequential(), nn.Identity(), inner)
      local _, message = pcall(network.forward, network, torch.ones(3))
      tester:asserteq(message:find('\nIn 2 module of nn.Sequential:\nIn 3 module of nn.ConcatTable:\nnn.CMul: size'), 1)
      tester:asserteq(select(2, message:gsub('stack traceback', '')), 1)

      local token = {}
      inner:get(1).updateOutput = function() error(token) end
      tester:assert(select(2, pcall(network.forward, network, torch.ones(3))) == token)
   end

   function suite.ContainerDescriptions()
      local branches = filled(nn.ConcatTable(), nn.Sequential():add(nn.Exp()), nn.Bottle(nn.Log()))
      tester:asserteq(tostring(nn.Sequential():add(branches):add(nn.MapTable(nn.View(2, -1)))), table.concat({
         'nn.Sequential {',
         '  [input -> (1) -> (2) -> output]',
         '  (1): nn.ConcatTable {',
         '    input',
         '      |`-> (1): nn.Sequential {',
         '      |      [input -> (1) -> output]',
         '      |      (1): nn.Exp',
         '      |    }',
         '       `-> (2): nn.Bottle @ nn.Log',
         '       ... -> output',
         '  }',
         '  (2): nn.MapTable {',
         '    nn.View(2, -1)',
         '  }',
         '}'}, '\n'))
   end

   function suite.Concat()
      check.forward(filled(nn.Concat(2), nn.Identity(), nn.Narrow(2, 2)), T{{1, 2}, {3, 4}}, {{1, 2, 2}, {3, 4, 4}})
      check.module(filled(nn.Concat(2), nn.Linear(3, 2), nn.Exp(), nn.CMul(3)), torch.randn(2, 3))
      check.module(filled(nn.Concat(1), nn.CMulTable(), nn.CSubTable()), {torch.randn(3), torch.randn(3)})
      check.fails(function() filled(nn.Concat(1), nn.Identity(), nn.Narrow(2, 1)):forward(T(2, 2)) end, 'piece 2')
   end

   function suite.ConcatSkipsBranchesWithoutGradient()
      local network, input = filled(nn.Concat(1), nn.CMul(2), nn.MulConstant(3)), T{1, 2}
      network:get(1).gradInput = nil
      check.close(select(2, network(input, T{5, 6, 1, 2})), {3, 6})
      network:get(2).gradInput = nil
      check.close(select(2, network(input, T{5, 6, 1, 2})), {0, 0})
   end

   function suite.DepthConcat()
      local network = filled(nn.DepthConcat(1), nn.Narrow(2, 1), nn.Identity())
      check.forward(network, T{{1, 2, 3, 4}}, {{0, 1, 0, 0}, {1, 2, 3, 4}})
      check.module(network:add(nn.Linear(4, 2)), torch.randn(2, 4))
   end

   function suite.Parallel()
      local network = filled(nn.Parallel(2, 1), nn.MulConstant(2), nn.Sum())
      check.forward(network, T{{1, 2}, {3, 4}}, {2, 6, 6})
      check.fails(function() network:forward(T(2, 3)) end, '3 slices')
      check.module(filled(nn.Parallel(1, 1), nn.Linear(3, 2), nn.CMul(3)), torch.randn(2, 3))
   end

   function suite.ConcatTable()
      check.forward(filled(nn.ConcatTable(), nn.Identity(), nn.Sum()), T{1, 2}, {T{1, 2}, T{3}})
      check.module(filled(nn.ConcatTable(), nn.Linear(3, 2), nn.Identity()), torch.randn(2, 3), {batch = true})
      local network = filled(nn.ConcatTable(), nn.FlattenTable(), nn.SelectTable(2))
      check.module(network, {torch.randn(2), {torch.randn(3), torch.randn(1)}})
      network({T{1}, T{2}, T{3}}, {{T{1}, T{1}, T{1}}, T{1}})
      check.close(select(2, network({T{1}, T{2}}, {{T{1}, T{2}}, T{3}})), {T{1}, T{5}})
   end

   function suite.ParallelTable()
      check.forward(filled(nn.ParallelTable(), nn.Sum(), nn.MulConstant(2)), {T{1, 2}, T{3}}, {T{3}, T{6}})
      check.module(filled(nn.ParallelTable(), nn.Linear(3, 2), nn.Exp()), {torch.randn(2, 3), torch.randn(2, 4)},
                   {batch = true})
   end

   function suite.MapTable()
      for _, shared in ipairs{true, false} do
         local map = nn.MapTable(nn.Mul(), shared)
         map:get(1).weight:fill(2)
         check.forward(map, {T{1}, T{2, 3}}, {T{2}, T{4, 6}})
         map:zeroGradParameters()
         check.close(map:backward({T{1}, T{2, 3}}, {T{1}, T{1, 1}}), {T{2}, T{2, 2}})
         map:updateParameters(1)
         check.close({map:get(1).weight[1], map:get(2).weight[1]}, shared and {-4, -4} or {1, -3})
         tester:asserteq(#select(2, map({T{1}}, {T{1}})), 1)
         map:resize(4)
         tester:asserteq(map:size(), 4)
         tester:asserteq(map:clearState():size(), 1)
         check.fails(function() map:add(nn.Exp()) end, 'single module')
      end
      check.module(nn.MapTable(nn.SoftSign()), {torch.randn(2), torch.randn(3)})
   end

   function suite.Decorator()
      check.module(nn.Decorator(nn.Linear(3, 2)), torch.randn(3))
      local class = {}
      nn.Decorator.decorate(class)
      check.close(class.updateOutput({modules = {nn.Sum()}}, T{1, 2}), {3})
   end

   function suite.Bottle()
      local linear, input = nn.Linear(3, 2), torch.randn(2, 4, 3)
      check.forward(nn.Bottle(linear), input, linear:clone():forward(input:view(8, 3)):view(2, 4, 2))
      check.module(nn.Bottle(linear:clearState()), input, {batch = true})
      check.forward(nn.Bottle(nn.Sum(2), 2, 1), input, input:sum(3):view(2, 4))
      check.module(nn.Bottle(nn.Sum(2), 2, 1), input)
      check.fails(function() nn.Bottle(nn.Sum(2)):forward(input) end, 'expected 2 output dimensions')
   end

   function suite.DontCast()
      local inner = nn.ParallelTable():add(nn.Mul()):float()
      inner:get(1).weight:fill(2)
      local module = nn.DontCast(inner, true)
      for _, tensorType in ipairs{'torch.DoubleTensor', 'torch.FloatTensor', 'torch.DoubleTensor'} do
         module:type(tensorType):clearState():zeroGradParameters()
         local output, gradInput = module({T{3}:type(tensorType)}, {T{5}:type(tensorType)})
         check.close({output, gradInput, inner:get(1).gradWeight}, {{T{6}}, {T{10}}, T{15}})
         check.close({output[1]:type(), gradInput[1]:type(), module:type(), inner:type()},
                     {tensorType, tensorType, tensorType, 'torch.FloatTensor'})
      end
      check.fails(function() nn.DontCast(nn.ZipTable(), true) end, 'argument 4')
   end

   function suite.NaN()
      local module = nn.NaN(nn.CMul(1), 'gain')
      check.module(module, torch.randn(1))
      check.fails(function() module(T{0 / 0}) end, 'NaN found in input of module :\nnn.NaN(gain) @ nn.CMul')
      check.fails(function() module(T{1}, T{0 / 0}) end, 'in gradOutput')
      module:get(1).gradWeight:fill(0 / 0)
      check.fails(function() module(T{1}, T{1}) end, 'in gradParameters')
      module:get(1).weight:fill(0 / 0)
      check.fails(function() module(T{1}) end, 'in parameters')
      check.fails(function() nn.NaN(nn.Log())(T{-1}) end, 'in output')
   end

   function suite.Profile()
      local module = nn.Profile(nn.Exp(), 2, 'growth'):clone()
      local printed = capture(function()
         for _ = 1, 3 do check.close(select(2, module(T{0}, T{2})), {2}) end
      end)
      tester:asserteq(printed:gsub('%d%.%d+', 'T'),
                      'growth took T seconds for 2 forward passes\ngrowth took T seconds for 2 backward passes')
   end

   function suite.GPUWithCpuTensors()
      local module = nn.GPU(nn.Linear(3, 2), 2)
      check.module(module, torch.randn(2, 3))
      tester:asserteq(tostring(module), 'nn.GPU(2) @ nn.Linear(3 -> 2)')
      check.fails(function() nn.GPU(nn.Exp()) end, 'argument 2')
   end

   function suite.Convert()
      local images = torch.randn(2, 3, 4, 5)
      check.forward(nn.Convert('bchw', 'hwbc'), images, images:permute(3, 4, 1, 2))
      check.forward(nn.Convert('chwb', 'bf'), images, images:transpose(1, 4):contiguous():view(5, 24))
      check.forward(nn.Convert('chw', 'f'), images[1], images[1]:view(60))
      check.forward(nn.Convert('bt', 'b'), T{{1, 2}, {3, 4}}, {1, 3})
      check.forward(nn.Convert('b', 'bt'), T{1, 2}, {{1}, {2}})
      tester:asserteq(nn.Convert():forward(torch.ByteTensor{1}):type(), 'torch.DoubleTensor')
      check.module(nn.Convert('chw', 'hwc'), torch.randn(2, 2, 3, 2), {batch = true})
      check.fails(function() nn.Convert('bf', 'b'):forward(T(2, 2)) end, 'cannot convert')
      check.fails(function() nn.Convert('bf', 'bchw'):forward(T(2, 2)) end, 'cannot convert')
   end

   function suite.Maxout()
      local module, input = nn.Maxout(3, 2, 4), torch.randn(5, 3)
      check.forward(module:clone(), input, module:get(1):clone():forward(input):view(5, 4, 2):max(2):view(5, 2))
      check.module(module, input, {batch = true, half = false})
   end

   function suite.LayerNormalization()
      local rows = nn.LayerNormalization(4, 0.5):forward(torch.randn(3, 4):mul(3):add(7))
      check.close({rows:mean(2), rows:std(2, true)}, {T(3, 1):fill(0.5), T(3, 1):fill(1)}, 1e-8)
      check.module(nn.LayerNormalization(4), torch.randn(3, 4), {batch = true})
      tester:asserteq(#nn.LayerNormalization(4, nil, nil, false):parameters(), 0)
   end

   function suite.CReLU()
      check.forward(nn.CReLU(2), T{{1, -2}}, {{1, 0}, {0, 2}})
      check.module(nn.CReLU(2), torch.randn(2, 3, 2), {batch = true})
      check.module(nn.CReLU(1, true), torch.randn(2, 3))
   end
end
