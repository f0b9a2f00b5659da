-- For each name in trepl.colors, a function that gives a text that colour.

local colors = require 'trepl.colors'

local colorize = {}
for name, code in pairs(colors) do
   colorize[name] = function(text) return code .. text .. colors.none end
end
return colorize
