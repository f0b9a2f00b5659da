/* For code that implements a kind of file: its object starts with a THFile. */
#ifndef TH_FILE_PRIVATE_INC
#define TH_FILE_PRIVATE_INC

#include "THFile.h"

struct THFileVTable {
  int (*isOpened)(THFile* file);

  size_t (*readByte)(THFile* file, unsigned char* values, size_t count);
  size_t (*readChar)(THFile* file, char* values, size_t count);
  size_t (*readShort)(THFile* file, short* values, size_t count);
  size_t (*readInt)(THFile* file, int* values, size_t count);
  size_t (*readLong)(THFile* file, long* values, size_t count);
  size_t (*readFloat)(THFile* file, float* values, size_t count);
  size_t (*readDouble)(THFile* file, double* values, size_t count);
  size_t (*readHalf)(THFile* file, THHalf* values, size_t count);
  size_t (*readString)(THFile* file, const char* format, char** text);

  size_t (*writeByte)(THFile* file, unsigned char* values, size_t count);
  size_t (*writeChar)(THFile* file, char* values, size_t count);
  size_t (*writeShort)(THFile* file, short* values, size_t count);
  size_t (*writeInt)(THFile* file, int* values, size_t count);
  size_t (*writeLong)(THFile* file, long* values, size_t count);
  size_t (*writeFloat)(THFile* file, float* values, size_t count);
  size_t (*writeDouble)(THFile* file, double* values, size_t count);
  size_t (*writeHalf)(THFile* file, THHalf* values, size_t count);
  size_t (*writeString)(THFile* file, const char* text, size_t length);

  void (*synchronize)(THFile* file);
  void (*seek)(THFile* file, size_t position);
  void (*seekEnd)(THFile* file);
  size_t (*position)(THFile* file);
  void (*close)(THFile* file);
  void (*free)(THFile* file);
};

struct THFile__ {
  struct THFileVTable* vtable;
  int isQuiet, isReadable, isWritable, isBinary, isAutoSpacing, hasError;
};

#endif
