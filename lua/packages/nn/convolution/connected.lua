-- Convolutions with one kernel for each row {input plane, output plane} of a connection table.
local convolution = require 'rekindle.convolution'
local support = require 'nn.support'

local Module = torch.getmetatable('nn.Module')

---Makes connection tables.
---@class nn.tables
nn.tables = {}

-- `source(output, i)` is the i-th of the input planes that feed an output plane.
local function connect(outputs, each, source)
   local rows = {}
   for output = 1, outputs do
      for i = 1, each do rows[#rows + 1] = {source(output, i), output} end
   end
   return torch.Tensor(rows)
end

---@param nIn integer
---@param nOut integer
---@return torch.Tensor table every input plane to every output plane
function nn.tables.full(nIn, nOut)
   return connect(nOut, nIn, function(_, i) return i end)
end

---@param nPlane integer
---@return torch.Tensor table each plane to itself
function nn.tables.oneToOne(nPlane)
   return connect(nPlane, 1, function(output) return output end)
end

---Deals out shuffled input planes, and shuffles again as soon as too few are left.
---@param nIn integer
---@param nOut integer
---@param nEach integer
---@return torch.Tensor table `nEach` different input planes to each output plane
function nn.tables.random(nIn, nOut, nEach)
   if nEach > nIn then error(('nn.tables.random: cannot choose %d of %d input planes'):format(nEach, nIn), 0) end
   local deck, dealt = torch.randperm(nIn), 0
   return connect(nOut, nEach, function(_, i)
      dealt = dealt + 1
      local plane = deck[dealt]
      if i == nEach and dealt + nEach > nIn then deck, dealt = torch.randperm(nIn), 0 end
      return plane
   end)
end

local function tableAndStrides(self, ...)
   return self.connTable:cdata(), self.nInputPlane, self.nOutputPlane, self.dW, self.dH, ...
end

local resetTo = convolution.uniformReset(function() return 1 end)

local function declare(name)
   local class = torch.class('nn.' .. name, 'nn.Module')
   convolution.declare(class, {
      kernel = name,
      arguments = function(self, _, ...) return tableAndStrides(self, ...) end,
      gradInputArguments = function(self) return nil, tableAndStrides(self) end,
   })

   ---@param connTable torch.Tensor
   ---@param kW integer
   ---@param kH integer
   ---@param dW? integer
   ---@param dH? integer
   function class:__init(connTable, kW, kH, dW, dH)
      Module.__init(self)
      if not torch.isTensor(connTable) or connTable:dim() ~= 2 or connTable:size(2) ~= 2 then
         support.fail(self, 'the connection table must be a matrix of two columns')
      end
      self.connTable, self.kW, self.kH, self.dW, self.dH = connTable, kW, kH, dW or 1, dH or 1
      self.nInputPlane, self.nOutputPlane = connTable:select(2, 1):max(), connTable:select(2, 2):max()
      convolution.allocate(self, {connTable:size(1), kH, kW}, {self.nOutputPlane})
      self:reset()
   end

   -- By default, each output plane's bound follows from its own number of connections.
   function class:reset(stdv)
      if stdv then return resetTo(self, stdv) end
      local outputs, connections = self.connTable:select(2, 2):long():totable(), {}
      for _, output in ipairs(outputs) do connections[output] = (connections[output] or 0) + 1 end
      local function range(output)
         local bound = support.uniformBound(nil, self.kW * self.kH * (connections[output] or 1))
         return -bound, bound
      end
      for row, output in ipairs(outputs) do self.weight[row]:uniform(range(output)) end
      for output = 1, self.bias and self.bias:size(1) or 0 do self.bias[output] = torch.uniform(range(output)) end
   end

   return class
end

---@class nn.SpatialConvolutionMap: nn.Module
local Map = declare('SpatialConvolutionMap')

---Shrinks the parameters by that fraction.
---@param decay number
function Map:decayParameters(decay)
   for _, parameter in ipairs((self:parameters())) do parameter:add(-decay, parameter) end
end

---@class nn.SpatialFullConvolutionMap: nn.Module
declare('SpatialFullConvolutionMap')
