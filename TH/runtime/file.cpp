// The THFileVTable of our files: checks, error reporting and strings.
#include "TH/runtime/file.hpp"

#include <cerrno>
#include <cstring>

#include "TH/exports/guard.hpp"
#include "TH/runtime/file_codec.hpp"
#include "generic/core/heap.hpp"

namespace rk {
namespace {

// Sets the error flag and, unless the file is quiet, raises the message with whatever reason errno holds.
template <class... Args>
void reportFailure(File& file, fmt::format_string<Args...> message, Args... args) {
  const int reason = errno;
  file.hasError = 1;
  if (file.isQuiet) return;
  fail("{}{}{}", fmt::format(message, std::move(args)...), reason ? ": " : "", reason ? std::strerror(reason) : "");
}

// Runs an operation on an open file.
template <class Operation>
auto use(THFile* handle, Operation operation) {
  return guard([&] {
    errno = 0;
    return operation(File::opened(handle));
  });
}

struct Direction {
  int THFile::* allowed;
  const char* refusal;
  const char* shortfall;
};
constexpr Direction in{&THFile::isReadable, "read in a write-only", "read error: read"};
constexpr Direction out{&THFile::isWritable, "write in a read-only", "write error: wrote"};

// `move` returns how many of the `count` items it moved.
template <class Move>
size_t transfer(THFile* handle, const Direction& direction, size_t count, Move move) {
  return use(handle, [&](File& file) {
    requireArg(file.*direction.allowed, 1, "attempt to {} file", direction.refusal);
    const size_t done = count ? move(file) : 0;
    if (done != count) reportFailure(file, "{} {} blocks instead of {}", direction.shortfall, done, count);
    return done;
  });
}

template <class T>
size_t read(THFile* handle, T* values, size_t count) {
  return transfer(handle, in, count, [&](File& file) { return codec::read(file, values, count); });
}

template <class T>
size_t write(THFile* handle, T* values, size_t count) {
  return transfer(handle, out, count, [&](File& file) { return codec::write(file, values, count); });
}

void appendRest(File& file, std::string& text) {
  char chunk[16384];
  while (const size_t got = file.readItems(chunk, 1, sizeof chunk)) text.append(chunk, got);
}

size_t readString(THFile* handle, const char* format, char** result) {
  size_t length = 0;
  *result = nullptr;
  transfer(handle, in, 1, [&](File& file) -> size_t {
    const std::string_view what = format;
    const bool line = what.starts_with("*l");
    requireArg(line || what.starts_with("*a"), 2, "format must be '*a' or '*l'");
    std::string text;
    line ? file.appendLine(text) : appendRest(file, text);
    if (text.empty()) return 0;
    if (line && text.back() == '\n') text.pop_back();
    length = text.size();
    *result = static_cast<char*>(std::memcpy(heap::allocate(Index(length) + 1), text.c_str(), length + 1));
    return 1;
  });
  return length;
}

size_t writeString(THFile* handle, const char* text, size_t length) {
  return transfer(handle, out, length, [&](File& file) { return file.writeItems(text, 1, length); });
}

void perform(THFile* handle, bool (File::*action)(), const char* complaint) {
  use(handle, [&](File& file) {
    if (!(file.*action)()) reportFailure(file, "{}", complaint);
  });
}

void seek(THFile* handle, size_t position) {
  use(handle, [&](File& file) {
    if (!file.seek(position)) reportFailure(file, "unable to seek to position {}", position);
  });
}

size_t position(THFile* handle) {
  return use(handle, [](File& file) -> size_t {
    const ptrdiff_t offset = file.position();
    if (offset < 0) reportFailure(file, "unable to obtain the position in the file");
    return std::max<ptrdiff_t>(offset, 0);
  });
}

THFileVTable operations = {
    .isOpened = [](THFile* handle) -> int { return static_cast<File*>(handle)->isOpen(); },
    .readByte = read,
    .readChar = read,
    .readShort = read,
    .readInt = read,
    .readLong = read,
    .readFloat = read,
    .readDouble = read,
    .readHalf = read,
    .readString = readString,
    .writeByte = write,
    .writeChar = write,
    .writeShort = write,
    .writeInt = write,
    .writeLong = write,
    .writeFloat = write,
    .writeDouble = write,
    .writeHalf = write,
    .writeString = writeString,
    .synchronize = [](THFile* handle) { perform(handle, &File::flush, "write error: unable to flush the file"); },
    .seek = seek,
    .seekEnd = [](THFile* handle) { perform(handle, &File::seekEnd, "unable to seek to the end of the file"); },
    .position = position,
    .close = [](THFile* handle) { perform(handle, &File::close, "write error: unable to finish the file"); },
    .free = [](THFile* handle) { delete static_cast<File*>(handle); },
};

}  // namespace

File::File(std::string_view mode, bool quiet)
    : THFile{.vtable = &operations,
             .isQuiet = quiet,
             .isReadable = mode == "r" || mode == "rw",
             .isWritable = mode == "w" || mode == "rw",
             .isBinary = 0,
             .isAutoSpacing = 1,
             .hasError = 0} {
  requireArg(isReadable || isWritable, 2, "file mode should be 'r','w' or 'rw'");
}

File& File::opened(THFile* handle) {
  requireArg(handle->vtable == &operations, 1, "a disk, pipe or memory file was expected");
  File& file = *static_cast<File*>(handle);
  requireArg(file.isOpen(), 1, "attempt to use a closed file");
  return file;
}

void File::setLongSize(int bytes) {
  static_assert(sizeof(long) == 8);
  requireArg(bytes == 0 || bytes == 4 || bytes == 8, 2, "Invalid long size {}: it must be 0, 4 or 8", bytes);
  hasNarrowLongs = bytes == 4;
}

}  // namespace rk
