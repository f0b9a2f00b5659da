-- Generators and distributions. Draws are checked against the generator's raw words, or by their moments.
local support = require 'torch.test.support.tensors'

local each = support.each

-- The first outputs of MT19937 for the seed 5489, as its authors publish them.
local SEED, WORDS = 5489, {3499211612, 581869302, 3890346734, 3586334585}

local function seeded()
   local generator = torch.Generator.new()
   torch.manualSeed(generator, SEED)
   return generator
end

local function fromWords(f) return support.across(f, WORDS) end
local function fromUniforms(f) return fromWords(function(word) return f(word / 2 ^ 32) end) end

return function(suite, tester)
   local check = support.checks(tester)

   -- The draws one at a time and into tensors, from the default generator and from one of their own.
   local function draws(types, name, want, ...)
      local generator, numbers = seeded(), {}
      for i = 1, #want do numbers[i] = torch[name](generator, ...) end
      check.same(numbers, want, name, 'Double')
      torch.manualSeed(SEED)
      check.same(torch[name](...), want[1], name, 'Double')
      for _, typeName in ipairs(types) do
         local x = torch[typeName .. 'Tensor'](#want)
         torch.manualSeed(SEED)
         check.same(x[name](x, ...), want, name)
         check.same(torch[name](x:zero(), seeded(), ...), want, name)
      end
   end

   function suite.randomIntegers()
      draws({}, 'random', WORDS)
      check.same(torch.LongTensor(4):random(seeded()), fromWords(function(word) return word end))
      draws(support.all, 'random', fromWords(function(word) return word % 10 + 1 end), 10)
      draws(support.all, 'random', fromWords(function(word) return word % 7 + 3 end), 3, 9)
      check.fails('upper bound', torch.random, 0)
      check.fails('upper bound', torch.random, torch.Tensor(1), 3, 2)
      draws(support.all, 'bernoulli', {0, 1, 0, 0})
      draws(support.all, 'bernoulli', {1, 1, 0, 1}, 0.85)
      draws(support.all, 'geometric', fromUniforms(function(u) return math.floor(math.log(1 - u, 0.5)) + 1 end), 0.5)
   end

   function suite.randomBernoulliWithATensorOfProbabilities()
      each(support.all, function(T)
         for _, P in ipairs{torch.FloatTensor, torch.DoubleTensor} do
            check.same(T(4):bernoulli(seeded(), P{0.9, 0.1, 1, 0}), {1, 0, 1, 0})
         end
      end)
   end

   function suite.randomContinuousDistributions()
      local floating = support.floating
      draws(floating, 'uniform', fromUniforms(tonumber))
      draws(floating, 'uniform', fromUniforms(function(u) return 2 + 4 * u end), 2, 6)
      draws(floating, 'exponential', fromUniforms(function(u) return -math.log(1 - u) / 2 end), 2)
      draws(floating, 'cauchy', fromUniforms(function(u) return 1 + 2 * math.tan(math.pi * (u - 0.5)) end), 1, 2)

      local u = fromUniforms(tonumber)
      local radius, angle = math.sqrt(-2 * math.log(1 - u[2])), 2 * math.pi * u[1]
      local normals = {radius * math.cos(angle), radius * math.sin(angle)}
      draws(floating, 'normal', normals)
      draws(floating, 'normal', support.across(function(z) return 3 + 2 * z end, normals), 3, 2)
      draws(floating, 'logNormal', support.across(function(z) return math.exp(1 + 2 * z) end, normals))
      each(floating, function(T)
         check.same(T():rand(seeded(), 1, 4), {u})
         check.same(T():randn(seeded(), torch.LongStorage{2}), normals)
      end)
      torch.manualSeed(SEED)
      check.same(torch.rand(4), u)
      check.same(torch.randn(seeded(), 2), normals)
   end

   function suite.randomPermutations()
      local want = {1, 2, 3, 4, 5}
      for i, word in ipairs(WORDS) do
         local other = i + word % (6 - i)
         want[i], want[other] = want[other], want[i]
      end
      check.same(torch.randperm(seeded(), 5), want)
      each(support.all, function(T) check.same(T():randperm(seeded(), 5), want) end)
   end

   function suite.randomMultinomial()
      each(support.floating, function(T)
         local weights = T{1, 0, 6, 1}
         check.same(torch.multinomial(seeded(), weights, 4, true), {3, 3, 4, 3})
         check.same(T.multinomial(torch.LongTensor(), weights, 3):sort(), {1, 3, 4})
         check.same(torch.multinomial(T{{0, 1}, {1, 0}}, 1), {{2}, {1}})
      end)
   end

   function suite.randomAliasTableCanBeUsedAgain()
      each(support.floating, function(T)
         local probabilities, count = {0.125, 0.25, 0.625}, 20000
         local aliases, thresholds = torch.multinomialAliasSetup_(T(probabilities))
         for _ = 1, 2 do
            local drawn = T.multinomialAlias_(torch.LongTensor(count), aliases, thresholds)
            for class, probability in ipairs(probabilities) do
               tester:assertalmosteq(drawn:eq(class):sum() / count, probability, 0.02)
            end
         end
         check.same(T.multinomialAliasSetup_(T(probabilities), torch.LongTensor(), T()), aliases)
      end)
      local state = torch.multinomialAliasSetup(torch.Tensor{0.5, 0.5})
      tester:assertle(torch.multinomialAlias(torch.LongTensor(9), state):max(), 2)
      check.fails('does not implement', torch.multinomialAlias_, torch.LongTensor(1), state[1], state[2])
   end

   function suite.generatorSeeds()
      local generator = seeded()
      tester:asserteq(torch.initialSeed(generator), SEED)
      tester:asserteq(torch.seed(generator), torch.initialSeed(generator))
      torch.manualSeed(12)
      tester:asserteq(torch.initialSeed(), 12)
      tester:asserteq(torch.initialSeed(torch._gen), 12)
   end

   function suite.generatorStateIsSavedAndRestored()
      local generator = seeded()
      torch.random(generator)
      local state, copy = torch.getRNGState(generator), torch.deserialize(torch.serialize(generator))
      torch.setRNGState(state)
      check.same({torch.random(), torch.random(copy), torch.random(generator)}, {WORDS[2], WORDS[2], WORDS[2]})
      check.is(torch.getRNGState(state), state)
      torch.setRNGState(generator, state)
      check.same(torch.random(generator), WORDS[3])
      check.fails('', torch.setRNGState, torch.ByteTensor(3):zero())
   end

   function suite.generatorRefusesDamagedState()
      local generator, file = seeded(), torch.MemoryFile():binary()
      file:writeByte(torch.ByteStorage(torch.getRNGState():nElement()):fill(255))
      check.fails('invalid generator', generator.read, generator, file:seek(1))
      check.same(torch.random(generator), WORDS[1])
   end
end
