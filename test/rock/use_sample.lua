-- Runs on a tree where the rocks in sample/ are installed.
local sample = require 'sample'
local tester, suite = torch.Tester(), torch.TestSuite()

function suite.formsAreChosenByType()
   tester:eq(sample.squares(torch.FloatTensor{3, 4}), 25)
   tester:eq(sample.squares(torch.Tensor{{1, 2}, {3, 4}}:narrow(2, 2, 1)), 20)
   tester:assertErrorPattern(function() sample.squares(torch.Tensor{1}) end,
                             'invalid arguments: DoubleTensor.*expected arguments: FloatTensor | DoubleTensor~2D')
end

function suite.defaults()
   local x, result = torch.Tensor{1, 2}, torch.Tensor()
   tester:eq(sample.scale(x):totable(), {2, 4})
   tester:assert(rawequal(sample.scale(result, x, 3), result))
   tester:eq(result:totable(), {3, 6})
   tester:eq(sample.negate(x):totable(), {-1, -2})
   tester:eq({sample.isUpper(), sample.isUpper('L')}, {true, false})
   tester:assertError(function() sample.isUpper('X') end)
end

function suite.indicesCountFromOne()
   local values, positions = sample.largest(torch.Tensor{{1, 5}, {7, 2}}, 2)
   tester:eq({values:totable(), positions:totable()}, {{{5}, {7}}, {{2}, {1}}})
end

function suite.arraysSizesAndGenerators()
   tester:eq(sample.join({torch.Tensor{1}, torch.Tensor{2, 3}}, 1):totable(), {1, 2, 3})
   tester:assertErrorPattern(function() sample.join({torch.Tensor{1}, 2}, 1) end, 'expected DoubleTensor in')
   torch.manualSeed(1)
   local drawn = sample.draw(2, 3)
   local generator = torch.Generator()
   torch.manualSeed(generator, 1)
   tester:eq(sample.draw(generator, torch.LongStorage{2, 3}), drawn)
end

function suite.replacedMethods()
   tester:eq({sample.root(9), sample.root(5, 2)}, {3, 13})
end

function suite.installedFiles()
   tester:eq(require 'plain', 42)
   tester:assert(paths.filep(torch.packageLuaPath('sample') .. '/extras/wrappers.lua'))
end

tester:add(suite):run()
