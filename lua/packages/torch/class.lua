-- Defining classes, and asking what an object is.

local typename = torch.typename

---The metatable of a class, which may be one that `nn` defines on first use.
---@param name string
---@return table?
local function findClass(name)
   local class = torch.getmetatable(name)
   if class then return class end
   local member, nn = name:match('^nn%.([%w_]+)$'), package.loaded.nn
   return member and type(nn) == 'table' and nn[member] and torch.getmetatable(name) or nil
end

---Defines a class whose constructor calls `__init`. 'a.B' is stored as field B of `module`, or of the global `a`.
---@param name string
---@param parentName? string
---@param module? table
---@return table class
---@return table? parent
---@overload fun(name: string, module: table): table
function torch.class(name, parentName, module)
   if type(parentName) == 'table' and module == nil then parentName, module = nil, parentName end
   if type(name) ~= 'string' or type(parentName or '') ~= 'string' or type(module or {}) ~= 'table' then
      error('<class name> [<parent class name>] [<module table>] expected', 2)
   end
   local parent = parentName and findClass(parentName)

   local function factory()
      local object = {}
      torch.setmetatable(object, name)
      return object
   end
   local function construct(...)
      local object = factory()
      local init = object.__init
      if init then init(object, ...) end
      return object
   end

   return torch.newmetatable(name, parentName, construct, nil, factory, module), parent
end

---The name of an object's class, or its Lua type if it has none.
---@param object any
---@return string
function torch.type(object)
   return typename(object) or type(object)
end

---Whether an object belongs to a class or to one derived from it.
---@param object any
---@param class string|table a name, a Lua pattern, or a constructor
---@return boolean
function torch.isTypeOf(object, class)
   if type(class) ~= 'string' then
      class = (getmetatable(class) or {}).__typename
      assert(type(class) == 'string', 'type must be provided as [regexp] string, or factory')
   end
   local ancestor = getmetatable(object)
   while type(ancestor) == 'table' do
      local name = rawget(ancestor, '__typename')
      if name == class then return true end
      -- A plain name that is only part of this one, as 'nn.Max' is of 'nn.Maxout', does not count.
      local part = name and name:match(class)
      if part and part ~= class then return true end
      ancestor = getmetatable(ancestor)
   end
   return false
end

local function classNameTest(pattern)
   local answers = {}
   return function(object)
      local name = typename(object)
      if not name then return false end
      local answer = answers[name]
      if answer == nil then
         answer = name:find(pattern) ~= nil
         answers[name] = answer
      end
      return answer
   end
end

---@type fun(object: any): boolean
torch.isTensor = classNameTest('torch.*Tensor')
---@type fun(object: any): boolean
torch.isStorage = classNameTest('torch.*Storage')

return {find = findClass}
