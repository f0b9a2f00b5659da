-- Binds libTHNN through the FFI. A function is declared and looked up when it is first called.
local ffi = require 'ffi'

---@class nn.THNN
---@field C table<string, function> the C functions by full name, such as `THNN_FloatAbs_updateOutput`
---@field kernels table<string, table<string, function>> the bound functions of each tensor type
---@field NULL nil
local THNN = {kernels = {}}

ffi.cdef [[
typedef void THNNState;
typedef struct THGenerator THGenerator;
void THDeferErrors(void);
const char* THTakeDeferredError(void);
]]

-- Our own libraries, by their tables of functions. Their errors can wait until a call has returned.
local ownLibraries = {}

---Opens a library of layers.
---@param libraryName string on `package.cpath`
---@param header string its generic declarations
---@param spellings table<string, table<string, string>> for each type name, what the header's generic words stand for
---@return table<string, function> functions by full name
---@return string[] baseNames
---@return ffi.namespace* library
function THNN.open(libraryName, header, spellings)
   local library = ffi.load(assert(package.searchpath(libraryName, package.cpath)))
   local names, parameterLists = {}, {}
   for name, parameters in header:gmatch('THNN_%(([%w_]+)%)%s*(%b())') do
      names[#names + 1] = name
      parameterLists[name] = parameters
   end
   local functions = setmetatable({}, {__index = function(known, symbol)
      for typeName, words in pairs(spellings) do
         local parameters = parameterLists[symbol:match('^THNN_' .. typeName .. '(.+)$')]
         if parameters then ffi.cdef(('void %s%s;'):format(symbol, (parameters:gsub('[%w_]+', words)))) end
      end
      known[symbol] = library[symbol]
      return known[symbol]
   end})
   ownLibraries[functions] = true
   return functions, names, library
end

local function spelling(typeName, real, accreal)
   return {
      THTensor = 'TH' .. typeName .. 'Tensor', real = real, accreal = accreal,
      THIndexTensor = 'THLongTensor', THIndex_t = 'long', THIntegerTensor = 'THIntTensor', THInteger_t = 'int',
   }
end

local spellings = {
   Float = spelling('Float', 'float', 'double'),
   Double = spelling('Double', 'double', 'double'),
   Half = spelling('Half', 'THHalf', 'float'),
}

local names, library
THNN.C, names, library = THNN.open('libTHNN', require 'nn.THNN_h', spellings)

---The CPU functions need no state.
---@return nil
function THNN.getState()
   return nil
end

---@param tensor? torch.Tensor
---@return ffi.cdata*? pointer null when there is no tensor
function THNN.optionalTensor(tensor)
   return tensor and tensor:cdata() or nil
end

local deferErrors, takeDeferredError = library.THDeferErrors, library.THTakeDeferredError

-- An error raised from inside a compiled FFI call would overwrite live slots of the Lua stack, so it is raised after.
local function withDeferredErrors(native, getState)
   return function(...)
      deferErrors()
      local called, problem = pcall(native, getState(), ...)
      local message = takeDeferredError()
      if message ~= nil then error(ffi.string(message), 2) end
      if not called then error(problem, 2) end
   end
end

---Wraps the functions `THNN_<typeName><name>` of a library so that callers leave out the state.
---@param lib table|ffi.namespace*
---@param baseNames string[]
---@param typeName string
---@param getState fun(): ffi.cdata*?
---@return table<string, function>
function THNN.bind(lib, baseNames, typeName, getState)
   local bound = {}
   for _, name in ipairs(baseNames) do
      local call
      local function firstCall(...)
         if not call then
            local native = lib['THNN_' .. typeName .. name]
            -- The code of other libraries may count on an error never returning.
            call = ownLibraries[lib] and withDeferredErrors(native, getState)
               or function(...) native(getState(), ...) end
            -- A rock may have wrapped the entry meanwhile, and its wrapper has to stay.
            if bound[name] == firstCall then bound[name] = call end
         end
         return call(...)
      end
      bound[name] = firstCall
   end
   return bound
end

---@param name string
---@param tensorType string
---@param ... any the function's arguments, without the state
function THNN.runKernel(name, tensorType, ...)
   local bound = THNN.kernels[tensorType] or error('THNN does not support ' .. tostring(tensorType), 2)
   local kernel = bound[name] or error(('THNN has no function %s for %s'):format(name, tensorType), 2)
   kernel(...)
end

for typeName in pairs(spellings) do
   local tensorType = 'torch.' .. typeName .. 'Tensor'
   THNN.kernels[tensorType] = THNN.bind(THNN.C, names, typeName, THNN.getState)
   torch.getmetatable(tensorType).THNN = THNN.kernels[tensorType]
end

-- Older rocks keep their kernels in `tensor.nn`, which integer tensors answer with an explanation.
local refusal = {__index = function(_, name)
   error(('nn.%s is only supported for floating-point tensors'):format(name), 2)
end}
for _, typeName in ipairs{'Byte', 'Char', 'Short', 'Int', 'Long'} do
   torch.getmetatable('torch.' .. typeName .. 'Tensor').nn = setmetatable({}, refusal)
end

return THNN
