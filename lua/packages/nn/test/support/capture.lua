-- Runs a function and returns what it printed.
return function(call)
   local original, lines = print, {}
   rawset(_G, 'print', function(...)
      local words = {...}
      for i, word in ipairs(words) do words[i] = tostring(word) end
      lines[#lines + 1] = table.concat(words, '\t')
   end)
   local ok, problem = pcall(call)
   rawset(_G, 'print', original)
   assert(ok, problem)
   return table.concat(lines, '\n')
end
