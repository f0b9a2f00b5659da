-- Faults of the original Torch7, each with the right behaviour. Each stands for its whole kind.
require 'nn'

local D, F, I, L = torch.DoubleTensor, torch.FloatTensor, torch.IntTensor, torch.LongTensor
local nan, inf = 0 / 0, math.huge

local function check(ok, what)
   if not ok then error('WRONG: ' .. what, 0) end
end

local function flat(v)
   if type(v) == 'number' then return {v} end
   if not torch.isTensor(v) then return v end
   return v:double():contiguous():view(v:nElement()):totable()
end

-- Element-wise comparison in which NaN equals NaN and infinities must match exactly.
local function same(got, want, tol)
   got, want = flat(got), flat(want)
   local ok = #got == #want
   for i = 1, ok and #want or 0 do
      local g, w = got[i], want[i]
      ok = ok and (g == w or (g ~= g and w ~= w) or math.abs(g - w) <= (tol or 1e-9))
   end
   check(ok, ('got {%s}, want {%s}'):format(table.concat(got, ' '), table.concat(want, ' ')))
end

-- Invalid input. Callers first make a valid call, so a missing function cannot pass.
local function rejects(f, ...)
   check(not pcall(f, ...), 'invalid input was accepted')
end

local function gives(f, want) same(f(), want) end

-- The values of t, with a gap after every element.
local function strided(t)
   local size = t:size():totable()
   size[#size + 1] = 2
   return t.new():resize(torch.LongStorage(size)):fill(77):select(#size, 1):copy(t)
end

local function unitWeights(m)
   m.weight:fill(1)
   m.bias:zero()
   m:zeroGradParameters()
   return m
end

local function rejectsNarrowGradOutput(m, x)
   local g = m:forward(x):clone():fill(1)
   m:backward(x, g)
   rejects(m.backward, m, x, g:narrow(g:dim(), 1, g:size(g:dim()) - 1):clone())
end

local cases = {
   {name = 'add_own_transpose', kind = 'aliasing', run = function()
      local x = D{{1, 2}, {3, 4}}
      same(torch.add(x, x:t()), {2, 5, 5, 8})
      gives(function() return x:add(x:t()) end, {2, 5, 5, 8})
   end},
   {name = 'copy_overlapping_views', kind = 'aliasing', run = function()
      local x, y = torch.range(1, 10), D{{1, 2}, {3, 4}}
      gives(function() x:narrow(1, 2, 9):copy(x:narrow(1, 1, 9)) return x end,
                    {1, 1, 2, 3, 4, 5, 6, 7, 8, 9})
      gives(function() return y:copy(y:t()) end, {1, 3, 2, 4})
   end},
   {name = 'mm_into_operand', kind = 'aliasing', run = function()
      local r, b, v = D{{1, 2}, {3, 4}}, D{{1, 1}, {0, 1}}, D{1, 2}
      same(torch.mm(r, b), {1, 3, 3, 7})
      gives(function() return r:mm(r, b) end, {1, 3, 3, 7})
      gives(function() return v:mv(b, v) end, {3, 2})
   end},
   {name = 'cat_into_input', kind = 'aliasing', run = function()
      local a = D{1, 2}
      same(torch.cat(D{5, 6}, a, 1), {5, 6, 1, 2})
      gives(function() return torch.cat(a, D{5, 6}, a, 1) end, {5, 6, 1, 2})
   end},
   {name = 'sum_into_source', kind = 'aliasing', run = function()
      local a = D{{1, 2}, {3, 4}}
      same(torch.sum(a, 2), {3, 7})
      gives(function() return torch.sum(a, a, 2) end, {3, 7})
   end},
   {name = 'mm_of_unfolded_view', kind = 'strides', run = function()
      local windows = torch.range(1, 5):unfold(1, 3, 1)
      same(torch.mm(windows, torch.eye(3)), windows)
      same(torch.mv(windows, torch.ones(3)), {6, 9, 12})
   end},
   {name = 'conv2_into_strided_result', kind = 'strides', run = function()
      local x, k, r = torch.range(1, 9):view(3, 3), torch.ones(2, 2), strided(torch.zeros(2, 2))
      same(torch.conv2(x, k), {12, 16, 24, 28})
      gives(function() return torch.conv2(r, x, k) end, {12, 16, 24, 28})
   end},
   {name = 'prelu_strided_weight', kind = 'strides', run = function()
      local m, x = nn.PReLU(3), D{{-1, -1, -1}}
      m.weight:copy(D{1, 2, 3})
      same(m:forward(x), {-1, -2, -3})
      m.weight = strided(m.weight)
      gives(function() return m:forward(x) end, {-1, -2, -3})
   end},
   {name = 'depthwise_strided_gradoutput', kind = 'strides', run = function()
      local m, x = nn.SpatialDepthWiseConvolution(3, 2, 3, 3), torch.rand(3, 6, 6)
      local g = m:forward(x):clone():uniform()
      local want = m:backward(x, g:clone()):clone()
      same((m:backward(x, strided(g)) - want):abs():max(), 0)
   end},
   {name = 'depthwise_non_square_image', kind = 'wrong-result', run = function()
      local m, x = unitWeights(nn.SpatialDepthWiseConvolution(1, 1, 2, 2)), torch.range(1, 6):view(1, 2, 3)
      local y = m:forward(x)
      same(y:size():totable(), {1, 1, 2})
      same(y, {12, 16})
      same(m:backward(x, torch.ones(1, 1, 2)), {1, 2, 1, 1, 2, 1})
   end},
   {name = 'depthwise_flat_gradient', kind = 'wrong-result', run = function()
      local m, x = nn.SpatialDepthWiseConvolution(2, 2, 2, 2), torch.rand(2, 3, 3)
      local w, gradW = m:getParameters()
      local g = m:forward(x):clone():uniform()
      gradW:zero()
      m:backward(x, g)
      -- The output is linear in the parameters, so a unit step gives the exact derivative.
      local base, want = m:forward(x):dot(g), w:clone()
      for i = 1, w:size(1) do
         w[i] = w[i] + 1
         want[i] = m:forward(x):dot(g) - base
         w[i] = w[i] - 1
      end
      same((gradW - want):abs():max(), 0)
   end},
   {name = 'indexlinear_weight_decay_sign', kind = 'wrong-result', run = function()
      for _, fused in ipairs{false, true} do
         local m, x = nn.IndexLinear(2, 1, nil, nil, nil, nil, true), {{L{1}}, {D{1}}}
         m:training()
         m.weight[1][5] = 1 -- columns 1 to 4 hold the normalisation state
         m.weightDecay = 0.1
         m:zeroGradParameters()
         m:forward(x)
         if fused then
            m:accUpdateGradParameters(x, torch.zeros(1, 1), 1)
         else
            m:backward(x, torch.zeros(1, 1))
            m:updateParameters(1)
         end
         same(m.weight[1][5], 0.9)
      end
   end},
   {name = 'infinity_norm', kind = 'wrong-result', run = function()
      same(D{3, -4}:norm(2), 5)
      gives(function() return D{3, -4}:norm(inf) end, 4)
      gives(function() return D{3, -4}:dist(D{0, 0}, inf) end, 4)
   end},
   {name = 'multinomial_repeats_without_replacement', kind = 'wrong-result', run = function()
      same(torch.multinomial(D{1, 1, 0, 0}, 2, false):sort(), {1, 2})
      local ok, r = pcall(torch.multinomial, D{1, 1, 0, 0}, 3, false)
      check(not ok or (r[1] ~= r[2] and r[1] ~= r[3] and r[2] ~= r[3]), 'an index was drawn twice')
   end},
   {name = 'batchnorm_single_image', kind = 'wrong-result', run = function()
      local y = nn.SpatialBatchNormalization(2, 1e-5, 0.1, false):forward(torch.randn(1, 2, 8, 8):mul(5):add(100))
      same({y[1][2]:mean(), y[1][2]:std()}, {0, 1}, 0.02)
   end},
   {name = 'integer_remainder_large_operands', kind = 'integer', run = function()
      same(I{60000}:remainder(70000), 60000)
      same(I{-70000}:remainder(100000), 30000)
      same(I{50000}:cremainder(I{60000}), 50000)
      same(L{3 * 2 ^ 30}:remainder(2 ^ 32), 3 * 2 ^ 30)
   end},
   {name = 'integer_division_by_zero', kind = 'integer', run = function()
      for _, op in ipairs{'div', 'fmod', 'remainder'} do
         local x = I{7}
         x[op](x, 2)
         rejects(x[op], x, 0)
         x['c' .. op](x, I{2})
         rejects(x['c' .. op], x, I{0})
      end
   end},
   {name = 'sort_with_nan', kind = 'nan-inf', run = function()
      same((D{3, nan, 1, 2, nan, 0}:sort()), {0, 1, 2, 3, nan, nan})
   end},
   {name = 'cmax_nan_depends_on_order', kind = 'nan-inf', run = function()
      local a, b = D{nan, 1}, D{1, nan}
      same(torch.cmax(a, b), torch.cmax(b, a))
      same(torch.cmin(a, b), torch.cmin(b, a))
   end},
   {name = 'maxpool_of_minus_infinity', kind = 'nan-inf', run = function()
      for _, c in ipairs{{nn.SpatialMaxPooling(2, 2), D(1, 2, 2)}, {nn.TemporalMaxPooling(2), D(2, 1)},
                         {nn.VolumetricMaxPooling(2, 2, 2), D(1, 2, 2, 2)}} do
         local m, x = c[1], c[2]:fill(-inf)
         same(m:forward(x), -inf)
         same(m:backward(x, m.output:clone():fill(1)):sum(), 1)
      end
   end},
   {name = 'histc_with_infinity', kind = 'nan-inf', run = function()
      same(torch.histc(D{1, 2}, 2), {1, 1})
      local ok, h = pcall(torch.histc, D{1, inf, 2}, 2)
      check(not ok or (h:min() >= 0 and h:sum() <= 3), 'impossible counts')
   end},
   {name = 'variance_along_dimension', kind = 'precision', run = function()
      same(F{10001, 10002, 10003}:var(1), 1, 1e-3)
      same(D{1e9 + 1, 1e9 + 2, 1e9 + 3}:std(1), 1, 1e-6)
   end},
   {name = 'float_mean_along_outer_dimension', kind = 'precision', run = function()
      same(F(200000, 2):fill(0.1):mean(1), {0.1, 0.1}, 1e-5)
   end},
   {name = 'element_count_overflow', kind = 'size', run = function()
      same(torch.ByteTensor(4, 4):nElement(), 16)
      rejects(torch.ByteTensor, 2 ^ 32, 2 ^ 32)
      rejects(D, 2 ^ 61)
   end},
   {name = 'failed_resize_keeps_tensor', kind = 'size', run = function()
      local x = D{1, 2}
      rejects(x.resize, x, 2 ^ 57)
      same(x:nElement(), 2)
      same(x, {1, 2})
   end},
   {name = 'convolution_keeps_no_unfolded_input', kind = 'size', run = function()
      local m = nn.SpatialConvolution(16, 1, 3, 3, 1, 1, 1, 1)
      m:forward(torch.rand(2, 16, 64, 64))
      check(#torch.serialize(m) < 3e6, 'the module keeps an unfolded copy of its 1 MB input')
   end},
   {name = 'scatter_source_too_short', kind = 'bounds', run = function()
      local r, index = torch.zeros(1, 4), L{{1, 2, 3, 4}}
      same(r:scatter(2, index, D{{5, 6, 7, 8}}), {5, 6, 7, 8})
      rejects(r.scatter, r, 2, index, D{{5, 6}})
   end},
   {name = 'multimargin_backward_bad_target', kind = 'bounds', run = function()
      local c, x = nn.MultiMarginCriterion(), torch.zeros(2, 3)
      c:forward(x, L{1, 3})
      c:backward(x, L{1, 3})
      rejects(c.backward, c, x, L{1, 4})
   end},
   {name = 'indexlinear_key_out_of_range', kind = 'bounds', run = function()
      local m = nn.IndexLinear(4, 2)
      m:forward{{L{4}}, {D{1}}}
      rejects(m.forward, m, {{L{5}}, {D{1}}})
      rejects(m.forward, m, {{L{0}}, {D{1}}})
   end},
   {name = 'storage_from_two_small_numbers', kind = 'bounds', run = function()
      same(torch.LongStorage{3, 5}[2], 5)
      rejects(torch.LongStorage, 3, 5) -- (size, address), with an address in the null page
   end},
   {name = 'lookuptable_gradoutput_too_small', kind = 'shape', run = function()
      local m, x = nn.LookupTable(3, 2), L{1, 2, 3}
      m:forward(x)
      m:backward(x, torch.ones(3, 2))
      rejects(m.backward, m, x, torch.ones(1, 2))
   end},
   {name = 'subsampling_gradoutput_too_small', kind = 'shape', run = function()
      rejectsNarrowGradOutput(nn.SpatialSubSampling(3, 2, 2, 2, 2), torch.rand(3, 6, 6))
   end},
   {name = 'kernel_larger_than_image', kind = 'shape', run = function()
      local m, v = nn.SpatialConvolution(1, 1, 3, 3, 2, 2), nn.VolumetricConvolution(1, 1, 3, 3, 3, 2, 2, 2)
      m:forward(torch.ones(1, 3, 3))
      v:forward(torch.ones(1, 3, 3, 3))
      rejects(m.forward, m, torch.ones(1, 2, 2))
      rejects(v.forward, v, torch.ones(1, 2, 2, 2))
   end},
   {name = 'reflection_wider_than_image', kind = 'shape', run = function()
      local x = D{{{1, 2, 3}}}
      same(nn.SpatialReflectionPadding(2, 2, 0, 0):forward(x), {3, 2, 1, 2, 3, 2, 1})
      rejects(function() nn.SpatialReflectionPadding(5, 5, 0, 0):forward(x) end)
   end},
   {name = 'parallel_error_spatial_nll', kind = 'parallel-error', run = function()
      torch.setnumthreads(2)
      local c, x, target = nn.SpatialClassNLLCriterion(), torch.zeros(4, 3, 2, 2), L(4, 2, 2):fill(1)
      c:forward(x, target)
      c:backward(x, target)
      target[4] = 9
      rejects(c.backward, c, x, target)
   end},
   {name = 'parallel_error_sparselinear', kind = 'parallel-error', run = function()
      torch.setnumthreads(2)
      local m, x = nn.SparseLinear(400, 200), torch.ones(8, 20, 2)
      m:forward(x)
      x[8][20][1] = 999
      rejects(m.forward, m, x)
   end},
   {name = 'parallel_error_convolution_batch', kind = 'parallel-error', run = function()
      torch.setnumthreads(2)
      local m, x = nn.SpatialConvolution(1, 2, 2, 2), torch.rand(4, 1, 3, 3)
      m:forward(x)
      m:backward(x, torch.ones(4, 2, 2, 2))
      rejects(m.backward, m, x, torch.ones(2, 2, 2, 2))
   end},
   {name = 'failed_save_keeps_old_file', kind = 'io', run = function()
      local path = os.tmpname()
      torch.save(path, {1, 2})
      local saved = pcall(torch.save, path, {1, coroutine.create(function() end)})
      collectgarbage()
      local loaded, old = pcall(torch.load, path)
      os.remove(path)
      check(not saved, 'a coroutine was saved')
      check(loaded, 'the previous file was destroyed')
      same(old, {1, 2})
   end},
   {name = 'truncated_ascii_file', kind = 'io', run = function()
      local path = os.tmpname()
      torch.save(path, D{123456, 123456}, 'ascii')
      local file = assert(io.open(path, 'rb'))
      local text = file:read('*a')
      file:close()
      file = assert(io.open(path, 'wb'))
      file:write(text:sub(1, -4)) -- cut inside the last number
      file:close()
      local loaded, got = pcall(torch.load, path, 'ascii')
      os.remove(path)
      check(not loaded, 'a truncated file loaded; last value ' .. tostring(loaded and got[2]))
   end},
   {name = 'ascii_file_without_format', kind = 'io', run = function()
      local path = os.tmpname()
      torch.save(path, D{1, 2}, 'ascii')
      local loaded, got = pcall(torch.load, path)
      os.remove(path)
      check(loaded, tostring(got))
      same(got, {1, 2})
   end},
   {name = 'max_into_matrix_column', kind = 'strides', run = function()
      local x = D{{1, 7}, {9, 2}, {3, 5}}
      for _, c in ipairs{{torch.max, {0, 7, 0, 9, 0, 5}}, {torch.min, {0, 1, 0, 2, 0, 3}}} do
         local kept, dropped = torch.zeros(3, 2), torch.zeros(3, 2)
         c[1](kept:narrow(2, 2, 1), L(), x, 2)
         same(kept, c[2])
         c[1](dropped:select(2, 2), L(), x, 2)
         same(dropped, c[2])
      end
   end},
   {name = 'shared_clone_keeps_inner_weights', kind = 'wrong-result', run = function()
      local m, x = nn.SpatialSubtractiveNormalization(1, torch.ones(3, 3)), torch.zeros(1, 3, 3)
      x[1][2][2] = 36 -- a corner averages over 4 pixels, an edge over 6, the centre over 9
      local want = {-9, -6, -9, -6, 32, -6, -9, -6, -9}
      same(m:clone():forward(x), want)
      local copy = m:clone('weight', 'bias')
      check(copy.meanestimator:parameters()[1]:nElement() == 9, 'the clone lost its averaging kernel')
      same(copy:forward(x), want)
   end},
   {name = 'float_linspace_of_whole_numbers', kind = 'precision', run = function()
      local n, wrong = 9000, 0
      local x = torch.linspace(F(), 1, n, n)
      for i = 1, n do
         if x[i] ~= i then wrong = wrong + 1 end
      end
      check(wrong == 0, wrong .. ' points are not whole numbers')
   end},
   {name = 'clearstate_drops_normalize_scratch', kind = 'size', run = function()
      local m, x = nn.Normalize(2), torch.rand(100, 100)
      m:backward(x, m:forward(x):clone())
      local bytes = #torch.serialize(m:clearState())
      check(bytes < 8000, ('a cleared module with no parameters saves as %d bytes'):format(bytes))
   end},
}

local tester, suite = torch.Tester(), torch.TestSuite()
for _, case in ipairs(cases) do
   suite[case.name] = function()
      torch.manualSeed(1)
      local passed, problem = pcall(case.run)
      collectgarbage() -- lets heap damage show
      tester:assert(passed, ('%s: %s'):format(case.kind, problem))
   end
end
tester:add(suite):run()
