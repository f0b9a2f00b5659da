-- How a call finds its tensor type and its overload, and what it says when there is none.
local ffi = require 'ffi'
local support = require 'torch.test.support.tensors'

return function(suite, tester)
   local check = support.checks(tester)

   function suite.dispatchPicksTheType()
      local x = torch.FloatTensor{1, 2}
      tester:asserteq(torch.add(x, 1):type(), 'torch.FloatTensor')
      tester:asserteq(torch.pow(2, x):type(), 'torch.FloatTensor')
      tester:asserteq(torch.cat{x, x}:type(), 'torch.FloatTensor')
      tester:asserteq(torch.ones(2, 'torch.IntTensor'):type(), 'torch.IntTensor')
      tester:asserteq(torch.ones(2):type(), 'torch.DoubleTensor')
      torch.setdefaulttensortype('torch.ShortTensor')
      tester:asserteq(torch.getdefaulttensortype(), 'torch.ShortTensor')
      tester:asserteq(torch.ones(2):type(), 'torch.ShortTensor')
      check.fails('torch.ShortTensor does not implement the torch.rand() function', torch.rand, 2)
   end

   function suite.dispatchReachesOtherPackagesTypes()
      local name = 'torch test.ForeignTensor'
      local class = torch.getmetatable(name) or torch.class(name, {})
      class.torch = {add = function(...) return 'foreign', select('#', ...) end}
      check.same({torch.add(class.new(), 1, 2)}, {'foreign', 3})
      check.same({torch.add(1, name)}, {'foreign', 1})
      check.fails('ForeignTensor does not implement the torch.mul() function', torch.mul, class.new(), 2)
   end

   function suite.dispatchHonoursAReplacedFunction()
      local functions = torch.getmetatable('torch.CharTensor').torch
      local original = functions.sum
      functions.sum = function(x) return original(x) + 100 end
      local _, total = pcall(torch.sum, torch.CharTensor{1, 2})
      functions.sum = original
      check.same(total, 103)
   end

   function suite.usageNamesArgumentsAndOverloads()
      local x = torch.FloatTensor{1}
      check.fails('invalid arguments: FloatTensor string \nexpected arguments: [*FloatTensor*] FloatTensor float | '
                  .. '[*FloatTensor*] FloatTensor [float] FloatTensor', torch.add, x, 'many')
      check.fails('*FloatTensor* [FloatTensor] float', x.mul, x, x:double())
      check.fails('FloatTensor~2D FloatTensor~2D', torch.mm, x, x)
      check.fails('no arguments provided', torch.zeros)
      check.fails('(LongStorage | dim1 [dim2...])', torch.zeros, 2, {})
      check.fails('FloatTensor nil', x.sum, x, nil)
      check.fails('invalid arguments', x.add, x, unpack(torch.range(1, 40):totable()))
      check.fails('invalid arguments: userdata', x.sum, io.stdout)
      check.same(x:add('2'), {3})
   end

   function suite.errorsKeepTheirMessageInCoroutines()
      local x = torch.ones(2, 2)
      local function misuse() return x:narrow(1, 2, 5) end
      local function resumed(f) return select(2, coroutine.resume(coroutine.create(f))) end
      check.fails('out of range', misuse)
      check.fails('out of range', coroutine.wrap(misuse))
      check.fails('out of range', error, resumed(misuse))
      check.fails('out of range', error, resumed(function() return resumed(misuse) end))
      check.fails('out of range', error, resumed(function() return select(2, pcall(misuse)) end))
   end

   -- LuaJIT learnt this in 2021, along with string buffers. Before that such an error ends the process.
   if not package.preload['string.buffer'] then return end
   function suite.errorsFromCompiledCallsAreCatchable()
      ffi.cdef 'long THDoubleTensor_size(const THDoubleTensor *tensor, int dimension);'
      local x = torch.Tensor(2, 2)
      local function failsOnceHot()
         for i = 1, 1000 do ffi.C.THDoubleTensor_size(x:cdata(), math.floor(i / 900) * 5 + x:dim() - 2) end
      end
      for _ = 1, 4 do check.fails('out of range', failsOnceHot) end
   end
end
