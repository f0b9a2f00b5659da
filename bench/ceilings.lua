-- The rates that the other workloads are set against: a large copy, and a large product in each type.
-- On a GPU these are plain calls of cudaMemcpyAsync and cuBLAS.
local h = require 'harness'
local onGpu = os.getenv('BENCH_DEVICE') == 'cuda'

h.tensor('copy', function(r, a) r:resizeAs(a):copy(a) end, 2 ^ 26)
local size = onGpu and 6144 or 1536
for _, suffix in ipairs{'', '_double', '_half'} do
   h.tensor('mm' .. suffix, function(r, a, b) r:resizeAs(a):mm(a, b) end, size, size)
end
