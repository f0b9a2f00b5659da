-- The torch package: libtorch, and the parts that are written in Lua.

-- Programs of Torch7's time assume both names.
string.gfind = string.gfind or string.gmatch -- luacheck: ignore 122 142 143
table.unpack = table.unpack or unpack -- luacheck: ignore 122 142 143

require 'paths'
paths.require 'libtorch'

require 'torch.class'
require 'torch.Tensor'
require 'torch.FFInterface'
require 'torch.File'
require 'torch.CmdLine'
require 'torch.Tester'
require 'torch.TestSuite'
require 'torch.safe_pairs'
require 'torch.lua52'

---Chooses what `torch.Tensor` and `torch.Storage` construct.
---@param name string such as 'torch.FloatTensor'
function torch.setdefaulttensortype(name)
   assert(type(name) == 'string', 'string expected')
   local Tensor = torch.getconstructortable(name)
   if not (Tensor and Tensor.storage) then
      error(('<%s> is not a string describing a torch object'):format(name), 2)
   end
   torch.Storage = torch.getconstructortable(torch.typename(Tensor(1):storage()))
   torch.Tensor = Tensor
end

---Points this thread's TH handlers at this Lua state. Call it after moving a state to another thread.
function torch.updatethreadlocals()
   torch.updateerrorhandlers()
   torch.setheaptracking(torch._heaptracking or false)
end

---The folder that holds a Lua package, or without a name the folder that holds `torch`.
---@param name? string
---@return string? folder nil if there is no such package
function torch.packageLuaPath(name)
   local found
   if name then
      found = package.searchpath(name, package.path, '')
   else
      found = torch.packageLuaPath('torch')
   end
   return found and found:match('(.*)/')
end

---Runs a file from a package's folder.
---@param packageName string
---@param file string
function torch.include(packageName, file)
   local folder = torch.packageLuaPath(packageName) or error(('package <%s> not found'):format(packageName), 2)
   dofile(folder .. '/' .. file)
end

---Runs a file named relative to the calling one.
---@param file string
---@param depth? integer further stack levels between here and that caller
local function include(file, depth)
   paths.dofile(file, 3 + (depth or 0))
end
rawset(_G, 'include', include)

---Builds the tables with which `torch.multinomialAlias` draws in constant time.
---@param probabilities torch.Tensor
---@param state? torch.Tensor[] an earlier result to reuse
---@return torch.Tensor[] state
function torch.multinomialAliasSetup(probabilities, state)
   if type(state) ~= 'table' then return {torch.multinomialAliasSetup_(probabilities)} end
   state[1], state[2] = torch.multinomialAliasSetup_(probabilities, state[1], state[2])
   return state
end

---Fills `output` with draws from the distribution that `state` describes.
---@param output torch.Tensor a LongTensor
---@param state torch.Tensor[] from `torch.multinomialAliasSetup`
---@return torch.Tensor output
function torch.multinomialAlias(output, state)
   state[2].multinomialAlias_(output, state[1], state[2])
   return output
end

---Runs the package's tests, and raises an error if one fails.
---@param names? string|string[] patterns that select tests
---@return torch.Tester
function torch.test(names)
   return require('torch.test')(names)
end

torch.setdefaulttensortype('torch.DoubleTensor')
torch.setheaptracking(true)

return torch
