-- torch.class and the questions about types.

return function(suite, tester)
   local home = {}
   local function define(name, parent)
      if not torch.getmetatable('classesTest.' .. name) then
         torch.class('classesTest.' .. name, parent and 'classesTest.' .. parent, home)
      end
      return torch.getmetatable('classesTest.' .. name), torch.getconstructortable('classesTest.' .. name)
   end
   local Shape, newShape = define('Shape')
   local Shaped, newShaped = define('Shaped', 'Shape')
   function Shape:__init(sides) self.sides = sides end
   function Shape:describe() return self.sides .. ' sides' end
   function Shaped:__init(sides) Shape.__init(self, 2 * sides) end

   function suite.classConstructsAndInherits()
      tester:eq(newShaped(2):describe(), '4 sides')
      tester:eq(newShape.new(3).sides, 3)
      tester:assert(next(torch.factory('classesTest.Shaped')()) == nil, 'the factory must not run __init')
   end

   function suite.classCallsTakeTheStackLevelsThatNngraphCounts()
      local Node, newNode = define('Node')
      function Node:__init() self.line = debug.getinfo(6, 'l').currentline end
      function Node.__call__() return (newNode()) end
      local node, line = torch.factory('classesTest.Node')()(), debug.getinfo(1, 'l').currentline
      tester:eq(node.line, line)
   end

   function suite.classRejectsBadArguments()
      tester:assertErrorPattern(function() torch.class(1) end, 'class name')
      tester:assertErrorPattern(function() torch.class('classesTest.X', 2) end, 'class name')
      tester:assertErrorPattern(function() torch.class('classesTest.Y', 'no.Parent', {}) end, 'no.Parent')
   end

   function suite.typeNames()
      tester:eq({torch.type(newShaped(1)), torch.type(torch.IntTensor()), torch.type(1), torch.type(nil)},
         {'classesTest.Shaped', 'torch.IntTensor', 'number', 'nil'})
      tester:eq({torch.isTensor(torch.HalfTensor()), torch.isTensor(torch.Storage()), torch.isTensor({})},
         {true, false, false})
      tester:eq({torch.isStorage(torch.Storage()), torch.isStorage(torch.Tensor()), torch.isStorage()},
         {true, false, false})
   end

   function suite.isTypeOfFollowsParents()
      local object = newShaped(1)
      for _, class in ipairs{'classesTest.Shape', 'classesTest.Shaped', newShape, 'classesTest%.Sh.*'} do
         tester:assert(torch.isTypeOf(object, class))
      end
      tester:assert(not torch.isTypeOf(newShape(1), newShaped))
      tester:assert(not torch.isTypeOf(object, 'classesTest.Sha'), 'part of a name is not a name')
      tester:assert(not torch.isTypeOf('text', 'string'))
      tester:assertError(function() torch.isTypeOf(object, 5) end)
   end

   function suite.defaultTensorType()
      torch.setdefaulttensortype('torch.IntTensor')
      tester:eq({torch.type(torch.Tensor()), torch.type(torch.Storage()), torch.FloatTensor(1):real():type()},
         {'torch.IntTensor', 'torch.IntStorage', 'torch.IntTensor'})
      tester:assertErrorPattern(function() torch.setdefaulttensortype('torch.Timer') end, 'torch.Timer')
      tester:eq(torch.getdefaulttensortype(), 'torch.IntTensor')
   end

   function suite.packageLocations()
      tester:assert(paths.filep(torch.packageLuaPath('torch') .. '/init.lua'))
      tester:eq(torch.packageLuaPath() .. '/torch', torch.packageLuaPath('torch'))
      tester:assert(torch.packageLuaPath('no_such_package') == nil)
      tester:assert(paths.dirp(require('torch.paths').install_lib))
   end
end
