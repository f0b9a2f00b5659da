-- The storage classes.
local ffi = require 'ffi'
local support = require 'torch.test.support.tensors'

local BYTES = {Byte = 1, Char = 1, Short = 2, Int = 4, Long = 8, Float = 4, Double = 8, Half = 2}

local function eachStorage(body)
   for _, name in ipairs(support.all) do body(torch[name .. 'Storage'], name) end
end

return function(suite, tester)
   local check = support.checks(tester)

   function suite.storageConstruction()
      eachStorage(function(S, name)
         check.same({S():size(), #S(3), S.new(2.9):size(), torch.factory(torch.typename(S()))():size()}, {0, 3, 2, 0})
         check.same(S{1, 2, 3}:totable(), {1, 2, 3})
         check.same(S():elementSize(), BYTES[name])
         check.fails('element at index 2 is not a number', S, {1, {}})
         check.fails('invalid size', S, -1)
         check.fails('invalid address', S, 3, 5)
      end)
   end

   function suite.storageElements()
      eachStorage(function(S)
         local s = S(3)
         check.is(s:fill(4), s)
         s[2] = 9
         check.same({s[1], s[2], s[3]}, {4, 9, 4})
         for _, position in ipairs{0, -1, 4, 2 ^ 32 + 1, 0 / 0} do
            check.fails('out of bounds', function() return s[position] end)
            check.fails('out of bounds', function() s[position] = 1 end)
         end
         check.fails('number expected', function() s[1] = {} end)
         check.is(s:resize(5), s)
         check.same({#s, s[2]}, {5, 9})
      end)
   end

   function suite.storageCopiesConvert()
      eachStorage(function(To)
         eachStorage(function(From) check.same(To(2):copy(From{3, 100}), {3, 100}) end)
         check.fails('torch.*Storage expected', To.copy, To(1), torch.Tensor(1))
         check.fails('size mismatch', To.copy, To(1), To(2))
      end)
   end

   function suite.storageViews()
      eachStorage(function(S)
         local whole = S{1, 2, 3, 4}
         local tail, middle = S(whole, 3), S(whole, 2, 2)
         middle[2] = 9
         check.same(whole, {1, 2, 9, 4})
         check.fails('offset out of bounds', S, whole, 5)
         check.fails('size out of bounds', S, whole, 2, 4)
         check.fails('not resizable', tail.resize, tail, 9)
         whole = nil -- luacheck: ignore 311
         collectgarbage()
         check.same(tail, {9, 4})
      end)
   end

   function suite.storageOverForeignMemory()
      local memory = ffi.new('int[2]', 5, 6)
      local s = torch.IntStorage(2, tonumber(ffi.cast('intptr_t', memory)))
      s[1] = 7
      check.same({memory[0], s[2]}, {7, 6})
   end

   function suite.storageWithAnAllocator()
      ffi.cdef 'void *malloc(size_t); void free(void *);'
      local sizes, allocator = {}, ffi.new('THAllocator[1]')
      allocator[0].malloc = function(_, size)
         sizes[#sizes + 1] = tonumber(size)
         return ffi.C.malloc(size)
      end
      allocator[0].free = function(_, block) ffi.C.free(block) end
      local handle = torch.pushudata(ffi.cast('void *', allocator), 'torch.Allocator')
      check.same(torch.IntStorage(handle, {1, 2}), {1, 2})
      check.same(#torch.ShortStorage(handle, 3), 3)
      check.same(sizes, {8, 6})
      check.fails('takes no allocator', torch.IntStorage, handle, torch.IntStorage(1))
      collectgarbage()
      allocator[0].malloc:free()
      allocator[0].free:free()
   end

   function suite.storageMappedFile()
      local path = os.tmpname()
      torch.ShortStorage(path, true, 3):fill(7)
      local private = torch.ShortStorage(path)
      private[1] = 1
      check.same(torch.ShortStorage(path), {7, 7, 7})
      check.same(torch.ShortStorage(path, false, 2), {7, 7})
      os.remove(path)
      check.fails('', torch.ShortStorage, path)
   end

   function suite.storageStrings()
      for _, S in ipairs{torch.ByteStorage, torch.CharStorage} do
         local s = S():string('a\0b')
         check.same(s, {97, 0, 98})
         tester:asserteq(s:string(), 'a\0b')
         tester:asserteq(s:string(''):string(), '')
      end
   end

   function suite.longsGivenAsStringsAreExact()
      local s = torch.LongStorage(1)
      s[1] = '9007199254740993'
      tester:asserteq(tostring(s:data()[0]), '9007199254740993LL')
   end

   function suite.referencesAreCounted()
      for _, object in ipairs{torch.FloatStorage(1), torch.FloatTensor(1)} do
         object:retain()
         check.same(object:cdata().refcount, 2)
         for _ = 1, 2 do
            object:free()
            check.same(object:cdata().refcount, 1)
         end
      end
   end

   function suite.aCollectedObjectRefusesCalls()
      local survivor
      local function abandon()
         local guard, x = newproxy(true), torch.Tensor(1)
         getmetatable(guard).__gc = function() survivor = x end
      end
      abandon()
      collectgarbage()
      check.fails('has been collected', torch.Tensor.dim, survivor)
   end

   function suite.reusedMemoryHasTheRightShape()
      for round = 1, 4 do
         for _, name in ipairs(support.all) do
            local T, length = torch[name .. 'Tensor'], 8 / BYTES[name] * round
            local x = T(2, length):fill(round)
            local sum, kept = x + x, x:storage()
            check.same({#sum:storage(), sum:stride(1), sum:storageOffset(), sum[2][length]},
                       {2 * length, length, 1, 2 * round})
            x, sum = nil, nil -- luacheck: ignore 311
            collectgarbage()
            T(2, length):fill(0)
            check.same({kept[1], T():storage() == nil}, {round, true})
         end
      end
   end
end
