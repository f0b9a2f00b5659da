-- Runs the same code on host tensors and on device tensors, and compares what it gives.
local nested = require 'nn.test.support.nested'
local types = require 'cutorch.types'

local compare = {}

compare.tolerances = {Float = 2e-5, Double = 1e-11, Half = 4e-3}

---A device tensor of the same values and strides.
function compare.toDevice(tensor)
   local name = types[tensor:type():match('^torch%.(%a+)Tensor$')]
   local twin = torch[name .. 'Tensor']()
   if not tensor:storage() then return twin end
   local storage = torch[name .. 'Storage'](tensor:storage():size()):copy(tensor:storage())
   return twin:set(storage, tensor:storageOffset(), tensor:size(), tensor:stride())
end

-- The tolerance is relative to the largest magnitude, if that is above 1.
local function difference(got, want, tolerance)
   if type(want) == 'number' and type(got) == 'number' then
      got, want = torch.CudaDoubleTensor{got}, torch.DoubleTensor{want}
   end
   if torch.type(want) == 'table' and torch.type(got) == 'table' then
      for key = 1, math.max(table.maxn(want), table.maxn(got)) do
         local problem = difference(got[key], want[key], tolerance)
         if problem then return ('result %d: %s'):format(key, problem) end
      end
      return nil
   end
   if not (torch.isTensor(want) and torch.isTensor(got)) then
      return got ~= want and ('%s instead of %s'):format(torch.type(got), torch.type(want)) or nil
   end
   if got:type() ~= compare.toDevice(want.new()):type() then return got:type() .. ' for ' .. want:type() end
   if not got:isSize(want:size()) then return 'another size' end
   if want:dim() == 0 then return nil end
   local gap = (got:double() - want:double()):abs():max()
   local isClose = gap <= tolerance * math.max(1, torch.abs(want:double()):max())
   return not isClose and 'off by ' .. gap or nil
end

---@param tester torch.Tester
---@param label string
---@param call function
---@param ... any its arguments on the host; the first tensor's type sets the tolerance
function compare.run(tester, label, call, ...)
   local arguments, name = {...}, nil
   nested.each(arguments, nil, function(tensor) name = name or tensor:type():match('^torch%.(%a+)Tensor$') end)
   local got = {call(unpack(nested.map(arguments, compare.toDevice)))}
   local problem = difference(got, {call(...)}, compare.tolerances[name] or 0)
   tester:assert(not problem, ('%s on %s: %s'):format(label, name, tostring(problem)))
end

---Asserts that a call raises an error with that phrase.
function compare.fails(tester, phrase, call, ...)
   local ok, problem = pcall(call, ...)
   tester:assert(not ok and tostring(problem):find(phrase, 1, true) ~= nil,
                 ('expected an error with "%s", got %s'):format(phrase, ok and 'none' or tostring(problem)))
end

return compare
