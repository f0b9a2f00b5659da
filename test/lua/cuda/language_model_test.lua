-- The example trains, saves, reloads and samples with -gpu, and ends where it does on the CPU.
local textPath, modelPath = os.tmpname(), os.tmpname()
local file = assert(io.open(textPath, 'wb'))
file:write(('to be or not '):rep(30))
file:close()

local function bitsAfterTraining(options)
   local command = "'%s/th' examples/language_model.lua -text %s -save %s -steps 10 -width 4 %s 2>&1"
   local pipe = assert(io.popen(command:format(paths.install_bin, textPath, modelPath, options)))
   local printed = pipe:read('*a')
   pipe:close()
   return tonumber(printed:match('\nvalidation bits/char: ([%d.]+)\n$')) or error(printed)
end

local onHost, onDevice = bitsAfterTraining(''), bitsAfterTraining('-gpu')
require 'cunn'
local savedType = torch.load(modelPath):parameters()[1]:type()
os.remove(textPath)
os.remove(modelPath)
assert(savedType == 'torch.CudaTensor', savedType)
assert(math.abs(onDevice - onHost) <= 0.002, ('%g bits on the device and %g on the host'):format(onDevice, onHost))
