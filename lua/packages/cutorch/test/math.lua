-- Every math function of the device tensors gives what the host's gives, in every type that has it.
local compare = require 'cutorch.test.support.compare'
local types = require 'cutorch.types'

local function numbers(name, low, high, ...)
   local values = torch.DoubleTensor(...):uniform(low, high)
   return (compare.tolerances[name] and values or values:round()):type('torch.' .. name .. 'Tensor')
end

local function positiveDefinite(name)
   local root = torch.randn(4, 4)
   return (root * root:t() + torch.eye(4) * 4):type('torch.' .. name .. 'Tensor')
end

local function places(...)
   return torch.LongTensor{...}
end

-- For some functions, their arguments: `x(sizes...)` is a tensor from 1 to 4.
local cases = {
   ['abs sign neg cinv exp log log1p sigmoid sqrt rsqrt sin sinh cos cosh atan tanh round ceil floor trunc frac sum '
      .. 'mean var std norm min max numel nonzero trace diag tril triu cumsum sort squeeze mode median topk'] =
      function(x) return x(4, 3):t() end,
   ['asin acos tan'] = function(x) return x(5):div(5) end,
   ['prod cumprod'] = function(x) return x(3) end,
   ['all any'] = function(x) return x(7):add(-1) end,
   ['sum prod mean var std min max cumsum cumprod sort mode median topk tril triu diag squeeze'] =
      function(x) return x(5, 3), 2 end,
   ['add csub mul div fmod mod remainder lshift rshift pow cmax cmin lt le gt ge eq ne fill norm'] =
      function(x) return x(3, 4), 2 end,
   ['add csub cmul cdiv cfmod cmod cremainder cpow cmax cmin lt le gt ge eq ne atan2 dot dist equal cat cross'] =
      function(x) return x(3, 4), x(4, 3):t() end,
   ['clshift crshift'] = function(x) return x(6), x(6):fill(2) end,
   ['bitand bitor bitxor'] = function(x, name) return not compare.tolerances[name] and x(6), 5 end,
   ['cbitand cbitor cbitxor'] = function(x, name) return not compare.tolerances[name] and x(6), x(6) end,
   ['addcmul addcdiv'] = function(x) return x(6), 2, x(6), x(6) end,
   ['clamp reshape'] = function(x) return x(6), 2, 3 end,
   ['zeros ones eye range linspace'] = function(x) return x(1), 3, 5 end,
   logspace = function(x) return x(1), 0, 1, 4 end,
   zero = function(x) return x(3, 2):t() end,
   lerp = function(x) return x(6), x(6), 0.25 end,
   renorm = function(x) return x(3, 4), 2, 1, 5 end,
   cat = function(x) return x(1), {x(2, 3), x(1, 3), x(4, 3)}, 1 end,
   gather = function(x) return x(2, 3), 2, places({3, 1}, {2, 2}) end,
   scatter = function(x) return x(2, 3), 2, places({3, 1}, {2, 1}), x(2, 2) end,
   index = function(x) return x(3, 4), 2, places(4, 1, 4) end,
   ['indexCopy indexAdd'] = function(x) return x(3, 4), 2, places(4, 1), x(3, 2) end,
   indexFill = function(x) return x(3, 4), 1, places(3, 1), 9 end,
   maskedSelect = function(x) return x(4), torch.ByteTensor{1, 0, 0, 1} end,
   maskedFill = function(x) return x(4), torch.ByteTensor{1, 0, 0, 1}, 9 end,
   maskedCopy = function(x) return x(4), torch.ByteTensor{1, 0, 0, 1}, x(2) end,
   ['mv addmv'] = function(x) return x(3), x(3, 4), x(4) end,
   ['mm addmm'] = function(x) return x(3, 2), x(3, 4), x(2, 4):t() end,
   ['ger addr'] = function(x) return x(3, 2), x(3), x(2) end,
   ['bmm baddbmm'] = function(x) return x(2, 3, 2), x(2, 3, 4), x(2, 4, 2) end,
   addbmm = function(x) return x(3, 2), x(2, 3, 2), x(2, 2, 2) end,
   ['inverse potrf potri'] = function(_, name) return positiveDefinite(name) end,
   ['gesv potrs'] = function(x, name) return x(4, 2), positiveDefinite(name) end,
}

-- The results of these are not unique, so only what is made of them is compared.
local factorisations = {
   symeig = function(a)
      local values, vectors = torch.symeig(a, 'V')
      return values, vectors * torch.diag(values) * vectors:t()
   end,
   eig = function(a) return (torch.eig(a):select(2, 1):sort()) end,
   svd = function(a)
      local u, s, v = torch.svd(a)
      return s, u * torch.diag(s) * v:t()
   end,
   qr = function(a)
      local q, r = torch.qr(a)
      return q * r, q:t() * q
   end,
   gels = function(a) return (torch.gels(a:narrow(2, 1, 2), a)) end,
}

local random = 'rand randn uniform normal cauchy logNormal exponential geometric bernoulli random multinomial '
   .. 'multinomialAliasSetup_ multinomialAlias_'

local function find(class, method)
   return class.torch[method] or class[method]
end

return function(suite, tester)
   local covered = {}
   for name in random:gmatch('%S+') do covered[name] = true end

   local function compareInEachType(method, arguments)
      for name, deviceName in pairs(types) do
         local given = {arguments(function(...) return numbers(name, 1, 4, ...) end, name)}
         if given[1] and find(torch[name .. 'Tensor'], method) then
            tester:assert(find(torch[deviceName .. 'Tensor'], method) ~= nil, deviceName .. ' lacks ' .. method)
            compare.run(tester, method, function(first, ...)
               if method ~= 'topk' then return find(first, method)(first, ...) end
               return (torch.topk(first, ...):sort())
            end, unpack(given))
         end
      end
   end

   local byMethod = {}
   for methods, arguments in pairs(cases) do
      for method in methods:gmatch('%S+') do
         byMethod[method], covered[method] = byMethod[method] or {}, true
         table.insert(byMethod[method], arguments)
      end
   end
   for method, list in pairs(byMethod) do
      suite[method] = function()
         for _, arguments in ipairs(list) do
            torch.manualSeed(1)
            compareInEachType(method, arguments)
         end
      end
   end

   for method, call in pairs(factorisations) do
      covered[method] = true
      suite[method] = function()
         for _, name in ipairs{'Float', 'Double'} do compare.run(tester, method, call, positiveDefinite(name)) end
      end
   end

   function suite.operators()
      for name in pairs(types) do
         compare.run(tester, 'operators', function(a, b)
            return a + b, 1 + a, a - b, 9 - a, -a, a * 2, 2 * a, a / 2, a % 2, a * b, a * b[1], a[1] * b[1]
         end, numbers(name, 1, 4, 3, 3), numbers(name, 1, 4, 3, 3))
      end
   end

   function suite.everyFunctionHasACase()
      for _, deviceName in pairs(types) do
         for method in pairs(torch[deviceName .. 'Tensor'].torch) do tester:assert(covered[method] == true, method) end
      end
   end

   function suite.indicesAndMasksOfOtherTypes()
      local x = torch.CudaTensor{{1, 2, 3}, {4, 5, 6}}
      for _, Index in ipairs{torch.LongTensor, torch.CudaTensor} do
         tester:eq(x:index(2, Index{3, 1}):totable(), {{3, 1}, {6, 4}})
         tester:eq(torch.gather(x, 2, Index{{3}, {1}}):totable(), {{3}, {4}})
         tester:eq(x:clone():scatter(2, Index{{3}, {1}}, x.new{{8}, {9}}):totable(), {{1, 2, 8}, {9, 5, 6}})
      end
      for _, Mask in ipairs{torch.ByteTensor, torch.CudaTensor, torch.CudaByteTensor} do
         local mask, y = Mask{{1, 0, 0}, {0, 0, 1}}, x:clone()
         y[mask] = 0
         tester:eq({x[mask]:totable(), x:maskedSelect(mask):totable(), y:sum()}, {{1, 6}, {1, 6}, 14})
      end
      compare.fails(tester, 'invalid arguments', x.index, x, 1, torch.CudaByteTensor{1})
   end

   function suite.hostAndDeviceDoNotMix()
      local host, device = torch.FloatTensor{1}, torch.CudaTensor{1}
      compare.fails(tester, 'invalid arguments: CudaTensor FloatTensor', device.add, device, host)
      compare.fails(tester, 'invalid arguments: FloatTensor CudaTensor', torch.add, host, device)
      compare.fails(tester, 'invalid arguments', host.index, host, 1, torch.CudaLongTensor{1})
      compare.fails(tester, 'torch.CudaTensor does not implement the torch.histc() function', torch.histc, device)
   end
end
