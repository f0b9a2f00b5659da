-- Host tensors in pinned memory, which copies quickly, and tensors in managed memory, which both sides address.

local function allocate(name, allocator, first, ...)
   local list = type(first) == 'table' and first or {first or 0, ...}
   local sizes = torch.isStorage(first) and first or torch.LongStorage(list)
   local count = sizes:size() > 0 and torch.LongTensor(sizes):prod() or 0
   return torch[name .. 'Tensor'](torch[name .. 'Storage'](allocator, count), 1, sizes)
end

for name in pairs(require 'torch.types') do
   ---@param ... integer|integer[]|torch.LongStorage sizes
   ---@return torch.Tensor
   cutorch['createCudaHost' .. name .. 'Tensor'] = function(...)
      return allocate(name, cutorch.CudaHostAllocator, ...)
   end
end
cutorch.createCudaHostTensor = cutorch.createCudaHostFloatTensor

local function addressOf(storage)
   return tonumber(torch.data(storage, true))
end

---@param object torch.Tensor|torch.Storage
---@return boolean
function cutorch.isManaged(object)
   if not (torch.isTensor(object) or torch.isStorage(object)) then
      error('cutorch.isManaged: expected a tensor or a storage, got ' .. torch.type(object), 2)
   end
   return cutorch.isManagedPtr(addressOf(object))
end

local function managedStorage(tensor)
   local name = torch.type(tensor)
   if name ~= 'torch.FloatTensor' and name ~= 'torch.CudaTensor' or not cutorch.isManaged(tensor) then
      error('expected a FloatTensor or CudaTensor in managed memory, got a ' .. name, 3)
   end
   return tensor:storage()
end

local function viewLike(Tensor, storage, tensor)
   return Tensor(storage, tensor:storageOffset(), tensor:size(), tensor:stride())
end

---@param tensor torch.Tensor in managed memory
---@return torch.Tensor view a CudaTensor of the same elements
function cutorch.toCudaUVATensor(tensor)
   local storage = managedStorage(tensor)
   return viewLike(torch.CudaTensor, storage.getDevice and storage or cutorch._shareWithDevice(storage), tensor)
end

---@param tensor torch.Tensor in managed memory
---@return torch.Tensor view a FloatTensor of the same elements
function cutorch.toFloatUVATensor(tensor)
   local storage = managedStorage(tensor)
   if storage.getDevice then
      storage = cutorch._findHostOwner(storage) or torch.FloatStorage(storage:size(), addressOf(storage))
   end
   return viewLike(torch.FloatTensor, storage, tensor)
end

---@param ... integer|integer[]|torch.LongStorage sizes
---@return torch.Tensor tensor a FloatTensor in managed memory
function cutorch.createFloatUVATensor(...)
   cutorch.synchronize() -- on some systems the host may not touch managed memory while a kernel runs
   return allocate('Float', cutorch.CudaUVAAllocator, ...)
end

---@param ... integer|integer[]|torch.LongStorage sizes
---@return torch.Tensor tensor a CudaTensor in managed memory
function cutorch.createCudaUVATensor(...)
   local host = cutorch.createFloatUVATensor(...)
   return host:dim() > 0 and cutorch.toCudaUVATensor(host) or torch.CudaTensor()
end
