/* Includes TH_GENERIC_FILE for Char. */
#define Real Char
#define real char
#define accreal long
#define THInf CHAR_MAX
#define TH_REAL_IS_CHAR
#include "THGenerateCurrentType.h"
#undef TH_REAL_IS_CHAR
