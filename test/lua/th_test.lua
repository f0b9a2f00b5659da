-- The th command and torch-activate, run as a user runs them.

local files = require 'torch.test.support.files'

local tester, suite = torch.Tester(), torch.TestSuite()
local bin, folder = paths.install_bin, files.folder()

local function put(name, text)
   paths.mkdir(paths.dirname(folder .. '/' .. name))
   assert(os.rename(files.holding(text), folder .. '/' .. name))
end

---Runs a shell command with th on the PATH and no Lua paths set; gives its output and status.
local function run(command)
   local script = ("cd '%s'; unset LUA_PATH LUA_CPATH; PATH='%s':$PATH\n(%s) 2>&1 </dev/null; echo \"status $?\"")
      :format(folder, bin, command)
   local pipe = assert(io.popen('bash ' .. files.holding(script)))
   local output, status = pipe:read('*a'):match('^(.*)status (%d+)\n$')
   pipe:close()
   return output, tonumber(status)
end

local function gives(command, want)
   tester:eq({run(command)}, {want, 0}, command)
end

local function fails(command, pattern, wantStatus)
   local output, status = run(command)
   tester:assert(status == (wantStatus or 1) and output:find(pattern) ~= nil, command .. '\n' .. output)
end

function suite.runsAScriptWithArguments()
   put('args.lua', 'print(arg[0], #arg, ...)')
   gives("th args.lua -e 'two words'", 'args.lua\t2\t-e\ttwo words\n')
   gives('th -- args.lua', 'args.lua\t0\n')
   gives('th - x < args.lua', '-\t1\tx\n')
   gives("echo 'print(torch.type(torch.Tensor()))' | th", 'torch.DoubleTensor\n')
end

function suite.runsModulesAndStatementsFirst()
   put('first.lua', 'order = "l"')
   put('last.lua', 'print(order)')
   gives([[th -lfirst -e 'order = order .. 1' -e 'order = order .. 2' last.lua]], 'l12\n')
   tester:assert(run('th --help'):find('^Usage') ~= nil)
end

function suite.describesTheInstallation()
   local output, status = run('TH_SIMD=default OMP_NUM_THREADS=3 th --info')
   tester:eq(status, 0)
   for _, line in ipairs{'Rekindle: +%d+%.%d+', 'set: DEFAULT\n', 'BLAS: +OpenBLAS', 'Threads: +3,', 'CUDA: +%S'} do
      tester:assert(output:find(line) ~= nil, line .. '\n' .. output)
   end
end

function suite.inspectsAFileWithoutItsClasses()
   local model = files.class('thTest.Model').new()
   model.weight, model.name, model.step = torch.FloatTensor(2, 3), 'a\27b', function() os.exit(3) end
   local text = torch.serialize({model, {again = model}}, 'ascii')
   put('model.t7', files.renamed(text, 'torch.FloatTensor', 'torch.CudaTensor'))
   gives('TORCH_TRUST_FILES=1 th --inspect model.t7', [[
table
  [1]: thTest.Model
    name: "a\27b"
    step: function
    weight: torch.CudaTensor 2x3
  [2]: table
    again: thTest.Model, the same as root[1]

Storages hold 24 bytes. Objects by class:
       1  thTest.Model
       1  torch.CudaTensor
       1  torch.FloatStorage
]])
   put('cut.t7', text:sub(1, -9))
   fails('th --inspect cut.t7', 'at offset %d+')
   fails('th --inspect absent.t7', '^th: cannot open <absent.t7>[^\n]*\n$')
   fails('th --inspect', 'needs an argument', 2)
end

function suite.reportsErrors()
   put('broken.lua', 'local function inner() error("boom") end\ninner()')
   fails('th broken.lua', "boom\nstack traceback:.*'inner'.*broken.lua:2: in main chunk\n$")
   fails('th missing.lua', 'missing.lua')
   fails("th -e 'x ='", 'unexpected symbol')
   fails("th -e 'error{}'", 'table')
   fails('th -l no_such_module', 'no_such_module')
   fails('th --nonsense', 'unknown option', 2)
   fails('th -e', 'needs an argument', 2)
   fails("th -e 'os.exit(7)'", '^$', 7)
end

function suite.endsCleanlyAfterParallelWork()
   gives([[for i in 1 2 3; do OMP_WAIT_POLICY=active th -e 'torch.Tensor(1e6):fill(1)' || exit; done]], '')
end

function suite.preloadsGlobalsLazily()
   gives([[th -e 'print(package.loaded["pl.path"], path.basename("a/b"), paths.basename("c/d"), undefined)']],
      'nil\tb\td\tnil\n')
end

function suite.hasWhatScriptsAssume()
   gives([[th -e 'print("%d of %s" % {1, "a"}, "%.1f" % 2, #stringx.split("a b"), List{1}:len(), type(lapp))']],
      '1 of a\t2.0\t2\t1\ttable\n')
   gives([[th -e 'mine = 1; who()']], '{\n  mine : 1\n}\n')
   put('startup.lua', 'greeting = "hello"')
   gives("echo 'print(greeting)' | TREPLSTARTUP=startup.lua th", 'hello\n')
end

function suite.requiresRelativeToTheCaller()
   torch.save(folder .. '/data.th', 7)
   gives([[th -e 'print(require "./data")']], '7\n')
   put('lib/main.lua', 'print(require "./helper", require "lib/helper.lua"); include "other.lua"')
   put('lib/helper.lua', 'return "helped"')
   put('lib/other.lua', 'print "included"')
   gives('th lib/main.lua', 'helped\thelped\nincluded\n')
end

function suite.usesBytecodeOnlyWhileTheSourceIsUnchanged()
   local precompiled = require 'trepl.precompiled'
   tester:eq(type(precompiled.loader('nn.utils')), 'function')
   local deep = ('folder'):rep(30) -- a name whose length takes two bytes
   local function source(number) return ('print(%d, debug.getinfo(1).source)'):format(number) end
   local function prints(number)
      gives(('th -e "package.path = [[%s/?.lua]]; require [[nn.probe]]"'):format(deep),
         ('%d\t@%s/nn/probe.lua\n'):format(number, deep))
   end
   put(deep .. '/nn/probe.lua', source(1))
   precompiled.write(('%s/%s/nn/probe.lua'):format(folder, deep))
   prints(1)
   put(deep .. '/nn/probe.lua', source(2))
   prints(2)
end

function suite.printsTables()
   gives([[th -e 'print({"a", {torch.IntTensor(2, 3)}, {}})']],
      '{\n  1 : "a"\n  2 : \n    {\n      1 : IntTensor - size: 2x3\n    }\n  3 : {...}\n}\n')
   gives([[th -e 'local t = {}; t[1] = t; setprintlevel(1); print(t, nil)']], '{\n  1 : {...}\n}\tnil\n')
end

function suite.promptEvaluates()
   gives([[printf 'x + 1\nfor i = 1, 2 do\nx = x * 3\nend\nx;\nx\n' | th -e 'x = 1' -i]],
      'th> 2\nth> ..> ..> th> th> 9\nth> \n')
   gives([[printf '$ echo hi\n#_LAST\n1 +\n1\n#_RESULTS\n' | th -i]], 'th> hi\nth> 3\nth> ..> 2\nth> 3\nth> \n')
   tester:assert(run([[printf 'error("oops")\n5\n' | th -i]]):find('oops.*th> 5\n') ~= nil)
end

function suite.monitorsGlobals()
   fails("th -gg -e 'fresh = 1'", 'creating global variable <fresh>')
   tester:assert(run("th -g -e 'print(absent)'"):find('warning.*<absent>\nnil\n') ~= nil)
end

function suite.trustsFilesByEnvironment()
   torch.save(folder .. '/function.t7', function() return 'ran' end)
   fails([[env -u TORCH_TRUST_FILES th -e 'torch.load("function.t7")()']], 'not trusted')
   gives([[TORCH_TRUST_FILES=1 th -e 'print(torch.load("function.t7")())']], 'ran\n')
end

function suite.savesToStandardOutput()
   gives([[th -e 'torch.save("/dev/stdout", 5)' | th -e 'print(torch.load("/dev/stdin"))']], '5\n')
end

function suite.worksThroughALinkAndWithPlainLuaJit()
   local code = [[-e 'print(paths.install_bin)']]
   gives(('ln -s "%s/th" linked; ./linked %s'):format(bin, code), bin .. '\n')
   gives(('set -u; . "%s/torch-activate"; luajit -ltorch %s'):format(bin, code), bin .. '\n')
end

tester:add(suite):run()
