-- torch.save and torch.load when things go wrong, and files from other machines.

local files = require 'torch.test.support.files'

local function shell(command, ...)
   local pipe = assert(io.popen(command:format(...)))
   local output = pipe:read('*a')
   pipe:close()
   return output
end

local function addSaveTests(suite, tester)
   function suite.finalisersCanRunCompiledLoops()
      local script = files.holding [[
         local named = {}
         for i = 1, 200 do named['key' .. i] = i end
         local function count(entries) local n = 0; for _ in pairs(entries) do n = n + 1 end; return n end
         for _ = 1, 3 do count(torch.deserialize(torch.serialize(named))) end
         last = newproxy(true)
         getmetatable(last).__gc = function() io.write(count(torch.deserialize(torch.serialize{1, 2, {}}))) end]]
      tester:eq(shell("timeout 60 '%s/th' '%s' 2>&1", paths.install_bin, script), '3')
   end

   -- Finalisers run from the youngest to the oldest, so this one comes after those of all that was read before.
   function suite.finalisersCanReadAsLuaCloses()
      local script = files.holding [[
         local function roundTrip() io.write(torch.deserialize(torch.serialize{key = torch.Tensor{7}}).key[1]) end
         last = newproxy(true)
         getmetatable(last).__gc = roundTrip
         roundTrip()]]
      tester:eq(shell("'%s/th' '%s' 2>&1", paths.install_bin, script), '77')
   end

   function suite.failedSaveKeepsTheOldFile()
      local folder = files.folder()
      torch.save(folder .. '/model', 'old')
      for _, name in ipairs{'/model', '/new'} do
         tester:assertErrorPattern(function() torch.save(folder .. name, {1, io.stdout}) end, 'Unwritable')
      end
      tester:eq(torch.load(folder .. '/model'), 'old')
      tester:eq(shell("ls -A '%s'", folder), 'model\n')
      tester:assertErrorPattern(function() torch.save(folder .. '/no/model', 1) end, 'no/model.*No such')
   end

   function suite.saveKeepsLinksAndPermissions()
      local folder = files.folder()
      shell("cd '%s' && mkdir store && ln -s store/model inner && ln -s inner link", folder)
      torch.save(folder .. '/link', 'first')
      shell("chmod 640 '%s/store/model'", folder)
      torch.save(folder .. '/link', 'second')
      tester:eq(torch.load(folder .. '/store/model'), 'second')
      tester:eq(shell("cd '%s' && stat -c %%A link inner store/model", folder), 'lrwxrwxrwx\nlrwxrwxrwx\n-rw-r-----\n')
   end

   function suite.saveAndLoadThroughPipesAndDevices()
      local fifo = files.folder() .. '/fifo'
      shell("mkfifo '%s'", fifo)
      local reader = assert(io.popen(("cat '%s'"):format(fifo)))
      torch.save(fifo, {1, 2})
      local bytes = reader:read('*a')
      reader:close()
      local writer = assert(io.popen(("cat '%s' > '%s'"):format(files.holding(bytes), fifo)))
      tester:eq(torch.load(fifo), {1, 2})
      writer:close()
      tester:assertErrorPattern(function() torch.save('/dev/full', 1) end, 'write error')
   end
end

local function addDamageTests(suite, tester)
   local function refused(bytes, pattern)
      tester:assertErrorPattern(function() torch.load(files.holding(bytes)) end, pattern .. '.*at offset %d+%)$')
   end

   function suite.everyTruncationIsAnError()
      for _, mode in ipairs{'binary', 'ascii'} do
         local bytes = torch.serialize({'text', {torch.Tensor{123456, 123456}}}, mode)
         for length = 0, #bytes - 1 do refused(bytes:sub(1, length), '') end
      end
   end

   function suite.damagedFilesAreErrors()
      refused('9\n', 'unknown object')
      refused('2\n-1\n', 'negative')
      refused('2\n2000000000\nshort\n', '')
      refused('3\n1\n2000000000\n', '')
      refused('3\n1\n1\n0\n0\n', 'key')
      refused('8\n1\n0\n1\n5\n', 'upvalues')
      local function tensor(geometry, storage)
         storage = storage or '4\n2\n3\nV 1\n16\ntorch.IntStorage\n2\n7 8\n'
         return '4\n1\n3\nV 1\n15\ntorch.IntTensor\n' .. geometry .. storage
      end
      tester:eq(torch.load(files.holding(tensor('1\n2\n1\n1\n'))), torch.IntTensor{7, 8})
      for _, geometry in ipairs{'1\n3\n1\n1\n', '1\n2\n2\n1\n', '1\n2\n1\n2\n', '1\n2\n1\n0\n', '1\n2\n-1\n1\n', '-1\n',
                                '2000000000\n', '2\n2 2\n4611686018427387904 4611686018427387904\n1\n'} do
         refused(tensor(geometry), '')
      end
      for _, storage in ipairs{'0\n', '1\n5\n', '4\n2\n3\nV 1\n17\ntorch.ByteStorage\n2\nab\n',
                               '4\n2\n3\nV 1\n16\ntorch.IntStorage\n900000000000000\n1\n'} do
         refused(tensor('1\n2\n1\n1\n', storage), '')
      end
   end

   function suite.nestingHasALimit()
      local tables, tensors = {}, {}
      for i = 1, 101000 do tables[i] = ('3\n%d\n1\n5\n1\n'):format(i) end
      refused(table.concat(tables), 'nested more than 100000')
      for i = 1, 1000 do tensors[i] = ('4\n%d\n3\nV 1\n15\ntorch.IntTensor\n0\n1\n'):format(i) end
      refused(table.concat(tensors), 'nested too deep')
   end

   function suite.missingClassesAreNamedAndNeverRequired()
      package.preload.trap = function() tester:assert(false, 'a name in a file was required') end
      for name, pattern in pairs{['trap.Thing'] = "'trap'", trap = 'defines it', ['nn.gModule'] = "'nngraph'"} do
         if not torch.factory(name) then
            refused(('4\n1\n3\nV 1\n%d\n%s\n3\n2\n0\n'):format(#name, name), '<' .. name .. '>.*' .. pattern)
         end
      end
      package.preload.trap = nil
   end
end

return function(suite, tester)
   addSaveTests(suite, tester)
   addDamageTests(suite, tester)

   if package.loaded.cutorch then return end
   function suite.gpuTensorsLoadOnTheCpu()
      local object = files.class('serialTest.Holder').new()
      object._type, object.floats, object.longs = 'torch.CudaTensor', torch.FloatTensor{1.5}, torch.LongTensor{2}
      local text = torch.serialize(object, 'ascii')
      for from, to in pairs{Float = 'Cuda', Long = 'CudaLong'} do
         for _, kind in ipairs{'Tensor', 'Storage'} do
            text = files.renamed(text, 'torch.' .. from .. kind, 'torch.' .. to .. kind)
         end
      end
      tester:assert(not text:find('torch.Float'))
      object._type = 'torch.FloatTensor'
      tester:eq(torch.load(files.holding(text)), object)
   end
end
