-- Functions that build tensors, rearrange them, or address them by index and mask.
local support = require 'torch.test.support.tensors'

local each = support.each
local Long, Byte = torch.LongTensor, torch.ByteTensor

local M = {{1, 2, 3}, {4, 5, 6}}

return function(suite, tester)
   local check = support.checks(tester)

   -- A function without a tensor operand: its type comes from a name, or from the result.
   local function builds(name, T, want, ...)
      local arguments = {...}
      arguments[#arguments + 1] = T():type()
      local made, result = torch[name](unpack(arguments)), T(9)
      tester:asserteq(made:type(), result:type())
      check.same(made, want, name)
      check.is(torch[name](result, ...), result, name)
      check.same(result, want, name)
      check.same(T[name](T(), ...), want, name .. ' as a method')
   end

   function suite.mathConstruction()
      each(support.all, function(T)
         builds('zeros', T, {{0, 0}}, 1, 2)
         builds('ones', T, {{1}, {1}}, torch.LongStorage{2, 1})
         builds('eye', T, {{1, 0}, {0, 1}}, 2)
         builds('eye', T, {{1, 0, 0}, {0, 1, 0}}, 2, 3)
         builds('range', T, {2, 3, 4}, 2, 4)
         builds('range', T, {9, 6, 3}, 9, 2, -3)
         check.same({torch.fill(T(2), 7)[2], T(2):fill(8)[1], torch.zero(T{1})[1], T{1}:zero()[1]}, {7, 8, 0, 0})
      end)
      each(support.floating, function(T)
         builds('linspace', T, {1, 1.5, 2}, 1, 2, 3)
         builds('logspace', T, {1, 10, 100}, 0, 2, 3)
         check.same({T():linspace(0, 1):size(1), T():logspace(0, 1):size(1)}, {100, 100})
      end)
      tester:asserteq(torch.zeros(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2):size(12), 2)
   end

   function suite.mathRearranging()
      each(support.all, function(T)
         local x = T(M)
         check.pure('reshape', {{1, 2}, {3, 4}, {5, 6}}, x, 3, 2)
         check.pure('reshape', {1, 4, 2, 5, 3, 6}, x:t(), torch.LongStorage{6})
         check.pure('diag', {1, 5}, x)
         check.pure('diag', {2, 6}, x, 1)
         check.pure('diag', {{0, 0}, {7, 0}}, T{7}, -1)
         check.pure('tril', {{1, 0, 0}, {4, 5, 0}}, x)
         check.pure('tril', {{1, 2, 0}, {4, 5, 6}}, x, 1)
         check.pure('triu', {{1, 2, 3}, {0, 5, 6}}, x)
         check.pure('triu', {{0, 0, 3}, {0, 0, 0}}, x, 2)
      end)
   end

   function suite.mathSqueeze()
      each(support.all, function(T)
         check.pure('squeeze', {1, 2}, T{{{1}, {2}}})
         check.pure('squeeze', {{1}, {2}}, T{{{1}, {2}}}, 1)
         check.pure('squeeze', {7}, T{{7}}, 1)
         check.scalar('squeeze', 7, T{{7}})
         check.scalar('squeeze', 7, T{7}, 1)
      end)
   end

   function suite.mathConcatenation()
      each(support.all, function(T)
         local a, b = T{{1}, {2}}, T{{3}, {4}}
         check.pure('cat', {{1, 3}, {2, 4}}, a, b)
         check.pure('cat', {{1}, {2}, {3}, {4}}, a, b, 1)
         check.same(torch.cat{a, b, a}, {{1, 3, 1}, {2, 4, 2}})
         check.same(torch.cat(T(), {a, b}, 1), {{1}, {2}, {3}, {4}})
         check.same(T():cat{b}, b)
      end)
      check.fails('expected DoubleTensor in tensor array', torch.cat, {torch.ones(1), Long{1}})
      check.fails('{DoubleTensor+}', torch.cat, {})
   end

   function suite.mathGatherAndScatter()
      each(support.all, function(T)
         local positions = Long{{3, 1}, {2, 3}}
         check.intoResult('gather', function() return T(2, 2) end, {{3, 1}, {5, 6}}, T(M), 2, positions)
         check.same(T(M):gather(1, Long{{2, 1, 2}}), {{4, 2, 6}})
         for _, scatter in ipairs{torch.scatter, T.scatter} do
            check.same(scatter(T(M), 2, positions, T{{7, 8}, {9, 0}}), {{8, 2, 7}, {4, 9, 0}})
            check.same(scatter(T(M), 2, positions, 9), {{9, 2, 9}, {4, 9, 9}})
         end
         check.same(positions, {{3, 1}, {2, 3}})
         for _, nonzero in ipairs{torch.nonzero, T.nonzero} do
            check.same(nonzero(T{{0, 1}, {2, 0}}), {{1, 2}, {2, 1}})
            check.same(nonzero(T{0, 0}), {})
         end
         check.same(T.nonzero(Long{5}, T{0, 3}), {{2}})
      end)
   end

   -- The method changes `x` to `want` and returns it.
   local function changes(x, name, want, ...)
      check.is(x[name](x, ...), x, name)
      check.same(x, want, name)
   end

   function suite.tensorIndexMethods()
      each(support.all, function(T)
         local positions, values = Long{3, 1}, T{{7, 8}, {9, 10}}
         check.same(T(M):index(2, positions), {{3, 1}, {6, 4}})
         changes(T(), 'index', {{4, 5, 6}}, T(M), 1, Long{2})
         changes(T(M), 'indexCopy', {{8, 2, 7}, {10, 5, 9}}, 2, positions, values)
         changes(T(M), 'indexAdd', {{9, 2, 10}, {14, 5, 15}}, 2, positions, values)
         changes(T(M), 'indexFill', {{0, 2, 0}, {0, 5, 0}}, 2, positions, 0)
         check.fails('', T.index, T(M), 1, positions)
      end)
   end

   function suite.tensorMaskMethods()
      each(support.all, function(T)
         local mask = Byte{{0, 1, 0}, {1, 0, 1}}
         check.same(T(M):maskedSelect(mask), {2, 4, 6})
         changes(T(), 'maskedSelect', {2, 4, 6}, T(M), mask)
         changes(T(M), 'maskedCopy', {{1, 7, 3}, {8, 5, 9}}, mask, T{7, 8, 9})
         changes(T(M), 'maskedFill', {{1, 0, 3}, {0, 5, 0}}, mask, 0)
      end)
   end
end
