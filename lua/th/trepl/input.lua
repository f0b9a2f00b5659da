-- Where the prompt's lines come from: the line editor on a terminal, and otherwise standard input as it is.
-- The module is a function that shows a marker and gives a line, nil at the end, or false for a cancelled one.

local colors = require 'trepl.colors'

if not (colors.isTerminal(0) and colors.isTerminal(1)) then
   return function(marker)
      io.stdout:write(marker)
      io.stdout:flush()
      return io.stdin:read('*l')
   end
end

local editor = require 'libtrepl'
local complete = require 'trepl.complete'

local historyPath = os.getenv('TREPL_HISTORY') or paths.concat(paths.home, '.luahistory')
if paths.filep(historyPath) then
   pcall(function() for line in io.lines(historyPath) do editor.addToHistory(line) end end)
end

-- Appending each line at once keeps it through a crash, and lets several prompts share the file.
local function record(line)
   editor.addToHistory(line)
   local file = io.open(historyPath, 'a')
   if not file then return end
   file:write(line, '\n')
   file:close()
end

return function(marker)
   io.stdout:flush()
   local line = editor.readLine(marker, complete)
   if not line then return line end
   line = line:gsub('\n$', '')
   if line:find('%S') then record(line) end
   return line
end
