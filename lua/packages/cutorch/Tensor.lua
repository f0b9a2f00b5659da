-- The methods of device tensors that are built from other methods, and conversions such as `:cuda()`.
local equip = require('torch.Tensor').equip
local types = require 'cutorch.types'

local function classOf(name)
   return torch.getmetatable('torch.' .. name .. 'Tensor')
end

---Makes `apply`, `map` or `map2`, which run on copies in host memory.
local function onHost(method, hostType)
   return function(self, ...)
      local arguments = {...}
      for i, argument in ipairs(arguments) do
         if torch.typename(argument) == torch.typename(self) then arguments[i] = argument:type(hostType) end
      end
      local copy = self:type(hostType)
      return self:copy(copy[method](copy, unpack(arguments)))
   end
end

for hostName, name in pairs(types) do
   equip(name)
   for _, method in ipairs{'apply', 'map', 'map2'} do
      rawset(classOf(name), method, onHost(method, 'torch.' .. hostName .. 'Tensor'))
   end

   local method, tensorType = name:gsub('^C', 'c'), 'torch.' .. name .. 'Tensor'
   local function convert(self) return self:type(tensorType) end
   for otherHostName, otherName in pairs(types) do
      rawset(classOf(otherHostName), method, convert)
      rawset(classOf(otherName), method, convert)
   end
end
