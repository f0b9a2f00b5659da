-- Scratch files, and ASCII .t7 text made by hand, for the tests of serialisation.

local files = {}

---A new, empty folder, which goes when the process ends.
function files.folder()
   local folder = paths.tmpname()
   os.remove(folder)
   paths.mkdir(folder)
   return folder
end

function files.read(path)
   local file = assert(io.open(path, 'rb'))
   local bytes = file:read('*a')
   file:close()
   return bytes
end

local scratch

---The name of a file that now holds these bytes; the next call reuses it.
function files.holding(bytes)
   scratch = scratch or paths.tmpname()
   local file = assert(io.open(scratch, 'wb'))
   file:write(bytes)
   file:close()
   return scratch
end

---Serialised ASCII text with a class's name changed.
function files.renamed(text, from, to)
   return (text:gsub('%d+\n' .. from:gsub('%p', '%%%0') .. '\n', #to .. '\n' .. to .. '\n'))
end

---A class with no methods, which survives a second run of the tests.
function files.class(name)
   if not torch.getmetatable(name) then torch.class(name, {}) end
   return torch.getmetatable(name)
end

return files
