-- Differential cases for tensor functions: given a way to draw arguments, each is called in all its styles.

local snapshot = require 'support.snapshot'

local function describe(value)
   if not torch.isTensor(value) then return type(value) == 'table' and '{...}' or tostring(value) end
   return ('%s[%s/%s]'):format(value:type():sub(7, -7), table.concat(value:size():totable(), 'x'),
      table.concat(value:stride():totable(), ','))
end

---Results such as the function returns for these arguments: empty, or of the right size and any layout.
local function drawResults(draw, name, arguments, sized)
   local copies, results = {}, {}
   for i, argument in ipairs(arguments) do copies[i] = torch.isTensor(argument) and argument:clone() or argument end
   for i, result in ipairs{select(2, pcall(torch[name], unpack(copies)))} do
      if not torch.isTensor(result) then break end
      local sizes = result:size():totable()
      results[i] = sized and #sizes > 0 and draw:tensor(sizes, {type = result:type():sub(7, -7)}) or result.new()
   end
   return results
end

local function call(draw, name, arguments, options)
   local style = draw:pick(options.styles or {'function', 'method', 'function with results', 'method with results'})
   if style:find('results') then
      local sized = (options.results or draw:pick{'empty', 'sized'}) == 'sized'
      for i, result in ipairs(drawResults(draw, name, arguments, sized)) do table.insert(arguments, i, result) end
   end
   local isMethod, described = style:find('method') and torch.isTensor(arguments[1]), {}
   for i, argument in ipairs(arguments) do described[i] = describe(argument) end
   draw.note = ('%s %s(%s)'):format(isMethod and 'method' or 'function', name, table.concat(described, ', '))

   local returned = {(isMethod and arguments[1] or torch)[name](unpack(arguments))}
   if options.observe then return options.observe(arguments, unpack(returned)) end
   local record = {arguments = arguments}
   for i, value in ipairs(returned) do
      record[i] = snapshot.of(value)
      for position, argument in ipairs(arguments) do
         if torch.isTensor(value) and rawequal(value, argument) then record[i] = 'argument ' .. position end
      end
   end
   return record
end

---@class conformance.CallOptions
---@field styles? string[] any of 'function' and 'method', alone or followed by ' with results'
---@field results? 'empty'|'sized' for a function that, in the original, is wrong with the other kind of result
---@field observe? fun(arguments: any[], ...): any what to compare, where the results themselves are not unique

---@param cases conformance.Cases
---@return fun(names: string, types: string[], drawArguments: function, options?: conformance.CallOptions)
return function(cases)
   return function(names, types, drawArguments, options)
      for name in names:gmatch('%S+') do
         cases.add(name, function(draw) return call(draw, name, {drawArguments(draw)}, options or {}) end,
            {types = types, trials = #types / 2})
      end
   end
end
