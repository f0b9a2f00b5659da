-- DiskFile, MemoryFile and PipeFile, and what tensors and storages accept from them.
local support = require 'torch.test.support.tensors'

local Sizes = torch.LongStorage

-- Calls `body` with an empty disk file and an empty memory file, both open for reading and writing.
local function eachFile(body)
   local path = os.tmpname()
   for _, file in ipairs{torch.DiskFile(path, 'rw'), torch.MemoryFile()} do
      body(file)
      file:close()
   end
   os.remove(path)
end

return function(suite, tester)
   local check = support.checks(tester)

   function suite.fileFlags()
      eachFile(function(file)
         check.same({file:isReadable(), file:isWritable(), file:hasError()}, {true, true, false})
         for query, commands in pairs{isBinary = {'binary', 'ascii'}, isQuiet = {'quiet', 'pedantic'},
                                      isAutoSpacing = {'autoSpacing', 'noAutoSpacing'}} do
            for i, command in ipairs(commands) do
               check.is(file[command](file), file)
               tester:asserteq(file[query](file), i == 1)
            end
         end
         tester:assert(file:isReferenced())
         check.fails('read error', file.readInt, file)
         file:clearError():quiet():readInt()
         tester:assert(file:hasError() and not file:clearError():hasError())
      end)
   end

   function suite.fileNumbers()
      for _, name in ipairs(support.all) do
         for _, format in ipairs{'ascii', 'binary'} do
            eachFile(function(file)
               local read, write, S = file['read' .. name], file['write' .. name], torch[name .. 'Storage']
               write(file[format](file), 65)
               check.same({write(file, S{66, 67}), write(file, S{68, 69, 70})}, {2, 3})
               check.same(read(file:synchronize():seek(1)), 65)
               local storage = S(2)
               check.same(read(file, storage), 2)
               check.same(storage, {66, 67})
               check.same(read(file, 3), {68, 69, 70})
               check.same(read(file:quiet(), 5), {})
               check.fails('invalid size', read, file, -1)
               check.fails(name .. 'Storage expected', write, file, {})
            end)
         end
      end
   end

   function suite.fileStringsAndPositions()
      eachFile(function(file)
         check.same({file:writeString('one\ntwo\0!'), file:position()}, {9, 10})
         check.same({file:seek(1):readString('*l'), file:readString('*a')}, {'one', 'two\0!'})
         check.same({file:seek(3):position(), file:seekEnd():position()}, {3, 10})
         check.fails('greater than 0', file.seek, file, 0)
         check.fails('string expected', file.writeString, file, 1)
      end)
   end

   function suite.fileLongSize()
      eachFile(function(file)
         file:binary():longSize(4):writeLong(7)
         check.same({file:position(), file:seek(1):readLong()}, {5, 7})
         check.fails('', file.longSize, file, 3)
      end)
   end

   function suite.diskFileByteOrder()
      local path = os.tmpname()
      local file = torch.DiskFile.new(path, 'w'):noBuffer():binary()
      tester:assertne(file.isLittleEndianCPU(), file.isBigEndianCPU())
      file:bigEndianEncoding():writeShort(258)
      file:littleEndianEncoding():writeShort(258)
      file:nativeEndianEncoding():writeShort(258)
      tester:asserteq(torch.DiskFile(path):readString('*a'), '\1\2\2\1' .. (file.isBigEndianCPU() and '\1\2' or '\2\1'))
      tester:asserteq(tostring(file:close()), ('torch.DiskFile on <%s> [status: closed -- mode  w]'):format(path))
      check.fails('closed', file.writeInt, file, 1)
      os.remove(path)
      check.fails('cannot open', torch.DiskFile, path)
      check.is(torch.DiskFile(path, 'r', true), nil)
   end

   function suite.memoryFileStorage()
      local file = torch.MemoryFile.new('w')
      file:writeString('hi')
      check.same(file:storage(), {104, 105, 0})
      local reader = torch.MemoryFile(file:storage(), 'r')
      tester:asserteq(reader:readString('*a'), 'hi')
      tester:asserteq(tostring(reader), 'torch.MemoryFile [status: open -- mode: r ]')
      check.fails('torch.DiskFile expected', torch.DiskFile.noBuffer, reader)
   end

   function suite.pipeFile()
      local pipe = torch.PipeFile.new('echo 4 5')
      check.same(pipe:readInt(2), {4, 5})
      tester:asserteq(tostring(pipe), 'torch.PipeFile on <echo 4 5> [status: open -- mode: r ]')
      pipe:close()
   end

   function suite.tensorsReadWhatTheyWrite()
      support.each(support.all, function(T)
         eachFile(function(file)
            local x, first, second, empty = T{{1, 2}, {3, 4}}, T(), T(7), T(7)
            for _, tensor in ipairs{x:t(), x[2], T()} do tensor:write(file) end
            file:seek(1)
            for _, tensor in ipairs{first, second, empty} do tensor:read(file) end
            second[1] = 9
            check.same(first, {{1, 9}, {2, 4}})
            check.same(empty, {})
         end)
      end)
   end

   function suite.olderNamesSaveAndLoad()
      local path = os.tmpname()
      torch.saveobj(path, torch.Tensor{1, 2})
      check.same(torch.loadobj(path), {1, 2})
      os.remove(path)
   end

   function suite.longStoragesAreReadWhole()
      eachFile(function(file)
         local written, read = torch.ByteStorage(5e6):fill(10), torch.ByteStorage() -- every byte is a newline
         written[#written] = 1
         written:write(file)
         read:read(file:seek(1))
         tester:assert(read:string() == written:string() and file:isAutoSpacing())
      end)
   end

   function suite.storagesRefuseAClaimedSize()
      for _, size in ipairs{-1, 3, 2 ^ 40, 2 ^ 62} do
         for _, manner in ipairs{'pedantic', 'quiet'} do
            eachFile(function(file)
               local storage = torch.LongStorage()
               file:binary():writeLong(Sizes{size, 1, 2})
               file[manner](file):seek(1)
               check.fails(size < 0 and 'negative size' or 'read error', storage.read, storage, file)
               tester:assertlt(#storage, 1e6)
            end)
         end
      end
   end

   function suite.tensorsRefuseDamagedGeometry()
      local storage = torch.DoubleStorage(6):fill(0)
      for _, case in ipairs{
         {'dimensions', -1, {}}, {'dimensions', 2 ^ 30, {}},
         {'outside', 1, {7, 1, 1}, storage}, {'outside', 1, {6, 1, 2}, storage}, {'outside', 1, {2, 1, 0}, storage},
         {'outside', 1, {2, -1, 1}, storage}, {'outside', 1, {0, 1, 1}, storage}, {'outside', 1, {1, 1, 1}},
         {'outside', 1, {2 ^ 32 + 1, 2 ^ 32, 1}, storage}, {'outside', 2, {2, 2, 2 ^ 62, 2 ^ 62, 1}, storage},
         {'without its torch.DoubleStorage', 1, {1, 1, 1}, torch.ByteStorage(6):fill(0)},
      } do
         local file, x = torch.MemoryFile():binary(), torch.Tensor{1, 2}
         file:writeInt(case[2])
         file:writeLong(Sizes(case[3])) -- sizes, strides, offset
         file:writeObject(case[4])
         check.fails(case[1], x.read, x, file:seek(1))
         check.same(x, {1, 2})
      end
   end
end
