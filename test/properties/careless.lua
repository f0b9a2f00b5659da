-- Wrong arguments, extreme values and calls out of order. None may crash, reach outside a tensor or use memory that
-- was never set, and an error must say what is wrong.
local newFence, outcome, values = require 'fence', require 'outcome', require 'values'

local properties = {}

local NAN, INF = 0 / 0, math.huge
local NUMBERS = {0, -1, -7, 1, 2, 0.5, 100, 2 ^ 31 - 1, -2 ^ 31, 2 ^ 32, 2 ^ 32 + 1, 2 ^ 62, 2 ^ 63, -2 ^ 63,
                 INF, -INF, NAN}
local FLOATING_ELEMENTS = {NAN, INF, -INF, 0, -1, 1e-42, 5e-324, 3e38, -1e308, 1e10}
local WHOLE_ELEMENTS = {0, -1, 100, 127, -128, 32767, 2 ^ 31 - 1, -2 ^ 31, 2 ^ 32 + 1, 2 ^ 62, -2 ^ 63}

local function pick(choices) return choices[math.random(#choices)] end

local function extreme(tensor)
   return pick(values.isFloating(tensor) and FLOATING_ELEMENTS or WHOLE_ELEMENTS)
end

local function flat(tensor) return tensor:view(-1) end

---A tensor of other sizes, with the same elements as far as they go.
local function resized(tensor, change)
   local sizes = tensor:size():totable()
   change(sizes, math.random(#sizes))
   local result = tensor.new():resize(torch.LongStorage(sizes))
   local count = result:nElement()
   if count == 0 then return result end
   return result:copy(flat(tensor):repeatTensor(math.ceil(count / tensor:nElement())):narrow(1, 1, count))
end

local function reshaping(change)
   return function(tensor) return resized(tensor, change) end
end

-- Each takes a contiguous tensor with elements, which it may change.
local TENSOR_MISTAKES = {
   {'empty', function(tensor) return tensor.new() end},
   {'shorter', reshaping(function(sizes, dim) sizes[dim] = math.max(sizes[dim] - 1, 1) end)},
   {'longer', reshaping(function(sizes, dim) sizes[dim] = sizes[dim] + 1 end)},
   {'doubled', reshaping(function(sizes, dim) sizes[dim] = sizes[dim] * 2 end)},
   {'thin', reshaping(function(sizes, dim) sizes[dim] = 1 end)},
   {'lower rank', reshaping(table.remove)},
   {'higher rank', reshaping(function(sizes, dim) table.insert(sizes, dim, math.random(2)) end)},
   {'flat', flat},
   {'one element', function(tensor) return flat(tensor):narrow(1, 1, 1) end},
   {'transposed', function(tensor) return tensor:transpose(1, tensor:dim()):clone() end},
   {'all extreme', function(tensor) return tensor:fill(extreme(tensor)) end},
   {'one extreme', function(tensor)
      flat(tensor)[math.random(tensor:nElement())] = extreme(tensor)
      return tensor
   end},
   {'other type', function(tensor) return tensor:type(pick{'torch.IntTensor', 'torch.FloatTensor'}) end},
   {'a number', function() return 2 end},
   {'in a table', function(tensor) return {tensor} end},
}

---Makes one mistake in the arguments, and describes it.
local function spoil(arguments)
   local slots = values.slots(arguments)
   if #slots == 0 then return 'nothing' end
   local slot = pick(slots)
   if slot.path:find('^fields') then slot = pick(slots) end -- there are many of those
   local holder, key, isField = slot.holder, slot.key, slot.path:find('^fields')
   if type(key) == 'number' and math.random(10) == 1 then
      local other = math.random(#holder + 1)
      holder[key], holder[other] = holder[other], holder[key]
      return slot.path .. ' swapped'
   elseif type(slot.value) == 'number' then
      holder[key] = pick(NUMBERS)
      return ('%s = %.17g'):format(slot.path, holder[key])
   elseif slot.value:dim() > 0 then
      local name, mistake = unpack(TENSOR_MISTAKES[math.random(#TENSOR_MISTAKES - (isField and 3 or 0))])
      holder[key] = mistake(slot.value)
      return ('%s %s %s'):format(slot.path, name, values.describe(holder[key]))
   end
   return 'nothing'
end

function properties.mistakes(subject, probe)
   for _ = 1, probe.count do
      local spoilt, fence = values.clone(subject.arguments), newFence()
      local description = spoil(spoilt)
      if math.random(4) == 1 then description = description .. ', ' .. spoil(spoilt) end
      probe.start(spoilt, description)
      local want = outcome.plain(subject, spoilt)
      local got = outcome.of(subject, values.map(spoilt, function(tensor) return fence:shifted(tensor) end))
      if not subject.traits.unset and not description:find('a number') then -- to `set`, that is a size
         probe.report(outcome.difference(got, want, subject.traits.lapack and subject.type, true))
      end
      probe.report(not fence:isIntact() and 'writes outside a tensor')
      if want.error and not subject.isLayer then
         local changed = values.difference(want.arguments, values.freeze(spoilt))
         probe.report(changed and not subject.traits.resizesFirst and 'fails, and changes argument ' .. changed)
         probe.report(want.error:find('/torch/[%w/]+%.lua:%d+: attempt to') and 'fails obscurely: ' .. want.error)
      end
   end
end

---A subject that takes the steps of a layer in another order.
local function reordered(subject, steps)
   return {run = function(arguments) return {steps(subject.build(arguments.fields), arguments)} end}
end

-- A gradient or a target with another number of elements is refused, by each pass that reads it.
function properties.gradient(subject, probe)
   if not subject.isLayer or subject.traits.spareTargets and subject.arguments.input:dim() == 1 then return end
   local key = subject.arguments.gradOutput and 'gradOutput' or 'target'
   for _, mistake in ipairs{unpack(TENSOR_MISTAKES, 1, 7)} do
      local holder = values.clone{subject.arguments[key]}
      local slot = #values.tensors(holder) > 0 and pick(values.tensors(holder))
      local wrong = slot and mistake[2](slot.value)
      if wrong and wrong:nElement() ~= slot.value:nElement() then
         slot.holder[slot.key] = wrong
         for _, method in ipairs(subject.passes) do
            probe.start({subject.arguments.input, holder[1]}, method .. ', ' .. mistake[1])
            local got = outcome.plain(reordered(subject, function(layer, arguments)
               subject.forward(layer, arguments)
               return layer[method](layer, arguments.input, values.clone(holder[1]), 1)
            end), subject.arguments)
            probe.report(not (got.error or method == 'updateGradInput' and subject.traits.gradInput) and 'is accepted')
         end
      end
   end
end

-- After any mistake, a layer still gives the right answer. A backward pass without its forward pass is an error,
-- unless the layer needs nothing from that.
function properties.order(subject, probe)
   if not subject.isLayer then return end
   local function passes(layer, arguments)
      outcome.reseed()
      return values.clone(subject.forward(layer, arguments)), subject.backward(layer, arguments)
   end
   local want = outcome.plain(reordered(subject, passes), subject.arguments)
   if want.error then return end

   probe.start(subject.arguments, 'backward first')
   local early = outcome.plain(reordered(subject, subject.backward), subject.arguments)
   if not early.error and not subject.traits.backwardFirst then
      probe.report(values.difference(early.results[1], want.results[2], subject.type))
   end

   for _ = 1, math.ceil(probe.count / 2) do
      local other = values.clone{input = subject.arguments.input, target = subject.arguments.target}
      probe.start(other, 'after a forward pass with ' .. spoil(other))
      local function stale(layer, arguments)
         pcall(subject.forward, layer, values.clone(other))
         return subject.backward(layer, arguments)
      end
      local staleSubject = reordered(subject, stale)
      probe.report(outcome.difference(outcome.plain(staleSubject, subject.arguments),
                                      outcome.plain(staleSubject, subject.arguments), nil, true))
      local recovered = reordered(subject, function(layer, arguments)
         pcall(stale, layer, values.clone(arguments))
         return passes(layer, arguments)
      end)
      if not subject.traits.learnsInForward then
         probe.report(outcome.difference(outcome.plain(recovered, subject.arguments), want, subject.type, true))
      end
   end
end

-- A NaN in an element that a result depends on shows in the results, or is an error.
function properties.nan(subject, probe)
   local first = subject.isLayer and reordered(subject, subject.forward) or subject
   for i, slot in ipairs(values.tensors(subject.arguments)) do
      if values.isFloating(slot.value) and (not subject.isLayer or slot.path:find('^input')) then
         local position = math.random(slot.value:nElement())
         local function with(element)
            local arguments = values.clone(subject.arguments)
            flat(values.tensors(arguments)[i].value)[position] = element
            return outcome.of(first, arguments)
         end
         probe.start(subject.arguments, slot.path)
         local got, low, high = with(NAN), with(-50), with(50)
         if not (got.error or low.error or high.error or values.hasNan(got.results)) then
            probe.report(values.difference(low.results, high.results) and 'a NaN is lost')
         end
      end
   end
end

return properties
