-- Stands in for a stored function that must not or cannot run, and keeps it so that it can be saved again.

local placeholder = {}

---Precedes a placeholder's code in memory files, which are trusted: else cloning a model would revive it.
placeholder.MARK = '\0untrusted\0'

placeholder.UNTRUSTED = 'this function came from a file that is not trusted, so it cannot run. If you trust the '
   .. 'file, use torch.load(path, nil, nil, true) or file:trusted(true), or set TORCH_TRUST_FILES=1'

---@class torch.serial.StoredFunction
---@field code string
---@field reason string why it does not run
---@field upvalues {name: string?, cell: table?, value: any}[] functions that share an upvalue share its cell

-- The record is the placeholder's upvalue and not a value here, where a cycle through it would never be freed.
local known = setmetatable({}, {__mode = 'k'})

---@param stored torch.serial.StoredFunction
---@return function
function placeholder.new(stored)
   local function refuse() error(stored.reason, 2) end
   known[refuse] = true
   return refuse
end

---@param candidate function
---@return torch.serial.StoredFunction? stored nil for an ordinary function
function placeholder.contents(candidate)
   return known[candidate] and select(2, debug.getupvalue(candidate, 1))
end

return placeholder
