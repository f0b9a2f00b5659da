local support = require 'nn.support'

---A module made of the modules in a list.
---@class nn.Container: nn.Module
---@field modules nn.Module[]
local Container, Module = torch.class('nn.Container', 'nn.Module')
support.borrows(Container)

function Container:__init(...)
   Module.__init(self, ...)
   self.modules = {}
end

---@param module nn.Module
---@return self
function Container:add(module)
   self.modules[#self.modules + 1] = module
   return self
end

---@param index integer
---@return nn.Module?
function Container:get(index)
   return self.modules[index]
end

---@return integer
function Container:size()
   return #self.modules
end

-- Only the innermost container still sees the frames that failed.
local function withTraceback(problem)
   if type(problem) ~= 'string' or problem:find('\nstack traceback:', 1, true) then return problem end
   return debug.traceback(problem, 2)
end

---Calls a method of a child, and adds the child's position to any error that it raises.
---@param module nn.Module
---@param index integer
---@param method string
---@param ... any
---@return any
function Container:rethrowErrors(module, index, method, ...)
   local ok, result = xpcall(module[method], withTraceback, module, ...)
   if ok then return result end
   if type(result) == 'string' then
      result = ('\nIn %d module of %s:\n%s'):format(index, torch.type(self), (result:gsub('^\n', '')))
   end
   error(result, 0)
end

---@param callback fun(module: nn.Module) is called on each direct child
function Container:applyToModules(callback)
   for _, module in ipairs(self.modules) do
      callback(module)
   end
end

function Container:zeroGradParameters()
   self:applyToModules(function(module) module:zeroGradParameters() end)
end

---@param learningRate number
function Container:updateParameters(learningRate)
   self:applyToModules(function(child) child:updateParameters(learningRate) end)
end

---@param stdv? number
function Container:reset(stdv)
   self:applyToModules(function(child) child:reset(stdv) end)
end

for _, mode in ipairs{'training', 'evaluate'} do
   Container[mode] = function(self)
      self:applyToModules(function(child) child[mode](child) end)
      Module[mode](self)
   end
end

---@return torch.Tensor[] parameters
---@return torch.Tensor[] gradients
function Container:parameters()
   local parameters, gradients = {}, {}
   for _, child in ipairs(self.modules) do
      local own, ownGradients = child:parameters()
      support.append(parameters, own)
      support.append(gradients, own and ownGradients)
   end
   return parameters, gradients
end

---Wraps one module, and by default passes every call on to it.
---@class nn.Decorator: nn.Container
local Decorator = torch.class('nn.Decorator', 'nn.Container')

---@param module nn.Module
function Decorator:__init(module)
   Container.__init(self)
   self.modules[1] = module
end

local delegated = {}

function delegated:updateOutput(input)
   self.output = self.modules[1]:updateOutput(input)
   return self.output
end

function delegated:updateGradInput(input, gradOutput)
   self.gradInput = self.modules[1]:updateGradInput(input, gradOutput)
   return self.gradInput
end

for _, method in ipairs{'accGradParameters', 'accUpdateGradParameters', 'sharedAccUpdateGradParameters'} do
   delegated[method] = function(self, input, gradOutput, factor)
      local inner = self.modules[1]
      inner[method](inner, input, gradOutput, factor)
   end
end

function delegated:__tostring__()
   return torch.type(self) .. ' @ ' .. tostring(self.modules[1])
end

---Gives a class with some other parent the methods of a decorator.
---@param class table
function Decorator.decorate(class)
   for name, method in pairs(delegated) do
      class[name] = method
   end
end

Decorator.decorate(Decorator)
