-- Constructing tensors, their geometry, views, copies and element loops.
local support = require 'torch.test.support.tensors'

local each, Sizes = support.each, torch.LongStorage

local M = {{1, 2, 3}, {4, 5, 6}}

return function(suite, tester)
   local check = support.checks(tester)

   local function geometry(x, sizes, strides, offset)
      check.same({x:size():totable(), x:stride():totable(), x:storageOffset()}, {sizes, strides, offset or 1})
   end

   function suite.tensorConstructionFromSizes()
      each(support.all, function(T)
         geometry(T(), {}, {})
         geometry(torch.factory(T():type())(), {}, {})
         geometry(T(2, 3.7), {2, 3}, {3, 1})
         geometry(T(2, 0, 3), {2}, {1})
         check.is(T():storage(), nil)
      end)
      geometry(torch.Tensor(Sizes{2, 3}, Sizes{1, 2}), {2, 3}, {1, 2})
      tester:asserteq(torch.Tensor(1, 1, 1, 1, 1, 1, 1, 1, 1, 2):size(10), 2)
      tester:asserteq(torch.Tensor(Sizes(40):fill(1)):dim(), 40)
      check.fails('dimensions', torch.Tensor, Sizes(1000):fill(1))
      check.fails('invalid size', torch.Tensor, 0 / 0)
      check.fails('inconsistent', torch.Tensor, Sizes{2, 3}, Sizes{1})
      check.fails('expecting number or torch.DoubleTensor or torch.DoubleStorage', torch.Tensor, torch.FloatTensor())
   end

   function suite.tensorConstructionFromTables()
      each(support.all, function(T)
         check.same(T{M, M}, {M, M})
         geometry(T{}, {}, {})
         check.fails('invalid tensor sizes', T, {{1, 2}, {3}})
         check.fails('invalid tensor definition', T, {{1}, 2})
         check.fails('not a number', T, {1, 'two'})
      end)
      local cycle = {}
      cycle[1] = cycle
      check.fails('dimensions', torch.Tensor, cycle)
   end

   function suite.tensorsShareStorage()
      each(support.all, function(T)
         local x = T(M)
         local storage = x:storage()
         for _, make in ipairs{T.new, function(...) return T(9):set(...) end} do
            check.same(make(x), M)
            tester:assert(make(x):isSetTo(x) and make(x:t()):isSetTo(x:t()) and not make(x:t()):isSetTo(x))
            check.same(make(storage, 2, Sizes{2, 2}), {{2, 3}, {4, 5}})
            check.same(make(storage, 1, Sizes{2, 2}, Sizes{1, 3}), {{1, 4}, {2, 5}})
            check.same(make(storage, 2, 2, 3, 2, 1), {{2, 3}, {5, 6}})
            check.same(make(storage, 4, 2), {4, 5})
            check.same(make(storage), {1, 2, 3, 4, 5, 6})
            geometry(make(), {}, {})
            tester:asserteq(make(9):storage():size(), 9)
            check.fails('offset', make, storage, 0, 1)
         end
         T(x)[1][1] = 9
         check.same(storage[1], 9)
      end)
   end

   function suite.tensorGeometry()
      each(support.all, function(T)
         local x = T(M)
         check.same({x:dim(), x:nDimension(), x:nElement(), x:size(2), x:stride(1), (#x)[1]}, {2, 2, 6, 3, 3, 2})
         tester:asserteq(x:elementSize(), x:storage():elementSize())
         check.same({x:isContiguous(), x:t():isContiguous()}, {true, false})
         check.same({x:isSize(Sizes{2, 3}), x:isSize(Sizes{6})}, {true, false})
         check.same({x:isSameSizeAs(T(2, 3)), x:isSameSizeAs(T(3, 2))}, {true, false})
         check.fails('dimension 3 out of range of 2D tensor', x.size, x, 3)
         check.fails('out of range', x.stride, x, 2 ^ 32 + 1)
         check.fails(x:type() .. ' expected, got number', x.dim, 1)
         check.fails('expected, got no value', x.dim)
      end)
   end

   function suite.tensorResize()
      each(support.all, function(T)
         local x = T(M)
         check.is(x:resize(2, 2), x)
         check.same(x, {{1, 2}, {3, 4}})
         check.same(x:resizeAs(T(5)), {1, 2, 3, 4, 5})
         check.same(x:resize(Sizes{2, 2}, Sizes{1, 2}), {{1, 3}, {2, 4}})
         geometry(x:resize(2, 2), {2, 2}, {1, 2})
         geometry(x:resize(0), {}, {})
         tester:asserteq(x:storage():size(), 6)
      end)
   end

   function suite.tensorViews()
      each(support.all, function(T)
         local x = T(M)
         geometry(x:narrow(2, 2, 2), {2, 2}, {3, 1}, 2)
         geometry(x:select(2, 3), {2}, {3}, 3)
         geometry(x:transpose(2, 1), {3, 2}, {1, 3})
         check.same(x:t(), {{1, 4}, {2, 5}, {3, 6}})
         check.same({x[2]:select(1, 2), x[2]:select(2, 3)}, {5, 6})
         check.same(x[2]:unfold(1, 2, 1), {{4, 5}, {5, 6}})
         check.same(x:sub(2, 2), {{4, 5, 6}})
         check.same(x:sub(1, -1, -2, 3), {{2, 3}, {5, 6}})
         x:narrow(2, 2, 1):select(1, 2):fill(0)
         check.same(x, {{1, 2, 3}, {4, 0, 6}})
      end)
   end

   function suite.tensorViewsAreAlsoFunctions()
      local x = torch.Tensor{{1, 2}}
      tester:assert(x:isTensor())
      check.same(torch.expandAs(x, torch.Tensor(2, 2)), {{1, 2}, {1, 2}})
      check.same(torch.viewAs(x, torch.Tensor(2)), {1, 2})
      check.same(torch.permute(x, 2, 1), {{1}, {2}})
      check.same(torch.repeatTensor(x, 1, 2), {{1, 2, 1, 2}})
      check.same(torch.split(x, 1, 2)[2], {{2}})
   end

   function suite.tensorViewsOutliveTheirTensor()
      local rows = {}
      for i = 1, 300 do
         rows[i] = torch.Tensor(1 + i % 2, 2, 1 + i % 3):fill(i):select(2, 1)
         if i % 50 == 0 then collectgarbage() end
      end
      for i, row in ipairs(rows) do check.same({row:sum(), row:dim()}, {i * (1 + i % 2) * (1 + i % 3), 2}) end
   end

   function suite.tensorViewsStayInBounds()
      local x = torch.Tensor(M)
      for _, call in ipairs{{'narrow', 3, 1, 1}, {'narrow', 1, 0, 1}, {'narrow', 2, 2, 3}, {'narrow', 1, 1, 0},
                            {'narrow', 2, 2, 2 ^ 63 - 1024}, {'select', 0, 1}, {'select', 1, 3}, {'transpose', 1, 3},
                            {'unfold', 2, 4, 1}, {'sub', 1, 3}, {'sub', 0, 1}} do
         check.fails('out of range', x[call[1]], x, unpack(call, 2))
      end
      check.fails('end smaller than beginning', x.sub, x, 2, 1)
      check.fails('invalid dimension', x.sub, x, 1, 1, 1, 1, 1, 1)
      check.fails('invalid dimension', x.sub, x.new(), -1, -1)
      check.fails('out of range', x.select, x[1], 1, 4)
      check.fails('empty Tensor', x.select, x.new(), 1, 1)
      check.fails('2 dimensions', x.t, x[1])
   end

   function suite.tensorCopies()
      each(support.all, function(T)
         each(support.all, function(From) check.same(T(3, 2):copy(From(M)), {{1, 2}, {3, 4}, {5, 6}}) end)
         each(support.all, function(From)
            check.same(T(2, 64):copy(From{{1}, {2}}:expand(2, 64)):narrow(2, 63, 2), {{1, 1}, {2, 2}})
         end)
         local x = T(M)
         local clone, dense = x:t():clone(), x:t():contiguous()
         tester:assert(x:contiguous():isSetTo(x))
         x:zero()
         geometry(dense, {3, 2}, {2, 1})
         check.same(clone, {{1, 4}, {2, 5}, {3, 6}})
         check.same(dense, clone)
         check.fails('torch.*Tensor expected', x.copy, x, x:storage())
      end)
   end

   function suite.tensorLoopsFollowLogicalOrder()
      each(support.all, function(T)
         local x, seen = T(M):t(), {}
         check.is(x:apply(function(value) seen[#seen + 1] = value end), x)
         check.same(seen, {1, 4, 2, 5, 3, 6})
         check.same(x:apply(function(value) return value + 1 end), {{2, 5}, {3, 6}, {4, 7}})
         check.same(x:map(T(M), function(a, b) return a + b end), {{3, 7}, {6, 10}, {9, 13}})
         check.same(x:map2(T(M), T(M):t(), function(_, b, c) return b * c end), {{1, 8}, {6, 20}, {15, 36}})
         check.fails('number or nil', x.apply, x, function() return {} end)
         check.fails('size', x.map, x, T(5), math.max)
      end)
   end

   function suite.tensorLoopsSurviveAShrinkingStorage()
      local x = torch.Tensor(M):t()
      check.fails('out of bounds', x.apply, x, function() x:storage():resize(1) end)
   end
end
