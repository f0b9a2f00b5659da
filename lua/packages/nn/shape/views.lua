-- Layers whose output views the memory of their input.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

local function setNumInputDims(self, count)
   self.numInputDims = count
   return self
end

-- A class that only changes sizes, so that its gradient is gradOutput with the sizes of the input.
local function reshaper(name)
   local class = torch.class(name, 'nn.Module')
   support.scratch(class, '_input', '_gradOutput')
   function class:updateGradInput(input, gradOutput)
      local gradInput = support.buffer(self, 'gradInput', gradOutput)
      return gradInput:view(support.contiguous(self, '_gradOutput', gradOutput), input:size())
   end
   return class
end

local function viewInput(self, input, ...)
   self.output = self.output or input.new()
   return self.output:view(support.contiguous(self, '_input', input), ...)
end

---Gives the input new sizes, and takes whatever elements are left over for a batch.
---@class nn.View: nn.Module
---@field setNumInputDims fun(self: nn.View, count: integer): nn.View dimensions before that many are the batch
local View = reshaper('nn.View')
View.setNumInputDims = setNumInputDims

---@param ... integer|torch.LongStorage sizes, of which one may be -1 to be inferred
function View:__init(...)
   Module.__init(self)
   self:resetSize(...)
end

---@param ... integer|torch.LongStorage
---@return self
function View:resetSize(...)
   local size, elements, inferred = support.sizes(...), 1, 0
   for _, length in ipairs(size:totable()) do
      if length < -1 then support.fail(self, 'a size must be positive or -1, got %d', length) end
      if length == -1 then inferred = inferred + 1 else elements = elements * length end
   end
   if inferred > 1 then support.fail(self, 'only one size can be -1') end
   self.size, self.numElements = size, elements
   return self
end

function View:updateOutput(input)
   local size, leading, samples = self.size:totable(), input:dim() - (self.numInputDims or math.huge), 1
   for d = 1, leading do samples = samples * input:size(d) end
   local repeats = input:nElement() / samples / self.numElements
   if repeats % 1 ~= 0 then
      support.fail(self, 'input view (%s) and desired view (%s) do not match', support.shape(input),
                   table.concat(size, 'x'))
   end
   for i = 1, #size do
      if size[i] == -1 then size[i], repeats = repeats, 1 end
   end
   if samples * repeats == 1 and leading <= 0 then return viewInput(self, input, unpack(size)) end
   return viewInput(self, input, samples * repeats, unpack(size))
end

function View:__tostring__()
   return ('%s(%s)'):format(torch.type(self), table.concat(self.size:totable(), ', '))
end

---Gives the input, or each sample of a batch, new sizes.
---@class nn.Reshape: nn.Module
local Reshape = reshaper('nn.Reshape')

---@param ... integer|torch.LongStorage|boolean sizes, then optionally whether the input is a batch
function Reshape:__init(...)
   Module.__init(self)
   local arguments = {...}
   if type(arguments[#arguments]) == 'boolean' then self.batchMode = table.remove(arguments) end
   local size = support.sizes(unpack(arguments)):totable()
   self.size, self.batchsize, self.nelement = torch.LongStorage(size), torch.LongStorage{0, unpack(size)}, 1
   for _, length in ipairs(size) do self.nelement = self.nelement * length end
end

function Reshape:updateOutput(input)
   local first, isBatch = input:size(1), self.batchMode
   if isBatch == nil then isBatch = first == 1 or input:nElement() ~= self.nelement end
   self.batchsize[1] = first
   return viewInput(self, input, isBatch and self.batchsize or self.size)
end

function Reshape:__tostring__()
   return ('%s(%s)'):format(torch.type(self), table.concat(self.size:totable(), 'x'))
end

---Turns each sample into a vector.
---@class nn.Collapse: nn.Module
local Collapse = reshaper('nn.Collapse')

---@param nInputDim integer an input with more dimensions is a batch
function Collapse:__init(nInputDim)
   Module.__init(self)
   self.nInputDim = nInputDim
end

function Collapse:updateOutput(input)
   if input:dim() > self.nInputDim then return viewInput(self, input, input:size(1), -1) end
   return viewInput(self, input, -1)
end

---Removes dimensions of size one.
---@class nn.Squeeze: nn.Module
---@field setNumInputDims fun(self: nn.Squeeze, count: integer): nn.Squeeze
local Squeeze = reshaper('nn.Squeeze')
Squeeze.setNumInputDims = setNumInputDims

---@param dim? integer the only one to consider
---@param numInputDims? integer an input with one more dimension is a batch, which stays
function Squeeze:__init(dim, numInputDims)
   Module.__init(self)
   self.dim, self.numInputDims = dim, numInputDims
end

function Squeeze:updateOutput(input)
   local shift = self.numInputDims == input:dim() - 1 and 1 or 0
   for d = self.dim and self.dim + shift or input:dim(), (self.dim or 1) + shift, -1 do
      if input:size(d) == 1 and input:dim() > 1 then input = input:select(d, 1) end
   end
   return self.output:set(input)
end

---Inserts a dimension of size one.
---@class nn.Unsqueeze: nn.Module
---@field setNumInputDims fun(self: nn.Unsqueeze, count: integer): nn.Unsqueeze
local Unsqueeze = reshaper('nn.Unsqueeze')
Unsqueeze.setNumInputDims = setNumInputDims

---@param pos integer
---@param numInputDims? integer dimensions before that many are the batch; by default those of the first input
function Unsqueeze:__init(pos, numInputDims)
   Module.__init(self)
   self.pos, self.numInputDims = pos or support.fail(self, 'needs a position'), numInputDims
end

function Unsqueeze:_getActualPosition(input)
   self.numInputDims = self.numInputDims or input:dim()
   local leading = input:dim() - self.numInputDims
   if leading < 0 then
      support.fail(self, 'expected at least %d dimensions, got size %s', self.numInputDims, support.shape(input))
   end
   return self.pos + leading
end

function Unsqueeze:updateOutput(input)
   return nn.utils.addSingletonDimension(self.output, input, self:_getActualPosition(input))
end

function Unsqueeze:__tostring__()
   return ('%s(dim %d)'):format(torch.type(self), self.pos)
end

---Repeats the input along a new dimension, without copying it.
---@class nn.Replicate: nn.Module
local Replicate = torch.class('nn.Replicate', 'nn.Module')

---@param count integer
---@param dim? integer where the new dimension goes; first by default
---@param ndim? integer an input with more dimensions is a batch
function Replicate:__init(count, dim, ndim)
   Module.__init(self)
   if dim and dim < 1 then support.fail(self, 'the dimension must be positive, got %d', dim) end
   self.nfeatures, self.dim, self.ndim = count, dim or 1, ndim
end

local function replicatedDimension(self, input)
   return (self.dim or 1) + (input:dim() > (self.ndim or math.huge) and 1 or 0)
end

function Replicate:updateOutput(input)
   local dimension = replicatedDimension(self, input)
   local output = nn.utils.addSingletonDimension(self.output, input, dimension)
   local size, stride = output:size(), output:stride()
   size[dimension], stride[dimension] = self.nfeatures, 0
   return output:set(input:storage(), input:storageOffset(), size, stride)
end

function Replicate:updateGradInput(input, gradOutput)
   if gradOutput:nElement() ~= self.nfeatures * input:nElement() then
      support.fail(self, 'size mismatch: a gradOutput of size %s', support.shape(gradOutput))
   end
   local dimension = replicatedDimension(self, input)
   local sizes = input:size():totable()
   table.insert(sizes, dimension, self.nfeatures)
   sizes = torch.LongStorage(sizes)
   if not gradOutput:isSize(sizes) then gradOutput = gradOutput:contiguous():view(sizes) end
   return self.gradInput:sum(gradOutput, dimension):resizeAs(input)
end

---Passes on a contiguous version of its argument, in both directions.
---@class nn.Contiguous: nn.Module
local Contiguous = torch.class('nn.Contiguous', 'nn.Module')
support.scratch(Contiguous, '_input', '_gradOutput')

function Contiguous:updateOutput(input)
   return self.output:set(support.contiguous(self, '_input', input))
end

function Contiguous:updateGradInput(_, gradOutput)
   return self.gradInput:set(support.contiguous(self, '_gradOutput', gradOutput))
end
