local state = require 'nn.base.state'
local support = require 'nn.support'

---A linear layer whose input is keys and values: `{keys, values}` of one sample, `{{keys...}, {values...}}` of a batch,
---or `{keys, values, sizes}` of a batch that is already joined. `weight` has a row for each key.
---@class nn.IndexLinear: nn.Module
---@field weightDecay number the part of a row that an update takes away, each time that the input names it
---@field running table the keys and gradient rows of each backward pass since `zeroGradParameters`
local IndexLinear, Module = torch.class('nn.IndexLinear', 'nn.Module')
support.scratch(IndexLinear, '_keys', '_values', '_sizes', 'normalizedValues', 'gradWeight', 'gradWeightBuffer',
                'updateKeysBuffer')
-- Only modules that Torch7 saved have anything in these.
support.scratch(IndexLinear, 'keys', 'values', 'sizes', 'cumSumSizes', 'lkeys', 'lvalues', 'updateKeys', 'sizesCache',
                'cumSumSizesCache')

-- A key's largest magnitude, the inverse of that, its rate and its shift.
local stateColumns = 4

local function noPasses()
   return {keys = {}, gradWeight = {}, cumSumSizes = {}, counter = 1}
end

---The parameters start as zeros; `reset` draws them.
---@param inputSize integer
---@param outputSize integer
---@param doGradInput? boolean whether to compute `gradInput`, which is dense
---@param keysOffset? integer is added to each key to give its row
---@param weight? torch.Tensor is used as it is, and decides both sizes
---@param bias? torch.Tensor
---@param normalize? boolean scale each value by the largest that its key has had in training
function IndexLinear:__init(inputSize, outputSize, doGradInput, keysOffset, weight, bias, normalize)
   Module.__init(self)
   self.normalize = normalize and stateColumns or 0
   self.weight = weight or torch.zeros(inputSize, outputSize + self.normalize)
   self.inputSize, self.outputSize = self.weight:size(1), self.weight:size(2) - self.normalize
   local Tensor = self.weight.new
   self.bias, self.gradBias = bias or Tensor(self.outputSize):zero(), Tensor(self.outputSize):zero()
   self.output, self._type = Tensor(), self.weight:type()
   for _, name in ipairs{'gradWeight', 'gradWeightBuffer', 'valuesBuffer', 'normalizedValues'} do
      self[name] = Tensor()
   end
   self.running, self.sizesCache, self.cumSumSizesCache = noPasses(), {}, {}
   self.weightDecay, self.doGradInput, self.offset = 0, doGradInput or false, (keysOffset or 0) - 1
end

function IndexLinear:reset(stdv)
   local bound = support.uniformBound(stdv, self.weight:size(2))
   self.weight:uniform(-bound, bound)
   self.bias:uniform(-bound, bound):mul(1e-6)
   if self.normalize > 0 then self.weight:narrow(2, 1, self.normalize):zero() end
end

---Checks the form of the input, and notes it in `isFlat` and `noBatch`.
---@param input table
---@return torch.Tensor|torch.Tensor[] keys
---@return torch.Tensor|torch.Tensor[] values
---@return (torch.Tensor|integer)? sizes with them, keys and values are single tensors
function IndexLinear:reshapeInput(input)
   if type(input) == 'table' then
      local keys, values, sizes = input[1], input[2], input[3]
      self.isFlat, self.noBatch = sizes ~= nil, sizes == nil and torch.isTensor(keys)
      if torch.isTensor(keys) and torch.isTensor(values) then
         if sizes then return keys, values, sizes end
         return {keys}, {values}
      elseif not sizes and support.isTable(keys) and support.isTable(values) and #keys == #values and #keys > 0 then
         return keys, values
      end
   end
   support.fail(self, 'input must be {keys, values}, {{keys...}, {values...}} or {keys, values, sizes}')
end

local function inTypeOf(buffer, tensor)
   return getmetatable(tensor) == getmetatable(buffer) and tensor or support.copy(buffer, tensor)
end

local function join(buffer, pieces)
   if #pieces == 1 then return inTypeOf(buffer, pieces[1]) end
   if getmetatable(pieces[1]) == getmetatable(buffer) then return buffer:cat(pieces, 1) end
   return support.copy(buffer, pieces[1].new():cat(pieces, 1))
end

local function sizesOf(self, keys, values)
   local sizes = {}
   for i = 1, #keys do
      sizes[i] = keys[i]:nElement()
      if values[i]:nElement() ~= sizes[i] then
         support.fail(self, 'size mismatch: sample %d has %d keys and %d values', i, sizes[i], values[i]:nElement())
      end
   end
   return sizes
end

-- The batch as three vectors that the kernels can take. A backward pass reuses what the forward pass joined.
local function flatInput(self, input, isBackward)
   local keys, values, sizes = self:reshapeInput(input)
   local weight = self.weight
   local keyBuffer, sizeBuffer = support.indexBuffer(self, '_keys', weight), support.indexBuffer(self, '_sizes', weight)
   local valueBuffer = support.buffer(self, '_values', weight)
   if sizes then
      sizes = torch.isTensor(sizes) and sizes or torch.LongTensor{sizes}
      return inTypeOf(keyBuffer, keys), inTypeOf(valueBuffer, values), inTypeOf(sizeBuffer, sizes)
   end
   if isBackward and #keys > 1 and sizeBuffer:nElement() == #keys then return keyBuffer, valueBuffer, sizeBuffer end
   support.copy(sizeBuffer, torch.LongTensor(sizesOf(self, keys, values)))
   return join(keyBuffer, keys), join(valueBuffer, values), sizeBuffer
end

local function backwardInput(self, input)
   local keys, values, sizes = flatInput(self, input, true)
   return keys, self.normalize > 0 and self.normalizedValues or values, sizes
end

function IndexLinear:updateOutput(input)
   local keys, values, sizes = flatInput(self, input)
   self.weight.THNN.IndexLinear_updateOutput(keys:cdata(), self.offset, values:cdata(), sizes:cdata(), nil,
      self.output:cdata(), self.weight:cdata(), self.bias:cdata(), self.normalizedValues:cdata(), self.train and 1 or 0)
   return self.noBatch and self.output:resize(self.output:size(2)) or self.output
end

function IndexLinear:updateGradInput(input, gradOutput)
   self.gradInput = {}
   if not self.doGradInput then return self.gradInput end
   if self.normalize > 0 then support.fail(self, 'updateGradInput is not implemented in max-normalize mode') end
   self:reshapeInput(input)
   local rows, inputSize = support.rows(self, gradOutput), self.weight:size(1)
   local values = rows.new(rows:size(1), inputSize):mm(rows, self.weight:t())
   local keys = support.indexBuffer(self, '_keys', self.weight).new()
   keys = keys:range(-self.offset, inputSize - 1 - self.offset):repeatTensor(rows:size(1), 1)
   if self.isFlat then
      self.gradInput = {keys, values}
   elseif self.noBatch then
      self.gradInput = {keys[1], values[1]}
   else
      self.gradInput = {{}, {}}
      for i = 1, rows:size(1) do self.gradInput[1][i], self.gradInput[2][i] = keys[i], values[i] end
   end
   return self.gradInput
end

function IndexLinear:accGradParameters(input, gradOutput, scale)
   local keys, values, sizes = backwardInput(self, input)
   local running, weight = self.running, self.weight
   local rows = support.buffer(running.gradWeight, running.counter, weight)
   weight.THNN.IndexLinear_accGradParameters(keys:cdata(), self.offset, values:cdata(), sizes:cdata(), nil,
      gradOutput:cdata(), rows:cdata(), self.gradBias:cdata(), weight:cdata(), self.bias:cdata(), nil,
      self.weightDecay or 0, scale or 1)
   support.copy(support.indexBuffer(running.keys, running.counter, weight), keys)
   running.counter = running.counter + 1
end

function IndexLinear:accUpdateGradParameters(input, gradOutput, learningRate)
   local keys, values, sizes = backwardInput(self, input)
   self.weight.THNN.IndexLinear_accUpdateGradParameters(keys:cdata(), self.offset, values:cdata(), sizes:cdata(), nil,
      gradOutput:cdata(), self.weight:cdata(), self.bias:cdata(), self.weightDecay or 0, learningRate or 1)
end

function IndexLinear:updateParameters(learningRate)
   local running, weight = self.running, self.weight
   if running.counter == 1 then return end
   if not learningRate then support.fail(self, 'updateParameters needs a learning rate') end
   local keys, rows = {}, {}
   for pass = 1, running.counter - 1 do keys[pass], rows[pass] = running.keys[pass], running.gradWeight[pass] end
   keys = join(support.indexBuffer(self, 'updateKeysBuffer', weight), keys)
   self.gradWeight = join(self.gradWeightBuffer, rows)
   weight.THNN.IndexLinear_updateParameters(self.gradWeight:cdata(), self.gradBias:cdata(), weight:cdata(),
      self.bias:cdata(), keys:cdata(), nil, self.offset, self.weightDecay or 0, learningRate)
end

function IndexLinear:zeroGradParameters()
   self.gradBias:zero()
   self.running.counter = 1
end

---The weight's gradient is no tensor, so `getParameters` cannot flatten it.
function IndexLinear:parameters()
   return {self.weight, self.bias}, {self.running, self.gradBias}
end

---Also discards the gradients, which grow with the input.
function IndexLinear:clearState()
   self.running = noPasses()
   self:zeroGradParameters()
   return Module.clearState(self)
end

function IndexLinear:type(tensorType, cache)
   if not tensorType then return Module.type(self) end
   local running = self.running
   state.withFields(self, {running = false}, Module.type, self, tensorType, cache) -- its keys must stay long
   nn.utils.recursiveType(running.gradWeight, tensorType, cache)
   for pass, keys in ipairs(running.keys) do
      support.copy(support.indexBuffer(running.keys, pass, self.weight), keys)
   end
   return self
end
