-- Moves a list of tensors into one vector, keeping their layouts and whatever they share.

-- The storage elements from a tensor's first to its last, and whether it uses all of them.
local function extent(tensor)
   local axes = {}
   for d = 1, tensor:dim() do
      if tensor:size(d) > 1 and tensor:stride(d) > 0 then axes[#axes + 1] = {tensor:stride(d), tensor:size(d)} end
   end
   table.sort(axes, function(a, b) return a[1] < b[1] end)
   local length, dense = 1, true
   for _, axis in ipairs(axes) do
      dense = dense and axis[1] <= length
      length = length + axis[1] * (axis[2] - 1)
   end
   return length, dense
end

-- The views of each storage, in the order in which the storages first appear.
local function viewsByStorage(tensors)
   local groups, groupAt = {}, {}
   for i, tensor in ipairs(tensors) do
      if torch.type(tensor) ~= torch.type(tensors[1]) then
         error(('cannot flatten parameter %d, a %s, with a %s'):format(i, torch.type(tensor), torch.type(tensors[1])),
               0)
      end
      if tensor:dim() > 0 then
         local storage = tensor:storage()
         local address = torch.pointer(storage)
         if not groupAt[address] then
            groupAt[address] = {storage = storage}
            groups[#groups + 1] = groupAt[address]
         end
         local length, dense = extent(tensor)
         table.insert(groupAt[address], {
            tensor = tensor, size = tensor:size(), stride = tensor:stride(),
            first = tensor:storageOffset(), length = length, dense = dense,
         })
      end
   end
   return groups
end

-- Merges overlapping views into runs of storage elements.
local function findRuns(tensors)
   local runs = {}
   for _, views in ipairs(viewsByStorage(tensors)) do
      table.sort(views, function(a, b) return a.first < b.first end)
      local run
      for _, view in ipairs(views) do
         if not run or view.first >= run.first + run.length then
            run = {storage = views.storage, first = view.first, length = 0, dense = true}
            runs[#runs + 1] = run
         end
         run[#run + 1] = view
         run.length = math.max(run.length, view.first + view.length - run.first)
         run.dense = run.dense and view.dense
      end
   end
   return runs
end

-- Views with gaps may still fill their run between them, as the columns of a matrix do.
local function isFilled(run)
   local used = torch.ByteTensor(run.length):zero()
   for _, view in ipairs(run) do
      torch.ByteTensor(used:storage(), view.first - run.first + 1, view.size, view.stride):fill(1)
   end
   return used:min() == 1
end

---@param tensors? torch.Tensor[]
---@param stagingTypes table<string, function> for a tensor type, the constructor of a cheaper one to gather in
---@return torch.Tensor
return function(tensors, stagingTypes)
   if not tensors or #tensors == 0 then return torch.Tensor() end
   local Tensor, Staging = tensors[1].new, stagingTypes[torch.type(tensors[1])]
   local runs, total = findRuns(tensors), 0
   for _, run in ipairs(runs) do
      if not (run.dense or isFilled(run)) then error('cannot flatten parameters that are not compact', 0) end
      run.position, total = total + 1, total + run.length
   end
   if total == 0 then return Tensor() end

   local flat = (Staging or Tensor)(total)
   for _, run in ipairs(runs) do
      flat:narrow(1, run.position, run.length):copy(Tensor(run.storage, run.first, run.length))
      run.storage = nil
   end
   if Staging then
      -- The device never has to hold the parameters twice.
      for _, tensor in ipairs(tensors) do tensor:set() end
      collectgarbage()
      flat = Tensor(total):copy(flat)
   end
   local storage = flat:storage()
   for _, run in ipairs(runs) do
      for _, view in ipairs(run) do
         view.tensor:set(storage, run.position + view.first - run.first, view.size, view.stride)
      end
   end
   return flat
end
