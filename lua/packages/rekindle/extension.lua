-- What the packages beyond Torch7 need from nn, whether that is ours or Torch7's own over our libraries.
local ffi = require 'ffi'
local THNN = require 'nn.THNN'

---@class rekindle.extension
local extension = {}

-- Torch7's nn binds only the functions of its own header.
local function bindMissing(typeName)
   local bound, names = THNN.kernels['torch.' .. typeName .. 'Tensor'], {}
   if bound.TBC_updateOutput then return end
   local spelling = {THTensor = 'TH' .. typeName .. 'Tensor', accreal = 'double'}
   for name, parameters in require('rekindle.convolutions_h'):gmatch('THNN_%(([%w_]+)%)%s*(%b())') do
      ffi.cdef(('void THNN_%s%s%s;'):format(typeName, name, (parameters:gsub('%w+', spelling))))
      names[#names + 1] = name
   end
   for name, call in pairs(THNN.bind(THNN.C, names, typeName, THNN.getState)) do bound[name] = call end
end

---Gives every tensor type that has THNN functions its table `TBC`.
function extension.addTBCTables()
   for tensorType, bound in pairs(THNN.kernels) do
      torch.getmetatable(tensorType).TBC = {
         updateOutput = function(output, input, weight, bias) bound.TBC_updateOutput(output, input, weight, bias) end,
         updateGradInput = function(...) bound.TBC_updateGradInput(...) end,
         accGradParameters = function(input, gradOutput, gradWeight, gradBias, scale)
            bound.TBC_accGradParameters(input, gradOutput, gradWeight, gradBias, scale or 1)
         end,
      }
   end
end

---Makes a subclass of `nn.Module`. If the program has its own of that name, that stays, and the result is a stand-in.
---@param name string without "nn."
---@return table class
---@return nn.Module parent
function extension.class(name)
   if torch.getmetatable('nn.' .. name) then return {}, torch.getmetatable('nn.Module') end
   return torch.class('nn.' .. name, 'nn.Module')
end

---Checks that the named fields of a new module are whole numbers of at least `lowest`.
---@param module nn.Module
---@param lowest integer
---@param ... string
function extension.requireCounts(module, lowest, ...)
   for _, name in ipairs{...} do
      local value = module[name]
      if type(value) ~= 'number' or value < lowest or value % 1 ~= 0 then
         error(('%s: %s must be a whole number of at least %d, got %s'):format(torch.type(module), name, lowest,
                                                                               tostring(value)), 0)
      end
   end
end

bindMissing('Float')
bindMissing('Double')
extension.addTBCTables()

return extension
