-- Timers, threads, collection pressure, and the reflection that libtorch publishes.
local ffi = require 'ffi'
local support = require 'torch.test.support.tensors'

return function(suite, tester)
   local check = support.checks(tester)

   function suite.timerStopsAndResumes()
      local timer = torch.Timer.new()
      tester:asserteq(tostring(timer), 'torch.Timer [status: running]')
      local stopped = timer:stop():time()
      tester:eq(timer:stop():time(), stopped)
      tester:asserteq(tostring(timer), 'torch.Timer [status: stopped]')
      tester:assertge(timer:resume():resume():time().real, stopped.real)
      tester:eq(timer:stop():reset():time(), {real = 0, user = 0, sys = 0})
   end

   function suite.ticAndToc()
      tester:assertgt(torch.tic(), 1e9)
      tester:assertgt(torch.toc(0), 1e9)
      check.fails('number expected', torch.toc)
   end

   function suite.threadCount()
      local before = torch.getnumthreads()
      torch.setnumthreads(1)
      check.same(torch.getnumthreads(), 1)
      torch.setnumthreads(before)
      tester:assertge(torch.getnumcores(), 1)
   end

   function suite.aFileIsNoTerminal()
      local file = io.tmpfile()
      check.same(torch.isatty(file), false)
      file:close()
      check.same(torch.isatty(file), false)
   end

   -- Lua's own collector is stopped, and the memory is never touched.
   function suite.largeTemporariesAreCollected()
      local function mostAlive(make)
         local alive, most = setmetatable({}, {__mode = 'v'}), 0
         collectgarbage()
         collectgarbage('stop')
         for i = 1, 48 do
            alive[i] = make(2 ^ 26)
            local count = 0
            for _ in pairs(alive) do count = count + 1 end
            most = math.max(most, count)
         end
         collectgarbage('restart')
         return most
      end
      torch.setheaptracking(false)
      local untracked = mostAlive(torch.ByteTensor)
      torch.setheaptracking(true)
      torch.updatethreadlocals()
      check.same({untracked, torch._heaptracking}, {48, true})
      tester:assertle(mostAlive(torch.ByteTensor), 16)
      tester:assertle(mostAlive(function(size) return torch.ByteTensor(1):resize(size) end), 32)
   end

   function suite.includeNamesWhatIsMissing()
      tester:assertNoError(function() torch.include('torch', 'types.lua') end)
      check.fails('torch/absent.lua', torch.include, 'torch', 'absent.lua')
   end

   function suite.objectsHaveIdentities()
      local x = torch.Tensor(1)
      x:retain()
      local alias = torch.pushudata(torch.pointer(x), torch.typename(x))
      check.same({torch.isequal(x, alias), torch.isequal(x, x:clone()), torch.version(x)}, {true, false, 1})
      local environment = {}
      torch.setenv(x, environment)
      check.is(torch.getenv(x), environment)
   end

   function suite.classesAreRegisteredByName()
      local name, ctype = 'torch test.Pair', ffi.typeof('struct { int first, second; }')
      local class = torch.getmetatable(name) or torch.newmetatable(name, nil, nil, nil, nil, {})
      tester:asserteq(torch.typename(torch.setmetatable({}, name)), name)
      check.is(torch.getconstructortable('torch.IntTensor'), torch.IntTensor)
      torch.metatype(name, class, ctype)
      tester:asserteq(torch.typename(ctype()), name)
   end
end
