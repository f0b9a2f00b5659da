-- The files that `require 'nn'` loads, in order: a class's parent comes before it.
return {
   'base.module',
   'base.criterion',
   'base.container',

   -- Containers and decorators
   'containers.sequential',
   'containers.branches',
   'containers.decorators',
   'containers.compositions',
   'containers.convert',
   'containers.gpu',

   -- Shapes and tables
   'shape.views',
   'shape.copies',
   'shape.passes',
   'table.structure',
   'table.arithmetic',

   -- Activations and dropout
   'activation.functions',
   'activation.random',

   -- Linear layers
   'linear.dense',
   'linear.weight_norm',

   -- Convolutions
   'convolution.temporal',
   'convolution.spatial',
   'convolution.volumetric',
   'convolution.transposed',
   'convolution.connected',

   -- Lookups and sparse layers
   'sparse.lookup',
   'sparse.linear',
   'sparse.index_linear',

   -- Pooling, padding and resampling
   'planes.pooling',
   'planes.irregular_pooling',
   'planes.resampling',

   -- Normalisation
   'normalization.channels',

   -- Arithmetic and distances
   'math.pointwise',
   'math.reductions',
   'math.distances',
   'linear.elementwise',
   'linear.variants',
   'linear.prototypes',
   'normalization.contrast',

   -- Criteria
   'criteria.kernels',
   'criteria.simplex',

   -- Criteria on pairs, and criteria made of others
   'criteria.embedding',
   'criteria.combined',

   -- Training and checking
   'training.stochastic_gradient',
   'training.jacobian',
   'hessian',
}
