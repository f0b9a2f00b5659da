-- Matrix products, convolutions and LAPACK.

---The accumulator and the two factors of each product, for sizes b, m, n and k.
local PRODUCTS = {
   mv = {'m', 'mk', 'k'}, mm = {'mn', 'mk', 'kn'}, ger = {'mn', 'm', 'n'}, bmm = {'bmn', 'bmk', 'bkn'},
}
local ACCUMULATING = {
   addmv = PRODUCTS.mv, addmm = PRODUCTS.mm, addr = PRODUCTS.ger, baddbmm = PRODUCTS.bmm, addbmm = {'mn', 'bmk', 'bkn'},
}

local function operands(draw, patterns)
   local m, n, k = unpack(draw:shape(3))
   local extents, tensors = {b = draw:int(3), m = m, n = n, k = k}, {}
   for i, pattern in ipairs(patterns) do
      local sizes = {}
      for letter in pattern:gmatch('.') do sizes[#sizes + 1] = extents[letter] end
      tensors[i] = draw:tensor(sizes)
   end
   return unpack(tensors)
end

local function addProducts(cases, calls)
   for name, patterns in pairs(PRODUCTS) do
      calls(name, cases.ALL, function(draw) return select(2, operands(draw, patterns)) end)
   end
   for name, patterns in pairs(ACCUMULATING) do
      calls(name, cases.ALL, function(draw)
         local sum, a, b = operands(draw, patterns)
         local beta, alpha = draw:pick{0, 1, draw:number()}, draw:number()
         return unpack(draw:pick{{sum, a, b}, {sum, alpha, a, b}, {beta, sum, alpha, a, b}, {sum, beta, alpha, a, b}})
      end)
   end
   calls('match', cases.FLOATING, function(draw)
      local _, a, b = operands(draw, {'m', 'mk', 'nk'})
      return a, b, draw:number()
   end, {styles = {'function'}})
   calls('cross', cases.ALL, function(draw)
      local sizes = draw:shape()
      local dim = draw:int(#sizes)
      sizes[dim] = 3
      return draw:tensor(sizes), draw:tensor(sizes), draw:flag() and dim or nil
   end)

   for names, rank in pairs{['conv2 xcorr2'] = 2, ['conv3 xcorr3'] = 3} do
      calls(names, cases.ALL, function(draw)
         local image, kernel, form, planes = {}, {}, draw:int(3), draw:int(3)
         for dim = 1, rank do image[dim], kernel[dim] = draw:int(3, 7), draw:int(3) end
         if form > 1 then
            table.insert(image, 1, planes)
            table.insert(kernel, 1, planes)
         end
         if form > 2 then table.insert(kernel, 1, draw:int(3)) end
         -- The original misreads some strided kernels of five dimensions.
         return draw:tensor(image), draw:tensor(kernel, {contiguous = #kernel == 5}), draw:pick{'V', 'F'}
      end, {results = 'empty'})
   end
end

---A well-conditioned matrix, symmetric and positive definite if it is square, with distinct eigenvalues.
local function matrix(draw, rows, columns)
   columns = columns or rows
   local upper = {}
   return draw:tensor({rows, columns}, {element = function(i)
      local row, column = math.floor((i - 1) / columns), (i - 1) % columns
      if row == column then return 3 * (row + 1) end
      local key = math.min(row, column) * 100 + math.max(row, column)
      upper[key] = upper[key] or draw:number(-0.4, 0.4)
      return upper[key]
   end})
end

---Eigenvectors and singular vectors are fixed only up to their signs.
local function magnitudes(_, ...)
   local results = {...}
   for i, result in ipairs(results) do results[i] = result:abs() end
   return results
end

local function addLapack(cases, calls)
   local function lapack(names, drawArguments, observe)
      calls(names, cases.FLOATING, drawArguments,
         {styles = {'function', 'function with results'}, results = 'empty', observe = observe})
   end
   local function side(draw) return draw:pick{'U', 'L'} end
   local function system(draw)
      local n = draw:int(6)
      return draw:tensor{n, draw:int(3)}, matrix(draw, n)
   end

   lapack('gesv', system)
   lapack('gels', function(draw)
      local rows = draw:int(6)
      return draw:tensor{rows, draw:int(3)}, matrix(draw, rows, draw:int(6))
   end)
   lapack('trtrs', function(draw)
      local b, a = system(draw)
      return b, a, side(draw), draw:pick{'N', 'T'}, draw:pick{'N', 'U'}
   end)
   lapack('potrs', function(draw)
      local b, a = system(draw)
      return b, a, side(draw)
   end)
   lapack('inverse', function(draw) return matrix(draw, draw:int(6)) end)
   lapack('potrf potri pstrf', function(draw) return matrix(draw, draw:int(6)), side(draw) end)
   lapack('qr geqrf', function(draw) return matrix(draw, draw:int(6), draw:int(6)) end)
   lapack('orgqr', function(draw) return torch.geqrf(matrix(draw, draw:int(4, 6), draw:int(4))) end)
   lapack('ormqr', function(draw)
      local n = draw:int(6)
      local reflectors, scales = torch.geqrf(matrix(draw, n))
      return reflectors, scales, draw:tensor{n, n}, draw:pick{'L', 'R'}, draw:pick{'N', 'T'}
   end)
   lapack('symeig', function(draw) return matrix(draw, draw:int(6)), 'V', side(draw) end, magnitudes)
   lapack('eig', function(draw) return matrix(draw, draw:int(6)), 'V' end, magnitudes)
   lapack('svd', function(draw) return matrix(draw, draw:int(6), draw:int(6)), draw:pick{'S', 'A'} end, magnitudes)
end

return function(cases)
   local calls = cases.calls
   addProducts(cases, calls)
   addLapack(cases, calls)
end
