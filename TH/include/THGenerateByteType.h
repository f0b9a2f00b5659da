/* Includes TH_GENERIC_FILE for Byte. */
#define Real Byte
#define real unsigned char
#define accreal long
#define THInf UCHAR_MAX
#define TH_REAL_IS_BYTE
#include "THGenerateCurrentType.h"
#undef TH_REAL_IS_BYTE
