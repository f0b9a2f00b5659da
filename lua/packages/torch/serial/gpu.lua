-- What takes the place of CUDA tensors, cudnn's modules and DataParallelTable when cutorch is not loaded.

local gpu = {}

---@class torch.serial.StandIn
---@field class? string the class to make
---@field factory? fun(): any or else how to make the object
---@field read? fun(object: any, file: torch.File, version: number)
---@field finish? fun(object: any)

---The name of the CPU counterpart of a CUDA tensor or storage class.
---@param name string
---@return string?
function gpu.hostName(name)
   local element, kind = name:match('^torch%.Cuda(%u?%l*)(%u%l+)$')
   return element and 'torch.' .. (element == '' and 'Float' or element) .. kind
end

local TYPE_FIELDS = {'_type', 'intype', 'outtype'}

---Makes the fields in which modules name a tensor type agree with their tensors.
---@param object any
function gpu.renameTypes(object)
   if type(object) ~= 'table' then return end
   for _, field in ipairs(TYPE_FIELDS) do
      local name = rawget(object, field)
      if type(name) == 'string' then rawset(object, field, gpu.hostName(name) or name) end
   end
end

local function copyOf(module)
   local copy = torch.factory(torch.typename(module))()
   for key, value in pairs(module) do copy[key] = value end
   return copy
end

---Turns a module into another in place, since other objects may already refer to it.
local function become(module, replacement)
   replacement.train = module.train
   for key in pairs(module) do module[key] = nil end
   for key, value in pairs(replacement) do module[key] = value end
   torch.setmetatable(module, torch.typename(replacement))
end

---A container of modules that have the type of `like`.
local function chain(container, like, ...)
   container:type(torch.typename(like))
   for _, module in ipairs{...} do container:add(module) end
   return container
end

local function typed(module, like)
   return module:type(torch.typename(like))
end

---A convolution in groups is one convolution for each group, on views of the same parameters.
local function splitGroups(rank)
   return function(module)
      local groups, weight = module.groups or 1, module.weight
      if groups == 1 then return end
      local dense = torch.isTensor(weight) and weight:isContiguous()
      if not (dense and groups > 1 and groups % 1 == 0 and weight:size(1) % groups == 0) then
         error('the groups of a convolution do not fit its weight', 0)
      end
      local branches = chain(nn.ConcatTable(), weight)
      for group = 0, groups - 1 do
         local part = copyOf(module)
         part.groups, part.finput, part.fgradInput = 1, nil, nil
         part.output, part.gradInput = weight.new(), weight.new()
         part.nInputPlane, part.nOutputPlane = module.nInputPlane / groups, module.nOutputPlane / groups
         for _, field in ipairs{'weight', 'bias', 'gradWeight', 'gradBias'} do
            local whole = module[field]
            local length = torch.isTensor(whole) and whole:dim() > 0 and whole:size(1) / groups
            if length then part[field] = whole:narrow(1, group * length + 1, length) end
         end
         local planes = typed(nn.Narrow(-rank, group * part.nInputPlane + 1, part.nInputPlane), weight)
         branches:add(chain(nn.Sequential(), weight, planes, part))
      end
      become(module, chain(nn.Sequential(), weight, branches, typed(nn.JoinTable(1, rank), weight)))
   end
end

-- cudnn keeps the time axis in the fields for height, and can pad it.
local function finishTemporal(module)
   local padding, weight = module.padH or 0, module.weight
   module.kW, module.dW = module.kH, module.dH
   if padding == 0 then return end
   become(module, chain(nn.Sequential(), weight, typed(nn.Padding(1, -padding, 2), weight),
                        typed(nn.Padding(1, padding, 2), weight), copyOf(module)))
end

local function defaults(module, fields)
   for field, value in pairs(fields) do
      if rawget(module, field) == nil then module[field] = value end
   end
end

local function finishAveraging(module)
   defaults(module, {divide = true, ceil_mode = false,
                     count_include_pad = module.mode ~= 'CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING'})
end

local function unchanged() end

-- Each cudnn module that nn can stand in for, and what it then lacks. Others only share a name with a class of nn.
local CUDNN = {
   ReLU = function(module) defaults(module, {threshold = 0, val = 0}) end,
   ClippedReLU = function(module) module.min_val, module.max_val = 0, module.ceiling end,
   SpatialAveragePooling = finishAveraging, VolumetricAveragePooling = finishAveraging,
   SpatialConvolution = splitGroups(3), SpatialDilatedConvolution = splitGroups(3),
   SpatialFullConvolution = splitGroups(3),
   VolumetricConvolution = splitGroups(4), VolumetricDilatedConvolution = splitGroups(4),
   VolumetricFullConvolution = splitGroups(4),
   TemporalConvolution = finishTemporal,
}
for name in ([[Sigmoid Tanh SoftMax LogSoftMax SpatialSoftMax SpatialLogSoftMax SpatialMaxPooling VolumetricMaxPooling
      SpatialCrossMapLRN BatchNormalization SpatialBatchNormalization VolumetricBatchNormalization]]):gmatch('%S+') do
   CUDNN[name] = unchanged
end

---Reads the fields of a DataParallelTable, which from version 2 follow the list of its devices.
---@param object table
---@param file torch.File
---@param version number
function gpu.readParallelTable(object, file, version)
   if version >= 2 then file:readObject() end
   file:readFields(object)
end

local PLAIN_TABLE = {factory = function() return {} end}

---@type table<string, torch.serial.StandIn>
local PARALLEL = {
   ['nn.DataParallelTable'] = {class = 'nn.Sequential', read = gpu.readParallelTable, finish = function(module)
      gpu.renameTypes(module)
      local replica = nn.Sequential():type(module._type or 'torch.FloatTensor'):add(module.modules[1])
      become(module, replica)
   end},
   ['nn.DataParallelTable.Basic'] = PLAIN_TABLE,
   ['nn.DataParallelTable.Threads'] = PLAIN_TABLE,
}

---@param storedName string
---@return torch.serial.StandIn?
function gpu.standIn(storedName)
   local name = storedName:match('^cudnn%.(.*)')
   if not CUDNN[name] then
      local class = gpu.hostName(storedName)
      return class and {class = class} or PARALLEL[storedName]
   end
   return {class = name == 'ClippedReLU' and 'nn.HardTanh' or 'nn.' .. name, finish = function(module)
      gpu.renameTypes(module)
      CUDNN[name](module)
   end}
end

return gpu
