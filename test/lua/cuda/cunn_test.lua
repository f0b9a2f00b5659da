-- cunn.test() passes, and converts a module or criterion of every class to CUDA on the way.
require 'cunn'

-- Base classes, the trainer, a container that is born on a device, and one that sparse_test.lua covers.
local converted = {['nn.Module'] = true, ['nn.Criterion'] = true, ['nn.Container'] = true,
                   ['nn.StochasticGradient'] = true, ['nn.DataParallelTable'] = true, ['nn.IndexLinear'] = true}

for name in pairs(require 'nn.extensions') do assert(nn[name]) end
local classes = {}
for name in pairs(nn) do classes['nn.' .. name] = torch.getmetatable('nn.' .. name) end
for _, class in pairs(classes) do
   local convert = rawget(class, 'type')
   rawset(class, 'type', convert and function(self, tensorType, ...)
      if tensorType == 'torch.CudaTensor' then converted[torch.type(self)] = true end
      return convert(self, tensorType, ...)
   end)
end

cunn.test()

for name in pairs(classes) do assert(converted[name], 'no test runs ' .. name .. ' on a device') end
