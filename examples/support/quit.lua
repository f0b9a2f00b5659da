---Ends the example with a message that starts with its name.
---@param message string a format
---@param ... any
return function(message, ...)
   io.stderr:write(paths.basename(arg[0], '.lua'), ': ', message:format(...), '\n')
   os.exit(1)
end
