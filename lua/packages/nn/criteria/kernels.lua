-- The criteria that are a pair of THNN functions, and those that only prepare the arguments of one of them.
local support = require 'nn.support'
local optional = require('nn.THNN').optionalTensor

local Criterion = torch.getmetatable('nn.Criterion')

local function noSettings() end

local function asGiven(_, _, target)
   return target
end

-- `settings(self, input, target)` returns the arguments that follow the result, and `prepare` the target to pass.
local function declare(name, settings, prepare)
   local class = torch.class('nn.' .. name, 'nn.Criterion')
   local forward, backward = name .. '_updateOutput', name .. '_updateGradInput'
   support.scratch(class, 'output_tensor')
   prepare = prepare or asGiven

   function class:updateOutput(input, target)
      local loss = support.buffer(self, 'output_tensor', input)
      target = prepare(self, input, target)
      input.THNN[forward](input:cdata(), target:cdata(), loss:cdata(), settings(self, input, target))
      self.output = loss[1]
      return self.output
   end

   function class:updateGradInput(input, target)
      target = prepare(self, input, target)
      input.THNN[backward](input:cdata(), target:cdata(), self.gradInput:cdata(), settings(self, input, target))
      return self.gradInput
   end

   return class
end

local function init(self, sizeAverage, weights)
   Criterion.__init(self)
   if weights and weights:dim() ~= 1 then support.fail(self, 'weights input should be 1-D Tensor') end
   self.sizeAverage, self.weights = sizeAverage ~= false, weights or nil
end

local function averaging(self)
   return self.sizeAverage
end

local function weightSizes(self)
   return self.weights and #self.weights or 0
end

-- Element by element

---@class nn.AbsCriterion: nn.Criterion
---@class nn.MSECriterion: nn.Criterion
---@class nn.SmoothL1Criterion: nn.Criterion
for _, name in ipairs{'AbsCriterion', 'MSECriterion', 'SmoothL1Criterion'} do
   local class = declare(name, averaging)

   ---@param sizeAverage? boolean false gives the sum rather than the mean
   function class:__init(sizeAverage)
      init(self, sizeAverage)
   end
end

local function sameSize(self, input, target)
   if not input:isSameSizeAs(target) then support.fail(self, 'input and target should have the same size') end
   return target
end

---@class nn.DistKLDivCriterion: nn.Criterion
---@class nn.SoftMarginCriterion: nn.Criterion
for name, prepare in pairs{DistKLDivCriterion = sameSize, SoftMarginCriterion = asGiven} do
   declare(name, averaging, prepare).__init = function(self) init(self) end
end

---@class nn.MarginCriterion: nn.Criterion
local MarginCriterion = declare('MarginCriterion', function(self) return self.sizeAverage, self.margin or 1 end)

---@param margin? number default 1
function MarginCriterion:__init(margin)
   init(self)
   self.margin = margin or 1
end

-- The view that repeats the weights for each sample is kept in a field, so that it outlives its C pointer.
local function elementWeights(self, _, target)
   if not self.weights or target:dim() == 1 then return self.sizeAverage, optional(self.weights) end
   if target:dim() ~= 2 or target:size(2) ~= self.weights:nElement() then
      support.fail(self, 'size mismatch: %d weights for a target of size %s', self.weights:nElement(),
                   support.shape(target))
   end
   self._weights = support.rows(self, self.weights):expandAs(target)
   return self.sizeAverage, self._weights:cdata()
end

---@class nn.BCECriterion: nn.Criterion
local BCECriterion = declare('BCECriterion', elementWeights)
support.scratch(BCECriterion, '_weights')
BCECriterion.__len = weightSizes

---@param weights? torch.Tensor one for each element of a sample
---@param sizeAverage? boolean
function BCECriterion:__init(weights, sizeAverage)
   init(self, sizeAverage, weights)
end

---@class nn.MultiLabelSoftMarginCriterion: nn.Criterion
local MultiLabelSoftMarginCriterion = declare('MultiLabelSoftMarginCriterion', elementWeights)
support.scratch(MultiLabelSoftMarginCriterion, '_weights', '_buffer1', '_buffer2')

---@param weights? torch.Tensor one for each element of a sample
---@param sizeAverage? boolean
function MultiLabelSoftMarginCriterion:__init(weights, sizeAverage)
   init(self, sizeAverage, weights)
   self.sigmoid = nn.Sigmoid() -- Torch7 needs it to run a criterion that was saved here
end

-- A subclass of the squared error that passes it another target.
local function squaredErrorTo(name, prepare)
   local class, parent = torch.class(name, 'nn.MSECriterion')
   for _, pass in ipairs{'updateOutput', 'updateGradInput'} do
      class[pass] = function(self, input, target) return parent[pass](self, input, prepare(self, input, target)) end
   end
   return class
end

---@class nn.WeightedMSECriterion: nn.MSECriterion
local WeightedMSECriterion = squaredErrorTo('nn.WeightedMSECriterion', function(self, input, target)
   local weighted, weight = support.buffer(self, 'buffer', input):resizeAs(input):copy(target), self.weight
   if input:dim() == weight:dim() + 1 then
      weight = weight:contiguous():view(1, -1):expand(input:size(1), weight:nElement())
   end
   return weighted:cmul(weight)
end)
support.scratch(WeightedMSECriterion, 'buffer')

---@param weight torch.Tensor multiplies the target of each sample
function WeightedMSECriterion:__init(weight)
   init(self)
   self.weight = weight:clone()
end

---@class nn.SpatialAutoCropMSECriterion: nn.MSECriterion
squaredErrorTo('nn.SpatialAutoCropMSECriterion', function(self, input, target)
   local rank = input:dim()
   if rank ~= target:dim() or rank < 3 or rank > 4 then
      support.fail(self, 'input and target must both have 3 or 4 dimensions')
   end
   for d = rank - 1, rank do
      local spare = target:size(d) - input:size(d)
      if spare < 0 then
         support.fail(self, 'input of size %s exceeds the target, %s', support.shape(input), support.shape(target))
      end
      target = target:narrow(d, math.floor(spare / 2) + 1, input:size(d))
   end
   return target
end)

---The sum of magnitudes. It takes no target.
---@class nn.L1Cost: nn.Criterion
local L1Cost = torch.class('nn.L1Cost', 'nn.Criterion')
support.scratch(L1Cost, 'output_tensor')

function L1Cost:updateOutput(input)
   input.THNN.L1Cost_updateOutput(input:cdata(), support.buffer(self, 'output_tensor', input):cdata())
   self.output = self.output_tensor[1]
   return self.output
end

function L1Cost:updateGradInput(input)
   input.THNN.L1Cost_updateGradInput(input:cdata(), nil, self.gradInput:cdata())
   return self.gradInput
end

-- Class labels

-- A number, or a tensor of any type, as a long tensor on the input's device.
local function labels(self, input, target)
   local buffer = support.indexBuffer(self, 'target', input)
   if getmetatable(target) == getmetatable(buffer) then return target end
   if type(target) == 'number' then return buffer:resize(1):fill(target) end
   return support.copy(buffer, target)
end

local function likelihoodClass(name, ignored)
   local class = declare(name, function(self, input)
      local total = support.buffer(self, 'total_weight_tensor', input)
      return self.sizeAverage, optional(self.weights), total:cdata(), ignored(self)
   end, labels)
   support.scratch(class, 'target')
   class.__len = weightSizes

   local loss = class.updateOutput
   function class:updateOutput(input, target)
      return loss(self, input, target), self.total_weight_tensor[1]
   end

   ---@param weights? torch.Tensor one for each class
   ---@param sizeAverage? boolean false gives the sum rather than the weighted mean
   function class:__init(weights, sizeAverage)
      init(self, sizeAverage, weights)
      self.output_tensor, self.total_weight_tensor, self.target = torch.zeros(1), torch.ones(1), torch.LongTensor{0}
   end

   return class
end

---@class nn.SpatialClassNLLCriterion: nn.Criterion
local SpatialClassNLLCriterion = likelihoodClass('SpatialClassNLLCriterion', noSettings)

---@class nn.ClassNLLCriterion: nn.Criterion
local ClassNLLCriterion = likelihoodClass('ClassNLLCriterion', function(self) return self.ignoreIndex or -100 end)

---@param weights? torch.Tensor one for each class
---@param sizeAverage? boolean false gives the sum rather than the weighted mean
---@param ignoreIndex? integer samples with this label do not count; default -100
function ClassNLLCriterion:__init(weights, sizeAverage, ignoreIndex)
   SpatialClassNLLCriterion.__init(self, weights, sizeAverage)
   self.ignoreIndex = ignoreIndex or -100
end

---A log-softmax followed by `nn.ClassNLLCriterion`.
---@class nn.CrossEntropyCriterion: nn.Criterion
local CrossEntropyCriterion = torch.class('nn.CrossEntropyCriterion', 'nn.Criterion')

---@param weights? torch.Tensor one for each class
---@param sizeAverage? boolean
function CrossEntropyCriterion:__init(weights, sizeAverage)
   init(self, sizeAverage)
   self.lsm, self.nll = nn.LogSoftMax(), nn.ClassNLLCriterion(weights, sizeAverage)
   self.oldSizeAverage = self.sizeAverage
end

-- Drops spare dimensions of size one. Programs set `sizeAverage` here or on `nll`, and the later change holds.
local function classified(self, input, target)
   if self.sizeAverage ~= self.oldSizeAverage then
      self.nll.sizeAverage, self.oldSizeAverage = self.sizeAverage, self.sizeAverage
   end
   local samples = type(target) == 'number' and 1 or target:nElement()
   if type(target) ~= 'number' and target:dim() > 1 then target = target:squeeze() end
   if input:dim() > 2 or input:dim() == 2 and input:size(1) ~= samples then
      input = input:nElement() > 1 and input:squeeze() or input:view(1)
   end
   return input, target
end

function CrossEntropyCriterion:updateOutput(input, target)
   local scores, classes = classified(self, input, target)
   self.output = self.nll:updateOutput(self.lsm:updateOutput(scores), classes)
   return self.output
end

function CrossEntropyCriterion:updateGradInput(input, target)
   local scores, classes = classified(self, input, target)
   local gradient = self.lsm:updateGradInput(scores, self.nll:updateGradInput(self.lsm.output, classes))
   return self.gradInput:viewAs(gradient, input)
end

---@class nn.MultiMarginCriterion: nn.Criterion
local MultiMarginCriterion = declare('MultiMarginCriterion', function(self)
   return self.sizeAverage, self.p or 1, optional(self.weights), self.margin or 1
end, labels)
support.scratch(MultiMarginCriterion, 'target', 'target_tensor')

---@param p? 1|2 the power of each violation; default 1
---@param weights? torch.Tensor one for each class
---@param margin? number default 1
function MultiMarginCriterion:__init(p, weights, margin)
   init(self, true, weights)
   self.p, self.margin = p or 1, margin or 1
   if self.p ~= 1 and self.p ~= 2 then support.fail(self, 'only p=1 and p=2 supported') end
end

---@class nn.MultiLabelMarginCriterion: nn.Criterion
local MultiLabelMarginCriterion = declare('MultiLabelMarginCriterion', function(self, input)
   return support.buffer(self, 'isTarget', input):cdata(), self.sizeAverage
end, labels)
support.scratch(MultiLabelMarginCriterion, 'target', 'isTarget')

function MultiLabelMarginCriterion:__init()
   init(self)
   self.isTarget = torch.Tensor()
end
