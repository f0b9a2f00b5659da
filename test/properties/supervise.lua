-- Runs checks in a child process, and after a crash or a hang goes on with the next one in another.
local ffi = require 'ffi'
require 'support.isolate' -- declares the functions of processes

ffi.cdef [[
typedef struct { int current, failures; char note[600]; } Progress;
void *mmap(void *address, size_t length, int protection, int flags, int file, long offset);
int setrlimit(int resource, const unsigned long limits[2]);
]]
local C = ffi.C
local READ_WRITE, ANONYMOUS, RLIMIT_DATA, SIGALRM = 3, {shared = 0x21, private = 0x22}, 2, 14

local supervise = {}

---@param bytes integer
---@param sharing 'shared'|'private' with child processes
---@return ffi.cdata* pages
function supervise.map(bytes, sharing)
   return ffi.cast('char*', C.mmap(nil, bytes, READ_WRITE, ANONYMOUS[sharing], -1, 0))
end

local progress = ffi.cast('Progress*', supervise.map(ffi.sizeof('Progress'), 'shared'))

---Says what is being tried, for the report of a failure.
---@param text string
function supervise.note(text)
   ffi.copy(progress.note, text:sub(1, ffi.sizeof(progress.note) - 1))
end

---@param problem string with what was last noted
function supervise.fail(problem)
   progress.failures = progress.failures + 1
   io.write(ffi.string(progress.note), '\n    ', problem:gsub('\n', ' '):sub(1, 240), '\n')
   io.stdout:flush()
end

---Makes absurd sizes fail at once.
local function limitMemory()
   local status = assert(io.open('/proc/self/status'))
   local bytes = status:read('*a'):match('VmData:%s*(%d+)') * 1024 + 2 ^ 30
   status:close()
   C.setrlimit(RLIMIT_DATA, ffi.new('unsigned long[2]', bytes, bytes))
end

local function work(names, check, seconds)
   limitMemory()
   rawset(_G, 'print', function() end) -- some layers print
   while progress.current <= #names do
      C.alarm(seconds)
      supervise.note(names[progress.current])
      local ok, problem = pcall(check, names[progress.current])
      if not ok then supervise.fail(tostring(problem)) end
      progress.current = progress.current + 1
   end
   collectgarbage() -- lets damage to the heap show
   C.fflush(nil)
   C._exit(0)
end

---Checks each name, and exits.
---@param names string[]
---@param check fun(name: string)
---@param seconds integer after which one check counts as hung
function supervise.run(names, check, seconds)
   progress.current = 1
   while progress.current <= #names do
      C.fflush(nil)
      local child, status = C.fork(), ffi.new('int[1]')
      assert(child >= 0, 'cannot fork')
      if child == 0 then work(names, check, seconds) end
      C.waitpid(child, status, 0)
      if status[0] ~= 0 then
         supervise.fail(status[0] == SIGALRM and 'hangs' or ('crashes with status %d'):format(status[0]))
         progress.current = progress.current + 1
      end
   end
   print(('%d checked, %d failures'):format(#names, progress.failures))
   os.exit(#names > 0 and progress.failures == 0 and 0 or 1)
end

return supervise
