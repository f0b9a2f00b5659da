-- Calls every C function of tensors, storages and layers with each pointer null in turn, and with arbitrary tensors
-- and numbers. Functions that take raw memory are left out, since they must trust its size.
require 'nn'
local here = paths.dirname(paths.thisfile())
package.path = ('%s/?.lua;%s/../conformance/?.lua;%s'):format(here, here, package.path)

local ffi = require 'ffi'
local newFence, supervise, values = require 'fence', require 'supervise', require 'values'

local command = torch.CmdLine()
command:option('-seed', 1, 'of the arguments')
command:option('-calls', 10, 'for each function')
command:option('-only', '', 'a pattern: only the functions whose names match')
command:option('-limit', 120, 'seconds after which a function counts as hung')
local options = command:parse(arg)

ffi.cdef [[
typedef struct { char text[64]; } Description;
void *dlopen(const char *path, int flags);
void *dlsym(void *library, const char *name);
void THSetErrorsReturn(int enabled);
const char *THTakeError(void);
]]
local RTLD_LAZY, layersPath = 1, package.searchpath('libTHNN', package.cpath)
local library, handle = ffi.load(layersPath), ffi.C.dlopen(layersPath, RTLD_LAZY)

local function pick(choices) return choices[math.random(#choices)] end

-- The arguments of one call tend to agree, or few calls would get past the first check.
local usualRank, usualSize

local function tensorOf(name)
   return function(fence)
      local sizes = {}
      for dim = 1, math.random(3) > 1 and usualRank or math.random(0, 5) do
         sizes[dim] = math.random(8) > 1 and usualSize or math.random(4)
      end
      return fence:scattered(torch[name .. 'Tensor']():resize(torch.LongStorage(sizes)):fill(pick{1, 1, 1, 2, 0, 99}))
   end
end

local function storageOf(name)
   return function() return torch[name .. 'Storage'](math.random(0, 4)):fill(pick{usualSize, 1, 0, -1}) end
end

local function whole()
   return math.random(10) > 1 and pick{0, 1, 1, 1, usualSize} or pick{-1, -2, 3, 65536, 2 ^ 31 - 1, -2 ^ 31}
end
local function long() return math.random(30) > 1 and whole() or pick{2 ^ 32, 2 ^ 62, -2 ^ 63, 0x7fffffffffffffffLL} end
local function real() return math.random(5) > 1 and pick{0, 0.5, 1, 2} or pick{-1, 1e30, 1 / 0, 0 / 0} end

-- For each type in the headers: its type in the FFI, and how to draw one.
local PARAMETERS = {
   ['THTensor*'] = {'void*', tensorOf('Float')}, ['THStorage*'] = {'void*', storageOf('Float')},
   ['THIndexTensor*'] = {'void*', tensorOf('Long')}, ['THIntegerTensor*'] = {'void*', tensorOf('Int')},
   ['THGenerator*'] = {'void*', function() return torch.Generator() end},
   ['THNNState*'] = {'void*', function() end},
   ['char*'] = {'const char*', function() return pick{'U', 'L', 'N', 'V', 'F', 'X', 'C', 'S', 'A', 'T', ''} end},
   char = {'char', function() return 0 end},
   int = {'int', whole}, long = {'long', long}, ptrdiff_t = {'long', long}, THIndex_t = {'long', long},
   real = {'float', real}, accreal = {'double', real}, double = {'double', real},
   bool = {'bool', function() return math.random(2) == 1 end},
}
for name in pairs(require 'torch.types') do
   PARAMETERS['TH' .. name .. 'Tensor*'] = {'void*', tensorOf(name)}
   PARAMETERS['TH' .. name .. 'Storage*'] = {'void*', storageOf(name)}
end

local PREFIXES = {THTensor = 'THFloatTensor_', THStorage = 'THFloatStorage_', THNN = 'THNN_Float'}
local functions, names = {}, {}

local function declare(name, parameterList)
   local parameters, cTypes = {}, {}
   for text in parameterList:gsub('const ', ''):gsub('struct ', ''):gmatch('[^(),]+') do
      local parameter = PARAMETERS[text:match('[%w_]+%**')]
      if not parameter then return end
      parameters[#parameters + 1], cTypes[#cTypes + 1] = parameter, parameter[1]
   end
   local address = ffi.C.dlsym(handle, name)
   if address == nil or functions[name] or name:find('_free') or not name:find(options.only) then return end
   names[#names + 1] = name
   local signature = ('%s(*)(%s)'):format(name:find('[dD]esc$') and 'Description' or 'void', table.concat(cTypes, ','))
   functions[name] = {parameters = parameters, call = ffi.cast(signature, address)}
end

local function contents(path)
   local file = assert(io.open(path))
   local text = file:read('*a')
   file:close()
   return text
end

local root = here .. '/../../'
for _, folder in ipairs{root .. 'TH/include/generic/', root .. 'THNN/include/generic/'} do
   for header in paths.iterfiles(folder) do
      for family, name, parameterList in contents(folder .. header):gmatch('(TH%w+)_%(([%w_]+)%)%s*(%b())') do
         if PREFIXES[family] then declare(PREFIXES[family] .. name, parameterList) end
      end
   end
end
for name, parameterList in contents(root .. 'TH/include/THRandom.h'):gmatch('TH_API [^(]-([%w_]+)(%b())') do
   declare(name, parameterList)
end
table.sort(names)

---@param null? integer the position of the pointer to leave null
---@return string? error
local function attempt(name, null)
   local parameters, fence, arguments, raw = functions[name].parameters, newFence(), {}, {}
   usualRank, usualSize = math.random(5), math.random(3)
   for i, parameter in ipairs(parameters) do
      if i ~= null then arguments[i] = parameter[2](fence) end
      raw[i] = type(arguments[i]) == 'userdata' and ffi.cast('void**', arguments[i])[0] or arguments[i]
   end
   supervise.note(name .. values.describe(arguments))
   library.THSetErrorsReturn(1)
   functions[name].call(unpack(raw, 1, #parameters))
   library.THSetErrorsReturn(0)
   local message = library.THTakeError()
   values.map(arguments, values.requireValid)
   assert(fence:isIntact(), 'writes outside a tensor')
   return message ~= nil and ffi.string(message) or nil
end
jit.off(attempt)

torch.setnumthreads(1)
supervise.run(names, function(name)
   math.randomseed(options.seed * 1009 + #name)
   for position, parameter in ipairs(functions[name].parameters) do
      -- A pointer that may be null gives no error, or one about something else.
      local message = parameter[1]:find('%*') and attempt(name, position) or ''
      -- A layer counts only the arguments that it uses.
      local isPlaced = name:find('^THNN') or message:find('#' .. position .. ' ')
      assert(isPlaced or not message:find('must not be null'), message)
   end
   for _ = 1, options.calls do attempt(name) end
end, options.limit)
