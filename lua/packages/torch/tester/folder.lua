-- Runs a package's tests, which are kept one topic to a file.

---Each file in the package's `test` folder but init.lua returns `function(suite, tester)`, which adds its tests.
---Every test starts from the seed, with double as the default type; torch's state is put back afterwards.
---@param packageName string
---@param patterns? string|string[] run only the tests whose names match
---@param seed? number 1 by default
---@return torch.Tester
return function(packageName, patterns, seed)
   local tester, suite = torch.Tester(), torch.TestSuite()
   local defaultType, randomState = torch.getdefaulttensortype(), torch.getRNGState()
   local function reset()
      torch.setdefaulttensortype('torch.DoubleTensor')
      torch.manualSeed(seed or 1)
      math.randomseed(seed or 1)
   end

   local ok, problem = pcall(function()
      reset()
      for file in paths.files(torch.packageLuaPath(packageName) .. '/test', '%.lua$') do
         local addTests = file ~= 'init.lua' and require(packageName .. '.test.' .. file:sub(1, -5))
         if type(addTests) == 'function' then addTests(suite, tester) end
      end
      tester:add(suite):add(reset, '_setUp'):run(patterns)
   end)
   torch.setdefaulttensortype(defaultType)
   torch.setRNGState(randomState)
   if not ok then error(problem, 0) end
   return tester
end
