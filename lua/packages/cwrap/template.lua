-- C text with blanks, from which argument types are declared.

local template = {}

---Fills each lower-case `$name` from `values` or else from the argument. `$v` is the argument's C variable.
---@param text string
---@param arg cwrap.Argument
---@param values? table<string, string|number>
---@return string
function template.fill(text, arg, values)
   return (text:gsub('%$(%l+)', function(name)
      return name == 'v' and 'arg' .. arg.i or values and values[name] or arg[name]
   end))
end

---Makes an argument type. A method may be given as a text, in which `$at` is the place on Lua's stack.
---Methods that are left out write nothing, or name the variable.
---@param methods table<string, string|function|boolean>
---@param values? table<string, string> further blanks
---@return cwrap.Type
function template.type(methods, values)
   local defaults = {carg = '$v', creturn = '$v', helpname = '', declare = '', check = '', read = '', init = '',
                     prepare = '', precall = '', postcall = ''}
   for name, default in pairs(defaults) do
      local method = methods[name] or default
      methods[name] = function(arg, at)
         local text = type(method) == 'function' and (method(arg) or '') or method
         return template.fill(text, arg, setmetatable({at = at}, {__index = values}))
      end
   end
   return methods
end

---A method that writes `text` only for arguments that have the given flag.
---@param flag string
---@param text string
---@return function
function template.when(flag, text)
   return function(arg) return arg[flag] and text end
end

return template
