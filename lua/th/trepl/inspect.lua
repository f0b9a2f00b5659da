-- th --inspect: an outline of what a checkpoint holds. It needs none of the file's classes, and runs none of its code.

local standIns = require 'torch.serial.stand_ins'

local MOST_ENTRIES, MOST_LEVELS, LONGEST_TEXT = 100, 30, 70

---Text from a file must not be able to steer the terminal.
local function printable(text)
   local shown = text:sub(1, LONGEST_TEXT):gsub('[^ -~]', function(byte) return '\\' .. byte:byte() end)
   return #text > LONGEST_TEXT and shown .. '...' or shown
end

local function describe(value, classOf)
   local class = classOf[value] and printable(classOf[value])
   if torch.isTensor(value) and type(value) == 'userdata' then
      return class .. ' ' .. (value:dim() == 0 and 'empty' or table.concat(value:size():totable(), 'x'))
   elseif torch.isStorage(value) and type(value) == 'userdata' then
      return ('%s %d'):format(class, value:size())
   elseif type(value) == 'string' then
      return '"' .. printable(value) .. '"'
   elseif type(value) == 'table' then
      return class or (next(value) == nil and '{}' or 'table')
   end
   return class or type(value) == 'function' and 'function' or tostring(value)
end

local function sortedKeys(entries)
   local keys = {}
   for key in next, entries do keys[#keys + 1] = key end
   table.sort(keys, function(a, b)
      if type(a) ~= type(b) then return type(a) < type(b) end
      return (type(a) == 'number' or type(a) == 'string') and a < b
   end)
   return keys
end

---Gives each table one place in the outline, as near the root as possible, so that graphs stay shallow.
---@return table<table, {parent: table?, key: any, keys: any[], level: integer}>
local function placeTables(root)
   local places, queue = {[root] = {level = 0}}, {root}
   for _, entries in ipairs(queue) do
      local place = places[entries]
      place.keys = place.level < MOST_LEVELS and sortedKeys(entries)
      for i = 1, math.min(#(place.keys or {}), MOST_ENTRIES) do
         local value = rawget(entries, place.keys[i])
         if type(value) == 'table' and not places[value] then
            places[value] = {parent = entries, key = place.keys[i], level = place.level + 1}
            queue[#queue + 1] = value
         end
      end
   end
   return places
end

local function printOutline(root, classOf)
   print(describe(root, classOf))
   if type(root) ~= 'table' then return end
   local places = placeTables(root)

   local function label(key)
      return type(key) == 'string' and printable(key) or ('[%s]'):format(describe(key, classOf))
   end
   local function pathTo(entries)
      local place = places[entries]
      if not place.parent then return 'root' end
      return pathTo(place.parent) .. (type(place.key) == 'string' and '.' or '') .. label(place.key)
   end
   local function printEntries(entries, margin)
      local keys = places[entries].keys
      if not keys then return print(margin .. '...') end
      for i, key in ipairs(keys) do
         if i > MOST_ENTRIES then return print(('%s... and %d more'):format(margin, #keys - MOST_ENTRIES)) end
         local value = rawget(entries, key)
         local place = type(value) == 'table' and next(value) ~= nil and places[value]
         local here = place and rawequal(place.parent, entries) and rawequal(place.key, key)
         print(('%s%s: %s%s'):format(margin, label(key), describe(value, classOf),
                                     place and not here and ', the same as ' .. pathTo(value) or ''))
         if here then printEntries(value, margin .. '  ') end
      end
   end
   printEntries(root, '  ')
end

local function printTotals(classOf)
   local counts, bytes = {}, 0
   for object, class in pairs(classOf) do
      counts[class] = (counts[class] or 0) + 1
      if type(object) == 'userdata' and torch.isStorage(object) then
         bytes = bytes + object:size() * object:elementSize()
      end
   end
   if next(counts) == nil then return end
   print(('\nStorages hold %d bytes. Objects by class:'):format(bytes))
   for _, class in ipairs(sortedKeys(counts)) do print(('%8d  %s'):format(counts[class], printable(class))) end
end

---@param path string
return function(path)
   local root, classOf = standIns.load(path)
   printOutline(root, classOf)
   printTotals(classOf)
end
