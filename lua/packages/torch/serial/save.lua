-- torch.save: writes a new file beside the old one, and puts it in place only when it is whole.

local ffi = require 'ffi'

-- Under names of our own, so that a program's declarations of the same functions cannot clash.
ffi.cdef [[
typedef struct {
   uint32_t mask, blockSize; uint64_t attributes; uint32_t links, user, group; uint16_t mode; char rest[226];
} rekindle_status;
int rekindle_statx(int folder, const char *path, int flags, unsigned mask, rekindle_status *status) asm("statx");
ptrdiff_t rekindle_readlink(const char *path, char *target, size_t size) asm("readlink");
int rekindle_access(const char *path, int mode) asm("access");
int rekindle_chmod(const char *path, unsigned mode) asm("chmod");
int rekindle_chown(const char *path, uint32_t user, uint32_t group) asm("chown");
ptrdiff_t rekindle_getxattr(const char *path, const char *name, void *value, size_t size) asm("getxattr");
int rekindle_setxattr(const char *path, const char *name, const void *value, size_t size, int flags) asm("setxattr");
int rekindle_getpid(void) asm("getpid");
]]
local C = ffi.C

local AT_FDCWD, STATX_BASIC_STATS, W_OK, PATH_MAX, MAX_LINKS = -100, 0x7ff, 2, 4096, 40
local KIND_BITS, REGULAR_FILE, PERMISSION_BITS = 0xf000, 0x8000, 0xfff
local ACCESS_LIST, XATTR_SIZE_MAX = 'system.posix_acl_access', 65536
local EEXIST = 17
-- EPERM, EACCES, EBUSY and EROFS: the folder cannot be changed, though the file may be.
local FOLDER_IS_FIXED = {[1] = true, [13] = true, [16] = true, [30] = true}

local function statusOf(path)
   local status = ffi.new('rekindle_status')
   return C.rekindle_statx(AT_FDCWD, path, 0, STATX_BASIC_STATS, status) == 0 and status or nil
end

---The name at the end of a chain of symbolic links, which need not exist; nil for an open descriptor or a loop.
local function followLinks(path)
   local buffer = ffi.new('char[?]', PATH_MAX)
   for _ = 1, MAX_LINKS do
      if path:find('^/proc/') or path:find('^/dev/fd/') then return nil end
      local length = C.rekindle_readlink(path, buffer, PATH_MAX)
      if length < 0 then return path end
      local target = ffi.string(buffer, length)
      path = target:find('^/') and target or path:gsub('[^/]*$', '') .. target
   end
end

local function copyPermissions(from, status, to)
   C.rekindle_chown(to, -1, status.group) -- apart, since only root may give a file away
   C.rekindle_chown(to, status.user, -1)
   C.rekindle_chmod(to, bit.band(status.mode, PERMISSION_BITS))
   local list = ffi.new('char[?]', XATTR_SIZE_MAX)
   local length = C.rekindle_getxattr(from, ACCESS_LIST, list, XATTR_SIZE_MAX)
   if length > 0 then C.rekindle_setxattr(to, ACCESS_LIST, list, length, 0) end
end

---Creates an empty file in the folder of `path`, with the owner and permissions in `status`.
local function createSibling(path, status)
   local folder, name = path:match('^(.-)([^/]*)$')
   for serial = 1, math.huge do
      local sibling = ('%s.%s.%d-%d.tmp'):format(folder, name:sub(1, 200), C.rekindle_getpid(), serial)
      local handle, problem, code = io.open(sibling, 'wx')
      if handle then
         handle:close()
         if status then copyPermissions(path, status, sibling) end
         return sibling
      end
      if code ~= EEXIST then return nil, problem, code end
   end
end

---Replaces `path` by what `write` puts in another file. A failure of the folder is returned, as by os.rename.
local function replace(path, status, write)
   local sibling, problem, code = createSibling(path, status)
   if not sibling then return nil, problem, code end
   local ok
   ok, problem = pcall(write, sibling)
   if not ok then
      os.remove(sibling)
      error(problem, 0)
   end
   ok, problem, code = os.rename(sibling, path)
   if not ok then os.remove(sibling) end
   return ok, problem, code
end

---@param path string
---@param object any
---@param mode 'binary'|'ascii'
---@param referenced boolean
return function(path, object, mode, referenced)
   local function write(destination)
      local file = torch.DiskFile(destination, 'w')
      local ok, problem = pcall(file.writeObject, file[mode](file):referenced(referenced), object)
      local closed, closeProblem = pcall(file.close, file) -- a full disk may show only now
      if ok and closed then return end
      problem = problem or closeProblem
      if type(problem) ~= 'string' then error(problem, 0) end
      error(('cannot save <%s>: %s'):format(path, (problem:gsub('^%S*writer%.lua:%d+: ', ''))), 0)
   end

   local status, target = statusOf(path), followLinks(path)
   local special = status and (bit.band(status.mode, KIND_BITS) ~= REGULAR_FILE or C.rekindle_access(path, W_OK) ~= 0)
   if special or not target then return write(path) end

   local ok, problem, code = replace(target, status, write)
   if ok then return end
   if not (status and FOLDER_IS_FIXED[code]) then
      error(('cannot open <%s> in mode w: %s'):format(path, problem:match('[^:]*$'):sub(2)), 0)
   end
   write('/dev/null') -- finds an unsavable object before the old contents go
   write(path)
end
