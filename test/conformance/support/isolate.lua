-- Runs each check in a process of its own, so that a crash or a hang is that check's alone.

local ffi = require 'ffi'
ffi.cdef [[
int fork(void);
int waitpid(int process, int *status, int options);
unsigned alarm(unsigned seconds);
int fflush(void *stream);
int creat(const char *path, unsigned mode);
int dup2(int from, int to);
void _exit(int status);
]]
local C = ffi.C

local TIME_LIMIT, SIGALRM, LOG, OUTPUT_LIMIT = 600, 14, 'check.log', 1500

local isolate = {}

---@param name string
---@param patterns string[]
---@return boolean
function isolate.selected(name, patterns)
   for _, pattern in ipairs(patterns) do
      if name:find(pattern) then return true end
   end
   return #patterns == 0
end

---@param action function
---@return string? problem how it ended and what it printed, unless it ended well
function isolate.run(action)
   C.fflush(nil)
   local child = C.fork()
   assert(child >= 0, 'cannot fork')
   if child == 0 then
      C.dup2(C.dup2(C.creat(LOG, tonumber('600', 8)), 1), 2)
      C.alarm(TIME_LIMIT)
      local ok, problem = xpcall(action, tostring)
      if not ok then print(problem) end
      C.fflush(nil)
      C._exit(ok and 0 or 1)
   end

   local status = ffi.new('int[1]')
   C.waitpid(child, status, 0)
   if status[0] == 0 then return nil end
   local log, signal = assert(io.open(LOG)), status[0] % 128
   local output = log:read('*a'):gsub('[^\n]*%[PASS%]\n', ''):gsub('%-%-%-%-+\n', ''):sub(1, OUTPUT_LIMIT)
   log:close()
   if signal == 0 then return output end
   return (signal == SIGALRM and 'timed out\n' or ('killed by signal %d\n'):format(signal)) .. output
end

return isolate
