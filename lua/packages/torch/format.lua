-- Tensors and storages as text.

local LINE_WIDTH = 80

local function digitsBeforePoint(magnitude)
   return magnitude == 0 and 1 or math.floor(math.log10(magnitude)) + 1
end

---One style for all the numbers: a format, the width of a column, and a factor that is printed apart.
local function chooseStyle(values)
   local least, most, whole = math.huge, 0, true
   for _, value in ipairs(values) do
      if value ~= value then return {format = '%f', width = 0, scale = 1} end
      least, most = math.min(least, math.abs(value)), math.max(most, math.abs(value))
      whole = whole and value == math.floor(value)
   end
   local low, high = digitsBeforePoint(least), digitsBeforePoint(most)
   local function style(width, conversion, scale)
      return {format = '%' .. width .. conversion, width = width, scale = scale or 1}
   end
   if whole then return high > 9 and style(11, '.4e') or style(high + 1, 'd') end
   if high - low > 4 then return style(math.max(math.abs(low), math.abs(high)) > 99 and 12 or 11, '.4e') end
   if high > 5 or high < 0 then return style(7, '.4f', 10 ^ (high - 1)) end
   return style(math.max(high, 1) + 6, '.4f')
end

local function cell(style, value)
   return style.format:format(value / style.scale)
end

local function addScale(lines, style, indent)
   if style.scale ~= 1 then lines[#lines + 1] = ('%s%g *'):format(indent, style.scale) end
end

local function columnLines(values)
   local lines = {}
   if #values == 0 then return lines end
   local style = chooseStyle(values)
   addScale(lines, style, '')
   for _, value in ipairs(values) do lines[#lines + 1] = cell(style, value) end
   return lines
end

---Adds the matrix that follows `values[offset]`, in as many bands of columns as the line width demands.
local function addMatrix(lines, style, values, offset, rows, columns, indent)
   local band = style.width > 0 and math.floor((LINE_WIDTH - #indent) / (style.width + 1)) or columns
   local margin = style.scale == 1 and indent or indent .. ' '
   for first = 1, columns, band do
      local last = math.min(first + band - 1, columns)
      if first > 1 then lines[#lines + 1] = '' end
      if band < columns then
         lines[#lines + 1] = ('%sColumns %d to %d'):format(first == 1 and indent or '', first, last)
      end
      addScale(lines, style, indent)
      for row = 0, rows - 1 do
         local cells = {}
         for column = first, last do cells[#cells + 1] = cell(style, values[offset + row * columns + column]) end
         lines[#lines + 1] = margin .. table.concat(cells, ' ')
      end
   end
end

---The matrices in the last two dimensions, with the first dimension varying fastest.
local function sliceLines(values, size)
   local lines, style, rank = {}, chooseStyle(values), #size
   local rows, columns = size[rank - 1], size[rank]
   for slice = 0, #values / (rows * columns) - 1 do
      local index, rest, position = {}, slice, 0
      for dim = 1, rank - 2 do
         index[dim] = rest % size[dim] + 1
         rest = math.floor(rest / size[dim])
         position = position * size[dim] + index[dim] - 1
      end
      if slice > 0 then lines[#lines + 1] = '' end
      if rank > 2 then lines[#lines + 1] = ('(%s,.,.) = '):format(table.concat(index, ',')) end
      addMatrix(lines, style, values, position * rows * columns, rows, columns, rank > 2 and ' ' or '')
   end
   return lines
end

local function finish(lines, object, size)
   lines[#lines + 1] = ('[%s of size %s]\n'):format(torch.typename(object), table.concat(size, 'x'))
   return table.concat(lines, '\n')
end

local format = {}

---@param tensor torch.Tensor
---@return string
function format.tensor(tensor)
   if tensor:dim() == 0 then return ('[%s with no dimension]\n'):format(torch.typename(tensor)) end
   local size = tensor:size():totable()
   local values = torch.DoubleTensor(tensor:nElement()):copy(tensor):totable()
   return finish(#size == 1 and columnLines(values) or sliceLines(values, size), tensor, size)
end

---@param storage torch.Storage
---@return string
function format.storage(storage)
   local size = storage:size()
   return finish(columnLines(torch.DoubleStorage(size):copy(storage):totable()), storage, {size})
end

return format
