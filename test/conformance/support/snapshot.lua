-- Values reduced to plain tables, which can be written out by one implementation and compared with another's.

local snapshot = {}

local function describeTensor(tensor)
   local size, stride = tensor:size():totable(), tensor:stride():totable()
   for dim, extent in ipairs(size) do
      if extent == 1 then stride[dim] = '_' end -- it means nothing there
   end
   return {
      class = tensor:type(), size = table.concat(size, 'x'), stride = table.concat(stride, ','),
      elements = #size > 0 and torch.DoubleTensor(tensor:nElement()):copy(tensor):storage():totable() or {},
   }
end

---@param value any without cycles
---@return any
function snapshot.of(value)
   if torch.isTensor(value) then return describeTensor(value) end
   if torch.isStorage(value) then return {class = torch.type(value), elements = value:totable()} end
   if type(value) == 'userdata' or type(value) == 'function' then return torch.type(value) end
   if type(value) ~= 'table' then return value end
   local copy = {}
   for key, member in pairs(value) do copy[key] = snapshot.of(member) end
   return copy
end

local SPECIAL = {nan = '0/0', inf = '1/0', ['-inf'] = '-1/0'}

---@param value any a snapshot
---@return string source one line of Lua
function snapshot.source(value)
   if type(value) == 'number' then return SPECIAL[tostring(value)] or ('%.17g'):format(value) end
   if type(value) == 'string' then return (('%q'):format(value):gsub('\n', 'n')) end
   if type(value) ~= 'table' then return tostring(value) end
   local parts = {}
   for i, member in ipairs(value) do parts[i] = snapshot.source(member) end
   local listed = #parts
   for key, member in pairs(value) do
      if not (type(key) == 'number' and key % 1 == 0 and key >= 1 and key <= listed) then
         parts[#parts + 1] = ('[%s]=%s'):format(snapshot.source(key), snapshot.source(member))
      end
   end
   return '{' .. table.concat(parts, ',') .. '}'
end

local function largest(numbers)
   local result = 1
   for _, number in ipairs(numbers) do
      if math.abs(number) < math.huge then result = math.max(result, math.abs(number)) end
   end
   return result
end

---The first place where two snapshots differ. A number may be off by `tolerance` times the largest magnitude in its
---tensor, or times one. A table of theirs with `atLeast` set may have more keys in ours.
---@param theirs any
---@param ours any
---@param tolerance number
---@param place? string
---@param scale? number
---@return string?
function snapshot.difference(theirs, ours, tolerance, place, scale)
   place = place or ''
   if theirs == ours or (theirs ~= theirs and ours ~= ours) then return nil end
   if type(theirs) == 'number' and type(ours) == 'number' then
      if math.abs(theirs - ours) <= tolerance * (scale or largest{theirs}) then return nil end
   elseif type(theirs) == 'table' and type(ours) == 'table' then
      local keys = {}
      for key in pairs(theirs) do keys[#keys + 1] = key end
      for key in pairs(theirs.atLeast and {} or ours) do
         if theirs[key] == nil then keys[#keys + 1] = key end
      end
      if theirs.elements then keys = {'class', 'size', 'elements', 'stride'} end
      for _, key in ipairs(keys) do
         local found = snapshot.difference(theirs[key], ours[key], tolerance, place .. '.' .. tostring(key),
            key == 'elements' and largest(theirs.elements) or scale)
         if found then return found end
      end
      return nil
   end
   return ('%s: theirs %.99s, ours %.99s'):format(place, snapshot.source(theirs), snapshot.source(ours))
end

return snapshot
