-- Every class of nn has an entry in docs/nn/, every entry names something that exists, and docs/nn.md links each page.
require 'nn'

local function contents(path)
   local file = assert(io.open(path))
   local text = file:read('*a')
   file:close()
   return text
end

local overview, documented, problems = contents('docs/nn.md'), {}, {}
for page in paths.iterfiles('docs/nn') do
   if not overview:find('(nn/' .. page .. ')', 1, true) then table.insert(problems, page .. ' is not linked') end
   for name in contents('docs/nn/' .. page):gmatch('`nn%.(%u[%w_]*)') do
      documented[name] = true
      if not nn[name] then table.insert(problems, ('%s names nn.%s, which does not exist'):format(page, name)) end
   end
end

for _, names in ipairs{nn, require 'nn.extensions'} do
   for name in pairs(names) do
      local isClass = names ~= nn or torch.getmetatable('nn.' .. name)
      if isClass and not documented[name] then table.insert(problems, 'nn.' .. name .. ' has no entry') end
   end
end

table.sort(problems)
assert(#problems == 0, table.concat(problems, '\n'))
