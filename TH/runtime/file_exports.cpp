// The THFile_ functions. They go through the table, since other libraries may add kinds of file.
#ifndef TH_GENERIC_FILE
#include "THFilePrivate.h"

int THFile_isOpened(THFile* self) { return self->vtable->isOpened(self); }
void THFile_synchronize(THFile* self) { self->vtable->synchronize(self); }
void THFile_seek(THFile* self, size_t position) { self->vtable->seek(self, position); }
void THFile_seekEnd(THFile* self) { self->vtable->seekEnd(self); }
size_t THFile_position(THFile* self) { return self->vtable->position(self); }
void THFile_close(THFile* self) { self->vtable->close(self); }

void THFile_free(THFile* self) {
  if (self) self->vtable->free(self);
}

int THFile_isReadable(THFile* self) { return self->isReadable; }
int THFile_isWritable(THFile* self) { return self->isWritable; }

int THFile_isBinary(THFile* self) { return self->isBinary; }
void THFile_binary(THFile* self) { self->isBinary = true; }
void THFile_ascii(THFile* self) { self->isBinary = false; }

int THFile_isAutoSpacing(THFile* self) { return self->isAutoSpacing; }
void THFile_autoSpacing(THFile* self) { self->isAutoSpacing = true; }
void THFile_noAutoSpacing(THFile* self) { self->isAutoSpacing = false; }

int THFile_isQuiet(THFile* self) { return self->isQuiet; }
void THFile_quiet(THFile* self) { self->isQuiet = true; }
void THFile_pedantic(THFile* self) { self->isQuiet = false; }

int THFile_hasError(THFile* self) { return self->hasError; }
void THFile_clearError(THFile* self) { self->hasError = false; }

size_t THFile_readStringRaw(THFile* self, const char* format, char** text) {
  return self->vtable->readString(self, format, text);
}

size_t THFile_writeStringRaw(THFile* self, const char* str, size_t size) {
  return self->vtable->writeString(self, str, size);
}

#define READ(FORM) TH_CONCAT_3(THFile_read, Real, FORM)
#define WRITE(FORM) TH_CONCAT_3(THFile_write, Real, FORM)
#define TH_GENERIC_FILE "TH/runtime/file_exports.cpp"
#include "THGenerateEveryType.h"

#else

size_t READ(Raw)(THFile* self, real* data, size_t n) { return self->vtable->TH_CONCAT_2(read, Real)(self, data, n); }
size_t WRITE(Raw)(THFile* self, real* data, size_t n) { return self->vtable->TH_CONCAT_2(write, Real)(self, data, n); }

size_t READ()(THFile* self, THStorage* storage) { return READ(Raw)(self, storage->data, storage->size); }
size_t WRITE()(THFile* self, THStorage* storage) { return WRITE(Raw)(self, storage->data, storage->size); }

real READ(Scalar)(THFile* self) {
  real value{};
  READ(Raw)(self, &value, 1);
  return value;
}

void WRITE(Scalar)(THFile* self, real scalar) { WRITE(Raw)(self, &scalar, 1); }

#endif
