-- usage: cuda_suites.lua cutorch|cunn SOURCES [PATTERN...]   Runs the original's own CUDA tests.
-- CUDA does not survive a fork, so only the processes of the checks load it.
package.path = paths.concat(paths.dirname(arg[0]), '?.lua;') .. package.path
local isolate = require 'support.isolate'

local packageName, sources, patterns = arg[1], arg[2], {select(3, unpack(arg))}
local seed, jobs = tonumber(os.getenv('CONFORMANCE_SEED')), tonumber(os.getenv('CONFORMANCE_JOBS'))
local verdicts = require('support.verdicts')('suites/' .. packageName)

local function runSuite(pattern)
   require(packageName)
   if packageName == 'cutorch' then
      dofile(sources .. '/test/test.lua')
      cutorch.test(pattern, seed)
   else
      dofile(sources .. '/test.lua')
      nn.testcuda(pattern, false, 1, seed)
   end
end

local function testNames()
   local problem = isolate.run(function()
      torch.getmetatable('torch.Tester').run = function(tester)
         local names = {}
         for name in pairs(tester.tests) do names[#names + 1] = name end
         table.sort(names)
         torch.save('names.t7', names)
      end
      runSuite()
   end)
   return problem and error(problem, 0) or torch.load('names.t7')
end

local running, count = {}, 0

local function finishOne()
   local problem, process = isolate.wait()
   verdicts.add(running[process], problem)
   count = count - 1
end

for _, name in ipairs(testNames()) do
   if isolate.selected(name, patterns) then
      if count == jobs then finishOne() end
      running[isolate.start(function() runSuite('^' .. name:gsub('%p', '%%%0') .. '$') end)] = name
      count = count + 1
   end
end
while count > 0 do finishOne() end
verdicts.finish()
