-- Every kind of key in `x[key]` and `x[key] = value`.
local support = require 'torch.test.support.tensors'

local each = support.each

local M = {{1, 2, 3}, {4, 5, 6}}

return function(suite, tester)
   local check = support.checks(tester)
   local mask = torch.ByteTensor{{1, 0, 0}, {0, 1, 0}}

   function suite.indexingReads()
      each(support.all, function(T)
         local x = T(M)
         for key, want in pairs{
            [2] = M[2], [-2] = M[1], [1.9] = M[1], [{}] = M, [{2}] = M[2], [{2, 1}] = 4, [{-1, -1}] = 6,
            [{{}, 2}] = {2, 5}, [{{2}}] = {M[2]}, [{1, {2, 3}}] = {2, 3}, [{{1, -1}, {-1}}] = {{3}, {6}},
            [torch.LongStorage{2, -2}] = 5, [mask] = {1, 5},
         } do
            check.same(x[key], want)
         end
         check.same({x[2][3], x[2][-3], x:t()[3][1], x[1]['2']}, {6, 4, 3, 2})
         check.is(x.noSuchField, nil)
         check.is(x[true], nil)
      end)
   end

   function suite.indexingWrites()
      each(support.all, function(T)
         for _, case in ipairs{
            {1, 9, {{9, 9, 9}, M[2]}},
            {-1, torch.IntTensor{7, 8, 9}, {M[1], {7, 8, 9}}},
            {{2, 1}, 9, {M[1], {9, 5, 6}}},
            {{2, 1}, T{9}, {M[1], {9, 5, 6}}},
            {{{}, 2}, 0, {{1, 0, 3}, {4, 0, 6}}},
            {{{}, {2, 3}}, torch.FloatTensor{7, 8, 9, 0}, {{1, 7, 8}, {4, 9, 0}}},
            {torch.LongStorage{1, -1}, 9, {{1, 2, 9}, M[2]}},
            {mask, 0, {{0, 2, 3}, {4, 0, 6}}},
            {mask, T{8, 9}, {{8, 2, 3}, {4, 9, 6}}},
         } do
            local x = T(M)
            x[case[1]] = case[2]
            check.same(x, case[3])
         end
         local x = T(M)
         x[2][2], x[1][-1] = 0, T{7}
         check.same(x, {{1, 2, 7}, {4, 0, 6}})
      end)
   end

   function suite.indexingRefusesBadKeys()
      local x = torch.Tensor(M)
      for key, phrase in pairs{
         [0] = 'out of range', [3] = 'out of range', [-3] = 'out of range', [2 ^ 32 + 1] = 'out of range',
         [math.huge] = 'out of range', [{1, 4}] = 'index out of bound', [{1, 1, 1}] = 'too many indices',
         [{{0, 1}}] = 'start index out of bound', [{{1, 3}}] = 'end index out of bound',
         [{{2, 1}}] = 'greater or equal', [{1, true}] = 'neither a number nor a range',
         [torch.LongStorage{1}] = 'invalid size', [torch.LongStorage{1, 4}] = 'index out of bound',
      } do
         check.fails(phrase, function() return x[key] end)
         check.fails(phrase, function() x[key] = 0 end)
      end
      check.fails('empty tensor', function() return torch.Tensor()[1] end)
      check.fails('torch.*Tensor expected', function() x[1] = {} end)
      check.fails('size', function() x[1] = torch.ones(2) end)
      check.fails('cannot be indexed', function() x.field = 1 end)
      check.same(x, M)
   end

   function suite.indexingChecksTheStorage()
      local x = torch.Tensor(M)
      local row = x[2]
      x:storage():resize(2)
      check.fails('out of bounds', function() return row[1] end)
      check.fails('out of bounds', function() x[{2, 1}] = 0 end)
   end

   function suite.indexingHooksCanBeCalledAndReplaced()
      local class, x = torch.getmetatable('torch.CharTensor'), torch.CharTensor{5}
      local hook = class.__index__
      check.same({hook(x, 1)}, {5, true})
      check.same({hook(x, 'size')}, {false})
      rawset(class, '__index__', function(_, key) return key, true end)
      local method, element = x.size, x[1]
      rawset(class, '__index__', hook)
      check.same({method, element, x[1]}, {'size', 1, 5})
   end

   function suite.methodsCanBeAddedToTensorClasses()
      function torch.CharTensor:first() return self[1] end
      local _, first = pcall(function() return torch.CharTensor{5}:first() end)
      torch.CharTensor.first = nil
      check.same(first, 5)
   end
end
