-- Losses for learning embeddings and rankings. A label is 1 or -1, given as one number or one for each sample.
local pairwise = require 'nn.math.pairwise'
local support = require 'nn.support'

local Criterion = torch.getmetatable('nn.Criterion')
local buffer = support.buffer

-- The labels in the type and size of `like`.
local function labelsLike(self, labels, like)
   local result = buffer(self, '_labels', like):resizeAs(like)
   if type(labels) == 'number' then return result:fill(labels) end
   if labels:nElement() ~= like:nElement() then
      support.fail(self, 'size mismatch: %d labels for %d samples', labels:nElement(), like:nElement())
   end
   return result:copy(labels)
end

local function where(self, values, comparison, operand)
   local mask = support.maskBuffer(self, '_mask', values)
   values[comparison](mask, values, operand)
   return mask
end

local function zeroWhere(tensor, mask)
   tensor:maskedFill(mask, 0)
   return tensor
end

local function divisor(self, count)
   return self.sizeAverage == false and 1 or count
end

local function report(self, loss)
   self.output = loss
   return loss
end

local function withMargin(name, defaultMargin, averages, takesPair)
   local class = torch.class(name, 'nn.Criterion')
   support.scratch(class, '_labels', '_mask', '_outputs', '_output', '_idx', '_y', 'ty', 'dist', 'mask',
                   unpack(pairwise.scratch))
   function class:__init(margin)
      Criterion.__init(self)
      self.margin, self.sizeAverage = margin or defaultMargin, averages
      if takesPair then self.gradInput = {torch.Tensor(), torch.Tensor()} end
   end
   return class
end

---On distances: `x` for label 1, and `max(0, margin - x)` for label -1.
---@class nn.HingeEmbeddingCriterion: nn.Criterion
---@overload fun(margin?: number): nn.HingeEmbeddingCriterion
local HingeEmbedding = withMargin('nn.HingeEmbeddingCriterion', 1, true)

function HingeEmbedding:updateOutput(input, target)
   local labels, losses = labelsLike(self, target, input), buffer(self, 'buffer', input)
   local similar = zeroWhere(support.copy(losses, input), where(self, labels, 'eq', -1)):sum()
   local dissimilar = zeroWhere(losses:mul(input, -1):add(self.margin):cmax(0), where(self, labels, 'eq', 1)):sum()
   return report(self, (similar + dissimilar) / divisor(self, input:nElement()))
end

function HingeEmbedding:updateGradInput(input, target)
   local labels = labelsLike(self, target, input)
   local farEnough = where(self, input, 'gt', self.margin):cmul(labels:eq(-1))
   return zeroWhere(self.gradInput:div(labels, divisor(self, input:nElement())), farEnough)
end

---The hinge embedding loss of the L1 distance between two tensors, for one label.
---@class nn.L1HingeEmbeddingCriterion: nn.Criterion
---@overload fun(margin?: number): nn.L1HingeEmbeddingCriterion
local L1HingeEmbedding = withMargin('nn.L1HingeEmbeddingCriterion', 1, nil, true)

function L1HingeEmbedding:updateOutput(input, label)
   local a, b = support.pair(self, input)
   local distance = a:dist(b, 1)
   return report(self, label == -1 and math.max(self.margin - distance, 0) or distance)
end

function L1HingeEmbedding:updateGradInput(input, label)
   local byA, byB = pairwise.gradients(self, input[1])
   local distance = byA:add(input[1], -1, input[2]):norm(1)
   local slope = label ~= -1 and 1 or distance > self.margin and 0 or -1
   byB:mul(pairwise.randomSigns(byA):mul(slope), -1):resizeAs(input[2])
   return self.gradInput
end

---On pairs of rows: `1 - cos` for label 1, and `max(0, cos - margin)` for label -1.
---@class nn.CosineEmbeddingCriterion: nn.Criterion
---@overload fun(margin?: number): nn.CosineEmbeddingCriterion
local CosineEmbedding = withMargin('nn.CosineEmbeddingCriterion', 0, true, true)

function CosineEmbedding:updateOutput(input, target)
   local a, b = pairwise.operands(self, input)
   local losses = pairwise.cosines(self, buffer(self, '_outputs', a), a, b)
   local labels = labelsLike(self, target, losses)
   -- Both cases are max(0, offset - label * cos), and the offset is linear in the label.
   losses:cmul(labels):mul(-1):add((1 + self.margin) / 2, labels):add((1 - self.margin) / 2):cmax(0)
   return report(self, losses:sum() / divisor(self, losses:size(1)))
end

function CosineEmbedding:updateGradInput(input, target)
   local losses = self._outputs
   local weights = labelsLike(self, target, losses):div(-divisor(self, losses:size(1)))
   return pairwise.cosineGradients(self, input[1], input[2], zeroWhere(weights, where(self, losses, 'le', 0)))
end

---On pairs of scores: `max(0, margin - label * (a - b))`.
---@class nn.MarginRankingCriterion: nn.Criterion
---@overload fun(margin?: number): nn.MarginRankingCriterion
local MarginRanking = withMargin('nn.MarginRankingCriterion', 1, true, true)

local function shortfalls(self, input, target)
   local a, b = support.pair(self, input)
   local labels = labelsLike(self, target, a)
   local count = divisor(self, (type(target) == 'number' and a or target):size(1))
   return buffer(self, 'dist', a):add(b, -1, a):cmul(labels):add(self.margin), count, labels
end

function MarginRanking:updateOutput(input, target)
   local shortfall, count = shortfalls(self, input, target)
   return report(self, shortfall:cmax(0):sum() / count)
end

function MarginRanking:updateGradInput(input, target)
   local shortfall, count, labels = shortfalls(self, input, target)
   local byA, byB = pairwise.gradients(self, labels)
   byA:mul(zeroWhere(byB:div(labels, count), where(self, shortfall, 'lt', 0)), -1)
   return self.gradInput
end

---On the distances `{near, far}` within triplets: `log(1 + exp(near - far))`.
---@class nn.DistanceRatioCriterion: nn.Criterion
local DistanceRatio = torch.class('nn.DistanceRatioCriterion', 'nn.Criterion')
support.scratch(DistanceRatio, 'loss', 'dX', 'dY', '_expMinusX', '_expMinusY', '_sumExpMinusXY', '_logSumExpMinusXY')

---@param sizeAverage? boolean true by default
function DistanceRatio:__init(sizeAverage)
   Criterion.__init(self)
   self.sizeAverage = sizeAverage ~= false
end

function DistanceRatio:updateOutput(input)
   local near, far = support.pair(self, input)
   local losses = buffer(self, 'loss', near):add(near, -1, far)
   local linearPart = buffer(self, 'dX', near):cmax(losses, 0)
   losses:abs():mul(-1):exp():log1p():add(linearPart)
   return report(self, losses:sum() / divisor(self, near:size(1)))
end

function DistanceRatio:updateGradInput(input)
   local near, far = support.pair(self, input)
   local byNear, byFar = pairwise.gradients(self, near)
   byFar:mul(byNear:add(near, -1, far):sigmoid():div(divisor(self, near:size(1))), -1):resizeAs(far)
   return self.gradInput
end
