-- torch.test() calls every function of `torch` and every method of its C classes.
-- A method that the element types share counts once. luaT's own metamethods are tested with luaT.
local uncalled = {}

local function watch(label, functions)
   for name, value in pairs(functions) do
      if type(value) == 'function' and (not name:find('^__') or name:find('__$')) then
         local key = label .. name
         uncalled[key] = true
         rawset(functions, name, function(...)
            uncalled[key] = nil
            return value(...)
         end)
      end
   end
end

for name in pairs(require 'torch.types') do
   watch('Tensor:', torch.getmetatable('torch.' .. name .. 'Tensor'))
   watch('Storage:', torch.getmetatable('torch.' .. name .. 'Storage'))
end
for _, name in ipairs{'File', 'DiskFile', 'MemoryFile', 'PipeFile', 'Timer', 'Generator'} do
   watch(name .. ':', torch.getmetatable('torch.' .. name))
end
watch('torch.', torch)

torch.test()

local names = {}
for name in pairs(uncalled) do names[#names + 1] = name end
table.sort(names)
assert(#names == 0, 'no test calls ' .. table.concat(names, ', '))
