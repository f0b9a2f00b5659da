/* The common part of the THGenerate<Name>Type.h headers: includes TH_GENERIC_FILE, then forgets the type. */
#ifndef TH_GENERIC_FILE
#error "define TH_GENERIC_FILE as the file to include for each type"
#endif

#ifdef TH_REAL_IS_HALF
#define TH_CONVERT_ACCREAL_TO_REAL(value) TH_float2half(value)
#define TH_CONVERT_REAL_TO_ACCREAL(value) TH_half2float(value)
#else
#define TH_CONVERT_ACCREAL_TO_REAL(value) ((real)(value))
#define TH_CONVERT_REAL_TO_ACCREAL(value) ((accreal)(value))
#endif

#include TH_GENERIC_FILE

#undef TH_CONVERT_ACCREAL_TO_REAL
#undef TH_CONVERT_REAL_TO_ACCREAL
#undef TH_REAL_IS_FLOATING
#undef THInf
#undef accreal
#undef real
#undef Real

/* A header that runs through several types defines THGenerateManyTypes, and forgets the file itself. */
#ifndef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
