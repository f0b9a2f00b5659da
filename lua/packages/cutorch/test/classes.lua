-- The tensor and storage classes: construction, indexing, copies, printing, files and the FFI.
local ffi = require 'ffi'
local compare = require 'cutorch.test.support.compare'
local types = require 'cutorch.types'

return function(suite, tester)
   local function inEachType(name, test)
      suite[name] = function()
         for hostName, deviceName in pairs(types) do
            test(torch[deviceName .. 'Tensor'], torch[deviceName .. 'Storage'], torch[hostName .. 'Tensor'])
         end
      end
   end

   inEachType('storages', function(_, Storage)
      local storage = Storage{1, 2, 3, 4}
      local part = Storage(storage, 2, 2)
      part[1] = 9
      tester:eq({storage:totable(), part[2], part:getDevice()}, {{1, 9, 3, 4}, 3, cutorch.getDevice()})
      tester:eq(Storage(3):fill(7):resize(2):totable(), {7, 7})
      tester:eq(torch.IntStorage(2):copy(Storage(2):copy(torch.DoubleStorage{5, 6})):totable(), {5, 6})
      tester:eq(Storage():totable(), {})
      compare.fails(tester, 'out of bounds', function() return storage[5] end)
      compare.fails(tester, 'takes no allocator', Storage, cutorch.CudaHostAllocator, 3)
   end)

   inEachType('indexing', function(_, _, Host)
      compare.run(tester, 'indexing', function(x)
         x[1][2], x[{2, {2, 3}}], x[3] = 20, 21, Host{7, 8, 9}
         x[x:eq(8)] = 22
         return x, x[2][3], x[{-1, 1}], x[{{}, 2}], x[x:gt(9)], x[torch.LongStorage{1, 2}],
                x:sub(2, 3), x[1][{{1}}]:squeeze()
      end, Host(3, 3):range(1, 9):view(3, 3))
   end)

   inEachType('views', function(_, _, Host)
      compare.run(tester, 'views', function(x)
         return x:view(2, -1), x:t():contiguous(), x:unfold(2, 2, 1), x:narrow(1, 1, 1):expand(2, 4), x:clone(),
                x:repeatTensor(2, 1), x:split(2), x:permute(2, 1), x.new(x:storage(), 2, 3), x:t():isContiguous(),
                x:clone():resize(2, 2), x:elementSize(), x.new()
      end, Host():range(1, 12):view(3, 4))
   end)

   inEachType('apply', function(_, _, Host)
      compare.run(tester, 'apply', function(x, y)
         return x:clone():apply(function(a) return a > 2 and a * 2 or nil end),
                x:clone():map(y, function(a, b) return a + b end),
                x:t():map2(y, y, function(a, b, c) return a + b * c end)
      end, Host{{1, 2}, {3, 4}}, Host{4, 3, 2, 1})
   end)

   inEachType('conversions', function(Tensor, _, Host)
      local values = {{1, 2, 3}, {4, 5, 100}}
      for hostName, deviceName in pairs(types) do
         for _, source in ipairs{Tensor(values), Host(values)} do
            local device, host = source[deviceName:gsub('^C', 'c')](source), source[hostName:lower()](source)
            tester:eq(device:type() .. host:type(), ('torch.%sTensor'):rep(2):format(deviceName, hostName))
            for _, copy in ipairs{device, host, device:t():typeAs(host):t()} do tester:eq(copy:totable(), values) end
         end
      end
   end)

   inEachType('printing', function(Tensor, Storage, Host)
      local values = {{1, 2}, {3, 40}}
      tester:eq(tostring(Tensor(values)), (tostring(Host(values)):gsub('torch%.%a+', Tensor():type())))
      tester:eq(tostring(Storage{7}), (' 7\n[%s of size 1]\n'):format(torch.type(Storage())))
   end)

   inEachType('files', function(Tensor)
      local x = Tensor{{1, 2}, {3, 4}}
      for _, format in ipairs{'binary', 'ascii'} do
         local saved = torch.serialize({x, x:select(2, 2), Tensor()}, format)
         local whole, column, empty = unpack(torch.deserialize(saved, format))
         column:fill(9)
         tester:eq({whole:type(), whole:totable(), empty:dim()}, {x:type(), {{1, 9}, {3, 9}}, 0})
      end
   end)

   inEachType('asynchronousCopies', function(Tensor, _, Host)
      local create = cutorch['createCudaHost' .. Host():type():sub(7)]
      local source, target = create{2, 2}:range(1, 4), create(torch.LongStorage{4}):zero()
      target:copyAsync(Tensor(4):copyAsync(Tensor(4):copyAsync(source)))
      cutorch.synchronize()
      tester:eq({target:totable(), create():dim()}, {{1, 2, 3, 4}, 0})
   end)

   function suite.longsKeepAllTheirBits()
      local exact = torch.LongTensor{'9007199254740993'}
      tester:assert(torch.CudaLongTensor{'9007199254740993'}:long():equal(exact))
   end

   function suite.foreignFunctionInterface()
      local x = torch.CudaHalfTensor(3, 4)
      tester:eq({tonumber(x:cdata().size[1]), x:storage():cdata().device + 1}, {4, x:getDevice()})
      tester:eq(tonumber(x[2]:data() - x:storage():data()), 4)
      tester:assert(ffi.istype('THCudaHalfTensor*', x:cdata()) and torch.CudaTensor():data() == nil)
      tester:eq(ffi.cast('THCState*', cutorch.getState()).numDevices, cutorch.getDeviceCount())
      tester:eq(ffi.C.THC_half2float(ffi.C.THC_float2half(1.5)), 1.5)
   end

   function suite.defaultTensorType()
      torch.setdefaulttensortype('torch.CudaTensor')
      tester:eq({torch.zeros(2):type(), torch.type(torch.Storage()), torch.random(1)},
                {'torch.CudaTensor', 'torch.CudaStorage', 1})
   end
end
