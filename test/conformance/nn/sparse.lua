-- Lookups and sparse layers.
local snapshot = require 'support.snapshot'

local function width(draw) return draw:pick{1, 1, 3, 10, 70} end

-- The original's legacy gradient races on an index that repeats, but only in batches larger than these.
local function indexedValues(draw, inputSize, count)
   return torch.cat(draw:indices(inputSize, count):type(torch.getdefaulttensortype()), draw:input(count), 2)
end

local function pairsInput(draw, inputSize)
   local form, samples, count = draw:pick{'single', 'table', 'tensor'}, {}, draw:int(6)
   for i = 1, draw:int(4) do samples[i] = indexedValues(draw, inputSize, form == 'table' and draw:int(6) or count) end
   if form == 'tensor' then return torch.cat(samples, 1):view(-1, count, 2) end
   return form == 'single' and samples[1] or samples
end

local function keyedInput(draw, form, inputSize, offset)
   local keys, values, sizes = {}, {}, {}
   for i = 1, draw:int(4) do
      sizes[i] = draw:int(6)
      keys[i], values[i] = draw:indices(inputSize, sizes[i]) - offset, draw:input(sizes[i])
   end
   if form == 'flat' then return {torch.cat(keys, 1), torch.cat(values, 1), torch.LongTensor(sizes)} end
   return form == 'single' and {keys[1], values[1]} or {keys, values}
end

-- Steps of one pass, of several, or fused.
local function train(draw, module, drawInput, fusable)
   local record = {}
   local function pass(method, factor)
      local input = drawInput()
      local output = module:forward(input)
      record[#record + 1] = snapshot.of(output)
      module[method](module, input, draw:input(unpack(output:size():totable())), factor)
      if module.doGradInput then record[#record + 1] = snapshot.of(module.gradInput) end
   end
   for _ = 1, 3 do
      module:zeroGradParameters()
      if fusable and draw:flag() then
         pass('backwardUpdate', 0.05)
      else
         for _ = 1, draw:int(2) do pass('backward', 0.5) end
         module:updateParameters(0.1)
      end
      record[#record + 1] = snapshot.of{module.weight, module.bias, module.gradBias}
   end
   return record
end

return function(cases)
   cases.module('LookupTable', function(draw)
      local module = nn.LookupTable(9, width(draw), draw:int(0, 9), draw:flag() and 2 or nil)
      if draw:flag() then module:scaleGradByFreq() end
      return module, draw:flag() and draw:indices(9, draw:int(12)) or draw:indices(9, 3, 4)
   end)

   cases.module('SparseLinear', function(draw)
      return nn.SparseLinear(12, width(draw), true), pairsInput(draw, 12)
   end)

   cases.add('SparseLinear training', function(draw)
      local module = nn.SparseLinear(12, width(draw), draw:flag())
      module.weightDecay = draw:pick{0, 0.1}
      return train(draw, module, function() return pairsInput(draw, 12) end, module.weightDecay == 0)
   end)

   cases.module('IndexLinear', function(draw)
      local module = nn.IndexLinear(12, width(draw), draw:flag(), 2, nil, nil, draw:flag())
      module:reset(draw:flag() and 0.3 or nil)
      return module, keyedInput(draw, draw:pick{'single', 'table', 'flat'}, 12, 2)
   end, {forwardOnly = true})

   cases.add('IndexLinear training', function(draw)
      local form, outputSize, normalize = draw:pick{'single', 'table', 'flat'}, width(draw), draw:flag()
      -- The original fails on a single sample unless it computes gradInput, which it cannot when it normalises.
      if form == 'single' then normalize = false end
      local doGradInput = form == 'single' or not normalize and draw:flag()
      local offset = doGradInput and 0 or draw:int(-2, 2)
      local module = nn.IndexLinear(12, outputSize, doGradInput, offset, nil, nil, normalize)
      module:reset()
      module:training()
      module.weightDecay = normalize and outputSize == 1 and 0 or draw:pick{0, 0.1}
      return train(draw, module, function() return keyedInput(draw, form, 12, offset) end, true)
   end, {trials = 2})
end
