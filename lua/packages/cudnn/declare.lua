-- A cudnn class is a subclass of the nn class that computes the same.
local support = require 'nn.support'

local function returnSelf(self)
   return self
end

local declare = {}

---@type table<string, table<string, any>> for each class, the fields that nn needs and cudnn's checkpoints lack
declare.defaults = {}

---@param name string without "cudnn."
---@param parentName? string the nn class of that name by default
---@param defaults? table<string, any>
---@return table class
---@return table parent
function declare.class(name, parentName, defaults)
   local class, parent = torch.class('cudnn.' .. name, parentName or 'nn.' .. name)
   declare.defaults[name] = defaults or {}
   for field, value in pairs(defaults or {}) do class[field] = value end
   support.scratch(class, '_input', '_gradOutput')
   -- These pick an algorithm or rebuild descriptors, and there are none.
   for _, method in ipairs{'fastest', 'setMode', 'resetMode', 'resetWeightDescriptors', 'clearDesc'} do
      class[method] = returnSelf
   end
   return class, parent
end

return declare
