-- Binds libTHCUNN through the FFI, so that nn's modules find their functions on device tensors too.
local ffi = require 'ffi'
local THNN = require 'nn.THNN'

---@class cunn.THCUNN
---@field C table<string, function> the C functions by full name, such as `THNN_CudaAbs_updateOutput`
local THCUNN = {}

local state = ffi.cast('THCState*', cutorch.getState())

---@return ffi.cdata* state a `THCState*`
function THCUNN.getState()
   return state
end

local function spelling(typeName, real, accreal)
   return {THCTensor = 'TH' .. typeName .. 'Tensor', real = real, accreal = accreal,
           THCIndexTensor = 'THCudaLongTensor', THCIndex_t = 'long'}
end

local spellings = {
   Cuda = spelling('Cuda', 'float', 'float'),
   CudaDouble = spelling('CudaDouble', 'double', 'double'),
   CudaHalf = spelling('CudaHalf', 'half', 'float'),
}

local names
THCUNN.C, names = THNN.open('libTHCUNN', require 'cunn.THCUNN_generic_h', spellings)

for typeName in pairs(spellings) do
   local tensorType = 'torch.' .. typeName .. 'Tensor'
   THNN.kernels[tensorType] = THNN.bind(THCUNN.C, names, typeName, THCUNN.getState)
   torch.getmetatable(tensorType).THNN = THNN.kernels[tensorType]
end

return THCUNN
