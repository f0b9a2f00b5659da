-- torch.load: works out how a file is encoded, and reads its first object.

local stream = require 'torch.serial.stream'

---What is known of a file before it is parsed. One that cannot be read twice, or that has Windows line ends, is
---brought into memory.
local function survey(path)
   local handle, problem = io.open(path, 'rb')
   if not handle then error(('cannot open <%s> in mode r: %s'):format(path, problem:match('[^:]*$'):sub(2)), 0) end
   local size = handle:seek('end')
   handle:seek('set')
   local head = handle:read(4) or ''
   local source = {path = path, size = size, ascii = head:find('^%d%s') ~= nil, bigEndian = head:find('^%z%z%z%Z')}
   local windows = head:find('^%d\r\n')
   if windows or not size then
      local bytes = head .. (handle:read('*a') or '')
      source.bytes = windows and bytes:gsub('\r\n', '\n') or bytes
      source.size, source.last = #source.bytes, source.bytes:sub(-1)
   elseif source.ascii then
      handle:seek('end', -1)
      source.last = handle:read(1)
   end
   handle:close()
   return source
end

---@return boolean ok
---@return any objectOrProblem
---@return integer reached how many bytes were read
local function attempt(source, longSize, options)
   local file = source.bytes and stream.memoryFile(source.bytes, source.size) or torch.DiskFile(source.path, 'r')
   if not source.ascii then file:binary():longSize(longSize) end
   if source.bigEndian and not source.bytes then file:bigEndianEncoding() end
   file:referenced(options.referenced):trusted(options.trusted)
   local state = stream.of(file)
   state.size, state.resolve = source.size, options.newResolver and options.newResolver()
   local ok, result = pcall(file.readObject, file)
   local reached = file:position() - 1
   file:close()
   if ok and source.ascii and reached == source.size and source.last ~= '\n' then
      return false, ('the file ends in the middle of a line (at offset %d)'):format(reached), reached
   end
   return ok, result, reached
end

---@param path string
---@param mode? string
---@param options {referenced: boolean, trusted: boolean, newResolver?: fun(): function}
---@return any
return function(path, mode, options)
   local source = survey(path)
   local ok, result, reached = attempt(source, mode == 'b32' and 4 or 8, options)
   if not ok and not source.ascii and mode ~= 'b32' and mode ~= 'b64' then
      -- Nothing states the width of a long, but the wrong one fails at the first tensor.
      local narrowOk, narrowResult, narrowReached = attempt(source, 4, options)
      if narrowOk or narrowReached > reached then ok, result = narrowOk, narrowResult end
   end
   if ok then return result end
   error(type(result) == 'string' and ('cannot load <%s>: %s'):format(path, result) or result, 0)
end
