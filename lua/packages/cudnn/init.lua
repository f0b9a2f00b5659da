-- The classes of the cudnn rock, on Rekindle's own engines. NVIDIA's library is not used.
require('rekindle.needs')('cudnn', 'cunn')

---@class cudnn
cudnn = require 'cudnn.env'

cudnn.version = 5110 -- of the library whose binding this follows; programs check it

-- Programs set these. They change nothing: the engines choose by shape, and give the same answer on every run.
cudnn.benchmark, cudnn.fastest, cudnn.verbose, cudnn.useFindEx = false, false, false, false
cudnn.initialWorkspaceBytes, cudnn.reservedGPUBytes, cudnn.maxWorkspaceGPUMemPercent = 1024, 2 ^ 20, 95

cudnn.typemap = {
   ['torch.CudaHalfTensor'] = 'CUDNN_DATA_HALF',
   ['torch.CudaTensor'] = 'CUDNN_DATA_FLOAT',
   ['torch.CudaDoubleTensor'] = 'CUDNN_DATA_DOUBLE',
}

-- There is no shared workspace and no cache of algorithms, and half is always computed as float.
for _, name in ipairs{'reset', 'configureMath', 'setSharedWorkspaceSize', 'adjustSharedWorkspaceSize'} do
   cudnn[name] = function() end
end

require 'cudnn.convolutions'
require 'cudnn.layers'
require 'cudnn.softmax'
require 'cudnn.convert'

for _, name in ipairs{'RNN', 'RNNReLU', 'RNNTanh', 'LSTM', 'BLSTM', 'GRU', 'BGRU'} do
   cudnn[name] = function()
      error(('cudnn.%s is not implemented; the rnn rock has recurrent modules that run on cunn'):format(name), 2)
   end
end

return cudnn
