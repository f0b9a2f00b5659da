local support = require 'nn.support'

---The squared error from the vertex of a regular simplex that stands for the target class.
---@class nn.ClassSimplexCriterion: nn.MSECriterion
local ClassSimplex, MSE = torch.class('nn.ClassSimplexCriterion', 'nn.MSECriterion')
support.scratch(ClassSimplex, '_target', '_classes')

-- Unit vertices around the origin, as rows. Vertex k uses the first k coordinates, and the last coordinate is unused.
local function regularSimplex(count)
   local vertices, remaining = torch.zeros(count, count), 1
   for k = 1, count - 1 do
      -- The later vertices share this coordinate, and all of them together balance vertex k.
      local own = math.sqrt(remaining)
      local shared = -own / (count - k)
      vertices[k][k] = own
      vertices:sub(k + 1, count, k, k):fill(shared)
      remaining = remaining - shared ^ 2
   end
   return vertices
end

---@param nClasses integer at least 2
function ClassSimplex:__init(nClasses)
   MSE.__init(self)
   if type(nClasses) ~= 'number' or nClasses < 2 or nClasses % 1 ~= 0 then
      support.fail(self, 'the number of classes must be an integer above 1')
   end
   self.nClasses, self.simplex, self._target = nClasses, regularSimplex(nClasses), torch.zeros(nClasses)
end

local function vertices(self, input, target)
   local classes = support.indexBuffer(self, '_classes', input)
   if type(target) == 'number' then classes:resize(1):fill(target) else support.copy(classes, target) end
   if classes:dim() ~= 1 or classes:size(1) * self.nClasses ~= input:nElement() then
      support.fail(self, 'size mismatch: a target of size %s for an input of size %s', support.shape(classes),
                   support.shape(input))
   end
   self._target:index(self.simplex, 1, classes)
   return self._target:viewAs(input)
end

function ClassSimplex:updateOutput(input, target)
   return MSE.updateOutput(self, input, vertices(self, input, target))
end

function ClassSimplex:updateGradInput(input, target)
   return MSE.updateGradInput(self, input, vertices(self, input, target))
end

---@param input torch.Tensor
---@return torch.Tensor scores samples x classes
function ClassSimplex:getPredictions(input)
   return torch.mm(support.rows(self, input), self.simplex:t())
end

---@param input torch.Tensor
---@return torch.LongTensor classes the best one for each sample
function ClassSimplex:getTopPrediction(input)
   return select(2, self:getPredictions(input):max(2)):select(2, 1)
end
