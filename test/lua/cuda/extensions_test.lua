-- The packages beyond Torch7 on a device. cunn.test() compares their modules with the host's.
require 'cunnconv1d'

assert(rawget(nn, 'LateralConvolution') and torch.CudaTensor().THNN)

for _, tensorType in ipairs{'torch.CudaTensor', 'torch.CudaDoubleTensor', 'torch.CudaHalfTensor'} do
   nn.TemporalConvolutionTBC(1, 1, 1):test().checkforwardbackward(3, 6, 8, 5, 3, 1, tensorType)

   local function ones(...) return torch.ones(...):type(tensorType) end
   local output, input, weight, bias = ones(3, 2, 5), ones(4, 2, 3), ones(2, 3, 5), ones(5)
   output.TBC.updateOutput(output:cdata(), input:cdata(), weight:cdata(), bias:cdata())
   assert(output:eq(7):all())
end
