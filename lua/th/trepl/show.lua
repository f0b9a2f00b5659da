-- A table as th's print shows it.

local colorize = require 'trepl.colorize'

local COLORS = {number = 'cyan', boolean = 'blue', string = 'green', ['function'] = 'magenta'}

---A value within a table, where a tensor or storage is only summarised.
local function brief(value)
   local text
   if torch.isStorage(value) then
      text = ('%s - size: %d'):format(torch.typename(value):sub(7), value:size())
   elseif torch.isTensor(value) then
      local size = table.concat(value:size():totable(), 'x')
      text = torch.typename(value):sub(7) .. (size == '' and ' - empty' or ' - size: ' .. size)
   else
      text = type(value) == 'string' and '"' .. value .. '"' or tostring(value)
   end
   return colorize[COLORS[type(value)] or 'red'](text)
end

local function addTable(lines, entries, margin, levels)
   lines[#lines + 1] = margin .. '{'
   for key, value in pairs(entries) do
      local label = ('%s  %s : '):format(margin, key)
      if type(value) ~= 'table' then
         lines[#lines + 1] = label .. brief(value)
      elseif levels <= 1 or next(value) == nil then
         lines[#lines + 1] = label .. '{...}'
      else
         lines[#lines + 1] = label
         addTable(lines, value, margin .. '    ', levels - 1)
      end
   end
   lines[#lines + 1] = margin .. '}'
   return lines
end

---@param entries table
---@param levels integer how deep to go
---@return string
return function(entries, levels)
   local meta = getmetatable(entries)
   if type(meta) == 'table' and meta.__tostring then return tostring(entries) end
   return next(entries) == nil and '{}' or table.concat(addTable({}, entries, '', levels), '\n')
end
