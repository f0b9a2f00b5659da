-- Making tensors, viewing them, indexing them and printing them.

local METHOD = {styles = {'method'}}
-- The original's methods that write by index return their last argument, so only their effect is compared.
local EFFECT = {styles = {'method'}, observe = function(arguments) return arguments end}
local EMPTY_RESULTS = {results = 'empty'}

local function resized(x, dim, extent)
   local sizes = x:size():totable()
   sizes[dim] = extent
   return sizes
end

local function withDimension(draw)
   local x = draw:tensor(draw:shape())
   local dim = draw:int(x:dim())
   return x, dim, x:size(dim)
end

local function sizeArguments(draw, sizes)
   if draw:flag() then return torch.LongStorage(sizes) end
   return unpack(sizes)
end

local function addFactories(cases, calls)
   calls('zeros ones', cases.FLOATING, function(draw) return sizeArguments(draw, draw:shape()) end, EMPTY_RESULTS)
   calls('eye', cases.FLOATING, function(draw) return unpack(draw:shape(draw:int(2))) end)
   calls('range', cases.FLOATING, function(draw)
      local first, step = draw:pick{1, 0, draw:number()}, draw:pick{1, 2, 0.1, 0.25, -1, -0.3}
      return first, first + step * draw:pick{draw:int(0, 30), draw:number(0, 9)}, step
   end)
   calls('linspace logspace', cases.FLOATING, function(draw) return draw:number(), draw:number(), draw:int(2, 40) end)
   calls('diag', cases.ALL, function(draw)
      return draw:tensor(draw:pick{{draw:int(5)}, {draw:int(3, 5), draw:int(3, 5)}}), draw:int(-2, 2)
   end)
   calls('tril triu', cases.ALL, function(draw) return draw:tensor(draw:shape(2)), draw:int(-3, 3) end)
   calls('cat', cases.ALL, function(draw)
      local x, dim = withDimension(draw)
      local y = draw:tensor(resized(x, dim, draw:int(3)))
      return unpack(draw:pick{{x, y, dim}, {{x, y, x}, dim}, {x, x}, {{x, x.new(), y}, dim}, {x, x, x:dim() + 1}})
   end)
   calls('reshape', cases.ALL, function(draw)
      local a, b, c = unpack(draw:shape(3))
      return draw:tensor{a, b, c}, sizeArguments(draw, draw:pick{{a * b, c}, {a * b * c}, {c, b, a}, {a, c}})
   end)
   calls('repeatTensor', cases.ALL, function(draw)
      return draw:tensor(draw:shape(draw:int(2))), sizeArguments(draw, {draw:int(3), draw:int(3), draw:int(2)})
   end)
   cases.add('constructor', function(draw)
      local x = draw:tensor(draw:shape(), {contiguous = true})
      local count = x:nElement()
      return x.new(unpack(draw:pick{
         {}, {x}, {x:totable()}, {x:storage()}, {x:storage(), count}, {x:storage(), 1, x:size()},
         {x:storage(), 1, x:size(), x:stride()}, {x:storage(), 1, 3, 0, count, 1}, {{}}, {{{1, 2}, {3}}},
      }))
   end, {types = cases.ALL, trials = 3})
end

local function addViews(cases, calls)
   calls('squeeze', cases.ALL, function(draw)
      local x = draw:tensor{draw:int(2), draw:int(2), draw:int(2)}
      return unpack(draw:pick{{x}, {x, draw:int(3)}})
   end, {styles = {'function', 'method'}})
   calls('view', cases.FLOATING, function(draw)
      local a, b, c = unpack(draw:shape(3))
      return draw:tensor{a, b, c}, sizeArguments(draw, draw:pick{{-1}, {c, -1}, {1, a, 1, b, c}, {a, 2}, {-1, -1}})
   end, EMPTY_RESULTS)
   calls('expand', cases.FLOATING, function(draw)
      return draw:tensor{draw:int(2), 1, 3}, sizeArguments(draw, {2, draw:int(3), draw:pick{3, 3, 4}})
   end)
   calls('viewAs expandAs', cases.FLOATING, function(draw)
      return draw:tensor{1, 6}, draw:tensor{draw:int(2), 6}
   end, EMPTY_RESULTS)
   calls('split chunk', cases.FLOATING, function(draw)
      local x, dim = withDimension(draw)
      return x, draw:int(4), dim
   end)
   calls('permute', cases.FLOATING, function(draw)
      local x = draw:tensor(draw:shape())
      return x, unpack(draw:permutation(x:dim()))
   end)
   calls('narrow sub select unfold transpose', cases.ALL, function(draw)
      local x, dim = withDimension(draw)
      return unpack({x, dim, draw:int(3), draw:int(2)}, 1, draw:int(3, 4))
   end, METHOD)
   calls('t clone contiguous isContiguous size stride dim nDimension nElement storageOffset elementSize totable',
      cases.ALL, function(draw) return draw:tensor(draw:shape()) end, METHOD)
   calls('isSameSizeAs isSetTo set typeAs', cases.FLOATING, function(draw)
      local x = draw:tensor{2, 3}
      return x, draw:pick{x.new(x), x:t(), x:clone(), x.new()}
   end, METHOD)
   calls('isSize', cases.FLOATING, function(draw)
      return draw:tensor{2, draw:int(2)}, torch.LongStorage(draw:pick{{2, 1}, {2, 2}, {2}, {}})
   end, METHOD)
   cases.add('resizeAs', function(draw)
      return draw:tensor(draw:shape()):resizeAs(draw:tensor(draw:shape())):fill(1)
   end)
   cases.add('storage', function(draw)
      local count = draw:int(2, 9)
      local storage = draw:input(count):storage()
      local other = draw:tensor({count}, {type = draw:pick(cases.ALL), low = 0, contiguous = true}):storage()
      local copy = storage.new(count):copy(other)
      storage.new(storage, 2, count - 1):fill(draw:number())
      copy[draw:int(count)] = 7
      return {storage, copy:resize(count - 1), #copy, copy:elementSize(), storage.new(storage:totable()), copy[1]}
   end, {types = cases.ALL})
   calls('resize', cases.FLOATING, function(draw)
      return draw:input(30), sizeArguments(draw, {draw:int(3), draw:int(0, 3), draw:pick{1, 2.5, -1}})
   end, METHOD)
end

local function addIndexing(cases, calls)
   local function indexed(draw)
      local x, dim, extent = withDimension(draw)
      return x, dim, torch.LongTensor(draw:permutation(extent)):sub(1, draw:int(extent))
   end
   calls('index', cases.ALL, indexed, METHOD)
   calls('indexFill', cases.ALL, function(draw)
      local x, dim, index = indexed(draw)
      return x, dim, index, draw:number()
   end, EFFECT)
   calls('indexCopy indexAdd', cases.ALL, function(draw)
      local x, dim, extent = withDimension(draw)
      local index = draw:indices(extent, draw:int(6))
      return x, dim, index, draw:tensor(resized(x, dim, index:size(1)))
   end, EFFECT)

   local function gathered(draw)
      local x, dim, extent = withDimension(draw)
      return x, dim, draw:tensor(resized(x, dim, draw:int(extent)), {type = 'Long', low = 1, high = extent})
   end
   calls('gather', cases.ALL, gathered, {results = 'sized'})
   calls('scatter', cases.ALL, function(draw)
      local x, dim, index = gathered(draw)
      return x, dim, index, draw:flag() and draw:number() or draw:tensor(index:size():totable())
   end, {styles = {'function', 'method'}})

   for name, third in pairs{maskedSelect = 'nothing', maskedFill = 'number', maskedCopy = 'tensor'} do
      calls(name, cases.ALL, function(draw)
         local sizes = draw:shape()
         local choices = {number = draw:number(), tensor = draw:tensor(sizes)}
         return draw:tensor(sizes), draw:tensor(sizes, {type = 'Byte', high = 1}), choices[third]
      end, third == 'nothing' and METHOD or EFFECT)
   end

   local function subscript(draw, x)
      local ranges = {}
      for dim = 1, draw:int(x:dim()) do
         local i = draw:int(x:size(dim))
         ranges[dim] = draw:pick{i, -i, {}, {i}, {1, i}, {i, -1}, {-i, -1}}
      end
      local mask = draw:tensor(x:size():totable(), {type = 'Byte', high = 1})
      return draw:pick{ranges, ranges, draw:int(-3, 3), mask, x:size()}
   end
   cases.add('subscript.read', function(draw)
      local x = draw:tensor(draw:shape())
      return x[subscript(draw, x)]
   end, {types = cases.ALL, trials = 5})
   cases.add('subscript.write', function(draw)
      local x = draw:tensor(draw:shape())
      local key = subscript(draw, x)
      local old = x[key]
      x[key] = torch.isTensor(old) and old:dim() > 0 and draw:flag() and draw:tensor(old:size():totable()) or 7
      return x
   end, {types = cases.ALL, trials = 5})
end

return function(cases)
   local calls = cases.calls
   addFactories(cases, calls)
   addViews(cases, calls)
   addIndexing(cases, calls)

   cases.add('tostring', function(draw)
      local scale, spread = 10 ^ draw:pick{0, 0, 0, 2, 6, -3, 12, -120}, draw:pick{0, 0, 4}
      local x = draw:tensor(draw:shape(), draw:isFloating() and {element = function()
         if draw:int(300) == 1 then return draw:pick{0 / 0, 1 / 0, 0} end
         return draw:number(1, 9) * scale * 10 ^ draw:int(0, spread)
      end} or nil)
      return {tostring(x), tostring(x:clone():storage()), tostring(x.new())}
   end, {types = {'Float', 'Double', 'Double', 'Byte', 'Long'}, trials = 8})
end
