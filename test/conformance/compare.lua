-- usage: compare.lua torch|nn THEIRS OURS   Compares two outputs of record.lua.

local snapshot = require 'support.snapshot'

local SHOWN = 3

local function readRecord(path)
   local cases = {}
   for line in io.lines(path) do
      local entry = assert(loadstring(line))()
      if not cases[entry.name] then
         cases[entry.name] = {}
         table.insert(cases, entry.name)
      end
      cases[entry.name][entry.trial or 'crash'] = entry.crash or entry
   end
   return cases
end

local function firstLine(text)
   return text:match('[^\n]*'):sub(1, 200)
end

---The original lacks some functions for some types; that we have them is no difference.
local function isAbsent(problem)
   return problem:find('does not implement') or problem:find('attempt to call')
end

local function trialDifference(theirs, ours)
   if theirs.error then
      return not (ours.error or isAbsent(theirs.error)) and 'only theirs raises: ' .. firstLine(theirs.error)
   end
   if ours.error then return 'only ours raises: ' .. firstLine(ours.error) end
   return snapshot.difference(theirs.outcome, ours.outcome, theirs.tolerance)
end

local compared = 0

local function caseProblem(theirs, ours)
   if ours.crash then return ('ours crashed in trial %d: %s'):format(#ours + 1, ours.crash) end
   if theirs.crash then return ('theirs crashed in trial %d: %s'):format(#theirs + 1, theirs.crash) end
   local lines, differing, succeeded = {}, 0, 0
   for trial, entry in ipairs(theirs) do
      local difference = trialDifference(entry, ours[trial])
      succeeded = succeeded + (entry.error and 0 or 1)
      differing = differing + (difference and 1 or 0)
      if difference and #lines < SHOWN then
         lines[#lines + 1] = ('trial %d, %s\n   %s'):format(trial, firstLine(entry.note), difference)
      end
   end
   compared = compared + succeeded
   if succeeded == 0 then return 'the case checks nothing, as theirs always raises: ' .. theirs[1].error end
   return differing > 0 and ('%d of %d trials differ\n%s'):format(differing, #theirs, table.concat(lines, '\n')) or nil
end

local verdicts = require('support.verdicts')('differential/' .. arg[1])
local theirs, ours = readRecord(arg[2]), readRecord(arg[3])
for _, name in ipairs(theirs) do verdicts.add(name, caseProblem(theirs[name], ours[name])) end
print(('%d results compared'):format(compared))
verdicts.finish()
