return function(suite, tester)
   local check = require('nn.test.support.checks')(tester)
   local T = torch.DoubleTensor

   local function samples(count, ...)
      local list = {}
      for i = 1, count do list[i] = torch.rand(...):add(0.5) end
      return list
   end

   function suite.JoinTable()
      local pieces = {T{{1}, {2}}, T{{3, 4}, {5, 6}}}
      for _, module in ipairs{nn.JoinTable(2), nn.JoinTable(-1), nn.JoinTable(1, 1)} do
         check.forward(module, pieces, {{1, 3, 4}, {2, 5, 6}})
      end
      check.module(nn.JoinTable(2, 2), {torch.randn(2, 3, 1), torch.randn(2, 3, 4)}, {batch = true})
      check.forward(nn.JoinTable(1), {T{{{1, 2}}}, T{{{3}, {4}}}}, {{{1, 2}}, {{3, 4}}})
   end

   function suite.JoinTableFollowsEachCall()
      local module = nn.JoinTable(1)
      module(samples(3, 2), torch.ones(6))
      check.close(select(2, module({T{1}, T{2, 3, 4}}, T{5, 6, 7, 8})), {T{5}, T{6, 7, 8}})
   end

   function suite.JoinTableSplitsManyPieces()
      local module, pieces = nn.JoinTable(2), {}
      for i = 1, 60 do pieces[i] = torch.randn(40, i) end
      check.close(module:backward(pieces, module:forward(pieces):clone()), pieces, 0)
   end

   function suite.JoinTableTypes()
      local module, pieces = nn.JoinTable(1), {torch.IntTensor{1}, torch.FloatTensor{2, 3}}
      check.forward(module, pieces, {1, 2, 3})
      tester:asserteq(module.output:type(), 'torch.DoubleTensor')
      module.followInput = true
      local output, gradInput = module(pieces, T{4, 5, 6})
      check.close({output, gradInput}, {T{1, 2, 3}, {T{4}, T{5, 6}}})
      check.close({output:type(), gradInput[1]:type(), gradInput[2]:type()},
                  {'torch.IntTensor', 'torch.IntTensor', 'torch.FloatTensor'})
   end

   function suite.JoinTableNamesBadPieces()
      local function refuses(dimension, pieces, phrase, gradOutput)
         check.fails(function() nn.JoinTable(dimension)(pieces, gradOutput) end, phrase)
      end
      refuses(1, {}, 'piece 1')
      refuses(3, samples(2, 2, 2), 'out of range for piece 1')
      refuses(-3, samples(2, 2, 2), 'out of range for piece 1')
      refuses(2, {T(2, 2), T(2)}, 'out of range for piece 2')
      refuses(1, {T(2, 2), T()}, 'piece 2')
      refuses(1, {T(2, 2), T(2, 2), T(2, 3)}, 'piece 3, of size 2x3')
      refuses(1, {T(2), 7}, 'piece 2 is a number')
      refuses(1, samples(2, 2), 'piece 2', T(3))
      refuses(1, samples(2, 2), 'piece 2', T(5))
   end

   function suite.SplitTable()
      check.forward(nn.SplitTable(-1), T{{1, 2}, {3, 4}}, {T{1, 3}, T{2, 4}})
      check.module(nn.SplitTable(1, 2), torch.randn(2, 3, 4), {batch = true})
      check.fails(function() nn.SplitTable(3):forward(T(2, 2)) end, 'out of range')
   end

   function suite.SelectTable()
      check.forward(nn.SelectTable(-2), {T{1}, T{2}, T{3}}, {2})
      check.module(nn.SelectTable(2), {torch.randn(2), samples(2, 3), torch.randn(1)})
      check.module(nn.SelectTable('b'), {a = torch.randn(2), b = torch.randn(3)})
      local module = nn.SelectTable(1)
      module({T{1}, T{2}, T{3}}, T{4})
      check.close(select(2, module({T{1, 2}, {T{3}}}, T{4, 5})), {T{4, 5}, {T{0}}})
      check.fails(function() nn.SelectTable(3):forward{T{1}} end, 'index 3 does not exist')
   end

   function suite.NarrowTable()
      check.forward(nn.NarrowTable(2, 2), {T{1}, T{2}, T{3}, T{4}}, {T{2}, T{3}})
      check.module(nn.NarrowTable(2), {samples(2, 2), torch.randn(3), torch.randn(1)})
   end

   function suite.FlattenTable()
      local module, a, b, c = nn.FlattenTable(), T{1}, T{2}, T{3}
      check.forward(module, {a, {{b}, c}}, {a, b, c})
      check.close(select(2, module({{a, b}, c}, {c, b, a})), {{c, b}, a})
      check.module(nn.FlattenTable(), {torch.randn(2), {samples(2, 3), torch.randn(1)}})
   end

   function suite.ZipTables()
      local a, b, c, d = T{1}, T{2}, T{3}, T{4}
      check.forward(nn.ZipTable(), {{a, b}, {c, d}}, {{a, c}, {b, d}})
      check.forward(nn.ZipTableOneToMany(), {a, {b, c}}, {{a, b}, {a, c}})
      check.module(nn.ZipTable(), {samples(3, 2), samples(3, 1)})
      check.module(nn.ZipTableOneToMany(), {torch.randn(2), samples(3, 1)})
   end

   function suite.CriterionTable()
      local module = nn.CriterionTable(nn.MSECriterion()):float():clearState()
      local pair = {torch.FloatTensor{1, 2}, torch.FloatTensor{1, 4}}
      check.close({module:forward(pair), module:backward(pair)}, {2, {T{0, -2}}})
   end

   for name, want in pairs{CAddTable = {9, 5}, CMulTable = {18, 6}, CSubTable = {3, -1}, CDivTable = {2, 2 / 3},
                           CMaxTable = {6, 3}, CMinTable = {3, 2}} do
      suite[name] = function()
         check.forward(nn[name](), {T{6, 2}, T{3, 3}}, want)
         local counts = (name == 'CSubTable' or name == 'CDivTable') and {2} or {1, 2, 4}
         for _, count in ipairs(counts) do
            check.module(nn[name](), samples(count, 2, 3), {batch = true, half = not name:find('^CM[ai]')})
         end
         check.gradients(nn[name](), {torch.rand(2, 3):add(1), torch.rand(6):add(1)})
         check.fails(function() nn[name]():forward{T(2), T(3)} end)
      end
   end

   function suite.CAddTableInPlace()
      local first = T{1, 2}
      tester:assert(nn.CAddTable(true):forward{first, T{3, 4}, T{5, 6}}:isSetTo(first))
      check.close(first, {9, 12})
      check.module(nn.CAddTable(true), samples(3, 2))
   end

   function suite.CMaxTableGivesTiesToTheFirst()
      check.close(select(2, nn.CMaxTable()({T{1, 2}, T{1, 3}, T{0, 3}}, T{5, 7})), {T{5, 0}, T{0, 7}, T{0, 0}})
   end

   function suite.CAddTensorTable()
      check.forward(nn.CAddTensorTable(), {T{1}, {T{2}, T{3}}}, {T{3}, T{4}})
      check.module(nn.CAddTensorTable(), {torch.randn(2, 3), samples(3, 2, 3)}, {batch = true})
   end

   function suite.MixtureTable()
      check.forward(nn.MixtureTable(), {T{2, 3}, {T{1, 0}, T{1, 1}}}, {5, 3})
      check.forward(nn.MixtureTable(2), {T{2, 3}, T{{1, 1}, {0, 1}}}, {5, 3})
      check.module(nn.MixtureTable(), {torch.rand(2, 3), samples(3, 2, 4, 2)}, {batch = true})
      check.module(nn.MixtureTable(), {torch.rand(2, 3), torch.randn(2, 3, 4)}, {batch = true})
      check.module(nn.MixtureTable(4), {torch.rand(2, 3), torch.randn(2, 2, 4, 3)})
      check.module(nn.MixtureTable(2), {torch.rand(3), torch.randn(2, 3, 4)})
      check.fails(function() nn.MixtureTable():forward{T(2), samples(3, 2)} end, '2 gates for 3 experts')
   end
end
