package.path = 'examples/?.lua;' .. package.path
local charModel = require 'support.char_model'

local tester, suite = torch.Tester(), torch.TestSuite()

local function randomText(size) return torch.ByteTensor(size):random(0, 255) end

-- Runs the example on `contents`, or on a missing file. Returns what it printed, and whether it succeeded.
local function runExample(contents, options)
   local textPath, modelPath = os.tmpname(), os.tmpname()
   local file = assert(io.open(textPath, 'wb'))
   file:write(contents or '')
   file:close()
   if not contents then os.remove(textPath) end
   local command = "'%s/th' examples/language_model.lua -text %s -save %s %s 2>&1; echo $?"
   local pipe = assert(io.popen(command:format(paths.install_bin, textPath, modelPath, options or '')))
   local printed, status = pipe:read('*a'):match('^(.*)\n(%d+)\n$')
   pipe:close()
   os.remove(textPath)
   os.remove(modelPath)
   return printed, status == '0'
end

local function bitsAfterTraining(contents)
   local printed, succeeded = runExample(contents, '-steps 80 -width 16')
   tester:assert(succeeded, printed)
   return tonumber(printed:match('\nvalidation bits/char: ([%d.]+)$'))
end

function suite.noPositionSeesItsTargetOrAnythingLater()
   torch.manualSeed(1)
   local model, length = charModel.build(8), 30
   local text, starts = randomText(length + 1), torch.LongTensor{1}
   local inputs, targets = charModel.batch(text, starts, length)
   local before = model:forward(inputs):clone()
   tester:eq(targets, text:narrow(1, 2, length):long():add(1))
   for position = 1, length do
      local changed = text:clone()
      changed:sub(position + 1, -1):add(1)
      local moved = (model:forward((charModel.batch(changed, starts, length))) - before):abs()
      tester:assertlt(moved:sub(1, position):max(), 1e-12, 'position ' .. position .. ' sees ahead')
      if position < length then tester:assertgt(moved[position + 1]:max(), 1e-4, 'the model ignores its input') end
   end
end

function suite.measuringInStretchesEqualsOnePass()
   torch.manualSeed(2)
   local model, text, first = charModel.build(4), randomText(5000), 100
   local inputs, targets = charModel.batch(text, torch.LongTensor{1}, 4999)
   local logOdds = model:forward(inputs):gather(2, targets:view(-1, 1)):sub(first - 1, -1)
   tester:eq(-logOdds:mean() / math.log(2), charModel.bitsPerByte(model, text, first), 1e-10)
end

function suite.learnsBytesOfAnyEncoding()
   tester:assertlt(bitsAfterTraining(('\255\254h\0\233\0\r\0\n\0'):rep(200)), 1)
end

function suite.neverTrainsOnTheLastTwentieth()
   tester:assertgt(bitsAfterTraining(('abcd'):rep(475) .. ('wxyz'):rep(25)), 6)
end

function suite.explainsAnUnusableFile()
   for contents, phrase in pairs{[false] = 'No such file', [''] = 'is empty', ['To be.'] = 'too short'} do
      local printed, succeeded = runExample(contents)
      tester:assert(not succeeded and printed:find(phrase) ~= nil and not printed:find('traceback'), printed)
   end
end

tester:add(suite):run()
