-- usage: luajit wrappers.lua FILE   Writes wrappers that between them use every kind of argument.
require 'torchcwrap'
local interface = require('cwrap').CInterface.new()

local result = {name = 'DoubleTensor', default = true, returned = true}
local function copy(argument) return require('pl.tablex').copy(argument) end

interface:wrap('squares',
   'THFloatTensor_sampleSquares', {{name = 'FloatTensor'}, {name = 'double', creturned = true}},
   'THDoubleTensor_sampleSquares', {{name = 'DoubleTensor', dim = 2}, {name = 'double', creturned = true}})
interface:wrap('scale', 'THDoubleTensor_mul', {copy(result), {name = 'DoubleTensor'}, {name = 'double', default = 2}})
interface:wrap('negate', 'THDoubleTensor_neg',
   {{name = 'DoubleTensor', returned = true}, {name = 'DoubleTensor', default = 1}})
interface:wrap('largest', 'THDoubleTensor_max',
   {copy(result), {name = 'IndexTensor', default = true, returned = true, noreadadd = true}, {name = 'DoubleTensor'},
    {name = 'index', default = 1}, {name = 'boolean', default = true, invisible = true}})
interface:wrap('join', 'THDoubleTensor_catArray', {copy(result), {name = 'DoubleTensorArray'}, {name = 'index'}})
interface:wrap('draw', 'THDoubleTensor_rand', {copy(result), {name = 'Generator', default = true}, {name = 'LongArg'}})
interface:wrap('isUpper', 'isUpper',
   {{name = 'charoption', values = {'U', 'L'}, default = 'U'}, {name = 'boolean', creturned = true}})

-- Arguments can replace their type's methods, and all forms share one scope.
local function declareExtra(argument) return argument.__metatable.declare(argument) .. ' double extra = 10;' end
local function addExtra(argument) return argument.__metatable.carg(argument) .. ' + extra' end
interface:wrap('root',
   'sqrt', {{name = 'double', declare = declareExtra}, {name = 'double', creturned = true}},
   'hypot', {{name = 'double'}, {name = 'double', carg = addExtra}, {name = 'double', creturned = true}})

interface:register('sample_functions')
interface:tofile(arg[1])
