-- Criteria made of other criteria.
local state = require 'nn.base.state'
local support = require 'nn.support'

local Criterion = torch.getmetatable('nn.Criterion')

-- A weighted sum of criteria. `route(self, i, input, target)` gives the arguments of each.
local function weightedSum(name, route)
   local class = torch.class(name, 'nn.Criterion')

   function class:add(criterion, weight)
      table.insert(self.criterions, criterion or support.fail(self, 'no criterion provided'))
      local count = #self.criterions
      if torch.isStorage(self.weights) then self.weights:resize(count) end
      self.weights[count] = weight or 1
      return self
   end

   function class:updateOutput(input, target)
      local loss = 0
      for i, criterion in ipairs(self.criterions) do
         loss = loss + self.weights[i] * criterion:updateOutput(route(self, i, input, target))
      end
      self.output = loss
      return loss
   end

   function class:updateGradInput(input, target)
      local gradInput = support.zeros(self, 'gradInput', input)
      for i, criterion in ipairs(self.criterions) do
         local gradient = criterion:updateGradInput(route(self, i, input, target))
         nn.utils.recursiveAdd((route(self, i, gradInput, target)), self.weights[i], gradient)
      end
      return gradInput
   end

   return class
end

---A weighted sum of criteria on the same input and target.
---@class nn.MultiCriterion: nn.Criterion
---@field add fun(self: nn.MultiCriterion, criterion: nn.Criterion, weight?: number): nn.MultiCriterion
local Multi = weightedSum('nn.MultiCriterion', function(_, _, input, target) return input, target end)

function Multi:__init()
   Criterion.__init(self)
   self.criterions, self.weights = {}, torch.DoubleStorage()
end

---A weighted sum of criteria, each on its own entry of the input and the target.
---@class nn.ParallelCriterion: nn.Criterion
---@field add fun(self: nn.ParallelCriterion, criterion: nn.Criterion, weight?: number): nn.ParallelCriterion
local Parallel = weightedSum('nn.ParallelCriterion', function(self, i, input, target)
   if self.repeatTarget then return input[i], target end
   return input[i], target[i]
end)

---@param repeatTarget? boolean give all of them the whole target
function Parallel:__init(repeatTarget)
   Criterion.__init(self)
   self.criterions, self.weights, self.gradInput, self.repeatTarget = {}, {}, {}, repeatTarget
end

---A criterion whose input and target first pass through modules, which are not trained.
---@class nn.ModuleCriterion: nn.Criterion
local ModuleCriterion = torch.class('nn.ModuleCriterion', 'nn.Criterion')
support.scratch(ModuleCriterion, 'input', 'target')

---@param criterion nn.Criterion
---@param inputModule? nn.Module
---@param targetModule? nn.Module
---@param castTarget? boolean false keeps `type` from converting the target module
function ModuleCriterion:__init(criterion, inputModule, targetModule, castTarget)
   Criterion.__init(self)
   self.criterion, self.inputModule, self.targetModule = criterion, inputModule, targetModule
   self.castTarget = castTarget ~= false
   if inputModule and #(inputModule:parameters() or {}) > 0 then
      print('Warning: nn.ModuleCriterion does not update the parameters of its input module')
   end
end

function ModuleCriterion:updateOutput(input, target)
   self.input = self.inputModule and self.inputModule:forward(input)
   self.target = self.targetModule and self.targetModule:forward(target)
   self.output = self.criterion:forward(self.input or input, self.target or target)
   return self.output
end

local function isCleared(kept)
   return not kept or torch.isTensor(kept) and kept:dim() == 0 or support.isTable(kept) and not next(kept)
end

function ModuleCriterion:updateGradInput(input, target)
   if self.inputModule and isCleared(self.input) or self.targetModule and isCleared(self.target) then
      self:updateOutput(input, target)
   end
   local gradient = self.criterion:backward(self.input or input, self.target or target)
   self.gradInput = self.inputModule and self.inputModule:backward(input, gradient) or gradient
   return self.gradInput
end

function ModuleCriterion:type(tensorType, cache)
   local spared = self.castTarget and {} or {targetModule = false, target = false}
   state.withFields(self, spared, Criterion.type, self, tensorType, cache)
   return self
end
