-- Models saved on a GPU, and real files from Torch7's users where ../shared/t7 holds them.

local files = require 'torch.test.support.files'

local tester, suite = torch.Tester(), torch.TestSuite()

local function asCudnn(module, name)
   return files.holding(files.renamed(torch.serialize(module, 'ascii'), torch.type(module), 'cudnn.' .. name))
end

function suite.aModelBringsInNn()
   tester:assert(not package.loaded.nn, 'this test must come first')
   tester:eq(torch.type(torch.load(files.holding('4\n1\n3\nV 1\n11\nnn.Identity\n3\n2\n0\n'))), 'nn.Identity')
end

function suite.classesLoadOnFirstUse()
   require 'nn'
   local name = 'nn.TemporalConvolutionTBC'
   tester:assert(not torch.factory(name))
   tester:eq(torch.type(torch.load(files.holding(('4\n1\n3\nV 1\n%d\n%s\n3\n2\n0\n'):format(#name, name)))), name)
end

function suite.cudnnModulesRunAsNn()
   require 'nn'
   local input = torch.Tensor{{{-1, 2}, {3, 8}}}
   local function output(name, fields)
      local module = nn.Module()
      for key, value in pairs(fields) do module[key] = value end
      return torch.load(asCudnn(module, name)):forward(input):view(-1):totable()
   end
   tester:eq(output('ReLU', {inplace = false}), {0, 2, 3, 8})
   tester:eq(output('ClippedReLU', {inplace = false, ceiling = 6}), {0, 2, 3, 6})
   local window = {kW = 2, kH = 2, dW = 2, dH = 2, padW = 0, padH = 0, ceil_mode = false}
   tester:eq(output('SpatialMaxPooling', window), {8})
   tester:eq(output('SpatialAveragePooling', window), {3})
   files.class('nn.LSTM') -- as a rock would define it, with other fields than cudnn's
   tester:assertErrorPattern(function() output('LSTM', {}) end, "<cudnn.LSTM>.*'cudnn'")
end

local function agree(loaded, reference, input)
   local gradOutput = reference:forward(input):clone():uniform()
   tester:eq(loaded:forward(input), reference.output, 1e-5)
   tester:eq(loaded:backward(input, gradOutput), reference:backward(input, gradOutput), 1e-5)
end

function suite.groupedConvolutionsRunAsNn()
   require 'nn'
   torch.manualSeed(1)
   local grouped, dense = nn.SpatialConvolution(2, 6, 3, 3):float(), nn.SpatialConvolution(4, 6, 3, 3):float()
   grouped.nInputPlane, grouped.groups = 4, 2
   dense.bias:copy(grouped.bias)
   dense.weight:zero()[{{1, 3}, {1, 2}}] = grouped.weight:sub(1, 3)
   dense.weight[{{4, 6}, {3, 4}}] = grouped.weight:sub(4, 6)
   local path, random = asCudnn(grouped, 'SpatialConvolution'), torch.getRNGState()
   local loaded = torch.load(path)
   tester:eq(torch.getRNGState(), random)
   agree(loaded, dense, torch.rand(4, 5, 5):float())
   agree(loaded, dense, torch.rand(2, 4, 5, 5):float())
   tester:eq(loaded:getParameters():nElement(), 6 * 2 * 9 + 6)
end

function suite.cudnnTemporalConvolutionKeepsItsStrideAndPadding()
   require 'nn'
   torch.manualSeed(1)
   for padding = 0, 1 do
      local plain = nn.TemporalConvolution(4, 5, 3, 2):float()
      local stored = plain:clone()
      stored.kW, stored.kH, stored.dW, stored.dH, stored.padH = 4, 3, 1, 2, padding
      local reference = nn.Sequential():add(nn.SpatialZeroPadding(0, 0, padding, padding)):add(plain):float()
      agree(torch.load(asCudnn(stored, 'TemporalConvolution')), reference, torch.rand(2, 7, 4):float())
   end
end

function suite.dataParallelTableGivesItsFirstReplica()
   require 'nn'
   local Table, Basic = files.class('saved.Table'), files.class('saved.Basic')
   function Table:write(file)
      if self.__version >= 2 then file:writeObject{1, 2} end
      file:writeObject(self.fields)
   end
   for version = 1, 3 do
      local saved, replica = Table.new(), nn.Linear(2, 3):float()
      Table.__version, saved.fields = version, {modules = {replica, version < 2 and replica:clone() or nil}}
      saved.fields.impl = Basic.new()
      saved.fields.impl.dpt, saved.fields._type = saved, 'torch.CudaTensor'
      local text = files.renamed(torch.serialize(saved, 'ascii'), 'saved.Table', 'nn.DataParallelTable')
      local loaded = torch.load(files.holding(files.renamed(text, 'saved.Basic', 'nn.DataParallelTable.Basic')))
      tester:eq({loaded:size(), loaded:type()}, {1, 'torch.FloatTensor'})
      agree(loaded, replica, torch.FloatTensor{{1, 2}})
   end
end

local function inVersion(version, object)
   return torch.load(files.holding((torch.serialize(object, 'ascii'):gsub('\nV 2\n', '\nV ' .. version .. '\n'))))
end

function suite.oldVersionsAndFieldsAreBroughtUpToDate()
   require 'nn'
   local normalization = nn.BatchNormalization(1, 0, 0.1, false)
   normalization.running_var, normalization.running_std, normalization.train = nil, torch.Tensor{0.5}, false
   for _, copy in ipairs(inVersion(1, {normalization, normalization:clone('running_std')})) do
      tester:eq(copy:forward(torch.Tensor{{6}})[1][1], 3, 1e-12)
   end

   local convolution, input = nn.SpatialConvolution(1, 2, 3, 3, 1, 1, 1, 1), torch.rand(1, 4, 4)
   local old = convolution:clone()
   old.padding, old.padW, old.padH, old._type = 1, nil, nil, nil
   old.weight, old.gradWeight = old.weight:view(2, 9), old.gradWeight:view(2, 9)
   agree(inVersion(1, old), convolution, input)

   for _, pooling in ipairs{nn.SpatialMaxPooling(2, 2), nn.SpatialAveragePooling(2, 2, 2, 2)} do
      old = pooling:clone()
      old.padW, old.padH, old.ceil_mode, old.count_include_pad = nil, nil, nil, nil
      old.indices = old.indices and torch.Tensor(2, 2)
      agree(inVersion(1, old), pooling, input)
   end
end

local FOLDER = '../shared/t7/'

local function addRealFiles()
   local function load(name) return torch.load(FOLDER .. name) end

   function suite.realData()
      tester:eq(load('torchfile_doubletensor.t7'):size():totable(), {2, 3})
      tester:eq(load('torchfile_floattensor.t7'):size():totable(), {2, 3, 4})
      tester:eq(load('rnn_mnistsample.t7'):size():totable(), {16, 28, 28, 1})
      tester:eq(type(load('torchfile_map_table2.t7').a), 'string')
      tester:eq(type(load('torchfile_function_upvals.t7')), 'function')
      tester:assertNoError(function() load('torchfile_function.t7') end)
      local key, value = next(load('torchfile_recursive_kv_table.t7'))
      tester:assert(key == value and key[key] == key)
      tester:assertErrorPattern(function() load('torchfile_custom_class.t7') end, 'unknown Torch class')
   end

   function suite.realModels()
      local xor = load('ios_xor.net')
      for _, case in ipairs{{1, 1, -1}, {-1, -1, -1}, {1, -1, 1}, {-1, 1, 1}} do
         local input = torch.Tensor{case[1], case[2]}:typeAs(xor.output)
         tester:assertgt(xor:forward(input)[1] * case[3], 0)
      end
      tester:eq(torch.type(load('jtorch_2013.bin')), 'nn.Sequential')
   end

   function suite.realGpuModel()
      tester:assertErrorPattern(function() load('fluidnet_model2d.t7') end, 'nngraph')
      -- Empty classes stand in for those of the model's own rocks.
      local ok, model
      repeat
         ok, model = pcall(load, 'fluidnet_model2d.t7')
         local missing = not ok and assert(model:match('unknown Torch class <(.-)>'), model)
         if missing then
            assert(not missing:find('^cudnn') and not missing:find('^torch'), model)
            files.class(missing)
         end
      until ok
      local convolutions = 0
      for _, module in ipairs(model.modules) do
         if torch.type(module) == 'nn.SpatialConvolution' then
            convolutions = convolutions + 1
            tester:eq(module:forward(torch.FloatTensor(1, module.nInputPlane, 8, 8):zero())[{1, {}, 4, 4}], module.bias)
         end
      end
      tester:assertgt(convolutions, 0)
      tester:assertNoError(function() load('fluidnet_mconf.bin') end)
   end
end

if paths.dirp(FOLDER) then addRealFiles() else print('Skipping the real files: there is no ' .. FOLDER) end
tester:add(suite):run()
