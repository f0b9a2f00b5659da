-- usage: record.lua torch|nn OUTPUT [PATTERN...]   Runs the differential cases in that folder, and writes a line of
-- Lua for each trial.

local isolate, layers, snapshot = require 'support.isolate', require 'support.layers', require 'support.snapshot'
local newDraw = require 'support.draw'

local packageName, patterns = arg[1], {select(3, ...)}
local output = assert(io.open(arg[2], 'w'))
local seed, trials = tonumber(os.getenv('CONFORMANCE_SEED')), tonumber(os.getenv('CONFORMANCE_TRIALS'))

local TOLERANCES = {Float = 2e-5, Double = 1e-11}

require(packageName)
torch.setheaptracking(false) -- the original can hang when it collects from within an FFI call

local function write(entry)
   output:write('return ', snapshot.source(entry), '\n')
   output:flush()
end

local function runTrial(name, trial, elementType, body)
   local draw = newDraw(elementType)
   math.randomseed(seed * 1000003 + trial * 1009 + #name)
   torch.manualSeed(seed * 1000 + trial)
   torch.setdefaulttensortype(draw:isFloating() and 'torch.' .. elementType .. 'Tensor' or 'torch.DoubleTensor')
   local ok, result = pcall(body, draw)
   write{
      name = name, trial = trial, note = elementType .. ' ' .. (draw.note or ''),
      tolerance = draw.tolerance or TOLERANCES[elementType] or 0, error = not ok and tostring(result) or nil,
      outcome = ok and {result = snapshot.of(result), nextRandom = tostring(torch.random())} or nil,
   }
end

---@class conformance.Cases
local cases = {
   FLOATING = {'Float', 'Double'},
   INTEGER = {'Byte', 'Char', 'Short', 'Int', 'Long'},
   ALL = {'Float', 'Double', 'Byte', 'Char', 'Short', 'Int', 'Long'},
}

---Records whatever `body` returns, or that it raised an error, and the next random number.
---@param name string
---@param body fun(draw: conformance.Draw): any
---@param options? {types: string[]?, trials: number?} by default float and double; a factor on the number of trials
function cases.add(name, body, options)
   if not isolate.selected(name, patterns) then return end
   local types = options and options.types or cases.FLOATING
   local crash = isolate.run(function()
      for trial = 1, math.ceil(trials * (options and options.trials or 1)) do
         runTrial(name, trial, types[(trial - 1) % #types + 1], body)
      end
   end)
   if crash then write{name = name, crash = crash} end
end

cases.calls = require('support.calls')(cases)

for _, kind in ipairs{'module', 'criterion'} do
   cases[kind] = function(name, make, options)
      cases.add(name, function(draw) return layers[kind](draw, options or {}, make(draw)) end, options)
   end
end

local folder = paths.thisfile(packageName)
local files = {}
for file in paths.files(folder, '%.lua$') do files[#files + 1] = file end
table.sort(files)
for _, file in ipairs(files) do dofile(folder .. '/' .. file)(cases) end
