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

---Declares that a class's `output` and `gradInput` may be tensors of others, which `clearState` must not empty.
---@param class table
function support.borrows(class)
   class._borrowsResults = true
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

---Half the width of the uniform distribution that `reset(stdv)` draws from.
---@param stdv? number the standard deviation asked for
---@param fanIn integer decides when there is none
---@return number
function support.uniformBound(stdv, fanIn)
   return stdv and stdv * math.sqrt(3) or 1 / math.sqrt(fanIn)
end

return support
