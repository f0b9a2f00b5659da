-- The argument types that are plain C values. `torchcwrap` adds Torch's.

local template = require 'cwrap.template'

---@class cwrap.Argument : cwrap.Type
---@field name string its type
---@field default? any makes it optional
---@field invisible? boolean Lua cannot pass it
---@field returned? boolean Lua gets it back
---@field creturned? boolean it is the C function's result
---@field i integer numbers its C variable, `arg<i>`
---@field args cwrap.Argument[] the list that it is in

---Each method takes the argument and returns C text; docs/writing-rocks.md says where each text goes.
---@class cwrap.Type

---@type table<string, cwrap.Type>
local types = {}

local function defaultExpression(arg)
   local default = arg.default
   if type(default) == 'function' then
      default = default(arg)
      assert(type(default) == 'string', 'a default function must return a string')
   end
   if type(default) == 'boolean' then return default and '1' or '0' end
   if type(default) == 'number' then return ('%.17g'):format(default):gsub('inf', '(1.0 / 0.0)') end
   assert(type(default) == 'string', 'a default is a boolean, a number, C text or a function that returns C text')
   return default
end

-- `base` is what Lua's value exceeds C's by.
local function scalar(help, ctype, luaType, base)
   local push = luaType == 'boolean' and 'lua_pushboolean(L, $v);' or 'lua_pushnumber(L, (lua_Number)$v$plus);'

   -- A constant is in place from the start, for the defaults of earlier arguments to use.
   local function constant(arg) return arg.default ~= nil and tonumber((defaultExpression(arg))) end
   local function assignment(arg) return '$v = (' .. defaultExpression(arg) .. ')$minus;' end

   return template.type({
      helpname = help,
      declare = function(arg) return '$ctype ' .. (constant(arg) and assignment(arg) or '$v = 0;') end,
      check = 'lua_is$lua(L, $at)',
      read = '$v = ($ctype)lua_to$lua(L, $at)$minus;',
      init = function(arg) return not constant(arg) and assignment(arg) end,
      precall = template.when('returned', push),
      postcall = template.when('creturned', push),
   }, {ctype = ctype, lua = luaType, plus = base and ' + ' .. base or '', minus = base and ' - ' .. base or ''})
end

for _, ctype in ipairs{'unsigned char', 'char', 'short', 'int', 'long', 'ptrdiff_t', 'size_t', 'float', 'double',
                       'real'} do
   types[ctype] = scalar(ctype, ctype, 'number')
end
types.byte = types['unsigned char']
types.index = scalar('index', 'long', 'number', 1)
types.boolean = scalar('boolean', 'int', 'boolean')

return types
