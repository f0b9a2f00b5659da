-- Checks properties of every tensor function and layer. See docs/guarantees.md.
require 'nn'
local here = paths.dirname(paths.thisfile())
package.path = ('%s/?.lua;%s/../conformance/?.lua;%s'):format(here, here, package.path)

local newDraw, supervise, values = require 'support.draw', require 'supervise', require 'values'
local allocation, careless, sameness = require 'allocation', require 'careless', require 'sameness'
local excused = require 'excused'

local command = torch.CmdLine()
command:option('-seed', 1, 'of the arguments')
command:option('-trials', 2, 'sets of arguments for each function')
command:option('-mistakes', 4, 'wrong calls for each set of arguments')
command:option('-only', '', 'a pattern: only the functions whose names match')
command:option('-share', 1, 'only one in so many functions')
command:option('-properties', '', 'only these, with commas between')
command:option('-limit', 120, 'seconds after which a function counts as hung')
command:option('-cuda', false, 'check CUDA tensors')
local options = command:parse(arg)

local PROPERTIES = {
   {'layout', sameness.layout}, {'alignment', sameness.alignment}, {'repeats', sameness.repeats},
   {'overlap', sameness.overlap}, {'threads', sameness.threads, once = true, hostOnly = true}, {'nan', careless.nan},
   {'edges', sameness.edges, hostOnly = true},
   {'gradient', careless.gradient}, {'order', careless.order}, {'mistakes', careless.mistakes},
   {'allocation', allocation.property, onRequest = true},
}

local makers, names = {}, {}

local function add(name, types, make)
   if not makers[name] then makers[name], names[#names + 1] = {}, name end
   table.insert(makers[name], {types = types, make = make})
end

---Runs the conformance cases' generators. Their cases that make calls of their own cannot be rearranged.
local function generate(folder, cases)
   function cases.add() end
   local path, files = here .. '/../conformance/' .. folder, {}
   for file in paths.files(path, '%.lua$') do files[#files + 1] = file end
   table.sort(files)
   for _, file in ipairs(files) do dofile(path .. '/' .. file)(cases) end
end

require('tensor_subjects')(add, generate)
require('layer_subjects')(add, generate)
table.sort(names)
collectgarbage()
torch.setnumthreads(1)

---Half is drawn as float, and everything is drawn on the host; `place` converts.
local function drawFor(elementType)
   local draw = newDraw(elementType == 'Half' and 'Float' or elementType)
   draw.device = options.cuda
   local function className(name)
      return ('torch.%s%sTensor'):format(options.cuda and 'Cuda' or '', options.cuda and name == 'Float' and '' or name)
   end
   function draw.tensorType() return className(elementType) end
   function draw.place(_, arguments)
      return values.map(arguments, function(tensor)
         local own = values.elementType(tensor)
         return tensor:clone():type(className(own == draw.type and elementType or own))
      end)
   end
   torch.setdefaulttensortype(draw:isFloating() and 'torch.' .. draw.type .. 'Tensor' or 'torch.DoubleTensor')
   return draw
end

local function subjectFor(name, trial)
   local seed = options.seed * 1000003 + trial * 1009 + #name
   math.randomseed(seed)
   torch.manualSeed(seed)
   local maker = makers[name][(trial + options.seed) % #makers[name] + 1]
   local elementType = maker.types[trial == 1 and 1 or math.random(#maker.types)]
   local subject = maker.make(drawFor(elementType))
   subject.name, subject.type, subject.traits = name, elementType, {}
   for trait, list in pairs(excused) do
      subject.traits[trait] = list[name]
   end
   for _, part in ipairs(subject.parts or {}) do
      for trait, list in pairs(excused) do subject.traits[trait] = subject.traits[trait] or list[torch.type(part)] end
      subject.traits.inPlace = subject.traits.inPlace or part.inplace
   end
   if subject.traits.float then subject.type = 'Float' end
   return subject
end

local function isWanted(entry)
   if options.properties == '' then return not entry.onRequest end
   return options.properties:find(entry[1], 1, true)
end

local function check(name)
   if options.cuda then require 'cunn' end
   local reported = {}
   for trial = 1, options.trials do
      supervise.note(('%s, drawing trial %d'):format(name, trial))
      local subject = subjectFor(name, trial)
      for _, entry in ipairs(PROPERTIES) do
         local property, probe = entry[1], {count = options.mistakes}
         function probe.start(arguments, detail)
            supervise.note(('%s, trial %d, %s: %s %s'):format(name, trial, property, detail or '',
                                                              values.describe(arguments)))
         end
         function probe.report(problem)
            if not problem or reported[property] then return end
            reported[property] = true
            supervise.fail(problem)
         end
         local applies = (not entry.once or trial % 4 == 1) and not (entry.hostOnly and options.cuda)
         if applies and isWanted(entry) and not subject.traits[property] then entry[2](subject, probe) end
      end
   end
end

---Every tensor method and nn class has a subject, so that a new one cannot go unchecked.
local function requireComplete()
   local missing, wanted = {}, {}
   for _, class in ipairs{torch.FloatTensor, torch.ByteTensor} do
      local methods = torch.getmetatable(class():type())
      for _, functions in ipairs{methods, methods.torch} do
         for name, value in pairs(functions) do
            wanted[name] = wanted[name] or type(value) == 'function' and (not name:find('^__') or name:find('__$'))
         end
      end
   end
   for name in pairs(nn) do wanted['nn.' .. name] = torch.getmetatable('nn.' .. name) end
   for name in pairs(require 'nn.extensions') do wanted['nn.' .. name] = true end
   for name, counts in pairs(wanted) do
      if counts and not makers[name] and not excused.untested[name] then missing[#missing + 1] = name end
   end
   table.sort(missing)
   assert(#missing == 0, 'no subject for ' .. table.concat(missing, ' '))
end

requireComplete()
local selected = {}
for i, name in ipairs(names) do
   local isChosen = name:find(options.only) and (i + options.seed) % options.share == 0
   if isChosen and not (options.cuda and excused.cuda[name]) then selected[#selected + 1] = name end
end
supervise.run(selected, check, options.limit)
