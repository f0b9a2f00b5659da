-- When the classes beyond Torch7 get defined. It needs a process in which nothing has used them yet.
require 'nn'

assert(torch.FloatTensor().TBC.updateOutput and torch.HalfTensor().TBC.accGradParameters)
for name in pairs(require 'nn.extensions') do
   assert(not torch.getmetatable('nn.' .. name), name .. ' is defined before its first use')
end

local own = torch.class('nn.LateralConvolution', 'nn.Module')
function own:__init() self.isOwn = true end
assert(nn.VerticalConvolution(2, 2, 3).kL == 3)
assert(nn.LateralConvolution().isOwn, "a package replaced the program's own class")

require 'sparsenn'
assert(rawget(nn, 'SparseBlockTemporalConvolution'))
