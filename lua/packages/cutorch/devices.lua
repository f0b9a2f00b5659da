-- Working on other devices, and ordering streams.

local function restore(device, succeeded, ...)
   cutorch.setDevice(device)
   if not succeeded then error(..., 0) end
   return ...
end

---Calls a function with another device current, and returns what it returns.
---@param device integer
---@param call function
---@param ... any its arguments
---@return any ...
function cutorch.withDevice(device, call, ...)
   local previous = cutorch.getDevice()
   cutorch.setDevice(device)
   return restore(previous, pcall(call, ...))
end

local withDevice = cutorch.withDevice
local getMemoryUsage, getProperties = cutorch.getMemoryUsage, cutorch.getDeviceProperties

function cutorch.synchronizeAll()
   for device = 1, cutorch.getDeviceCount() do withDevice(device, cutorch.synchronize) end
end

---@param device? integer the current one by default
---@return number free bytes, with those that the allocator has cached
---@return number total
function cutorch.getMemoryUsage(device)
   return withDevice(device or cutorch.getDevice(), getMemoryUsage)
end

---@param device integer
---@return table<string, number|string>
function cutorch.getDeviceProperties(device)
   local properties = getProperties(device)
   properties.freeGlobalMem = cutorch.getMemoryUsage(device)
   return properties
end

---Does nothing, as in Torch7: a reset would take the memory from under every tensor.
function cutorch.deviceReset()
end

function cutorch.setDefaultStream()
   cutorch.setStream(0)
end

---@alias cutorch.Streams table<integer, integer[]> for each of some devices, some of its streams

local function eachStream(streams, visit)
   if type(streams) ~= 'table' then error('expected a table {[device] = {stream, ...}, ...}', 0) end
   for device, list in pairs(streams) do
      if type(list) ~= 'table' then error('expected a list of streams', 0) end
      for _, stream in pairs(list) do withDevice(device, visit, stream) end
   end
end

local function order(waiting, awaited)
   local events = {}
   eachStream(awaited, function(stream) events[#events + 1] = cutorch.Event(stream) end)
   eachStream(waiting, function(stream)
      for _, event in ipairs(events) do event:waitOn(stream) end
   end)
end

---Holds a stream's later work back until others have done what they have been given so far.
---@param device integer
---@param stream integer
---@param awaited cutorch.Streams
function cutorch.streamWaitForMultiDevice(device, stream, awaited)
   order({[device] = {stream}}, awaited)
end

---Makes each stream wait for all the others.
---@param streams cutorch.Streams
function cutorch.streamBarrierMultiDevice(streams)
   order(streams, streams)
end

---@param stream integer of the current device
---@param awaited integer[] likewise
function cutorch.streamWaitFor(stream, awaited)
   local device = cutorch.getDevice()
   order({[device] = {stream}}, {[device] = awaited or false})
end

---@param streams integer[] of the current device
function cutorch.streamBarrier(streams)
   cutorch.streamBarrierMultiDevice{[cutorch.getDevice()] = streams or false}
end
