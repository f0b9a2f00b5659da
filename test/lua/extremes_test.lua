-- The extreme values and empty tensors that docs/guarantees.md describes.
require 'nn'

local tester, suite = torch.Tester(), torch.TestSuite()
local check = require('torch.test.support.tensors').checks(tester)
local NAN, INF = 0 / 0, math.huge

function suite.denormalsAreKept()
   for name, least in pairs{Half = 2 ^ -24, Float = 2 ^ -149, Double = 2 ^ -1074} do
      local Tensor = torch[name .. 'Tensor']
      local x = Tensor(40):fill(least)
      tester:asserteq((x + x)[40], 2 * least, name)
      tester:asserteq(x:sum(), 40 * least, name)
      tester:asserteq(x:gt(0):sum(), 40, name)
      tester:asserteq(torch.mm(x:view(5, 8), Tensor(8, 3):fill(1))[5][3], 8 * least, name)
      tester:asserteq(nn.ReLU():type(x:type()):forward(x)[40], least, name)
   end
end

-- To LuaJIT, a double of all ones is nil.
function suite.everyNanIsANumber()
   local x = torch.Tensor(3)
   require('ffi').fill(x:data(), 24, 255)
   local nans = 0
   local function count(...)
      for _, value in ipairs{...} do nans = nans + (value ~= value and 1 or 0) end
   end
   count(x[1], unpack(x:totable()))
   x:apply(count)
   torch.zeros(3):map(x, count):map2(x, x, count)
   tester:asserteq(nans, 16)
   tester:assertTensorNe(x, torch.zeros(3))
   tester:assert(tostring(x):find('nan') ~= nil)
end

function suite.integersWrap()
   for name, bits in pairs{Char = 8, Short = 16, Int = 32, Long = 64} do
      local least = torch[name .. 'Tensor']{-2 ^ (bits - 1)}
      tester:asserteq(torch.div(least, -1)[1], least[1], name)
      tester:asserteq(torch.cdiv(least, least.new{-1})[1], least[1], name)
      tester:asserteq(torch.fmod(least, -1)[1], 0, name)
      tester:asserteq(torch.remainder(least, -1)[1], 0, name)
      tester:asserteq((least + least)[1], 0, name)
   end
end

function suite.marginLossesKeepNan()
   local input = torch.Tensor{1, NAN, 0}
   for name, target in pairs{MarginCriterion = torch.ones(3), MultiMarginCriterion = 1,
                             MultiLabelMarginCriterion = torch.LongTensor{1, 0, 0}} do
      local loss = nn[name]():forward(input, target)
      tester:assert(loss ~= loss, name)
   end
end

function suite.softmaxIgnoresMinusInfinity()
   check.same(nn.SoftMax():forward(torch.Tensor{0, -INF, 0}), {0.5, 0, 0.5})
   check.same(nn.LogSoftMax():forward(torch.Tensor{1e308, -INF}), {0, -INF})
end

function suite.emptyTensors()
   local empty = torch.Tensor()
   for _, result in ipairs{empty + 1, torch.exp(empty), torch.cmul(empty, empty), empty:gt(0), empty:float()} do
      tester:asserteq(result:dim(), 0)
   end
   tester:eq({empty:sum(), empty:prod(), empty:norm()}, {0, 1, 0})
   for _, name in ipairs{'max', 'min', 'mean', 'sort'} do
      tester:assertError(function() empty[name](empty) end, name)
   end
end

tester:add(suite):run()
