-- Damages files that it has saved itself, and loads them: th scripts/fuzz_t7.lua -seconds 3600
-- Each load must end in a sound value, or in an error that gives an offset, without running or requiring anything.

require 'nn'
local standIns = require 'torch.serial.stand_ins'

local cmd = torch.CmdLine()
cmd:text('Fuzzes the .t7 reader. The same seed gives the same files.')
cmd:option('-seconds', 0, 'how long to run, in processor time')
cmd:option('-files', 0, 'or how many files to try')
cmd:option('-seed', 1, 'random seed')
cmd:option('-keep', 'fuzz-input.t7', 'where to write each file, so that one which crashes is left behind')
local options = cmd:parse(arg)
if options.seconds <= 0 and options.files <= 0 then cmd:error('give -seconds or -files') end

torch.manualSeed(options.seed)
local function pick(list) return list[torch.random(#list)] end

local function samples()
   local storage, cycle, count = torch.IntTensor():range(1, 24), {true, 1.5, ('long text '):rep(9)}, 0
   cycle.self, cycle[cycle] = cycle, {}
   local model = nn.Sequential():add(nn.SpatialConvolution(2, 2, 1, 1)):add(nn.SpatialBatchNormalization(2))
   return {
      cycle,
      {storage:view(2, 3, 4):transpose(1, 3), storage:narrow(1, 5, 3), storage:storage(), torch.Tensor()},
      {torch.ByteTensor{1, 10, 13}, torch.LongTensor{2 ^ 30}, torch.HalfTensor{0.5}, torch.ones(1):expand(9)},
      {torch._gen},
      {function() count = count + 1 end, function() return count, cycle end},
      model:add(nn.ReLU()):float(),
      {nn.WeightNorm(nn.Linear(2, 2)), nn.GPU(nn.Add(2), 1), nn.Profile(nn.Copy()), nn.MSECriterion()},
   }
end

local function encodings(value)
   local narrow = torch.MemoryFile():binary():longSize(4)
   narrow:writeObject(value)
   local ascii = torch.serialize(value, 'ascii')
   return {torch.serialize(value), narrow:storage():string():sub(1, -2), ascii, (ascii:gsub('\n', '\r\n'))}
end

local corpus = {}
for _, value in ipairs(samples()) do
   for _, bytes in ipairs(encodings(value)) do corpus[#corpus + 1] = bytes end
end

local NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, -1, 64, 65, 255, 2 ^ 20, 2 ^ 31 - 1,
                 -2 ^ 31, 2 ^ 32, 2 ^ 40, 2 ^ 62, -2 ^ 63}
local NAMES = {
   'torch.CudaTensor', 'torch.CudaLongStorage', 'torch.LongStorage', 'torch.DoubleTensor', 'torch.Generator',
   'torch.MemoryFile', 'torch.PipeFile', 'torch.Allocator', 'torch.Tester', '_LOADED', 'FILE*', 'os.execute', 'V 0',
   'cudnn.SpatialConvolution', 'cudnn.TemporalConvolution', 'nn.DataParallelTable', 'nn.GPU', 'nn.WeightNorm',
   'nn.Sequential', 'groups', 'running_std', 'modules', '%s%n',
}

local function littleEndian(number, width)
   local file = torch.MemoryFile():binary()
   file:writeLong(number)
   return file:storage():string():sub(1, width)
end

local function splice(bytes, first, last, replacement)
   return bytes:sub(1, first - 1) .. replacement .. bytes:sub(last + 1)
end

local MUTATIONS = {
   function(bytes, at) return splice(bytes, at, at, string.char(torch.random(0, 255))) end,
   function(bytes, at) return bytes:sub(1, at - 1) end,
   function(bytes, at) return splice(bytes, at, at + torch.random(0, 16), '') end,
   function(bytes, at) -- a piece of some file in place of a piece of this one
      local donor = pick{bytes, pick(corpus)}
      local start = torch.random(#donor)
      return splice(bytes, at, at + torch.random(-1, 40), donor:sub(start, start + torch.random(200)))
   end,
   function(bytes, at, ascii) -- a telling number in place of the next one
      if ascii then
         local first, last = bytes:find('%-?%d+', at)
         return first and splice(bytes, first, last, ('%.0f'):format(pick(NUMBERS))) or bytes
      end
      local first, width = bytes:find('%Z%z%z%z', at), pick{4, 8}
      return first and splice(bytes, first, first + width - 1, littleEndian(pick(NUMBERS), width)) or bytes
   end,
   function(bytes, at, ascii) -- another name in place of the next one
      local name = pick(NAMES)
      local first, last = bytes:find(ascii and '%d+\r?\n[%a_][%w_. ]+' or '%Z%z%z%z[%a_][%w_. ]+', at)
      return first and splice(bytes, first, last, (ascii and #name .. '\n' or littleEndian(#name, 4)) .. name) or bytes
   end,
}

local function damaged()
   local bytes = pick(corpus)
   local ascii = bytes:find('^%d%s')
   for _ = 1, pick{1, 1, 1, 2, 4} do
      if #bytes > 0 then bytes = pick(MUTATIONS)(bytes, torch.random(#bytes), ascii) end
   end
   return bytes
end

local function checkView(tensor)
   local last = tensor:storageOffset()
   for dimension = 1, tensor:dim() do
      assert(tensor:size(dimension) > 0 and tensor:stride(dimension) >= 0, 'a tensor has a negative size or stride')
      last = last + (tensor:size(dimension) - 1) * tensor:stride(dimension)
   end
   local inside = tensor:dim() == 0 or tensor:storageOffset() >= 1 and last <= tensor:storage():size()
   assert(inside, 'a view reaches outside its storage')
end

local function checkValue(value, seen)
   if type(value) == 'userdata' and torch.isTensor(value) then return checkView(value) end
   if type(value) == 'function' then return assert(not pcall(value), 'a stored function ran') end
   if type(value) ~= 'table' or seen[value] then return end
   seen[value] = true
   for key, item in next, value do
      checkValue(key, seen)
      checkValue(item, seen)
   end
end

local function loadUntrusted(path) return torch.load(path, nil, nil, false) end

---@return boolean loaded
local function try(load, path)
   local loaded, result = pcall(load, path)
   if loaded then
      checkValue(result, {})
   else
      assert(tostring(result):find('%(at offset %d+%)'), 'an error without an offset: ' .. tostring(result))
   end
   return loaded
end

local function peakMegabytes()
   local status = assert(io.open('/proc/self/status'))
   local kilobytes = status:read('*a'):match('VmHWM:%s*(%d+)')
   status:close()
   return kilobytes / 1024
end

local function write(bytes)
   local file = assert(io.open(options.keep, 'wb'))
   file:write(bytes)
   file:close()
end

for _, bytes in ipairs(corpus) do
   write(bytes)
   assert(try(loadUntrusted, options.keep) and try(standIns.load, options.keep), 'a sound file does not load')
end

-- Whatever loading needs has been loaded by now.
local intrusion
table.insert(package.loaders, 1, function(name) intrusion = 'loading a file required ' .. name end)
for library, name in pairs{[os] = 'execute', [io] = 'popen'} do
   library[name] = function() intrusion = 'loading a file ran a shell' end
end

local tried, accepted, slowest, start = 0, 0, 0, os.clock()
while tried < options.files or os.clock() - start < options.seconds do
   write(damaged())
   tried = tried + 1
   local began = os.clock()
   local sound, outcome = pcall(try, tried % 4 == 0 and standIns.load or loadUntrusted, options.keep)
   if not sound or intrusion then
      error(('file %d of seed %d, in %s: %s'):format(tried, options.seed, options.keep, intrusion or outcome), 0)
   end
   accepted, slowest = accepted + (outcome and 1 or 0), math.max(slowest, os.clock() - began)
end
os.remove(options.keep)
print(('%d damaged files: %d loaded and the rest were refused. The slowest took %.3f s; memory peaked at %d MB.')
   :format(tried, accepted, slowest, peakMegabytes()))
