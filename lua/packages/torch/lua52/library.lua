-- The functions that Lua 5.2 adds or changes.
-- luacheck: ignore 111 121 122 142 143

local bit = require 'bit'
local ffi = require 'ffi'
ffi.cdef 'int rekindle_pclose(void *pipe) asm("pclose");'

-- Penlight reads the results of os.execute according to this.
if package.searchpath('pl.compat', package.path) then require('pl.compat').jit52 = true end

local metatableOf, rawget = debug.getmetatable, rawget

package.searchers = package.loaders

function table.pack(...)
   return {n = select('#', ...), ...}
end

rawset(_G, 'rawlen', function(value)
   assert(type(value) == 'table' or type(value) == 'string', "bad argument #1 to 'rawlen' (table or string expected)")
   return #value
end)

local function honouring(metamethod, iterate)
   return function(value)
      local metatable = metatableOf(value)
      return (metatable and rawget(metatable, metamethod) or iterate)(value)
   end
end
pairs = honouring('__pairs', pairs)
ipairs = honouring('__ipairs', ipairs)

local function outcome(waitStatus)
   if waitStatus == -1 then return nil, 'the command could not be run', ffi.errno() end
   local signal, code = bit.band(waitStatus, 0x7f), bit.rshift(waitStatus, 8)
   if signal ~= 0 then return nil, 'signal', signal end
   return code == 0 or nil, 'exit', code
end

local execute = os.execute
function os.execute(command)
   if command == nil then return execute() ~= 0 end
   return outcome(execute(command))
end

local File = getmetatable(io.stdout)
local isPipe = setmetatable({}, {__mode = 'k'})

local popen = io.popen
function io.popen(...)
   local pipe, problem, code = popen(...)
   if not pipe then return nil, problem, code end
   isPipe[pipe] = true
   return pipe
end

-- Lua's own close discards a command's status. A file's userdata holds its FILE pointer, which is null once closed.
local close = File.close
function File.close(...)
   local file = ...
   if not (isPipe[file] and io.type(file) == 'file') then return close(...) end
   local slot = ffi.cast('void **', tonumber(('%p'):format(file)))
   local stream = slot[0]
   slot[0] = nil
   return outcome(ffi.C.rekindle_pclose(stream))
end
io.close = File.close

local write = File.write
function File:write(...)
   local written, problem, code = write(self, ...)
   if written then return self end
   return nil, problem, code
end
