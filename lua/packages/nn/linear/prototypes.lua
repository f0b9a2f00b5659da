-- Layers that compare each sample with learnt prototypes.
local state = require 'nn.base.state'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')
local buffer, perRow, rows = support.buffer, support.perRow, support.rows

local function samplesOf(self, input, width)
   local samples = rows(self, input)
   if samples:size(2) ~= width then
      support.fail(self, 'size mismatch: expected %d features, got size %s', width, support.shape(input))
   end
   return samples
end

local function unbatched(result, input)
   return input:dim() == 1 and result:resize(result:nElement()) or result
end

local function resetWeight(self, stdv)
   local bound = support.uniformBound(stdv, self.weight:size(1))
   self.weight:uniform(-bound, bound)
end

local function initWeight(self, height, width)
   Module.__init(self)
   self.weight, self.gradWeight = torch.Tensor(height, width), torch.zeros(height, width)
end

---The cosine between the input and each row of the weight.
---@class nn.Cosine: nn.Module
local Cosine = torch.class('nn.Cosine', 'nn.Module')
support.scratch(Cosine, '_inputNorm', '_weightNorm', '_gradOutput', '_sum', '_input', '_weight')
Cosine.reset = resetWeight

---@param inputSize integer
---@param outputSize integer
function Cosine:__init(inputSize, outputSize)
   initWeight(self, outputSize, inputSize)
   self:reset()
end

local function divideByNorms(self, result, matrix)
   return result:cdiv(matrix, self._inputNorm:expandAs(matrix)):cdiv(self._weightNorm:t():expandAs(matrix))
end

function Cosine:updateOutput(input)
   local weight = self.weight
   local samples = samplesOf(self, input, weight:size(2))
   buffer(self, '_inputNorm', weight):norm(samples, 2, 2):add(1e-12)
   buffer(self, '_weightNorm', weight):norm(weight, 2, 2):add(1e-12)
   local dots = self.output:resize(samples:size(1), weight:size(1)):mm(samples, weight:t())
   return unbatched(divideByNorms(self, dots, dots), input)
end

-- The gradient for the samples (axis 2) or the prototypes (axis 1) is a product with the others, less a multiple of
-- each row itself. Returns the first factor of that product, and the multiples.
local function cosineTerms(self, gradOutput, axis, norms)
   gradOutput = rows(self, gradOutput)
   local terms = buffer(self, '_gradOutput', norms):cmul(gradOutput, self.output)
   local multiples = buffer(self, '_sum', norms):sum(terms, axis):resizeAs(norms):cdiv(norms):cdiv(norms)
   return divideByNorms(self, terms, gradOutput), multiples
end

function Cosine:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   local samples, scaled, multiples = rows(self, input), cosineTerms(self, gradOutput, 2, self._inputNorm)
   local gradInput = self.gradInput:resizeAs(samples):mm(scaled, self.weight)
   return unbatched(gradInput:addcmul(-1, samples, perRow(multiples, samples)), input)
end

function Cosine:accGradParameters(input, gradOutput, scale)
   scale = scale or 1
   local scaled, multiples = cosineTerms(self, gradOutput, 1, self._weightNorm)
   self.gradWeight:addcmul(-scale, self.weight, perRow(multiples, self.weight))
   self.gradWeight:addmm(scale, scaled:t(), rows(self, input))
end

-- Repeats a features x prototypes matrix for each sample.
local function forEachSample(matrix, samples)
   return nn.utils.addSingletonDimension(matrix, 1):expand(samples:size(1), matrix:size(1), matrix:size(2))
end

-- Every sample minus every column of the prototypes: samples x features x prototypes.
local function differences(result, samples, prototypes)
   local spread = forEachSample(prototypes, samples)
   return result:add(samples:unfold(2, 1, 1):expandAs(spread), -1, spread)
end

-- gradOutput over the distances, which the offset keeps finite where a sample meets a prototype.
local function pulls(self, gradOutput)
   local distances = buffer(self, '_div', gradOutput):add(rows(self, self.output), 1e-7)
   return distances:cdiv(rows(self, gradOutput), distances)
end

-- A class for the distance to each column of the weight, in which `diagCov`, if there is one, scales the features.
local function distanceLayer(name)
   local class = torch.class(name, 'nn.Module')
   support.scratch(class, '_repeat', '_repeat2', '_repeat3', '_div', '_sum', '_input', '_output', '_gradOutput',
                   '_weight', '_diagCov', '_expand', '_expand2', '_expand3', '_expand4')

   local function scaled(self, offsets)
      if not self.diagCov then return offsets end
      return buffer(self, '_repeat2', offsets):cmul(offsets, forEachSample(self.diagCov, offsets))
   end

   function class:updateOutput(input)
      local samples = samplesOf(self, input, self.weight:size(1))
      local offsets = differences(buffer(self, '_repeat', samples), samples, self.weight)
      return unbatched(self.output:norm(scaled(self, offsets), 2, 2):resize(samples:size(1), offsets:size(3)), input)
   end

   function class:updateGradInput(input, gradOutput)
      if not self.gradInput then return end
      if not self.fastBackward then self:updateOutput(input) end
      local slopes = scaled(self, scaled(self, self._repeat))
      local gradInput = self.gradInput:resize(slopes:size(1), slopes:size(2), 1)
      return gradInput:bmm(slopes, pulls(self, gradOutput):unfold(2, 1, 1)):resizeAs(input)
   end

   function class:accGradParameters(_, gradOutput, scale)
      scale = scale or 1
      local offsets, gains = self._repeat, self.diagCov
      local weights = nn.utils.addSingletonDimension(pulls(self, gradOutput), 2):expandAs(offsets)
      local terms, sum = buffer(self, '_repeat2', offsets):cmul(offsets, weights), buffer(self, '_sum', offsets)
      sum:sum(terms, 1)
      self.gradWeight:add(-scale, gains and sum:cmul(gains):cmul(gains) or sum)
      if gains then self.gradDiagCov:addcmul(scale, sum:sum(terms:cmul(offsets), 1), gains) end
   end

   return class
end

---The distance from the input to each column of the weight.
---@class nn.Euclidean: nn.Module
local Euclidean = distanceLayer('nn.Euclidean')

---@param inputSize integer
---@param outputSize integer
function Euclidean:__init(inputSize, outputSize)
   initWeight(self, inputSize, outputSize)
   self.gradInput:resize(inputSize)
   self.output:resize(outputSize)
   self.fastBackward = true
   self:reset()
end

function Euclidean:reset(stdv)
   resetWeight(self, stdv)
   -- The old order of draws filled one prototype after another.
   if nn.oldSeed then self.weight:t():copy(self.weight:clone()) end
end

---A `Euclidean` in which each prototype also learns a scale for each feature.
---@class nn.WeightedEuclidean: nn.Module
local WeightedEuclidean = distanceLayer('nn.WeightedEuclidean')

---@param inputSize integer
---@param outputSize integer
function WeightedEuclidean:__init(inputSize, outputSize)
   initWeight(self, inputSize, outputSize)
   self.diagCov, self.gradDiagCov = torch.Tensor(inputSize, outputSize), torch.zeros(inputSize, outputSize)
   self:reset()
end

function WeightedEuclidean:reset(stdv)
   resetWeight(self, stdv)
   self.diagCov:fill(1)
end

function WeightedEuclidean:parameters()
   return {self.weight, self.diagCov}, {self.gradWeight, self.gradDiagCov}
end

function WeightedEuclidean:accUpdateGradParameters(input, gradOutput, learningRate)
   state.withFields(self, {gradWeight = self.weight, gradDiagCov = self.diagCov},
                    self.accGradParameters, self, input, gradOutput, -learningRate)
end

---Online k-means. The output is the nearest centre of each sample, `loss` the sum of squared distances to those,
---and the gradient moves each centre towards the mean of its samples.
---@class nn.Kmeans: nn.Module
local Kmeans = torch.class('nn.Kmeans', 'nn.Module')
support.scratch(Kmeans, '_expandedSamples', '_clusterDistances', '_minScore', '_minIndx', '_cscAdder', '_gradWeight',
                '_gradWeight2', '_ccounts', '_temp', '_tempExpanded', '_tempWeight', '_tempWeightExp',
                '_expandedWeight')
Kmeans.accUpdateGradParameters = Module.sharedAccUpdateGradParameters

---@param k integer centres
---@param dim integer features
---@param scale? number replaces the `scale` argument of the backward pass
function Kmeans:__init(k, dim, scale)
   if k < 1 or dim < 1 then support.fail(self, 'the numbers of centres and features must be positive') end
   initWeight(self, k, dim)
   self.k, self.dim, self.scale, self.loss = k, dim, scale, 0
   self.clusterSampleCount = torch.zeros(k)
   self:reset()
end

---@param bound? number of the uniform distribution, 1 by default
function Kmeans:reset(bound)
   self.weight:uniform(-(bound or 1), bound or 1)
end

---Takes random samples for the centres.
---@param input torch.Tensor
function Kmeans:initRandom(input)
   local count = samplesOf(self, input, self.dim):size(1)
   if count < self.k then support.fail(self, 'needs at least %d samples, got %d', self.k, count) end
   self.weight:copy(input:index(1, torch.LongTensor(self.k):random(1, count)))
end

---Takes each centre at random from the samples that lie farthest from the centres so far.
---@param input torch.Tensor
---@param p? number the share of nearer samples to pass over, 0.95 by default
function Kmeans:initKmeansPlus(input, p)
   self.p = p or self.p or 0.95
   if self.p < 0 or self.p > 1 then support.fail(self, 'p must lie between 0 and 1, got %g', self.p) end
   local count = samplesOf(self, input, self.dim):size(1)
   local candidates = math.max(math.ceil((1 - self.p) * count), 1)
   local nearest, offsets = input.new(count):fill(math.huge), input.new()
   self.weight[1]:copy(input[torch.random(count)])
   for i = 2, self.k do
      nearest:cmin(offsets:add(input, -1, self.weight:narrow(1, i - 1, 1):expandAs(input)):norm(2, 2))
      local _, farthestFirst = nearest:sort(true)
      self.weight[i]:copy(input[farthestFirst[torch.random(candidates)]])
   end
end

function Kmeans:updateOutput(input)
   local samples = samplesOf(self, input, self.dim)
   local offsets = differences(buffer(self, '_expandedSamples', input), samples, self.weight:t())
   local least, nearest = buffer(self, '_minScore', input), support.indexBuffer(self, '_minIndx', input)
   torch.min(least, nearest, buffer(self, '_clusterDistances', input):norm(offsets, 2, 2), 3)
   self.loss = least:dot(least)
   return support.copy(self.output, nearest:resize(samples:size(1)))
end

function Kmeans:updateGradInput(input)
   return support.zeros(self, 'gradInput', input)
end

function Kmeans:accGradParameters(input, _, scale)
   local nearest, weight = self._minIndx, self.weight
   local ones = buffer(self, '_cscAdder', weight):resize(nearest:size(1)):fill(1)
   local offsets, totals = buffer(self, '_gradWeight', weight), support.zeros(self, '_gradWeight2', weight)
   offsets:index(weight, 1, nearest)
   totals:indexAdd(1, nearest, offsets:add(-1, input))
   self.clusterSampleCount:zero():indexAdd(1, nearest, ones)
   local counts = buffer(self, '_ccounts', weight):add(self.clusterSampleCount, 1e-7)
   self.gradWeight:addcdiv(self.scale or scale or 1, totals, perRow(counts, totals))
end
