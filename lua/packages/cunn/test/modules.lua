-- nn's own tests, in which each module or criterion that they check is instead compared with its CUDA twins.
local nested = require 'nn.test.support.nested'

-- Each device type, the host type to compare with, and the error allowed, relative to the largest magnitude.
local precisions = {
   {'torch.CudaDoubleTensor', 'torch.DoubleTensor', 1e-9},
   {'torch.CudaTensor', 'torch.FloatTensor', 1e-4},
   {'torch.CudaHalfTensor', 'torch.HalfTensor', 2e-2},
}

local function onHost(value)
   return nested.map(value, function(tensor) return torch.DoubleTensor():resize(tensor:size()):copy(tensor) end)
end

local function placed(value, hostType, tensorType)
   return nested.map(nested.cast(value, hostType), function(tensor)
      if tensorType == hostType then return tensor end
      return tensor:type(tensor:type() == hostType and tensorType or tensor:type():gsub('%.', '.Cuda'))
   end)
end

-- The host's and the device's generators give different numbers.
local function drawsNumbers(module)
   for _, inner in ipairs(module:listModules()) do
      if torch.type(inner):find('Dropout$') or torch.type(inner):find('RReLU$') then return true end
      if torch.type(inner):find('Fractional') or torch.type(inner):find('WhiteNoise') then return true end
   end
end

local function adaptChecks(tester, check)
   local function compare(original, options, run)
      for _, precision in ipairs(precisions) do
         local deviceType, hostType, tolerance = unpack(precision)
         if hostType ~= 'torch.HalfTensor' or not options or options.half ~= false then
            local function resultsAs(tensorType)
               return run(original:clone():type(hostType):type(tensorType),
                          function(value) return placed(value, hostType, tensorType) end)
            end
            local want = resultsAs(hostType)
            local ok, got = pcall(resultsAs, deviceType)
            local label = torch.type(original) .. ' as ' .. deviceType
            tester:assert(ok, label .. ': ' .. tostring(got))
            if ok then check.close(got, want, tolerance, label) end
         end
      end
   end

   function check.module(module, input, options)
      if drawsNumbers(module) or (options and options.types == false) then return end
      local gradOutput = nested.randomLike(module:clone():forward(nested.clone(input)))
      compare(module, options, function(twin, place)
         local x = place(input)
         local output = onHost(twin:forward(x))
         twin:zeroGradParameters()
         local gradInput = onHost(twin:backward(x, place(gradOutput), 0.5))
         return {output = output, gradInput = gradInput, gradients = onHost((select(2, twin:parameters()))),
                 again = onHost(twin:clearState():clone():forward(place(input)))}
      end)
   end
   check.types = check.module

   function check.criterion(criterion, input, target, options)
      compare(criterion, options, function(twin, place)
         local x, y = place(input), place(target)
         return {loss = twin:forward(x, y), gradInput = onHost(twin:backward(x, y))}
      end)
   end

   for _, name in ipairs{'gradients', 'updates', 'batch', 'strided', 'save', 'clone', 'clearState'} do
      check[name] = function() end
   end
   return check
end

return function(suite, tester)
   function tester.adaptChecks(check) return adaptChecks(tester, check) end
   for file in paths.files(torch.packageLuaPath('nn') .. '/test', '%.lua$') do
      if file ~= 'init.lua' then require('nn.test.' .. file:sub(1, -5))(suite, tester) end
   end
   tester.adaptChecks = nil
end
