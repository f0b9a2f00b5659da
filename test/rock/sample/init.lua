require 'torch'
return require 'libsample'
