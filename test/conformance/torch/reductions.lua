-- Reductions, scans, sorting and counting.

local function withDimension(draw, options)
   local x = draw:tensor(draw:shape(), options)
   return x, draw:int(x:dim())
end

local function maybeDimension(draw, options)
   local x, dim = withDimension(draw, options)
   if draw:int(3) == 1 then return x end
   return x, dim
end

---A tensor without ties, whose order is then the same in any sort.
local function distinct(draw)
   local sizes = {}
   for dim = 1, draw:int(3) do sizes[dim] = draw:int(5) end
   if #sizes == 1 then sizes[1] = draw:int(120) end
   local order = draw:permutation(125)
   return draw:tensor(sizes, {element = function(i) return order[i] end}), draw:int(#sizes)
end

return function(cases)
   local calls, ALL, FLOATING = cases.calls, cases.ALL, cases.FLOATING

   calls('sum cumsum max min', ALL, maybeDimension)
   calls('prod cumprod', ALL, function(draw)
      return maybeDimension(draw, {element = function()
         return draw:isFloating() and draw:number(0.8, 1.2) or draw:int(100) == 1 and 2 or 1
      end})
   end)
   calls('mean', FLOATING, maybeDimension)
   calls('var std', FLOATING, function(draw)
      -- Close neighbours would show the original's loss of precision.
      local x, dim = withDimension(draw, {element = function() return draw:int(-12, 12) / 4 end})
      return unpack(draw:pick{{x}, {x, true}, {x, dim}, {x, dim, draw:flag()}})
   end)
   calls('norm', FLOATING, function(draw)
      local x, dim = withDimension(draw)
      local p = draw:pick{0, 1, 2, 3, 1.5}
      return unpack(draw:pick{{x}, {x, p}, {x, p, dim}})
   end)
   calls('renorm', FLOATING, function(draw)
      return draw:tensor(draw:shape(draw:int(2, 3))), draw:pick{1, 2, 2.5}, draw:int(2), draw:number(1, 9)
   end)
   calls('dist', FLOATING, function(draw)
      local sizes = draw:shape()
      return draw:tensor(sizes), draw:tensor(sizes), draw:pick{1, 2, 3}
   end)
   calls('dot', ALL, function(draw)
      local sizes = draw:shape(draw:isFloating() and draw:int(2) or 1)
      return draw:tensor(sizes, {low = 0, high = 1}), draw:tensor(sizes, {low = 0, high = 1})
   end)
   calls('trace', ALL, function(draw) return draw:tensor(draw:shape(2)) end)
   calls('numel nonzero', ALL, function(draw)
      return draw:tensor(draw:shape(), {element = function() return draw:int(0, 1) end})
   end, {results = 'empty'})
   calls('all any', {'Byte'}, function(draw) return draw:tensor({draw:int(2), draw:int(2)}, {high = 1}) end)

   calls('sort', ALL, function(draw)
      local x, dim = distinct(draw)
      return unpack(draw:pick{{x}, {x, dim}, {x, true}, {x, dim, draw:flag()}})
   end, {results = 'empty'})
   calls('median', ALL, distinct)
   calls('kthvalue', ALL, function(draw)
      local x, dim = distinct(draw)
      return x, draw:int(x:size(dim)), dim
   end)
   calls('topk', ALL, function(draw)
      local x, dim = distinct(draw)
      return x, draw:int(x:size(dim)), dim, draw:flag(), true
   end)
   calls('mode', ALL, function(draw) -- any index of the commonest value will do
      return withDimension(draw, {element = function() return draw:int(3) end})
   end, {observe = function(arguments, values, indices)
      return {values, arguments[#arguments - 1]:gather(arguments[#arguments], indices)}
   end})

   for name, rank in pairs{histc = 1, bhistc = 2} do
      calls(name, FLOATING, function(draw)
         local x, bins = draw:tensor(draw:shape(rank)), draw:int(8)
         return unpack(draw:pick{{x}, {x, bins}, {x, bins, -1, 2}})
      end, {results = 'empty'})
   end
end
