-- th -g and -gg: reports globals that are made, or read before they are made.

---@param fatal? boolean whether a report is an error rather than a warning
return function(fatal)
   local function report(what, name)
      local caller = debug.getinfo(3, 'Sl')
      if not caller or caller.what == 'C' then return end
      local message = ('%s:%d: %s global variable <%s>'):format(caller.short_src, caller.currentline, what, name)
      if fatal then error(message, 0) end
      io.stderr:write('warning: ', message, '\n')
   end

   local preload = getmetatable(_G).__index
   setmetatable(_G, {
      __index = function(globals, name)
         local value = preload(globals, name)
         if value == nil then report('reading undefined', name) end
         return value
      end,
      __newindex = function(globals, name, value)
         if package.loaded[name] == nil then report('creating', name) end -- a package may name itself
         rawset(globals, name, value)
      end,
   })
end
