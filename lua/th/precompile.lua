-- usage: luajit precompile.lua FOLDER FILE...   Precompiles those of the installed files that th loads as bytecode.

local folder = arg[1] .. '/'
local precompiled = dofile(folder .. 'trepl/precompiled.lua')
for _, file in ipairs{select(2, ...)} do
   local module = file:sub(1, #folder) == folder and file:match('^(.*)%.lua$', #folder + 1)
   if module and precompiled.PACKAGES[module:match('^[^/]*')] and not module:find('/test/') then
      precompiled.write(file)
   end
end
