-- The flattened convolutions on CUDA devices.
require('rekindle.needs')('cunnconv1d', 'cunn')
return require 'nnconv1d'
