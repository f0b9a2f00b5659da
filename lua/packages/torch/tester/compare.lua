-- Compares contents for torch.Tester. Each function describes the first difference, or returns nil.

local compare = {}

local function plain(tensor)
   return (tensor:type() == 'torch.LongTensor' and tensor or tensor:double()):contiguous()
end

-- A loop of our own, so that the verdict does not rest on the arithmetic that is being tested.
local function largestGap(a, b)
   a, b = plain(a), plain(b)
   if not (a:equal(a) and b:equal(b)) then return 0 / 0 end -- the FFI cannot read every NaN
   local x, y, largest = a:data(), b:data(), 0
   for i = 0, a:nElement() - 1 do
      if x[i] ~= y[i] then largest = math.max(largest, math.abs(tonumber(x[i] - y[i]))) end
   end
   return a and b and largest -- the mention keeps the memory alive until here
end

---@param a torch.Tensor
---@param b torch.Tensor
---@param tolerance number
---@param anyShape? boolean whether equal element counts are enough
---@return string?
function compare.tensors(a, b, tolerance, anyShape)
   if a:type() ~= b:type() then return ('The tensors have different types: %s and %s'):format(a:type(), b:type()) end
   if a:nElement() ~= b:nElement() or not (anyShape or a:isSameSizeAs(b)) then
      return ('The tensors have different sizes: %s and %s'):format(
         table.concat(a:size():totable(), 'x'), table.concat(b:size():totable(), 'x'))
   end
   local gap = largestGap(a, b)
   if gap <= tolerance then return nil end
   return ('TensorEQ(==) violation: max diff=%s, tolerance=%s'):format(gap, tolerance)
end

local function asTensor(storage)
   return torch.getconstructortable((torch.typename(storage):gsub('Storage$', 'Tensor')))(storage)
end

local function compareLeaves(a, b, tolerance)
   if torch.isTensor(a) and torch.isTensor(b) then return compare.tensors(a, b, tolerance) end
   if torch.isStorage(a) and torch.isStorage(b) then return compare.tensors(asTensor(a), asTensor(b), tolerance) end
   if torch.type(a) ~= torch.type(b) then
      return ('EQ failed: values have different types (first: %s, second: %s)'):format(torch.type(a), torch.type(b))
   end
   if a == b or type(a) == 'number' and math.abs(a - b) <= tolerance then return nil end
   return ('EQ failed: %s ~= %s%s'):format(a, b, tolerance > 0 and ' with tolerance=' .. tolerance or '')
end

---Goes breadth first, so that the shallowest difference is the one reported. Tables may have cycles.
---@param first any
---@param second any
---@param tolerance number
---@return string?
function compare.values(first, second, tolerance)
   local queue, met = {{first, second}}, {}
   for _, pair in ipairs(queue) do
      local a, b, place = pair[1], pair[2], pair[3]
      if type(a) ~= 'table' or type(b) ~= 'table' then
         local difference = compareLeaves(a, b, tolerance)
         if difference then return place and ('At table location %s: %s'):format(place, difference) or difference end
      elseif not (met[a] and met[a][b]) then
         met[a] = met[a] or {}
         met[a][b] = true
         local prefix = place and place .. '.' or ''
         for key, value in pairs(a) do queue[#queue + 1] = {value, b[key], prefix .. tostring(key)} end
         for key, value in pairs(b) do
            if a[key] == nil then queue[#queue + 1] = {nil, value, prefix .. tostring(key)} end
         end
      end
   end
end

return compare
