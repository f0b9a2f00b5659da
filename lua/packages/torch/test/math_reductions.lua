-- Sums, moments, norms, scans, histograms, and the functions that order elements.
local support = require 'torch.test.support.tensors'

local each = support.each

local M = {{3, 1, 2}, {4, 6, 4}}

return function(suite, tester)
   local check = support.checks(tester)

   -- A function that gives values and their positions, in all its forms.
   local function withPositions(name, values, positions, x, ...)
      for _, f in ipairs{torch[name], x[name]} do
         for _, given in ipairs{{}, {x.new()}, {x.new(), torch.LongTensor()}} do
            local arguments = {unpack(given)}
            for _, argument in ipairs{x, ...} do arguments[#arguments + 1] = argument end
            local got = {f(unpack(arguments))}
            check.same(got[1], values, name)
            check.same(got[2], positions, name .. ' positions')
            for i, result in ipairs(given) do check.is(got[i], result, name) end
         end
      end
   end

   function suite.mathSumsAndProducts()
      each(support.all, function(T)
         local x = T(M)
         check.scalar('numel', 6, x)
         check.scalar('sum', 20, x)
         check.scalar('prod', 576, x)
         check.pure('sum', {{7, 7, 6}}, x, 1)
         check.pure('sum', {{6}, {14}}, x, 2)
         check.pure('prod', {{6}, {96}}, x, 2)
         check.pure('cumsum', {{3, 1, 2}, {7, 7, 6}}, x)
         check.pure('cumsum', {{3, 4, 6}, {4, 10, 14}}, x, 2)
         check.pure('cumprod', {{3, 1, 2}, {12, 6, 8}}, x)
         check.pure('cumprod', {{3, 3, 6}, {4, 24, 96}}, x, 2)
      end)
   end

   function suite.mathMoments()
      each(support.floating, function(T)
         local x = T(M)
         check.scalar('mean', 10 / 3, x)
         check.pure('mean', {{3.5, 3.5, 3}}, x, 1)
         for name, f in pairs{var = tonumber, std = math.sqrt} do
            check.scalar(name, f(46 / 15), x)
            check.scalar(name, f(46 / 18), x, true)
            check.pure(name, {{f(1)}, {f(4 / 3)}}, x, 2)
            check.pure(name, {{f(2 / 3)}, {f(8 / 9)}}, x, 2, true)
         end
      end)
   end

   function suite.mathNorms()
      each(support.floating, function(T)
         local x = T{{3, -4}, {0, 1}}
         check.scalar('norm', math.sqrt(26), x)
         check.scalar('norm', 8, x, 1)
         check.pure('norm', {{5}, {1}}, x, 2, 2)
         check.scalar('dist', 5, x, T{{0, 0}, {0, 1}})
         check.scalar('dist', 7, x, T{{0, 0}, {0, 1}}, 1)
      end)
      -- The scale is maxnorm / (norm + 1e-7), which only the narrower types cannot see.
      each({'Float', 'Half'}, function(T)
         check.inPlace('renorm', {{1.5, -2}, {0, 1}}, T{{3, -4}, {0, 1}}, 2, 1, 2.5)
      end)
      check.same(torch.Tensor{{3, -4}, {0, 1}}:renorm(2, 1, 2.5), {{1.5, -2}, {0, 1}}, 'renorm', 'Float')
   end

   function suite.mathHistograms()
      each(support.floating, function(T)
         check.pure('histc', {3, 1, 2}, T{1, 1, 2, 4, 6, 7}, 3)
         check.pure('histc', {3, 2}, T{1, 1, 2, 4, 6, 9}, 2, 0, 8)
         check.same(T{1, 2}:histc():size(), {100})
         check.pure('bhistc', {{2, 1}, {0, 3}}, T{{0, 1, 7}, {5, 6, 8}}, 2, 0, 8)
      end)
   end

   function suite.mathExtremes()
      each(support.all, function(T)
         local x = T(M)
         check.scalar('min', 1, x)
         check.scalar('max', 6, x)
         withPositions('min', {{1}, {4}}, {{2}, {1}}, x, 2)
         withPositions('max', {{4, 6, 4}}, {{2, 2, 2}}, x, 1)
      end)
   end

   function suite.mathSorting()
      each(support.all, function(T)
         local x = T{{3, 1, 2}, {4, 6, 0}}
         withPositions('sort', {{1, 2, 3}, {0, 4, 6}}, {{2, 3, 1}, {3, 1, 2}}, x)
         withPositions('sort', {{3, 2, 1}, {6, 4, 0}}, {{1, 3, 2}, {2, 1, 3}}, x, true)
         withPositions('sort', {{4, 6, 2}, {3, 1, 0}}, {{2, 2, 1}, {1, 1, 2}}, x, 1, true)
         withPositions('topk', {{1}, {0}}, {{2}, {3}}, x)
         withPositions('topk', {{3, 2}, {6, 4}}, {{1, 3}, {2, 1}}, x, 2, 2, true, true)
         withPositions('topk', {{3, 1, 0}}, {{1, 1, 2}}, x, 1, 1)
      end)
   end

   function suite.mathSelection()
      each(support.all, function(T)
         local x = T{{3, 1, 2}, {4, 6, 0}}
         withPositions('kthvalue', {{3}, {6}}, {{1}, {2}}, x, 3)
         withPositions('kthvalue', {{4, 6, 2}}, {{2, 2, 1}}, x, 2, 1)
         withPositions('median', {{2}, {4}}, {{3}, {1}}, x)
         withPositions('median', {{3, 1, 0}}, {{1, 1, 2}}, x, 1)
         withPositions('mode', {{1}, {0}}, {{2}, {3}}, x)
         local repeated = T{{5}, {2}, {5}}
         local value, position = repeated:mode(1)
         check.same({value[1][1], repeated[position[1][1]][1]}, {5, 5})
      end)
   end

   function suite.mathReductionsRefuseBadDimensions()
      local x = torch.Tensor(M)
      for _, name in ipairs{'sum', 'prod', 'mean', 'var', 'max', 'cumsum', 'sort', 'median'} do
         for _, dimension in ipairs{0, 3, 2 ^ 32 + 1, 0 / 0} do check.fails('', x[name], x, dimension) end
      end
      check.same(x, M)
   end
end
