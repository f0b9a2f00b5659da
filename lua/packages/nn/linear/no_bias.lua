-- Loaded on first use, since some rocks define a class of this name themselves.

---@class nn.LinearNoBias: nn.Linear
local LinearNoBias, Linear = torch.class('nn.LinearNoBias', 'nn.Linear')

---@param inputSize integer
---@param outputSize integer
function LinearNoBias:__init(inputSize, outputSize)
   Linear.__init(self, inputSize, outputSize, false)
end
