-- Seeds, the generators' state, and the distributions.
local compare = require 'cutorch.test.support.compare'

return function(suite, tester)
   local function draw() return torch.CudaTensor(9):uniform():float() end

   function suite.seeds()
      cutorch.manualSeed(2 ^ 40 + 5)
      tester:eq(cutorch.initialSeed(), 2 ^ 40 + 5)
      local first, state = draw(), cutorch.getRNGState()
      local second = draw()
      tester:ne(first, second)
      cutorch.setRNGState(state)
      tester:eq(draw(), second)
      cutorch.manualSeedAll(2 ^ 40 + 5)
      tester:eq(cutorch.withDevice(cutorch.getDeviceCount(), draw), first)
      for _, reseed in ipairs{cutorch.seed, cutorch.seedAll} do
         local seed = reseed()
         local drawn = draw()
         cutorch.manualSeed(seed)
         tester:eq(draw(), drawn)
      end
   end

   function suite.hostGeneratorIsLeftAlone()
      local state, x = torch.getRNGState(), torch.CudaTensor(9):normal()
      tester:eq(torch.getRNGState(), state)
      compare.fails(tester, 'invalid arguments', x.normal, x, torch.Generator())
   end

   -- Each: the call, then the mean and standard deviation. Four standard errors are allowed.
   local moments = {
      {'uniform', {2, 4}, 3, 3 ^ -0.5}, {'normal', {1, 2}, 1, 2}, {'exponential', {2}, 0.5, 0.5},
      {'bernoulli', {0.2}, 0.2, 0.4}, {'geometric', {0.5}, 2, 2 ^ 0.5},
      {'rand', {4096}, 0.5, 12 ^ -0.5}, {'randn', {4096}, 0, 1},
   }

   function suite.distributions()
      cutorch.manualSeed(1)
      for _, Tensor in ipairs{torch.CudaTensor, torch.CudaDoubleTensor, torch.CudaHalfTensor} do
         for _, case in ipairs(moments) do
            local method, arguments, mean, deviation = unpack(case)
            local x = Tensor[method](Tensor(4096), unpack(arguments)):double()
            tester:eq(x:mean(), mean, 4 * deviation / 64, method)
            tester:eq(x:std(), deviation, 0.1 * deviation, method)
         end
         tester:eq(Tensor(4096):cauchy(3, 1):double():median()[1], 3, 0.1)
         tester:eq(Tensor(4096):logNormal(1, 0.5):double():log():mean(), 1, 2 / 64)
         tester:eq(Tensor(3):bernoulli(torch.CudaTensor{1, 0, 1}):totable(), {1, 0, 1})
      end
   end

   function suite.multinomial()
      cutorch.manualSeed(1)
      local odds = torch.CudaTensor{0, 0.25, 0, 0.75}
      tester:eq(torch.multinomial(odds, 2):sort():totable(), {2, 4})
      local aliased = torch.multinomialAlias(torch.CudaLongTensor(4096), torch.multinomialAliasSetup(odds))
      for _, draws in ipairs{torch.multinomial(odds, 4096, true), aliased} do
         local twos = draws:eq(2):sum()
         tester:eq(twos + draws:eq(4):sum(), 4096)
         tester:eq(twos / 4096, 0.25, 0.03)
      end
   end
end
