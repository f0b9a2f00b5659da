-- Each allocation of a call fails in turn. That must be an error that leaks nothing and leaves the operands alone.
-- It needs failing_heap.cpp preloaded.
local ffi = require 'ffi'
local outcome, values = require 'outcome', require 'values'

ffi.cdef [[
void failAllocationAfter(long allocations);
bool stopFailingAllocations(void);
long liveAllocations(void);
]]
local C = ffi.C

---The part of a subject that is to fail, and a way to run it again on the same objects.
local function prepared(subject, arguments)
   if not subject.isLayer then return function() return subject.run(arguments) end end
   local layer = subject.build(arguments.fields)
   return function()
      torch.manualSeed(1)
      subject.forward(layer, arguments)
      return subject.backward(layer, arguments)
   end
end

local function sweep(subject, probe, want, isWritten)
   for allocations = 0, math.huge do
      local arguments = values.clone(subject.arguments)
      local run, slots = prepared(subject, arguments), values.tensors(arguments)
      torch.manualSeed(1)
      C.failAllocationAfter(allocations)
      local ok, results = pcall(run)
      local failed = C.stopFailingAllocations()
      if ok then
         probe.report(values.difference(values.freeze(results), want))
      elseif not tostring(results):find('memory') then
         probe.report(('allocation %d fails with %s'):format(allocations, results))
      end
      values.freeze(arguments)
      for i, slot in ipairs(ok and {} or values.tensors(subject.arguments)) do
         probe.report(not isWritten[i] and values.difference(values.freeze(slots[i].value), values.freeze(slot.value)))
      end
      if not ok and subject.isLayer and not subject.traits.inPlace and not subject.traits.learnsInForward then
         probe.report(values.difference(values.freeze(run()), want, subject.type))
      end
      if not failed then return end
   end
end

local allocation = {}

---Lua's binding would otherwise reuse small tensors, which hides both their allocation and their loss.
local function stopReusingTensors()
   local module = debug.getregistry()['torch module']
   getmetatable(module).__gc(module)
end

local function liveAllocations()
   collectgarbage()
   return tonumber(C.liveAllocations())
end

function allocation.property(subject, probe)
   jit.off() -- LuaJIT registers new machine code with libgcc, which does not survive a failed allocation
   stopReusingTensors()
   probe.start(subject.arguments)
   torch.manualSeed(1)
   local ok, results = pcall(prepared(subject, values.clone(subject.arguments)))
   if not ok then return end
   local want, isWritten, lost = values.freeze(results), outcome.written(subject), nil
   -- The first sweep may fill a cache; a leak shows every time.
   for _ = 1, 3 do
      local before = liveAllocations()
      sweep(subject, probe, want, isWritten)
      lost = liveAllocations() - before
      if lost <= 0 then return end
   end
   probe.report(('loses %d blocks'):format(lost))
end

return allocation
