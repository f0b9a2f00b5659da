-- Devices, streams, events and memory. What needs a second device is left out where there is none.
local compare = require 'cutorch.test.support.compare'

return function(suite, tester)
   local function fails(...) compare.fails(tester, ...) end
   local last = cutorch.getDeviceCount()

   function suite.devices()
      tester:eq({cutorch.withDevice(last, function(a) return cutorch.getDevice(), a end, 5)}, {last, 5})
      fails('inside', cutorch.withDevice, last, function() error('inside') end)
      fails('is not a device', cutorch.setDevice, last + 1)
      fails('is not a device', cutorch.setDevice, 0)
      tester:eq({cutorch.getDevice(), torch.CudaTensor():getDevice()}, {1, 0})

      local properties = cutorch.getDeviceProperties(last)
      tester:assert(#properties.name > 0 and properties.warpSize == 32 and properties.clockRate > 0)
      tester:assert(properties.freeGlobalMem > 0 and properties.freeGlobalMem <= properties.totalGlobalMem)
      tester:assert(cutorch.getRuntimeVersion() >= 12000 and cutorch.driverVersion >= 12000)
      tester:assert(cutorch.hasHalf and cutorch.hasHalfInstructions())
   end

   function suite.secondDevice()
      if last == 1 then return end
      local near, far = torch.CudaTensor{1, 2}, cutorch.withDevice(2, torch.CudaTensor.new, {3, 4})
      tester:eq({far:getDevice(), far[2], far:totable(), far:clone():getDevice()}, {2, 4, {3, 4}, 1})
      far[1] = 5
      tester:eq(near:clone():copy(far):totable(), {5, 4})
      fails('different GPUs', near.add, near, far)
      if not cutorch.getPeerToPeerAccess(1, 2) then return end
      cutorch.setKernelPeerToPeerAccess(true)
      tester:eq({near:add(far):totable(), cutorch.getKernelPeerToPeerAccess()}, {{6, 6}, true})
      cutorch.setKernelPeerToPeerAccess(false)
      cutorch.setPeerToPeerAccess(1, 2, false)
      tester:eq({cutorch.getPeerToPeerAccess(1, 2), near:copy(far):totable()}, {false, {5, 4}})
      cutorch.setPeerToPeerAccess(1, 2, true)
   end

   -- Stream 2 reads what stream 1 writes after a delay.
   local orderings = {
      streamWaitFor = function() cutorch.streamWaitFor(2, {1}) end,
      streamBarrier = function() cutorch.streamBarrier{1, 2} end,
      streamWaitForMultiDevice = function() cutorch.streamWaitForMultiDevice(1, 2, {[1] = {1}, [last] = {1}}) end,
      streamBarrierMultiDevice = function() cutorch.streamBarrierMultiDevice{[1] = {1, 2}, [last] = {1, 2}} end,
      streamSynchronize = function() cutorch.streamSynchronize(1) end,
      Event = function()
         local event = cutorch.Event()
         cutorch.setStream(2)
         event:waitOn()
      end,
   }
   for name, order in pairs(orderings) do
      suite[name] = function()
         cutorch.reserveStreams(2, true)
         local x = torch.CudaTensor(8):zero()
         cutorch.synchronizeAll()
         cutorch.setStream(1)
         cutorch._sleep(1e7)
         x:fill(3)
         order()
         cutorch.setStream(2)
         local stream, sum = cutorch.getStream(), x:sum()
         cutorch.setDefaultStream()
         tester:eq({stream, sum, cutorch.getStream()}, {2, 24, 0})
      end
   end

   function suite.unreservedStreamsAndHandles()
      local beyond = cutorch.getNumStreams() + 1
      fails('stream', cutorch.setStream, beyond)
      fails('stream', cutorch.streamWaitFor, 0, {beyond})
      fails('list of streams', cutorch.streamBarrier)
      fails('handle', cutorch.setBlasHandle, cutorch.getNumBlasHandles() + 1)
   end

   function suite.blasHandles()
      cutorch.reserveBlasHandles(2)
      cutorch.setBlasHandle(2)
      local x = torch.CudaTensor{{1, 2}, {3, 4}}
      tester:eq({cutorch.getBlasHandle(), (x * x):totable()}, {2, {{7, 10}, {15, 22}}})
      cutorch.setBlasHandle(1)
   end

   function suite.runningOutOfMemory()
      local _, total = cutorch.getMemoryUsage()
      local x = torch.CudaByteTensor{1, 2}
      fails('out of memory', torch.CudaByteTensor, 2 * total)
      fails('out of memory', x.resize, x, 2 * total)
      tester:eq(x:add(1):totable(), {2, 3})
   end

   function suite.garbageIsCollectedBeforeMemoryRunsOut()
      local bytes = math.floor(cutorch.getMemoryUsage() * 0.2)
      coroutine.wrap(function()
         for _ = 1, 8 do tester:eq(torch.CudaByteTensor(bytes):size(1), bytes) end
      end)()
      collectgarbage()
   end

   function suite.managedMemory()
      local device = cutorch.createCudaUVATensor(2, 3)
      collectgarbage()
      device:fill(2)
      cutorch.synchronize()
      local host = cutorch.toFloatUVATensor(device[2])
      host[1] = 5
      tester:eq({device:sum(), cutorch.toCudaUVATensor(host):sum()}, {15, 9})
      tester:eq({cutorch.isManaged(host), cutorch.isManaged(device:storage())}, {true, true})
      tester:eq({cutorch.isManaged(torch.CudaTensor(1)), cutorch.isManaged(torch.FloatTensor(1))}, {false, false})
      fails('managed memory', cutorch.toCudaUVATensor, torch.FloatTensor(1))
      fails('resiz', host.resize, host, 100)
   end
end
