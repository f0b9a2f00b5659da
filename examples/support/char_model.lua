-- A byte-level language model of gated convolutions (Dauphin et al., 2017). Text is a ByteTensor.
require 'nn'
require 'tbc'

local charModel = {}

local symbols, kernelWidth, depth = 256, 4, 4

-- How many bytes a prediction depends on.
charModel.context = depth * (kernelWidth - 1) + 1

-- Padding lengthens the output at both ends. Dropping its tail leaves no position that sees a later one.
local function gatedBlock(width)
   local branch = nn.Sequential()
      :add(nn.TemporalConvolutionTBC(width, 2 * width, kernelWidth, kernelWidth - 1))
      :add(nn.GatedLinearUnit(3))
      :add(nn.Narrow(1, 1, -kernelWidth))
   return nn.Sequential():add(nn.ConcatTable():add(branch):add(nn.Identity())):add(nn.CAddTable())
end

---Maps time x batch symbols to (time * batch) x 256 log-probabilities of the symbol that follows each.
---@param width integer channels
---@return nn.Sequential
function charModel.build(width)
   local model = nn.Sequential():add(nn.LookupTable(symbols, width))
   for _ = 1, depth do model:add(gatedBlock(width)) end
   return model:add(nn.View(-1, width)):add(nn.Linear(width, symbols)):add(nn.LogSoftMax())
end

---The inputs, time x batch, of windows of the text, and their targets, flattened.
---@param text torch.ByteTensor
---@param starts torch.LongTensor where each window begins
---@param length integer
---@return torch.LongTensor inputs
---@return torch.LongTensor targets
function charModel.batch(text, starts, length)
   local windows = text:unfold(1, length + 1, 1):index(1, starts):t():long():add(1)
   return windows:narrow(1, 1, length), windows:narrow(1, 2, length):contiguous():view(-1)
end

---The mean cost in bits of each byte from `first` on, given those before it.
---@param model nn.Module
---@param text torch.ByteTensor
---@param first integer at least 2
---@return number
function charModel.bitsPerByte(model, text, first)
   local stretch, last, nats = 4096, text:size(1), 0
   for from = first, last, stretch do
      local count = math.min(stretch, last - from + 1)
      local start = math.max(1, from - charModel.context)
      local inputs, targets = charModel.batch(text, torch.LongTensor{start}, from + count - 1 - start)
      local chosen = model:forward(inputs):gather(2, targets:view(-1, 1))
      nats = nats - chosen:narrow(1, from - start, count):sum()
   end
   return nats / (last - first + 1) / math.log(2)
end

---Continues `prompt` by drawing bytes from the model.
---@param model nn.Module
---@param prompt torch.ByteTensor
---@param count integer
---@param temperature number
---@return string
function charModel.sample(model, prompt, count, temperature)
   local given = prompt:size(1)
   local text = torch.ByteTensor(given + count):zero()
   text:narrow(1, 1, given):copy(prompt)
   for position = given + 1, given + count do
      local start = math.max(1, position - charModel.context)
      local inputs = charModel.batch(text, torch.LongTensor{start}, position - start)
      local odds = model:forward(inputs)[-1]:double():div(temperature):exp()
      text[position] = torch.multinomial(odds, 1)[1] - 1
   end
   return text:storage():string():sub(given + 1)
end

return charModel
