-- Classes that load on first use of `nn.<Name>`, each with the package that defines it.
return {
   HorizontalConvolution = 'nnconv1d',
   LateralConvolution = 'nnconv1d',
   LocallyConnected1D = 'locallyconnected',
   SparseBlockTemporalConvolution = 'sparsenn',
   TemporalConvolutionTBC = 'tbc',
   VerticalConvolution = 'nnconv1d',
   LinearNoBias = 'nn.linear.no_bias',
}
