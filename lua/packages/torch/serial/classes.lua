-- Finds the class for a name in a file. No part of that name is ever given to `require`.

local findClass = require('torch.class').find
local gpu = require 'torch.serial.gpu'

-- Packages whose classes are not named after them.
local HOMES = {
   nngraph = 'gModule',
   rnn = 'AbstractRecurrent AbstractSequencer BiSequencer BiSequencerLM CopyGrad FastLSTM GRU LookupTableMaskZero LSTM '
      .. 'MaskZero MaskZeroCriterion MuFuRu NormStabilizer Recurrence Recurrent RecurrentAttention Recursor Repeater '
      .. 'RepeaterCriterion SeqBRNN SeqGRU SeqLSTM SeqLSTMP SeqReverseSequence Sequencer SequencerCriterion TrimZero',
   dpnn = 'ArgMax Clip Inception NCEModule ReinforceBernoulli ReinforceCategorical ReinforceNormal ReverseTable Serial '
      .. 'SpatialGlimpse SpatialUniformCrop VRClassReward',
   nnx = 'MultiSoftMax SoftMaxForest SoftMaxTree SpatialClassifier SpatialPadding SpatialPyramid SpatialReSampling '
      .. 'SpatialUpSampling',
   cunn = 'DataParallelTable',
   stn = 'AffineGridGeneratorBHWD AffineTransformMatrixGenerator BilinearSamplerBHWD',
   ['torch-rnn'] = 'LanguageModel TemporalCrossEntropyCriterion VanillaRNN',
   ['fast-neural-style'] = 'InstanceNormalization ShaveImage TotalVariation',
}

local function likelyPackage(name)
   local prefix, member = name:match('^([%w_]+)%.([%w_]+)[%w_.]*$')
   if prefix == 'torch' then return member:find('^Cuda') and 'cutorch' or member:find('^Cl%u') and 'cltorch' end
   if prefix ~= 'nn' then return prefix end
   for home, members in pairs(HOMES) do
      if (' ' .. members .. ' '):find(' ' .. member .. ' ', 1, true) then return home end
   end
end

local function missing(name)
   name = name:sub(1, 200):gsub('[^ -~]', '?')
   local home = likelyPackage(name)
   local advice = home and ("it probably comes from the package '%s'; require that first"):format(home)
      or 'first require the package, or run the file, that defines it'
   error(('unknown Torch class <%s>: %s'):format(name, advice), 0)
end

local classes = {}

---@param name string
---@return (fun(file: torch.File): any)? factory
function classes.loaded(name)
   return not name:find('%z') and torch.factory(name) or nil -- C would see only the start of such a name
end

local function factoryOf(name)
   if name:find('^nn%.') and not classes.loaded(name) then
      require 'nn'
      findClass(name)
   end
   return classes.loaded(name)
end

---@param storedName string
---@return fun(file: torch.File): any factory
---@return fun(object: any, file: torch.File, version: number)? read takes the place of the class's own method
---@return fun(object: any)? finish is to be called once the object has been read
function classes.resolve(storedName)
   local factory = classes.loaded(storedName)
   if package.loaded.cutorch then return factory or factoryOf(storedName) or missing(storedName) end
   local standIn = not factory and gpu.standIn(storedName)
   if not standIn then return factory or factoryOf(storedName) or missing(storedName), nil, gpu.renameTypes end
   return standIn.factory or factoryOf(standIn.class) or missing(storedName), standIn.read, standIn.finish
end

return classes
