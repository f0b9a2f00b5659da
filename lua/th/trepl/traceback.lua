---An error's text and traceback, less the frames of th itself; a handler for xpcall.
---@param problem any
---@return string
return function(problem)
   local text = debug.traceback(tostring(problem), 2):gsub("\n[^\n]*'xpcall'\n[^\n]*trepl/%a+%.lua.*", '')
   return (text:gsub('\n\t[^\n]*trepl/prompt%.lua[^\n]*$', ''))
end
