-- Containers whose modules run side by side.
local join = require 'nn.base.join'
local support = require 'nn.support'

local Container = torch.getmetatable('nn.Container')

local function describeBranches(self)
   local lines = {torch.type(self) .. ' {', '  input'}
   for i, module in ipairs(self.modules) do
      local stem = i < #self.modules and '    |' or '     '
      lines[i + 2] = ('%s`-> (%d): %s'):format(stem, i, (tostring(module):gsub('\n', '\n' .. stem .. '    ')))
   end
   return table.concat(lines, '\n') .. '\n     ... -> output\n}'
end

local function moduleCount(self)
   return #self.modules
end

---@class nn.Routing how a container's arguments reach its branches, and their gradients return
---@field count? fun(self: nn.Container, input: any): integer how many branches run; all by default
---@field input fun(self: nn.Container, index: integer, input: any): any
---@field gradOutput fun(self: nn.Container, index: integer, gradOutput: any, offset: integer): any, integer?
---@field collect fun(self: nn.Container, index: integer, input: any, gradient: any, started: boolean)
---@field ownBackward? boolean whether `backward` calls that of each branch

-- Defines the backward passes of a class, and returns the function that runs its branches forward into a list.
---@param class table
---@param routing nn.Routing
local function route(class, routing)
   local count = routing.count or moduleCount
   local function pass(method, collect)
      return function(self, input, gradOutput, factor)
         local offset, started = 1, false
         for i = 1, count(self, input) do
            local share, width = routing.gradOutput(self, i, gradOutput, offset)
            local gradient = self:rethrowErrors(self.modules[i], i, method, routing.input(self, i, input), share,
                                                factor or 1)
            if collect then collect(self, i, input, gradient, started) end
            offset, started = offset + (width or 0), started or gradient ~= nil
         end
         if collect then return self.gradInput end
      end
   end
   class.updateGradInput = pass('updateGradInput', routing.collect)
   class.accGradParameters = pass('accGradParameters')
   class.accUpdateGradParameters = pass('accUpdateGradParameters')
   class.backward = routing.ownBackward and pass('backward', routing.collect) or nil
   class.__tostring__ = describeBranches

   return function(self, input, outputs)
      for i = 1, count(self, input) do
         outputs[i] = self:rethrowErrors(self.modules[i], i, 'updateOutput', routing.input(self, i, input))
      end
      return outputs
   end
end

local function whole(_, _, value)
   return value
end

local function entry(_, index, list)
   return list[index]
end

local function slot(dimensionField)
   return function(self, index, gradOutput, offset)
      if index == 1 then support.expectGradient(self, gradOutput, self.output:nElement()) end
      local dimension = self[dimensionField]
      local width = self.modules[index].output:size(dimension)
      return gradOutput:narrow(dimension, offset, width), width
   end
end

-- The first gradient is copied at once: a later branch may reuse its memory.
local function accumulate(total, gradient, started)
   if type(gradient) == 'table' then
      total = type(total) == 'table' and total or {}
      for i, item in ipairs(gradient) do total[i] = accumulate(total[i], item, started) end
      for i = #total, #gradient + 1, -1 do total[i] = nil end
      return total
   elseif type(total) ~= 'userdata' then
      return gradient:clone()
   end
   return started and total:add(gradient) or support.copy(total, gradient)
end

local function sumGradients(self, index, input, gradient, started)
   if type(input) == 'table' and gradient and (type(gradient) ~= 'table' or #gradient ~= #input) then
      support.fail(self, 'table size mismatch: the gradInput of module %d does not have %d entries', index, #input)
   end
   if gradient then
      self.gradInput = accumulate(self.gradInput, gradient, started)
   elseif not started and index == #self.modules then
      support.zeros(self, 'gradInput', input)
   end
end

local function listGradient(self, index, _, gradient)
   support.list(self, 'gradInput', #self.modules)[index] = gradient
end

---Gives every module the same input and concatenates their outputs.
---@class nn.Concat: nn.Container
local Concat = torch.class('nn.Concat', 'nn.Container')

---@param dimension integer
function Concat:__init(dimension)
   Container.__init(self)
   self.outputSize = torch.LongStorage()
   self.dimension = dimension
end

local runOnWhole = route(Concat, {input = whole, gradOutput = slot('dimension'), collect = sumGradients,
                                  ownBackward = true})

function Concat:updateOutput(input)
   self.outputSize = join(self, runOnWhole(self, input, {}), self.dimension):size()
   return self.output
end

---A `Concat` that centres smaller outputs, among zeros, in the largest.
---@class nn.DepthConcat: nn.Concat
local DepthConcat = torch.class('nn.DepthConcat', 'nn.Concat')

---The part of the joined tensor that belongs to one piece.
---@param joined torch.Tensor
---@param piece torch.Tensor
---@param offset integer where the piece starts along the joined dimension
---@return torch.Tensor
function DepthConcat:windowNarrow(joined, piece, offset)
   for d = 1, piece:dim() do
      local length = piece:size(d)
      local start = d == self.dimension and offset or math.floor((joined:size(d) - length) / 2) + 1
      joined = joined:narrow(d, start, length)
   end
   return joined
end

route(DepthConcat, {input = whole, collect = sumGradients, ownBackward = true,
   gradOutput = function(self, index, gradOutput, offset)
      if index == 1 then support.expectGradient(self, gradOutput, self.output:nElement()) end
      local piece = self.modules[index].output
      return self:windowNarrow(gradOutput, piece, offset), piece:size(self.dimension)
   end,
})

function DepthConcat:updateOutput(input)
   local pieces = runOnWhole(self, input, {})
   local size, elements = pieces[1]:size(), pieces[1]:nElement()
   for i = 2, #pieces do
      for d = 1, #size do
         local length = pieces[i]:size(d)
         size[d] = d == self.dimension and size[d] + length or math.max(size[d], length)
      end
      elements = elements + pieces[i]:nElement()
   end
   self.outputSize = size
   if self.output:resize(size):nElement() > elements then self.output:zero() end
   local offset = 1
   for _, piece in ipairs(pieces) do
      self:windowNarrow(self.output, piece, offset):copy(piece)
      offset = offset + piece:size(self.dimension)
   end
   return self.output
end

---Gives each module one slice of the input and concatenates their outputs.
---@class nn.Parallel: nn.Container
local Parallel = torch.class('nn.Parallel', 'nn.Container')

---@param inputDimension integer
---@param outputDimension integer
function Parallel:__init(inputDimension, outputDimension)
   Container.__init(self)
   self.inputDimension, self.outputDimension = inputDimension, outputDimension
end

local runOnSlices = route(Parallel, {
   count = function(self, input)
      local count = input:size(self.inputDimension)
      if count > #self.modules then support.fail(self, '%d slices for only %d modules', count, #self.modules) end
      return count
   end,
   input = function(self, index, input) return input:select(self.inputDimension, index) end,
   gradOutput = slot('outputDimension'),
   collect = function(self, index, input, gradient)
      local slice = support.resizeAs(self.gradInput, input):select(self.inputDimension, index)
      if gradient then slice:copy(gradient) else slice:zero() end
   end,
})

function Parallel:updateOutput(input)
   self.totalOutputSize = join(self, runOnSlices(self, input, {}), self.outputDimension):size()
   return self.output
end

---Gives every module the same input and lists their outputs.
---@class nn.ConcatTable: nn.Container
local ConcatTable = torch.class('nn.ConcatTable', 'nn.Container')

function ConcatTable:__init()
   Container.__init(self)
   self.output = {}
end

route(ConcatTable, {input = whole, gradOutput = entry, collect = sumGradients, ownBackward = true})

function ConcatTable:updateOutput(input)
   return runOnWhole(self, input, support.list(self, 'output', #self.modules))
end

---Gives each module its own entry of the input and lists their outputs.
---@class nn.ParallelTable: nn.Container
local ParallelTable = torch.class('nn.ParallelTable', 'nn.Container')

function ParallelTable:__init()
   Container.__init(self)
   self.output, self.gradInput = {}, {}
end

local runOnEntries = route(ParallelTable, {input = entry, gradOutput = entry, collect = listGradient})

function ParallelTable:updateOutput(input)
   return runOnEntries(self, input, support.list(self, 'output', #self.modules))
end

---Applies one module to every entry of the input, cloning it as often as needed.
---@class nn.MapTable: nn.Container
local MapTable = torch.class('nn.MapTable', 'nn.Container')

local function sharedByDefault()
   return {'weight', 'bias', 'gradWeight', 'gradBias'}
end

---@param module? nn.Module
---@param shared? boolean whether the clones share parameters and gradients; true by default
function MapTable:__init(module, shared)
   Container.__init(self)
   self.output, self.gradInput = {}, {}
   self.shared = shared == nil or shared
   self.sharedparams = sharedByDefault()
   self:add(module)
end

function MapTable:add(module)
   if self.module then support.fail(self, 'holds a single module') end
   self.module, self.modules[1] = module, module
   return self
end

function MapTable:_extend(count)
   self.modules[1] = self.module or support.fail(self, 'holds no module')
   for i = #self.modules + 1, count do
      self.modules[i] = self.module:clone(unpack(self.shared and (self.sharedparams or sharedByDefault()) or {}))
   end
   return count
end

---Keeps exactly this many copies of the module.
---@param count integer
function MapTable:resize(count)
   support.list(self, 'modules', self:_extend(count))
end

local runOnEach = route(MapTable, {
   count = function(self, input) return self:_extend(#input) end,
   input = entry,
   gradOutput = entry,
   collect = function(self, index, _, gradient)
      if index == 1 then self.gradInput = {} end
      self.gradInput[index] = gradient
   end,
})

function MapTable:updateOutput(input)
   self.output = runOnEach(self, input, {})
   return self.output
end

-- Clones that share their gradients must step only once between them.
for _, method in ipairs{'zeroGradParameters', 'updateParameters'} do
   MapTable[method] = function(self, ...)
      if self.shared and self.module then return self.module[method](self.module, ...) end
      Container[method](self, ...)
   end
end

function MapTable:clearState()
   support.list(self, 'modules', 1)
   return Container.clearState(self)
end

function MapTable:__tostring__()
   if not self.module then return torch.type(self) .. ' { }' end
   return ('%s {\n  %s\n}'):format(torch.type(self), (tostring(self.module):gsub('\n', '\n        ')))
end
