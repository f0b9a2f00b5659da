require 'nn'
local ffi = require 'ffi'
local convolution = require 'rekindle.convolution'
local extension = require 'rekindle.extension'

---@class nn.SparseColumn
---@field teValue torch.Tensor rows x width x frame size
---@field teRowIdx torch.LongTensor which rows of the batch those are

---@class nn.SparseBlocks
---@field nBatchSize integer
---@field taData nn.SparseColumn[]

---One temporal convolution, without bias, over every column of an `nn.SparseBlocks`.
---@class nn.SparseBlockTemporalConvolution: nn.Module
local Sparse, Module = extension.class('SparseBlockTemporalConvolution')

Sparse.reset = convolution.uniformReset(function(self) return self.kW * self.inputFrameSize end)

---@param inputFrameSize integer
---@param outputFrameSize integer
---@param kW integer
---@param dW? integer
---@param isRelax? boolean lets a column narrower than `kW` pass through
function Sparse:__init(inputFrameSize, outputFrameSize, kW, dW, isRelax)
   Module.__init(self)
   self.inputFrameSize, self.outputFrameSize, self.kW, self.dW = inputFrameSize, outputFrameSize, kW, dW or 1
   self.isRelax = isRelax or false
   extension.requireCounts(self, 1, 'inputFrameSize', 'outputFrameSize', 'kW', 'dW')
   convolution.allocate(self, {outputFrameSize, inputFrameSize * kW})
   self:clearState()
   self:reset()
end

local function fail(format, ...)
   error('nn.SparseBlockTemporalConvolution: ' .. format:format(...), 0)
end

local arrayTypes = {}

-- The columns' values as a C array, and how many there are.
local function pointers(self, name, blocks, count)
   local columns, class = type(blocks) == 'table' and blocks.taData, getmetatable(self.weight)
   if type(columns) ~= 'table' then fail('%s must be a table with a list taData', name) end
   if count and #columns ~= count then fail('size mismatch: %s has %d columns, input %d', name, #columns, count) end
   arrayTypes[class] = arrayTypes[class] or ffi.typeof('$[?]', ffi.typeof(self.weight:cdata()))
   local array = arrayTypes[class](#columns)
   for i = 1, #columns do
      local value = type(columns[i]) == 'table' and columns[i].teValue
      if getmetatable(value) ~= class then
         fail('column %d of %s must have a %s as teValue', i, name, self.weight:type())
      end
      array[i - 1] = value:cdata()
   end
   return array, #columns
end

local function checkRowIndices(input)
   for i, column in ipairs(input.taData) do
      local rows, value = column.teRowIdx, column.teValue
      if type(rows) ~= 'userdata' or value:dim() > 0 and rows:nElement() ~= value:size(1) then
         fail('size mismatch: column %d of input must have a teRowIdx with an index for each row', i)
      end
   end
end

-- Gives `self[key]` the input's columns and row indices, and values of its own.
local function results(self, key, input)
   if type(self[key]) ~= 'table' or not self[key].taData then self[key] = {taData = {}} end
   local columns, class = self[key].taData, getmetatable(self.weight)
   for i = #columns, #input.taData + 1, -1 do columns[i] = nil end
   for i, given in ipairs(input.taData) do
      local column = columns[i] or {}
      if getmetatable(column.teValue) ~= class then column.teValue = self.weight.new() end
      column.teRowIdx, columns[i] = given.teRowIdx, column
   end
   self[key].nBatchSize = input.nBatchSize
   return (pointers(self, key, self[key]))
end

function Sparse:updateOutput(input)
   local inputs, count = pointers(self, 'input', input)
   checkRowIndices(input)
   self.weight.THNN.SparseBlockTemporalConvolution_updateOutput(
      inputs, results(self, 'output', input), count, self.weight:cdata(), self.kW, self.dW, self.isRelax or false)
   return self.output
end

function Sparse:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   local inputs, count = pointers(self, 'input', input)
   local gradOutputs = pointers(self, 'gradOutput', gradOutput, count)
   self.weight.THNN.SparseBlockTemporalConvolution_updateGradInput(
      inputs, gradOutputs, results(self, 'gradInput', input), count, self.weight:cdata(), self.kW, self.dW,
      self.isRelax or false)
   return self.gradInput
end

function Sparse:accGradParameters(input, gradOutput, scale)
   local inputs, count = pointers(self, 'input', input)
   local gradOutputs = pointers(self, 'gradOutput', gradOutput, count)
   self.weight.THNN.SparseBlockTemporalConvolution_accGradParameters(
      inputs, gradOutputs, count, self.gradWeight:cdata(), self.kW, self.dW, self.isRelax or false, scale or 1)
end

-- The row indices are the caller's, and stay as they are.
function Sparse:type(tensorType, cache)
   if not tensorType then return Module.type(self) end
   local rowIndices = {}
   for _, key in ipairs{'output', 'gradInput'} do
      for _, column in ipairs(type(self[key]) == 'table' and self[key].taData or {}) do
         rowIndices[column], column.teRowIdx = column.teRowIdx, nil
      end
   end
   Module.type(self, tensorType, cache)
   for column, rows in pairs(rowIndices) do column.teRowIdx = rows end
   return self
end

function Sparse:clearState()
   self.output, self.gradInput = {}, self.gradInput and {}
   return self
end

function Sparse:__tostring__()
   return ('%s(%d -> %d, %d, %d)%s'):format(torch.type(self), self.inputFrameSize, self.outputFrameSize, self.kW,
                                            self.dW, self.isRelax and ' relaxed' or '')
end

return nn
