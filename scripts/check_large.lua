-- Checks tensors of more than 2^31 elements: th scripts/check_large.lua [PATTERN]. It needs about 13 GB of memory.

require 'nn'

local ROWS, COLUMNS = 2 ^ 15 + 1, 2 ^ 16 + 2
local COUNT = ROWS * COLUMNS
local Bytes, Longs = torch.ByteTensor, torch.LongTensor

local function expect(got, want)
   assert(got == want, ('got %s instead of %s'):format(got, want))
end

-- Ones, but for a 9 at the very end, which any 32-bit index would miss. No check changes it for good.
local flat = Bytes(COUNT):fill(1)
flat[COUNT] = 9
local matrix = flat:view(ROWS, COLUMNS)

local function halves()
   return torch.HalfTensor(COUNT):copy(flat)
end

local checks = {
   {'views', function()
      expect(matrix:nElement(), COUNT)
      expect(matrix[ROWS][COLUMNS], 9)
      expect(matrix:t()[{COLUMNS, ROWS}], 9)
      expect(flat:narrow(1, COUNT - 1, 2):sum(), 10)
      expect(flat:unfold(1, 2, 2)[COUNT / 2][2], 9)
      expect(flat:storage()[COUNT], 9)
   end},
   {'pointwise', function()
      local y = torch.add(flat, flat):mul(2)
      expect(y:sum(), 4 * (COUNT + 8))
      expect(y:gt(y, 4):sum(), 1)
      expect(y:equal(flat), false)
   end},
   {'transposed copy', function() expect(matrix:t():contiguous():view(-1)[COUNT], 9) end},
   {'reductions', function()
      expect(flat:sum(), COUNT + 8)
      expect(select(2, flat:max(1))[1], COUNT)
      expect(matrix:sum(1)[1][COLUMNS], (ROWS + 8) % 256)
      expect(select(2, matrix:max(2))[ROWS][1], COLUMNS)
   end},
   {'scan', function() expect(flat:cumsum()[COUNT], (COUNT + 8) % 256) end},
   {'cat', function() expect(torch.cat(flat, Bytes{5})[COUNT + 1], 5) end},
   {'indices', function()
      expect(flat:index(1, Longs{COUNT})[1], 9)
      expect(flat:gather(1, Longs{COUNT})[1], 9)
      expect(matrix:index(1, Longs{ROWS})[1][COLUMNS], 9)
      flat:indexAdd(1, Longs{COUNT}, Bytes{1})
      expect(flat[COUNT], 10)
      flat:scatter(1, Longs{COUNT}, 9)
      expect(flat[COUNT], 9)
   end},
   {'masks', function()
      local mask = flat:gt(1)
      expect(mask:nonzero()[1][1], COUNT)
      expect(flat[mask][1], 9)
      expect(mask:maskedFill(mask, 7)[COUNT], 7)
   end},
   {'order', function()
      local greatest, position = matrix:topk(1, 2, true)
      expect(greatest[ROWS][1], 9)
      expect(position[ROWS][1], COLUMNS)
   end},
   {'product', function()
      local pick = Bytes(COLUMNS):zero()
      pick[COLUMNS] = 2
      expect(torch.mv(matrix, pick)[ROWS], 18)
   end},
   {'activation', function() expect(nn.HardTanh(0, 4, true):half():forward(halves())[COUNT], 4) end},
   {'pooling', function()
      local pooled = nn.SpatialMaxPooling(6, 3, 6, 3):half():forward(halves():view(ROWS / 3, 3, COLUMNS))
      expect(pooled:view(-1)[COUNT / 18], 9)
   end},
}

local failures = 0
for _, check in ipairs(checks) do
   if check[1]:find(arg[1] or '') then
      local ok, problem = pcall(check[2])
      print(('%-16s %s'):format(check[1], ok and 'ok' or problem))
      failures = failures + (ok and 0 or 1)
      collectgarbage()
   end
end
os.exit(failures == 0 and 0 or 1)
