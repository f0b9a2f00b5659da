-- Looks up names such as `nn.Linear` and `x:size` for completion and help, without running what the user has typed.

local names = {}

---@param path string names joined by dots or colons; '' is the table of globals
---@return any value nil if there is none
function names.resolve(path)
   local value = _G
   for name in path:gmatch('[%w_]+') do
      local found, member = pcall(function() return value[name] end)
      if not found then return nil end
      value = member
   end
   return value
end

---The string keys of a table or object, inherited ones included.
---@param value any
---@return table<string, true>
function names.members(value)
   local found, seen = {}, {}
   local function visit(holder)
      if holder == nil or seen[holder] then return end
      seen[holder] = true
      for key in next, type(holder) == 'table' and holder or {} do
         if type(key) == 'string' and key:find('^[%a_][%w_]*$') then found[key] = true end
      end
      local meta = getmetatable(holder)
      if type(meta) ~= 'table' then return end
      if type(rawget(meta, '__index')) == 'table' then visit(rawget(meta, '__index')) end
      if rawget(meta, '__typename') then visit(meta) end -- a torch class is its objects' metatable
   end
   if value == value then visit(value) end
   return found
end

return names
