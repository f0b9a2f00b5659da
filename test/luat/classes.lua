-- The class system, in a state that has nothing but libluaT. luat_test.cpp runs it.
-- luacheck: globals luaT geo

local ffi = require 'ffi'

local function raises(phrase, action, ...)
   local ok, message = pcall(action, ...)
   assert(not ok and message:find(phrase, 1, true), tostring(message))
end

local count = 0

-- A new class below `parent`, and a function that makes its objects.
local function define(parent)
   count = count + 1
   local name = 'geo.Class' .. count
   local function new(fields) return luaT.setmetatable(fields or {}, name) end
   return luaT.newmetatable(name, parent and parent.__typename, new, nil, new), new
end

local function doubling(_, key)
   if type(key) == 'number' then return 2 * key, true end
   return false
end

do -- the conventions that other libraries read
   local class, new = define()
   local name, constructor = class.__typename, geo['Class' .. count]
   assert(debug.getregistry()[name] == class and debug.getregistry()[class] == name)
   assert(getmetatable(class) == nil and getmetatable(define(class)) == class)
   assert(luaT.getmetatable(name) == class and getmetatable(constructor) == class and getmetatable(new()) == class)
   assert(luaT.getconstructortable(name) == constructor and luaT.factory(name) == new and class.new == new)
   assert(luaT.typename(constructor{}) == name and tostring(new()) == name and luaT.version(new()) == 1)
   constructor.added = 1
   assert(rawget(class, 'added') == 1 and new().added == 1)
   assert(luaT.typename({}) == nil and luaT.typename('') == nil and luaT.factory('none') == nil)
end

do -- placing a class, reopening it, and mistakes
   local module = {}
   assert(luaT.newmetatable('nowhere.Local', nil, nil, nil, nil, module) == getmetatable(module.Local))
   raises('no constructor', module.Local)
   assert(luaT.newmetatable('geo.Shape') == luaT.getmetatable('geo.Shape'))
   raises('geo.no is an invalid module name', luaT.newmetatable, 'geo.no.such.Class')
   raises('already assigned a parent', luaT.newmetatable, 'geo.Square', 'geo.Shape')
   raises('already assigned a constructor', luaT.newmetatable, define().__typename, nil, print)
   raises('invalid parent', luaT.newmetatable, 'geo.Shape', 'geo.Square')
   raises('invalid parent', luaT.newmetatable, 'geo.Orphan', 'none')
   assert(luaT.getmetatable('geo.Orphan') == nil)
   raises('unknown typename', luaT.setmetatable, {}, 'none')
end

do -- methods added later are inherited
   local root = define()
   local middle = define(root)
   local object = select(2, define(middle))()
   assert(object.value == nil)
   root.value = false
   assert(object.value == false)
   middle.value = 2
   assert(object.value == 2)
end

-- An indexing hook applies whenever, wherever and however it is set.
for _, install in ipairs{
   function(_, _, leaf) leaf.__index__ = doubling end,
   function(_, middle) middle.__index__ = doubling end,
   function(root) root.__constructor.__index__ = doubling end,
   function(root, _, _, new) root.__index__ = doubling; new() end,
   function(root, _, _, _, object) root.__index__ = doubling; assert(not object.missing) end,
   function(_, _, leaf, new) rawset(leaf, '__index__', doubling); new() end,
} do
   local root = define()
   local middle = define(root)
   local leaf, new = define(middle)
   local object = new()
   root.method = print
   install(root, middle, leaf, new, object)
   assert(object[21] == 42 and object.method == print and leaf[21] == nil)
end

do -- a class may wrap its __index
   local root = define()
   local leaf, new = define(root)
   local inner = leaf.__index
   root.value = 1
   leaf.__index = function(self, key) return inner(self, key) or key end
   assert(new().value == 1 and new().other == 'other')
end

do -- assignment hooks
   local root = define()
   function root:__newindex__(key, value)
      if key == 'twice' then rawset(self, 'stored', 2 * value) end
      return key == 'twice'
   end
   local object = select(2, define(root))()
   object.twice, object.plain = 4, 5
   assert(object.stored == 8 and object.twice == nil and object.plain == 5)
   raises('geo.Shape cannot be indexed', function() luaT.pushudata(8, 'geo.Shape').field = 1 end)
end

do -- operators
   local root = define()
   local _, new = define(root)
   local a, b = new{n = 1}, new{n = 2}
   assert(a ~= b)
   raises('no addition operator', function() return a + 1 end)
   raises('no call operator', a)
   for _, name in ipairs{'add', 'sub', 'mul', 'div', 'mod', 'pow', 'concat', 'unm', 'tostring'} do
      root['__' .. name .. '__'] = function() return name end
   end
   assert(table.concat{a + b, 1 - a, a * 2, a / b, a % 2, 2 ^ a, 'x' .. a, -a, tostring(a)}
      == 'addsubmuldivmodpowconcatunmtostring')
   function root.__lt__(x, y) return x.n < y.n end
   function root.__le__(x, y) return x.n <= y.n end
   function root.__eq__() return true end
   function root:__call__(...) return self.n, select('#', ...) end
   assert(a < b and b >= a and a == b and select(2, a(nil, nil)) == 2)
end

do -- userdata and FFI values
   local shape, same = luaT.pushudata(16, 'geo.Shape'), luaT.pushudata(ffi.cast('void*', 16), 'geo.Shape')
   assert(shape == same and luaT.isequal(shape, same) and shape ~= luaT.pushudata(24, 'geo.Shape'))
   assert(luaT.pointer(shape) == 16 and luaT.pointer({}) ~= luaT.pointer(geo))
   raises('expected', luaT.pointer, io.stdout)
   geo.Shape.__len__ = function() return 3 end
   assert(#shape == 3)
   luaT.setenv(shape, geo)
   assert(luaT.getenv(shape) == geo)

   local point = ffi.typeof('struct { int x; }')
   assert(luaT.typename(point()) == nil)
   luaT.metatype('geo.Point', {__version = 4}, point)
   assert(luaT.typename(point()) == 'geo.Point' and luaT.version(point()) == 4)
end
