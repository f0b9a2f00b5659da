-- What must not change an answer: layout, alignment, overlap and the number of threads.
local newFence, outcome, values = require 'fence', require 'outcome', require 'values'

local properties = {}

local function fenced(subject, probe, layout, rounding)
   local fence = newFence()
   local arguments = values.map(subject.arguments, function(tensor) return fence[layout](fence, tensor) end)
   probe.start(arguments)
   probe.report(outcome.difference(outcome.of(subject, arguments), outcome.plain(subject), rounding,
                                   subject.traits.inPlace))
   probe.report(not fence:isIntact() and 'writes outside a tensor')
end

function properties.layout(subject, probe)
   fenced(subject, probe, 'scattered', subject.type)
end

function properties.alignment(subject, probe)
   fenced(subject, probe, 'shifted', subject.traits.lapack and subject.type)
end

-- Kernels touch nothing beyond their tensors, not even to ignore it. Such memory cannot be resized.
function properties.edges(subject, probe)
   local fence = newFence()
   probe.start(subject.arguments)
   local got = outcome.of(subject, values.map(subject.arguments, function(tensor) return fence:atEdge(tensor) end))
   probe.report(not got.error and outcome.difference(got, outcome.plain(subject), subject.type))
end

-- An operand whose elements share memory: expanded along one dimension, or with strides of one as after `unfold`.
function properties.repeats(subject, probe)
   for i, isWritten in ipairs(outcome.written(subject)) do
      if not isWritten then
         local arguments = values.clone(subject.arguments)
         local slot = values.tensors(arguments)[i]
         local tensor, strides = slot.value, slot.value:stride()
         if math.random(2) == 1 then strides:fill(1) else strides[math.random(#strides)] = 0 end
         slot.holder[slot.key] = tensor.new(tensor:storage(), 1, tensor:size(), strides)
         probe.start(arguments, slot.path)
         local want = outcome.plain(subject, arguments)
         probe.report(outcome.difference(outcome.of(subject, arguments), want, subject.type, true))
      end
   end
end

-- Ways to make a result and an operand share memory. Each gives the two new tensors.
local OVERLAPS = {
   same = function(_, operand) return operand, operand end,
   shifted = function(result, operand)
      local storage = operand.new(result:nElement() + operand:nElement() + 2):fill(1):storage()
      local function within(tensor) return tensor.new(storage, math.random(3), tensor:size()):copy(tensor) end
      return within(result), within(operand)
   end,
   transposed = function(result, operand)
      local storage = operand.new(result:nElement() + operand:nElement()):fill(1):storage()
      local last = operand:dim()
      return result.new(storage, 1, result:size()):copy(result),
             operand.new(storage, 1, operand:transpose(1, last):size()):transpose(1, last):copy(operand)
   end,
   regrown = function(_, operand) return operand.new(operand:storage(), 1, 1), operand end,
}

function properties.overlap(subject, probe)
   if subject.isLayer then return end
   local isWritten, originals = outcome.written(subject), values.tensors(subject.arguments)
   for r, result in ipairs(originals) do
      for o, operand in ipairs(originals) do
         local pairsUp = isWritten[r] and not isWritten[o] and torch.type(result.value) == torch.type(operand.value)
         for _, way in ipairs(pairsUp and {'same', 'shifted', 'transposed', 'regrown'} or {}) do
            local arguments = values.clone(subject.arguments)
            local slots = values.tensors(arguments)
            slots[r].holder[slots[r].key], slots[o].holder[slots[o].key] = OVERLAPS[way](slots[r].value, slots[o].value)
            probe.start(arguments, ('%s and %s, %s'):format(result.path, operand.path, way))
            local want = outcome.plain(subject, arguments)
            probe.report(outcome.difference(outcome.of(subject, arguments), want, subject.type, true))
         end
      end
   end
end

local ENOUGH_FOR_THREADS = 34000

---Repeats tensors along their first dimension: all of them, or those whose first size is that of the first one.
local function enlarged(subject, everyTensor)
   local arguments = values.clone(subject.arguments)
   local slots = values.tensors(subject.isLayer and {arguments.input} or arguments)
   if #slots == 0 then return arguments end
   local rows, largest = slots[1].value:size(1), 1
   for _, slot in ipairs(values.tensors(arguments)) do largest = math.max(largest, slot.value:nElement()) end
   for _, slot in ipairs(values.tensors(arguments)) do
      local tensor = slot.value
      if not slot.path:find('^fields') and (everyTensor or tensor:size(1) == rows) then
         local counts = tensor:size():fill(1)
         counts[1] = math.ceil(ENOUGH_FOR_THREADS / largest)
         slot.holder[slot.key] = tensor:repeatTensor(counts)
      end
   end
   return arguments
end

function properties.threads(subject, probe)
   for _, everyTensor in ipairs{false, true} do
      local arguments = enlarged(subject, everyTensor)
      probe.start(arguments)
      local want = outcome.plain(subject, arguments)
      if not want.error then
         torch.setnumthreads(3)
         local got = outcome.plain(subject, arguments)
         torch.setnumthreads(1)
         return probe.report(outcome.difference(got, want, subject.traits.lapack and subject.type))
      end
   end
end

return properties
