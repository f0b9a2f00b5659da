-- What the differential test records of an nn module or criterion.

local snapshot = require 'support.snapshot'

local layers = {}

---The fields of a new object: plain ones by value, the others by type.
local function fields(object, ignored)
   local found = {atLeast = true}
   for name, value in pairs(object) do
      found[name] = (type(value) == 'table' or type(value) == 'userdata') and torch.type(value) or snapshot.of(value)
   end
   for _, name in ipairs(ignored or {}) do found[name] = nil end
   return found
end

local function randomLike(draw, value)
   if torch.isTensor(value) then return draw:input(unpack(value:size():totable())):typeAs(value) end
   if type(value) ~= 'table' then return value end
   local copy = {}
   for i, member in ipairs(value) do copy[i] = randomLike(draw, member) end
   return copy
end

---@param draw conformance.Draw
---@param options {ignoreFields: string[]?, forwardOnly: boolean?}
function layers.module(draw, options, module, input)
   draw.note = draw.note or ('%s on %s'):format(module, torch.isTensor(input) and snapshot.of(input).size or 'a table')
   local parameters, gradients = module:parameters()
   local record = {fields = fields(module, options.ignoreFields), initialParameters = snapshot.of(parameters)}
   local output = module:forward(input)
   record.output = snapshot.of(output)
   if not options.forwardOnly then
      module:zeroGradParameters()
      record.gradInput = snapshot.of(module:backward(input, randomLike(draw, output), draw:pick{1, 0.5}))
      record.gradParameters = snapshot.of(gradients)
   end
   module:evaluate()
   record.evaluationOutput = snapshot.of(module:forward(input))
   return record
end

---@param draw conformance.Draw
---@param options {ignoreFields: string[]?, forwardOnly: boolean?}
function layers.criterion(draw, options, criterion, input, target)
   draw.note = draw.note or torch.isTensor(input) and snapshot.of(input).size or nil
   local record = {fields = fields(criterion, options.ignoreFields)}
   record.loss = snapshot.of(criterion:forward(input, target))
   record.gradInput = not options.forwardOnly and snapshot.of(criterion:backward(input, target))
   return record
end

return layers
