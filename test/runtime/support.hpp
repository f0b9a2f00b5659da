#pragma once

#include <unistd.h>

#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

#include "TH.h"
#include "test/support/catch.hpp"

// The message of the TH error that `action` raises, or "" if it raises none.
template <class Action>
std::string errorOf(Action action) {
  THSetErrorHandler([](const char* message, void*) { throw std::runtime_error(message); }, nullptr);
  THSetArgErrorHandler([](int, const char* message, void*) { throw std::runtime_error(message); }, nullptr);
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

#define CHECK_RAISES(statement, phrase)                      \
  do {                                                       \
    const std::string message = errorOf([&] { statement; }); \
    CAPTURE(#statement, message);                            \
    CHECK(message.find(phrase) != std::string::npos);        \
  } while (0)

struct FileDeleter {
  void operator()(THFile* file) const { THFile_free(file); }
};
using OwnedFile = std::unique_ptr<THFile, FileDeleter>;

// A file with the given contents, removed at the end of the scope.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& contents = "") {
    const int descriptor = mkstemp(path);
    REQUIRE(write(descriptor, contents.data(), contents.size()) == std::ssize(contents));
    close(descriptor);
  }
  ScratchFile(const ScratchFile&) = delete;
  ~ScratchFile() { unlink(path); }

  std::string contents() const {
    std::string text;
    FILE* stream = fopen(path, "rb");
    for (int c; (c = getc(stream)) != EOF;) text += static_cast<char>(c);
    fclose(stream);
    return text;
  }

  char path[32] = P_tmpdir "/rekindleXXXXXX";
};
