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
   THAllocator *allocator; void *allocatorContext; struct TH@Storage *view;
} TH@Storage;
typedef struct TH@Tensor {
   long *size, *stride; int nDimension;
   TH@Storage *storage; ptrdiff_t storageOffset; int refcount; char flag;
} TH@Tensor;
]]

---The storage of a tensor, its struct, and the tensor's offset. Holding the first keeps the second alive.
local function locate(tensor)
   local storage = tensor:storage()
   return storage, storage:cdata(), tensor:storageOffset() - 1
end

-- The loops go through the struct for each element, since the callback may resize a storage.
local function load(struct, index)
   if index >= struct.size then error('a storage shrank while its elements were being visited', 0) end
   return tonumber(struct.data[index])
end

local function store(struct, index, value)
   if value and load(struct, index) then struct.data[index] = value end
end

local function applyContiguous(x, callback)
   local storage, xs, xo = locate(x)
   for i = xo, xo + x:nElement() - 1 do store(xs, i, callback(load(xs, i))) end
   return storage and x
end

local function mapContiguous(x, y, callback)
   local storage, xs, xo = locate(x)
   local yStorage, ys, yo = locate(y)
   for i = 0, x:nElement() - 1 do store(xs, xo + i, callback(load(xs, xo + i), load(ys, yo + i))) end
   return storage and yStorage and x
end

local function map2Contiguous(x, y, z, callback)
   local storage, xs, xo = locate(x)
   local yStorage, ys, yo = locate(y)
   local zStorage, zs, zo = locate(z)
   for i = 0, x:nElement() - 1 do
      store(xs, xo + i, callback(load(xs, xo + i), load(ys, yo + i), load(zs, zo + i)))
   end
   return storage and yStorage and zStorage and x
end

local function isDense(tensor)
   return tensor:dim() > 0 and tensor:isContiguous()
end

local function isDenseLike(other, tensor)
   return typename(other) == typename(tensor) and other:isContiguous() and other:nElement() == tensor:nElement()
end

---Takes over the contiguous case of apply, map and map2. All else, errors too, is left to libtorch.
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

for name, element in pairs(require 'torch.types') do
   ffi.cdef((STRUCTS:gsub('[@#]', {['@'] = name, ['#'] = element})))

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

   if name ~= 'Half' then compileLoops(Tensor) end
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
