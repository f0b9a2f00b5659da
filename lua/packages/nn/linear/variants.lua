-- Linear maps of two inputs, and of a chosen part of the outputs.
local state = require 'nn.base.state'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')
local buffer = support.buffer

local function addBias(output, bias)
   return output:add(bias:contiguous():view(1, -1):expandAs(output))
end

---`output[k] = a' * weight[k] * b + bias[k]` for each row of the input `{a, b}`.
---@class nn.Bilinear: nn.Module
local Bilinear = torch.class('nn.Bilinear', 'nn.Module')
support.scratch(Bilinear, 'buff1', 'buff2')
Bilinear.sharedAccUpdateGradParameters = Module.defaultAccUpdateGradParameters

---@param inputSize1 integer
---@param inputSize2 integer
---@param outputSize integer
---@param bias? boolean true by default
function Bilinear:__init(inputSize1, inputSize2, outputSize, bias)
   Module.__init(self)
   for i, size in ipairs{inputSize1 or 0, inputSize2 or 0, outputSize or 0} do
      if type(size) ~= 'number' or size < 1 or size % 1 ~= 0 then
         support.fail(self, 'argument %d must be a positive integer', i)
      end
   end
   self.weight = torch.Tensor(outputSize, inputSize1, inputSize2)
   self.gradWeight = torch.zeros(self.weight:size())
   if bias ~= false then self.bias, self.gradBias = torch.Tensor(outputSize), torch.zeros(outputSize) end
   self.gradInput = {torch.Tensor(), torch.Tensor()}
   self:reset()
end

function Bilinear:reset(stdv)
   local bound = support.uniformBound(stdv, self.weight:size(2))
   for _, parameter in ipairs((self:parameters())) do parameter:uniform(-bound, bound) end
   return self
end

local function bilinearOperands(self, input, gradOutput)
   local a, b = support.pair(self, input)
   local weight = self.weight
   local function expect(name, tensor, width)
      if tensor:dim() ~= 2 or tensor:size(1) ~= a:size(1) or tensor:size(2) ~= width then
         support.fail(self, 'size mismatch: %s must be batch x %d, got %s', name, width, support.shape(tensor))
      end
   end
   expect('the first input', a, weight:size(2))
   expect('the second input', b, weight:size(3))
   if gradOutput then expect('gradOutput', gradOutput, weight:size(1)) end
   return a, b
end

local blockElements = 2 ^ 20

-- Visits the outputs in blocks, each one matrix product, so that the batch x outputs x features buffer stays small.
-- Yields the first output, their number, and their weights stacked into one matrix.
local function outputBlocks(self, a)
   local weight, done = self.weight, 0
   return function()
      local first, count = done + 1, math.min(math.ceil(blockElements / a:nElement()), weight:size(1) - done)
      if count == 0 then return nil end
      done = done + count
      return first, count, weight:narrow(1, first, count):contiguous():view(-1, weight:size(3))
   end
end

-- `weight[k] * b` for every row of b and output k of a block.
local function mapped(self, b, count, stacked)
   return buffer(self, 'buff1', b):resize(b:size(1), stacked:size(1)):mm(b, stacked:t()):view(b:size(1), count, -1)
end

local function acrossOutputs(a, count)
   return nn.utils.addSingletonDimension(a, 2):expand(a:size(1), count, a:size(2))
end

local function acrossFeatures(gradOutput, first, count, a)
   return gradOutput:narrow(2, first, count):unfold(2, 1, 1):expand(a:size(1), count, a:size(2))
end

-- The gradient of the loss with respect to `mapped`, as a matrix.
local function mappedGradient(self, a, gradOutput, first, count)
   local outer = buffer(self, 'buff1', a):cmul(acrossOutputs(a, count), acrossFeatures(gradOutput, first, count, a))
   return outer:view(a:size(1), -1)
end

function Bilinear:updateOutput(input)
   local a, b = bilinearOperands(self, input)
   local output, sums = self.output:resize(a:size(1), self.weight:size(1)), buffer(self, 'buff2', a)
   for first, count, stacked in outputBlocks(self, a) do
      output:narrow(2, first, count):copy(sums:sum(mapped(self, b, count, stacked):cmul(acrossOutputs(a, count)), 3))
   end
   return self.bias and addBias(output, self.bias) or output
end

function Bilinear:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   local a, b = bilinearOperands(self, input, gradOutput)
   local gradInput, sums = support.zeros(self, 'gradInput', input), buffer(self, 'buff2', a)
   for first, count, stacked in outputBlocks(self, a) do
      gradInput[1]:add(sums:sum(mapped(self, b, count, stacked):cmul(acrossFeatures(gradOutput, first, count, a)), 2))
      gradInput[2]:addmm(mappedGradient(self, a, gradOutput, first, count), stacked)
   end
   return gradInput
end

function Bilinear:accGradParameters(input, gradOutput, scale)
   local a, b = bilinearOperands(self, input, gradOutput)
   local sums = buffer(self, 'buff2', a)
   for first, count, stacked in outputBlocks(self, a) do
      sums:resizeAs(stacked):mm(mappedGradient(self, a, gradOutput, first, count):t(), b)
      self.gradWeight:narrow(1, first, count):add(scale or 1, sums)
   end
   if self.bias then self.gradBias:add(scale or 1, sums:sum(gradOutput, 1)) end
end

function Bilinear:__tostring__()
   local size = self.weight:size()
   return ('%s(%dx%d -> %d) %s'):format(torch.type(self), size[2], size[3], size[1],
                                        self.bias and '' or ' without bias')
end

---A linear layer that computes only the outputs chosen with `setPartition`.
---@class nn.PartialLinear: nn.Module
local PartialLinear = torch.class('nn.PartialLinear', 'nn.Module')
support.scratch(PartialLinear, 'buffer', 'addBuffer')

---@param inputSize integer
---@param outputSize integer
---@param bias? boolean true by default
function PartialLinear:__init(inputSize, outputSize, bias)
   Module.__init(self)
   self.inputsize, self.outputsize = inputSize, outputSize
   local operands = nn.ParallelTable():add(nn.Identity()):add(nn.LookupTable(outputSize, inputSize))
   self.network = nn.Sequential():add(operands):add(nn.MM(false, true))
   if bias ~= false then self.bias, self.gradBias = torch.zeros(1, outputSize), torch.zeros(1, outputSize) end
   self.allcolumns = torch.range(1, outputSize)
   self:resetPartition()
end

---@param indices torch.Tensor the outputs to compute, in order
function PartialLinear:setPartition(indices)
   self.partition = indices:typeAs(self.allcolumns)
end

---Goes back to computing every output.
function PartialLinear:resetPartition()
   self.partition = self.allcolumns
end

function PartialLinear:parameters()
   local rows = self.network:get(1):get(2)
   return {rows.weight, self.bias}, {rows.gradWeight, self.gradBias}
end

function PartialLinear:updateOutput(input)
   local output = self.output:set(self.network:updateOutput{input, self.partition})
   if not self.bias then return output end
   buffer(self, 'buffer', input):index(self.bias, 2, self.partition:long())
   return addBias(output, self.buffer)
end

function PartialLinear:updateGradInput(input, gradOutput)
   local gradients = self.network:updateGradInput({input, self.partition}, gradOutput)
   return self.gradInput and self.gradInput:set(gradients[1])
end

local function accumulateBias(self, target, gradOutput, scale)
   if not target then return end
   target:indexAdd(2, self.partition:long(), buffer(self, 'buffer', gradOutput):sum(gradOutput, 1):mul(scale))
end

function PartialLinear:accGradParameters(input, gradOutput, scale)
   self.network:accGradParameters({input, self.partition}, gradOutput, scale)
   accumulateBias(self, self.gradBias, gradOutput, scale or 1)
end

function PartialLinear:accUpdateGradParameters(input, gradOutput, learningRate)
   self.network:accUpdateGradParameters({input, self.partition}, gradOutput, learningRate)
   accumulateBias(self, self.bias, gradOutput, -learningRate)
end

PartialLinear.sharedAccUpdateGradParameters = PartialLinear.accUpdateGradParameters

-- The indices never become half precision, which counts only to 2048.
function PartialLinear:type(tensorType, cache)
   if not (tensorType and tensorType:find('Half')) then return Module.type(self, tensorType, cache) end
   state.withFields(self, {allcolumns = false, partition = false}, Module.type, self, tensorType, cache)
   return self
end

function PartialLinear:__tostring__()
   return ('%s(%d -> %d)%s'):format(torch.type(self), self.inputsize, self.outputsize,
                                    self.bias and '' or ' without bias')
end
