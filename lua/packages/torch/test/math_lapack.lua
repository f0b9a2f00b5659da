-- The LAPACK functions: known factors, and factors that multiply back to the matrix.
local support = require 'torch.test.support.tensors'

local plain = support.plain

-- SPD is transpose(UPPER) * UPPER, and SPD * X = B.
local SPD, UPPER, LOWER = {{4, 2}, {2, 10}}, {{2, 1}, {0, 3}}, {{2, 0}, {1, 3}}
local INVERSE, X, B = {{10 / 36, -2 / 36}, {-2 / 36, 4 / 36}}, {{1}, {2}}, {{8}, {22}}
local TALL = {{1, 2}, {0, 1}, {2, -1}}

local function times(a, b)
   a, b = plain(a), plain(b)
   local product = {}
   for i = 1, #a do
      product[i] = {}
      for j = 1, #b[1] do
         local sum = 0
         for k = 1, #b do sum = sum + a[i][k] * b[k][j] end
         product[i][j] = sum
      end
   end
   return product
end

return function(suite, tester)
   local check = support.checks(tester)

   -- Adds a test whose `run(name, resultCount, ...)` makes new results, then fills given ones, in float and double.
   local function test(title, body)
      suite['lapack' .. title] = function()
         support.each({'Float', 'Double'}, function(T, typeName)
            local function same(got, want) check.same(got, want, title, typeName) end
            body(T, same, function(name, _, ...) return torch[name](...) end)
            body(T, same, function(name, resultCount, ...)
               local arguments = {...}
               for i = 1, resultCount do
                  table.insert(arguments, i, name == 'pstrf' and i == 2 and torch.IntTensor() or T())
               end
               local results = {torch[name](unpack(arguments))}
               for i = 1, resultCount do check.is(results[i], arguments[i], name) end
               return unpack(results)
            end)
         end)
      end
   end

   test('Solvers', function(T, same, run)
      same(run('gesv', 2, T(B), T(SPD)), X)
      same(run('gels', 2, T(times(TALL, X)), T(TALL)):narrow(1, 1, 2), X)
      same(run('trtrs', 2, T(times(UPPER, X)), T(UPPER)), X)
      same(run('trtrs', 2, T(times(UPPER, X)), T(LOWER), 'L', 'T'), X)
      same(run('trtrs', 2, T{{3}, {2}}, T(UPPER), 'U', 'N', 'U'), X)
      same(run('inverse', 1, T(SPD)), INVERSE)
   end)

   test('Cholesky', function(T, same, run)
      same(run('potrf', 1, T(SPD)), UPPER)
      same(run('potrf', 1, T(SPD), 'L'), LOWER)
      same(run('potrs', 1, T(B), T(UPPER)), X)
      same(run('potrs', 1, T(B), T(LOWER), 'L'), X)
      same(run('potri', 1, T(UPPER)), INVERSE)
      same(run('potri', 1, T(LOWER), 'L'), INVERSE)
      local factor, pivots = run('pstrf', 2, T(SPD))
      same(pivots, {2, 1})
      same(times(factor:t(), factor), {{10, 2}, {2, 4}})
      factor = run('pstrf', 2, T(SPD), 'L', 1e-3)
      same(times(factor, factor:t()), {{10, 2}, {2, 4}})
   end)

   test('Eigenvalues', function(T, same, run)
      local symmetric = {{2, 1}, {1, 2}}
      same(run('symeig', 2, T(symmetric)), {1, 3})
      local values, vectors = run('symeig', 2, T{{2, 99}, {1, 2}}, 'V', 'L')
      same(values, {1, 3})
      same(times(times(vectors, {{1, 0}, {0, 3}}), vectors:t()), symmetric)
      same(run('eig', 2, T{{0, -1}, {1, 0}}), {{0, 1}, {0, -1}})
      values, vectors = run('eig', 2, T(UPPER), 'V')
      same(values, {{2, 0}, {3, 0}})
      same(support.across(math.abs, plain(vectors)), {{1, math.sqrt(0.5)}, {0, math.sqrt(0.5)}})
   end)

   test('SingularValues', function(T, same, run)
      local u, s, v = run('svd', 3, T(TALL))
      same(s, {math.sqrt(6), math.sqrt(5)})
      same(times(times(u, {{s[1], 0}, {0, s[2]}}), v:t()), TALL)
      same(run('svd', 3, T(TALL), 'A'):size(), {3, 3})
   end)

   test('Orthogonal', function(T, same, run)
      local q, r = run('qr', 2, T(TALL))
      same(times(q, r), TALL)
      same(times(q:t(), q), {{1, 0}, {0, 1}})
      same(r[2][1], 0)
      local reflectors, scales = run('geqrf', 2, T(SPD))
      q = run('orgqr', 1, reflectors, scales)
      same(times(q, {plain(reflectors[1]), {0, reflectors[2][2]}}), SPD)
      same(run('ormqr', 1, reflectors, scales, T(UPPER)), times(q, UPPER))
      same(run('ormqr', 1, reflectors, scales, T(UPPER), 'R', 'T'), times(UPPER, q:t()))
   end)

   function suite.lapackTakesAllResultsOrNone()
      local T = torch.Tensor
      check.fails('[*DoubleTensor* *DoubleTensor*] DoubleTensor DoubleTensor', torch.gesv, T(), T(B), T(SPD))
      check.fails('(U|L)', torch.potrf, T(SPD), 'X')
      check.fails('torch.HalfTensor does not implement the torch.inverse()', torch.inverse, torch.HalfTensor(SPD))
   end
end
