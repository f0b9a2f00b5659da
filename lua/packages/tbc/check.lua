-- Compares nn.TemporalConvolutionTBC with zero padding followed by nn.TemporalConvolution.

local function toleranceOf(tensorType)
   return tensorType:find('Half') and 5e-2 or tensorType:find('Double') and 1e-14 or 1e-5
end

local function results(module, input, gradOutput)
   local output = module:forward(input)
   module:zeroGradParameters()
   module:backward(input, gradOutput)
   return {output = output, gradInput = module.gradInput, gradWeight = module.gradWeight, gradBias = module.gradBias}
end

---Raises an error if the output or a gradient is off by more than the type's share of its largest magnitude.
---@param bsz? integer 64
---@param l? integer 25
---@param nIn? integer 512
---@param nOut? integer 512
---@param kw? integer 3
---@param pad? integer 0
---@param tensorType? string 'torch.FloatTensor'
---@return true
return function(bsz, l, nIn, nOut, kw, pad, tensorType)
   bsz, l, nIn, nOut, kw, pad = bsz or 64, l or 25, nIn or 512, nOut or 512, kw or 3, pad or 0
   tensorType = tensorType or 'torch.FloatTensor'
   local function random(...) return torch.DoubleTensor(...):uniform(-1, 1):type(tensorType) end
   local input, gradOutput = random(l, bsz, nIn), random(l - kw + 1 + 2 * pad, bsz, nOut)

   local module = nn.TemporalConvolutionTBC(nIn, nOut, kw, pad):type(tensorType)
   local got = results(module, input, gradOutput)

   local reference = nn.TemporalConvolution(nIn, nOut, kw):type(tensorType)
   reference.weight:copy(module.weight:permute(3, 1, 2))
   reference.bias:copy(module.bias)
   local padded = input.new(bsz, l + 2 * pad, nIn):zero()
   padded:narrow(2, pad + 1, l):copy(input:transpose(1, 2))
   local want = results(reference, padded, gradOutput:transpose(1, 2):contiguous())
   want.output = want.output:transpose(1, 2)
   want.gradInput = want.gradInput:narrow(2, pad + 1, l):transpose(1, 2)
   want.gradWeight = want.gradWeight:view(nOut, kw, nIn):permute(2, 3, 1)

   for name, wanted in pairs(want) do
      wanted = wanted:double()
      local gap = (got[name]:double() - wanted):abs():max() / torch.abs(wanted):max()
      if not got[name]:isSize(wanted:size()) or gap > toleranceOf(tensorType) or gap ~= gap then
         error(('nn.TemporalConvolutionTBC: %s is off by %g of its largest magnitude'):format(name, gap), 2)
      end
   end
   return true
end
