-- Runs a subject, and compares what happened.
local ffi = require 'ffi'
local values = require 'values'

ffi.cdef 'int mallopt(int option, int value);'
local M_PERTURB = -6

---@class properties.Subject one call, or one forward and backward pass
---@field name string
---@field type string its element type
---@field arguments table nested tensors and plain values
---@field run fun(arguments: table): table gives the results
---@field traits table<string, boolean> the ways in which it is excused; see excused.lua
---@field isLayer? boolean

---@class properties.Outcome
---@field error? string
---@field results? table frozen
---@field arguments table frozen, as the call left them
---@field returned? table the results themselves

local outcome = {}

function outcome.reseed()
   torch.manualSeed(1)
   if cutorch then cutorch.manualSeed(1) end
end

local runs = 0

---Each run gets the same random numbers, but other contents in memory that is not initialised.
---@param subject properties.Subject
---@param arguments table which it may change
---@return properties.Outcome
function outcome.of(subject, arguments)
   runs = runs + 1
   outcome.reseed()
   ffi.C.mallopt(M_PERTURB, runs % 2 == 0 and 0x3c or 0xbd)
   local ok, results = pcall(subject.run, arguments)
   ffi.C.mallopt(M_PERTURB, 0)
   if not ok and tostring(results):find('not enough memory') then collectgarbage() end
   if not ok then return {error = tostring(results), arguments = values.freeze(arguments)} end
   return {results = values.freeze(results), arguments = values.freeze(arguments), returned = results}
end

---What a subject does with contiguous copies of the arguments, which are by default its own.
function outcome.plain(subject, arguments)
   return outcome.of(subject, values.clone(arguments or subject.arguments))
end

---For each of `values.tensors(subject.arguments)`, whether a call changes or returns it.
function outcome.written(subject)
   local arguments, found = values.clone(subject.arguments), {}
   local slots, returned = values.tensors(arguments), outcome.of(subject, arguments).returned
   for i, before in ipairs(values.tensors(subject.arguments)) do
      local tensor = slots[i].value
      found[i] = values.difference(values.freeze(tensor), values.freeze(before.value)) ~= nil
      for _, result in ipairs(returned or {}) do found[i] = found[i] or rawequal(result, tensor) end
      found[i] = found[i] or subject.isLayer and (subject.traits.inPlace or slots[i].path:find('%.grad') ~= nil)
   end
   return found
end

---@param got properties.Outcome
---@param want properties.Outcome
---@param rounding? string see `values.difference`
---@param resultsOnly? boolean
---@return string?
function outcome.difference(got, want, rounding, resultsOnly)
   if got.error and want.error or (got.error or want.error or ''):find('not enough memory') then return nil end
   if got.error then return 'fails with ' .. got.error end
   if want.error then return 'does not fail with ' .. want.error end
   local found = values.difference(got.results, want.results, rounding)
   if found or resultsOnly then return found and 'result ' .. found end
   found = values.difference(got.arguments, want.arguments, rounding)
   return found and 'argument ' .. found
end

return outcome
