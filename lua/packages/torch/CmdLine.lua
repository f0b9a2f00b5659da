-- Command-line options of the form `-name value`, with help and logging.

---@class torch.CmdLine.Entry
---@field key string
---@field help? string
---@field type? string
---@field default? any nil for a positional argument

---@class torch.CmdLine
---@field options table<string, torch.CmdLine.Entry>
---@field arguments torch.CmdLine.Entry[]
---@field helplines (torch.CmdLine.Entry|string)[]
local CmdLine = torch.class('torch.CmdLine')

local HELP_FLAGS = {['-h'] = true, ['-help'] = true, ['--help'] = true}

local function nameOf(key)
   return (key:gsub('^%-+', ''))
end

---@param argseparator? string what `string` puts between settings, by default ','
---@param keyseparator? string and between a name and its value, by default '='
function CmdLine:__init(argseparator, keyseparator)
   self.options, self.arguments, self.helplines = {}, {}, {}
   self.argseparator, self.keyseparator = argseparator or ',', keyseparator or '='
   self.silentio = false
end

---Adds a line to the help.
---@param line? string
function CmdLine:text(line)
   assert(type(line or '') == 'string', 'string expected')
   table.insert(self.helplines, line or '')
end

---Declares a positional argument, which is required.
---@param key string
---@param help? string
---@param kind? 'string'|'number'
function CmdLine:argument(key, help, kind)
   local entry = {key = key, help = help, type = kind}
   table.insert(self.arguments, entry)
   table.insert(self.helplines, entry)
end

---Declares an option. A boolean one takes no value, and gives the opposite of its default.
---@param key string with its dashes
---@param default string|number|boolean
---@param help? string
---@param kind? string the type of `default`
function CmdLine:option(key, default, help, kind)
   if default == nil then error(('option %s has no default value'):format(key), 2) end
   if kind and kind ~= type(default) then error(('option %s has wrong default type value'):format(key), 2) end
   self.options[key] = {key = key, help = help, type = type(default), default = default}
   table.insert(self.helplines, self.options[key])
end

---@return table<string, any> settings the default of each option
function CmdLine:default()
   local settings = {}
   for key, option in pairs(self.options) do settings[nameOf(key)] = option.default end
   return settings
end

---Prints a message and the help, and exits with status 1.
---@param message string
function CmdLine:error(message)
   io.stdout:write('\n')
   io.stdout:flush()
   io.stderr:write(message)
   io.stdout:write('\n')
   self:help()
   os.exit(1)
end

local function convert(cmd, entry, what, text)
   if entry.type == nil or entry.type == 'string' then return text end
   if entry.type ~= 'number' then cmd:error(('unknown required %s type %s'):format(what, entry.type)) end
   return tonumber(text) or cmd:error(('invalid type for %s %s (should be number)'):format(what, entry.key))
end

---@param words string[] usually `arg`
---@return table<string, any> settings by name, without dashes
function CmdLine:parse(words)
   local settings, taken, i = self:default(), 0, 1
   while i <= #words do
      local word = words[i]
      local option = self.options[word]
      if HELP_FLAGS[word] then
         self:help(words)
         os.exit(0)
      elseif not option then
         taken = taken + 1
         local argument = self.arguments[taken] or self:error('invalid argument: ' .. word)
         settings[nameOf(argument.key)] = convert(self, argument, 'argument', word)
      elseif option.type == 'boolean' then
         settings[nameOf(word)] = not option.default
      else
         i = i + 1
         if not words[i] then self:error('missing argument for option ' .. word) end
         settings[nameOf(word)] = convert(self, option, 'option', words[i])
      end
      i = i + 1
   end
   if taken < #self.arguments then self:error('not enough arguments') end
   return settings
end

---Prints the usage line and the help.
---@param words? string[] whose element 0 names the program
function CmdLine:help(words)
   local function label(entry)
      return entry.default == nil and '<' .. nameOf(entry.key) .. '>' or entry.key
   end
   local usage, width = {'Usage:', words and words[0]}, 0
   usage[#usage + 1] = '[options]'
   for _, argument in ipairs(self.arguments) do usage[#usage + 1] = label(argument) end
   io.write(table.concat(usage, ' '), '\n')

   for _, entry in ipairs(self.helplines) do
      if type(entry) == 'table' then width = math.max(width, #label(entry)) end
   end
   for _, entry in ipairs(self.helplines) do
      if type(entry) == 'table' then
         io.write('  ', label(entry), (' '):rep(width - #label(entry)), entry.help and ' ' .. entry.help or '',
            entry.default == nil and '' or (' [%s]'):format(entry.default), '\n')
      else
         io.write(entry, '\n')
      end
   end
end

---A name for an experiment: the prefix, the arguments, then the options that differ from their defaults.
---@param prefix? string
---@param settings table<string, any>
---@param ignore? table<string, boolean> true leaves a setting out; false keeps an option even at its default
---@return string
function CmdLine:string(prefix, settings, ignore)
   ignore = ignore or {}
   local function describe(name)
      local value = settings[name]
      return name .. self.keyseparator .. (type(value) == 'boolean' and tostring(value):sub(1, 1) or value)
   end
   local parts, changed = {prefix or ''}, {}
   for _, argument in ipairs(self.arguments) do
      local name = nameOf(argument.key)
      if settings[name] ~= nil and not ignore[name] then parts[#parts + 1] = describe(name) end
   end
   for name, value in pairs(settings) do
      local option = not ignore[name] and self.options['-' .. name]
      if option and (value ~= option.default or ignore[name] == false) then changed[#changed + 1] = describe(name) end
   end
   table.sort(changed)
   -- After arguments the options' place is kept even when empty, so that existing folder names still match.
   if #parts > 1 or #changed > 0 then parts[#parts + 1] = table.concat(changed, self.argseparator) end
   return table.concat(parts, self.argseparator)
end

---Makes `print` write to the log alone.
function CmdLine:silent()
   self.silentio = true
end

---Starts each line of the log with the time.
---@param name? string follows the time, in brackets
---@param format? string as for os.date
function CmdLine:addTime(name, format)
   assert(type(format or '') == 'string', 'the format must be a string')
   self.dateformat = (format or '%F %T') .. (name and '[' .. name .. ']: ' or '')
end

local screenPrint

---Makes `print` also write to a log, which starts with the settings.
---@param file string|file*
---@param settings? table<string, any>
function CmdLine:log(file, settings)
   local log = io.type(file) == 'file' and file or assert(io.open(file, 'w'))
   screenPrint = screenPrint or print
   local function logged(...)
      if not self.silentio then screenPrint(...) end
      if self.dateformat then log:write(os.date(self.dateformat), ' ') end
      for i = 1, select('#', ...) do log:write(tostring((select(i, ...))), ' ') end
      log:write('\n')
      log:flush()
   end
   rawset(_G, 'print', logged)

   logged(('[program started on %s]'):format(os.date()))
   logged('[command line arguments]')
   for name, value in pairs(settings or {}) do logged(name, value) end
   logged('[----------------------]')
end
