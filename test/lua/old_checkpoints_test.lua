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
   tester:assertErrorPattern(function() output('SpatialConvolution', {groups = 2}) end, 'groups')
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
