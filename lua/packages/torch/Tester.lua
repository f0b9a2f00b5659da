-- Unit tests: collecting them, and the assertions. Comparing and running are in torch.tester.*.

---@class torch.Tester
---@field tests table<string, function>
---@field errors string[] a report of each failure
---@field warnings string[]
---@field countasserts integer how many assertions the last run made
local Tester = torch.class('torch.Tester')

function Tester:__init()
   self.tests, self.disabledTests, self.errors, self.warnings = {}, {}, {}, {}
   self.assertionPass, self.assertionFail, self.testError, self._warningCount = {}, {}, {}, {}
   self._currentTestName = ''
   self._assertTensorEqIgnoresDims = true
end

---@param enabled boolean whether to stop after the first test that fails
function Tester:setEarlyAbort(enabled) self.earlyAbort = enabled end

---@param enabled boolean whether a failure or an error is raised at once, for a debugger
function Tester:setRethrowErrors(enabled) self.rethrow = enabled end

---@param enabled boolean whether to leave out the report of each failure
function Tester:setSummaryOnly(enabled) self.summaryOnly = enabled end

---Adds a function, or all those in a suite. The names `_setUp` and `_tearDown` run around every test.
---@param test function|table
---@param name? string
---@return torch.Tester self
function Tester:add(test, name)
   if type(test) == 'table' then
      assert(name == nil, 'a table of tests takes no name')
      if not test.__isTestSuite then self:_warning('Should use TestSuite rather than plain lua table') end
      for key, member in pairs(test.__isTestSuite and test.__tests or test) do
         assert(type(member) ~= 'table', 'Nested sets of tests are not supported')
         self:add(member, key)
      end
   elseif type(test) ~= 'function' then
      error('a function or a table of functions expected', 2)
   elseif name == '_setUp' or name == '_tearDown' then
      assert(not self[name], 'Only one ' .. name .. ' function allowed')
      self[name] = test
   else
      name = name or 'unknown'
      assert(not self.tests[name], 'Test with name ' .. name .. ' already exists!')
      self.tests[name] = test
   end
   return self
end

---@param names string|string[] tests to skip
---@return torch.Tester self
function Tester:disable(names)
   for _, name in ipairs(type(names) == 'string' and {names} or names) do
      assert(self.tests[name], ("Unrecognized test '%s'"):format(name))
      self.disabledTests[name] = true
   end
   return self
end

---Runs the tests in order of name and prints a report. Raises an error if any failed.
---@param patterns? string|string[] run only the tests whose names match
---@return integer zero
function Tester:run(patterns)
   local tests = self:_getTests(patterns)
   self:_run(tests)
   if not self:_report(tests) then error('An error was found while running tests!', 2) end
   return 0
end

-- The steps of a run are methods because subclasses, such as totem's, call and override them.
for method, step in pairs{_getTests = 'select', _run = 'run', _report = 'report'} do
   Tester[method] = function(...) return require('torch.tester.run')[step](...) end
end

local function count(tester, counters)
   local name = tester._currentTestName
   counters[name] = (counters[name] or 0) + 1
end

---Heads a message with the test's name, and ends it with the places in the test from which it came.
local function located(tester, message)
   local lines = {tester._currentTestName ~= '' and tester._currentTestName .. '\n' .. message or message}
   local here = debug.getinfo(1, 'S').source
   for level = 2, 12 do
      local frame = debug.getinfo(level, 'Slf')
      if not frame or frame.func == xpcall then break end
      if frame.source ~= here and frame.currentline > 0 then
         lines[#lines + 1] = ('\t%s:%d'):format(frame.short_src, frame.currentline)
      end
   end
   return table.concat(lines, '\n')
end

function Tester:_success()
   count(self, self.assertionPass)
   return true
end

function Tester:_failure(message)
   if self.rethrow then error(message, 2) end
   count(self, self.assertionFail)
   table.insert(self.errors, located(self, message))
   return false
end

function Tester:_warning(message)
   count(self, self._warningCount)
   table.insert(self.warnings, located(self, message))
end

-- Every assertion ends here.
function Tester:_assert_sub(passed, message)
   if passed then return self:_success() end
   return self:_failure(message)
end

local function conclude(tester, passed, message, format, ...)
   if passed then return tester:_assert_sub(true) end
   return tester:_assert_sub(false, (message and message ~= '' and message .. '\n' or '') .. format:format(...))
end

local function messageOnly(message, ...)
   assert(next{...} == nil, 'Unexpected arguments passed to test function')
   assert(not message or type(message) == 'string', 'message parameter must be a string')
   return message
end

---The optional tolerance and message, which come in either order.
local function toleranceAndMessage(...)
   local given = {}
   for _, argument in pairs{...} do
      local kind = type(argument)
      assert(kind == 'number' or kind == 'string', 'Unrecognized argument; should be a tolerance or message')
      assert(not given[kind], 'Unexpected second ' .. kind .. ' argument')
      given[kind] = argument
   end
   assert((given.number or 0) >= 0, 'tolerance cannot be negative')
   return given.number, given.string
end

---@param condition boolean
---@param ... string a message
---@return boolean passed
function Tester:assert(condition, ...)
   local message = messageOnly(...)
   if type(condition) ~= 'boolean' then
      self:_warning(':assert should only be used for boolean conditions; compare with nil if that is what is meant')
   end
   return conclude(self, condition, message, 'BOOL violation condition=%s', condition)
end

---@alias torch.Tester.Relation fun(self: torch.Tester, a: any, b: any, message?: string): boolean

local function relation(label, opposite, holds)
   return function(self, a, b, ...)
      return conclude(self, holds(a, b, self), messageOnly(...), '%s failed: %s %s %s', label, a, opposite, b)
   end
end

---@type torch.Tester.Relation
Tester.assertlt = relation('LT', '>=', function(a, b) return a < b end)
---@type torch.Tester.Relation
Tester.assertgt = relation('GT', '<=', function(a, b) return a > b end)
---@type torch.Tester.Relation
Tester.assertle = relation('LE', '>', function(a, b) return a <= b end)
---@type torch.Tester.Relation
Tester.assertge = relation('GE', '<', function(a, b) return a >= b end)
---@type torch.Tester.Relation
Tester.asserteq = relation('EQ', '~=', function(a, b) return a == b end)
---@type torch.Tester.Relation
Tester.assertne = relation('NE', '==', function(a, b, tester)
   if type(a) == 'userdata' or type(a) == 'table' and type(b) == 'table' then
      tester:_warning(':assertne should only be used to compare basic Lua values; :ne compares contents')
   end
   return a ~= b
end)

---@param a number
---@param b number
---@param ... number|string a tolerance, by default 1e-16, and a message
---@return boolean passed
function Tester:assertalmosteq(a, b, ...)
   local tolerance, message = toleranceAndMessage(...)
   tolerance = tolerance or 1e-16
   return conclude(self, a == b or math.abs(a - b) <= tolerance, message,
      'ALMOST_EQ failed: %s ~= %s with tolerance=%s', a, b, tolerance)
end

---@alias torch.Tester.Comparison fun(self: torch.Tester, a: any, b: any, ...: number|string): boolean

---Makes the assertions that contents are equal and that they differ, from a function that describes a difference.
local function comparisons(differ)
   local function assertion(wantEqual)
      return function(self, a, b, ...)
         local tolerance, message = toleranceAndMessage(...)
         local difference = differ(require 'torch.tester.compare', a, b, tolerance or 0, self, wantEqual)
         return conclude(self, (not difference) == wantEqual, message, '%s',
            difference or 'NE failed: the values are equal with tolerance=' .. (tolerance or 0))
      end
   end
   return assertion(true), assertion(false)
end

---Numbers, tensors, storages and tables of them, to any depth.
---@type torch.Tester.Comparison, torch.Tester.Comparison
Tester.assertGeneralEq, Tester.assertGeneralNe = comparisons(function(compare, a, b, tolerance)
   return compare.values(a, b, tolerance)
end)
Tester.eq, Tester.ne = Tester.assertGeneralEq, Tester.assertGeneralNe

---@type torch.Tester.Comparison, torch.Tester.Comparison
Tester.assertTableEq, Tester.assertTableNe = comparisons(function(compare, a, b, tolerance)
   assert(type(a) == 'table', 'First argument should be a Table')
   assert(type(b) == 'table', 'Second argument should be a Table')
   return compare.values(a, b, tolerance)
end)

---Unlike `eq`, these only warn when equal elements come in different shapes.
---@type torch.Tester.Comparison, torch.Tester.Comparison
Tester.assertTensorEq, Tester.assertTensorNe = comparisons(function(compare, a, b, tolerance, tester, wantEqual)
   assert(torch.isTensor(a), 'First argument should be a Tensor')
   assert(torch.isTensor(b), 'Second argument should be a Tensor')
   local difference = compare.tensors(a, b, tolerance, tester._assertTensorEqIgnoresDims)
   if wantEqual and not difference and not a:isSameSizeAs(b) then
      tester:_warning('The tensors have the same content but different dimensions; :eq would tell them apart')
   end
   return difference
end)

---@param action function must raise an error
---@param accepts fun(problem: any): boolean
---@param ... string a message
---@return boolean passed
function Tester:assertErrorObj(action, accepts, ...)
   local message = messageOnly(...)
   local ok, problem = pcall(action)
   return conclude(self, not ok and accepts(problem), message, 'ERROR violation: err=%s', problem)
end

---@param action function must raise an error
---@param ... string a message
---@return boolean passed
function Tester:assertError(action, ...)
   return self:assertErrorObj(action, function() return true end, ...)
end

---@param action function
---@param expected any the error that it must raise
---@param ... string a message
---@return boolean passed
function Tester:assertErrorMsg(action, expected, ...)
   return self:assertErrorObj(action, function(problem) return problem == expected end, ...)
end

---@param action function
---@param pattern string which its error must match
---@param ... string a message
---@return boolean passed
function Tester:assertErrorPattern(action, pattern, ...)
   return self:assertErrorObj(action, function(problem) return tostring(problem):find(pattern) ~= nil end, ...)
end

---@param action function must not raise an error
---@param ... string a message
---@return boolean passed
function Tester:assertNoError(action, ...)
   local message = messageOnly(...)
   local ok, problem = pcall(action)
   return conclude(self, ok, message, 'ERROR violation: err=%s', problem)
end
