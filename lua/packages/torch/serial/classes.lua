-- Finds the class for a name in a file, and puts CPU classes in place of GPU ones when cutorch is not loaded.

local findClass = require('torch.class').find

-- Packages whose classes are not named after them.
local HOMES = {
   nngraph = 'gModule',
   rnn = 'AbstractRecurrent AbstractSequencer BiSequencer FastLSTM GRU LookupTableMaskZero LSTM MaskZero '
      .. 'MaskZeroCriterion Recurrence Recurrent Recursor Repeater SeqBRNN SeqGRU SeqLSTM Sequencer SequencerCriterion',
   dpnn = 'Inception NCEModule OneHot ReinforceNormal ReverseTable Serial',
   nnx = 'SoftMaxTree SpatialPadding SpatialReSampling SpatialUpSampling',
   cunn = 'DataParallelTable',
}

-- Where nn has another name for a cudnn module, or fields that cudnn does without.
local CUDNN_NAMES = {ClippedReLU = 'HardTanh'}
local AVERAGING = {divide = true, count_include_pad = true, ceil_mode = false}
local CUDNN_FIELDS = {
   ReLU = {threshold = 0, val = 0},
   ClippedReLU = {min_val = 0},
   SpatialAveragePooling = AVERAGING,
   VolumetricAveragePooling = AVERAGING,
}
local TYPE_FIELDS = {'_type', 'intype', 'outtype'}

local function likelyPackage(name)
   local prefix, member = name:match('^([%w_]+)%.([%w_.]+)$')
   if prefix == 'torch' then return member:find('^Cuda') and 'cutorch' end
   if prefix ~= 'nn' then return prefix end
   for home, members in pairs(HOMES) do
      if (' ' .. members .. ' '):find(' ' .. member .. ' ', 1, true) then return home end
   end
end

local function missing(name)
   local home = likelyPackage(name)
   local advice = home and ("it probably comes from the package '%s'; require that first"):format(home)
      or 'first require the package, or run the file, that defines it'
   error(('unknown Torch class <%s>: %s'):format(name:sub(1, 200):gsub('[^ -~]', '?'), advice), 0)
end

---The name of the CPU counterpart of a CUDA tensor or storage class.
local function hostName(name)
   local element, kind = name:match('^torch%.Cuda(%u?%l*)(%u%l+)$')
   return element and 'torch.' .. (element == '' and 'Float' or element) .. kind
end

local function substitute(name)
   if package.loaded.cutorch then return name end
   local module = name:match('^cudnn%.(.*)')
   return module and 'nn.' .. (CUDNN_NAMES[module] or module) or hostName(name) or name
end

local classes = {}

---@param storedName string
---@return string className
---@return fun(file: torch.File): any factory
function classes.resolve(storedName)
   local factory = torch.factory(storedName)
   if factory then return storedName, factory end
   local name = substitute(storedName)
   if name:find('^nn%.') then require 'nn' end
   return name, findClass(name) and torch.factory(name) or missing(storedName)
end

local function adaptCudnn(module, name)
   if (rawget(module, 'groups') or 1) ~= 1 then
      error(('<cudnn.%s> with groups has no counterpart in nn; require cudnn first'):format(name), 0)
   end
   if name == 'ClippedReLU' then module.max_val = module.ceiling end
   if module.mode == 'CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING' then module.count_include_pad = false end
   for field, value in pairs(CUDNN_FIELDS[name] or {}) do
      if rawget(module, field) == nil then module[field] = value end
   end
end

---Completes an object that was saved on a GPU.
---@param object table
---@param storedName string
---@param className string
function classes.adapt(object, storedName, className)
   if package.loaded.cutorch then return end
   for _, field in ipairs(TYPE_FIELDS) do
      local name = rawget(object, field)
      if type(name) == 'string' then rawset(object, field, hostName(name) or name) end
   end
   if storedName ~= className then adaptCudnn(object, storedName:match('[^.]*$')) end
end

return classes
