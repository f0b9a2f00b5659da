-- Matrix products and convolutions, against plain loops.
local support = require 'torch.test.support.tensors'

local across, each = support.across, support.each

local A, B, V, W = {{1, 2, 0}, {0, 1, 3}}, {{2, 1}, {0, 1}, {1, 2}}, {1, 2, 3}, {2, 1}
local AB, AV, OUTER = {{2, 3}, {3, 7}}, {5, 11}, {{2, 1}, {4, 2}, {6, 3}}
local A2, A2B = {{0, 1, 1}, {1, 0, 0}}, {{1, 3}, {2, 1}}

local function plus(a, b) return a + b end

-- Nested tables of the given sizes, holding small whole numbers.
local function randomTable(size, ...)
   if not size then return math.random(0, 2) end
   local list = {}
   for i = 1, size do list[i] = randomTable(...) end
   return list
end

-- One rank at a time: each output is a sum, over the kernel, of correlations of lower rank.
local function correlate(x, k, full, flip)
   if type(x) == 'number' then return x * k end
   local result, padding = {}, full and #k - 1 or 0
   for i = 1, #x - #k + 1 + 2 * padding do
      for j = 1, #k do
         local slice = x[i + j - 1 - padding]
         local term = slice and correlate(slice, k[flip and #k + 1 - j or j], full, flip)
         if term then result[i] = result[i] and across(plus, result[i], term) or term end
      end
   end
   return result
end

return function(suite, tester)
   local check = support.checks(tester)

   function suite.mathProducts()
      each(support.all, function(T)
         for name, case in pairs{mv = {AV, A, V}, mm = {AB, A, B}, ger = {OUTER, V, W},
                                 bmm = {{AB, A2B}, {A, A2}, {B, B}}} do
            local want, left, right = unpack(case)
            check.intoResult(name, function() return T(want):fill(9) end, want, T(left), T(right))
         end
         check.scalar('dot', 4, T(W), T{1, 2})
         check.scalar('trace', 9, T(AB))
      end)
   end

   function suite.mathProductsIgnoreOldContents()
      local T, nan = torch.Tensor, 0 / 0
      check.same(T(2, 2):fill(nan):mm(T(A), T(B)), AB)
      check.same(T(2):fill(nan):mv(T(A), T(V)), AV)
      check.same(T(3, 2):fill(nan):ger(T(V), T(W)), OUTER)
      check.same(T(1, 2, 2):fill(nan):bmm(T{A}, T{B}), {AB})
      check.fails('size mismatch', torch.mm, T(A), T(A))
   end

   function suite.mathAddedProducts()
      each(support.all, function(T)
         for name, case in pairs{addmv = {AV, A, V}, addmm = {AB, A, B}, addr = {OUTER, V, W},
                                 addbmm = {across(plus, AB, A2B), {A, A2}, {B, B}},
                                 baddbmm = {{AB, A2B}, {A, A2}, {B, B}}} do
            local product, left, right = case[1], T(case[2]), T(case[3])
            local base = across(function(p) return p % 3 + 1 end, product)
            local function expect(beta, alpha, got)
               check.same(got, across(function(b, p) return beta * b + alpha * p end, base, product), name)
            end
            local f, method = torch[name], T[name]
            expect(1, 1, f(T(base), left, right))
            expect(1, 1, f(T(), T(base), left, right))
            expect(1, 3, f(T(base), 3, left, right))
            expect(2, 1, f(2, T(base), left, right))
            expect(2, 3, f(T(), 2, T(base), 3, left, right))
            expect(1, 1, method(T(base), left, right))
            expect(1, 3, method(T(base), 3, left, right))
            expect(2, 3, method(T(base), 2, 3, left, right))
            expect(1, 3, method(T(product), T(base), 3, left, right))
            expect(2, 3, method(T(product), 2, T(base), 3, left, right))
         end
      end)
   end

   function suite.mathCrossAndMatch()
      each(support.all, function(T)
         check.pure('cross', {0, 0, 6}, T{2, 0, 0}, T{0, 3, 0})
         check.pure('cross', {{6, 0, 0}}, T{{0, 2, 0}}, T{{0, 0, 3}}, 2)
         check.intoResult('match', T, {{8, 1}}, T{{3, 3}}, T{{1, 1}, {3, 2}})
         check.intoResult('match', T, {{16, 2}}, T{{3, 3}}, T{{1, 1}, {3, 2}}, 2)
      end)
   end

   local function convolutions(T, name, flip, sizes, kernelSizes)
      local xs, ks = randomTable(2, unpack(sizes)), randomTable(2, unpack(kernelSizes))
      for _, extent in ipairs{'V', 'F'} do
         local function plane(i, j) return correlate(xs[i], ks[j], extent == 'F', flip) end
         check.pure(name, plane(1, 1), T(xs[1]), T(ks[1]), extent)
         check.pure(name, {plane(1, 1), plane(2, 2)}, T(xs), T(ks), extent)
         check.pure(name, {across(plus, plane(1, 1), plane(2, 2))}, T(xs), T{ks}, extent)
      end
      check.pure(name, correlate(xs[1], ks[1], false, flip), T(xs[1]), T(ks[1]))
   end

   function suite.mathConvolutions()
      each(support.all, function(T)
         convolutions(T, 'conv2', true, {3, 4}, {2, 3})
         convolutions(T, 'xcorr2', false, {3, 4}, {2, 3})
         convolutions(T, 'conv3', true, {3, 2, 3}, {2, 2, 2})
         convolutions(T, 'xcorr3', false, {3, 2, 3}, {2, 2, 2})
      end)
   end
end
