-- Reads the gzipped IDX files of bytes in which MNIST and its relatives come.
local ffi = require 'ffi'
ffi.cdef [[
void* gzopen(const char* path, const char* mode);
int gzread(void* file, void* buffer, unsigned size);
const char* gzerror(void* file, int* code);
int gzclose(void* file);
char* strerror(int code);
]]
local zlib = ffi.load('libz.so.1')

local function unpacked(path)
   local file = zlib.gzopen(path, 'rb')
   if file == nil then return nil, ('cannot read %s: %s'):format(path, ffi.string(ffi.C.strerror(ffi.errno()))) end
   local chunks, buffer, code = {}, ffi.new('char[?]', 2 ^ 20), ffi.new('int[1]')
   repeat
      local count = zlib.gzread(file, buffer, ffi.sizeof(buffer))
      chunks[#chunks + 1] = ffi.string(buffer, math.max(0, count))
   until count <= 0
   local problem = ffi.string(zlib.gzerror(file, code)):match('[^:]*$')
   zlib.gzclose(file)
   if code[0] ~= 0 then return nil, ('%s is damaged:%s'):format(path, problem) end
   return table.concat(chunks)
end

---@param path string
---@param rank integer how many dimensions the file must have
---@return torch.ByteTensor? contents
---@return string? problem
return function(path, rank)
   local bytes, problem = unpacked(path)
   if not bytes then return nil, problem end
   local headerSize, sizes, count = 4 + 4 * rank, {}, 1
   if #bytes < headerSize or bytes:sub(1, 4) ~= string.char(0, 0, 8, rank) then
      return nil, ('%s is not an IDX file of rank %d'):format(path, rank)
   end
   for d = 1, rank do
      local a, b, c, e = bytes:byte(4 * d + 1, 4 * d + 4)
      sizes[d] = ((a * 256 + b) * 256 + c) * 256 + e
      count = count * sizes[d]
   end
   if count ~= #bytes - headerSize then
      return nil, ('%s is damaged: it should hold %.0f bytes, but has %d'):format(path, count, #bytes - headerSize)
   end
   if count == 0 then return nil, path .. ' is empty' end
   return torch.ByteTensor(torch.ByteStorage():string(bytes), headerSize + 1, torch.LongStorage(sizes))
end
