-- On a device, a convolution with a connection table is a dense one whose other kernels are zero.
local support = require 'nn.support'

---The dense module, and for each connection the position of its kernel there.
local function densify(self, class, outputsFirst)
   local inputs, outputs = self.connTable:select(2, 1):cudaLong(), self.connTable:select(2, 2):cudaLong()
   local rows, columns, outer, inner = self.nInputPlane, self.nOutputPlane, inputs, outputs
   if outputsFirst then rows, columns, outer, inner = columns, rows, inner, outer end
   local positions = (outer - 1):mul(columns):add(inner)

   local weight = self.weight.new(rows * columns, self.kH, self.kW):zero():indexAdd(1, positions, self.weight)
   local dense = {weight = weight:view(rows, columns, self.kH, self.kW), padW = 0, padH = 0}
   for field in ('bias gradBias output gradInput kW kH dW dH'):gmatch('%S+') do dense[field] = self[field] end
   torch.setmetatable(dense, class)
   return dense, positions
end

for name, class in pairs{SpatialConvolutionMap = 'nn.SpatialConvolution',
                         SpatialFullConvolutionMap = 'nn.SpatialFullConvolution'} do
   local Map = torch.getmetatable('nn.' .. name)
   for _, pass in ipairs{'updateOutput', 'updateGradInput', 'accGradParameters'} do
      local onHost = Map[pass]
      Map[pass] = function(self, input, ...)
         if not self.weight.getDevice then return onHost(self, input, ...) end
         if not torch.isTensor(input) then support.fail(self, 'input must be a tensor, got %s', torch.type(input)) end
         local dense, positions = densify(self, class, name == 'SpatialConvolutionMap')
         if pass ~= 'accGradParameters' then return dense[pass](dense, input, ...) end
         dense.gradWeight = dense.weight:zero()
         dense:accGradParameters(input, ...)
         self.gradWeight:add(dense.gradWeight:view(-1, self.kH, self.kW):index(1, positions))
      end
   end
end
