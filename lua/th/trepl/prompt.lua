-- The interactive prompt: reads statements and expressions, and prints their values.

local ask = require 'trepl.input'
local colorize = require 'trepl.colorize'
local colors = require 'trepl.colors'
local traceback = require 'trepl.traceback'

local NOTABLE_SECONDS = 0.1

local function shell(command)
   local pipe = assert(io.popen(command))
   local output = pipe:read('*a')
   pipe:close()
   io.stdout:write(output)
   return output
end

local function keep(value)
   rawset(_G, '_LAST', value)
   table.insert(rawget(_G, '_RESULTS'), value)
end

---Compiles a line, and as many more as it takes to complete it. A final semicolon silences an expression.
local function compile(text)
   text = text:gsub('^%s*=', '')
   local chunk, unfinished = loadstring('return ' .. text, '=prompt')
   if chunk then return text:find(';%s*$') and function() chunk() end or chunk end
   local problem
   chunk, problem = loadstring(text, '=prompt')
   if chunk or not (problem:find("'<eof>'$") or unfinished:find("'<eof>'$")) then return chunk, problem end
   local more = ask('..> ')
   if more then return compile(text .. '\n' .. more) end
   return nil, more == nil and problem or ''
end

local function show(...)
   if select('#', ...) == 0 then return end
   keep((...))
   print(...)
end

local function evaluate(line)
   local marker, rest = line:match('^%s*([?$])%s*(.*)')
   if marker == '?' then return require('trepl.help')(rest) end
   if marker == '$' then return keep(shell(rest)) end
   local chunk, problem = compile(line)
   if not chunk then return io.stderr:write(problem, '\n') end
   local timer = torch.Timer()
   show(chunk())
   local seconds = timer:time().real
   if seconds >= NOTABLE_SECONDS and colors.isTerminal(1) then print(colorize.Black(('[%.2f s]'):format(seconds))) end
end

return function()
   rawset(_G, '_RESULTS', rawget(_G, '_RESULTS') or {})
   if colors.isTerminal(0) then print('Rekindle, a Torch7. Type ? for help.') end
   repeat
      local line = ask('th> ')
      if not line then
         io.stdout:write('\n')
      elseif line:find('^%s*exit%s*$') or line:find('^%s*break%s*$') then
         return
      else
         local ok, problem = xpcall(evaluate, traceback, line)
         if not ok then io.stderr:write(tostring(problem), '\n') end
      end
   until line == nil
end
