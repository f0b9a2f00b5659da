-- The suite behind `nn.test()`: every other file in this folder adds its tests.
local paths = require 'paths'

local function topics()
   local names = {}
   for file in paths.files(paths.dirname(package.searchpath('nn.test', package.path))) do
      names[#names + 1] = file ~= 'init.lua' and file:match('^(.+)%.lua$') or nil
   end
   table.sort(names)
   return names
end

---@param tests? string|string[]
---@param seed? number
---@return torch.Tester
return function(tests, seed)
   local suite, tester = torch.TestSuite(), torch.Tester()
   for _, topic in ipairs(topics()) do
      require('nn.test.' .. topic)(suite, tester)
   end

   -- Each test starts from the seed, so that it runs alone just as it does among the others.
   local defaultType = torch.getdefaulttensortype()
   function suite._setUp()
      torch.setdefaulttensortype('torch.DoubleTensor')
      torch.manualSeed(seed or 1)
   end
   function suite._tearDown()
      torch.setdefaulttensortype(defaultType)
   end
   tester:add(suite)
   tester:run(tests)
   return tester
end
