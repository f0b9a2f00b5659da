-- What the tests of tensors share: the element types, and checks whose verdict rests on no tensor arithmetic.

local support = {}

support.integers = {'Byte', 'Char', 'Short', 'Int', 'Long'}
support.floating = {'Float', 'Double', 'Half'}
support.all = {'Byte', 'Char', 'Short', 'Int', 'Long', 'Float', 'Double', 'Half'}

-- Relative to the expected value, or absolute below one.
local TOLERANCE = {Float = 1e-5, Double = 1e-12, Half = 2e-3}

---Calls `body` with the tensor constructor and the name of each type.
---@param names string[]
---@param body fun(Tensor: table, name: string)
function support.each(names, body)
   for _, name in ipairs(names) do body(torch[name .. 'Tensor'], name) end
end

---A tensor or storage as nested tables; anything else as it is.
---@param value any
---@return any
function support.plain(value)
   if not (torch.isTensor(value) or torch.isStorage(value)) then return value end
   local list = {}
   for i = 1, torch.isStorage(value) and #value or value:dim() > 0 and value:size(1) or 0 do
      list[i] = support.plain(value[i])
   end
   return list
end

---Applies a function of numbers across nested tables of one shape. A number stands for every element.
---@param f fun(...: number): number
---@param first table|number
---@return table|number
function support.across(f, first, ...)
   if type(first) ~= 'table' then return f(first, ...) end
   local result = {}
   for i, element in ipairs(first) do
      local others = {...}
      for j, other in ipairs(others) do others[j] = type(other) == 'table' and other[i] or other end
      result[i] = support.across(f, element, unpack(others))
   end
   return result
end

local function show(value)
   if type(value) ~= 'table' then return tostring(value) end
   local parts = {}
   for i, element in ipairs(value) do parts[i] = show(element) end
   return '{' .. table.concat(parts, ', ') .. '}'
end

local function agree(got, want, tolerance)
   if type(got) ~= type(want) then return false end
   if type(want) == 'number' then
      return got == want or math.abs(got - want) <= tolerance * math.max(1, math.abs(want))
   end
   if type(want) ~= 'table' then return got == want end
   for i = 1, math.max(#got, #want) do
      if not agree(got[i], want[i], tolerance) then return false end
   end
   return true
end

local function typeName(value)
   return (torch.typename(value) or ''):match('^torch%.(%u%l+)')
end

---@param tester torch.Tester
---@return table checks
function support.checks(tester)
   local checks = {}

   ---Shape and values, to the precision of the type called `name`, which is by default that of `got`.
   function checks.same(got, want, what, name)
      name = name or typeName(got)
      got, want = support.plain(got), support.plain(want)
      local ok = agree(got, want, TOLERANCE[name] or 0)
      tester:assert(ok, ok and '' or ('%s %s: got %s, want %s'):format(name or '', what or '', show(got), show(want)))
   end

   function checks.is(got, want, what)
      tester:assert(rawequal(got, want), ('%s: not the same value'):format(what or ''))
   end

   ---The call raises an error that contains `phrase`.
   function checks.fails(phrase, f, ...)
      local ok, message = pcall(f, ...)
      tester:assert(not ok and tostring(message):find(phrase, 1, true) ~= nil,
                    ('wanted an error with "%s", got %s'):format(phrase, ok and 'none' or tostring(message)))
   end

   ---With a new result and with a given one, as a function and as a method. `Result` makes the given ones.
   function checks.intoResult(name, Result, want, ...)
      checks.same(torch[name](...), want, name)
      for _, f in ipairs{torch[name], (...)[name]} do
         local result = Result()
         checks.is(f(result, ...), result, name)
         checks.same(result, want, name .. ' into a result')
      end
   end

   ---A function whose method makes a new tensor.
   function checks.pure(name, want, x, ...)
      local before = support.plain(x)
      checks.intoResult(name, x.new, want, x, ...)
      checks.same(x[name](x, ...), want, name .. ' as a method')
      checks.same(x, before, name .. ' keeps its operand')
   end

   ---A function whose method works in place.
   function checks.inPlace(name, want, x, ...)
      checks.intoResult(name, x.new, want, x, ...)
      local copy = x:clone()
      checks.is(copy[name](copy, ...), copy, name)
      checks.same(copy, want, name .. ' in place')
   end

   ---A function that gives a number or a boolean.
   function checks.scalar(name, want, x, ...)
      checks.same(torch[name](x, ...), want, name, typeName(x))
      checks.same(x[name](x, ...), want, name .. ' as a method', typeName(x))
   end

   return checks
end

return support
