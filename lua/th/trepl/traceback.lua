---An error's text and traceback, less the frames of th itself; a handler for xpcall.
---@param problem any
---@return string
return function(problem)
   return (debug.traceback(tostring(problem), 2):gsub("\n[^\n]*'xpcall'\n[^\n]*trepl/%a+%.lua.*", ''))
end
