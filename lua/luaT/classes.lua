-- Class definition and the metamethods, compiled into libluaT. They are in Lua so that LuaJIT can inline them.
--
-- A class is a table that is both its objects' metatable and their store of methods; its own metatable is its parent.
-- The registry maps its name to it, and it to its name. A class customises `__add` by defining `__add__`, and so on.

local registry, typename, isEqual = ...
local error, getmetatable, pairs, rawget, rawset, setmetatable, tonumber, type =
   error, getmetatable, pairs, rawget, rawset, setmetatable, tonumber, type
local typeof = require('ffi').typeof

-- For each subclass, a table that stands in as its `__index` while no `__index__` hook applies, so that finding a
-- method calls nothing. False for a class of userdata. A root class has no parent to notice a new hook, and no entry.
local shortcuts = {}
local index

-- Gives a class and its ancestors the right `__index`, unless they have their own. Returns the hook that applies.
local function settle(class)
   local parent = getmetatable(class)
   local inherited = type(parent) == 'table' and settle(parent)
   local hook, shortcut, current = rawget(class, '__index__') or inherited, shortcuts[class], rawget(class, '__index')
   if shortcut and (current == index or current == shortcut) then
      rawset(class, '__index', hook and index or shortcut)
   end
   return hook
end

local function settleAll()
   for class in pairs(shortcuts) do settle(class) end
end

-- `self` is an object, or a subclass that lacks the key. Hooks are for objects only.
function index(self, key)
   local class, shortcut = getmetatable(self), shortcuts[self]
   if shortcut == nil then
      local hook = class.__index__
      if hook then
         local value, handled = hook(self, key)
         if handled then return value end
      end
   elseif rawget(class, '__index__') and rawget(self, '__index') == shortcut then
      settleAll()
   end
   return class[key]
end

local function store(target, key, value)
   rawset(target, key, value)
   if key == '__index__' then settleAll() end
end

local function describe(value)
   return typename(value) or type(value)
end

local metamethods = {__index = index}

function metamethods.__newindex(self, key, value)
   local hook = shortcuts[self] == nil and getmetatable(self).__newindex__
   if hook and hook(self, key, value) then return end
   if type(self) ~= 'table' then error(('the class %s cannot be indexed'):format(describe(self)), 2) end
   store(self, key, value)
end

local function handlerOf(value, key)
   local class = getmetatable(value)
   return type(class) == 'table' and class[key]
end

for name, meaning in pairs{add = 'addition', sub = 'subtraction', mul = 'multiplication', div = 'division',
                           mod = 'modulo', pow = 'power', concat = 'concat', lt = 'less-than', le = 'less-equal'} do
   local key = '__' .. name .. '__'
   metamethods['__' .. name] = function(a, b)
      local handler = handlerOf(a, key) or handlerOf(b, key)
      if handler then return handler(a, b) end
      error(('both %s and %s have no %s operator'):format(describe(a), describe(b), meaning), 2)
   end
end

-- Turns a tail call into a plain one. Calling a class or an object takes one stack level, as it did in Torch7:
-- nngraph counts them to find the line that declared a node.
local function passOn(...) return ... end

for name, meaning in pairs{call = 'call', unm = 'negation', len = 'length'} do
   local key = '__' .. name .. '__'
   metamethods['__' .. name] = function(self, ...)
      local handler = getmetatable(self)[key]
      if handler then return passOn(handler(self, ...)) end
      error(('%s has no %s operator'):format(describe(self), meaning), 2)
   end
end

function metamethods.__eq(a, b)
   return (handlerOf(a, '__eq__') or isEqual)(a, b)
end

function metamethods.__tostring(self)
   local handler = getmetatable(self).__tostring__ or describe
   if type(handler) == 'string' then return handler end
   return handler(self)
end

local constructors = {}

-- The table that users know as `module.Name`: calling it makes an object, and its fields are the class's.
local function newConstructorTable(class)
   return setmetatable({}, {
      __metatable = class,
      __index = class,
      __newindex = function(_, key, value) store(class, key, value) end,
      __call = function(_, ...)
         local construct = constructors[class]
         if not construct then error('no constructor available', 2) end
         return construct(...)
      end,
   })
end

local function newClass(name)
   local class = {__typename = name, __version = 1}
   class.__metatable, class.__constructor = class, newConstructorTable(class)
   for key, metamethod in pairs(metamethods) do class[key] = metamethod end
   return class
end

local function newShortcut(class)
   -- It can be called, for code that wraps a class's `__index` and takes it for a function.
   return setmetatable({}, {__index = class, __call = function(_, self, key) return index(self, key) end})
end

-- Returns the class, or nil and the reason, in which case nothing has changed.
local function define(name, parentName, construct, destroy, factory)
   local class, parent = registry[name] or newClass(name), parentName and registry[parentName]
   local taken = parentName and getmetatable(class) and 'parent class'
      or construct and constructors[class] and 'constructor'
      or destroy and rawget(class, '__gc') and 'destructor'
      or factory and rawget(class, '__factory') and 'factory'
   if taken then return nil, ('%s has been already assigned a %s'):format(name, taken) end

   local ancestor = parent
   while type(ancestor) == 'table' and not rawequal(ancestor, class) do ancestor = getmetatable(ancestor) end
   if parentName and (ancestor or not parent) then
      return nil, ('bad argument #2 (invalid parent class name %s)'):format(parentName)
   end

   registry[name], registry[class] = class, name
   if not rawget(class, '__constructor') then rawset(class, '__constructor', newConstructorTable(class)) end
   if construct then
      local isNative = debug.getinfo(construct, 'S').what == 'C' -- its errors name the line that called it
      constructors[class] = isNative and construct or function(...) return passOn(construct(...)) end
   end
   for key, value in pairs{new = construct, __gc = destroy, __factory = factory} do rawset(class, key, value) end
   if parent then
      shortcuts[class] = not rawget(class, '__gc') and newShortcut(class)
      settle(setmetatable(class, parent))
   end
   return class
end

local cdataNames = {}

-- The class name of an FFI value or type, which `name` sets first if it is given.
local function cdataName(value, name)
   local id = tonumber(typeof(value))
   cdataNames[id] = name or cdataNames[id]
   return cdataNames[id]
end

return {define = define, settle = settle, cdataName = cdataName}
