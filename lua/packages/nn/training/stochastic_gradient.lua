---Trains a module one example at a time.
---@class nn.StochasticGradient
---@field learningRate number
---@field learningRateDecay number epoch t > 1 uses `learningRate / (1 + t * learningRateDecay)`
---@field maxIteration integer epochs; 0 never stops
---@field shuffleIndices boolean visit the examples in one random order
---@field verbose boolean print the loss of each epoch
---@field hookExample? fun(trainer: nn.StochasticGradient, example: table)
---@field hookIteration? fun(trainer: nn.StochasticGradient, epoch: integer, loss: number)
local StochasticGradient = torch.class('nn.StochasticGradient')

---@param module nn.Module
---@param criterion nn.Criterion
function StochasticGradient:__init(module, criterion)
   self.module, self.criterion = module, criterion
   self.learningRate, self.learningRateDecay, self.maxIteration = 0.01, 0, 25
   self.shuffleIndices, self.verbose = true, true
end

local function runEpoch(self, dataset, order, rate)
   local module, criterion, total = self.module, self.criterion, 0
   for position = 1, dataset:size() do
      local example = dataset[order and order[position] or position]
      local input, target = example[1], example[2]
      local output = module:forward(input)
      total = total + criterion:forward(output, target)
      local gradient = criterion:updateGradInput(output, target)
      module:updateGradInput(input, gradient)
      module:accUpdateGradParameters(input, gradient, rate)
      if self.hookExample then self:hookExample(example) end
   end
   return total / dataset:size()
end

---@param dataset table has `size()`, and `{input, target}` at each index
function StochasticGradient:train(dataset)
   -- The order is drawn even when unused, so that later draws do not depend on the setting.
   local order = torch.LongTensor():randperm(dataset:size())
   local epoch, loss = 0
   print('# StochasticGradient: training')
   repeat
      epoch = epoch + 1
      local rate = self.learningRate / (epoch > 1 and 1 + epoch * self.learningRateDecay or 1)
      loss = runEpoch(self, dataset, self.shuffleIndices and order, rate)
      if self.hookIteration then self:hookIteration(epoch, loss) end
      if self.verbose then print('# current error = ' .. loss) end
   until self.maxIteration > 0 and epoch >= self.maxIteration
   print('# StochasticGradient: you have reached the maximum number of iterations')
   print('# training error = ' .. loss)
end
