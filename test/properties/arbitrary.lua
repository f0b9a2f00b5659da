-- Calls every function of `torch`, every method of tensors and storages and every constructor of `nn` with arguments
-- in no sensible order, and feeds the layers that result. Nothing may crash, hang or leave a tensor invalid.
require 'nn'
local here = paths.dirname(paths.thisfile())
package.path = ('%s/?.lua;%s/../conformance/?.lua;%s'):format(here, here, package.path)

local newFence, supervise, values = require 'fence', require 'supervise', require 'values'

local command = torch.CmdLine()
command:option('-seed', 1, 'of the arguments')
command:option('-calls', 15, 'for each function')
command:option('-only', '', 'a pattern: only the functions whose names match')
command:option('-limit', 120, 'seconds after which a function counts as hung')
local options = command:parse(arg)

-- They take addresses or file names, manage memory, or change the program's classes and settings.
local LEFT_OUT = ' free retain cdata data pushudata save load saveobj loadobj include class newmetatable setmetatable'
   .. ' getenv setenv test setdefaulttensortype setnumthreads setheaptracking '
local TYPES = {'Float', 'Float', 'Double', 'Half', 'Byte', 'Char', 'Short', 'Int', 'Long'}
local EXTREMES = {0, -1, -2, 0.5, 2 ^ 31 - 1, -2 ^ 31, 2 ^ 32 + 1, 2 ^ 62, 2 ^ 63, -2 ^ 63, 1 / 0, 0 / 0}

local function pick(choices) return choices[math.random(#choices)] end

local function number()
   return math.random(5) > 1 and math.random(3) or pick(EXTREMES)
end

local function list(make)
   local items = {}
   for i = 1, math.random(0, 3) do items[i] = make() end
   return items
end

local function tensor(fence, name, earlier)
   local twin = #earlier > 0 and math.random(4) == 1 and pick(earlier)
   if torch.isTensor(twin) then return twin:dim() > 1 and pick{twin, twin:transpose(1, 2), twin[1]} or twin end
   local sizes = torch.LongStorage(math.random(0, 4))
   for dim = 1, #sizes do sizes[dim] = math.random(3) end
   local result = fence:scattered(torch[name .. 'Tensor']():resize(sizes):fill(number()))
   if #sizes == 0 or math.random(6) > 1 then return result end
   return result.new(result:storage(), result:storageOffset(), sizes, result:stride():fill(0))
end

local function argument(fence, name, earlier)
   local kind = math.random(20)
   if kind <= 7 then return tensor(fence, name, earlier) end
   if kind <= 9 then return tensor(fence, pick{'Long', 'Byte'}, earlier) end
   if kind <= 15 then return number() end
   if kind <= 17 then return torch[pick{'Long', name} .. 'Storage'](list(number)) end
   if kind == 18 then return list(function() return argument(fence, name, earlier) end) end
   return pick{true, false, math.abs, torch.Generator()}
end

local function note(name, arguments)
   supervise.note(name .. values.describe(arguments))
end

local attempts, names = {}, {}

local function add(name, attempt)
   if name:find(options.only) and not LEFT_OUT:find(' ' .. name:match('[^.:]*$') .. ' ', 1, true) then
      attempts[name], names[#names + 1] = attempt, name
   end
end

---@param receiver? fun(fence: properties.Fence, name: string): any makes the first argument
local function caller(label, find, receiver)
   return function(fence)
      local name = pick(TYPES)
      local arguments = {receiver and receiver(fence, name)}
      for _ = 1, math.random(0, 5) do arguments[#arguments + 1] = argument(fence, name, arguments) end
      note(label, arguments)
      values.map({pcall(find(name), unpack(arguments))}, values.requireValid)
      values.map(arguments, values.requireValid)
   end
end

for key, value in pairs(torch) do
   if type(value) == 'function' then add('torch.' .. key, caller('torch.' .. key, function() return value end)) end
end

for class, receiver in pairs{
   Tensor = function(fence, name) return tensor(fence, name, {}) end,
   Storage = function(_, name) return torch[name .. 'Storage'](math.random(0, 4)):fill(1) end,
} do
   for key, value in pairs(torch.getmetatable('torch.Float' .. class)) do
      -- Two numbers would be a size and an address.
      local isSafe = not (class == 'Storage' and key == 'new') and (not key:find('^__') or key:find('__$'))
      local function find(name) return torch.getmetatable('torch.' .. name .. class)[key] end
      if type(value) == 'function' and isSafe then
         add(class .. ':' .. key, caller(class .. ':' .. key, find, key ~= 'new' and receiver or nil))
      end
   end
end

local function layerUser(name, class)
   return function(fence)
      local settings = {}
      for i = 1, math.random(0, 10) do settings[i] = math.random(3) > 1 and math.random(2) or number() end
      note(name, settings)
      local built, layer = pcall(class, unpack(settings))
      for _ = 1, built and 4 or 0 do
         local function operand() return tensor(fence, 'Double', {}) end
         local arguments = {math.random(4) > 1 and operand() or list(operand), operand()}
         local method = pick{'forward', 'forward', 'backward', 'accGradParameters'}
         note(name .. values.describe(settings) .. ':' .. method, arguments)
         pcall(layer[method], layer, arguments[1], arguments[2])
         values.map({arguments, layer.output, layer.gradInput}, values.requireValid)
      end
   end
end

for key, class in pairs(nn) do
   local methods = torch.getmetatable('nn.' .. key)
   if methods and methods.backward then add('nn.' .. key, layerUser('nn.' .. key, class)) end
end

table.sort(names)
torch.setnumthreads(1)
supervise.run(names, function(name)
   math.randomseed(options.seed * 1009 + #name)
   for _ = 1, options.calls do attempts[name](newFence()) end
end, options.limit)
