-- Terminal colour codes by name: `red`, bold `Red`, background `_red`. All are empty unless output is a terminal.

local ffi = require 'ffi'
ffi.cdef 'int rekindle_isatty(int descriptor) asm("isatty");'

local helpers = {}

---@param descriptor integer
---@return boolean
function helpers.isTerminal(descriptor)
   return ffi.C.rekindle_isatty(descriptor) == 1
end

local enabled = helpers.isTerminal(1) and not os.getenv('NO_COLOR') and os.getenv('TERM') ~= 'dumb'

local function code(parameters)
   return enabled and '\27[' .. parameters .. 'm' or ''
end

local colors = {none = code '0'}
for i, name in ipairs{'black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'} do
   colors[name] = code('0;' .. 29 + i)
   colors[name:gsub('^.', string.upper)] = code('1;' .. 29 + i)
   colors['_' .. name] = code(39 + i)
end

return setmetatable(colors, {__index = helpers})
