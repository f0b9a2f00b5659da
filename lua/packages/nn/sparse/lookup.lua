local support = require 'nn.support'

---A table of embeddings: each index of a vector or matrix becomes that row of `weight`.
---@class nn.LookupTable: nn.Module
local LookupTable, Module = torch.class('nn.LookupTable', 'nn.Module')
LookupTable.__version = 4
support.scratch(LookupTable, '_count', '_input', '_sorted', '_indices')

---@param nIndex integer the number of rows
---@param nOutput integer the length of each
---@param paddingValue? integer an index that gets no gradient
---@param maxNorm? number rows are scaled down to this norm when they are looked up
---@param normType? number 2 by default
function LookupTable:__init(nIndex, nOutput, paddingValue, maxNorm, normType)
   Module.__init(self)
   self.weight, self.gradWeight = torch.Tensor(nIndex, nOutput), torch.zeros(nIndex, nOutput)
   self.paddingValue, self.maxNorm, self.normType = paddingValue or 0, maxNorm or nil, normType or nil
   self:reset()
end

function LookupTable:reset(stdv)
   self.weight:normal(0, stdv or 1)
end

for method, field in pairs{setPadding = 'paddingValue', setMaxNorm = 'maxNorm', setNormType = 'normType'} do
   LookupTable[method] = function(self, value)
      self[field] = value
      return self
   end
end

---Divides each row's gradient by the number of times that the input names it.
---@return self
function LookupTable:scaleGradByFreq()
   self.shouldScaleGradByFreq = true
   return self
end

---Frees `gradWeight`, which leaves only `accUpdateGradParameters` to learn with.
---@return self
function LookupTable:accUpdateOnly()
   self.gradWeight = nil
   return self
end

local hostCounts = torch.IntTensor() -- a device counts in longs

---Supplies the buffers, which a new or old module may lack.
function LookupTable:backCompatibility()
   local indices = support.indexBuffer(self, '_input', self.weight)
   support.buffer(self, '_count', torch.typename(indices) == 'torch.LongTensor' and hostCounts or indices)
   self.shouldScaleGradByFreq = self.shouldScaleGradByFreq or false
end

---@param input torch.Tensor indices, of any type
---@return torch.Tensor indices contiguous and long: the input itself if it is
function LookupTable:makeInputContiguous(input)
   local buffer = support.indexBuffer(self, '_input', self.weight)
   self.copiedInput = getmetatable(input) ~= getmetatable(buffer) or not input:isContiguous()
   return self.copiedInput and support.copy(buffer, input) or input
end

---Scales down the rows that the input names, if their norm is above `maxNorm`.
---@param input torch.Tensor
function LookupTable:renorm(input)
   if not self.maxNorm then return end
   local indices = self:makeInputContiguous(input)
   self.weight.THNN.LookupTable_renorm(indices:cdata(), self.weight:cdata(), self.maxNorm, self.normType or 2)
end

function LookupTable:updateOutput(input)
   local rank = input:dim()
   if rank ~= 1 and rank ~= 2 then
      support.fail(self, 'input must be a vector or matrix, got size %s', support.shape(input))
   end
   self:backCompatibility()
   self:renorm(input)
   local indices = self:makeInputContiguous(input)
   if rank == 1 then return self.output:index(self.weight, 1, indices) end
   self.output:index(self.weight, 1, indices:view(-1))
   return self.output:resize(input:size(1), input:size(2), self.weight:size(2))
end

function LookupTable:updateGradInput(input)
   local gradInput = support.buffer(self, 'gradInput', input)
   if not gradInput:isSameSizeAs(input) then gradInput:resizeAs(input):zero() end
   return gradInput
end

function LookupTable:accGradParameters(input, gradOutput, scale)
   if not self.gradWeight then support.fail(self, 'after accUpdateOnly(), use accUpdateGradParameters') end
   self:backCompatibility()
   local indices = self:makeInputContiguous(input)
   self.gradWeight.THNN.LookupTable_accGradParameters(indices:cdata(), gradOutput:cdata(), self.gradWeight:cdata(),
      self._count:cdata(), nil, nil, self.shouldScaleGradByFreq, self.paddingValue or 0, scale or 1)
end

LookupTable.sharedAccUpdateGradParameters = nn.Linear.sharedAccUpdateGradParameters

function LookupTable:type(tensorType, cache)
   if not tensorType then return Module.type(self) end
   self._count, self._input = nil, nil
   Module.type(self, tensorType, cache)
   self:backCompatibility()
   return self
end
