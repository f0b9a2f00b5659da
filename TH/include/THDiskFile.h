/* Files on disk, and pipes to or from a shell command. */
#ifndef TH_DISK_FILE_INC
#define TH_DISK_FILE_INC

#include "THFile.h"

/* The mode is "r", "w" or, on disk, "rw". When quiet, failure to open gives NULL and no error. */
TH_API THFile* THDiskFile_new(const char* name, const char* mode, int isQuiet);
TH_API THFile* THPipeFile_new(const char* name, const char* mode, int isQuiet);

TH_API const char* THDiskFile_name(THFile* self);
TH_API void THDiskFile_noBuffer(THFile* self);

/* The byte order of binary numbers. */
TH_API void THDiskFile_nativeEndianEncoding(THFile* self);
TH_API void THDiskFile_littleEndianEncoding(THFile* self);
TH_API void THDiskFile_bigEndianEncoding(THFile* self);
TH_API int THDiskFile_isLittleEndianCPU(void);
TH_API int THDiskFile_isBigEndianCPU(void);

/* The bytes in a binary long: 4, 8, or 0 for the machine's own. */
TH_API void THDiskFile_longSize(THFile* self, int size);

#endif
