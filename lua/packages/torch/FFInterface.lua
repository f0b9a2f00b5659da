-- Access to tensors and storages through LuaJIT's FFI, and the element loops that the compiler can then see.

local ffi = require 'ffi'

local cast, typename = ffi.cast, torch.typename

ffi.cdef [[
typedef struct { unsigned short x; } __THHalf;
typedef __THHalf THHalf;
typedef struct THAllocator {
   void *(*malloc)(void *context, ptrdiff_t size);
   void *(*realloc)(void *context, void *block, ptrdiff_t size);
   void (*free)(void *context, void *block);
} THAllocator;
]]

local STRUCTS = [[
typedef struct TH@Storage {
   # *data; ptrdiff_t size; int refcount; char flag;
   THAllocator *allocator; void *allocatorContext; struct TH@Storage *view; $
} TH@Storage;
typedef struct TH@Tensor {
   long *size, *stride; int nDimension;
   TH@Storage *storage; ptrdiff_t storageOffset; int refcount; char flag;
} TH@Tensor;
]]

local SHRANK = 'a storage shrank below the elements being visited'

---A contiguous tensor's storage, which keeps the struct alive; the struct; and where the elements start and end in it.
local function locate(tensor, count)
   local storage, offset = tensor:storage(), tensor:storageOffset() - 1
   local struct = storage:cdata()
   if struct.size < offset + count then error(SHRANK, 0) end
   return storage, struct, offset, offset + count
end

-- The callback may resize a storage, so the loops go through the structs and check them again. Nothing may branch
-- before the call: only then does LuaJIT compile a loop of its own for each callback.

local function applyContiguous(x, callback)
   local xStorage, xs, xFirst, xEnd = locate(x, x:nElement())
   for i = xFirst, xEnd - 1 do
      local value = callback(tonumber(xs.data[i]))
      if xs.size < xEnd then error(SHRANK, 0) end
      if value then xs.data[i] = value end
   end
   return xStorage and x
end

local function mapContiguous(x, y, callback)
   local count = x:nElement()
   local xStorage, xs, xFirst, xEnd = locate(x, count)
   local yStorage, ys, yFirst, yEnd = locate(y, count)
   for i = 0, count - 1 do
      local value = callback(tonumber(xs.data[xFirst + i]), tonumber(ys.data[yFirst + i]))
      if xs.size < xEnd or ys.size < yEnd then error(SHRANK, 0) end
      if value then xs.data[xFirst + i] = value end
   end
   return xStorage and yStorage and x
end

local function map2Contiguous(x, y, z, callback)
   local count = x:nElement()
   local xStorage, xs, xFirst, xEnd = locate(x, count)
   local yStorage, ys, yFirst, yEnd = locate(y, count)
   local zStorage, zs, zFirst, zEnd = locate(z, count)
   for i = 0, count - 1 do
      local value = callback(
         tonumber(xs.data[xFirst + i]), tonumber(ys.data[yFirst + i]), tonumber(zs.data[zFirst + i]))
      if xs.size < xEnd or ys.size < yEnd or zs.size < zEnd then error(SHRANK, 0) end
      if value then xs.data[xFirst + i] = value end
   end
   return xStorage and yStorage and zStorage and x
end

-- The FFI hands a NaN's bits to Lua as they are, and some of them spell nil or an object.
local function isDense(tensor)
   return tensor:dim() > 0 and tensor:isContiguous() and tensor:equal(tensor)
end

local function isDenseLike(other, tensor)
   return typename(other) == typename(tensor) and isDense(other) and other:nElement() == tensor:nElement()
end

---Takes over apply, map and map2 for contiguous tensors without NaN. All else, errors too, is left to libtorch.
local function compileLoops(Tensor)
   local apply, map, map2 = Tensor.apply, Tensor.map, Tensor.map2
   rawset(Tensor, 'apply', function(x, callback)
      return (isDense(x) and applyContiguous or apply)(x, callback)
   end)
   rawset(Tensor, 'map', function(x, y, callback)
      return (isDense(x) and isDenseLike(y, x) and mapContiguous or map)(x, y, callback)
   end)
   rawset(Tensor, 'map2', function(x, y, z, callback)
      return (isDense(x) and isDenseLike(y, x) and isDenseLike(z, x) and map2Contiguous or map2)(x, y, z, callback)
   end)
end

---An operand of `map` as it is now, if writing to `x` could change elements of it that are still to be read.
local function apartFrom(x, operand)
   local shares = typename(operand) == typename(x) and operand:cdata().storage == x:cdata().storage
   return shares and not operand:isSetTo(x) and operand:clone() or operand
end

local function readOperandsFirst(Tensor)
   local map, map2 = Tensor.map, Tensor.map2
   rawset(Tensor, 'map', function(x, y, callback) return map(x, apartFrom(x, y), callback) end)
   rawset(Tensor, 'map2', function(x, y, z, callback) return map2(x, apartFrom(x, y), apartFrom(x, z), callback) end)
end

---Declares the structs of a tensor class and its storage class, and gives both `cdata` and `data`.
---@param name string as in torch.<name>Tensor
---@param element string the C type
---@param storageFields? string those that follow THStorage's
local function expose(name, element, storageFields)
   ffi.cdef((STRUCTS:gsub('[@#$]', {['@'] = name, ['#'] = element, ['$'] = storageFields or ''})))

   -- A luaT userdata holds one pointer, to the struct.
   local Storage = torch.getmetatable('torch.' .. name .. 'Storage')
   local storageBox = ffi.typeof('TH' .. name .. 'Storage**')
   rawset(Storage, 'cdata', function(self) return cast(storageBox, self)[0] end)
   rawset(Storage, 'data', function(self) return cast(storageBox, self)[0].data end)

   local Tensor = torch.getmetatable('torch.' .. name .. 'Tensor')
   local tensorBox = ffi.typeof('TH' .. name .. 'Tensor**')
   rawset(Tensor, 'cdata', function(self) return self and cast(tensorBox, self)[0] or nil end)
   rawset(Tensor, 'data', function(self)
      local struct = self and cast(tensorBox, self)[0]
      return struct and struct.storage ~= nil and struct.storage.data + struct.storageOffset or nil
   end)
end

for name, element in pairs(require 'torch.types') do
   expose(name, element)
   local Tensor = torch.getmetatable('torch.' .. name .. 'Tensor')
   if name ~= 'Half' then compileLoops(Tensor) end
   readOperandsFirst(Tensor)
end

local function pointerGetter(method)
   return function(object, asInteger)
      if not object then return nil end
      local pointer = object[method](object)
      return asInteger and cast('intptr_t', pointer) or pointer
   end
end

---The address of the first element, as a pointer or an `intptr_t`.
---@type fun(object: torch.Tensor|torch.Storage|nil, asInteger?: boolean): ffi.cdata*?
torch.data = pointerGetter('data')

---The address of the C struct, as a pointer or an `intptr_t`.
---@type fun(object: torch.Tensor|torch.Storage|nil, asInteger?: boolean): ffi.cdata*?
torch.cdata = pointerGetter('cdata')

return {expose = expose}
