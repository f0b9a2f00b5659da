-- th --info: what this installation is, and what it runs on.

local ffi = require 'ffi'
ffi.cdef [[
const char *THGetVersion(void);
const char *THGetInstructionSet(void);
const char *THGetBlasDescription(void);
]]

local function describeCuda()
   if not package.searchpath('libcutorch', package.cpath) then return 'not built' end
   local loaded, cutorch = pcall(require, 'cutorch')
   if not loaded then return 'built, but not usable: ' .. tostring(cutorch):gsub('%s*\n%s*', ' ') end
   local devices = {}
   for i = 1, cutorch.getDeviceCount() do
      local device = cutorch.getDeviceProperties(i)
      devices[i] = ('%s (compute %d.%d, %.1f GiB)')
         :format(device.name, device.major, device.minor, device.totalGlobalMem / 2 ^ 30)
   end
   return #devices > 0 and table.concat(devices, ', ') or 'built, but there is no device'
end

return function()
   for _, row in ipairs{
      {'Rekindle', ffi.string(ffi.C.THGetVersion())},
      {'Installed in', paths.install_prefix},
      {'Lua', jit.version},
      {'Instruction set', ffi.string(ffi.C.THGetInstructionSet())},
      {'BLAS', ffi.string(ffi.C.THGetBlasDescription())},
      {'Threads', ('%d, on %d cores'):format(torch.getnumthreads(), torch.getnumcores())},
      {'CUDA', describeCuda()},
   } do
      print(('%-17s%s'):format(row[1] .. ':', row[2]))
   end
end
