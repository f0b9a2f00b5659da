-- LuaJIT from 2021 to 2023, which Debian 12 has, can spin for ever when a finaliser enters a compiled `pairs` loop.
-- A pool of threads runs such loops as it is collected. The faulty path needs the built-in `next` as the iterator.
-- luacheck: ignore 121

local isAffected = jit.version == 'LuaJIT 2.1.0-beta3' and package.preload['string.buffer']
if not isAffected then return end

local next, plainPairs, type = next, pairs, type

local function step(entries, key) return next(entries, key) end

function pairs(value)
   if type(value) ~= 'table' then return plainPairs(value) end
   local iterator, state, first = plainPairs(value)
   return iterator == next and step or iterator, state, first
end
