-- A subject for every tensor function and method. Most arguments come from the conformance cases' generators.
local values = require 'values'

local ALL = {'Float', 'Double', 'Half', 'Byte', 'Char', 'Short', 'Int', 'Long'}
local FLOATING = {'Float', 'Double', 'Half'}

local function invoker(name, asMethod)
   return function(arguments)
      local owner = asMethod and torch.isTensor(arguments[1]) and arguments[1] or torch
      return {owner[name](unpack(arguments, 1, table.maxn(arguments)))}
   end
end

---Puts in front of the arguments the results that the function gives for them, with other contents.
local function addResults(name, arguments)
   local ok, results = pcall(invoker(name), values.clone(arguments))
   for i, result in ipairs(ok and results or {}) do
      if not torch.isTensor(result) then break end
      table.insert(arguments, i, result:clone():fill(7))
   end
end

local function call(name, drawArguments, options)
   return function(draw)
      local arguments = draw:place{drawArguments(draw)}
      local style = draw:pick(options.styles or {'function', 'method', 'function with results', 'method with results'})
      if style:find('results') then addResults(name, arguments) end
      return {arguments = arguments, run = invoker(name, style:find('method'))}
   end
end

local function one(draw) return draw:tensor(draw:shape()) end
local function two(draw)
   local sizes = draw:shape()
   return draw:tensor(sizes), draw:tensor(sizes, {low = 1})
end

-- What the generators leave out, or wrap in code of their own.
local function addMethods(calls)
   local METHOD = {styles = {'method'}}
   calls('byte char short int long half float double real', ALL, function(draw)
      return draw:tensor(draw:shape(), {low = 0})
   end, METHOD)
   calls('type', ALL, function(draw) return one(draw), 'torch.DoubleTensor' end, METHOD)
   calls('copy resizeAs __add__ __sub__', ALL, two, METHOD)
   calls('__add__ __sub__ __mul__ __div__ __mod__', ALL, function(draw) return one(draw), 3 end, METHOD)
   calls('__unm__ __tostring__ __len__', ALL, one, METHOD)
   calls('__mul__', ALL, function(draw) return draw:tensor{3, 4}, draw:tensor(draw:pick{{4}, {4, 2}}) end, METHOD)
   calls('index', ALL, function(draw)
      return draw:tensor{4, 3}, draw:tensor{5, 3}, 1, draw:indices(5, 4)
   end, METHOD)
   calls('maskedSelect', ALL, function(draw)
      return draw:tensor{6}, draw:tensor{2, 3}, torch.ByteTensor(2, 3):fill(1)
   end, METHOD)

   local function sum(a, b, c) return a + (b or 1) + (c or 1) end
   calls('apply', ALL, function(draw) return one(draw), sum end, METHOD)
   calls('map', ALL, function(draw) return draw:tensor{3, 3}, draw:tensor{3, 3}, sum end, METHOD)
   calls('map2', ALL, function(draw) return draw:tensor{3, 3}, draw:tensor{3, 3}, draw:tensor{9}, sum end, METHOD)

   calls('random bernoulli', ALL, one, METHOD)
   calls('random', ALL, function(draw) return one(draw), 3, 90 end, METHOD)
   calls('bernoulli geometric', ALL, function(draw) return one(draw), 0.3 end, METHOD)
   calls('bernoulli', ALL, function(draw)
      return draw:tensor{4, 4}, draw:tensor({4, 4}, {type = draw:pick{'Float', 'Double'}, low = 0, high = 1})
   end, METHOD)
   calls('uniform normal cauchy logNormal', FLOATING, function(draw) return one(draw), 1, 2 end, METHOD)
   calls('exponential', FLOATING, function(draw) return one(draw), 2 end, METHOD)
   calls('multinomialAliasSetup_', FLOATING, function(draw)
      return draw:tensor({4}, {low = 0.1, high = 0.4}), draw:indices(4, 4), draw:tensor{4}
   end, {styles = {'function'}})
   calls('multinomialAlias_', FLOATING, function(draw)
      return draw:indices(4, 9), draw:indices(3, 4), draw:tensor({4}, {low = 0, high = 1})
   end, {styles = {'function'}})
end

local function subscript(draw)
   return draw:pick{2, {2, 3}, {{1, 2}, {2, -1}}, {{}, 2}, draw:tensor({3, 4}, {type = 'Byte', high = 1})}
end

-- Subjects that are not one call: each has its arguments, then what to do with them.
local SEQUENCES = {
   __index__ = {function(draw) return draw:tensor{3, 4}, subscript(draw) end, function(x, key) return x[key] end},
   __newindex__ = {
      function(draw) return draw:tensor{3, 4}, subscript(draw), 5 end,
      function(x, key, value)
         assert(torch.isTensor(x))
         x[key] = value
         return x
      end,
   },
   new = {
      function(draw) return draw:input(24), 2, 3, 5, 4, 1 end,
      function(x, ...) return x.new(x:clone():storage(), ...):clone() end,
   },
   set = {
      function(draw) return draw:input(24), 2, {3, 4}, {5, 1} end,
      function(x, offset, size, stride)
         return x.new():set(x:clone():storage(), offset, torch.LongStorage(size), torch.LongStorage(stride)):clone()
      end,
   },
   storage = {
      function(draw) return draw:input(9), draw:input(4), 3, 4, 2, 6 end,
      function(x, y, offset, size, index, newSize)
         local storage = x:clone():storage()
         local part = storage.new(storage, offset, size):copy(y:clone():storage())
         part[index] = part[1]
         return storage:totable(), #part, part:elementSize(), storage.new(1):resize(newSize):fill(index):size()
      end,
   },
}

---@param add fun(name: string, types: string[], make: function)
---@param generate fun(folder: string, cases: table)
return function(add, generate)
   local function calls(names, types, drawArguments, options)
      for name in names:gmatch('%S+') do add(name, types, call(name, drawArguments, options or {})) end
   end
   generate('torch', {calls = calls, ALL = ALL, FLOATING = FLOATING, INTEGER = {unpack(ALL, 4)}})
   addMethods(calls)
   for name, sequence in pairs(SEQUENCES) do
      add(name, ALL, function(draw)
         local function run(arguments) return {sequence[2](unpack(arguments, 1, table.maxn(arguments)))} end
         return {arguments = draw:place{sequence[1](draw)}, run = run}
      end)
   end
end
