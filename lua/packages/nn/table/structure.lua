-- Layers that take tables apart, put them together or rearrange them.
local ffi = require 'ffi'
local join = require 'nn.base.join'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

-- A class whose results hold its arguments' tensors. It lets go of them before `type`, which would convert them.
local function rearranger(name, extend)
   local class = torch.class(name, 'nn.Module')
   support.borrows(class)
   function class:__init()
      Module.__init(self)
      self.output, self.gradInput = {}, {}
      if extend then extend(self) end
   end
   function class:type(tensorType, cache)
      if tensorType then self.output, self.gradInput = {}, {} end
      return Module.type(self, tensorType, cache)
   end
   return class
end

local function expectTable(self, input)
   if type(input) ~= 'table' then support.fail(self, 'input must be a table, got %s', torch.type(input)) end
   return input
end

---Concatenates a list of tensors.
---@class nn.JoinTable: nn.Module
---@field followInput? boolean the output takes the type of the first piece rather than that of the module
local JoinTable = torch.class('nn.JoinTable', 'nn.Module')

---@param dimension integer a negative one counts from the end
---@param nInputDims? integer pieces with one more dimension are batches
function JoinTable:__init(dimension, nInputDims)
   Module.__init(self)
   self.dimension, self.nInputDims = dimension, nInputDims
   self.size, self.gradInput = torch.LongStorage(), {}
end

function JoinTable:_getPositiveDimension(input)
   local first = expectTable(self, input)[1]
   if not torch.isTensor(first) then support.fail(self, 'piece 1 must be a tensor, got %s', torch.type(first)) end
   if self.dimension < 0 then return first:dim() + self.dimension + 1 end
   return self.nInputDims == first:dim() - 1 and self.dimension + 1 or self.dimension
end

function JoinTable:updateOutput(input)
   local dimension = self:_getPositiveDimension(input)
   if self.followInput then support.buffer(self, 'output', input[1]) end
   self.size = join(self, input, dimension):size()
   return self.output
end

local arrayTypes = {}

-- One call shares the pieces among threads. It serves floating-point pieces of the gradient's own type.
local function splitAtOnce(gradOutput, pieces, dimension)
   local class, split = getmetatable(gradOutput), gradOutput.THNN and gradOutput.THNN.JoinTable_updateGradInput
   if not split then return false end
   arrayTypes[class] = arrayTypes[class] or ffi.typeof('$[?]', ffi.typeof(gradOutput:cdata()))
   local array = arrayTypes[class](#pieces)
   for i = 1, #pieces do
      if getmetatable(pieces[i]) ~= class then return false end
      array[i - 1] = pieces[i]:cdata()
   end
   split(gradOutput:cdata(), array, #pieces, dimension - 1)
   return true
end

function JoinTable:updateGradInput(input, gradOutput)
   local dimension, offset = self:_getPositiveDimension(input), 1
   local gradInput, length = support.list(self, 'gradInput', #input), gradOutput:size(dimension)
   local slab = gradOutput:nElement() / length
   for i = 1, #input do
      local piece = input[i]
      local width = piece:size(dimension)
      local left = length - (offset + width - 1)
      if piece:nElement() ~= slab * width or left < 0 or (i == #input and left > 0) then
         support.fail(self, 'size mismatch: piece %d, of size %s, does not fit a gradOutput of size %s', i,
                      support.shape(piece), support.shape(gradOutput))
      end
      support.buffer(gradInput, i, piece):resizeAs(piece)
      offset = offset + width
   end
   if splitAtOnce(gradOutput, gradInput, dimension) then return gradInput end
   offset = 1
   for _, piece in ipairs(gradInput) do
      piece:copy(gradOutput:narrow(dimension, offset, piece:size(dimension)))
      offset = offset + piece:size(dimension)
   end
   return gradInput
end

---Lists the slices of a tensor.
---@class nn.SplitTable: nn.Module
local SplitTable = torch.class('nn.SplitTable', 'nn.Module')
SplitTable._getPositiveDimension = support.dimension

---@param dimension integer a negative one counts from the end
---@param nInputDims? integer an input with one more dimension is a batch
function SplitTable:__init(dimension, nInputDims)
   Module.__init(self)
   self.dimension, self.nInputDims = dimension, nInputDims
end

function SplitTable:updateOutput(input)
   local dimension, slices = self:_getPositiveDimension(input), {}
   for i = 1, input:size(dimension) do slices[i] = input:select(dimension, i) end
   self.output = slices
   return slices
end

function SplitTable:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   local dimension, gradInput = self:_getPositiveDimension(input), support.resizeAs(self.gradInput, input)
   for i = 1, input:size(dimension) do gradInput:select(dimension, i):copy(gradOutput[i]) end
   return gradInput
end

---One entry of a table.
---@class nn.SelectTable: nn.Module
local SelectTable = rearranger('nn.SelectTable')

---@param index integer|string a negative one counts from the end
function SelectTable:__init(index)
   Module.__init(self)
   self.index, self.gradInput = index, {}
end

local function selectedKey(self, input)
   local key = self.index
   if type(key) == 'number' and key < 0 then key = #input + key + 1 end
   if not input[key] then support.fail(self, 'index %s does not exist in the input table', self.index) end
   return key
end

function SelectTable:updateOutput(input)
   self.output = input[selectedKey(self, input)]
   return self.output
end

function SelectTable:updateGradInput(input, gradOutput)
   local selected, gradInput = selectedKey(self, input), support.keysOf(self, 'gradInput', input)
   for key, item in pairs(input) do
      if key ~= selected or type(item) == 'table' then support.zeros(gradInput, key, item) end
   end
   if type(gradOutput) == 'table' then
      nn.utils.recursiveCopy(gradInput[selected], gradOutput)
   else
      support.copy(support.buffer(gradInput, selected, input[selected]), gradOutput)
   end
   return gradInput
end

function SelectTable:__tostring__()
   return ('%s(%s)'):format(torch.type(self), self.index)
end

---Consecutive entries of a list.
---@class nn.NarrowTable: nn.Module
local NarrowTable = rearranger('nn.NarrowTable')

---@param offset integer
---@param length? integer 1 by default
function NarrowTable:__init(offset, length)
   Module.__init(self)
   self.offset, self.length = offset or support.fail(self, 'needs an offset'), length or 1
   self.output, self.gradInput = {}, {}
end

function NarrowTable:updateOutput(input)
   local length = math.max(math.min(self.length, #input - math.max(self.offset, 1) + 1), 0)
   local output = support.list(self, 'output', length)
   for i = 1, length do output[i] = input[self.offset + i - 1] end
   return output
end

function NarrowTable:updateGradInput(input, gradOutput)
   local gradInput = support.list(self, 'gradInput', #input)
   for i = 1, #input do
      local position = i - self.offset + 1
      if position >= 1 and position <= self.length then
         gradInput[i] = gradOutput[position]
      else
         support.zeros(gradInput, i, input[i])
      end
   end
   return gradInput
end

---Lists the tensors of nested lists, depth first.
---@class nn.FlattenTable: nn.Module
local FlattenTable = rearranger('nn.FlattenTable', function(self) self.input_map = {} end)
support.scratch(FlattenTable, 'input_map')

local function mapLeaves(value, transform)
   if not support.isTable(value) then return transform(value) end
   local mapped = {}
   for i = 1, #value do mapped[i] = mapLeaves(value[i], transform) end
   return mapped
end

local function isFlattened(value, positions, leaves)
   if type(positions) ~= 'table' then return positions ~= nil and rawequal(leaves[positions], value) end
   if not support.isTable(value) or #value ~= #positions then return false end
   for i = 1, #value do
      if not isFlattened(value[i], positions[i], leaves) then return false end
   end
   return true
end

function FlattenTable:updateOutput(input)
   if isFlattened(input, self.input_map, self.output) then return self.output end
   local leaves = {}
   self.input_map = mapLeaves(expectTable(self, input), function(leaf)
      leaves[#leaves + 1] = leaf
      return #leaves
   end)
   self.output = leaves
   return leaves
end

function FlattenTable:updateGradInput(input, gradOutput)
   if #self.input_map == 0 then self:updateOutput(input) end
   self.gradInput = mapLeaves(self.input_map, function(position) return gradOutput[position] end)
   return self.gradInput
end

---Transposes a list of lists.
---@class nn.ZipTable: nn.Module
local ZipTable = rearranger('nn.ZipTable')

local function zip(rows)
   local columns = {}
   for i, row in ipairs(rows) do
      for j, item in ipairs(row) do
         columns[j] = columns[j] or {}
         columns[j][i] = item
      end
   end
   return columns
end

function ZipTable:updateOutput(input)
   self.output = zip(input)
   return self.output
end

function ZipTable:updateGradInput(_, gradOutput)
   self.gradInput = zip(gradOutput)
   return self.gradInput
end

---Turns `{v, {a, b}}` into `{{v, a}, {v, b}}`.
---@class nn.ZipTableOneToMany: nn.Module
local ZipTableOneToMany = rearranger('nn.ZipTableOneToMany', function(self) self.gradInputEl = torch.Tensor() end)
support.scratch(ZipTableOneToMany, 'gradInputEl')

function ZipTableOneToMany:updateOutput(input)
   if #expectTable(self, input) ~= 2 then support.fail(self, 'input must be a tensor and a list') end
   self.output = {}
   for i, item in ipairs(input[2]) do self.output[i] = {input[1], item} end
   return self.output
end

function ZipTableOneToMany:updateGradInput(input, gradOutput)
   local total, columns = support.zeros(self, 'gradInputEl', input[1]), zip(gradOutput)
   for _, gradient in ipairs(columns[1] or {}) do nn.utils.recursiveAdd(total, gradient) end
   self.gradInput = {total, columns[2] or {}}
   return self.gradInput
end

---A criterion as a module: the input is `{prediction, target}` and the output the loss.
---@class nn.CriterionTable: nn.Module
local CriterionTable = torch.class('nn.CriterionTable', 'nn.Module')

---@param criterion nn.Criterion
function CriterionTable:__init(criterion)
   Module.__init(self)
   self.criterion, self.gradInput = criterion, {criterion.gradInput}
end

function CriterionTable:updateOutput(input)
   self.output = self.criterion:updateOutput(unpack(input))
   return self.output
end

function CriterionTable:updateGradInput(input)
   support.list(self, 'gradInput', 1)[1] = self.criterion:updateGradInput(unpack(input))
   return self.gradInput
end
