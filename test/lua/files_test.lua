-- What torch.save and torch.load promise about kills, full disks, locales, time and memory. Some need a process each.

require 'nn'
local ffi = require 'ffi'
local files = require 'torch.test.support.files'

local tester, suite = torch.Tester(), torch.TestSuite()

---Runs Lua code in a new th, in a folder and after some shell commands; gives what it printed.
local function run(folder, setUp, code)
   local pipe = assert(io.popen(("exec 2>&1; cd '%s'; %s '%s/th' '%s'")
      :format(folder, setUp, paths.install_bin, files.holding(code))))
   local output = pipe:read('*a')
   pipe:close()
   return output
end

local function holdingOldModel()
   local folder = files.folder()
   torch.save(folder .. '/model', 'old')
   return folder, folder .. '/model'
end

function suite.aKillInTheMiddleOfASaveKeepsTheOldFile()
   local folder, model = holdingOldModel()
   local output = run(folder, 'exec', [[
      local ffi = require 'ffi'
      ffi.cdef 'int raise(int signal);'
      torch.class('Fatal').write = function() print('dying') ffi.C.raise(9) end
      torch.save('model', {torch.ones(1e5), Fatal()})
      print('survived')]])
   tester:eq(output, 'dying\n')
   tester:eq(torch.load(model), 'old')
end

-- A limit on the size of files stands in for a full disk. A small file fails only when it is closed.
function suite.aFullDiskKeepsTheOldFile()
   for _, call in ipairs{"torch.ones(1e5)", "torch.ones(200)", "torch.ones(1e4), 'ascii'"} do
      local folder, model = holdingOldModel()
      local output = run(folder, "trap '' XFSZ; ulimit -f 1;", ("print(pcall(torch.save, 'model', %s))"):format(call))
      tester:assert(output:find('^false\tcannot save <model>: write error') ~= nil, output)
      tester:eq(torch.load(model), 'old')
      tester:eq(#paths.dir(folder), 3, 'a temporary file is left')
   end
end

function suite.aSaveKeepsTheAccessList()
   ffi.cdef [[
   int setxattr(const char *path, const char *name, const char *value, size_t size, int flags);
   ptrdiff_t getxattr(const char *path, const char *name, char *value, size_t size);]]
   local nobody = '\255\255\255\255'
   local list = '\2\0\0\0' .. '\1\0\6\0' .. nobody .. '\2\0\6\0\57\48\0\0' .. '\4\0\0\0' .. nobody
      .. '\16\0\6\0' .. nobody .. '\32\0\0\0' .. nobody -- u::rw, u:12345:rw, g::-, m::rw, o::-
   local _, model = holdingOldModel()
   if ffi.C.setxattr(model, 'system.posix_acl_access', list, #list, 0) ~= 0 then
      return print('Skipping: this file system has no access lists')
   end
   torch.save(model, 'new')
   local kept = ffi.new('char[?]', #list)
   tester:eq(tonumber(ffi.C.getxattr(model, 'system.posix_acl_access', kept, #list)), #list)
   tester:eq(ffi.string(kept, #list), list)
end

function suite.asciiFilesIgnoreTheLocale()
   local folder = files.folder()
   os.rename(files.holding('LC_NUMERIC\ndecimal_point ","\ngrouping -1\nEND LC_NUMERIC\n'), folder .. '/source')
   os.rename(files.holding('CHARMAP\n<U002C> \\x2c\nEND CHARMAP\n'), folder .. '/map')
   tester:eq(run(folder, 'localedef -c -i ./source -f ./map ./comma 2>/dev/null; LOCPATH=.', [[
      assert(os.setlocale('comma', 'numeric'))
      local ffi = require 'ffi'
      local text = ffi.new('char[8]')
      ffi.cdef 'int snprintf(char *text, size_t size, const char *format, ...);'
      ffi.C.snprintf(text, 8, '%g', 1.5)
      local bytes = torch.serialize({0.25, torch.FloatTensor{1.5}, 'two\nlines'}, 'ascii')
      local file = io.open('windows', 'wb')
      file:write((bytes:gsub('\n', '\r\n')))
      file:close()
      local copy = torch.load('windows')
      print(ffi.string(text), bytes:find(','), copy[1] * 4, copy[2][1] * 2, copy[3])]]), '1,5\tnil\t1\t3\ttwo\nlines\n')
end

local function nested(depth, level)
   local parts = {}
   for i = 1, depth do parts[i] = level:format(2 * i, 2 * i + 1) end
   return table.concat(parts) .. '0\n'
end
local TABLE_LEVEL, MODULE_LEVEL = '3\n%d\n1\n5\n1\n', '4\n%d\n3\nV 1\n11\nnn.Identity\n3\n%d\n1\n5\n1\n'

local function binary(write)
   local file = torch.MemoryFile():binary()
   write(file)
   return file:storage():string():sub(1, -2)
end

-- Address space counts, so that a block which is reserved and never touched is seen too.
function suite.falseSizesAndDeepNestingAreRefusedInLittleMemory()
   local folder = files.folder()
   local emptyStorage = torch.serialize(torch.DoubleStorage())
   local cases = {
      text = {binary(function(file) file:writeInt(torch.IntStorage{2, 2 ^ 31 - 1}) end), 'larger than the file'},
      storage = {emptyStorage:sub(1, -9) .. binary(function(file) file:writeLong(2 ^ 26) end) .. ('x'):rep(2 ^ 25 + 8),
                 'larger than the rest'},
      asciiStorage = {'4\n1\n3\nV 1\n19\ntorch.DoubleStorage\n1000000000\n1 2 3\n', 'larger than the rest'},
      entries = {'3\n1\n2000000000\n5\n1\n5\n1\n', 'read error'},
      tables = {nested(150000, TABLE_LEVEL), 'nested more than'},
      modules = {nested(75000, MODULE_LEVEL), 'nested more than'},
   }
   for name, case in pairs(cases) do assert(os.rename(files.holding(case[1]), folder .. '/' .. name)) end
   for name, case in pairs(cases) do
      local output = run(folder, '', ([[
         local function peak() return io.open('/proc/self/status'):read('*a'):match('VmPeak:%%s*(%%d+)') / 1024 end
         local before = peak()
         print(select(2, pcall(torch.load, '%s')), peak() - before)]]):format(name))
      local growth = output:match(case[2] .. '.*at offset %d+%)\t([%d.]+)\n$')
      tester:assert(growth ~= nil and tonumber(growth) < 200, name .. ': ' .. output)
   end
end

---Thousands of Lua instructions, and kilobytes allocated, to load a file.
local function cost(bytes)
   local path, instructions = files.holding(bytes), 0
   jit.off()
   jit.flush()
   collectgarbage('collect')
   collectgarbage('stop')
   local before = collectgarbage('count')
   debug.sethook(function() instructions = instructions + 1 end, '', 1000)
   torch.load(path)
   debug.sethook()
   local allocated = collectgarbage('count') - before
   collectgarbage('restart')
   jit.on()
   return instructions, allocated
end

function suite.theCostOfDeepGraphsIsLinear()
   for _, level in ipairs{TABLE_LEVEL, MODULE_LEVEL} do
      cost(nested(1, level))
      local instructions, memory = cost(nested(5000, level))
      local moreInstructions, moreMemory = cost(nested(40000, level))
      tester:eq(moreInstructions / instructions, 8, 0.5)
      tester:assertlt(moreMemory / memory, 10)
   end
end

function suite.objectsCannotShareATableToBeCopiedForEach()
   files.class('filesTest.Plain')
   for _, head in ipairs{'4\n%d\n3\nV 1\n11\nnn.Identity\n', '4\n%d\n3\nV 1\n15\nfilesTest.Plain\n', '8\n%d\n0\n'} do
      local path = files.holding('3\n1\n1\n' .. head:format(2) .. '3\n3\n0\n' .. head:format(4) .. '3\n3\n')
      tester:assertErrorPattern(function() torch.load(path) end, 'share one table.*at offset')
   end
end

function suite.layersComputeOnlyWithWhatTheFileHolds()
   local vast = torch.ones(1, 1):expand(2 ^ 20, 2 ^ 20)
   for _, fields in ipairs{{v = vast}, {weightSize = vast:size()}, {v = torch.Tensor(), weightSize = vast:size()},
                           {v = torch.ByteStorage(), weightSize = '/a/file/to/map'}} do
      local module = nn.WeightNorm(nn.Linear(2, 2))
      for key, value in pairs(fields) do module[key] = value end
      local loaded, problem = pcall(torch.load, files.holding(torch.serialize(module)))
      tester:assert(not loaded and not problem:find('memory') and not problem:find('to/map'), problem)
   end
   local module = nn.BatchNormalization(2)
   module.running_std = vast
   local path = files.holding((torch.serialize(module, 'ascii'):gsub('V 2', 'V 1')))
   tester:assertErrorPattern(function() torch.load(path) end, 'running_std is damaged')
end

function suite.namesInAFileReachNeitherRequireNorAShell()
   local asked = {}
   table.insert(package.loaders, 1, function(name) asked[#asked + 1] = name end)
   local witness = files.folder() .. '/ran'
   for _, name in ipairs{'trap', 'trap.Class', 'nn.trap', 'nn.test', 'nn.Trap', 'cudnn.trap', '../trap', '_LOADED',
                         'torch.PipeFile', 'nn.Identity\0trap', ('$(touch %s)'):format(witness)} do
      local path = files.holding(('4\n1\n3\nV 1\n%d\n%s\n3\n2\n0\n'):format(#name, name))
      tester:assertErrorPattern(function() torch.load(path) end, 'unknown Torch class', name)
   end
   table.remove(package.loaders, 1)
   for _, name in ipairs(asked) do tester:assert(name:find('^torch%.serial%.') ~= nil, name) end
   tester:assert(not paths.filep(witness))
end

function suite.aModelsOwnFunctionsDoNotRunWhileItLoads()
   local witness = files.folder() .. '/ran'
   local module = nn.WeightNorm(nn.Linear(2, 2)) -- whose read method calls updateWeight
   module.updateWeight = function() io.open(witness, 'w'):close() end
   local path = files.holding(torch.serialize(module))
   pcall(torch.load, path, nil, nil, false)
   tester:assert(not paths.filep(witness))
   torch.load(path, nil, nil, true)
   tester:assert(paths.filep(witness))
end

tester:add(suite):run()
