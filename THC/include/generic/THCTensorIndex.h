/* Whole slices chosen by a vector of indices. The _long forms take the indices from the host. */
#ifndef THC_GENERIC_FILE
#define THC_GENERIC_FILE "generic/THCTensorIndex.h"
#else

THC_API void THCTensor_(indexCopy)(THCState* state, THCTensor* res, int dim, THCudaLongTensor* indices,
                                   THCTensor* source);
THC_API void THCTensor_(indexAdd)(THCState* state, THCTensor* res, int dim, THCudaLongTensor* indices,
                                  THCTensor* source);
THC_API void THCTensor_(indexFill)(THCState* state, THCTensor* tensor, int dim, THCudaLongTensor* index, real val);
THC_API void THCTensor_(indexSelect)(THCState* state, THCTensor* tensor, THCTensor* source, int dim,
                                     THCudaLongTensor* index);
THC_API void THCTensor_(indexCopy_long)(THCState* state, THCTensor* res, int dim, THLongTensor* indices,
                                        THCTensor* source);
THC_API void THCTensor_(indexAdd_long)(THCState* state, THCTensor* res, int dim, THLongTensor* indices,
                                       THCTensor* source);
THC_API void THCTensor_(indexFill_long)(THCState* state, THCTensor* tensor, int dim, THLongTensor* index, real val);
THC_API void THCTensor_(indexSelect_long)(THCState* state, THCTensor* tensor, THCTensor* source, int dim,
                                          THLongTensor* index);
THC_API void THCTensor_(calculateAdvancedIndexingOffsets)(THCState* state, THCudaLongTensor* output, THCTensor* indexed,
                                                          ptrdiff_t baseOffset, THCudaLongTensor** indexers);

#endif
