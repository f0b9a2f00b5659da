-- The copies of a module that an nn.DataParallelTable keeps, one on each of its devices.

local classes = {}

---@class nn.DataParallelTable.Basic
---@field dpt nn.DataParallelTable
---@field modules? nn.Module[] made on first use; the first is the table's own
local Replicas = torch.class('nn.DataParallelTable.Basic', classes)

-- Checkpoints may name it. Launches do not block, so one thread serves every device.
torch.class('nn.DataParallelTable.Threads', 'nn.DataParallelTable.Basic', classes)

function Replicas:__init(owner)
   self.dpt = owner
end

---Forgets the copies, so that they are made afresh from the first module.
function Replicas:applyChanges()
   self.modules = nil
end

Replicas.close = Replicas.applyChanges

function Replicas:setup()
   if self.modules then return end
   local first, devices = self.dpt.modules[1], self.dpt.gpuAssignments
   if not first then error('nn.DataParallelTable: add a module first', 0) end
   cutorch.withDevice(devices[1], nn.GPU.recursiveModuleDevice, first, devices[1])
   local modules = {first}
   for i = 2, #devices do
      modules[i] = cutorch.withDevice(devices[i], first.clone, first)
      cutorch.withDevice(devices[i], first.zeroGradParameters, modules[i])
   end
   self.modules = modules
end

---Calls a function on each copy, with its device current.
---@param visit fun(module: nn.Module, position: integer): any
---@param count? integer only on so many
---@return any[] results
function Replicas:exec(visit, count)
   self:setup()
   local results = {}
   for i = 1, count or #self.modules do
      results[i] = cutorch.withDevice(self.dpt.gpuAssignments[i], visit, self.modules[i], i)
   end
   return results
end

function Replicas:__write(file)
   file:writeObject{dpt = self.dpt}
end

return classes.Basic
