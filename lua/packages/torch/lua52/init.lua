-- Torch7 built its LuaJIT with Lua 5.2's extensions switched on, and programs rely on them. Distributions leave them
-- off, so they are supplied here.

local hasExtensions = #setmetatable({}, {__len = function() return 1 end}) == 1
if hasExtensions then return end

require 'torch.lua52.library'
require 'torch.lua52.length'
