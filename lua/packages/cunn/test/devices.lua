-- Modules on several devices. With one device, it plays every part.
local nested = require 'nn.test.support.nested'

return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local last = cutorch.getDeviceCount()
   local function cuda(value) return nested.map(value, function(tensor) return tensor:cudaDouble() end) end

   local function network()
      local first = nn.Linear(4, 3)
      return nn.Sequential():add(nn.ParallelTable():add(first):add(first:clone('weight', 'gradWeight')))
         :add(nn.CMulTable()):add(nn.Tanh()):add(nn.ConcatTable():add(nn.Linear(3, 2)):add(nn.Identity()))
   end

   local function trainsAlike(model, reference, rows)
      for _ = 1, 2 do
         local input = {torch.randn(rows, 4), torch.randn(rows, 4)}
         local gradOutput = {torch.randn(rows, 2), torch.randn(rows, 3)}
         model:zeroGradParameters()
         reference:zeroGradParameters()
         for _ = 1, 2 do
            check.close(model:forward(cuda(input)), reference:forward(input))
            check.close(model:backward(cuda(input), cuda(gradOutput), 0.5), reference:backward(input, gradOutput, 0.5))
         end
         model:updateParameters(0.1)
         reference:updateParameters(0.1)
         check.close({model:parameters()}, {reference:parameters()})
      end
   end

   local function parallel(reference, flat, devices)
      return nn.DataParallelTable(1, flat):add(reference:clone(), devices or {1, last, last}):cudaDouble()
   end

   function suite.DataParallelTable()
      for _, flat in ipairs{false, true} do
         local reference = network()
         local model = parallel(reference, flat):threads(function() end)
         for _, rows in ipairs{7, 2, 3} do trainsAlike(model, reference, rows) end
         trainsAlike(model:clearState():clone(), reference, 4)
      end
   end

   function suite.DataParallelTableOnOtherStreams()
      local reference = network()
      local model = parallel(reference, true)
      cutorch.reserveStreams(1)
      cutorch.setStream(1)
      local ok, problem = pcall(trainsAlike, model, reference, 5)
      cutorch.setDefaultStream()
      tester:assert(ok, problem)
   end

   function suite.DataParallelTableFollowsItsParameters()
      local reference, input = network(), {torch.randn(3, 4), torch.randn(3, 4)}
      local model = nn.Sequential():add(parallel(reference, true))
      model:forward(cuda(input))
      for _, net in ipairs{model, reference} do net:getParameters():mul(2) end
      check.close(model:forward(cuda(input)), reference:forward(input))
      model:replace(function(module) return torch.type(module) == 'nn.Tanh' and nn.Identity() or module end)
      reference.modules[3] = nn.Identity()
      trainsAlike(model, reference, 6)
   end

   function suite.DataParallelTableLoadsOntoFewerDevices()
      local reference = network()
      local model = parallel(reference)
      model.gpuAssignments = {1, last + 1}
      local saved = torch.serialize(model)
      check.fails(function() torch.deserialize(saved) end, 'deserializeNGPUs')
      nn.DataParallelTable.deserializeNGPUs = 1
      local loaded = torch.deserialize(saved)
      nn.DataParallelTable.deserializeNGPUs = nil
      trainsAlike(loaded, reference, 3)
   end

   function suite.GPUPlacesItsModule()
      local reference = network()
      local model = nn.GPU(reference:clone(), last, 1):cudaDouble()
      trainsAlike(model, reference, 3)
      model = model:clone()
      trainsAlike(model, reference, 2)
      tester:eq({model:parameters()[1]:getDevice(), model.output[1]:getDevice(), cutorch.getDevice()}, {last, 1, 1})
   end
end
