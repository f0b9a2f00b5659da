-- THC's types for LuaJIT's FFI, under the names that rocks use.
local ffi = require 'ffi'
local expose = require('torch.FFInterface').expose

ffi.cdef [[
typedef struct { unsigned short x; } __half;
typedef __half half;
typedef struct CUstream_st *cudaStream_t;
typedef struct cublasContext *cublasHandle_t;
typedef struct THCStream { cudaStream_t stream; int device, refcount; } THCStream;
typedef struct _THCCudaResourcesPerDevice THCCudaResourcesPerDevice;
/* Only its first fields. */
typedef struct THCState {
   struct THCRNGState *rngState; struct cudaDeviceProp *deviceProperties;
   THCCudaResourcesPerDevice *resourcesPerDevice; int numDevices, numUserStreams, numUserBlasHandles;
} THCState;
cudaStream_t THCState_getCurrentStream(THCState *state);
half THC_float2half(float value);
float THC_half2float(half value);
]]

local elements = require 'torch.types'
for hostName, name in pairs(require 'cutorch.types') do
   expose(name, hostName == 'Half' and 'half' or elements[hostName], 'int device;')
end
