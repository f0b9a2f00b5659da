-- torch.CmdLine, torch.Tester and torch.TestSuite.

---What `action` writes with io.write, and whether it ended without an error.
local function capture(action)
   local previous, file = io.output(), io.tmpfile()
   io.output(file)
   local ok = pcall(action)
   io.output(previous)
   file:seek('set')
   local text = file:read('*a')
   file:close()
   return text, ok
end

local function newCmdLine()
   local cmd = torch.CmdLine()
   cmd:text('Settings')
   cmd:argument('-data', 'the input')
   cmd:option('-rate', 0.5, 'step size')
   cmd:option('-name', 'run')
   cmd:option('-shuffle', true, 'toggle')
   function cmd.error(_, message) error(message, 0) end
   return cmd
end

local function addCmdLineTests(suite, tester)
   function suite.cmdLineParses()
      tester:eq(newCmdLine():parse{'-rate', '-2e1', 'in.t7', '-shuffle'},
         {data = 'in.t7', rate = -20, name = 'run', shuffle = false})
      tester:eq(newCmdLine():default(), {rate = 0.5, name = 'run', shuffle = true})
   end

   function suite.cmdLineRefuses()
      for pattern, words in pairs{['not enough'] = {}, ['invalid argument: b'] = {'a', 'b'},
                                  ['missing argument'] = {'a', '-name'}, ['should be number'] = {'a', '-rate', 'x'}} do
         tester:assertErrorPattern(function() newCmdLine():parse(words) end, pattern)
      end
      tester:assertErrorPattern(function() newCmdLine():option('-x') end, 'no default')
      tester:assertErrorPattern(function() newCmdLine():option('-x', 1, '', 'string') end, 'wrong default')
   end

   function suite.cmdLineHelp()
      tester:eq(capture(function() newCmdLine():help{[0] = 'train.lua'} end), 'Usage: train.lua [options] <data>\n'
         .. 'Settings\n'
         .. '  <data>   the input\n  -rate    step size [0.5]\n  -name    [run]\n  -shuffle toggle [true]\n')
   end

   function suite.cmdLineNamesAnExperiment()
      local cmd = newCmdLine()
      local settings = cmd:parse{'d', '-shuffle', '-rate', '2'}
      tester:eq(cmd:string('exp', settings, {}), 'exp,data=d,rate=2,shuffle=f')
      tester:eq(cmd:string('exp', settings, {data = true, rate = true, name = false}), 'exp,name=run,shuffle=f')
      tester:eq(cmd:string('exp', cmd:default()), 'exp')
   end

   function suite.cmdLineLogs()
      local cmd, log, screenPrint = newCmdLine(), io.tmpfile(), print
      cmd:silent()
      cmd:addTime('job', '@')
      cmd:log(log, {rate = 2})
      print('loss', 0.25, nil)
      rawset(_G, 'print', screenPrint)
      log:seek('set')
      tester:assert(log:read('*a'):find('rate 2 \n.*\n@%[job%]:  loss 0.25 nil \n$') ~= nil)
   end
end

local function addTesterTests(suite, tester)
   function suite.testerVerdicts()
      local one, cycle = torch.Tensor{1}, {}
      cycle.self = cycle
      local function raise() error('boom', 0) end
      for _, case in ipairs{
         {'assert', {true}, {false}}, {'assertlt', {1, 2}, {2, 2}}, {'assertle', {2, 2}, {3, 2}},
         {'assertgt', {2, 1}, {2, 2}}, {'assertge', {2, 2}, {1, 2}}, {'asserteq', {'a', 'a'}, {'a', 'b'}},
         {'assertne', {1, 2}, {1, 1}}, {'assertalmosteq', {1, 1.5, 'why', 0.5}, {1, 1.5, 0.4}},
         {'assertTensorEq', {one, torch.Tensor{1.1}, 0.2}, {one, torch.Tensor{0 / 0}, 9}},
         {'assertTensorNe', {one, one:float()}, {one, one}}, {'assertTableEq', {{{one}}, {{one}}}, {{1}, {1, 2}}},
         {'assertTableNe', {{false}, {}}, {{}, {}}}, {'eq', {cycle, cycle}, {one, one:view(1, 1)}},
         {'ne', {torch.ByteStorage{0}, torch.ByteStorage{255}, 2}, {1 / 0, 1 / 0}},
         {'assertError', {raise}, {os.clock}}, {'assertNoError', {os.clock}, {raise}},
         {'assertErrorMsg', {raise, 'boom'}, {raise, 'boo'}}, {'assertErrorPattern', {raise, 'o+m'}, {raise, 'x'}},
      } do
         local inner = torch.Tester()
         assert(inner[case[1]](inner, unpack(case[2])) and #inner.errors == 0, case[1] .. ' should pass')
         assert(not inner[case[1]](inner, unpack(case[3])) and #inner.errors == 1, case[1] .. ' should fail')
      end
   end

   function suite.testerStepsCanBeOverridden()
      local inner, seen = torch.Tester(), {}
      function inner:_assert_sub(passed) seen[#seen + 1] = passed end
      function inner:_run(tests)
         seen[#seen + 1] = next(tests)
         getmetatable(self)._run(self, tests)
      end
      inner:add(function() inner:eq(1, 1); inner:assertlt(2, 1) end, 'kept'):add(error, 'other')
      capture(function() inner:run('kept') end)
      tester:eq(seen, {'kept', true, false})
   end

   function suite.testerRunsAndReports()
      local inner, tests, events = torch.Tester(), torch.TestSuite(), {}
      function tests._setUp(name) events[#events + 1] = name end
      function tests._tearDown() events[#events + 1] = '.' end
      function tests.a() inner:eq(1, 1) end
      function tests.b() inner:eq({x = {1}}, {x = {2}}, 'my message') end
      function tests.c() error('my error') end
      function tests.d() end
      inner:add(tests):disable('d')

      local text, ok = capture(function() inner:run() end)
      tester:eq({ok, table.concat(events)}, {false, 'a.b.c.'})
      for _, part in ipairs{'2 asserts in 4 tests with 1 failure and 1 error and 1 disabled', 'my message', 'my error',
                            'location x.1', 'tools.lua', '[SKIP]'} do
         tester:assert(text:find(part, 1, true) ~= nil, part)
      end
      tester:assert((select(2, capture(function() inner:run('^a') end))))
      inner:setEarlyAbort(true)
      capture(function() inner:run{'b', 'c'} end)
      tester:eq(table.concat(events), 'a.b.c.a.b.')
      tester:assertErrorPattern(function() inner:run('zzz') end, 'zzz')
      tester:assertErrorPattern(function() tests.a = print end, 'already defined')
   end
end

return function(suite, tester)
   addCmdLineTests(suite, tester)
   addTesterTests(suite, tester)
end
