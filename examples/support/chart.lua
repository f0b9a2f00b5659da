-- Draws line charts side by side, as SVG.

---@class chart.Line: number[][] points, each of x and y
---@field name string
---@field marked? boolean draw a dot at each point

---@class chart.Panel: chart.Line[]
---@field title string
---@field xLabel string

local width, height = 460, 340
local left, right, top, bottom = 56, 440, 56, 290
local colours = {'#2a78d6', '#e2662b'}

-- Round numbers that span one coordinate of all the points, and the function that places a value between two pixels.
local function axis(panel, coordinate, from, to)
   local low, high = math.huge, -math.huge
   for _, line in ipairs(panel) do
      for _, point in ipairs(line) do
         low, high = math.min(low, point[coordinate]), math.max(high, point[coordinate])
      end
   end
   if low == high then low = high - 1 end
   local rough = (high - low) / 6
   local unit = 10 ^ math.floor(math.log10(rough))
   local step = unit * (rough <= unit and 1 or rough <= 2 * unit and 2 or rough <= 5 * unit and 5 or 10)
   local ticks = {}
   for i = math.floor(low / step), math.ceil(high / step) do ticks[#ticks + 1] = i * step end
   return ticks, function(value) return from + (to - from) * (value - ticks[1]) / (ticks[#ticks] - ticks[1]) end
end

local function drawPanel(add, panel)
   local xTicks, xOf = axis(panel, 1, left, right)
   local yTicks, yOf = axis(panel, 2, bottom, top)
   add('<text x="%d" y="30" font-size="16" font-weight="bold">%s</text>', left, panel.title)
   add('<text x="%d" y="%d" text-anchor="middle">%s</text>', (left + right) / 2, bottom + 40, panel.xLabel)
   for _, x in ipairs(xTicks) do add('<text x="%.1f" y="%d" text-anchor="middle">%g</text>', xOf(x), bottom + 20, x) end
   for _, y in ipairs(yTicks) do
      add('<path d="M%d %.1fH%d" stroke="#ddd"/>', left, yOf(y), right)
      add('<text x="%d" y="%.1f" text-anchor="end">%g</text>', left - 8, yOf(y) + 4, y)
   end
   for i, line in ipairs(panel) do
      local colour, points, legend = colours[i], {}, right - 70 - 100 * (#panel - i)
      for p, point in ipairs(line) do
         local x, y = xOf(point[1]), yOf(point[2])
         points[p] = ('%.1f,%.1f'):format(x, y)
         if line.marked then add('<circle cx="%.1f" cy="%.1f" r="4" fill="%s"/>', x, y, colour) end
      end
      add('<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>', table.concat(points, ' '), colour)
      add('<path d="M%d 26h18" stroke="%s" stroke-width="3"/>', legend, colour)
      add('<text x="%d" y="30">%s</text>', legend + 24, line.name)
   end
end

---@param panels chart.Panel[] each of one or two lines
---@return string svg
return function(panels)
   local parts = {}
   local function add(format, ...) parts[#parts + 1] = format:format(...) end
   add('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">',
       width * #panels, height)
   add('<rect width="100%%" height="100%%" fill="white"/>')
   for i, panel in ipairs(panels) do
      add('<g transform="translate(%d)" fill="#333">', (i - 1) * width)
      drawPanel(add, panel)
      add('</g>')
   end
   add('</svg>\n')
   return table.concat(parts, '\n')
end
