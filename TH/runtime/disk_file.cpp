// Files on disk and pipes. They use stdio, which flushes at exit whatever a program never closed.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include "THDiskFile.h"
#include "TH/exports/guard.hpp"
#include "TH/runtime/file.hpp"

namespace rk {
namespace {

class StreamFile final : public File {
 public:
  StreamFile(const char* name, const char* mode, bool quiet) : File(mode, quiet), name_(name) {}

  ~StreamFile() override {
    std::free(line_);
    // A destructor has no one to raise an error to.
    if (stream_ && !close()) std::fprintf(stderr, "unable to finish writing <%s>: %m\n", name());
  }

  bool openPath() {
    const int flags = !isWritable ? O_RDONLY : O_CREAT | (isReadable ? O_RDWR : O_WRONLY | O_TRUNC);
    const int descriptor = ::open(name(), flags | O_CLOEXEC, 0666);
    if (descriptor < 0) return false;
    if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
      errno = EISDIR;
    } else {
      stream_ = fdopen(descriptor, !isWritable ? "r" : isReadable ? "r+" : "w");
    }
    if (!stream_) ::close(descriptor);
    return stream_;
  }

  bool openCommand() {
    requireArg(!isReadable || !isWritable, 2, "file mode should be 'r' or 'w'");
    isPipe_ = true;
    stream_ = popen(name(), isReadable ? "re" : "we");  // NOLINT(bugprone-command-processor): what a pipe file is for
    return stream_;
  }

  const char* name() const { return name_.c_str(); }
  bool isOpen() const override { return stream_; }
  void stopBuffering() { require(setvbuf(stream_, nullptr, _IONBF, 0) == 0, "cannot disable the file's buffer"); }

  size_t readItems(void* items, size_t size, size_t count) override {
    return turn(false) ? fread_unlocked(items, size, count, stream_) : 0;
  }

  size_t writeItems(const void* items, size_t size, size_t count) override {
    return turn(true) ? fwrite_unlocked(items, size, count, stream_) : 0;
  }

  int get() override { return turn(false) ? getc_unlocked(stream_) : EOF; }
  void unget(char last) override { std::ungetc(static_cast<unsigned char>(last), stream_); }

  void appendLine(std::string& text) override {
    const ssize_t length = turn(false) ? getline(&line_, &lineCapacity_, stream_) : 0;
    if (length > 0) text.append(line_, length);
  }

  bool flush() override { return std::fflush(stream_) == 0; }
  bool seek(size_t position) override { return fseeko(stream_, static_cast<off_t>(position), SEEK_SET) == 0; }
  bool seekEnd() override { return fseeko(stream_, 0, SEEK_END) == 0; }
  ptrdiff_t position() override { return ftello(stream_); }

  // A command's exit status is its own business: grep, for one, fails when it finds nothing.
  bool close() override {
    if (!isPipe_) return std::fclose(std::exchange(stream_, nullptr)) == 0;
    const bool flushed = !isWritable || flush();
    pclose(std::exchange(stream_, nullptr));
    return flushed;
  }

 private:
  // stdio wants a seek between reading and writing, and would otherwise remember an end that has since moved.
  bool turn(bool toWriting) {
    clearerr_unlocked(stream_);
    if (std::exchange(isWriting_, toWriting) == toWriting || !isReadable) return true;
    return fseeko(stream_, 0, SEEK_CUR) == 0 || errno == ESPIPE;
  }

  std::string name_;
  FILE* stream_ = nullptr;
  bool isPipe_ = false;
  bool isWriting_ = false;
  char* line_ = nullptr;  // getline's buffer
  size_t lineCapacity_ = 0;
};

THFile* open(const char* name, const char* mode, bool quiet, bool (StreamFile::*how)()) {
  return guard([&]() -> THFile* {
    auto file = std::make_unique<StreamFile>(name, mode, quiet);
    if (((*file).*how)()) return file.release();
    require(quiet, "cannot open <{}> in mode {}{}: {}", name, file->isReadable ? 'r' : ' ',
            file->isWritable ? 'w' : ' ', std::strerror(errno));
    return nullptr;
  });
}

StreamFile& streamOf(File& file) {
  auto* stream = dynamic_cast<StreamFile*>(&file);
  requireArg(stream, 1, "a disk or pipe file was expected");
  return *stream;
}

void setByteOrder(THFile* handle, std::endian order) {
  guard([&] { File::opened(handle).swapsBytes = order != std::endian::native; });
}

}  // namespace
}  // namespace rk

using namespace rk;

THFile* THDiskFile_new(const char* name, const char* mode, int isQuiet) {
  return rk::open(name, mode, isQuiet, &StreamFile::openPath);
}

THFile* THPipeFile_new(const char* name, const char* mode, int isQuiet) {
  return rk::open(name, mode, isQuiet, &StreamFile::openCommand);
}

const char* THDiskFile_name(THFile* self) {
  return guard([&] { return streamOf(*static_cast<File*>(self)).name(); });
}

void THDiskFile_noBuffer(THFile* self) {
  guard([&] { streamOf(File::opened(self)).stopBuffering(); });
}

void THDiskFile_longSize(THFile* self, int size) {
  guard([&] { File::opened(self).setLongSize(size); });
}

int THDiskFile_isLittleEndianCPU() { return std::endian::native == std::endian::little; }
int THDiskFile_isBigEndianCPU() { return std::endian::native == std::endian::big; }
void THDiskFile_nativeEndianEncoding(THFile* self) { setByteOrder(self, std::endian::native); }
void THDiskFile_littleEndianEncoding(THFile* self) { setByteOrder(self, std::endian::little); }
void THDiskFile_bigEndianEncoding(THFile* self) { setByteOrder(self, std::endian::big); }
