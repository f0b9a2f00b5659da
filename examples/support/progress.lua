-- A progress bar on standard error: redrawn in place on a terminal, and ten lines in all in a log.
local ffi = require 'ffi'
ffi.cdef 'int isatty(int);'

local width = 30

---Returns a function to call after each step, with the step's number and a short status.
---@param total integer
---@return fun(step: integer, status: string)
return function(total)
   local onTerminal = ffi.C.isatty(2) == 1
   local updates = onTerminal and 200 or 10
   local timer, shown = torch.Timer(), 0
   return function(step, status)
      local due = math.floor(step * updates / total)
      if due == shown then return end
      shown = due
      local filled = math.floor(step * width / total)
      local line = ('[%s%s] %d/%d  %.0fs  %s'):format(('='):rep(filled), ('.'):rep(width - filled), step, total,
                                                      timer:time().real, status)
      io.stderr:write(onTerminal and '\r' or '', line, (step == total or not onTerminal) and '\n' or ' ')
   end
end
