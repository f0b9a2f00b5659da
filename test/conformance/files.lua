-- usage: files.lua write|read WRITER   Saves sample objects in the folder WRITER, or checks those that are there.

local action, folder = ...

local Pair = torch.class('torch.ConformancePair')
function Pair:__init(first, second) self.first, self.second = first, second end

local function count(Tensor, n) return Tensor(n):copy(torch.range(1, n)) end

-- Each makes an object, and may say what else must hold of a copy besides equal contents.
local samples = {
   values = function() return {1.5, -2 ^ 60, 1e-310, 1 / 0, true, false, '', 'two\nlines\0', [0.5] = {nested = {}}} end,
   empty = function() return {torch.FloatTensor(), torch.LongStorage()} end,
   views = function()
      local base = count(torch.FloatTensor, 24):view(2, 3, 4)
      return {base, base[2]:t(), base:sub(1, 1):expand(5, 3, 4)}, function(copy)
         return torch.pointer(copy[1]:storage()) == torch.pointer(copy[2]:storage()) and copy[3]:stride(1) == 0
      end
   end,
   shared = function()
      local list = {'shared'}
      return {list, list}, function(copy) return copy[1] == copy[2] end
   end,
   instance = function()
      return torch.ConformancePair(3, count(torch.IntTensor, 2)), function(copy)
         return torch.type(copy) == 'torch.ConformancePair'
      end
   end,
   closure = function()
      local total = 40
      return {function() total = total + 1 end, function() return total end}, function(copy)
         copy[1]()
         return copy[2]() == 41
      end, 'behaviour only'
   end,
   generator = function()
      local generator = torch.Generator()
      torch.manualSeed(generator, 7)
      return generator, function(copy) return torch.random(copy) == torch.random(generator) end, 'behaviour only'
   end,
   model = function()
      require 'nn'
      torch.manualSeed(1)
      local model, input = nn.Sequential(), torch.randn(2, 1, 6, 6)
      model:add(nn.SpatialConvolution(1, 2, 3, 3)):add(nn.SpatialBatchNormalization(2)):add(nn.ReLU())
      model:add(nn.SpatialMaxPooling(2, 2)):add(nn.View(-1, 8)):add(nn.Linear(8, 3)):add(nn.LogSoftMax())
      local output = model:forward(input):clone()
      local gradInput = model:backward(input, output):clone()
      return model, function(copy)
         return copy:forward(input):dist(output) < 1e-10 and copy:backward(input, output):dist(gradInput) < 1e-10
      end, 'behaviour only'
   end,
}
for _, name in ipairs{'Byte', 'Char', 'Short', 'Int', 'Long', 'Half', 'Float', 'Double'} do
   samples[name] = function() return count(torch[name .. 'Tensor'], 12):view(3, 4) end
end

local snapshot, isolate = require 'support.snapshot', require 'support.isolate'
local verdicts = require('support.verdicts')('files/written-by-' .. folder)

paths.mkdir(folder)
for name, make in pairs(samples) do
   for _, encoding in ipairs{'binary', 'ascii', 'b32'} do
      local path = ('%s/%s.%s'):format(folder, name, encoding)
      local problem = isolate.run(function()
         local object, holds, behaviourOnly = make()
         if action == 'read' then
            local copy = torch.load(path, encoding, nil, true)
            local difference = not behaviourOnly and snapshot.difference(snapshot.of(object), snapshot.of(copy), 0)
            assert(not difference, difference)
            assert(not holds or holds(copy), 'the copy does not behave as the object does')
         elseif encoding == 'b32' then
            local file = torch.DiskFile(path, 'w'):binary():longSize(4)
            file:writeObject(object)
            file:close()
         else
            torch.save(path, object, encoding)
         end
      end)
      if action == 'read' then verdicts.add(name .. '.' .. encoding, problem) elseif problem then print(problem) end
   end
end
if action == 'read' then verdicts.finish() end
