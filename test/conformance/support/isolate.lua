-- Runs each check in a process of its own, so that a crash or a hang is that check's alone.

local ffi = require 'ffi'
ffi.cdef [[
int fork(void);
int getpid(void);
int waitpid(int process, int *status, int options);
unsigned alarm(unsigned seconds);
int fflush(void *stream);
int creat(const char *path, unsigned mode);
int dup2(int from, int to);
void _exit(int status);
]]
local C = ffi.C

local TIME_LIMIT, SIGALRM, OUTPUT_LIMIT = tonumber(os.getenv('CONFORMANCE_TIME_LIMIT')), 14, 1500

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

local function logOf(process)
   return ('check%d.log'):format(process)
end

---@param action function
---@return integer process
function isolate.start(action)
   C.fflush(nil)
   local child = C.fork()
   assert(child >= 0, 'cannot fork')
   if child > 0 then return child end
   C.dup2(C.dup2(C.creat(logOf(C.getpid()), tonumber('600', 8)), 1), 2)
   C.alarm(TIME_LIMIT)
   local ok, problem = xpcall(action, tostring)
   if not ok then print(problem) end
   C.fflush(nil)
   C._exit(ok and 0 or 1)
end

---Waits for whichever check ends next.
---@return string? problem how it ended and what it printed, unless it ended well
---@return integer process
function isolate.wait()
   local status = ffi.new('int[1]')
   local child = C.waitpid(-1, status, 0)
   local log, signal = assert(io.open(logOf(child))), status[0] % 128
   local output = log:read('*a'):gsub('[^\n]*%[PASS%]\n', ''):gsub('%-%-%-%-+\n', ''):sub(1, OUTPUT_LIMIT)
   log:close()
   os.remove(logOf(child))
   if status[0] == 0 then return nil, child end
   if signal == 0 then return output, child end
   return (signal == SIGALRM and 'timed out\n' or ('killed by signal %d\n'):format(signal)) .. output, child
end

---@param action function
---@return string? problem
function isolate.run(action)
   isolate.start(action)
   return (isolate.wait())
end

return isolate
