-- Makes `#` honour a table's `__len`, as in `for i = 1, #model`. Without this such a loop silently does nothing.
--
-- The virtual machine has no hook for it, so source text is changed as it loads: `#x` becomes `false^x`, and booleans
-- get a `__pow` that takes the length. Only `^` binds more tightly than `#`, so the operand is the same without any
-- parsing, and the result needs no global or upvalue.
-- luacheck: ignore 121

local metatableOf, rawget, type = debug.getmetatable, rawget, type

-- Packages that do not use `__len`, and keep the faster operator.
local UNCHANGED = {torch = true, nn = true, cutorch = true, cunn = true, cudnn = true, rekindle = true, trepl = true,
                   pl = true, jit = true}

local function length(base, value)
   if base ~= false then error('attempt to perform arithmetic on a boolean value', 2) end
   local kind = type(value)
   if kind == 'table' then
      local metatable = metatableOf(value)
      local handler = metatable and rawget(metatable, '__len')
      if handler then return (handler(value, value)) end
   elseif kind ~= 'string' and kind ~= 'userdata' and kind ~= 'cdata' then
      error(('attempt to get length of a %s value'):format(kind), 2)
   end
   return #value
end
debug.setmetatable(false, {__pow = length})

local function endOfLongBracket(source, at)
   local level = source:match('^%[(=*)%[', at)
   return level and (select(2, source:find(']' .. level .. ']', at, true)) or #source)
end

local function endOfLine(source, at)
   return source:find('[\r\n]', at) or #source
end

local function endOfQuotation(source, at)
   local stops = '[\\' .. source:sub(at, at) .. ']'
   at = source:find(stops, at + 1)
   while at and source:sub(at, at) == '\\' do at = source:find(stops, at + 2) end
   return at or #source
end

-- The last position of the string or comment that starts at `at`, or `at` itself if none does.
local function endOfText(source, at)
   local first = source:sub(at, at)
   if first == '[' then return endOfLongBracket(source, at) or at end
   if first ~= '-' then return endOfQuotation(source, at) end
   if source:sub(at + 1, at + 1) ~= '-' then return at end
   return endOfLongBracket(source, at + 2) or endOfLine(source, at)
end

local function rewrite(source)
   local isBytecode = source:find('^\27') or source:find('^#[^\n]*\n\27')
   if isBytecode or not source:find('#', 1, true) then return source end

   local hasShebang = source:find('^#') or source:find('^\239\187\191#')
   local pieces, copied, at = {}, 0, hasShebang and endOfLine(source, 1) or 0
   while true do
      at = source:find('[#"\'[-]', at + 1)
      if not at then break end
      if source:sub(at, at) == '#' then
         pieces[#pieces + 1] = source:sub(copied + 1, at - 1)
         copied = at
      else
         at = endOfText(source, at)
      end
   end
   pieces[#pieces + 1] = source:sub(copied + 1)
   return table.concat(pieces, ' false^')
end

local plainLoad = load
function load(chunk, name, ...)
   if type(chunk) ~= 'string' then return plainLoad(chunk, name, ...) end
   return plainLoad(rewrite(chunk), name or chunk, ...)
end
loadstring = load

function loadfile(path, ...)
   local file, problem = io.stdin, nil
   if path then file, problem = io.open(path, 'rb') end
   if not file then return nil, 'cannot open ' .. problem end
   local source
   source, problem = file:read('*a')
   if path then file:close() end
   if not source then return nil, ('cannot read %s: %s'):format(path or 'stdin', problem) end
   return load(source, path and '@' .. path or '=stdin', ...)
end

local function passOn(...) return ... end

function dofile(path)
   local chunk, problem = loadfile(path)
   if not chunk then error(problem, 0) end
   return passOn(chunk()) -- not a tail call, since scripts count stack levels
end

local function rewriting(plainLoader)
   return function(name)
      local path = not UNCHANGED[name:match('^[^.]*')] and package.searchpath(name, package.path)
      if not path then return plainLoader(name) end
      local chunk, problem = loadfile(path)
      return chunk or error(("error loading module '%s' from file '%s':\n\t%s"):format(name, path, problem), 0)
   end
end

-- Lua's loader of source files is the second that is written in C. LuaRocks may have put its own before those.
local builtIn = 0
for at, loader in ipairs(package.loaders) do
   if debug.getinfo(loader, 'S').what == 'C' then
      builtIn = builtIn + 1
      if builtIn == 2 then package.loaders[at] = rewriting(loader) end
   end
end
