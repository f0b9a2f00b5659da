-- For the name of each host type, that of its device type: torch.FloatTensor and torch.CudaTensor.
local types = {}
for name in pairs(require 'torch.types') do
   types[name] = name == 'Float' and 'Cuda' or 'Cuda' .. name
end
return types
