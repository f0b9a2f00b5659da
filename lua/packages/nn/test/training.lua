-- The trainer, the Jacobian checks and the diagonal Hessian.
local capture = require 'nn.test.support.capture'

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   local function newTrainer(module, examples)
      function examples.size() return #examples end
      local trainer = nn.StochasticGradient(module, nn.MSECriterion())
      return trainer, function() return capture(function() trainer:train(examples) end) end
   end

   function suite.StochasticGradientFitsALine()
      local module = nn.Linear(1, 1)
      local trainer, train = newTrainer(module, {{T{-1}, T{-1}}, {T{0}, T{1}}, {T{1}, T{3}}})
      trainer.learningRate, trainer.maxIteration = 0.2, 60
      tester:asserteq(select(2, train():gsub('current error', '')), 60)
      check.close({module.weight[1][1], module.bias[1]}, {2, 1}, 1e-8)
   end

   function suite.StochasticGradientSchedule()
      local module, seen = nn.Add(1), {}
      module.bias:zero()
      local trainer, train = newTrainer(module, {{T{0}, T{1}}})
      trainer.learningRate, trainer.learningRateDecay, trainer.maxIteration = 0.25, 0.5, 2
      trainer.shuffleIndices, trainer.verbose = false, false
      function trainer.hookExample() seen[#seen + 1] = module.bias[1] end
      function trainer.hookIteration(_, epoch, loss) seen[#seen + 1] = {epoch, loss} end
      tester:assert(not train():find('current error'))
      check.close(seen, {0.5, {1, 1}, 0.625, {2, 0.25}})
   end

   function suite.JacobianOfALinearMap()
      local module, input, J = nn.Linear(3, 2), torch.randn(3, 2):select(2, 1), nn.Jacobian
      check.close(J.forward(module, input), module.weight:t(), 1e-8)
      check.close(J.backward(module, input), module.weight:t())
      check.close(J.backward(module, input, module.bias, module.gradBias), torch.eye(2))
      local gaps = J.testAllUpdate(module, input, 'weight', 'gradWeight')
      gaps[1] = J.testJacobian(module, input)
      gaps[2] = J.testJacobianParameters(module, input, module.weight, module.gradWeight)
      gaps[3] = J.testJacobianUpdateParameters(module, input, module.weight)
      gaps[4], gaps[5] = J.testIO(module, input)
      for name, gap in pairs(gaps) do tester:assertlt(gap, 1e-8, tostring(name)) end
   end

   function suite.JacobianFindsMistakes()
      tester:assertgt(nn.Jacobian.testJacobian(nn.GradientReversal(), T(2)), 1.9)
      local module = nn.Mul()
      module.accUpdateGradParameters = function() end
      tester:assertgt(nn.Jacobian.testJacobianUpdateParameters(module, T(2), module.weight, 1, 2), 0.9)
      local errors = nn.Jacobian.testAllUpdate(module, torch.ones(4), 'weight', 'gradWeight')
      tester:assert(errors.accGradParameters < 1e-12 and errors['accUpdateGradParameters [shared]'] > 1e-3)
   end

   function suite.SparseJacobianVariesOnlyTheValues()
      local module, entries = nn.Sequential():add(nn.Select(2, 2)):add(nn.Power(2)), T{{7, 1}, {9, 3}}
      check.close(nn.SparseJacobian.forward(module, entries), {{2, 0}, {0, 6}}, 1e-8)
      tester:assertlt(nn.SparseJacobian.testJacobian(module, entries), 1e-8)
      check.close(entries:select(2, 1), {7, 9})
   end

   function suite.HessianOfLinearModules()
      nn.hessian.enable()
      for module, input in pairs{[nn.Linear(3, 2)] = T(2, 3), [nn.SpatialConvolution(2, 2, 2, 3)] = T(2, 4, 3)} do
         for _, part in ipairs{'Input', 'Weight', 'Bias'} do
            tester:assertlt(nn.Jacobian['testDiagHessian' .. part](module, input), 1e-10, part)
         end
      end
   end

   function suite.HessianOfANetwork()
      nn.hessian.enable()
      local linear = nn.Linear(2, 1, false)
      linear.weight:copy(T{2, 3})
      local network, input = nn.Sequential():add(nn.Reshape(2)):add(linear):add(nn.Square()), T{{1}, {2}}
      network:initDiagHessianParameters()
      local curvatures = select(3, network:getParameters())
      local top = nn.MSECriterion():updateDiagHessianInput(network:forward(input), T{0})
      -- The loss has curvature 2, and the square has slope 16.
      check.close(network:updateDiagHessianInput(input, top), {{512 * 4}, {512 * 9}})
      network:accDiagHessianParameters(input, top)
      check.close({curvatures, linear.weight, linear.output}, {T{512, 512 * 4}, T{{2, 3}}, T{8}})
      check.close(nn.L1Cost():updateDiagHessianInput(T{-2, 0}), {1, 0})
      check.fails(function() nn.Exp():updateDiagHessianInput(input, input) end, 'undefined')
   end
end
