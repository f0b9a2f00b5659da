-- Trains a character model of gated convolutions, saves it, reloads it, samples from it and measures it.
package.path = paths.concat(paths.dirname(arg[0]), '?.lua;') .. package.path
local adam = require 'support.adam'
local charModel = require 'support.char_model'
local progress = require 'support.progress'
local quit = require 'support.quit'

local cmd = torch.CmdLine()
cmd:text('Trains a character-level language model on a text file.')
cmd:option('-text', '', "the text, in any encoding (default: quotations from Debian's fortunes package)")
cmd:option('-save', 'language_model.t7', 'where to save the model')
cmd:option('-steps', 1500, 'training steps')
cmd:option('-width', 96, 'channels in each layer')
cmd:option('-seed', 1, 'random seed')
cmd:option('-gpu', false, 'train and run the model on the first CUDA device')
local options = cmd:parse(arg)

local length, batchSize, peakRate, heldOut = 64, 32, 6e-3, 0.05
local shortestText = 2 * length

local function readFile(path, advice)
   local file, problem = io.open(path, 'rb')
   if not file then quit('cannot read %s%s', problem, advice) end
   local contents, reason = file:read('*a')
   file:close()
   return contents or quit('cannot read %s: %s', path, reason)
end

local function readText()
   if options.text ~= '' then return readFile(options.text, '') end
   local parts = {}
   for i, topic in ipairs{'literature', 'science', 'art', 'computers', 'people', 'work', 'wisdom'} do
      parts[i] = readFile('/usr/share/games/fortunes/' .. topic, '; install the fortunes package, or give -text FILE')
   end
   return (table.concat(parts):gsub('\n%%\n', '\n\n'))
end

local function train(model, text)
   local parameters, gradients = model:getParameters()
   local criterion, state = nn.ClassNLLCriterion():type(model:type()), {}
   local starts, show, recentLoss = torch.LongTensor(batchSize), progress(options.steps), nil
   print(('training %d parameters on %d bytes'):format(parameters:size(1), text:size(1)))
   for step = 1, options.steps do
      local inputs, targets = charModel.batch(text, starts:random(text:size(1) - length), length)
      local output = model:forward(inputs)
      local loss = criterion:forward(output, targets)
      gradients:zero()
      model:backward(inputs, criterion:backward(output, targets))
      local warmUp, coolDown = math.min(1, step / 50), 1 - (step - 1) / options.steps
      adam(parameters, gradients, peakRate * warmUp * coolDown, state)
      recentLoss = 0.95 * (recentLoss or loss) + 0.05 * loss
      show(step, ('%.3f bits/char'):format(recentLoss / math.log(2)))
   end
end

if options.steps < 1 or options.width < 1 then quit('-steps and -width must be at least 1') end
if not paths.dirp(paths.dirname(options.save)) then quit('cannot save %s: no such folder', options.save) end
local contents = readText()
if #contents == 0 then quit('%s is empty', options.text) end
if #contents < shortestText then
   quit('%s is too short: it has %d bytes, and training needs %d', options.text, #contents, shortestText)
end

torch.setdefaulttensortype('torch.FloatTensor')
torch.manualSeed(options.seed)
local text = torch.ByteTensor(torch.ByteStorage():string(contents))
local trainingSize = text:size(1) - math.ceil(text:size(1) * heldOut)

local model = charModel.build(options.width)
if options.gpu then
   local loaded, problem = pcall(require, 'cunn')
   if not loaded then quit('%s', problem) end
   model:cuda()
end
train(model, text:narrow(1, 1, trainingSize))
torch.save(options.save, model:clearState())
print('saved ' .. options.save)

model = torch.load(options.save)
model:evaluate()
print('\n' .. charModel.sample(model, text:narrow(1, 1, charModel.context), 400, 0.7) .. '\n')
print(('validation bits/char: %.3f'):format(charModel.bitsPerByte(model, text, trainingSize + 1)))
