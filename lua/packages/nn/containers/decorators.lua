-- Containers that change how their one module is called.
local state = require 'nn.base.state'
local support = require 'nn.support'

local Decorator = torch.getmetatable('nn.Decorator')

-- Defines the parameter passes of a decorator that rewrites the input and gradOutput of its module.
local function passRewritten(class, rewrite)
   for _, method in ipairs{'accGradParameters', 'accUpdateGradParameters', 'sharedAccUpdateGradParameters'} do
      class[method] = function(self, input, gradOutput, factor)
         input, gradOutput = rewrite(self, input, gradOutput)
         Decorator[method](self, input, gradOutput, factor)
      end
   end
end

---Folds the leading dimensions of the input into the one batch dimension that its module understands.
---@class nn.Bottle: nn.Decorator
local Bottle = torch.class('nn.Bottle', 'nn.Decorator')
support.scratch(Bottle, '_input', '_gradOutput')

---@param module nn.Module
---@param nInputDim? integer dimensions of the module's input, 2 by default
---@param nOutputDim? integer dimensions of its output, as many by default
function Bottle:__init(module, nInputDim, nOutputDim)
   Decorator.__init(self, module)
   self.nInputDim = nInputDim or 2
   self.nOutputDim = nOutputDim or self.nInputDim
   self.dimDelta = self.nInputDim - self.nOutputDim
   -- Torch7 expects these in a saved module.
   self.inShape, self.outShape = torch.zeros(self.nInputDim), torch.zeros(self.nOutputDim)
end

local function fold(self, key, tensor, rank)
   local size = tensor:size():totable()
   return support.contiguous(self, key, tensor):view(-1, unpack(size, #size - rank + 2))
end

local function folded(self, input, gradOutput)
   if input:dim() <= self.nInputDim then return input, gradOutput end
   return fold(self, '_input', input, self.nInputDim),
          gradOutput and fold(self, '_gradOutput', gradOutput, self.nOutputDim)
end

function Bottle:updateOutput(input)
   local output = self.modules[1]:updateOutput((folded(self, input)))
   local leading = input:dim() - self.nInputDim + 1
   if leading <= 1 then return self.output:set(output) end
   if output:dim() ~= self.nOutputDim then
      support.fail(self, 'expected %d output dimensions from the module, got %d', self.nOutputDim, output:dim())
   end
   local size = {unpack(input:size():totable(), 1, leading)}
   size[leading] = -1
   support.append(size, {unpack(output:size():totable(), 2)})
   return self.output:view(output:contiguous(), unpack(size))
end

function Bottle:updateGradInput(input, gradOutput)
   local gradient = self.modules[1]:updateGradInput(folded(self, input, gradOutput))
   self.gradInput = gradient and support.buffer(self, 'gradInput', gradient):view(gradient:contiguous(), input:size())
   return self.gradInput
end

passRewritten(Bottle, folded)

---Keeps its module's type when the network around it is converted.
---@class nn.DontCast: nn.Decorator
local DontCast = torch.class('nn.DontCast', 'nn.Decorator')
support.scratch(DontCast, '_input', '_gradOutput')

local function firstTensorType(value)
   if type(value) ~= 'table' then return torch.isTensor(value) and torch.type(value) or nil end
   for _, item in pairs(value) do
      local found = firstTensorType(item)
      if found then return found end
   end
end

local function castInto(owner, key, source, tensorType)
   if support.isTable(source) then
      local list = support.keysOf(owner, key, source)
      for name, item in pairs(source) do castInto(list, name, item, tensorType) end
   elseif torch.isTensor(source) then
      if torch.type(owner[key]) ~= tensorType then owner[key] = torch.getmetatable(tensorType).new() end
      support.copy(owner[key], source)
   else
      owner[key] = source
   end
   return owner[key]
end

---@param module nn.Module
---@param castin? boolean convert the input to the module's type, and gradInput back
---@param castout? boolean convert the output to the network's type, and gradOutput back; like `castin` by default
---@param moduleType? string found from the module by default
function DontCast:__init(module, castin, castout, moduleType)
   Decorator.__init(self, module)
   if castout == nil then castout = castin end
   self.castin, self.castout, self.moduleType = castin, castout, moduleType
   if (castin or castout) and not moduleType then
      self.moduleType = firstTensorType(module.output) or firstTensorType((module:parameters()))
         or support.fail(self, 'cannot tell the type of the module; give it as argument 4')
   end
end

local function needsCast(self, enabled, value)
   return enabled and firstTensorType(value) ~= self.moduleType
end

local function publish(self, key, enabled, value)
   if enabled then return castInto(self, key, value, firstTensorType(self[key]) or self._type) end
   self[key] = value
   return value
end

local function castArguments(self, input, gradOutput)
   if needsCast(self, self.castout, gradOutput) then
      gradOutput = castInto(self, '_gradOutput', gradOutput, self.moduleType)
   end
   return needsCast(self, self.castin, input) and self._input or input, gradOutput
end

function DontCast:updateOutput(input)
   if needsCast(self, self.castin, input) then input = castInto(self, '_input', input, self.moduleType) end
   return publish(self, 'output', self.castout, self.modules[1]:updateOutput(input))
end

function DontCast:updateGradInput(input, gradOutput)
   local gradient = self.modules[1]:updateGradInput(castArguments(self, input, gradOutput))
   return publish(self, 'gradInput', self.castin, gradient)
end

passRewritten(DontCast, castArguments)

function DontCast:type(tensorType)
   if not tensorType then return self._type end
   if self.castout then castInto(self, 'output', self.output, tensorType) end
   if self.castin then castInto(self, 'gradInput', self.gradInput, tensorType) end
   self._type = tensorType
   return self
end

function DontCast:read(file)
   Decorator.read(self, file)
   self.moduleType = state.loadedType(self.moduleType)
end

---Raises an error as soon as its module produces a NaN, and says where that came from.
---@class nn.NaN: nn.Decorator
local NaN = torch.class('nn.NaN', 'nn.Decorator')

local lastId = 0

---@return integer
function NaN.newId()
   lastId = lastId + 1
   return lastId
end

---@param module nn.Module
---@param id? integer|string names the module in errors; numbered in order by default
function NaN:__init(module, id)
   Decorator.__init(self, module)
   self.id = id or NaN.newId()
end

---@param value? nn.Nested
---@return boolean
function NaN:recursiveIsNaN(value)
   if type(value) ~= 'table' then
      local sum = torch.isTensor(value) and value:sum() or value
      return sum ~= sum
   end
   for _, item in pairs(value) do
      if self:recursiveIsNaN(item) then return true end
   end
   return false
end

local function blame(self, place, value)
   if self:recursiveIsNaN(value) then error(('NaN found in %s of module :\n%s'):format(place, tostring(self)), 0) end
end

function NaN:updateOutput(input)
   if self:recursiveIsNaN(Decorator.updateOutput(self, input)) then
      blame(self, 'input', input)
      blame(self, 'parameters', (self:parameters()))
      blame(self, 'output', self.output)
   end
   return self.output
end

function NaN:updateGradInput(input, gradOutput)
   if self:recursiveIsNaN(Decorator.updateGradInput(self, input, gradOutput)) then
      blame(self, 'gradOutput', gradOutput)
      blame(self, 'gradInput', self.gradInput)
   end
   return self.gradInput
end

function NaN:accGradParameters(input, gradOutput, scale)
   Decorator.accGradParameters(self, input, gradOutput, scale)
   blame(self, 'gradParameters', (select(2, self:parameters())))
end

function NaN:__tostring__()
   return ('%s(%s) @ %s'):format(torch.type(self), self.id, tostring(self.modules[1]))
end

---Prints the time that its module takes.
---@class nn.Profile: nn.Decorator
local Profile = torch.class('nn.Profile', 'nn.Decorator')

---@param module nn.Module
---@param printInterval? integer passes between reports, 100 by default
---@param name? string the module's class by default
function Profile:__init(module, printInterval, name)
   Decorator.__init(self, module)
   self.module, self.timer = module, torch.Timer()
   self.print_interval, self.name = printInterval or 100, name or torch.type(module)
   self.numFwds, self.summedFwdTime, self.numBwds, self.summedBwdTime = 0, 0, 0, 0
end

local function timed(method, direction, countField, timeField)
   Profile[method] = function(self, input, gradOutput)
      self.timer:reset()
      local result = Decorator[method](self, input, gradOutput)
      local passes, seconds = self[countField] + 1, self[timeField] + self.timer:time().real
      if passes >= self.print_interval then
         print(('%s took %.3f seconds for %d %s passes'):format(self.name, seconds, passes, direction))
         passes, seconds = 0, 0
      end
      self[countField], self[timeField] = passes, seconds
      return result
   end
end

timed('updateOutput', 'forward', 'numFwds', 'summedFwdTime')
timed('updateGradInput', 'backward', 'numBwds', 'summedBwdTime')

-- A saved Profile holds a timer, which is written as nothing and read as a new one.
local Timer = torch.getmetatable('torch.Timer')
Timer.__factory = function() return torch.Timer() end
Timer.write = function() end
Timer.read = Timer.write
