// What our kinds of file share. Each supplies bytes; the typed reading and writing is written once, here.
#pragma once

#include <string>
#include <string_view>

#include "THFilePrivate.h"

namespace rk {

class File : public THFile {
 public:
  // `mode` is "r", "w" or "rw".
  File(std::string_view mode, bool quiet);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  virtual ~File() = default;

  // The open file behind a handle.
  static File& opened(THFile* handle);

  virtual bool isOpen() const = 0;

  // As fread, fwrite, getc and ungetc. A failure that has a reason leaves it in errno.
  virtual size_t readItems(void* items, size_t size, size_t count) = 0;
  virtual size_t writeItems(const void* items, size_t size, size_t count) = 0;
  virtual int get() = 0;
  virtual void unget(char last) = 0;

  // Appends the next line, with its newline if it has one.
  virtual void appendLine(std::string& text) = 0;

  // Each returns false, or a negative position, on failure.
  virtual bool flush() = 0;
  virtual bool seek(size_t position) = 0;
  virtual bool seekEnd() = 0;
  virtual ptrdiff_t position() = 0;
  virtual bool close() = 0;

  void setLongSize(int bytes);

  bool swapsBytes = false;
  bool hasNarrowLongs = false;
};

}  // namespace rk
