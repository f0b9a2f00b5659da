-- Trains a convolutional classifier on Fashion-MNIST (Xiao, Rasul and Vollgraf, 2017). After each epoch it saves a
-- checkpoint, from which a later run goes on, and draws its learning curve.
package.path = paths.concat(paths.dirname(arg[0]), '?.lua;') .. package.path
require 'nn'
local adam = require 'support.adam'
local chart = require 'support.chart'
local progress = require 'support.progress'
local quit = require 'support.quit'
local readIdx = require 'support.idx'

local cmd = torch.CmdLine()
cmd:text('Trains a classifier of clothes on Fashion-MNIST.')
cmd:option('-data', '/usr/share/datasets/fashion-mnist', 'the folder of the four gzipped IDX files')
cmd:option('-save', 'fashion_mnist.t7', 'the checkpoint; training resumes from it if it exists')
cmd:option('-curve', 'fashion_mnist.svg', 'where to draw the learning curve')
cmd:option('-epochs', 3, 'passes over the training set, those in the checkpoint included')
cmd:option('-seed', 1, 'random seed of a new model')
local options = cmd:parse(arg)

local side, classes, batchSize, peakRate, pointsPerEpoch = 28, 10, 128, 3e-3, 10
local checkpointKind = 'fashion_mnist'
local dataAdvice = 'install or reinstall the dataset-fashion-mnist package, or give -data FOLDER'

local function readSet(name)
   local function read(part, rank)
      local path = paths.concat(options.data, ('%s-%s-idx%d-ubyte.gz'):format(name, part, rank))
      local contents, problem = readIdx(path, rank)
      return contents or quit('%s; %s', problem, dataAdvice), path
   end
   local images, imagePath = read('images', 3)
   local labels, labelPath = read('labels', 1)
   if images:size(2) ~= side or images:size(3) ~= side then
      quit('%s has images of %dx%d, not %dx%d', imagePath, images:size(2), images:size(3), side, side)
   elseif labels:size(1) ~= images:size(1) then
      quit('%s has %d labels for %d images', labelPath, labels:size(1), images:size(1))
   elseif labels:max() >= classes then
      quit('%s has the label %d, but the last class is %d', labelPath, labels:max(), classes - 1)
   end
   return {images = images:view(-1, 1, side, side), labels = labels:long():add(1), size = labels:size(1)}
end

-- Takes batch x 1 x 28 x 28 pixels from 0 to 1. Pooling comes first, to leave the other layers a quarter of the work.
local function buildModel()
   local model = nn.Sequential()
   for _, planes in ipairs{{1, 32}, {32, 64}} do
      model:add(nn.SpatialConvolution(planes[1], planes[2], 3, 3, 1, 1, 1, 1):noBias())
         :add(nn.SpatialMaxPooling(2, 2)):add(nn.SpatialBatchNormalization(planes[2])):add(nn.ReLU(true))
   end
   local features = 64 * (side / 4) ^ 2
   model:add(nn.View(-1, features)):add(nn.Linear(features, 128, false)):add(nn.BatchNormalization(128))
   model:get(1).gradInput = nil
   return model:add(nn.ReLU(true)):add(nn.Dropout(0.25)):add(nn.Linear(128, classes)):add(nn.LogSoftMax())
end

local function resumeOrStart()
   if not paths.filep(options.save) then
      torch.manualSeed(options.seed)
      return {kind = checkpointKind, model = buildModel(), optimiser = {}, training = {}, test = {}}
   end
   local loaded, run = pcall(torch.load, options.save)
   if not loaded or type(run) ~= 'table' or run.kind ~= checkpointKind then
      quit('cannot resume from %s: %s; remove it, or give another -save', options.save,
           loaded and 'it is not a checkpoint of this example' or run)
   end
   torch.setRNGState(run.generator)
   print(('resuming after epoch %d from %s'):format(#run.test, options.save))
   return run
end

local criterion = nn.ClassNLLCriterion():float()

-- Adds the loss and the right answers of some samples to a tally.
local function classify(model, set, indices, tally)
   local images, labels = set.images:index(1, indices):float():div(255), set.labels:index(1, indices)
   local output = model:forward(images)
   local _, guesses = output:max(2)
   tally.count = (tally.count or 0) + labels:size(1)
   tally.loss = (tally.loss or 0) + labels:size(1) * criterion:forward(output, labels)
   tally.right = (tally.right or 0) + guesses:eq(labels):sum()
   return images, labels
end

local function scoreOf(tally, epoch)
   return {epoch = epoch, loss = tally.loss / tally.count, accuracy = 100 * tally.right / tally.count}
end

local function describe(score) return ('loss %.3f, accuracy %.2f%%'):format(score.loss, score.accuracy) end

-- The rate does not depend on -epochs, so a run that is resumed or extended equals one that never stopped.
local function trainEpoch(run, set, parameters, gradients)
   local model, order, steps = run.model, torch.LongTensor():randperm(set.size), math.ceil(set.size / batchSize)
   local show, tally = progress(steps), {}
   model:training()
   for step = 1, steps do
      local indices = order:sub(math.floor((step - 1) * set.size / steps) + 1, math.floor(step * set.size / steps))
      local images, labels = classify(model, set, indices, tally)
      local score = scoreOf(tally, #run.test + step / steps)
      gradients:zero()
      model:backward(images, criterion:backward(model.output, labels))
      adam(parameters, gradients, peakRate / (1 + score.epoch ^ 2), run.optimiser)
      show(step, describe(score))
      if step * pointsPerEpoch % steps < pointsPerEpoch then
         table.insert(run.training, score)
         tally = {}
      end
   end
end

local function measure(model, set, epoch)
   local tally = {}
   model:evaluate()
   for _, indices in ipairs(torch.LongTensor():range(1, set.size):split(batchSize)) do
      classify(model, set, indices, tally)
   end
   return scoreOf(tally, epoch)
end

local function drawCurve(run)
   local function panel(title, field)
      local lines = {title = title, xLabel = 'epoch', {name = 'training'}, {name = 'test', marked = true}}
      for _, line in ipairs(lines) do
         for i, score in ipairs(run[line.name]) do line[i] = {score.epoch, score[field]} end
      end
      return lines
   end
   local file, problem = io.open(options.curve, 'w')
   if not file then quit('cannot write %s', problem) end
   local written = file:write(chart{panel('Loss', 'loss'), panel('Accuracy, %', 'accuracy')})
   if not (file:close() and written) then quit('cannot write %s', options.curve) end
end

if options.epochs < 1 then quit('-epochs must be at least 1') end
if paths.concat(options.save) == paths.concat(options.curve) then quit('-save and -curve must be different files') end
for _, path in ipairs{options.save, options.curve} do
   if not paths.dirp(paths.dirname(path)) then quit('cannot write %s: no such folder', path) end
   if paths.dirp(path) then quit('cannot write %s: it is a folder', path) end
end

torch.setdefaulttensortype('torch.FloatTensor')
local trainingSet, testSet = readSet('train'), readSet('t10k')
local run = resumeOrStart()
local parameters, gradients = run.model:getParameters()
print(('%d parameters, %d training and %d test images'):format(parameters:size(1), trainingSet.size, testSet.size))
for epoch = #run.test + 1, options.epochs do
   trainEpoch(run, trainingSet, parameters, gradients)
   run.test[epoch] = measure(run.model, testSet, epoch)
   print(('epoch %d: test %s'):format(epoch, describe(run.test[epoch])))
   run.generator = torch.getRNGState()
   run.model:clearState()
   local saved, problem = pcall(torch.save, options.save, run)
   if not saved then quit('cannot save the checkpoint: %s', problem) end
   drawCurve(run)
end
drawCurve(run)
print(('the checkpoint is %s, and the learning curve %s'):format(options.save, options.curve))
print(('test accuracy: %.2f%%'):format(measure(run.model, testSet).accuracy))
