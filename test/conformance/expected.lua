-- The checks that are known to fail, each with its reason. A key is `part/package/name`, with `a/` or `b/` in front
-- if it holds in that mode alone. A check listed here that passes is reported too.
local PLANES_FIRST = 'it gives the planes first, which the original refuses too'

return {
   ['differential/torch/random.multinomialAlias'] = 'the original draws aliases one too low',
   ['suites/cunn/PReLU_forward'] = PLANES_FIRST,
   ['suites/cunn/PReLU_backward'] = PLANES_FIRST,
}
