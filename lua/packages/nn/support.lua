-- What the classes of nn have in common: buffers, dimensions, initialisation and errors.

---@class nn.support
local support = {}

---Raises an error that starts with the name of the object's class.
---@param object table
---@param format string
---@param ... any
function support.fail(object, format, ...)
   error(torch.type(object) .. ': ' .. format:format(...), 0)
end

---@param tensor torch.Tensor
---@return string sizes such as "2x3"
function support.shape(tensor)
   return tensor:dim() > 0 and table.concat(tensor:size():totable(), 'x') or 'empty'
end

---Raises an error unless a gradient has one element for each of the output's.
---@param object table
---@param gradOutput torch.Tensor
---@param count integer elements in the output
function support.expectGradient(object, gradOutput, count)
   if gradOutput:nElement() ~= count then
      support.fail(object, 'size mismatch: gradOutput is %s for an output of %d elements', support.shape(gradOutput),
                   count)
   end
end

---@param value any
---@return boolean plain whether it is a table that belongs to no class
function support.isTable(value)
   return type(value) == 'table' and not torch.typename(value)
end

---Appends a value to a list; a plain table gives its items instead, at any depth.
---@param list any[]
---@param value any
---@return any[] list
function support.append(list, value)
   if support.isTable(value) then
      for i = 1, #value do support.append(list, value[i]) end
   else
      list[#list + 1] = value
   end
   return list
end

---Names the fields in which a class keeps state between calls, besides those of its parent.
---`clearState` empties them, and `type` leaves alone those that hold indices or masks.
---@param class table
---@param ... string
function support.scratch(class, ...)
   local fields = {}
   for name in pairs(class._scratchFields or {}) do fields[name] = true end
   for _, name in ipairs{...} do fields[name] = true end
   class._scratchFields = fields
end

---Names a field that refers to a module elsewhere in the network, which `clearState` and `share` are not to enter.
---@param class table
---@param field string
function support.refersTo(class, field)
   class._referenceField = field
end

---Empties a field without touching the value that it held, which may belong to someone else.
---@param object table
---@param key string
function support.release(object, key)
   local value = object[key]
   if torch.isTensor(value) then
      object[key] = value.new()
   elseif value then
      object[key] = support.isTable(value) and {} or nil
   end
end

---Declares that a class's `output` and `gradInput` may be tensors of others, which `clearState` must not empty.
---@param class table
function support.borrows(class)
   -- A method rather than a flag, since rocks lend `nn.Identity.clearState` to classes of their own.
   function class:clearState()
      support.release(self, 'output')
      support.release(self, 'gradInput')
      return nn.Module.clearState(self)
   end
end

---The tensor in `owner[key]`, made anew if it is missing or differs in type from `like`.
---@param owner table
---@param key string|integer
---@param like torch.Tensor
---@return torch.Tensor
function support.buffer(owner, key, like)
   local buffer = owner[key]
   if getmetatable(buffer) ~= getmetatable(like) then
      buffer = like.new()
      owner[key] = buffer
   end
   return buffer
end

-- Returns a function like `support.buffer` for tensors of one element type, on the device of `like`.
local function bufferOf(elementType)
   local samples = {}
   return function(owner, key, like)
      local class = getmetatable(like)
      if not samples[class] then
         local device = torch.typename(like):find('Cuda') and 'Cuda' or ''
         samples[class] = torch[device .. elementType .. 'Tensor']()
      end
      return support.buffer(owner, key, samples[class])
   end
end

---@type fun(owner: table, key: string|integer, like: torch.Tensor): torch.Tensor a long tensor on the same device
support.indexBuffer = bufferOf('Long')

---@type fun(owner: table, key: string|integer, like: torch.Tensor): torch.Tensor a byte tensor on the same device
support.maskBuffer = bufferOf('Byte')

---The tensor itself if it is contiguous, otherwise a copy kept in `owner[key]`.
---@param owner table
---@param key string
---@param tensor torch.Tensor
---@return torch.Tensor
function support.contiguous(owner, key, tensor)
   if tensor:isContiguous() then return tensor end
   return support.buffer(owner, key, tensor):resizeAs(tensor):copy(tensor)
end

---Resizes a tensor to match another of any type.
---@param result torch.Tensor
---@param like torch.Tensor
---@return torch.Tensor result
function support.resizeAs(result, like)
   if getmetatable(result) == getmetatable(like) then return result:resizeAs(like) end
   return result:resize(like:size())
end

---Makes a tensor a copy of another of any type.
---@param result torch.Tensor
---@param source torch.Tensor
---@return torch.Tensor result
function support.copy(result, source)
   return support.resizeAs(result, source):copy(source)
end

---Fills `owner[key]` with zeros in the structure, sizes and types of `like`, leaving out whatever is no tensor.
---@param owner table
---@param key any
---@param like any
---@return nn.Nested?
function support.zeros(owner, key, like)
   if support.isTable(like) then
      local list = support.keysOf(owner, key, like)
      for name, item in pairs(like) do support.zeros(list, name, item) end
   elseif torch.isTensor(like) then
      support.buffer(owner, key, like):resizeAs(like):zero()
   else
      owner[key] = nil
   end
   return owner[key]
end

---The table in `owner[key]`, made anew if it is missing, without the keys that `like` lacks.
---@param owner table
---@param key any
---@param like table
---@return table
function support.keysOf(owner, key, like)
   local list = support.list(owner, key, #like)
   for name in pairs(list) do
      if like[name] == nil then list[name] = nil end
   end
   return list
end

---Views a vector as a matrix of one row; a matrix stays as it is.
---@param object table is named if the tensor is neither
---@param tensor torch.Tensor
---@return torch.Tensor
function support.rows(object, tensor)
   local rank = tensor:dim()
   if rank == 2 then return tensor end
   if rank ~= 1 then support.fail(object, 'input must be vector or matrix, got size %s', support.shape(tensor)) end
   return tensor:unfold(1, tensor:size(1), 1)
end

---Spreads one value for each row of a vector or matrix along that row, without copying.
---@param values torch.Tensor a vector or a column
---@param like torch.Tensor
---@return torch.Tensor
function support.perRow(values, like)
   if values:dim() < like:dim() then values = values:unfold(1, 1, 1) end
   return values:expandAs(like)
end

---Unpacks an input that has to be two tensors.
---@param object table
---@param input any
---@return torch.Tensor
---@return torch.Tensor
function support.pair(object, input)
   if type(input) ~= 'table' or not torch.isTensor(input[1]) or not torch.isTensor(input[2]) then
      support.fail(object, 'input must be a pair of tensors')
   end
   return input[1], input[2]
end

---The table in `owner[key]`, made anew if it is missing, without its entries beyond `count`.
---@param owner table
---@param key string|integer
---@param count integer
---@return table
function support.list(owner, key, count)
   local list = owner[key]
   if type(list) ~= 'table' then
      list = {}
      owner[key] = list
   end
   for i = #list, count + 1, -1 do list[i] = nil end
   return list
end

---Resolves `module.dimension`: a negative one counts from the end, and a batch shifts a positive one.
---@param module {dimension: integer, nInputDims: integer?}
---@param tensor torch.Tensor
---@return integer
function support.dimension(module, tensor)
   local dimension, rank = module.dimension, tensor:dim()
   if dimension < 0 then
      dimension = rank + dimension + 1
   elseif module.nInputDims == rank - 1 then
      dimension = dimension + 1
   end
   if dimension < 1 or dimension > rank then
      support.fail(module, 'dimension %d is out of range for an input of size %s', module.dimension,
                   support.shape(tensor))
   end
   return dimension
end

---@param ... integer|torch.LongStorage sizes, one by one or together
---@return torch.LongStorage
function support.sizes(...)
   return torch.isStorage((...)) and (...) or torch.LongStorage{...}
end

---Half the width of the uniform distribution that `reset(stdv)` draws from.
---@param stdv? number the standard deviation asked for
---@param fanIn integer decides when there is none
---@return number
function support.uniformBound(stdv, fanIn)
   return stdv and stdv * math.sqrt(3) or 1 / math.sqrt(fanIn)
end

return support
