-- nn on CUDA devices.
require('rekindle.needs')('cunn', 'cutorch')
require 'nn'
require 'cunn.THCUNN'
require 'cunn.DataParallelTable'
require 'cunn.connection_tables'
require('rekindle.extension').addTBCTables()

-- `getParameters` gathers on the host, so that the device never holds a model twice.
for _, name in ipairs{'Float', 'Double', 'Half'} do
   nn.Module._flattenTensorBuffer['torch.' .. require('cutorch.types')[name] .. 'Tensor'] = torch[name .. 'Tensor'].new
end

---@class cunn
cunn = {}

---Runs the package's tests, and raises an error if one fails.
---@param names? string|string[] patterns that select tests
---@param seed? number
---@return torch.Tester
function cunn.test(names, seed)
   return require('torch.tester.folder')('cunn', names, seed)
end

---Torch7's name for `cunn.test`.
---@param names? string|string[]
---@param _printTiming? boolean ignored
---@param _loops? integer ignored
---@param seed? number
---@return torch.Tester
function nn.testcuda(names, _printTiming, _loops, seed) -- luacheck: no unused args
   return cunn.test(names, seed)
end

return cunn
