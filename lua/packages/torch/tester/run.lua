-- Runs a torch.Tester's tests and prints the outcome.

local LINE_WIDTH = 80

local steps = {}

local function sortedNames(tests)
   local names = {}
   for name in pairs(tests) do names[#names + 1] = name end
   table.sort(names, function(a, b) return tostring(a) < tostring(b) end)
   return names
end

---@param tester torch.Tester
---@param patterns? string|string[]
---@return table<string, function> tests
function steps.select(tester, patterns)
   if type(patterns) == 'string' then patterns = {patterns} end
   assert(patterns == nil or type(patterns) == 'table', 'a test name or a list of them expected')
   local chosen = {}
   for _, pattern in ipairs(patterns or {''}) do
      local found = not patterns
      for name, test in pairs(tester.tests) do
         if tostring(name):find(pattern) then found, chosen[name] = true, test end
      end
      assert(found, ("Couldn't find test '%s'"):format(pattern))
   end
   return chosen
end

local function runOne(tester, name)
   if tester.disabledTests[name] then return 'SKIP' end
   if tester._setUp then tester._setUp(name) end
   if tester.rethrow then
      tester.tests[name]()
   else
      local ok, problem = xpcall(tester.tests[name], debug.traceback)
      if not ok then
         tester.testError[name] = 1
         table.insert(tester.errors, ('%s\n Function call failed\n%s\n'):format(name, problem))
      end
   end
   if tester._tearDown then tester._tearDown(name) end
   collectgarbage()
   return tester.testError[name] > 0 and 'ERROR' or tester.assertionFail[name] > 0 and 'FAIL' or 'PASS'
end

local function counted(number, noun)
   return ('%d %s%s'):format(number, noun, number == 1 and '' or 's')
end

---@param tester torch.Tester
---@param tests table<string, function>
---@return boolean passed
function steps.report(tester, tests)
   local names = sortedNames(tests)
   local asserts, failures, errors, disabled, warnings = 0, 0, 0, 0, tester._warningCount[''] or 0
   for _, name in ipairs(names) do
      asserts = asserts + tester.assertionPass[name] + tester.assertionFail[name]
      failures = failures + math.min(tester.assertionFail[name], 1)
      errors = errors + tester.testError[name]
      warnings = warnings + math.min(tester._warningCount[name], 1)
      disabled = disabled + (tester.disabledTests[name] and 1 or 0)
   end
   tester.countasserts = asserts

   local totals = {counted(failures, 'failure'), counted(errors, 'error')}
   if warnings > 0 then totals[#totals + 1] = counted(warnings, 'warning') end
   if disabled > 0 then totals[#totals + 1] = disabled .. ' disabled' end
   io.write(('Completed %s in %s with %s\n'):format(
      counted(asserts, 'assert'), counted(#names, 'test'), table.concat(totals, ' and ')))

   if not tester.summaryOnly and #tester.errors + #tester.warnings > 0 then
      local rule = ('-'):rep(LINE_WIDTH) .. '\n'
      io.write(rule)
      for _, list in ipairs{tester.errors, tester.warnings} do
         for _, text in ipairs(list) do io.write(text .. '\n' .. rule) end
      end
   end
   return failures + errors == 0
end

---@param tester torch.Tester
---@param tests table<string, function>
function steps.run(tester, tests)
   local names = sortedNames(tests)
   for _, name in ipairs(names) do
      tester.assertionPass[name], tester.assertionFail[name] = 0, 0
      tester.testError[name], tester._warningCount[name] = 0, 0
   end

   io.write(('Running %s\n'):format(counted(#names, 'test')))
   for i, name in ipairs(names) do
      local label = ('%' .. #tostring(#names) .. 'd/%d %s '):format(i, #names, name)
      io.write(label .. ('.'):rep(LINE_WIDTH - 7 - #label) .. ' ')
      io.flush()
      tester._currentTestName = name
      local verdict = runOne(tester, name)
      io.write(('[%s]%s\n'):format(verdict, tester._warningCount[name] > 0 and ' [+warning]' or ''))
      if tester.earlyAbort and i < #names and (verdict == 'FAIL' or verdict == 'ERROR') then
         io.write('Aborting on first error, not all tests have been executed\n')
         break
      end
   end
   io.flush()
end

return steps
