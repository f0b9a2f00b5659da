-- Functions of each element that tensor methods compute directly.
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

---@class nn.Exp: nn.Module
local Exp = torch.class('nn.Exp', 'nn.Module')

function Exp:updateOutput(input)
   return self.output:exp(input)
end

function Exp:updateGradInput(_, gradOutput)
   return self.gradInput:cmul(self.output, gradOutput)
end

---@class nn.Log: nn.Module
local Log = torch.class('nn.Log', 'nn.Module')

function Log:updateOutput(input)
   return self.output:log(input)
end

function Log:updateGradInput(input, gradOutput)
   return self.gradInput:cdiv(gradOutput, input):resizeAs(input)
end

---@class nn.Power: nn.Module
local Power = torch.class('nn.Power', 'nn.Module')

---@param exponent number
function Power:__init(exponent)
   Module.__init(self)
   self.pow = exponent or support.fail(self, 'needs an exponent')
end

function Power:updateOutput(input)
   return self.output:pow(input, self.pow)
end

function Power:updateGradInput(input, gradOutput)
   return self.gradInput:pow(input, self.pow - 1):cmul(gradOutput):mul(self.pow)
end

---`x / (1 + |x|)`
---@class nn.SoftSign: nn.Module
local SoftSign = torch.class('nn.SoftSign', 'nn.Module')
support.scratch(SoftSign, 'temp', 'tempgrad')

local function softSignDivisor(self, input)
   return support.buffer(self, 'temp', input):abs(input):add(1)
end

function SoftSign:updateOutput(input)
   return self.output:cdiv(input, softSignDivisor(self, input))
end

function SoftSign:updateGradInput(input, gradOutput)
   local divisor = softSignDivisor(self, input)
   return self.gradInput:cdiv(gradOutput, divisor):cdiv(divisor):resizeAs(input)
end

---`x - tanh(x)`
---@class nn.TanhShrink: nn.Module
local TanhShrink = torch.class('nn.TanhShrink', 'nn.Module')

function TanhShrink:__init()
   Module.__init(self)
   self.tanh = nn.Tanh()
end

function TanhShrink:updateOutput(input)
   return self.output:add(input, -1, self.tanh:updateOutput(input))
end

function TanhShrink:updateGradInput(input, gradOutput)
   return self.gradInput:add(gradOutput, -1, self.tanh:updateGradInput(input, gradOutput)):resizeAs(input)
end

local function initConstant(self, constant, inplace)
   Module.__init(self)
   if inplace and inplace ~= true then support.fail(self, 'in-place flag must be boolean') end
   self.constant_scalar, self.inplace = constant, inplace or false
end

---Adds a number, or a vector to each row. In place, the backward pass restores the input.
---@class nn.AddConstant: nn.Module
---@overload fun(constant: number|torch.Tensor, inplace?: boolean): nn.AddConstant
local AddConstant = torch.class('nn.AddConstant', 'nn.Module')
AddConstant.__init = initConstant

local function addend(self, input)
   local constant = self.constant_scalar
   if type(constant) == 'number' then return constant end
   if not torch.isTensor(constant) or constant:nElement() ~= support.rows(self, input):size(2) then
      support.fail(self, 'the constant must be a number, or a vector as long as a row of the input')
   end
   return input:dim() == 2 and constant:contiguous():view(1, -1):expandAs(input) or constant
end

function AddConstant:updateOutput(input)
   if self.inplace then return self.output:set(input:add(addend(self, input))) end
   return self.output:add(input, addend(self, input))
end

function AddConstant:updateGradInput(input, gradOutput)
   if not self.inplace then return support.copy(self.gradInput, gradOutput) end
   input:csub(addend(self, input))
   return self.gradInput:set(gradOutput)
end

---Multiplies by a number. In place, the backward pass restores the input.
---@class nn.MulConstant: nn.Module
local MulConstant = torch.class('nn.MulConstant', 'nn.Module')

---@param constant number
---@param inplace? boolean
function MulConstant:__init(constant, inplace)
   if type(constant) ~= 'number' then support.fail(self, 'the constant must be a number') end
   initConstant(self, constant, inplace)
end

local function scaled(self, result, source)
   if self.inplace then return result:set(source:mul(self.constant_scalar)) end
   return result:mul(source, self.constant_scalar)
end

function MulConstant:updateOutput(input)
   return scaled(self, self.output, input)
end

function MulConstant:updateGradInput(input, gradOutput)
   if not self.gradInput then return end
   if self.inplace then input:div(self.constant_scalar) end
   return scaled(self, self.gradInput, gradOutput)
end
