require 'torch'

---Neural networks: modules, containers and criteria.
---@class nn
nn = {}

nn.THNN = require 'nn.THNN'
require 'nn.utils'
for _, family in ipairs(require 'nn.families') do
   require('nn.' .. family)
end

-- Loading Torch7's nn drew four numbers, and some programs set their seed before they load it.
for _ = 1, 4 do torch.random() end

local extensions = require 'nn.extensions'
local loading = {}

-- An extension class is defined only when asked for, so that a program may bring its own.
setmetatable(nn, {__index = function(_, name)
   local package = extensions[name]
   if package and not loading[package] then
      loading[package] = true
      local loaded, problem = pcall(require, package)
      loading[package] = nil
      if not loaded then error(problem, 0) end
      return rawget(nn, name)
   end
end})

-- Classes live in files by family, yet `require 'nn.Linear'` has to find something.
table.insert(package.loaders, 2, function(path)
   local name = path:match('^nn%.(%u[%w_]*)$')
   if name and (name == 'ErrorMessages' or nn[name]) then
      return function() return true end
   end
end)

---Runs the test suite of this package.
---@param tests? string|string[] names of the tests to run; all by default
---@param seed? number
---@return torch.Tester
function nn.test(tests, seed)
   return require('nn.test')(tests, seed)
end

return nn
