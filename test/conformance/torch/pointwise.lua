-- Functions of one element at a time, and the operators.

local SPECIAL = {0 / 0, 1 / 0, -1 / 0, 0, 1, -1, 0.5, -0.5, 2.5, 1e-30}

---An operand; a floating one sometimes holds special values.
local function operand(draw, sizes, options)
   if options or not draw:isFloating() or draw:int(4) > 1 then return draw:tensor(sizes, options) end
   return draw:tensor(sizes, {element = function() return draw:pick(SPECIAL) end})
end

---Operands of equal element counts; now and then the second is flat.
local function pair(draw, options)
   local sizes = draw:shape()
   local x = operand(draw, sizes, options and {})
   return x, operand(draw, draw:int(5) == 1 and {x:nElement()} or sizes, options)
end

local function divisor(draw)
   return draw:number(1, 5) * (draw.type ~= 'Byte' and draw:pick{1, -1} or 1)
end

local function tensorAndNumber(draw)
   return operand(draw, draw:shape()), draw:number()
end

return function(cases)
   local calls, ALL, FLOATING, INTEGER = cases.calls, cases.ALL, cases.FLOATING, cases.INTEGER

   calls('acos asin atan ceil cos cosh exp floor frac log log1p round rsqrt sigmoid sin sinh sqrt tan tanh trunc',
      FLOATING, function(draw) return draw:int(8) == 1 and draw:number() or operand(draw, draw:shape()) end)
   calls('cinv', FLOATING, function(draw) return operand(draw, draw:shape()) end)
   calls('abs neg sign zero', ALL, function(draw) return operand(draw, draw:shape()) end)
   calls('mul fill', ALL, tensorAndNumber)
   calls('cmul equal', ALL, pair)
   calls('atan2', FLOATING, pair)
   calls('add csub', ALL, function(draw)
      if draw:int(3) == 1 then return tensorAndNumber(draw) end
      local x, y = pair(draw)
      if draw:flag() then return x, y end
      return x, draw:number(), y
   end)
   calls('lt le gt ge eq ne', ALL, function(draw) return draw:pick{pair, tensorAndNumber}(draw) end)
   calls('cmax cmin', ALL, function(draw) -- without NaN, which the original treats differently on each side
      local x, y = pair(draw, {})
      return x, draw:flag() and y or draw:number()
   end)
   calls('div fmod mod remainder', ALL, function(draw) return draw:tensor(draw:shape()), divisor(draw) end)
   calls('cdiv cfmod cmod cremainder', ALL, function(draw)
      return pair(draw, {element = function() return divisor(draw) end})
   end)
   calls('addcmul addcdiv', ALL, function(draw)
      local x, z = pair(draw, {low = 1})
      local y = draw:tensor(x:size():totable())
      if draw:flag() then return x, y, z end
      return x, draw:number(), y, z
   end)
   calls('lshift rshift', ALL, function(draw) return draw:tensor(draw:shape()), draw:int(0, 4) end)
   calls('clshift crshift cpow', ALL, function(draw)
      return pair(draw, {element = function() return draw:int(0, 2) end})
   end)
   calls('bitand bitor bitxor', INTEGER, tensorAndNumber)
   calls('cbitand cbitor cbitxor', INTEGER, pair)
   calls('clamp', ALL, function(draw) return operand(draw, draw:shape()), draw:number(-3, 1), draw:number(1, 4) end)
   calls('lerp', FLOATING, function(draw)
      local x, y = pair(draw, {})
      return x, y, draw:number()
   end)
   calls('pow', FLOATING, function(draw)
      local x = draw:tensor(draw:shape())
      if draw:int(3) == 1 then return draw:number(0, 3), x end
      return x, draw:pick{0, 1, 2, 3, 0.5, -0.5, -1, -2, draw:number()}
   end)

   local operators = {
      plus = function(a, b) return a + b end, minus = function(a, b) return a - b end,
      times = function(a, b) return a * b end, over = function(a, b) return a / b end,
      modulo = function(a, b) return a % b end, negated = function(a) return -a end,
   }
   for name, operator in pairs(operators) do
      cases.add('operator.' .. name, function(draw)
         local n = draw:int(4)
         local function side() return draw:flag() and draw:tensor(draw:pick{{n}, {n, n}}) or divisor(draw) end
         return operator(side(), side())
      end, {types = ALL, trials = 3})
   end

   cases.add('cast', function(draw)
      local x = draw:tensor(draw:shape(), {low = 0, high = 100})
      draw.note = draw:pick{'byte', 'char', 'short', 'int', 'long', 'half', 'float', 'double', 'real'}
      return x[draw.note](x)
   end, {types = ALL, trials = 4})
   cases.add('copy', function(draw)
      local x, y = pair(draw, {type = draw:pick(ALL), low = 0})
      return x:copy(y)
   end, {types = ALL, trials = 4})
   cases.add('apply', function(draw)
      local x, y = pair(draw, {})
      local visited = {}
      local function visit(a, b, c)
         visited[#visited + 1] = a
         if a > 0 then return a + math.abs(b or 1) + math.abs(c or 1) end
      end
      return {x:apply(visit):map(y, visit):map2(y, y:clone(), visit), visited}
   end, {types = ALL})
end
