-- `? name` and `help(name)`: the comment above a function or constructor, and the manual's lines that name it.

local colorize = require 'trepl.colorize'
local names = require 'trepl.names'

local MANUAL = paths.concat(paths.install_prefix, 'share/doc/rekindle/docs')
local MOST_LINES = 12

local OVERVIEW = [[
An expression prints its value, unless it ends in a semicolon. _LAST holds the last value, and _RESULTS all.

  ? name       help on a function or class, as in  ? torch.cat  or  ? nn.Linear
  $ command    run a shell command
  who()        list your globals
  Tab          complete a name, or a file name in a string
  Up, Ctrl-R   recall or search earlier lines
  Ctrl-C       drop the line, or stop what is running
  exit, Ctrl-D leave

The manual is in ]] .. MANUAL

local function linesOf(path)
   local lines = {}
   if not paths.filep(path) then return lines end
   for line in io.lines(path) do lines[#lines + 1] = line end
   return lines
end

---The first line of a Lua function, under the comment that precedes it.
local function fromSource(value)
   if type(value) == 'table' then value = select(2, pcall(function() return value.__init end)) end
   if type(value) ~= 'function' then return {} end
   local info = debug.getinfo(value, 'S')
   local lines = linesOf(info.source:match('^@(.*)') or '')
   local first = info.linedefined
   if not lines[first] then return {} end
   while first > 1 and lines[first - 1]:find('^%s*%-%-') do first = first - 1 end
   return {colorize.blue(info.source:sub(2) .. ':' .. info.linedefined), unpack(lines, first, info.linedefined)}
end

local function pagesIn(folder, pages)
   for name in paths.iterfiles(folder) do pages[#pages + 1] = folder .. '/' .. name end
   for name in paths.iterdirs(folder) do pagesIn(folder .. '/' .. name, pages) end
   table.sort(pages)
   return pages
end

---The manual's lines with `name` in code: the table rows that define it, or failing those any mention.
local function fromManual(name)
   local pattern = '%f[%w_]' .. name:gsub('%p', '%%%0') .. '%f[^%w_]'
   local function holdsName(text)
      for code in text:gmatch('`([^`]*)`') do
         if code:find(pattern) then return true end
      end
   end
   local definitions, mentions = {}, {}
   for _, page in ipairs(pagesIn(MANUAL, {})) do
      for _, line in ipairs(linesOf(page)) do
         if holdsName(line) then
            local found = holdsName(line:match('^|([^|]*)') or '') and definitions or mentions
            local text = line:gsub('^| ', ''):gsub(' *|$', ''):gsub(' | ', '  '):gsub('`', '')
            if #found < MOST_LINES then found[#found + 1] = colorize.blue(page:sub(#MANUAL + 2)) .. ': ' .. text end
         end
      end
   end
   return definitions, mentions
end

local function manualEntries(name)
   local definitions, mentions = fromManual(name)
   local shortDefinitions, shortMentions = fromManual(name:match('[%w_]*$'))
   for _, entries in ipairs{definitions, shortDefinitions, mentions} do
      if #entries > 0 then return entries end
   end
   return shortMentions
end

---@param subject? string|function|table a name, or the thing itself
return function(subject)
   if subject == nil or subject == '' then return print(OVERVIEW) end
   local name = type(subject) == 'string' and subject:match('[%w_.:]*[%w_]')
   local lines = fromSource(name and names.resolve(name) or subject)
   for _, entry in ipairs(name and manualEntries(name) or {}) do lines[#lines + 1] = entry end
   print(#lines > 0 and table.concat(lines, '\n') or 'There is no help on ' .. tostring(subject))
end
