local declare = require 'cudnn.declare'

-- For each package, the name that it has for a class of the other.
local names = {
   cudnn = {['nn.SpatialConvolutionMM'] = 'SpatialConvolution', ['inn.SpatialCrossResponseNormalization'] =
      'SpatialCrossMapLRN'},
   nn = {['cudnn.SpatialSoftMax'] = 'SpatialSoftMax', ['cudnn.SpatialLogSoftMax'] = 'SpatialLogSoftMax'},
}
for name in ([[BatchNormalization SpatialBatchNormalization VolumetricBatchNormalization SpatialCrossMapLRN
               SpatialConvolution SpatialFullConvolution VolumetricConvolution VolumetricFullConvolution
               SpatialMaxPooling SpatialAveragePooling VolumetricMaxPooling VolumetricAveragePooling
               ReLU Tanh Sigmoid SoftMax LogSoftMax]]):gmatch('%S+') do
   names.cudnn['nn.' .. name], names.nn['cudnn.' .. name] = name, name
end

local function converted(module, target, name)
   local twin = {}
   for field, value in pairs(declare.defaults[name]) do twin[field] = value end
   for field, value in pairs(module) do twin[field] = value end
   if name:find('SoftMax$') then
      twin.mode = target == 'cudnn' and 'CUDNN_SOFTMAX_MODE_CHANNEL' or nil -- which is what nn's does
   elseif name == 'SpatialAveragePooling' and target == 'cudnn' then
      twin.divide = module.divide or false
   end
   torch.setmetatable(twin, target .. '.' .. name)
   -- nn's batch normalisation has one type throughout.
   if target == 'nn' and twin.running_mean and twin.output:type() ~= twin.running_mean:type() then
      twin:type(twin.output:type())
   end
   return twin
end

---Replaces the modules of a network by their counterparts in nn or cudnn, which take over their tensors.
---A convolution with groups has none in nn, and stays.
---@param network nn.Module
---@param destination table `nn` or `cudnn`
---@param isExcluded? fun(module: nn.Module): boolean
---@return nn.Module network or its replacement
function cudnn.convert(network, destination, isExcluded)
   local target = destination == nn and 'nn' or 'cudnn'
   return network:replace(function(module)
      local name = names[target][torch.typename(module)]
      if not name or (target == 'nn' and (module.groups or 1) ~= 1) or (isExcluded and isExcluded(module)) then
         return module
      end
      return converted(module, target, name)
   end)
end
