-- The functions and layers to which a property does not apply, or applies only in part, with the reasons.

local function set(...)
   local names = {}
   for name in table.concat({...}, ' '):gmatch('%S+') do names[name] = true end
   return names
end

return {
   -- Without a subject: methods that manage memory or files, or take no tensor, and classes that compute nothing.
   untested = set('retain free cdata data read write isTensor',
                  'nn.Module nn.Criterion nn.Container nn.StochasticGradient'),

   -- They report or need a layout.
   layout = set('isContiguous stride storageOffset isSetTo view viewAs resize resizeAs'),
   repeats = set('isContiguous stride storageOffset isSetTo view viewAs nn.LinearWeightNorm nn.WeightNorm'),
   alignment = set('storageOffset isSetTo'),
   edges = set('isSetTo'),
   overlap = set('resizeAs view viewAs'),

   -- A forward pass fixes their sizes, or can fix their windows.
   learnsInForward = set('nn.Convert nn.Unsqueeze nn.SpatialFractionalMaxPooling nn.VolumetricFractionalMaxPooling'),

   -- Printing is done by Lua, an element at a time.
   threads = set('__tostring__ totable split nn.SplitTable'),

   -- A tensor that grows has elements that were never set.
   unset = set('new set resize resizeAs storageOffset isSetTo'),

   -- LAPACK promises the same answer only to rounding.
   lapack = set('eig gels geqrf gesv inverse orgqr ormqr potrf potri potrs pstrf qr svd symeig trtrs'),

   -- They give no floating-point result, or pick among elements by an order in which NaN has a place.
   nan = set('__tostring__ byte char short int long histc bhistc kthvalue median mode topk sign',
             'lt le gt ge eq ne equal nonzero potri',
             'nn.ReLU nn.ReLU6 nn.Threshold nn.HardTanh nn.Clamp nn.HardShrink nn.SoftShrink nn.Kmeans',
             'nn.TemporalMaxPooling nn.SpatialMaxPooling nn.SpatialDilatedMaxPooling nn.SpatialAdaptiveMaxPooling',
             'nn.SpatialFractionalMaxPooling nn.VolumetricMaxPooling nn.VolumetricDilatedMaxPooling',
             'nn.VolumetricFractionalMaxPooling nn.TemporalDynamicKMaxPooling'),

   -- They pass on a gradient of any size, or ignore it.
   gradient = set('nn.Identity nn.PrintSize nn.Contiguous nn.Copy nn.AddConstant nn.MulConstant nn.Dropout',
                  'nn.GradientReversal nn.WhiteNoise nn.CAddTable nn.FlattenTable nn.NarrowTable nn.SelectTable',
                  'nn.ZipTable nn.Constant nn.OneHot nn.ZeroGrad nn.Kmeans nn.L1Penalty nn.L1Cost',
                  'nn.ZipTableOneToMany nn.SpatialAutoCropMSECriterion nn.SparseBlockTemporalConvolution'),
   -- Likewise, but only in `updateGradInput`.
   gradInput = set('nn.Add nn.CAdd nn.LookupTable nn.SparseLinear nn.IndexLinear nn.ModuleCriterion'),

   -- As in Torch7, a single sample may come with spare targets.
   spareTargets = set('nn.ClassNLLCriterion nn.CrossEntropyCriterion'),

   -- Their subjects refer to a pooling module that stays on the host.
   cuda = set('nn.SpatialMaxUnpooling nn.VolumetricMaxUnpooling'),

   -- It holds a module of another type.
   float = set('nn.DontCast'),

   -- As in Torch7, a backward pass uses the total weight of the last forward pass, or else one.
   backwardFirst = set('nn.ClassNLLCriterion nn.SpatialClassNLLCriterion'),
}
