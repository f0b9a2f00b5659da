-- Keeps `pairs` loops from being compiled by LuaJIT of 2021 to 2023, which Debian 12 has. Torch7's never compiled them.
-- Compiled, one can spin for ever in a finaliser, such as that of a pool of threads, and `next` can crash.
-- luacheck: ignore 121

local isAffected = jit.version == 'LuaJIT 2.1.0-beta3' and package.preload['string.buffer']
if not isAffected then return end

local next, plainPairs, type = next, pairs, type

local function step(entries, key) return next(entries, key) end
jit.off(step)

function pairs(value)
   if type(value) ~= 'table' then return plainPairs(value) end
   local iterator, state, first = plainPairs(value)
   return iterator == next and step or iterator, state, first
end
