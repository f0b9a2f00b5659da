-- Every distribution: the same numbers from the same seed, and the same state afterwards.

local function none() end
local function positive(draw) return draw:number(0.5, 3, 'Double') end
local function probability(draw) return draw:number(0.1, 0.9, 'Double') end
local function locationAndScale(draw)
   if draw:flag() then return draw:number(0.5, 2, 'Double'), positive(draw) end
end

return function(cases)
   ---Draws one number, then fills a tensor twice; from the global generator or from a new one.
   local function distribution(name, types, exact, drawParameters)
      cases.add('random.' .. name, function(draw)
         local x, arguments = draw:tensor(draw:shape()), {drawParameters(draw)}
         if exact then draw.tolerance = 0 end
         if draw:flag() then
            table.insert(arguments, 1, torch.Generator())
            torch.manualSeed(arguments[1], draw:int(1e9))
         end
         local number = torch[name](unpack(arguments))
         return {number, x[name](x, unpack(arguments)):clone(), x[name](x, unpack(arguments))}
      end, {types = types, trials = 2})
   end

   distribution('random', cases.ALL, true, function(draw) return unpack(draw:pick{{}, {draw:int(99)}, {3, 90}}) end)
   distribution('bernoulli', cases.ALL, true, function(draw) return draw:pick{none, probability}(draw) end)
   distribution('geometric', cases.ALL, true, probability)
   distribution('uniform', cases.FLOATING, true, function(draw) return unpack(draw:pick{{}, {-2, positive(draw)}}) end)
   distribution('normal', cases.FLOATING, false, locationAndScale)
   distribution('cauchy', cases.FLOATING, false, locationAndScale)
   distribution('logNormal', cases.FLOATING, false, locationAndScale)
   distribution('exponential', cases.FLOATING, false, positive)

   local calls = cases.calls
   calls('rand randn', cases.FLOATING, function(draw) return unpack(draw:shape()) end)
   calls('randperm', cases.FLOATING, function(draw) return draw:int(100) end)
   calls('multinomial', cases.FLOATING, function(draw)
      local classes = draw:int(9)
      local sizes = draw:pick{{classes}, {draw:int(3), classes}}
      local weights = draw:tensor(sizes, {low = 0.1, contiguous = #sizes == 1}) -- the original ignores that stride
      return weights, draw:int(classes), draw:flag()
   end)
   cases.add('random.bernoulliOfTensor', function(draw)
      local sizes = draw:shape()
      return draw:tensor(sizes):bernoulli(draw:tensor(sizes, {type = draw:pick(cases.FLOATING), low = 0, high = 1}))
   end, {types = cases.ALL})
   cases.add('random.multinomialAlias', function(draw)
      local weights = draw:tensor({draw:int(2, 9)}, {low = 0.1, contiguous = true})
      return torch.multinomialAlias(torch.LongTensor(50), torch.multinomialAliasSetup(weights / weights:sum()))
   end, {types = {'Double'}})
   cases.add('random.state', function(draw)
      torch.manualSeed(draw:int(2 ^ 31))
      torch.rand(draw:int(2000))
      local state = torch.getRNGState()
      local first = torch.random()
      torch.setRNGState(state)
      return {tostring(first), tostring(torch.initialSeed()), state:sub(1, 5016):clone()} -- up to the cached normal
   end, {types = {'Double'}, trials = 0.2})
end
