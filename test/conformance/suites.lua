-- usage: suites.lua torch|nn SOURCES [PATTERN...]   Runs the original's own tests.

local isolate = require 'support.isolate'

local packageName, sources, patterns = arg[1], arg[2], {select(3, ...)}
local seed = tonumber(os.getenv('CONFORMANCE_SEED'))
local verdicts = require('support.verdicts')('suites/' .. packageName)

local function check(name, action)
   if not isolate.selected(name, patterns) then return end
   verdicts.add(name, isolate.run(function()
      torch.manualSeed(seed)
      math.randomseed(seed)
      action()
   end))
end

---Calls a suite's entry point, and runs each test of the tester that it starts as a check of its own.
local function checkEach(start)
   local Tester = torch.getmetatable('torch.Tester')
   local run = Tester.run
   function Tester.run(tester)
      Tester.run = run
      local names = {}
      for name in pairs(tester.tests) do names[#names + 1] = name end
      table.sort(names)
      for _, name in ipairs(names) do
         check(name, function() tester:run('^' .. name:gsub('%p', '%%%0') .. '$') end)
      end
   end
   start()
end

if packageName == 'nn' then
   require 'nn'
   dofile(sources .. '/test.lua')
   checkEach(function() nn.test(nil, seed) end)
else
   for file in paths.files(sources .. '/test', '%.lua$') do
      local path = sources .. '/test/' .. file
      local isSuite = assert(io.open(path)):read('*a'):find('torch.Tester()', 1, true) -- the others only time things
      if isSuite and file ~= 'test.lua' then check(file, function() dofile(path) end) end
   end
   dofile(sources .. '/test/test.lua')
   checkEach(torch.test)
end
verdicts.finish()
