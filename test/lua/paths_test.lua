local paths = require 'paths'

local function same(actual, expected)
   if actual ~= expected then error(('got %s, expected %s'):format(actual, expected), 2) end
end

local function write(path, text)
   local file = assert(io.open(path, 'w'))
   file:write(text or '')
   file:close()
end

local function listed(iterator)
   local names = {}
   for name in iterator do table.insert(names, name) end
   table.sort(names)
   return table.concat(names, ' ')
end

-- Each path with its directory, base name and extension.
for path, parts in pairs{
   ['/a/b.tar.gz'] = {'/a', 'b.tar.gz', 'gz'},
   ['a//b//'] = {'a', 'b'},
   ['/a'] = {'/', 'a'},
   ['/'] = {'/', ''},
   ['.profile'] = {'.', '.profile', 'profile'},
   ['v1.2/notes'] = {'v1.2', 'notes'},
   ['a\\b'] = {'.', 'a\\b'},
} do
   same(paths.dirname(path), parts[1])
   same(paths.basename(path), parts[2])
   same(paths.extname(path), parts[3])
end
same(paths.basename('a/b.t7', 't7'), 'b')
same(paths.basename('a/b.t7', '.t7'), 'b')
same(paths.basename('a/bt7', 't7'), 'bt7')

same(paths.concat(), paths.cwd())
same(paths.concat('', 'x'), paths.cwd() .. '/x')
same(paths.concat('ignored', '/a/./b/', '../c', 7), '/a/c/7')
same(paths.concat('/', '..', '..'), '/')
assert(select(2, pcall(paths.concat, 'a', nil)):find('#2'))

local root = paths.tmpname()
assert(root ~= paths.tmpname() and not paths.filep(root) and not paths.dirp(root))
assert(paths.mkdir(root .. '/inner/deep'))
assert(select(2, paths.mkdir(root)):find('exists'))
write(root .. '/inner/kept')
write(root .. '/first.lua', "return paths.thisfile(), paths.thisfile('x'), (paths.dofile('inner/second.lua'))")
write(root .. '/inner/second.lua', 'return 7')
assert(paths.filep(root .. '/first.lua') and not paths.dirp(root .. '/first.lua') and not paths.filep(root))

same(#paths.dir(root), 4)
same(paths.dir(root .. '/none'), nil)
same(listed(paths.files(root)), '. .. first.lua inner')
same(listed(paths.files(root, '%.lua$')), 'first.lua')
same(listed(paths.files(root, function(name) return #name == 5 end)), 'inner')
same(listed(paths.files(root .. '/none')), '')
same(listed(paths.iterdirs(root)), 'inner')
same(listed(paths.iterfiles(root)), 'first.lua')

same(table.concat({dofile(root .. '/first.lua')}, ' '), ('%s/first.lua %s/x 7'):format(root, root))
same(loadstring('return (paths.thisfile())')(), nil)

-- Removing a link to a directory spares what it points to.
same(os.execute(('cd "%s" && mkdir links && ln -s ../inner links/one && ln -s inner two'):format(root)), true)
assert(paths.rmall(root .. '/links', 'yes') and paths.rmall(root .. '/two/', 'yes'))
assert(paths.filep(root .. '/inner/kept'))
assert(paths.rmdir(root .. '/inner/deep') and not paths.rmdir(root))
assert(not paths.rmall(root) and paths.dirp(root))
assert(paths.rmall(root, 'yes') and not paths.dirp(root) and not paths.rmall(root, 'yes'))

-- A temporary file goes when its process ends, even by os.exit.
local script = paths.tmpname()
write(script, "local name = require('paths').tmpname(); io.open(name, 'w'):close(); io.write(name); os.exit(0)")
local child = assert(io.popen(('"%s/th" "%s"'):format(paths.install_bin, script)))
local name = child:read('*a')
child:close()
assert(name:find('^/') and not paths.filep(name) and not paths.dirp(paths.dirname(name)))

same(paths.basename(paths.findprogram('no such program', 'sh')), 'sh')
same(paths.findprogram('no such program'), nil)
same(paths.uname(), 'Linux')
assert(not paths.is_win() and not paths.is_mac() and not pcall(paths.getregistryvalue))
assert(paths.dirp(paths.execdir()) and paths.filep(paths.install_lua_cpath .. '/libpaths.so'))
same(paths.require('libpaths'), package.loaded.libpaths)
assert(not pcall(paths.require, 'libnone'))
