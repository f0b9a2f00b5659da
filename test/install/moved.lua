-- Runs on a copy of the installed tree, whose place is the argument.
require 'nn'

local prefix = arg[1]
assert(paths.install_prefix == prefix, paths.install_prefix)
local x = torch.Tensor{-2}
x.THNN.Abs_updateOutput(x:cdata(), x:cdata())
assert(x[1] == 2)

local mapped = assert(io.open('/proc/self/maps')):read('*a')
for _, library in ipairs{'libTH', 'libluaT', 'libTHNN', 'libtorch', 'libpaths'} do
   local folder = assert(mapped:match(' (/[^\n]*)/' .. library .. '%.so'), library .. ' is not loaded')
   assert(folder:sub(1, #prefix) == prefix, library .. ' came from ' .. folder)
end
