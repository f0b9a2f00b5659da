// Files held in a CharStorage.
#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <utility>

#include "THMemoryFile.h"
#include "TH/cpu/device.hpp"
#include "TH/exports/guard.hpp"
#include "TH/runtime/file.hpp"

namespace rk {
namespace {

class MemoryFile final : public File {
 public:
  MemoryFile(THCharStorage* storage, const char* mode) : File(mode, false), storage_(storage) {
    if (storage) {
      requireArg(storage->size > 0 && storage->data[storage->size - 1] == '\0', 1,
                 "provided CharStorage must be terminated by 0");
      THCharStorage_retain(storage);
    } else {
      storage_ = reinterpret_cast<THCharStorage*>(newStorage(Cpu{}, ElementType::Char, 1));
      storage_->data[0] = '\0';
    }
    length_ = storage_->size - 1;
  }

  ~MemoryFile() override { close(); }

  // The storage, cut down to the contents and their final zero.
  THCharStorage* trimmedStorage() {
    if (storage_->size > static_cast<ptrdiff_t>(length()) + 1) resize(length_ + 1);
    return storage_;
  }

  bool isOpen() const override { return storage_; }

  size_t readItems(void* items, size_t size, size_t count) override {
    const std::string_view unread = rest();
    if (count > unread.size() || count * size > unread.size()) count = unread.size() / size;
    if (count) std::memmove(items, unread.data(), count * size);
    position_ += count * size;
    return count;
  }

  size_t writeItems(const void* items, size_t size, size_t count) override {
    const size_t bytes = size * count;
    const size_t oldLength = length();
    const size_t newLength = std::max(oldLength, position_ + bytes);
    if (const size_t capacity = storage_->size; newLength >= capacity) {
      if (!(storage_->flag & TH_STORAGE_RESIZABLE)) {
        errno = ENOSPC;
        return 0;
      }
      // The items may be the file's own storage, which is about to move.
      const size_t ownOffset = reinterpret_cast<uintptr_t>(items) - reinterpret_cast<uintptr_t>(storage_->data);
      resize(std::max(newLength + 1 + spare, 2 * capacity));
      if (ownOffset < capacity) items = storage_->data + ownOffset;
    }
    std::memmove(storage_->data + position_, items, bytes);
    position_ += bytes;
    length_ = newLength;
    storage_->data[length_] = '\0';
    return count;
  }

  int get() override { return rest().empty() ? EOF : static_cast<unsigned char>(storage_->data[position_++]); }
  void unget(char) override { --position_; }

  void appendLine(std::string& text) override {
    const std::string_view unread = rest();
    const std::string_view line = unread.substr(0, std::min(unread.find('\n'), unread.size()) + 1);
    text += line;
    position_ += line.size();
  }

  bool flush() override { return true; }
  bool seekEnd() override { return seek(length()); }
  ptrdiff_t position() override { return position_; }

  bool seek(size_t position) override {
    if (position > length()) return false;
    position_ = position;
    return true;
  }

  bool close() override {
    THCharStorage_free(std::exchange(storage_, nullptr));
    return true;
  }

 private:
  // Room for the few bytes that usually follow a large write, so that they do not move it.
  static constexpr size_t spare = 1024;

  // Not through the C API, which may return after a failure.
  void resize(size_t size) {
    resizeStorage(Cpu{}, reinterpret_cast<RawStorage*>(storage_), ElementType::Char, Index(size));
  }

  // Whoever else holds the storage may have shrunk it.
  size_t length() {
    length_ = std::min<size_t>(length_, std::max<ptrdiff_t>(storage_->size - 1, 0));
    position_ = std::min(position_, length_);
    return length_;
  }

  std::string_view rest() {
    const size_t end = length();
    return {storage_->data + position_, end - position_};
  }

  THCharStorage* storage_;
  size_t length_ = 0;
  size_t position_ = 0;
};

}  // namespace
}  // namespace rk

using namespace rk;

THFile* THMemoryFile_newWithStorage(THCharStorage* storage, const char* mode) {
  return guard([&]() -> THFile* { return new MemoryFile(storage, mode); });
}

THFile* THMemoryFile_new(const char* mode) { return THMemoryFile_newWithStorage(nullptr, mode); }

THCharStorage* THMemoryFile_storage(THFile* self) {
  return guard([&] {
    auto* file = dynamic_cast<MemoryFile*>(&File::opened(self));
    requireArg(file, 1, "a memory file was expected");
    return file->trimmedStorage();
  });
}

void THMemoryFile_longSize(THFile* self, int size) {
  guard([&] { File::opened(self).setLongSize(size); });
}
