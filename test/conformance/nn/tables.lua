-- Layers on tables of tensors.

local function list(draw, count, sizes, options)
   local tensors = {}
   for i = 1, count do tensors[i] = draw:tensor(sizes, options) end
   return tensors
end

local function nest(draw)
   return {draw:tensor{2}, {draw:tensor{3, 2}, list(draw, draw:int(3), {1})}, draw:tensor{4}}
end

return function(cases)
   for name, count in pairs{CAddTable = 4, CMulTable = 4, CMaxTable = 4, CMinTable = 4} do
      cases.module(name, function(draw) return nn[name](), list(draw, draw:int(count), draw:shape()) end)
   end
   for _, name in ipairs{'CSubTable', 'CDivTable'} do
      cases.module(name, function(draw) return nn[name](), list(draw, 2, draw:shape(), {low = 0.5}) end)
   end
   cases.module('CAddTable in place', function(draw) return nn.CAddTable(true), list(draw, 3, draw:shape()) end)
   cases.module('CAddTensorTable', function(draw)
      return nn.CAddTensorTable(), {draw:tensor{2, 3}, list(draw, draw:int(3), {2, 3})}
   end)

   cases.module('JoinTable', function(draw)
      local sizes, pieces = draw:shape(draw:int(2, 4)), {}
      local dimension = draw:int(2, #sizes)
      for i = 1, draw:int(4) do
         sizes[dimension] = draw:int(4)
         pieces[i] = draw:tensor(sizes)
      end
      return nn.JoinTable(unpack(draw:pick{{dimension}, {dimension - #sizes - 1}, {dimension - 1, #sizes - 1}})), pieces
   end)

   cases.module('SplitTable', function(draw)
      return nn.SplitTable(draw:pick{1, 2, -1}, draw:int(2, 3)), draw:tensor(draw:shape(3))
   end)
   cases.module('SelectTable', function(draw) return nn.SelectTable(draw:pick{1, 2, -1}), nest(draw) end)
   cases.module('NarrowTable', function(draw) return nn.NarrowTable(draw:int(2), draw:int(2)), nest(draw) end)
   cases.module('FlattenTable', function(draw) return nn.FlattenTable(), nest(draw) end)
   cases.module('ZipTable', function(draw) return nn.ZipTable(), {list(draw, 3, {2}), list(draw, 3, {1, 2})} end)
   cases.module('ZipTableOneToMany', function(draw)
      return nn.ZipTableOneToMany(), {draw:tensor{2, 2}, list(draw, draw:int(3), {3})}
   end)
   cases.module('CriterionTable', function(draw) return nn.CriterionTable(nn.MSECriterion()), list(draw, 2, {4}) end)

   cases.module('MixtureTable', function(draw)
      local batch, count = draw:int(3), draw:int(4)
      local dim, gates, experts = unpack(draw:pick{
         {2, draw:input(batch, count), list(draw, count, {batch, 3, 2})},
         {1, draw:input(count), list(draw, count, {3})},
         {3, draw:input(batch, count), draw:input(batch, 2, count, 3)},
         {2, draw:input(count), draw:input(3, count)},
      })
      return nn.MixtureTable(dim), {gates, experts}
   end)
end
