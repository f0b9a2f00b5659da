-- Layers that copy a part or a rearrangement of their input.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

-- A class whose output is a copy of `part(self, input)`, a view, and whose gradient is zero outside that view.
local function extractor(name, part, coversAll)
   local class = torch.class(name, 'nn.Module')
   function class:updateOutput(input)
      return support.copy(self.output, part(self, input))
   end
   function class:updateGradInput(input, gradOutput)
      local gradInput = support.resizeAs(self.gradInput, input)
      part(self, coversAll and gradInput or gradInput:zero()):copy(gradOutput)
      return gradInput
   end
   return class
end

---One slice of the input.
---@class nn.Select: nn.Module
local Select = extractor('nn.Select', function(self, tensor)
   local dimension, index = support.dimension(self, tensor), self.index
   if index < 0 then index = tensor:size(dimension) + index + 1 end
   return tensor:dim() > 1 and tensor:select(dimension, index) or tensor:narrow(1, index, 1)
end)

---@param dimension integer a negative one counts from the end
---@param index integer likewise
function Select:__init(dimension, index)
   Module.__init(self)
   self.dimension, self.index = dimension, index
end

---Consecutive slices of the input, in the input's type.
---@class nn.Narrow: nn.Module
local Narrow = extractor('nn.Narrow', function(self, tensor)
   local dimension, first, length = support.dimension(self, tensor), self.index, self.length
   local available = tensor:size(dimension)
   if length < 0 then length = (available + 1 + length) - first + 1 end
   if first < 0 then first, length = 1, available - length end
   return tensor:narrow(dimension, first, length)
end)

---@param dimension integer a negative one counts from the end
---@param offset integer a negative one keeps all but the last `length` slices
---@param length? integer 1 by default; a negative one gives the last slice, counted from the end
function Narrow:__init(dimension, offset, length)
   Module.__init(self)
   if not (dimension and offset) then support.fail(self, 'needs a dimension and an offset') end
   self.dimension, self.index, self.length = dimension, offset, length or 1
end

for method, result in pairs{updateOutput = 'output', updateGradInput = 'gradInput'} do
   local inModuleType = Narrow[method]
   Narrow[method] = function(self, input, gradOutput)
      support.buffer(self, result, input)
      return inModuleType(self, input, gradOutput)
   end
end

---Swaps pairs of dimensions, in order.
---@class nn.Transpose: nn.Module
local Transpose = extractor('nn.Transpose', function(self, tensor)
   local leading = self.numInputDims and tensor:dim() - self.numInputDims or 0
   for _, swap in ipairs(self.permutations) do tensor = tensor:transpose(leading + swap[1], leading + swap[2]) end
   return tensor
end, true)

---@param ... integer[] pairs of dimensions
function Transpose:__init(...)
   Module.__init(self)
   self.permutations = {...}
end

---@param count integer dimensions before that many are the batch
---@return self
function Transpose:setNumInputDims(count)
   self.numInputDims = count
   return self
end

---Trades planes for resolution: each group of r * r planes becomes one that is r times as high and wide.
---@class nn.PixelShuffle: nn.Module
local PixelShuffle = torch.class('nn.PixelShuffle', 'nn.Module')
support.scratch(PixelShuffle, '_input', '_intermediateShape', '_outShape', '_shuffleIn', '_shuffleOut')

---@param upscaleFactor integer
function PixelShuffle:__init(upscaleFactor)
   Module.__init(self)
   self.upscaleFactor, self.upscaleFactorSquared = upscaleFactor, upscaleFactor ^ 2
end

-- Views contiguous planes with their elements in the order of the output.
local function interleaved(self, planes)
   local factor, rank = self.upscaleFactor, planes:dim()
   return planes:view(-1, factor, factor, planes:size(rank - 1), planes:size(rank)):permute(1, 4, 2, 5, 3)
end

function PixelShuffle:updateOutput(input)
   local size, rank, factor = input:size(), input:dim(), self.upscaleFactor
   if (rank ~= 3 and rank ~= 4) or size[rank - 2] % factor ^ 2 ~= 0 then
      support.fail(self, 'expected images with a multiple of %d planes, got size %s', factor ^ 2, support.shape(input))
   end
   size[rank - 2] = size[rank - 2] / factor ^ 2
   size[rank - 1], size[rank] = size[rank - 1] * factor, size[rank] * factor
   return self.output:resize(size):copy(interleaved(self, support.contiguous(self, '_input', input)))
end

function PixelShuffle:updateGradInput(input, gradOutput)
   interleaved(self, self.gradInput:resizeAs(input)):copy(gradOutput)
   return self.gradInput
end

---Picks slices of a tensor. The input is `{tensor, indices}`.
---@class nn.Index: nn.Module
local Index = torch.class('nn.Index', 'nn.Module')

---@param dimension integer
function Index:__init(dimension)
   Module.__init(self)
   self.dimension, self.gradInput = dimension, {torch.Tensor(), torch.Tensor()}
end

function Index:updateOutput(input)
   local source, indices = support.pair(self, input)
   self.output:index(source, self.dimension, indices)
   return self.output
end

function Index:updateGradInput(input, gradOutput)
   local source, indices, gradInput = input[1], input[2], support.list(self, 'gradInput', 2)
   support.zeros(gradInput, 1, source):indexAdd(self.dimension, indices, gradOutput)
   support.resizeAs(support.buffer(gradInput, 2, source), indices):zero()
   return gradInput
end

---Lists the elements of a tensor where a mask is set. The input is `{tensor, mask}`.
---@class nn.MaskedSelect: nn.Module
local MaskedSelect = torch.class('nn.MaskedSelect', 'nn.Module')
support.scratch(MaskedSelect, '_maskIndices', '_maskIndexBuffer', '_maskIndexBufferCPU', '_gradBuffer', '_gradMask')

function MaskedSelect:__init()
   Module.__init(self)
   -- Torch7 expects these in a saved module.
   self._maskIndices, self._maskIndexBuffer = torch.LongTensor(), torch.LongTensor()
   self._maskIndexBufferCPU, self._gradBuffer, self._gradMask = torch.FloatTensor(), torch.Tensor(), torch.ByteTensor()
end

function MaskedSelect:updateOutput(input)
   self.output:maskedSelect(support.pair(self, input))
   return self.output
end

function MaskedSelect:updateGradInput(input, gradOutput)
   support.expectGradient(self, gradOutput, self.output:nElement())
   local gradInput = support.zeros(self, 'gradInput', input)
   if gradOutput:dim() > 0 then gradInput[1]:maskedCopy(input[2], gradOutput) end
   return gradInput
end

---Inserts constant slices.
---@class nn.Padding: nn.Module
local Padding = torch.class('nn.Padding', 'nn.Module')

---@param dim integer
---@param pad integer how many slices: counted from the start if negative, from the end if positive
---@param nInputDim? integer an input with another number of dimensions is a batch
---@param value? number 0 by default
---@param index? integer 1, the default, pads at the very edge, 2 one slice further in, and so on
function Padding:__init(dim, pad, nInputDim, value, index)
   Module.__init(self)
   self.dim, self.pad, self.nInputDim, self.value, self.index = dim, pad, nInputDim, value or 0, index or 1
   self.outputSize = torch.LongStorage()
end

-- The padded dimension, and how many slices of the input come before the padding, in it and after it.
local function paddingLayout(self, input)
   local dimension = self.dim + (self.nInputDim and self.nInputDim ~= input:dim() and 1 or 0)
   local length = input:size(dimension)
   if self.index < 1 or self.index > length + 1 then
      support.fail(self, 'index %d is out of range for %d slices', self.index, length)
   end
   local before = self.pad > 0 and length - self.index + 1 or self.index - 1
   return dimension, before, math.abs(self.pad), length - before
end

local function copySlices(target, to, source, from, dimension, count)
   if count > 0 then target:narrow(dimension, to, count):copy(source:narrow(dimension, from, count)) end
end

function Padding:updateOutput(input)
   local dimension, before, width, after = paddingLayout(self, input)
   self.outputSize = input:size()
   self.outputSize[dimension] = before + width + after
   local output = self.output:resize(self.outputSize)
   if width > 0 then output:narrow(dimension, before + 1, width):fill(self.value) end
   copySlices(output, 1, input, 1, dimension, before)
   copySlices(output, before + width + 1, input, before + 1, dimension, after)
   return output
end

function Padding:updateGradInput(input, gradOutput)
   local dimension, before, width, after = paddingLayout(self, input)
   support.expectGradient(self, gradOutput, input:nElement() / (before + after) * (before + width + after))
   local gradInput = support.resizeAs(self.gradInput, input)
   copySlices(gradInput, 1, gradOutput, 1, dimension, before)
   copySlices(gradInput, before + 1, gradOutput, before + width + 1, dimension, after)
   return gradInput
end

---Surrounds images with zeros; a negative amount crops.
---@class nn.SpatialZeroPadding: nn.Module
local SpatialZeroPadding = torch.class('nn.SpatialZeroPadding', 'nn.Module')

---@param left integer
---@param right? integer like `left` by default, as are the others
---@param top? integer
---@param bottom? integer
function SpatialZeroPadding:__init(left, right, top, bottom)
   Module.__init(self)
   self.pad_l, self.pad_r, self.pad_t, self.pad_b = left, right or left, top or left, bottom or left
end

-- What input and output have in common, as a part of the output (side 1) or of the input (side -1).
local function commonArea(self, images, side)
   local function trim(tensor, dimension, head, tail)
      head, tail = math.max(side * head, 0), math.max(side * tail, 0)
      return tensor:narrow(dimension, head + 1, tensor:size(dimension) - head - tail)
   end
   local rank = images:dim()
   return trim(trim(images, rank - 1, self.pad_t, self.pad_b), rank, self.pad_l, self.pad_r)
end

function SpatialZeroPadding:updateOutput(input)
   local size, rank = input:size(), input:dim()
   if rank ~= 3 and rank ~= 4 then support.fail(self, 'input must be 3 or 4-dimensional') end
   size[rank - 1], size[rank] = size[rank - 1] + self.pad_t + self.pad_b, size[rank] + self.pad_l + self.pad_r
   if size[rank - 1] < 1 or size[rank] < 1 then support.fail(self, 'input is too small: %s', support.shape(input)) end
   commonArea(self, self.output:resize(size):zero(), 1):copy(commonArea(self, input, -1))
   return self.output
end

function SpatialZeroPadding:updateGradInput(input, gradOutput)
   local gradInput = support.resizeAs(self.gradInput, input)
   if math.min(self.pad_l, self.pad_r, self.pad_t, self.pad_b) < 0 then gradInput:zero() end
   commonArea(self, gradInput, -1):copy(commonArea(self, gradOutput, 1))
   return gradInput
end

function SpatialZeroPadding:__tostring__()
   return ('%s(l=%d, r=%d, t=%d, b=%d)'):format(torch.type(self), self.pad_l, self.pad_r, self.pad_t, self.pad_b)
end
