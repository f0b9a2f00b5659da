-- The Adam optimiser (Kingma and Ba, 2015), on the flat vectors that getParameters returns.
local meanDecay, squareDecay, epsilon = 0.9, 0.99, 1e-8

---Takes one step. `state` starts as an empty table, and can be saved with the model.
---@param parameters torch.Tensor
---@param gradients torch.Tensor overwritten
---@param rate number
---@param state table
return function(parameters, gradients, rate, state)
   state.steps = (state.steps or 0) + 1
   state.mean = state.mean or gradients:clone():zero()
   state.square = state.square or gradients:clone():zero()
   state.mean:mul(meanDecay):add(1 - meanDecay, gradients)
   state.square:mul(squareDecay):addcmul(1 - squareDecay, gradients, gradients)
   local unbiased = math.sqrt(1 - squareDecay ^ state.steps) / (1 - meanDecay ^ state.steps)
   parameters:addcdiv(-rate * unbiased, state.mean, gradients:sqrt(state.square):add(epsilon))
end
