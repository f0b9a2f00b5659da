-- Arithmetic, functions of one element, comparisons and operators, against plain Lua.
local bit = require 'bit'
local support = require 'torch.test.support.tensors'

local across, each = support.across, support.each

local A, B, C = {{6, 9, 12}, {7, 20, 5}}, {{2, 3, 1}, {2, 1, 3}}, {{1, 1, 1}, {2, 1, 1}}

local function truncate(x) return (math.modf(x)) end
local function isInteger(name) return not (name == 'Float' or name == 'Double' or name == 'Half') end
local function inType(name, f) return isInteger(name) and function(...) return truncate(f(...)) end or f end

-- By the name that takes a number; the one that takes a tensor starts with a `c`.
local BINARY = {
   mul = function(a, b) return a * b end,
   div = function(a, b) return a / b end,
   fmod = math.fmod,
   mod = math.fmod,
   remainder = function(a, b) return a % b end,
   lshift = function(a, b) return a * 2 ^ b end,
   rshift = function(a, b) return a / 2 ^ b end,
}

local UNARY = {
   exp = math.exp, log = math.log, sqrt = math.sqrt, sin = math.sin, cos = math.cos, tan = math.tan,
   asin = math.asin, acos = math.acos, atan = math.atan, sinh = math.sinh, cosh = math.cosh, tanh = math.tanh,
   log1p = function(x) return math.log(1 + x) end,
   rsqrt = function(x) return x ^ -0.5 end,
   sigmoid = function(x) return 1 / (1 + math.exp(-x)) end,
}

local ROUNDING = {
   abs = math.abs, ceil = math.ceil, floor = math.floor, trunc = truncate,
   frac = function(x) return x - truncate(x) end,
   round = function(x) return truncate(x + (x < 0 and -0.5 or 0.5)) end,
}

local COMPARISONS = {
   lt = function(a, b) return a < b end, le = function(a, b) return a <= b end,
   gt = function(a, b) return a > b end, ge = function(a, b) return a >= b end,
   eq = function(a, b) return a == b end, ne = function(a, b) return a ~= b end,
}

return function(suite, tester)
   local check = support.checks(tester)

   function suite.mathAddAndSubtract()
      each(support.all, function(T)
         for name, sign in pairs{add = 1, csub = -1} do
            local function plus(scale) return function(a, b) return a + sign * scale * b end end
            check.inPlace(name, across(plus(1), A, 3), T(A), 3)
            check.inPlace(name, across(plus(1), A, B), T(A), T(B))
            check.inPlace(name, across(plus(2), A, C), T(A), 2, T(C))
         end
      end)
   end

   function suite.mathBinaryFunctions()
      each(support.all, function(T, typeName)
         for name, f in pairs(BINARY) do
            check.inPlace(name, across(inType(typeName, f), A, 2), T(A), 2)
            check.inPlace('c' .. name, across(inType(typeName, f), A, B), T(A), T(B))
         end
         check.inPlace('cpow', across(math.pow, B, C), T(B), T(C))
         for name, f in pairs{cmax = math.max, cmin = math.min} do
            check.inPlace(name, across(f, A, 8), T(A), 8)
            check.inPlace(name, across(f, B, C), T(B), T(C))
         end
         check.inPlace('clamp', {{6, 9, 10}, {7, 10, 6}}, T(A), 6, 10)
      end)
   end

   function suite.mathRemaindersOfNegativeNumbers()
      each({'Int', 'Double'}, function(T)
         check.same(torch.fmod(T{-7, 7}, 3), {-1, 1})
         check.same(torch.remainder(T{-7, 7}, 3), {2, 1})
      end)
   end

   function suite.mathBitwiseFunctions()
      each(support.integers, function(T)
         for name, f in pairs{bitand = bit.band, bitor = bit.bor, bitxor = bit.bxor} do
            check.inPlace(name, across(f, A, 5), T(A), 5)
            check.inPlace('c' .. name, across(f, A, B), T(A), T(B))
         end
      end)
   end

   function suite.mathAddProductsAndQuotients()
      each(support.all, function(T)
         local top = across(BINARY.mul, B, C)
         for name, f in pairs{addcmul = BINARY.mul, addcdiv = BINARY.div} do
            check.inPlace(name, across(function(a, b, c) return a + f(b, c) end, A, top, C), T(A), T(top), T(C))
            check.inPlace(name, across(function(a, b, c) return a + 3 * f(b, c) end, A, top, C), T(A), 3, T(top), T(C))
         end
      end)
   end

   function suite.mathUnaryFunctions()
      for functions, values in pairs{[UNARY] = {0.125, 0.5, 0.875}, [ROUNDING] = {-2.5, -0.25, 0.5, 1.75}} do
         each(support.floating, function(T, typeName)
            for name, f in pairs(functions) do
               check.inPlace(name, across(f, values), T(values))
               check.same(T.torch[name](values[1]), f(values[1]), name .. ' of a number', typeName)
            end
         end)
      end
   end

   function suite.mathSigns()
      each(support.floating, function(T)
         check.inPlace('neg', {2, -4}, T{-2, 4})
         check.inPlace('cinv', {-0.5, 0.25}, T{-2, 4})
      end)
      each({'Int', 'Long'}, function(T)
         check.inPlace('abs', {2, 0, 4}, T{-2, 0, 4})
         check.same(T.torch.abs(-3.7), 3)
      end)
      each(support.all, function(T) check.inPlace('sign', {1, 0}, T{9, 0}) end)
      each({'Short', 'Int', 'Long', 'Float', 'Double', 'Half'}, function(T) check.inPlace('sign', {-1}, T{-9}) end)
   end

   function suite.mathPowersAndInterpolation()
      each(support.floating, function(T, typeName)
         check.inPlace('pow', across(math.pow, B, 2.5), T(B), 2.5)
         local powers = across(function(b) return 3 ^ b end, B)
         check.same(torch.pow(3, T(B)), powers)
         check.same(torch.pow(T(), 3, T(B)), powers)
         check.same(T():pow(3, T(B)), powers)
         check.inPlace('atan2', across(math.atan2, A, B), T(A), T(B))
         check.inPlace('lerp', across(function(a, b) return a + (b - a) / 4 end, A, B), T(A), T(B), 0.25)
         local numbers = {T.torch.pow(2, 5), T.torch.atan2(1, 1), T.torch.lerp(2, 6, 0.25)}
         check.same(numbers, {32, math.pi / 4, 3}, 'of numbers', typeName)
      end)
   end

   function suite.mathComparisons()
      each(support.all, function(T)
         for name, holds in pairs(COMPARISONS) do
            for _, other in ipairs{2, C} do
               local want = across(function(a, b) return holds(a, b) and 1 or 0 end, B, other)
               local x, operand = T(B), other == C and T(C) or other
               check.pure(name, want, x, operand)
               tester:asserteq(x[name](x, operand):type(), 'torch.ByteTensor')
               check.same(T[name](torch.ByteTensor(), x, operand), want, name .. ' into a mask')
            end
         end
         check.scalar('equal', true, T(A), T(A))
         check.scalar('equal', false, T(A), T(B))
         check.scalar('equal', false, T{1, 2}, T{{1, 2}})
      end)
      for values, want in pairs{[{1, 2}] = {true, true}, [{0, 2}] = {false, true}, [{0, 0}] = {false, false}} do
         check.scalar('all', want[1], torch.ByteTensor(values))
         check.scalar('any', want[2], torch.ByteTensor(values))
      end
   end

   function suite.mathScalarsAreCastFirst()
      check.same(torch.IntTensor{10}:mul(2.9), {20})
      check.same(torch.ByteTensor{10}:add(-1), {9})
      check.same(torch.ByteTensor(1):fill(258), {2})
      tester:asserteq(torch.FloatTensor.torch.abs(0.1), torch.FloatTensor{0.1}[1])
   end

   function suite.operators()
      each(support.all, function(T, typeName)
         local a, b = T(A), T(B)
         local function plus(x, y) return x + y end
         check.same(a + b, across(plus, A, B))
         check.same(a + 2, across(plus, A, 2))
         check.same(2 + a, across(plus, A, 2))
         check.same(a - b, across(function(x, y) return x - y end, A, B))
         check.same(a - 2, across(plus, A, -2))
         check.same(30 - a, across(function(x) return 30 - x end, A))
         check.same(a * 2, across(BINARY.mul, A, 2))
         check.same(2 * a, across(BINARY.mul, A, 2))
         check.same(a / 2, across(inType(typeName, BINARY.div), A, 2))
         check.same(a % 4, across(BINARY.remainder, A, 4))
         check.same(-a + a, across(BINARY.mul, A, 0))
         check.same(T{1, 2} * T{3, 4}, 11)
         check.same(b * T{1, 2, 3}, {11, 13})
         check.same(b * b:t(), {{14, 10}, {10, 14}})
         check.same(a, A, 'operands are kept')
         tester:asserteq((a + b):type(), a:type())
      end)
      check.same(-torch.Tensor{1, -2}, {-1, 2})
   end

   function suite.operatorsRefuseBadOperands()
      local x = torch.ones(2, 2)
      check.fails('multiplication between 1D and 2D', function() return torch.ones(2) * x end)
      check.fails('invalid arguments: DoubleTensor FloatTensor', function() return x + x:float() end)
      check.fails('invalid arguments', function() return 1 / x end)
      check.fails('size', function() return x + torch.ones(3) end)
   end
end
