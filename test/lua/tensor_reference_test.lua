-- docs/tensor.md has every public method of tensors and storages and every math function, and none that is gone.
local page = assert(io.open('docs/tensor.md')):read('*a')

local documented = {}
for firstCell in page:gmatch('\n| (`[^|]+)') do
   for name in firstCell:gmatch('`(%l[%w_]*)%(') do documented[name] = true end
end

local existing = {}
local function collect(functions)
   for name, value in pairs(functions) do
      if type(value) == 'function' and not name:find('^__') then existing[name] = true end
   end
end
for name in pairs(require 'torch.types') do
   local Tensor = torch.getmetatable('torch.' .. name .. 'Tensor')
   collect(Tensor)
   collect(Tensor.torch)
   collect(torch.getmetatable('torch.' .. name .. 'Storage'))
end

local problems = {}
for name in pairs(existing) do
   if not documented[name] then problems[#problems + 1] = name .. ' is not documented' end
end
for name in pairs(documented) do
   if not (existing[name] or torch[name]) then problems[#problems + 1] = name .. ' does not exist' end
end
assert(next(existing) and #problems == 0, table.concat(problems, '\n'))
