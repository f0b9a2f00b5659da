-- Lua 5.2's extensions, whether LuaJIT has them or torch.lua52 supplies them.
-- luacheck: ignore 113 143
local files = require 'torch.test.support.files'

local SEVEN = 'local seven = setmetatable({1}, {__len = function() return 7 end}); '

local function results(...) return {n = select('#', ...), ...} end

return function(suite, tester)
   local function evaluate(expression) return assert(loadstring(SEVEN .. 'return ' .. expression))() end

   function suite.lengthHonoursTheMetamethod()
      for expression, expected in pairs{
         ['#seven'] = 7, ['#{seven, 2}'] = 2, ['#({seven})[1]'] = 7, ['-#seven'] = -7, ['2^#seven'] = 128,
         ['1-#seven*2'] = -13, ['#seven..#"abc"'] = '73', ['#"12"'] = 2, ['#[[abc]]'] = 3, ['not#seven'] = false,
         ['##torch.Tensor(2, 3, 4)'] = 3, ['rawlen(seven)'] = 1,
         ['#setmetatable({1}, setmetatable({}, {__index = getmetatable(seven)}))'] = 1,
         ['setfenv(function() return #seven end, {})()'] = 7,
         ['(function() local sum = 0; for _ = 1, 500 do sum = sum + #seven + #{1} end; return sum end)()'] = 4000,
      } do
         tester:eq(evaluate(expression), expected, expression)
      end
   end

   function suite.lengthLeavesTextAlone()
      for expression, expected in pairs{
         ['"#"..#seven'] = '#7', ["'\"#\\'#'..#seven"] = '"#\'#7', ['"\\\\"..#seven'] = '\\7',
         ['[==[#]]#]==]..#seven'] = '#]]#7', ['"--"..#seven'] = '--7', ["-- it's\n#seven"] = 7,
         ["--[=[ ' ]] ]=] #seven"] = 7, ['--[ "\r#seven'] = 7, ['"a\\\n#"..#seven'] = 'a\n#7',
      } do
         tester:eq(evaluate(expression), expected, expression)
      end
   end

   function suite.lengthOfOtherValuesIsAnError()
      tester:assertErrorPattern(loadstring('\nreturn #missing', '=script'), '^script:2: attempt to get length of.* nil')
      tester:assertErrorPattern(loadstring('return #5'), 'attempt to get length of a number')
      tester:assertErrorPattern(loadstring('return true^"a"'), 'attempt to perform arithmetic on a boolean')
      tester:assert(select(2, loadstring('return #"a')):find('^%[string "return #"a"%]:1: unfinished string') ~= nil)
   end

   function suite.everyLoaderHonoursLength()
      local script = files.holding("#!/bin/it's\n" .. SEVEN .. 'return #seven, debug.getinfo(1, "S").source')
      tester:eq({dofile(script)}, {7, '@' .. script})
      tester:eq(loadfile(script)(), 7)
      tester:eq(load('return #x', 'name', 't', {x = evaluate('seven')})(), 7)

      local path = package.path
      package.path = script
      local _, required = pcall(require, 'measured')
      package.path, package.loaded.measured = path, nil
      tester:eq(required, 7)

      tester:eq(dofile(files.holding(string.dump(loadstring(SEVEN .. 'return #seven + #"#"')))), 8)
      tester:assert(select(2, loadfile(script .. '.absent')):find('^cannot open ') ~= nil)
      tester:assertErrorPattern(function() dofile(paths.dirname(script)) end, 'cannot read ')
   end

   function suite.iterationHonoursMetamethods()
      local function over(iterate, value)
         local seen = {}
         for key, element in iterate(value) do seen[key] = element end
         return seen
      end
      local proxy = setmetatable({}, {__pairs = function() return next, {a = 1} end,
                                      __ipairs = function() return ipairs{4, 5} end})
      tester:eq(over(pairs, proxy), {a = 1})
      tester:eq(over(ipairs, proxy), {4, 5})
      tester:eq(over(pairs, setmetatable({b = 2}, {})), {b = 2})
      tester:assertErrorPattern(function() pairs(nil) end, "bad argument #1 to 'pairs'")
      tester:eq(table.pack(1, nil), {1, n = 2})
   end

   function suite.commandsReportHowTheyEnded()
      for command, expected in pairs{['exit 0'] = results(true, 'exit', 0), ['exit 3'] = results(nil, 'exit', 3),
                                     ['kill -9 $$'] = results(nil, 'signal', 9)} do
         tester:eq(results(os.execute(command)), expected, command)
         local pipe = io.popen(command)
         tester:eq(results(pipe:close()), expected, command)
         tester:eq(io.type(pipe), 'closed file')
         tester:assertErrorPattern(function() pipe:close() end, 'closed file')
      end
      tester:eq(os.execute(), true)
      tester:eq(results(require('pl.utils').execute('exit 3')), results(false, 3))

      local file = io.open(files.holding(''), 'w')
      tester:assert(file:write('a', 1) == file)
      tester:eq(file:close(), true)
   end
end
