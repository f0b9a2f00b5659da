require 'nn'
local convolution = require 'rekindle.convolution'
local extension = require 'rekindle.extension'

---A temporal convolution over time x batch x channels.
---@class nn.TemporalConvolutionTBC: nn.Module
local TBC, Module = extension.class('TemporalConvolutionTBC')

convolution.declare(TBC, {
   kernel = 'TemporalConvolutionTBC',
   arguments = function(self, _, ...) return self.pad or 0, ... end,
   fanIn = function(self) return self.kw * self.nIn end,
})

---@param nIn integer
---@param nOut integer
---@param kw integer
---@param pad? integer steps of zeros at each end
function TBC:__init(nIn, nOut, kw, pad)
   Module.__init(self)
   self.nIn, self.nOut, self.kw, self.pad = nIn, nOut, kw, pad or 0
   extension.requireCounts(self, 1, 'nIn', 'nOut', 'kw')
   extension.requireCounts(self, 0, 'pad')
   convolution.allocate(self, {kw, nIn, nOut}, {nOut})
   self:reset()
end

function TBC:__tostring__()
   return ('%s(%d -> %d, %d, %d)%s'):format(torch.type(self), self.nIn, self.nOut, self.kw, self.pad or 0,
                                            self.bias and '' or ' without bias')
end

---@return {checkforwardbackward: function} checks
function TBC:test()
   return {checkforwardbackward = require 'tbc.check'}
end

return nn
