-- Without a CUDA build, a driver or a device, each CUDA package fails to load with the reason, at every try.
local ffi = require 'ffi'
ffi.cdef 'int setenv(const char *name, const char *value, int overwrite);'
ffi.C.setenv('CUDA_VISIBLE_DEVICES', '', 1)

for _, name in ipairs{'cutorch', 'cutorch', 'cunn', 'cunn', 'cudnn', 'cudnn', 'cunnconv1d'} do
   local loaded, problem = pcall(require, name)
   assert(not loaded and problem:find('^cutorch is not available: .'), problem)
   assert(not (package.loaded[name] or rawget(_G, name) or torch.CudaTensor))
end
collectgarbage()
assert(torch.ones(3):sum() == 3)
