-- A subject for every module and criterion: a forward and a backward pass of a fresh copy. Its arguments are the
-- input, the gradient or target, and the numbers and tensors in its fields. The layers come from the conformance
-- cases' generators and from nn's own tests.
local nested, values = require 'nn.test.support.nested', require 'values'

local LARGEST_HARVESTED = 2000

local function parts(layer)
   return layer.listModules and layer:listModules() or {layer}
end

local function storageOf(value)
   return torch.isTensor(value) and value:dim() > 0 and torch.pointer(value:storage())
end

---The numbers and tensors of each part. Tensors that share a storage are left out, and so stay shared.
local function fieldsOf(layer)
   local fields, users = {}, {}
   for _, part in ipairs(parts(layer)) do
      for _, value in pairs(part) do
         if storageOf(value) then users[storageOf(value)] = (users[storageOf(value)] or 0) + 1 end
      end
   end
   for i, part in ipairs(parts(layer)) do
      fields[i] = {}
      for key, value in pairs(part) do
         local isState = key == 'output' or (part._scratchFields or {})[key]
         if not isState and (type(value) == 'number' or users[storageOf(value)] == 1) then
            fields[i][key] = value
         end
      end
   end
   return fields
end

local function builder(prototype)
   return function(fields)
      local layer = prototype:clone()
      for i, part in ipairs(parts(layer)) do
         for key, value in pairs(fields[i]) do part[key] = value end
      end
      return layer
   end
end

-- `build`, `forward` and `backward` are the steps of `run`, for the properties that take them in other orders.
-- `passes` are the methods that read the gradient or the target.
local function subjectOf(layer, arguments, forward, backward)
   local build = builder(layer)
   arguments.fields = fieldsOf(layer)
   local passes = {'updateGradInput', 'updateOutput'}
   if arguments.gradOutput then passes[2] = (layer.weight or layer.bias) and 'accGradParameters' or nil end
   return {
      passes = passes, arguments = arguments, isLayer = true, parts = parts(layer), build = build,
      forward = forward, backward = backward,
      run = function(given)
         local copy = build(given.fields)
         local output = values.map(forward(copy, given), function(x) return x:nElement() < 1e7 and x:clone() or x end)
         return {output = output, gradInput = backward(copy, given)}
      end,
   }
end

local function moduleSubject(module, input)
   module:zeroGradParameters()
   local gradOutput = nested.randomLike(module:clone():forward(values.clone(input)))
   return subjectOf(module, {input = input, gradOutput = gradOutput},
      function(copy, given) return copy:forward(given.input) end,
      function(copy, given) return copy:backward(given.input, given.gradOutput, 0.5) end)
end

local function criterionSubject(criterion, input, target)
   return subjectOf(criterion, {input = input, target = target},
      function(copy, given) return copy:forward(given.input, given.target) end,
      function(copy, given) return copy:backward(given.input, given.target) end)
end

local MAKERS = {module = moduleSubject, criterion = criterionSubject}

local function placed(draw, kind, layer, ...)
   local arguments = draw:place{...}
   return MAKERS[kind](draw.device and layer:type(draw:tensorType()) or layer, unpack(arguments))
end

---Runs nn's tests with checks that only note what they are given.
local function harvest(add)
   local tester, suite = torch.Tester(), torch.TestSuite()
   local function note(kind)
      return function(layer, input, target)
         for _, slot in ipairs(values.tensors{input, fieldsOf(layer)}) do
            if slot.value:nElement() > LARGEST_HARVESTED then return end
         end
         -- As a string, it costs the collector nothing.
         local saved = torch.serialize{layer:clone():clearState(), values.clone(input),
                                       kind == 'criterion' and values.clone(target) or nil}
         add('nn.' .. torch.type(layer):match('[^.]*$'), {'Double'}, function(draw)
            return placed(draw, kind, unpack(torch.deserialize(saved)))
         end)
      end
   end
   function tester.adaptChecks(check)
      for name in pairs(check) do check[name] = function() end end
      check.module, check.criterion = note('module'), note('criterion')
      check.gradients, check.strided = check.module, check.module
      function check.forward(module, input)
         check.module(module, input)
         module:forward(input)
      end
      return check
   end
   for file in paths.files(torch.packageLuaPath('nn') .. '/test', '%.lua$') do
      if file ~= 'init.lua' then require('nn.test.' .. file:sub(1, -5))(suite, tester) end
   end
   local names = {}
   -- That one gives weights in a wrong shape, which only contiguous ones may have.
   for name in pairs(suite.__tests) do names[#names + 1] = name ~= 'oldConvolutionCheckpoints' and name or nil end
   table.sort(names)
   for _, name in ipairs(names) do
      torch.manualSeed(1)
      math.randomseed(1)
      suite.__tests[name]()
      torch.setdefaulttensortype('torch.DoubleTensor')
   end
end

---@param add fun(name: string, types: string[], make: function)
---@param generate fun(folder: string, cases: table)
return function(add, generate)
   local cases = {}
   for kind in pairs(MAKERS) do
      cases[kind] = function(name, make)
         add('nn.' .. name, {'Float', 'Double'}, function(draw) return placed(draw, kind, make(draw)) end)
      end
   end
   generate('nn', cases)
   harvest(add)
   cases.module('PrintSize', function(draw) return nn.PrintSize(), draw:tensor(draw:shape()) end)
end
