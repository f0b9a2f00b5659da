-- Objects through memory and disk: round trips, encodings, hooks and stored functions.

local files = require 'torch.test.support.files'

local function sample()
   return {
      1.5, -1 / 0, 2 ^ -1074, true, false, '', 'line\r\n\0end', ('long'):rep(99), [0.5] = {deep = {}},
      tensors = {torch.ByteTensor{10, 13}, torch.LongTensor{-7}, torch.FloatTensor{{1, 2}, {3, 4}}:t(), torch.Tensor(),
                 torch.Tensor{0.25}:half()},
      storage = torch.ShortStorage{1, 2},
   }
end

local function addRoundTripTests(suite, tester)
   function suite.serializeRoundTrips()
      local path = files.holding('')
      for _, mode in ipairs{'binary', 'ascii'} do
         torch.save(path, sample(), mode)
         tester:eq(torch.load(path), sample())
         tester:eq(torch.load(path, mode), sample())
         tester:eq(torch.deserialize(files.read(path), mode), sample())
         tester:eq(torch.deserializeFromStorage(torch.serializeToStorage(sample(), mode), mode), sample())
         torch.save(path, nil, mode)
         tester:assert(torch.load(path) == nil)
      end
   end

   function suite.fieldsAreReadIntoAnObject()
      local file, object = torch.MemoryFile(), {kept = 1, replaced = 2}
      file:writeObject{replaced = 3, added = 4}
      file:seek(1)
      file:readFields(object)
      tester:eq(object, {kept = 1, replaced = 3, added = 4})
   end

   function suite.serializeFollowsTheFormat()
      tester:eq(torch.serialize({k = torch.IntTensor{7, 8}}, 'ascii'), '3\n1\n1\n2\n1\nk\n'
         .. '4\n2\n3\nV 1\n15\ntorch.IntTensor\n1\n2\n1\n1\n4\n3\n3\nV 1\n16\ntorch.IntStorage\n2\n7 8\n')
      tester:eq(torch.serialize('ab'), '\2\0\0\0\2\0\0\0ab')
   end

   function suite.serializeKeepsSharing()
      local x = torch.Tensor{{1, 2}, {3, 4}}
      local graph = {x, x, x[2]}
      graph[graph] = graph
      local copy = torch.deserialize(torch.serialize(graph))
      copy[3][1] = 30
      tester:assert(rawequal(copy[1], copy[2]) and copy[copy] == copy and copy[1][2][1] == 30)

      local path = files.holding('')
      torch.save(path, {x, x}, 'binary', false)
      copy = torch.load(path, 'binary', false)
      tester:assert(not rawequal(copy[1], copy[2]))
      tester:eq(copy, {x, x})
   end

   function suite.serializeUsesAClassesOwnMethods()
      local Versioned = files.class('serialTest.Versioned')
      Versioned.__version = 3
      function Versioned:write(file) file:writeBool(self.flag); file:writeObject(self.inner) end
      function Versioned:read(file, version)
         self.flag, self.inner, self.seen = file:readBool(), file:readObject(), version
      end
      local object = Versioned.new()
      object.flag, object.inner, object.dropped = true, {object}, 1
      local copy = torch.deserialize(torch.serialize(object))
      tester:assert(copy.flag and copy.inner[1] == copy and copy.seen == 3 and not copy.dropped)
   end

   function suite.writeObjectHookAndErrors()
      local file = torch.MemoryFile()
      file:writeObject({a = torch.Tensor{1}}, nil, function(x) return torch.isTensor(x) and x:float() or x end)
      tester:eq(file:seek(1):readObject(), {a = torch.FloatTensor{1}})
      for _ = 1, 2 do
         tester:assertErrorPattern(function() file:writeObject({a = {io.stdout}}, 'root') end, 'at root%.a%.1$')
      end
      tester:eq({file:isWritableObject(1), file:isWritableObject(os.clock)}, {1})
   end

   function suite.loadRecognisesOtherEncodings()
      local path = files.holding('')
      for _, prepare in ipairs{
         function(file) return file:longSize(4) end, function(file) return file:bigEndianEncoding() end,
      } do
         local file = prepare(torch.DiskFile(path, 'w'):binary())
         file:writeObject(sample())
         file:close()
         tester:eq(torch.load(path), sample())
      end
      tester:eq(torch.load(files.holding((torch.serialize(sample(), 'ascii'):gsub('\n', '\r\n')))), sample())
   end

   function suite.deepGraphsRoundTrip()
      local Link, chain = files.class('serialTest.Link'), {}
      function Link:write(file) file:writeObject(self[1]) end
      function Link:read(file) self[1] = file:readObject() end
      for i = 2, 30000 do chain = i % 3 == 0 and torch.setmetatable({chain}, 'serialTest.Link') or {chain} end
      local copy, depth = torch.deserialize(torch.serialize(chain)), 0
      while copy do copy, depth = copy[1], depth + 1 end
      tester:eq(depth, 30000)
   end
end

local function addFunctionTests(suite, tester)
   local function counter()
      local count = 1
      local function add(n) if n > 0 then count = count + 1; return add(n - 1) end end
      return {add = add, get = function() return count end}
   end
   local function works(copy)
      copy.add(3)
      tester:eq(copy.get(), 4)
   end
   local function refuses(copy)
      tester:eq(type(copy.get), 'function')
      tester:assertErrorPattern(copy.get, 'TORCH_TRUST_FILES')
   end

   function suite.functionsRunFromMemoryAndTrustedFiles()
      local bytes = torch.serialize(counter())
      works(torch.deserialize(bytes))
      works(torch.load(files.holding(bytes), nil, nil, true))
      works(torch.DiskFile(files.holding(bytes)):binary():trusted(true):readObject())
   end

   function suite.functionsFromOtherFilesStayInert()
      local path = files.holding(torch.serialize(counter()))
      local inert = torch.load(path, nil, nil, false)
      refuses(inert)
      if not os.getenv('TORCH_TRUST_FILES') then
         refuses(torch.load(path))
         refuses(torch.DiskFile(path):binary():readObject())
         inert = torch.deserialize(torch.serialize(inert))
         refuses(inert) -- so a clone gains no trust
      end
      torch.save(path, {inert, counter()})
      for _, copy in ipairs(torch.load(path, nil, nil, true)) do works(copy) end
   end

   function suite.foreignBytecodeIsKept()
      local foreign = '8\n1\n6\n\27LuaQ?\n3\n2\n0\n'
      local path = files.holding(foreign)
      local stored = torch.load(path, nil, nil, true)
      tester:assertErrorPattern(stored, 'another version of Lua')
      torch.save(path, stored, 'ascii')
      tester:eq(files.read(path), foreign)
   end

   function suite.oldFunctionFormatsLoad()
      local held = 0
      local code = string.dump(function() return held end)
      for _, head in ipairs{'6\n', '7\n1\n'} do
         tester:eq(torch.deserialize(head .. #code .. '\n' .. code .. '\n3\n2\n1\n1\n1\n1\n42\n', 'ascii')(), 42)
      end
   end
end

return function(suite, tester)
   addRoundTripTests(suite, tester)
   addFunctionTests(suite, tester)
end
