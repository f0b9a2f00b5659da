local support = require 'nn.support'

---Feeds each module the output of the one before.
---@class nn.Sequential: nn.Container
local Sequential = torch.class('nn.Sequential', 'nn.Container')

local function adoptEnds(self)
   local first, last = self.modules[1], self.modules[#self.modules]
   if first then
      self.gradInput, self.output = first.gradInput, last.output
   else
      self.gradInput, self.output = torch.Tensor(), torch.Tensor()
   end
end

---@return integer
function Sequential:__len()
   return #self.modules
end

---@param module nn.Module
---@return self
function Sequential:add(module)
   if type(module) ~= 'table' then support.fail(self, 'expected a module to add, got %s', torch.type(module)) end
   table.insert(self.modules, module)
   if #self.modules == 1 then self.gradInput = module.gradInput end
   self.output = module.output
   return self
end

---@param module nn.Module
---@param index? integer last by default
function Sequential:insert(module, index)
   local after = #self.modules + 1
   index = index or after
   if index < 1 or index > after then support.fail(self, 'index %d is out of range 1 to %d', index, after) end
   table.insert(self.modules, index, module)
   adoptEnds(self)
end

---@param index? integer last by default
function Sequential:remove(index)
   index = index or #self.modules
   if not self.modules[index] then support.fail(self, 'index out of range: %d of %d', index, #self.modules) end
   table.remove(self.modules, index)
   adoptEnds(self)
end

function Sequential:updateOutput(input)
   local modules = self.modules
   for i = 1, #modules do
      input = self:rethrowErrors(modules[i], i, 'updateOutput', input)
   end
   self.output = input
   return input
end

local function inputOf(modules, index, input)
   if index == 1 then return input end
   return modules[index - 1].output
end

function Sequential:updateGradInput(input, gradient)
   local modules = self.modules
   for i = #modules, 1, -1 do
      gradient = self:rethrowErrors(modules[i], i, 'updateGradInput', inputOf(modules, i, input), gradient)
   end
   self.gradInput = gradient
   return gradient
end

function Sequential:backward(input, gradient, scale)
   local modules = self.modules
   for i = #modules, 1, -1 do
      gradient = self:rethrowErrors(modules[i], i, 'backward', inputOf(modules, i, input), gradient, scale or 1)
      if i > 1 then modules[i].gradInput = gradient end
   end
   self.gradInput = gradient
   return gradient
end

for _, method in ipairs{'accGradParameters', 'accUpdateGradParameters'} do
   Sequential[method] = function(self, input, gradient, factor)
      local modules = self.modules
      for i = #modules, 1, -1 do
         self:rethrowErrors(modules[i], i, method, inputOf(modules, i, input), gradient, factor or 1)
         gradient = modules[i].gradInput
      end
   end
end

function Sequential:__tostring__()
   local chain, entries = {'input'}, {}
   for i, module in ipairs(self.modules) do
      chain[i + 1] = '(' .. i .. ')'
      entries[i] = ('\n  (%d): %s'):format(i, (tostring(module):gsub('\n', '\n  ')))
   end
   return ('nn.Sequential {\n  [%s -> output]%s\n}'):format(table.concat(chain, ' -> '), table.concat(entries))
end
