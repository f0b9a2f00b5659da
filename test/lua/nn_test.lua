-- usage: th test/lua/nn_test.lua [TEST...]
require 'nn'

nn.test(#arg > 0 and {unpack(arg)} or nil)
