-- Trains with batches of changing sizes, and checks that memory stays flat: th scripts/check_memory.lua -seconds 3600

require 'nn'

local cmd = torch.CmdLine()
cmd:text('Compares the most memory held in the last quarter of the run with that in the second quarter.')
cmd:option('-seconds', 3600, 'how long to run, in processor time')
cmd:option('-growth', 0.1, 'the fraction by which it may be larger')
cmd:option('-seed', 1, 'random seed')
local options = cmd:parse(arg)

torch.manualSeed(options.seed)
torch.setdefaulttensortype('torch.FloatTensor')

local CLASSES, WORDS, LARGEST_BATCH, PERIODS = 10, 500, 96, 8

local images = nn.Sequential()
   :add(nn.SpatialConvolution(3, 16, 3, 3, 1, 1, 1, 1)):add(nn.SpatialBatchNormalization(16)):add(nn.ReLU(true))
   :add(nn.SpatialMaxPooling(2, 2)):add(nn.SpatialConvolution(16, 32, 3, 3)):add(nn.ELU())
   :add(nn.SpatialAdaptiveAveragePooling(2, 2)):add(nn.View(-1, 128))
local texts = nn.Sequential()
   :add(nn.LookupTable(WORDS, 32)):add(nn.TemporalConvolution(32, 64, 3)):add(nn.Tanh()):add(nn.Max(2))
local model = nn.Sequential()
   :add(nn.ParallelTable():add(images):add(texts)):add(nn.JoinTable(2)):add(nn.Dropout()):add(nn.Linear(192, CLASSES))
local criterion = nn.CrossEntropyCriterion()
local parameters, gradients = model:getParameters()

-- As programs do, it makes new tensors for each batch and leaves them to the collector.
local function step()
   local count, side = torch.random(LARGEST_BATCH), torch.random(12, 32)
   local input = {torch.randn(count, 3, side, side), torch.LongTensor(count, torch.random(4, 60)):random(WORDS)}
   local target = torch.LongTensor(count):random(CLASSES)
   gradients:zero()
   criterion:forward(model:forward(input), target)
   model:backward(input, criterion:backward(model.output, target))
   parameters:add(gradients * -0.01)
end

local function residentMegabytes()
   local file = assert(io.open('/proc/self/status'))
   local kilobytes = file:read('*a'):match('VmRSS:%s*(%d+)')
   file:close()
   return kilobytes / 1024
end

local peaks, steps = {}, 0
for period = 1, PERIODS do
   peaks[period] = 0
   repeat
      step()
      steps, peaks[period] = steps + 1, math.max(peaks[period], residentMegabytes())
   until os.clock() >= options.seconds * period / PERIODS
   print(('%6.0f s %8d steps   at most %.0f MB'):format(os.clock(), steps, peaks[period]))
   io.stdout:flush()
end

local early, late = math.max(peaks[3], peaks[4]), math.max(peaks[7], peaks[8])
assert(late <= early * (1 + options.growth), ('memory grew from %.0f MB to %.0f MB'):format(early, late))
