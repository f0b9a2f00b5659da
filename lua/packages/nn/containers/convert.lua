local support = require 'nn.support'

---Converts the input to the module's type, and from one layout to another. A layout has a letter for each
---dimension: `b` batch, `c` channel, `h` height, `w` width, `f` feature, `t` target.
---@class nn.Convert: nn.Container
local Convert, Container = torch.class('nn.Convert', 'nn.Container')
support.scratch(Convert, '_input', '_gradInput', '__input', '__output', '__gradInput', '__gradOutput')

local function withBatch(layout)
   return layout:find('b') and layout or 'b' .. layout
end

local function sortedLetters(layout)
   local codes = {layout:byte(1, -1)}
   table.sort(codes)
   return string.char(unpack(codes))
end

---@param inputShape? string any layout by default
---@param outputShape? string the same by default
function Convert:__init(inputShape, outputShape)
   Container.__init(self)
   if outputShape and not inputShape then support.fail(self, 'an output layout needs an input layout') end
   local from = withBatch(inputShape or 'b*')
   local to = withBatch(outputShape or from)
   if (from == 'b*') ~= (to == 'b*') then support.fail(self, 'both layouts or neither must be b*') end
   self.inputShape, self.inputBatchDim, self.nInputDim = from, from:find('b'), from == 'b*' and -1 or #from
   self.outputShape, self.outputBatchDim, self.nOutputDim = to, to:find('b'), to == 'b*' and -1 or #to
   self.transposition = sortedLetters(from) == sortedLetters(to)
end

---@param letter string
---@param layout? string that of the input by default
---@param silent? boolean return nil, rather than fail, if the layout lacks the letter
---@return integer?
function Convert:findAxis(letter, layout, silent)
   layout = layout or self.inputShape
   local position = layout:find(letter, 1, true)
   if not (position or silent) then support.fail(self, 'layout %s has no axis %s', layout, letter) end
   return position
end

local function refuse(self)
   support.fail(self, 'cannot convert layout %s to %s', self.inputShape, self.outputShape)
end

---@param layout string the letters of the input, in another order
---@return nn.Module converter
function Convert:transpose(layout)
   local current, swaps = self.inputShape, {}
   for i = 1, #layout do
      local has, wants = current:sub(i, i), layout:sub(i, i)
      if has ~= wants then
         swaps[#swaps + 1] = {self:findAxis(wants, current), i}
         current = current:gsub('.', {[has] = wants, [wants] = has})
      end
   end
   return #swaps > 0 and nn.Transpose(unpack(swaps)) or nn.Identity()
end

---@param input torch.Tensor
---@return nn.Module converter to one row of features for each sample
function Convert:bf(input)
   if self.inputShape == 'bt' then refuse(self) end
   local batch = self.inputBatchDim
   local flatten = nn.Reshape(input:nElement() / input:size(batch), true)
   return batch == 1 and flatten or nn.Sequential():add(nn.Transpose{1, batch}):add(flatten)
end

---@param input torch.Tensor
---@return nn.Module converter to one number for each sample
function Convert:b(input)
   local axis = self:findAxis('t', nil, true) or self:findAxis('f', nil, true)
   if #self.inputShape ~= 2 or not axis or (self.inputShape:find('f') and input:size(axis) > 1) then refuse(self) end
   return nn.Select(axis, 1)
end

---@return nn.Module converter to a column of targets
function Convert:bt()
   if self.inputShape ~= 'b' then refuse(self) end
   return nn.Reshape(1, true)
end

---@return nn.Module converter that changes nothing
function Convert:default()
   return nn.Identity()
end

---Makes the inner module, by the method that is named like the output layout.
---@param input torch.Tensor a batch
function Convert:buildConverter(input)
   local converter
   if self.transposition then
      converter = self:transpose(self.outputShape)
   else
      converter = (self[self.outputShape] or refuse)(self, input)
   end
   self.converter = converter:type(torch.type(self.output))
   self.modules[1] = self.converter
end

local function asBatch(self, tensor, dimension)
   return self.batchMode and tensor or nn.utils.addSingletonDimension(tensor, dimension)
end

local function asGiven(self, tensor, dimension)
   return (self.batchMode or tensor:dim() == 1) and tensor or tensor:select(dimension, 1)
end

local function prepared(self, input)
   return asBatch(self, torch.type(input) == torch.type(self.output) and input or self._input, self.inputBatchDim)
end

function Convert:updateOutput(input)
   if not torch.isTensor(input) then support.fail(self, 'expected a tensor, got %s', torch.type(input)) end
   if torch.type(input) ~= torch.type(self.output) then
      support.copy(support.buffer(self, '_input', self.output), input)
   end
   self.batchMode = input:dim() >= self.nInputDim
   input = prepared(self, input)
   if not self.converter then self:buildConverter(input) end
   self.output = asGiven(self, self.converter:updateOutput(input), self.outputBatchDim)
   return self.output
end

local function runConverter(self, method, input, gradOutput, factor)
   if gradOutput:dim() < self.converter.output:dim() then
      gradOutput = asBatch(self, gradOutput, self.outputBatchDim)
   end
   return self.converter[method](self.converter, prepared(self, input), gradOutput, factor)
end

function Convert:updateGradInput(input, gradOutput)
   self.gradInput = asGiven(self, runConverter(self, 'updateGradInput', input, gradOutput), self.inputBatchDim)
   return self.gradInput
end

for _, method in ipairs{'accGradParameters', 'accUpdateGradParameters'} do
   Convert[method] = function(self, ...) runConverter(self, method, ...) end
end
