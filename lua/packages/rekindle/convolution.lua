-- What all convolution classes share. It uses only what Torch7's own nn has too, since the extensions run on that.

---@class rekindle.convolution
local convolution = {}

---@class rekindle.ConvolutionSpec
---@field kernel string the THNN functions' common prefix
---@field arguments fun(module: nn.Module, finput: ffi.cdata*?, ...): ... what follows their four tensors, then `...`
---@field gradInputArguments? fun(module: nn.Module): ... where `updateGradInput` takes other buffers
---@field fanIn? fun(module: nn.Module): integer defines `reset`
---@field prepare? fun(module: nn.Module) runs before each pass, and brings old checkpoints up to date
---@field keepsInput? boolean whether a training module has its input copied to `finput`

---@param module nn.Module
---@param input any
---@return table<string, function> functions those of THNN for the input's type
function convolution.backend(module, input)
   return type(input) == 'userdata' and input.THNN
      or error(('%s: input must be a floating-point tensor, got %s'):format(torch.type(module), torch.type(input)), 0)
end

---Gives a module its parameters, not yet drawn, and their gradients.
---@param module nn.Module
---@param weightSizes integer[]
---@param biasSizes? integer[]
function convolution.allocate(module, weightSizes, biasSizes)
   module.weight, module.gradWeight = torch.Tensor(unpack(weightSizes)), torch.Tensor(unpack(weightSizes)):zero()
   if biasSizes then
      module.bias, module.gradBias = torch.Tensor(unpack(biasSizes)), torch.Tensor(unpack(biasSizes)):zero()
   end
end

---Makes a `reset(stdv)` that draws the weight and then the bias, each unless the field `keepsWeight` or `keepsBias`
---is set. `nn.oldSeed` asks for one draw to an element in order, which is what `uniform` does anyway.
---@param fanIn fun(module: nn.Module): integer
---@return fun(module: nn.Module, stdv?: number)
function convolution.uniformReset(fanIn)
   return function(module, stdv)
      local bound = stdv and stdv * math.sqrt(3) or 1 / math.sqrt(fanIn(module))
      if not module.keepsWeight then module.weight:uniform(-bound, bound) end
      if module.bias and not module.keepsBias then module.bias:uniform(-bound, bound) end
   end
end

local function noBias(self)
   self.bias, self.gradBias = nil, nil
   return self
end

local function keepNothing() end

-- An evaluating module must not leave an earlier input behind for a later backward pass to find.
local function keepWhenTraining(self)
   if self.train ~= false then return self.finput:cdata() end
   self.finput:set()
end

---Defines the three passes of a class, `noBias` and `reset`.
---@param class table
---@param spec rekindle.ConvolutionSpec
function convolution.declare(class, spec)
   local forward, backward = spec.kernel .. '_updateOutput', spec.kernel .. '_updateGradInput'
   local accumulate = spec.kernel .. '_accGradParameters'
   local arguments, gradInputArguments = spec.arguments, spec.gradInputArguments or spec.arguments
   local backend, prepare, keepsInput = convolution.backend, spec.prepare or keepNothing, spec.keepsInput
   local keep = keepsInput and keepWhenTraining or keepNothing

   function class:updateOutput(input)
      prepare(self)
      backend(self, input)[forward](input:cdata(), self.output:cdata(), self.weight:cdata(),
                                    self.bias and self.bias:cdata() or nil, arguments(self, (keep(self))))
      return self.output
   end

   function class:updateGradInput(input, gradOutput)
      if not self.gradInput then return end
      prepare(self)
      backend(self, input)[backward](input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), self.weight:cdata(),
                                     gradInputArguments(self))
      return self.gradInput
   end

   function class:accGradParameters(input, gradOutput, scale)
      prepare(self)
      backend(self, input)[accumulate](input:cdata(), gradOutput:cdata(), self.gradWeight:cdata(),
                                       self.gradBias and self.gradBias:cdata() or nil,
                                       arguments(self, keepsInput and self.finput:cdata() or nil, scale or 1))
   end

   class.noBias = noBias
   if spec.fanIn then class.reset = convolution.uniformReset(spec.fanIn) end
end

return convolution
