-- The files that `require 'nn'` loads, in order: a class's parent comes before it.
return {
   'base.module',
   'base.criterion',
   'base.container',

   -- Containers and decorators
   'containers.sequential',

   -- Shapes and tables

   -- Activations and dropout

   -- Linear layers

   -- Convolutions

   -- Lookups and sparse layers

   -- Pooling, padding and resampling

   -- Normalisation

   -- Arithmetic and distances

   -- Criteria

   -- Training and checking
}
