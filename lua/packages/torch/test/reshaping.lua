-- The tensor methods that are written in Lua: casts, views, tiling, splitting, tables and FFI access.

local function counting(...)
   local tensor, i = torch.Tensor(torch.LongStorage{...}), 0
   return tensor:apply(function() i = i + 1; return i end)
end

local function sharesMemory(a, b)
   return torch.pointer(a:storage()) == torch.pointer(b:storage())
end

local function addViewTests(suite, tester)
   function suite.viewForms()
      local x, result = counting(2, 2, 3)[2], torch.Tensor(3, 2):t()
      local want = {{7, 8}, {9, 10}, {11, 12}}
      for _, view in ipairs{x:view(3, 2), x:view(-1, 2), x:view(torch.LongStorage{3, -1}), x:view(3.9, 2),
                            x:viewAs(torch.IntTensor(3, 2)), torch.view(result, x, 3, 2)} do
         tester:eq(view:totable(), want)
         tester:assert(sharesMemory(view, x))
      end
      tester:eq(result:totable(), want)
      tester:eq(x:view(1, 1, 2, 1, 3, 1, 1, 1, 1):dim(), 9)
      tester:eq(torch.Tensor(3, 2):t():view(x, 2, 3), x, "the result's old strides must not survive")
   end

   function suite.viewRefusalsLeaveTheResultAlone()
      local x, result = counting(2, 3), counting(2)
      for pattern, sizes in pairs{['Wrong size for view'] = {7}, multiple = {4, -1}, ['Only one'] = {-1, -1},
                                  expected = {'6'}} do
         tester:assertErrorPattern(function() result:view(x, unpack(sizes)) end, pattern)
      end
      tester:assertErrorPattern(function() x:t():view(6) end, 'contiguous')
      tester:eq({result:totable(), x:storage():size()}, {{1, 2}, 6})
   end

   function suite.expandForms()
      local x = counting(2, 1)
      for _, view in ipairs{x:expand(2, 3), x:expandAs(torch.Tensor(2, 3)), torch.expand(x.new(), x, 2, 3)} do
         tester:eq({view:totable(), view:stride(2), sharesMemory(view, x)}, {{{1, 1, 1}, {2, 2, 2}}, 0, true})
      end
      tester:assertErrorPattern(function() x:expand(4, 1) end, 'singleton')
      tester:assertErrorPattern(function() x:expand(2) end, 'number of dimensions')
   end

   function suite.repeatTensorTiles()
      local x = counting(2, 2):t()
      tester:eq(x:repeatTensor(1, 2):totable(), {{1, 3, 1, 3}, {2, 4, 2, 4}})
      tester:eq(x[1]:repeatTensor(2, 1, 2):totable(), {{{1, 3, 1, 3}}, {{1, 3, 1, 3}}})
      tester:assertErrorPattern(function() x:repeatTensor(2) end, 'Number of dimensions')
      tester:assertErrorPattern(function() x:repeatTensor(0, 2) end, 'positive')
      local own = counting(2, 2)
      tester:eq(own:repeatTensor(own, 1, 2):totable(), {{1, 2, 1, 2}, {3, 4, 3, 4}})
   end

   function suite.splitAndChunk()
      local x, list = counting(2, 5), {stale = true}
      local want = {x:narrow(2, 1, 2), x:narrow(2, 3, 2), x:narrow(2, 5, 1)}
      tester:eq(x:split(2, 2), want)
      tester:assert(torch.chunk(list, x, 3, 2) == list)
      tester:eq(list, want)
      tester:eq(#x:chunk(5), 2)
      tester:assertErrorPattern(function() x:split(0) end, 'positive')
      tester:assertErrorPattern(function() x:chunk(0) end, 'positive')
   end

   function suite.permuteReordersDimensions()
      local x = counting(2, 3, 4)
      tester:eq(x:permute(3, 1, 2), x:transpose(1, 3):transpose(2, 3))
      for _, order in ipairs{{1, 2}, {1, 1, 2}, {0, 1, 2}, {2, 3, 4}} do
         tester:assertErrorPattern(function() x:permute(unpack(order)) end, 'Invalid permutation')
      end
   end
end

local function addElementTests(suite, tester)
   function suite.castsCopyOnlyWhenTheyMust()
      local x = counting(2, 2):t()
      for name in pairs(require 'torch.types') do
         local cast = x[name:lower()](x)
         tester:eq({cast:type(), cast:totable()}, {'torch.' .. name .. 'Tensor', {{1, 3}, {2, 4}}})
         tester:assert(rawequal(cast:typeAs(cast), cast))
         tester:eq(torch.Tensor():typeAs(cast):dim(), 0)
      end
      tester:assertErrorPattern(function() x:type('torch.NoTensor') end, 'torch.NoTensor')
   end

   function suite.totableForms()
      tester:eq({torch.totable(torch.Tensor()), torch.totable(torch.IntStorage{4, 5})}, {{}, {4, 5}})
      tester:assertError(function() torch.totable({}) end)
   end

   function suite.ffiPointers()
      local ffi, x = require 'ffi', counting(2, 3):float()[2]
      x:data()[1] = 50
      tester:eq({x[2], x:storage():data()[4], x:cdata().nDimension, tonumber(x:cdata().storageOffset)}, {50, 50, 1, 3})
      tester:assert(ffi.istype('THFloatTensor *', x:cdata()) and ffi.istype('THFloatStorage *', x:storage():cdata()))
      tester:assert(torch.data(x, true) == ffi.cast('intptr_t', x:data()) and torch.cdata(x) == x:cdata())
      tester:assert(torch.Tensor():data() == nil and torch.data(nil) == nil)
   end

   function suite.mapsAgreeAcrossLayouts()
      local function combine(a, b, c) if a > 1 then return a + 10 * b + 100 * (c or 0) end end
      for _, x in ipairs{counting(2, 2), counting(2, 2):t():clone():t()} do
         tester:eq(x:clone():map(x, combine):totable(), {{1, 22}, {33, 44}})
         tester:eq(x:map2(counting(4), counting(4), combine):totable(), {{1, 222}, {333, 444}})
         tester:assertError(function() x:map(counting(3), combine) end)
         tester:assertError(function() x:map(x:float(), combine) end)
      end
   end

   function suite.applySurvivesAResizingCallback()
      local x = counting(100)
      x:apply(function(value) x:storage():resize(100 + 1000 * value); return -value end)
      tester:eq(x[100], -100)
      tester:assertErrorPattern(function() x:apply(function() x:storage():resize(1) end) end, 'shrank')
   end
end

return function(suite, tester)
   addViewTests(suite, tester)
   addElementTests(suite, tester)
end
