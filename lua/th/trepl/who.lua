-- `who()`: the globals that the user has made.

local show = require 'trepl.show'

---@param ownGlobals table<string, true> those that were there from the start
---@param all? boolean whether to list those too
return function(ownGlobals, all)
   local chosen = {}
   for name, value in pairs(_G) do
      if all or not (ownGlobals[name] or name == '_LAST' or name == '_RESULTS') then chosen[name] = value end
   end
   print(show(chosen, 1))
end
