-- Learnt offsets and gains.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

local function isExpandable(parameter, like)
   if parameter:dim() ~= like:dim() then return false end
   for d = 1, like:dim() do
      if parameter:size(d) ~= 1 and parameter:size(d) ~= like:size(d) then return false end
   end
   return true
end

-- How a parameter meets a tensor: element for element, along its dimensions of size one, or once for each sample.
-- Returns the parameter with size one wherever it repeats, and the sizes that it repeats to, if it does.
local function layout(self, parameter, like)
   local count, total = parameter:nElement(), like:nElement()
   if count == total then return parameter end
   if isExpandable(parameter, like) then return parameter, like:size() end
   if like:dim() == 0 or like:size(1) * count ~= total then
      support.fail(self, 'size mismatch: a parameter of size %s, an input of size %s', support.shape(parameter),
                   support.shape(like))
   end
   return parameter:contiguous():view(1, count), torch.LongStorage{like:size(1), count}
end

local function spread(self, parameter, like)
   local compact, size = layout(self, parameter, like)
   return size and compact:expand(size) or compact
end

-- Adds to a parameter's gradient the sum of `terms` over the places where the parameter repeats.
local function accumulate(self, gradient, scale, terms)
   local compact, size = layout(self, gradient, terms)
   if size then
      terms = support.contiguous(self, '_terms', terms):view(size)
      local sums = support.list(self, '_sums', #size)
      for d = 1, #size do
         if compact:size(d) ~= size[d] then terms = support.buffer(sums, d, terms):sum(terms, d) end
      end
   end
   gradient:add(scale or 1, terms)
end

-- A class with one parameter, drawn uniformly.
local function learnt(name, parameter, fanIn)
   local class = torch.class(name, 'nn.Module')
   support.scratch(class, '_terms', '_sums', '_repeat', '_sum', '_input', '_output', '_gradInput', '_gradOutput',
                   '_weight', '_gradWeight', '_bias', '_gradBias', '_expand')
   function class:reset(stdv)
      local values = self[parameter]
      local bound = support.uniformBound(stdv, fanIn and fanIn(values) or values:nElement())
      values:uniform(-bound, bound)
   end
   return class
end

local function initSized(parameter, gradient)
   return function(self, ...)
      Module.__init(self)
      self.size = torch.LongStorage(support.sizes(...):totable())
      self[parameter], self[gradient] = torch.Tensor(self.size), torch.zeros(self.size)
      self.output:resize(self.size)
      self:reset()
   end
end

local function passGradient(self, _, gradOutput)
   return self.gradInput and support.copy(self.gradInput, gradOutput)
end

---Adds a bias, which repeats along its dimensions of size one or for each sample.
---@class nn.CAdd: nn.Module
---@overload fun(...: integer|torch.LongStorage): nn.CAdd
local CAdd = learnt('nn.CAdd', 'bias')
CAdd.__init, CAdd.updateGradInput = initSized('bias', 'gradBias'), passGradient

function CAdd:updateOutput(input)
   return self.output:add(input, spread(self, self.bias, input))
end

function CAdd:accGradParameters(input, gradOutput, scale)
   support.expectGradient(self, gradOutput, input:nElement())
   accumulate(self, self.gradBias, scale, gradOutput)
end

---Adds a bias to each sample.
---@class nn.Add: nn.Module
local Add = learnt('nn.Add', 'bias', function(bias) return bias:size(1) end)
Add.updateGradInput = passGradient

---@param inputSize integer|torch.LongStorage
---@param scalar? boolean one bias for all elements
function Add:__init(inputSize, scalar)
   Module.__init(self)
   self.scalar = scalar
   self.bias = torch.Tensor(scalar and 1 or inputSize)
   self.gradBias = torch.zeros(self.bias:size())
   self._ones = torch.ones(1) -- Torch7 expects it in a saved module
   self:reset()
end

function Add:read(file)
   Module.read(self, file)
   -- Torch7 saves a one for each sample of its last batch.
   self._ones = torch.isTensor(self._ones) and self._ones.new{1} or nil
end

function Add:updateOutput(input)
   return self.output:add(input, self.scalar and self.bias[1] or spread(self, self.bias, input))
end

function Add:accGradParameters(input, gradOutput, scale)
   support.expectGradient(self, gradOutput, input:nElement())
   if self.scalar then
      self.gradBias:add((scale or 1) * gradOutput:sum())
   else
      accumulate(self, self.gradBias, scale, gradOutput)
   end
end

---Multiplies by a weight, which repeats along its dimensions of size one or for each sample.
---@class nn.CMul: nn.Module
---@overload fun(...: integer|torch.LongStorage): nn.CMul
local CMul = learnt('nn.CMul', 'weight')
CMul.__init = initSized('weight', 'gradWeight')

function CMul:updateOutput(input)
   return self.output:cmul(input, spread(self, self.weight, input))
end

function CMul:updateGradInput(input, gradOutput)
   support.expectGradient(self, gradOutput, input:nElement())
   return self.gradInput and self.gradInput:cmul(gradOutput, spread(self, self.weight, input)):resizeAs(input)
end

function CMul:accGradParameters(input, gradOutput, scale)
   accumulate(self, self.gradWeight, scale, support.buffer(self, '_repeat', input):cmul(input, gradOutput))
end

---Multiplies by one weight.
---@class nn.Mul: nn.Module
local Mul = learnt('nn.Mul', 'weight')

function Mul:__init()
   Module.__init(self)
   self.weight, self.gradWeight = torch.Tensor(1), torch.zeros(1)
   self:reset()
end

function Mul:updateOutput(input)
   return self.output:mul(input, self.weight[1])
end

function Mul:updateGradInput(input, gradOutput)
   support.expectGradient(self, gradOutput, input:nElement())
   return self.gradInput:mul(gradOutput, self.weight[1]):resizeAs(input)
end

function Mul:accGradParameters(input, gradOutput, scale)
   self.gradWeight:add((scale or 1) * input:dot(gradOutput))
end
