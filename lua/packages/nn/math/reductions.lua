-- Layers that reduce one dimension, and products of two inputs.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

local function dropDimension(result, reduced, dimension)
   return result:set(reduced:dim() > 1 and reduced:select(dimension, 1) or reduced)
end

-- Views gradOutput with the dimension that the forward pass reduced.
local function keptDimension(self, input, gradOutput, dimension)
   local size = input:size()
   size[dimension] = 1
   return support.contiguous(self, '_gradOutput', gradOutput):view(size)
end

---@class nn.Sum: nn.Module
local Sum = torch.class('nn.Sum', 'nn.Module')
support.scratch(Sum, '_gradOutput')
Sum._getPositiveDimension = support.dimension

---@param dimension? integer 1 by default; a negative one counts from the end
---@param nInputDims? integer an input with one more dimension is a batch
---@param sizeAverage? boolean take the mean
---@param squeeze? boolean false keeps the dimension, with size one
function Sum:__init(dimension, nInputDims, sizeAverage, squeeze)
   Module.__init(self)
   if squeeze and squeeze ~= true then support.fail(self, 'squeeze must be true or false') end
   self.dimension, self.nInputDims = dimension or 1, nInputDims
   self.sizeAverage, self.squeeze = sizeAverage or false, squeeze ~= false
end

function Sum:updateOutput(input)
   local dimension, output = self:_getPositiveDimension(input), support.buffer(self, 'output', input)
   if self.sizeAverage then output:mean(input, dimension) else output:sum(input, dimension) end
   return self.squeeze == false and output or dropDimension(output, output, dimension)
end

function Sum:updateGradInput(input, gradOutput)
   local dimension = self:_getPositiveDimension(input)
   local spread = keptDimension(self, input, gradOutput, dimension):expandAs(input)
   if self.sizeAverage then return self.gradInput:div(spread, input:size(dimension)) end
   return support.copy(self.gradInput, spread)
end

---@class nn.Mean: nn.Sum
local Mean = torch.class('nn.Mean', 'nn.Sum')

---@param dimension? integer
---@param nInputDims? integer
function Mean:__init(dimension, nInputDims)
   Sum.__init(self, dimension, nInputDims, true)
end

-- The earliest versions of Mean had a body of their own, and saved no flag.
function Mean:read(file)
   Sum.read(self, file)
   self.sizeAverage = true
end

local function extreme(name, method)
   local class = torch.class(name, 'nn.Module')
   support.scratch(class, '_output', '_indices', '_gradOutput')
   class._getPositiveDimension = support.dimension

   function class:__init(dimension, nInputDims)
      Module.__init(self)
      self.dimension, self.nInputDims = dimension or 1, nInputDims
   end

   function class:updateOutput(input)
      local dimension, values = self:_getPositiveDimension(input), support.buffer(self, '_output', self.output)
      torch[method](values, support.indexBuffer(self, '_indices', values), input, dimension)
      return dropDimension(self.output, values, dimension)
   end

   function class:updateGradInput(input, gradOutput)
      local dimension = self:_getPositiveDimension(input)
      local gradInput = self.gradInput:resizeAs(input):zero()
      return gradInput:scatter(dimension, self._indices, keptDimension(self, input, gradOutput, dimension))
   end
end

---@class nn.Max: nn.Module
---@overload fun(dimension?: integer, nInputDims?: integer): nn.Max
extreme('nn.Max', 'max')

---@class nn.Min: nn.Module
---@overload fun(dimension?: integer, nInputDims?: integer): nn.Min
extreme('nn.Min', 'min')

local function transposed(matrices, wanted)
   if not wanted then return matrices end
   return matrices:transpose(matrices:dim() - 1, matrices:dim())
end

-- Multiplies two matrices, or two batches of them.
local function multiply(self, result, a, b)
   local rank = a:dim()
   if (rank ~= 2 and rank ~= 3) or b:dim() ~= rank or a:size(rank) ~= b:size(rank - 1)
      or (rank == 3 and a:size(1) ~= b:size(1)) then
      support.fail(self, 'size mismatch: cannot multiply %s by %s', support.shape(a), support.shape(b))
   end
   if rank == 2 then return result:resize(a:size(1), b:size(2)):mm(a, b) end
   return result:resize(a:size(1), a:size(2), b:size(3)):bmm(a, b)
end

-- The gradients of the product of `a` and `b`, each of which the forward pass may have transposed.
local function productGradients(self, a, transA, b, transB, gradOutput)
   local gradInput = support.list(self, 'gradInput', 2)
   local byA, byB = support.buffer(gradInput, 1, a), support.buffer(gradInput, 2, b)
   if transA then
      multiply(self, byA, transposed(b, transB), transposed(gradOutput, true))
   else
      multiply(self, byA, gradOutput, transposed(b, not transB))
   end
   if transB then
      multiply(self, byB, transposed(gradOutput, true), transposed(a, transA))
   else
      multiply(self, byB, transposed(a, not transA), gradOutput)
   end
   return gradInput
end

---The product of two matrices, or of two batches of them.
---@class nn.MM: nn.Module
local MM = torch.class('nn.MM', 'nn.Module')

---@param transA? boolean transpose the first
---@param transB? boolean transpose the second
function MM:__init(transA, transB)
   Module.__init(self)
   self.transA, self.transB = transA or false, transB or false
   self.gradInput = {torch.Tensor(), torch.Tensor()}
end

function MM:updateOutput(input)
   local a, b = support.pair(self, input)
   return multiply(self, self.output, transposed(a, self.transA), transposed(b, self.transB))
end

function MM:updateGradInput(input, gradOutput)
   return productGradients(self, input[1], self.transA, input[2], self.transB, gradOutput)
end

---The product of a matrix and a vector, or of a batch of each.
---@class nn.MV: nn.Module
local MV = torch.class('nn.MV', 'nn.Module')

---@param trans? boolean transpose the matrix
function MV:__init(trans)
   Module.__init(self)
   if trans and trans ~= true then support.fail(self, 'the argument must be a boolean') end
   self.trans, self.gradInput = trans or false, {torch.Tensor(), torch.Tensor()}
end

local function columns(vectors)
   return vectors:unfold(vectors:dim(), 1, 1)
end

function MV:updateOutput(input)
   local matrix, vector = support.pair(self, input)
   local product = multiply(self, self.output, transposed(matrix, self.trans), columns(vector))
   return dropDimension(product, product, product:dim())
end

function MV:updateGradInput(input, gradOutput)
   local gradInput = productGradients(self, input[1], self.trans, columns(input[2]), false, columns(gradOutput))
   gradInput[2]:resizeAs(input[2])
   return gradInput
end
