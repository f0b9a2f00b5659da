-- Padding by reflection or replication, and upsampling.
local declare = require 'nn.planes.declare'
local support = require 'nn.support'

local Module = nn.Module

-- `fields` hold the paddings, in the constructor's order; `format` prints them.
local function paddingClass(name, fields, format, settings)
   local class = torch.class('nn.' .. name, 'nn.Module')
   declare.passes(class, name, settings)

   function class:__init(...)
      Module.__init(self)
      local given = {...}
      for i, field in ipairs(fields) do self[field] = given[i] or given[1] end
   end

   function class:__tostring__()
      return torch.type(self) .. format:format(settings(self))
   end
end

---@class nn.SpatialReflectionPadding: nn.Module
---@overload fun(left: integer, right?: integer, top?: integer, bottom?: integer): nn.SpatialReflectionPadding

---@class nn.SpatialReplicationPadding: nn.Module
---@overload fun(left: integer, right?: integer, top?: integer, bottom?: integer): nn.SpatialReplicationPadding
for _, name in ipairs{'SpatialReflectionPadding', 'SpatialReplicationPadding'} do
   paddingClass(name, {'pad_l', 'pad_r', 'pad_t', 'pad_b'}, '(l=%d, r=%d, t=%d, b=%d)', function(self)
      return self.pad_l, self.pad_r, self.pad_t, self.pad_b
   end)
end

---@class nn.VolumetricReplicationPadding: nn.Module
---@overload fun(left: integer, right?: integer, top?: integer, bottom?: integer, front?: integer, back?: integer)
paddingClass('VolumetricReplicationPadding', {'pleft', 'pright', 'ptop', 'pbottom', 'pfront', 'pback'},
             '(left=%d, right=%d, top=%d, bottom=%d, front=%d, back=%d)', function(self)
   return self.pleft, self.pright, self.ptop, self.pbottom, self.pfront, self.pback
end)

local sizeFields = {'owidth', 'oheight', 'odepth'}

-- `target` is a scale factor, or a table of the output's sizes.
local function initUpSampling(self, target, rank)
   Module.__init(self)
   if type(target) == 'table' then
      if not (target.owidth and target.oheight) then support.fail(self, 'owidth and oheight are required') end
      for _, field in ipairs(sizeFields) do self[field] = target[field] end
   elseif type(target) ~= 'number' or target < 1 or target % 1 ~= 0 then
      support.fail(self, 'scale_factor must be a positive integer')
   else
      self.scale_factor = target
   end
   self.inputSize, self.outputSize = torch.LongStorage(rank):fill(0), torch.LongStorage(rank):fill(0)
end

-- Fills `inputSize` and `outputSize`, and returns the output's sizes along the last `axes` dimensions.
local function noteSizes(self, input, axes)
   local rank, scaled = input:dim(), {}
   for d = 1, rank do
      local size, back = input:size(d), rank + 1 - d
      self.inputSize[d] = size
      if back <= axes then
         size = self.scale_factor and size * self.scale_factor or self[sizeFields[back]]
            or support.fail(self, 'a volume needs odepth')
         scaled[#scaled + 1] = size
      end
      self.outputSize[d] = size
   end
   return unpack(scaled)
end

local function noteImageSizes(self, input)
   declare.rank(self, input, 3)
   return noteSizes(self, input, 2)
end

---@class nn.SpatialUpSamplingNearest: nn.Module
local Nearest = torch.class('nn.SpatialUpSamplingNearest', 'nn.Module')
declare.passes(Nearest, 'SpatialUpSamplingNearest', function(self) return self.scale_factor end, noteImageSizes)

---@param scale integer
function Nearest:__init(scale)
   initUpSampling(self, tonumber(scale), 4)
end

---@class nn.SpatialUpSamplingBilinear: nn.Module
---@field setSize fun(self, input: torch.Tensor): integer, integer fills `inputSize` and `outputSize`
local Bilinear = torch.class('nn.SpatialUpSamplingBilinear', 'nn.Module')
support.scratch(Bilinear, '_input', '_gradOutput')
Bilinear.setSize = noteImageSizes

---@param target integer|{owidth: integer, oheight: integer} a scale factor, or the output's size
function Bilinear:__init(target)
   initUpSampling(self, target, 4)
end

function Bilinear:updateOutput(input)
   input.THNN.SpatialUpSamplingBilinear_updateOutput(input:cdata(), self.output:cdata(), noteImageSizes(self, input))
   return self.output
end

function Bilinear:updateGradInput(input, gradOutput)
   local rank, height, width = input:dim(), noteImageSizes(self, input)
   if gradOutput:dim() ~= rank then support.fail(self, 'size mismatch: input and gradOutput differ in rank') end
   input.THNN.SpatialUpSamplingBilinear_updateGradInput(
      gradOutput:cdata(), self.gradInput:cdata(), rank == 4 and input:size(1) or 1, input:size(rank - 2),
      input:size(rank - 1), input:size(rank), height, width)
   return self.gradInput
end

function Bilinear:__tostring__()
   return ('%s(%s)'):format(torch.type(self), self.scale_factor or self.oheight .. ', ' .. self.owidth)
end

---Scales a batch of images or volumes.
---@class nn.UpSampling: nn.Module
local UpSampling = torch.class('nn.UpSampling', 'nn.Module')

local linearModes = {linear = true, bilinear = true, trilinear = true}
local functionNames = {
   nearest = {[4] = 'SpatialUpSamplingNearest', [5] = 'VolumetricUpSamplingNearest'},
   linear = {[4] = 'SpatialUpSamplingBilinear', [5] = 'VolumetricUpSamplingTrilinear'},
}

---@param target integer|{odepth: integer?, owidth: integer, oheight: integer} a scale factor, or the output's size
---@param mode? 'nearest'|'linear'|'bilinear'|'trilinear'
function UpSampling:__init(target, mode)
   initUpSampling(self, target, 5)
   self.mode = linearModes[mode] and 'linear' or 'nearest'
   if self.mode == 'nearest' and not self.scale_factor then support.fail(self, 'nearest mode needs a scale_factor') end
end

---Fills `inputSize` and `outputSize`.
---@param input torch.Tensor
---@return integer ... the output's sizes after the channels
function UpSampling:setSize(input)
   return noteSizes(self, input, declare.rank(self, input, 4) - 2)
end

function UpSampling:updateOutput(input)
   local sizes = {self:setSize(input)}
   local forward = input.THNN[functionNames[self.mode][input:dim()] .. '_updateOutput']
   forward(input:cdata(), self.output:cdata(), unpack(self.mode == 'linear' and sizes or {self.scale_factor}))
   return self.output
end

function UpSampling:updateGradInput(input, gradOutput)
   local sizes = support.append(input:size():totable(), {self:setSize(input)})
   if gradOutput:dim() ~= input:dim() then support.fail(self, 'size mismatch: input and gradOutput differ in rank') end
   local backward = input.THNN[functionNames[self.mode][input:dim()] .. '_updateGradInput']
   if self.mode == 'linear' then
      backward(gradOutput:cdata(), self.gradInput:cdata(), unpack(sizes))
   else
      backward(input:cdata(), gradOutput:cdata(), self.gradInput:cdata(), self.scale_factor)
   end
   return self.gradInput
end

function UpSampling:__tostring__()
   local target = self.scale_factor and self.scale_factor .. 'x'
      or (self.odepth and self.odepth .. 'x' or '') .. self.oheight .. 'x' .. self.owidth
   return ('%s(%s, %s)'):format(torch.type(self), target, self.mode)
end
