-- Nested arguments and results: copying them in other layouts, and comparing them.
local nested = require 'nn.test.support.nested'

local values = {map = nested.map, clone = nested.clone}

local LARGEST_COMPARED = 2 ^ 18
local TOLERANCES = {Float = 1e-4, Double = 1e-10, Half = 2e-2}

---@param tensor torch.Tensor
---@return string name such as 'Float', on any device
function values.elementType(tensor)
   return torch.type(tensor):match('(%u%l+)Tensor$'):gsub('Cuda', 'Float'), nil
end

function values.isFloating(tensor)
   return TOLERANCES[values.elementType(tensor)] ~= nil
end

---Where each tensor and number is held, in a fixed order.
---@return {holder: table, key: any, value: any, path: string}[]
function values.slots(holder, path, list)
   list = list or {}
   local keys = {}
   for key in pairs(holder) do keys[#keys + 1] = key end
   table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
   for _, key in ipairs(keys) do
      local value, place = holder[key], (path and path .. '.' or '') .. tostring(key)
      if torch.type(value) == 'table' then
         values.slots(value, place, list)
      elseif torch.isTensor(value) or type(value) == 'number' then
         list[#list + 1] = {holder = holder, key = key, value = value, path = place}
      end
   end
   return list
end

---The slots that hold tensors with elements.
function values.tensors(holder)
   local list = {}
   for _, slot in ipairs(values.slots(holder)) do
      if torch.isTensor(slot.value) and slot.value:dim() > 0 then list[#list + 1] = slot end
   end
   return list
end

function values.describe(value)
   if torch.isTensor(value) then
      local shape = table.concat(value:size():totable(), 'x')
      if not value:isContiguous() then shape = shape .. '/' .. table.concat(value:stride():totable(), ',') end
      return ('%s[%s]'):format(values.elementType(value), shape)
   end
   if torch.isStorage(value) then return ('storage(%s)'):format(table.concat(value:totable(), ',')) end
   if torch.type(value) ~= 'table' then return tostring(value) end
   local parts = {}
   for i = 1, table.maxn(value) do parts[i] = values.describe(value[i]) end
   for key, member in pairs(value) do
      if type(key) == 'string' and key ~= 'fields' then parts[#parts + 1] = key .. '=' .. values.describe(member) end
   end
   return '{' .. table.concat(parts, ' ') .. '}'
end

---Raises an error if the tensor reaches outside its storage.
function values.requireValid(tensor)
   if tensor:dim() == 0 then return end
   local last = tensor:storageOffset()
   for dim = 1, tensor:dim() do
      assert(tensor:size(dim) > 0 and tensor:stride(dim) >= 0, 'a tensor is left with a negative size or stride')
      last = last + (tensor:size(dim) - 1) * tensor:stride(dim)
   end
   assert(tensor:storageOffset() >= 1 and last <= tensor:storage():size(), 'a tensor reaches outside its storage')
end

local Frozen = {}

---A copy that later calls cannot change, for `difference`.
function values.freeze(value)
   if torch.isStorage(value) then return value:totable() end
   if type(value) == 'userdata' and not torch.isTensor(value) then return torch.type(value) end
   if torch.type(value) == 'table' then
      local copy = {}
      for key, member in pairs(value) do copy[key] = values.freeze(member) end
      return copy
   end
   if not torch.isTensor(value) then return value end
   values.requireValid(value)
   local count = value:nElement()
   local elements = count > 0 and count <= LARGEST_COMPARED and torch.DoubleTensor(count):copy(value)
   local hasNan = elements and not elements:equal(elements)
   if hasNan then elements:maskedFill(elements:ne(elements), 0 / 0) end -- the one NaN that the FFI can read
   return setmetatable({
      type = values.elementType(value), shape = table.concat(value:size():totable(), 'x'), elements = elements,
      hasNan = hasNan,
   }, Frozen)
end

---Whether a frozen value holds a NaN.
function values.hasNan(value)
   if getmetatable(value) == Frozen then return value.hasNan end
   if type(value) ~= 'table' then return value ~= value end
   for _, member in pairs(value) do
      if values.hasNan(member) then return true end
   end
   return false
end

local function differs(got, want, bound)
   return not (got == want or (got ~= got and want ~= want) or math.abs(got - want) <= bound)
end

local function elementDifference(got, want, tolerance)
   local a, b, count, largest = got:data(), want:data(), want:nElement(), 1
   for i = 0, tolerance > 0 and count - 1 or -1 do
      if math.abs(b[i]) < math.huge then largest = math.max(largest, math.abs(b[i])) end
   end
   for i = 0, count - 1 do
      if differs(a[i], b[i], tolerance * largest) then
         return ('element %d is %.17g, not %.17g'):format(i + 1, got[i + 1], want[i + 1])
      end
   end
end

---The first place where two frozen values differ.
---@param rounding? string the element type whose rounding errors are allowed; without it, none are
---@return string?
function values.difference(got, want, rounding)
   local tolerance = TOLERANCES[rounding] or 0
   if getmetatable(got) == Frozen and getmetatable(want) == Frozen then
      if got.shape ~= want.shape then return ('size %s, not %s'):format(got.shape, want.shape) end
      if tolerance > 0 then tolerance = TOLERANCES[want.type] and math.max(tolerance, TOLERANCES[want.type]) or 0 end
      return want.elements and elementDifference(got.elements, want.elements, tolerance) or nil
   elseif type(got) == 'table' and type(want) == 'table' then
      for _, keys in ipairs{want, got} do
         for key in pairs(keys) do
            local found = values.difference(got[key], want[key], rounding)
            if found then return ('%s: %s'):format(key, found) end
         end
      end
   elseif type(got) == 'number' and type(want) == 'number' then
      local bound = math.abs(want) < math.huge and tolerance * math.max(1, math.abs(want)) or 0
      return differs(got, want, bound) and ('%.17g, not %.17g'):format(got, want) or nil
   elseif got ~= want then
      return ('%s, not %s'):format(tostring(got), tostring(want))
   end
end

return values
