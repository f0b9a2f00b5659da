-- Layers that combine the tensors of a list element by element.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

local function combiner(name)
   local class = torch.class(name, 'nn.Module')
   function class:__init()
      Module.__init(self)
      self.gradInput = {}
   end
   return class
end

local function gradientFor(self, input, index)
   return support.buffer(support.list(self, 'gradInput', #input), index, input[index])
end

-- Applies a binary tensor method from left to right, the first step writing straight into the output.
local function fold(self, method, input)
   local output = self.output
   if #input == 0 then support.fail(self, 'input must be a list of tensors') end
   if #input == 1 then return support.copy(output, input[1]) end
   output[method](output, input[1], input[2])
   for i = 3, #input do output[method](output, input[i]) end
   return output
end

---The sum of a list.
---@class nn.CAddTable: nn.Module
local CAddTable = torch.class('nn.CAddTable', 'nn.Module')

---@param inplace? boolean sum into the first tensor, and let all gradients view gradOutput
function CAddTable:__init(inplace)
   Module.__init(self)
   self.inplace, self.gradInput = inplace, {}
end

function CAddTable:updateOutput(input)
   if not self.inplace then return fold(self, 'add', input) end
   local output = self.output:set(input[1])
   for i = 2, #input do output:add(input[i]) end
   return output
end

function CAddTable:updateGradInput(input, gradOutput)
   for i = 1, #input do
      local gradient = gradientFor(self, input, i)
      if self.inplace then gradient:set(gradOutput) else gradient:resizeAs(input[i]):copy(gradOutput) end
   end
   return self.gradInput
end

---The first tensor minus the second.
---@class nn.CSubTable: nn.Module
local CSubTable = combiner('nn.CSubTable')

function CSubTable:updateOutput(input)
   local a, b = support.pair(self, input)
   return self.output:add(a, -1, b)
end

function CSubTable:updateGradInput(input, gradOutput)
   gradientFor(self, input, 1):resizeAs(input[1]):copy(gradOutput)
   gradientFor(self, input, 2):mul(gradOutput, -1):resizeAs(input[2])
   return self.gradInput
end

---The product of a list.
---@class nn.CMulTable: nn.Module
local CMulTable = combiner('nn.CMulTable')
support.scratch(CMulTable, 'tout')

function CMulTable:updateOutput(input)
   return fold(self, 'cmul', input)
end

function CMulTable:updateGradInput(input, gradOutput)
   for i = 1, #input do
      local gradient, product = gradientFor(self, input, i), gradOutput
      for j = 1, #input do
         if j ~= i then product = gradient:cmul(product, input[j]) end
      end
      if #input == 1 then gradient:resizeAs(input[1]):copy(gradOutput) end
      gradient:resizeAs(input[i])
   end
   return self.gradInput
end

CMulTable.updateGradInput_efficient = CMulTable.updateGradInput

---The first tensor divided by the second.
---@class nn.CDivTable: nn.Module
local CDivTable = combiner('nn.CDivTable')

function CDivTable:updateOutput(input)
   return self.output:cdiv(support.pair(self, input))
end

function CDivTable:updateGradInput(input, gradOutput)
   local a, b = input[1], input[2]
   local byNumerator = gradientFor(self, input, 1):cdiv(gradOutput, b):resizeAs(a)
   gradientFor(self, input, 2):cdiv(byNumerator, b):cmul(a):mul(-1):resizeAs(b)
   return self.gradInput
end

-- The gradient goes to the first tensor that holds the extreme value.
local function extreme(name, word, beats)
   local class, winnersField = torch.class(name, 'nn.Module'), word .. 'Idx'
   local buffers = {winnersField, 'mask', word .. 'Vals', 'gradMaxVals'}
   support.scratch(class, 'maskByteTensor', unpack(buffers))

   function class:__init()
      Module.__init(self)
      self.gradInput = {}
      for _, field in ipairs(buffers) do self[field] = torch.Tensor() end
   end

   function class:updateOutput(input)
      local output = support.copy(self.output, input[1])
      local winners = self[winnersField]:resizeAs(output):fill(1)
      local mask = support.maskBuffer(self, 'maskByteTensor', output)
      for i = 2, #input do
         output[beats](mask, input[i], output)
         winners:maskedFill(mask, i)
         output['c' .. word](output, input[i])
      end
      return output
   end

   function class:updateGradInput(input, gradOutput)
      local lost = support.maskBuffer(self, 'maskByteTensor', gradOutput)
      for i = 1, #input do
         gradOutput.ne(lost, self[winnersField], i)
         gradientFor(self, input, i):resizeAs(input[i]):copy(gradOutput):maskedFill(lost, 0)
      end
      return self.gradInput
   end
end

---@class nn.CMaxTable: nn.Module
extreme('nn.CMaxTable', 'max', 'gt')

---@class nn.CMinTable: nn.Module
extreme('nn.CMinTable', 'min', 'lt')

---Turns `{v, {a, b}}` into `{v + a, v + b}`.
---@class nn.CAddTensorTable: nn.Module
local CAddTensorTable = combiner('nn.CAddTensorTable')

function CAddTensorTable:updateOutput(input)
   local common, others = input[1], input[2]
   local output = support.list(self, 'output', #others)
   for i = 1, #others do support.buffer(output, i, common):add(common, others[i]) end
   return output
end

function CAddTensorTable:updateGradInput(input, gradOutput)
   local common, gradInput = input[1], support.list(self, 'gradInput', 2)
   local total, each = support.zeros(gradInput, 1, common), support.list(gradInput, 2, #input[2])
   for i = 1, #input[2] do
      total:add(gradOutput[i])
      support.buffer(each, i, common):resizeAs(input[2][i]):copy(gradOutput[i])
   end
   return gradInput
end

---A weighted sum of experts. The input is `{gates, experts}`, the experts being a list or the slices of a tensor.
---@class nn.MixtureTable: nn.Module
local MixtureTable = torch.class('nn.MixtureTable', 'nn.Module')
support.scratch(MixtureTable, '_expert', '_expert2', '_sum', '_gaterView', '_expertView', '_expertView2')

---@param dim? integer the dimension that counts the experts of a tensor; the last one of the gates by default
function MixtureTable:__init(dim)
   Module.__init(self)
   self.dim, self.gradInput = dim, {}
   -- Torch7 expects these in a saved module.
   self.size, self.size2, self.batchSize, self.backwardSetup = torch.LongStorage(), torch.LongStorage(), 0, false
end

-- Spreads rows of gates over a tensor that has its batch, if any, first and its experts, if any, along `axis`.
local function spreadGates(gates, like, axis)
   local size = torch.LongStorage(like:dim()):fill(1)
   size[1] = gates:size(1)
   if axis then size[axis] = gates:size(2) end
   return gates:contiguous():view(size):expandAs(like)
end

local function unpackMixture(self, input)
   local gates, experts = support.rows(self, input[1]), input[2]
   local axis = self.dim or input[1]:dim()
   local count = type(experts) == 'table' and #experts or experts:size(axis)
   if gates:size(2) ~= count then support.fail(self, '%d gates for %d experts', gates:size(2), count) end
   return gates, experts, axis
end

function MixtureTable:updateOutput(input)
   local gates, experts, axis = unpackMixture(self, input)
   if type(experts) == 'table' then
      self.output:resizeAs(experts[1]):zero()
      for i, expert in ipairs(experts) do self.output:addcmul(expert, spreadGates(gates:select(2, i), expert)) end
      return self.output
   end
   local weighted = support.buffer(self, '_expert', gates):cmul(experts, spreadGates(gates, experts, axis))
   return self.output:sum(weighted, axis):resizeAs(experts:select(axis, 1))
end

function MixtureTable:updateGradInput(input, gradOutput)
   local gates, experts, axis = unpackMixture(self, input)
   local byGates, product = gradientFor(self, input, 1), support.buffer(self, '_expert', gates)
   local batch, count = gates:size(1), gates:size(2)
   if type(experts) == 'table' then
      local byExperts, sum = support.list(self.gradInput, 2, count), support.buffer(self, '_sum', gates)
      byGates:resizeAs(gates)
      for i, expert in ipairs(experts) do
         byGates:select(2, i):copy(sum:sum(product:cmul(expert, gradOutput):view(batch, -1), 2))
         support.buffer(byExperts, i, expert):cmul(spreadGates(gates:select(2, i), expert), gradOutput)
      end
   else
      support.expectGradient(self, gradOutput, experts:nElement() / count)
      local spread = nn.utils.addSingletonDimension(gradOutput, axis):expandAs(experts)
      local expertsFirst = product:cmul(experts, spread):transpose(axis, input[1]:dim())
      byGates:sum(support.contiguous(self, '_expert2', expertsFirst):view(batch, count, -1), 3)
      gradientFor(self, input, 2):cmul(spreadGates(gates, experts, axis), spread)
   end
   byGates:resizeAs(input[1])
   return self.gradInput
end
