-- Counts the outcomes of one part, allowing for the failures that are expected.

local expected = require 'expected'

local MODE = os.getenv('CONFORMANCE_MODE')

---@param part string such as 'suites/torch'
return function(part)
   local verdicts, passed, excused, failed = {}, 0, 0, 0

   ---@param name string
   ---@param problem? string nil if the check passed
   function verdicts.add(name, problem)
      local id = part .. '/' .. name
      local reason = expected[id] or expected[MODE .. '/' .. id]
      if not problem then
         passed = passed + 1
         if reason then print(('note %s/%s passed, though it is listed as failing'):format(MODE, id)) end
      elseif reason then
         excused = excused + 1
         print(('expected %s/%s: %s'):format(MODE, id, reason))
      else
         failed = failed + 1
         print(('FAIL %s/%s\n   %s'):format(MODE, id, problem:gsub('%s+$', ''):gsub('\n', '\n   ')))
      end
      io.stdout:flush()
   end

   function verdicts.finish()
      print(('%s/%s: %d passed, %d failed as expected, %d failed'):format(MODE, part, passed, excused, failed))
      os.exit(failed == 0 and 0 or 1)
   end

   return verdicts
end
