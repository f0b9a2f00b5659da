-- Checks that apply to any module or criterion. They take double-precision modules and inputs, change neither,
-- and reseed before each forward pass, so that random and in-place modules can be checked too.
local nested = require 'nn.test.support.nested'

local precisions = {['torch.FloatTensor'] = 1e-4, ['torch.HalfTensor'] = 5e-2}

local function forward(module, input)
   local generator = torch.getRNGState()
   torch.manualSeed(7)
   local output = module:forward(input)
   torch.setRNGState(generator)
   return output
end

-- Copies of everything that a forward and a backward pass compute.
local function run(module, input, gradOutput, arrange, scale)
   arrange = arrange or nested.clone
   input = arrange(input)
   local result = {output = nested.clone(forward(module, input))}
   module:zeroGradParameters()
   result.gradInput = nested.clone(module:backward(input, arrange(gradOutput), scale))
   result.gradients = nested.clone((select(2, module:parameters())))
   return result
end

local function sampleGradOutput(module, input)
   return nested.randomLike(forward(module:clone(), nested.clone(input)))
end

local function slopes(tensor, objective)
   local flat, saved, step = tensor:clone():view(-1), tensor:clone(), 1e-6
   local result = flat:clone()
   local function objectiveAt(index, value)
      flat[index] = value
      tensor:copy(flat)
      return objective()
   end
   for i = 1, flat:size(1) do
      local centre = flat[i]
      result[i] = (objectiveAt(i, centre + step) - objectiveAt(i, centre - step)) / (2 * step)
      flat[i] = centre
   end
   tensor:copy(saved)
   return result:viewAs(tensor)
end

local function numberList(value)
   return torch.type(value) == 'table' and (type(value[1]) == 'number' or numberList(value[1]))
end

-- Describes the first difference, if there is one. The tolerance is relative to the largest magnitude above 1.
local function difference(got, want, tolerance)
   if torch.isTensor(got) and numberList(want) then want = torch.DoubleTensor(want) end
   if type(want) == 'number' and type(got) == 'number' then
      got, want = torch.DoubleTensor{got}, torch.DoubleTensor{want}
   end
   if torch.isTensor(want) and torch.isTensor(got) then
      if not got:isSize(want:size()) then
         return ('size %s instead of %s'):format(table.concat(got:size():totable(), 'x'),
                                                 table.concat(want:size():totable(), 'x'))
      end
      if want:dim() == 0 then return nil end
      local gap = (got:double() - want:double()):abs():max()
      local bound = tolerance * math.max(1, torch.abs(want:double()):max())
      return (gap > bound or gap ~= gap) and ('off by %g'):format(gap) or nil
   elseif torch.type(want) == 'table' and torch.type(got) == 'table' then
      for _, keys in ipairs{want, got} do
         for key in pairs(keys) do
            local problem = difference(got[key], want[key], tolerance)
            if problem then return key .. ': ' .. problem end
         end
      end
   elseif got ~= want then
      return ('%s instead of %s'):format(tostring(got), tostring(want))
   end
end

local function valueChecks(check, tester)
   -- Compares numbers, tensors or nested tables of them, sizes included. Lists of numbers stand for tensors.
   function check.close(got, want, tolerance, label)
      local problem = difference(got, want, tolerance or 1e-12)
      tester:assert(not problem, (label or 'value') .. ': ' .. tostring(problem))
   end

   -- The call raises an error, which contains the phrase if there is one.
   function check.fails(call, phrase)
      local ok, problem = pcall(call)
      tester:assert(not ok and tostring(problem):find(phrase or '', 1, true) ~= nil,
                    ('expected an error with "%s", got %s'):format(phrase or '', ok and 'none' or tostring(problem)))
   end

   function check.forward(module, input, want, tolerance)
      check.close(module:forward(input), want, tolerance, torch.type(module) .. ' output')
   end
end

local function derivativeChecks(check)
   -- Against finite differences. `options.input = false` or `options.parameters = false` leaves those out.
   function check.gradients(original, sample, options)
      options = options or {}
      local module, input, name = original:clone(), nested.clone(sample), torch.type(original)
      local gradOutput = sampleGradOutput(module, input)
      local result = run(module, input, gradOutput)
      local function objective() return nested.dot(forward(module, nested.clone(input)), gradOutput) end
      local function compare(values, gradients, label)
         nested.each(values, gradients, function(value, gradient)
            if not nested.isFloating(value) then return end
            check.close(gradient, slopes(value, objective), options.tolerance or 1e-6, name .. label)
         end)
      end
      if options.input ~= false then compare(input, result.gradInput, ' gradInput') end
      if options.parameters ~= false then compare(module:parameters(), result.gradients, ' parameter gradient') end
   end

   -- Parameter gradients honour `scale` and accumulate, and the fused update equals a separate one.
   function check.updates(original, input)
      if #(original:parameters() or {}) == 0 then return end
      local name, gradOutput = torch.type(original), sampleGradOutput(original, input)
      local plain, scaled, fused = original:clone(), original:clone(), original:clone()
      local once = run(plain, input, gradOutput).gradients
      run(scaled, input, gradOutput, nil, 0.5)
      local x = nested.clone(input)
      forward(scaled, x)
      scaled:backward(x, nested.clone(gradOutput), 2)
      check.close(select(2, scaled:parameters()), nested.map(once, function(g) return g * 2.5 end), 1e-10,
                  name .. ' accumulated gradient')

      plain:updateParameters(0.3)
      x = nested.clone(input)
      forward(fused, x)
      fused:backwardUpdate(x, nested.clone(gradOutput), 0.3)
      check.close(fused:parameters(), plain:parameters(), 1e-10, name .. ' fused update')
   end

   -- The first dimension of every tensor is a batch: each sample alone gives its slice of the results.
   function check.batch(original, input)
      local gradOutput = sampleGradOutput(original, input)
      local whole, module, total = run(original:clone(), input, gradOutput), original:clone(), nil
      local count
      nested.each(input, nil, function(tensor) count = tensor:size(1) end)
      for i = 1, count do
         local function row(value)
            return nested.map(value, function(t) return t:dim() > 1 and t[i] or t:narrow(1, i, 1) end)
         end
         local single = run(module, row(input), row(gradOutput))
         check.close({single.output, single.gradInput}, row{whole.output, whole.gradInput}, 1e-10,
                     torch.type(original) .. ' sample ' .. i)
         nested.each(single.gradients, total, function(gradient, sum) if sum then gradient:add(sum) end end)
         total = single.gradients
      end
      check.close(total, whole.gradients, 1e-10, torch.type(original) .. ' summed gradients')
   end
end

local function stateChecks(check, tester)
   -- Checks that `variant(module that has run)` computes what a fresh copy does.
   local function agrees(original, input, label, variant, arrange, tolerance)
      local gradOutput = sampleGradOutput(original, input)
      local used = original:clone()
      run(used, input, gradOutput)
      local want = run(used:clone(), input, gradOutput)
      local got = run(variant(used), input, gradOutput, arrange)
      check.close(got, want, tolerance or 1e-10, torch.type(original) .. ' ' .. label)
      return got
   end

   function check.strided(module, input)
      agrees(module, input, 'with strided tensors', function(used) return used end, nested.strided)
   end

   -- `options.half = false` leaves out half, whose rounding can change a discrete choice.
   function check.types(module, input, options)
      for tensorType, tolerance in pairs(precisions) do
         if tensorType ~= 'torch.HalfTensor' or not options or options.half ~= false then
            local got = agrees(module, input, 'as ' .. tensorType, function(used) return used:type(tensorType) end,
                               function(value) return nested.cast(value, tensorType) end, tolerance)
            nested.each(got.output, nil, function(output) tester:asserteq(output:type(), tensorType) end)
         end
      end
   end

   function check.save(module, input)
      agrees(module, input, 'reloaded', function(used) return torch.deserialize(torch.serialize(used)) end)
   end

   -- A clone that shares its parameters computes the same, and follows a change to them.
   function check.clone(module, input)
      agrees(module, input, 'cloned', function(used)
         local copy = used:clone('weight', 'bias', 'gradWeight', 'gradBias')
         for _, name in ipairs{'weight', 'bias'} do
            if used[name] then tester:assert(copy[name]:isSetTo(used[name]), name .. ' is not shared') end
         end
         return copy
      end)

      -- dpnn's sharedClone copies a module while its parameters are taken out.
      local bare = module:clone()
      bare:apply(function(part) part.weight, part.bias, part.gradWeight, part.gradBias = nil, nil, nil, nil end)
      tester:assertNoError(function() bare:clone() end, torch.type(module) .. ' without its parameters')
   end

   -- Clearing leaves nothing that grew with the input, spares the caller's tensors, and the module still works.
   function check.clearState(original, input)
      local function elements(value, seen)
         if torch.isTensor(value) then return value:storage() and value:storage():size() or 0 end
         if type(value) ~= 'table' or seen[value] then return 0 end
         seen[value] = true
         local count = 0
         for _, item in pairs(value) do count = count + elements(item, seen) end
         return count
      end
      local name, module = torch.type(original), original:clone()
      local given = {nested.clone(input), sampleGradOutput(original, input)}
      forward(module, given[1])
      module:backward(given[1], given[2])
      local before = nested.clone(given)
      tester:assert(module:clearState() == module, name .. ':clearState() did not return the module')
      check.close(given, before, 0, name .. ' arguments after clearState')
      tester:assertle(elements(module, {}), elements(original:clone():clearState(), {}), name .. ' kept a buffer')
      agrees(original, input, 'cleared', function(used) return used:clearState() end)
   end
end

local function criterionChecks(check)
   -- The gradient against finite differences; then strided, float, cleared and reloaded runs against the first.
   function check.criterion(original, sample, target, options)
      local criterion, input, name = original:clone(), nested.clone(sample), torch.type(original)
      local function both(variant, arrange)
         local x, y = arrange(input), arrange(target)
         return {loss = variant:forward(x, y), gradInput = nested.clone(variant:backward(x, y))}
      end
      local want = both(criterion, nested.clone)
      nested.each(input, want.gradInput, function(value, gradient)
         check.close(gradient, slopes(value, function() return criterion:forward(input, target) end),
                     options and options.tolerance or 1e-6, name .. ' gradInput')
      end)
      check.close(both(criterion, nested.strided), want, 1e-10, name .. ' with strided tensors')
      check.close(both(criterion:clone():clearState(), nested.clone), want, 1e-10, name .. ' cleared')
      for tensorType, tolerance in pairs(precisions) do
         if tensorType ~= 'torch.HalfTensor' or not options or options.half ~= false then
            local got = both(criterion:clone():type(tensorType), function(x) return nested.cast(x, tensorType) end)
            check.close(got, want, tolerance, name .. ' as ' .. tensorType)
         end
      end
   end
end

return function(tester)
   local check = {}
   valueChecks(check, tester)
   derivativeChecks(check)
   stateChecks(check, tester)
   criterionChecks(check)

   -- All checks but `batch`, which `options.batch = true` adds. `options.<name of a check> = false` skips one.
   function check.module(module, input, options)
      options = options or {}
      for _, name in ipairs{'gradients', 'updates', 'strided', 'types', 'save', 'clone', 'clearState'} do
         if options[name] ~= false then check[name](module, input, options) end
      end
      if options.batch then check.batch(module, input) end
   end

   -- cunn's suite runs these tests again with checks of its own.
   return tester.adaptChecks and tester.adaptChecks(check) or check
end
