local support = require 'nn.support'

---A linear layer whose input lists its non-zeros, as rows of an index and a value: one such matrix, a table of them,
---or a batch of them in one tensor.
---@class nn.SparseLinear: nn.Module
---@field weightDecay number each backward pass adds this multiple of `weight` to its gradient
local SparseLinear, Module = torch.class('nn.SparseLinear', 'nn.Module')
support.scratch(SparseLinear, 'lastInput', 'formatted_input', '_pairs', '_samples')

-- The values of `sparseUpdate`. Only after one pass does `lastInput` name every column that has a gradient.
local noPass, onePass, severalPasses = 0, 1, 2

-- By the size of an element, the count up to which it holds every whole number.
local exactCounts = {[2] = 2 ^ 11, [4] = 2 ^ 24, [8] = 2 ^ 53}

---@param inputSize integer
---@param outputSize integer
---@param doGradInput? boolean whether to compute `gradInput`, which is dense
function SparseLinear:__init(inputSize, outputSize, doGradInput)
   Module.__init(self)
   self.doGradInput = doGradInput or false
   if type(self.doGradInput) ~= 'boolean' then support.fail(self, 'doGradInput must be a boolean') end
   self.weight, self.gradWeight = torch.Tensor(outputSize, inputSize), torch.zeros(outputSize, inputSize)
   self.bias, self.gradBias = torch.Tensor(outputSize), torch.zeros(outputSize)
   self.weightDecay, self.sparseUpdate, self.gradInput = 0, noPass, {}
   self.output:resize(outputSize)
   self:reset()
end

function SparseLinear:reset(stdv)
   local bound = support.uniformBound(stdv, self.weight:size(2))
   self.weight:uniform(-bound, bound)
   self.bias:uniform(-bound, bound):mul(1e-6)
end

---@param input torch.Tensor|torch.Tensor[]
---@return torch.Tensor|torch.Tensor[] batch
---@return boolean isBatch whether the input was one already
---@return boolean isLegacy whether the batch is one tensor
function SparseLinear:reshapeInput(input) -- luacheck: no unused args
   if type(input) == 'table' then return input, true, false end
   if input:dim() == 2 or input:dim() == 0 then return {input}, false, false end
   return input, true, true
end

-- Joins a table of samples into rows of a sample's number, an index and a value.
local function formatInput(self, samples)
   local triples, total = support.buffer(self, 'formatted_input', self.weight), 0
   if #samples > exactCounts[triples:elementSize()] then
      support.fail(self, 'a %s cannot number %d samples; give them as one tensor', triples:type(), #samples)
   end
   local counts = {}
   for i, sample in ipairs(samples) do
      local rank = torch.isTensor(sample) and sample:dim()
      if rank ~= 0 and (rank ~= 2 or sample:size(2) ~= 2) then
         support.fail(self, 'sample %d must be a tensor of size nnz x 2', i)
      end
      counts[i] = rank == 0 and 0 or sample:size(1)
      total = total + counts[i]
   end
   if total == 0 then return triples:resize(0) end

   self._samples = self._samples or torch.LongTensor()
   local numbers, at = self._samples:resize(total):data(), 0
   for i, count in ipairs(counts) do
      for entry = at, at + count - 1 do numbers[entry] = i end
      at = at + count
   end
   triples:resize(total, 3):select(2, 1):copy(self._samples)
   local joined = #samples == 1 and samples[1] or support.buffer(self, '_pairs', samples[1]):cat(samples, 1)
   triples:narrow(2, 2, 2):copy(joined)
   return triples
end

function SparseLinear:updateOutput(input)
   local batch, isBatch, isLegacy = self:reshapeInput(input)
   local weight, bias, output = self.weight, self.bias, self.output
   if self.sparseUpdate == onePass then self.sparseUpdate = severalPasses end
   self.legacyMode = isLegacy
   if isLegacy then
      weight.THNN.SparseLinear_legacyUpdateOutput(batch:cdata(), output:cdata(), weight:cdata(), bias:cdata())
      return output
   end
   local triples = formatInput(self, batch)
   output:resize(math.max(1, #batch), weight:size(1))
   weight.THNN.SparseLinear_updateOutput(triples:cdata(), output:cdata(), weight:cdata(), bias:cdata())
   return isBatch and #batch > 0 and output or output:resize(weight:size(1))
end

function SparseLinear:updateGradInput(input, gradOutput)
   local _, _, isLegacy = self:reshapeInput(input)
   if not self.doGradInput then
      self.gradInput = isLegacy and support.zeros(self, 'gradInput', input) or {}
      return self.gradInput
   end
   local rows, inputSize = support.rows(self, gradOutput), self.weight:size(2)
   local dense = isLegacy and support.buffer(self, 'gradInput', rows) or rows.new()
   dense:resize(rows:size(1), inputSize, 2)
   dense:select(3, 1):copy(rows.new():range(1, inputSize):view(1, -1):expand(rows:size(1), inputSize))
   dense:select(3, 2):mm(rows, self.weight)
   if not isLegacy then
      self.gradInput = {}
      for i = 1, rows:size(1) do self.gradInput[i] = dense[i] end
   end
   return self.gradInput
end

-- Returns the input in the form that the kernel took.
local function accumulate(self, input, gradOutput, gradWeight, gradBias, decay, scale)
   local batch, _, isLegacy = self:reshapeInput(input)
   local entries, kernels = batch, self.weight.THNN
   if not isLegacy then
      if support.rows(self, gradOutput):size(1) ~= math.max(1, #batch) then
         support.fail(self, 'size mismatch: gradOutput is %s for %d samples', support.shape(gradOutput), #batch)
      end
      entries = self.formatted_input
      if not entries or entries:dim() == 0 then entries = formatInput(self, batch) end
   end
   local kernel = isLegacy and kernels.SparseLinear_legacyAccGradParameters or kernels.SparseLinear_accGradParameters
   kernel(entries:cdata(), gradOutput:cdata(), gradWeight:cdata(), gradBias:cdata(), self.weight:cdata(),
          self.bias:cdata(), decay, scale)
   return entries
end

function SparseLinear:accGradParameters(input, gradOutput, scale)
   local decay = self.weightDecay or 0
   local entries = accumulate(self, input, gradOutput, self.gradWeight, self.gradBias, decay, scale or 1)
   if self.sparseUpdate == noPass then
      support.copy(support.buffer(self, 'lastInput', entries), entries)
      self.sparseUpdate = onePass
   else
      self.sparseUpdate = severalPasses
   end
end

function SparseLinear:accUpdateGradParameters(input, gradOutput, learningRate)
   accumulate(self, input, gradOutput, self.weight, self.bias, -learningRate * (self.weightDecay or 0), -learningRate)
end

-- The kernel of that name for the columns of `lastInput`, unless other columns have gradients too.
local function sparseKernel(self, name, legacyName)
   if self.sparseUpdate ~= onePass or not self.lastInput then return nil end
   return self.weight.THNN[self.lastInput:dim() == 3 and legacyName or name]
end

function SparseLinear:updateParameters(learningRate)
   local kernel = sparseKernel(self, 'SparseLinear_updateParameters', 'SparseLinear_legacyUpdateParameters')
   if not kernel then return Module.updateParameters(self, learningRate) end
   kernel(self.weight:cdata(), self.bias:cdata(), self.gradWeight:cdata(), self.gradBias:cdata(),
          self.lastInput:cdata(), learningRate)
end

function SparseLinear:zeroGradParameters()
   local kernel = sparseKernel(self, 'SparseLinear_zeroGradParameters', 'SparseLinear_legacyZeroGradParameters')
   if kernel then
      kernel(self.gradWeight:cdata(), self.gradBias:cdata(), self.lastInput:cdata())
   else
      Module.zeroGradParameters(self)
   end
   self.sparseUpdate = noPass
end

local function forgetInput(self)
   self.lastInput, self.formatted_input = nil, nil
   if self.sparseUpdate == onePass then self.sparseUpdate = severalPasses end
end

function SparseLinear:clearState()
   forgetInput(self)
   return Module.clearState(self)
end

-- A narrower type could round the indices that the module remembers.
function SparseLinear:type(tensorType, cache)
   if tensorType then forgetInput(self) end
   return Module.type(self, tensorType, cache)
end
