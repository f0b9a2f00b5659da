// Includes TH_GENERIC_FILE for each of the library's element types.
#include "THGenerateFloatingTypes.h"
