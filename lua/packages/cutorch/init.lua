-- Tensors on CUDA devices: libcutorch, and the parts that are written in Lua.
require 'torch'

local opened, problem = false, 'this Rekindle was built without CUDA'
if package.searchpath('libcutorch', package.cpath) then opened, problem = pcall(paths.require, 'libcutorch') end
if not opened then
   -- `require` leaves a mark on what failed to load, which would pass for the package and hide this message next time.
   package.loaded.libcutorch, package.loaded.cutorch = nil, nil
   error('cutorch is not available: ' .. problem, 0)
end

require 'cutorch.Tensor'
require 'cutorch.FFI'
require 'cutorch.devices'
require 'cutorch.host_memory'

cutorch.hasHalf = true
cutorch.magma = true -- programs ask this before they factorise
cutorch.driverVersion = cutorch.getDriverVersion()

---@return lightuserdata state the `THCState*` of this Lua state
function cutorch.getState()
   return cutorch._state
end

---Runs the package's tests, and raises an error if one fails.
---@param names? string|string[] patterns that select tests
---@param seed? number
---@return torch.Tester
function cutorch.test(names, seed)
   return require('torch.tester.folder')('cutorch', names, seed)
end

cutorch.setHeapTracking(true)

return cutorch
