-- The interactive prompt: reads statements and expressions, and prints their values.

local traceback = require 'trepl.traceback'

local function ask(marker)
   io.stdout:write(marker)
   io.stdout:flush()
   return io.stdin:read('*l')
end

---Compiles a line, and as many more as it takes to complete it. A final semicolon silences an expression.
local function compile(text)
   text = text:gsub('^%s*=', '')
   local chunk = not text:find(';%s*$') and loadstring('return ' .. text, '=prompt')
   if chunk then return chunk end
   local problem
   chunk, problem = loadstring(text, '=prompt')
   chunk = chunk or loadstring('local _ = ' .. text, '=prompt')
   local more = not chunk and problem:find("'<eof>'$") and ask('..> ')
   if more then return compile(text .. '\n' .. more) end
   return chunk, problem
end

local function conclude(ok, ...)
   if not ok then
      io.stderr:write(tostring((...)), '\n')
   elseif select('#', ...) > 0 then
      rawset(_G, '_LAST', (...))
      print(...)
   end
end

return function()
   for line in ask, 'th> ' do
      if line:find('^%s*exit%s*$') then return end
      local chunk, problem = compile(line)
      if chunk then conclude(xpcall(chunk, traceback)) else conclude(false, problem) end
   end
   io.stdout:write('\n')
end
