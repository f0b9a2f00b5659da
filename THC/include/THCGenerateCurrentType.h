/* The common part of the THCGenerate<Name>Type.h headers: includes THC_GENERIC_FILE, then forgets the type. */
#ifndef THC_GENERIC_FILE
#error "define THC_GENERIC_FILE as the file to include for each type"
#endif

/* A number for each type, so that the preprocessor can compare two: THCTypeIdx_(Real). */
#ifndef THCTypeIdx_
#define THCTypeIdx_(Name) TH_CONCAT_2(THCTypeIdx, Name)
#define THCTypeIdxByte 1
#define THCTypeIdxChar 2
#define THCTypeIdxShort 3
#define THCTypeIdxInt 4
#define THCTypeIdxLong 5
#define THCTypeIdxFloat 6
#define THCTypeIdxDouble 7
#define THCTypeIdxHalf 8
#endif

#include THC_GENERIC_FILE

#undef THC_REAL_IS_FLOATING
#undef accreal
#undef real
#undef CReal
#undef Real

/* A header that runs through several types defines THCGenerateManyTypes, and forgets the file itself. */
#ifndef THCGenerateManyTypes
#undef THC_GENERIC_FILE
#endif
