require 'nn'
local tester, suite = torch.Tester(), torch.TestSuite()

local function contentsOf(path)
   local file = assert(io.open(path, 'rb'))
   local contents = file:read('*a')
   file:close()
   return contents
end

local function write(path, contents)
   local file = assert(io.open(path, 'wb'))
   file:write(contents)
   file:close()
end

local function writeIdx(path, tensor, sizes)
   local header = string.char(0, 0, 8, tensor:dim())
   for _, size in ipairs(sizes or tensor:size():totable()) do
      header = header .. string.char(0, 0, math.floor(size / 256), size % 256)
   end
   local pipe = assert(io.popen(("gzip >'%s'"):format(path), 'w'))
   pipe:write(header, tensor:storage():string())
   assert(pipe:close())
end

-- Calls `body` with a folder of noisy images, each with a bright band at a height that gives its class.
local function withData(body)
   local folder = os.tmpname()
   os.remove(folder)
   paths.mkdir(folder)
   torch.manualSeed(1)
   -- Enough batches for the running statistics to settle.
   for _, set in ipairs{{'train', 1400}, {'t10k', 40}} do
      local name, count = unpack(set)
      local images, labels = torch.ByteTensor(count, 28, 28):random(0, 60), torch.ByteTensor(count):random(0, 9)
      for i = 1, count do images[i]:narrow(1, 2 * labels[i] + 4, 2):fill(255) end
      writeIdx(('%s/%s-images-idx3-ubyte.gz'):format(folder, name), images)
      writeIdx(('%s/%s-labels-idx1-ubyte.gz'):format(folder, name), labels)
   end
   body(folder)
   paths.rmall(folder, 'yes')
end

local function runExample(folder, checkpoint, epochs)
   local command = "'%s/th' examples/fashion_mnist.lua -data %s -save %s/%s -curve %s/curve.svg -epochs %d" ..
      ' 2>&1; echo $?'
   local pipe = assert(io.popen(command:format(paths.install_bin, folder, folder, checkpoint, folder, epochs)))
   local printed, status = pipe:read('*a'):match('^(.*)\n(%d+)\n$')
   pipe:close()
   return printed, status == '0'
end

local function refuses(folder, phrase)
   local printed, succeeded = runExample(folder, 'run.t7', 1)
   tester:assert(not succeeded and printed:find(phrase) ~= nil and not printed:find('traceback'), printed)
end

function suite.learnsAndResumesAsIfItHadNeverStopped()
   withData(function(folder)
      local printed, succeeded = runExample(folder, 'whole.t7', 4)
      tester:assert(succeeded, printed)
      tester:assertge(tonumber(printed:match('\ntest accuracy: ([%d.]+)%%$')), 90)
      local curve = contentsOf(folder .. '/curve.svg')
      tester:asserteq(select(2, curve:gsub('<circle', '')), 8, 'a dot for each epoch in both charts')

      runExample(folder, 'parts.t7', 3)
      printed = runExample(folder, 'parts.t7', 4)
      tester:assert(printed:find('resuming after epoch 3') ~= nil and not printed:find('epoch 3:'), printed)
      tester:eq(torch.load(folder .. '/parts.t7').model:getParameters(),
                (torch.load(folder .. '/whole.t7').model:getParameters()), 0)
      tester:asserteq(contentsOf(folder .. '/curve.svg'), curve)
   end)
end

function suite.explainsBadData()
   withData(function(folder)
      local labels, images = folder .. '/t10k-labels-idx1-ubyte.gz', folder .. '/t10k-images-idx3-ubyte.gz'
      local sound = contentsOf(labels)
      local faults = {
         ['No such file.*dataset%-fashion%-mnist'] = function() os.remove(labels) end,
         ['damaged: unexpected end'] = function() write(labels, sound:sub(1, -12)) end,
         ['damaged: incorrect data check'] = function() write(labels, sound:sub(1, -9) .. 'oops' .. sound:sub(-4)) end,
         ['not an IDX file'] = function() write(labels, '<html>Not found</html>') end,
         ['should hold 40 bytes'] = function() writeIdx(labels, torch.ByteTensor(39):zero(), {40}) end,
         ['39 labels for 40 images'] = function() writeIdx(labels, torch.ByteTensor(39):zero()) end,
         ['the label 10'] = function() writeIdx(labels, torch.ByteTensor(40):fill(10)) end,
      }
      for phrase, damage in pairs(faults) do
         damage()
         refuses(folder, phrase)
      end
      writeIdx(images, torch.ByteTensor(40, 8, 8):zero())
      write(labels, sound)
      refuses(folder, 'images of 8x8')
   end)
end

function suite.sparesAFileThatIsNoCheckpoint()
   withData(function(folder)
      for _, contents in ipairs{'notes', torch.serialize{1, 2}} do
         write(folder .. '/run.t7', contents)
         refuses(folder, 'cannot resume')
         tester:asserteq(contentsOf(folder .. '/run.t7'), contents)
      end
   end)
end

tester:add(suite):run()
