/* Tensor mathematics. Results come first and are resized to fit. */
#ifndef TH_GENERIC_FILE
#define TH_GENERIC_FILE "generic/THTensorMath.h"
#else

/* Construction. */
TH_API void THTensor_(fill)(THTensor* result, real value);
TH_API void THTensor_(zero)(THTensor* result);
TH_API void THTensor_(zeros)(THTensor* result, THLongStorage* size);
TH_API void THTensor_(zerosLike)(THTensor* result, THTensor* input);
TH_API void THTensor_(ones)(THTensor* result, THLongStorage* size);
TH_API void THTensor_(onesLike)(THTensor* result, THTensor* input);
TH_API void THTensor_(eye)(THTensor* result, long n, long m);
TH_API void THTensor_(arange)(THTensor* result, accreal xmin, accreal xmax, accreal step);
TH_API void THTensor_(range)(THTensor* result, accreal xmin, accreal xmax, accreal step);
TH_API void THTensor_(randperm)(THTensor* result, THGenerator* generator, long n);
TH_API void THTensor_(reshape)(THTensor* result, THTensor* src, THLongStorage* size);
TH_API void THTensor_(cat)(THTensor* result, THTensor* a, THTensor* b, int dim);
TH_API void THTensor_(catArray)(THTensor* result, THTensor** inputs, int numInputs, int dim);
TH_API void THTensor_(diag)(THTensor* result, THTensor* src, int k);
TH_API void THTensor_(tril)(THTensor* result, THTensor* src, long k);
TH_API void THTensor_(triu)(THTensor* result, THTensor* src, long k);
TH_API ptrdiff_t THTensor_(numel)(THTensor* src);

/* Pointwise, with a scalar. */
TH_API void THTensor_(add)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(sub)(THTensor* self, THTensor* src, real value);
TH_API void THTensor_(mul)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(div)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(fmod)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(remainder)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(lshift)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(rshift)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_ (bitand)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(bitor)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(bitxor)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(clamp)(THTensor* result, THTensor* src, real low, real high);
TH_API void THTensor_(cmaxValue)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(cminValue)(THTensor* result, THTensor* src, real value);

/* Pointwise, between tensors with equal numbers of elements. */
TH_API void THTensor_(neg)(THTensor* self, THTensor* src);
TH_API void THTensor_(sign)(THTensor* result, THTensor* src);
TH_API void THTensor_(cadd)(THTensor* result, THTensor* tensor, real value, THTensor* src);
TH_API void THTensor_(csub)(THTensor* self, THTensor* src1, real value, THTensor* src2);
TH_API void THTensor_(cmul)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cdiv)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cpow)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cfmod)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cremainder)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(clshift)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(crshift)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cbitand)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cbitor)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cbitxor)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cmax)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(cmin)(THTensor* result, THTensor* tensor, THTensor* src);
TH_API void THTensor_(addcmul)(THTensor* result, THTensor* src, real value, THTensor* src1, THTensor* src2);
TH_API void THTensor_(addcdiv)(THTensor* result, THTensor* src, real value, THTensor* src1, THTensor* src2);

/* Comparisons. The suffix T gives a result of the operands' type. */
TH_API int THTensor_(equal)(THTensor* a, THTensor* b);
TH_API void THTensor_(ltValue)(THByteTensor* result, THTensor* src, real value);
TH_API void THTensor_(leValue)(THByteTensor* result, THTensor* src, real value);
TH_API void THTensor_(gtValue)(THByteTensor* result, THTensor* src, real value);
TH_API void THTensor_(geValue)(THByteTensor* result, THTensor* src, real value);
TH_API void THTensor_(neValue)(THByteTensor* result, THTensor* src, real value);
TH_API void THTensor_(eqValue)(THByteTensor* result, THTensor* src, real value);
TH_API void THTensor_(ltValueT)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(leValueT)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(gtValueT)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(geValueT)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(neValueT)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(eqValueT)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(ltTensor)(THByteTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(leTensor)(THByteTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(gtTensor)(THByteTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(geTensor)(THByteTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(neTensor)(THByteTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(eqTensor)(THByteTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(ltTensorT)(THTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(leTensorT)(THTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(gtTensorT)(THTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(geTensorT)(THTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(neTensorT)(THTensor* result, THTensor* a, THTensor* b);
TH_API void THTensor_(eqTensorT)(THTensor* result, THTensor* a, THTensor* b);

/* Reductions of the whole tensor, then along a dimension. */
TH_API accreal THTensor_(sumall)(THTensor* src);
TH_API accreal THTensor_(prodall)(THTensor* src);
TH_API real THTensor_(minall)(THTensor* src);
TH_API real THTensor_(maxall)(THTensor* src);
TH_API real THTensor_(medianall)(THTensor* src);
TH_API accreal THTensor_(dot)(THTensor* tensor, THTensor* src);
TH_API accreal THTensor_(trace)(THTensor* src);
TH_API void THTensor_(sum)(THTensor* result, THTensor* src, int dim, int keepdim);
TH_API void THTensor_(prod)(THTensor* result, THTensor* src, int dim, int keepdim);
TH_API void THTensor_(min)(THTensor* values, THLongTensor* indices, THTensor* src, int dim, int keepdim);
TH_API void THTensor_(max)(THTensor* values, THLongTensor* indices, THTensor* src, int dim, int keepdim);
TH_API void THTensor_(cumsum)(THTensor* result, THTensor* src, int dim);
TH_API void THTensor_(cumprod)(THTensor* result, THTensor* src, int dim);

/* Order. */
TH_API void THTensor_(sort)(THTensor* values, THLongTensor* indices, THTensor* src, int dim, int descendingOrder);
TH_API void THTensor_(topk)(THTensor* values, THLongTensor* indices, THTensor* src, long k, int dim, int dir,
                            int sorted);
TH_API void THTensor_(kthvalue)(THTensor* values, THLongTensor* indices, THTensor* src, long k, int dim, int keepdim);
TH_API void THTensor_(median)(THTensor* values, THLongTensor* indices, THTensor* src, int dim, int keepdim);
TH_API void THTensor_(mode)(THTensor* values, THLongTensor* indices, THTensor* src, int dim, int keepdim);

/* Masks and indices, which count from TH_INDEX_BASE. */
TH_API void THTensor_(maskedFill)(THTensor* tensor, THByteTensor* mask, real value);
TH_API void THTensor_(maskedCopy)(THTensor* tensor, THByteTensor* mask, THTensor* src);
TH_API void THTensor_(maskedSelect)(THTensor* tensor, THTensor* src, THByteTensor* mask);
TH_API void THTensor_(nonzero)(THLongTensor* subscript, THTensor* tensor);
TH_API void THTensor_(indexSelect)(THTensor* tensor, THTensor* src, int dim, THLongTensor* index);
TH_API void THTensor_(indexCopy)(THTensor* tensor, int dim, THLongTensor* index, THTensor* src);
TH_API void THTensor_(indexAdd)(THTensor* tensor, int dim, THLongTensor* index, THTensor* src);
TH_API void THTensor_(indexFill)(THTensor* tensor, int dim, THLongTensor* index, real value);
TH_API void THTensor_(gather)(THTensor* tensor, THTensor* src, int dim, THLongTensor* index);
TH_API void THTensor_(scatter)(THTensor* tensor, int dim, THLongTensor* index, THTensor* src);
TH_API void THTensor_(scatterAdd)(THTensor* tensor, int dim, THLongTensor* index, THTensor* src);
TH_API void THTensor_(scatterFill)(THTensor* tensor, int dim, THLongTensor* index, real value);

/* Products: result = beta * src + alpha * (the product of the last two arguments). */
TH_API void THTensor_(addmv)(THTensor* result, real beta, THTensor* src, real alpha, THTensor* mat, THTensor* vec);
TH_API void THTensor_(addmm)(THTensor* result, real beta, THTensor* src, real alpha, THTensor* mat1, THTensor* mat2);
TH_API void THTensor_(addr)(THTensor* result, real beta, THTensor* src, real alpha, THTensor* vec1, THTensor* vec2);
TH_API void THTensor_(addbmm)(THTensor* result, real beta, THTensor* src, real alpha, THTensor* batch1,
                              THTensor* batch2);
TH_API void THTensor_(baddbmm)(THTensor* result, real beta, THTensor* src, real alpha, THTensor* batch1,
                               THTensor* batch2);

TH_API void THTensor_(cross)(THTensor* result, THTensor* a, THTensor* b, int dim);
TH_API void THTensor_(match)(THTensor* result, THTensor* m1, THTensor* m2, real gain);

#ifdef TH_REAL_IS_BYTE
TH_API int THTensor_(logicalall)(THTensor* self);
TH_API int THTensor_(logicalany)(THTensor* self);
#endif

#if !defined(TH_REAL_IS_BYTE) && !defined(TH_REAL_IS_CHAR)
TH_API void THTensor_(abs)(THTensor* result, THTensor* src);
#endif

#ifdef TH_REAL_IS_FLOATING
/* Construction. */
TH_API void THTensor_(linspace)(THTensor* result, real a, real b, long n);
TH_API void THTensor_(logspace)(THTensor* result, real a, real b, long n);
TH_API void THTensor_(rand)(THTensor* result, THGenerator* generator, THLongStorage* size);
TH_API void THTensor_(randn)(THTensor* result, THGenerator* generator, THLongStorage* size);

/* Rounding. */
TH_API void THTensor_(floor)(THTensor* result, THTensor* src);
TH_API void THTensor_(ceil)(THTensor* result, THTensor* src);
TH_API void THTensor_(round)(THTensor* result, THTensor* src);
TH_API void THTensor_(trunc)(THTensor* result, THTensor* src);
TH_API void THTensor_(frac)(THTensor* result, THTensor* src);

/* Powers and logarithms. */
TH_API void THTensor_(cinv)(THTensor* self, THTensor* src);
TH_API void THTensor_(sqrt)(THTensor* result, THTensor* src);
TH_API void THTensor_(rsqrt)(THTensor* result, THTensor* src);
TH_API void THTensor_(pow)(THTensor* result, THTensor* src, real value);
TH_API void THTensor_(tpow)(THTensor* result, real value, THTensor* src);
TH_API void THTensor_(exp)(THTensor* result, THTensor* src);
TH_API void THTensor_(log)(THTensor* result, THTensor* src);
TH_API void THTensor_(log1p)(THTensor* result, THTensor* src);
TH_API void THTensor_(lgamma)(THTensor* result, THTensor* src);
TH_API void THTensor_(sigmoid)(THTensor* result, THTensor* src);
TH_API void THTensor_(lerp)(THTensor* result, THTensor* a, THTensor* b, real weight);

/* Trigonometry. */
TH_API void THTensor_(sin)(THTensor* result, THTensor* src);
TH_API void THTensor_(cos)(THTensor* result, THTensor* src);
TH_API void THTensor_(tan)(THTensor* result, THTensor* src);
TH_API void THTensor_(asin)(THTensor* result, THTensor* src);
TH_API void THTensor_(acos)(THTensor* result, THTensor* src);
TH_API void THTensor_(atan)(THTensor* result, THTensor* src);
TH_API void THTensor_(atan2)(THTensor* result, THTensor* tx, THTensor* ty);
TH_API void THTensor_(sinh)(THTensor* result, THTensor* src);
TH_API void THTensor_(cosh)(THTensor* result, THTensor* src);
TH_API void THTensor_(tanh)(THTensor* result, THTensor* src);

/* Statistics and norms. */
TH_API void THTensor_(mean)(THTensor* result, THTensor* src, int dim, int keepdim);
TH_API accreal THTensor_(meanall)(THTensor* self);
TH_API void THTensor_(var)(THTensor* result, THTensor* src, int dim, int biased, int keepdim);
TH_API accreal THTensor_(varall)(THTensor* self, int biased);
TH_API void THTensor_(std)(THTensor* result, THTensor* src, int dim, int biased, int keepdim);
TH_API accreal THTensor_(stdall)(THTensor* self, int biased);
TH_API void THTensor_(norm)(THTensor* result, THTensor* src, real value, int dim, int keepdim);
TH_API accreal THTensor_(normall)(THTensor* src, real value);
TH_API void THTensor_(renorm)(THTensor* result, THTensor* src, real value, int dim, real maxnorm);
TH_API accreal THTensor_(dist)(THTensor* a, THTensor* b, real value);
TH_API void THTensor_(histc)(THTensor* hist, THTensor* tensor, long nbins, real minvalue, real maxvalue);
TH_API void THTensor_(bhistc)(THTensor* hist, THTensor* tensor, long nbins, real minvalue, real maxvalue);
#endif

#endif
