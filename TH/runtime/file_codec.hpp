// Numbers to and from the bytes of a file. Each function returns how many of them moved.
#pragma once

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "TH/runtime/file.hpp"

namespace rk::codec {

// How many numbers are converted at a time.
inline constexpr size_t batchSize = 1024;

template <class T>
T byteSwapped(T value) {
  auto* bytes = reinterpret_cast<unsigned char*>(&value);
  std::reverse(bytes, bytes + sizeof value);
  return value;
}

// `Stored` is the type that stands for T in the file.
template <class Stored, class T>
size_t readBinary(File& file, T* values, size_t count) {
  if (std::is_same_v<Stored, T> && !file.swapsBytes) return file.readItems(values, sizeof(T), count);
  size_t done = 0;
  for (size_t got = batchSize; done < count && got == batchSize;) {
    Stored batch[batchSize];
    got = file.readItems(batch, sizeof(Stored), std::min(batchSize, count - done));
    for (size_t i = 0; i < got; ++i) values[done++] = file.swapsBytes ? byteSwapped(batch[i]) : batch[i];
  }
  return done;
}

template <class Stored, class T>
size_t writeBinary(File& file, const T* values, size_t count) {
  if constexpr (std::is_same_v<Stored, T>) {
    if (!file.swapsBytes) return file.writeItems(values, sizeof(T), count);
  } else if (!std::all_of(values, values + count, std::in_range<Stored, T>)) {
    errno = EOVERFLOW;
    return 0;
  }
  size_t done = 0;
  for (size_t put = batchSize; done < count && put == batchSize; done += put) {
    Stored batch[batchSize];
    const size_t length = std::min(batchSize, count - done);
    std::copy_n(values + done, length, batch);
    if (file.swapsBytes) std::transform(batch, batch + length, batch, byteSwapped<Stored>);
    put = file.writeItems(batch, sizeof(Stored), length);
  }
  return done;
}

// Parses the start of a zero-terminated text. Returns where the number ends, which is `first` if there is none.
template <class T>
const char* parse(const char* first, const char* last, T& value) {
  if constexpr (std::is_same_v<T, THHalf>) {
    float wide = 0;
    const char* end = parse(first, last, wide);
    if (end != first) value = TH_float2half(wide);
    return end;
  } else {
    const auto [end, error] = std::from_chars(first + (first[0] == '+' && first[1] != '-'), last, value);
    if constexpr (std::is_floating_point_v<T>) {
      // from_chars refuses hexadecimal, and values that round to zero or infinity.
      if (error == std::errc::result_out_of_range || (error == std::errc{} && (*end | 0x20) == 'x')) {
        static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
        char* stop = nullptr;
        value = std::is_same_v<T, float> ? strtof_l(first, &stop, plain) : strtod_l(first, &stop, plain);
        errno = 0;
        return stop;
      }
    }
    if (error == std::errc::result_out_of_range) errno = ERANGE;
    return error == std::errc{} ? end : first;
  }
}

inline bool isSpace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline bool mayBeInNumber(int c) {
  return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// Consumes white space and one number, and nothing beyond it.
template <class T>
bool readNumber(File& file, T& value) {
  constexpr size_t longest = 2048;
  char text[longest + 2];
  size_t length = 0;
  int c = file.get();
  while (isSpace(c)) c = file.get();
  for (; c != EOF; c = file.get()) {
    text[length++] = static_cast<char>(c);
    if (!mayBeInNumber(c) || length > longest) break;
  }
  text[length] = '\0';
  size_t used = parse(text, text + length, value) - text;
  if (used > longest) used = 0;
  while (length > used) file.unget(text[--length]);
  return used > 0;
}

inline void skipNewline(File& file) {
  const int first = file.get();
  const int second = first == '\r' ? file.get() : EOF;
  if (first == '\n' || second == '\n') return;
  if (second != EOF) file.unget(static_cast<char>(second));
  if (first != EOF) file.unget(static_cast<char>(first));
}

template <class T>
size_t readText(File& file, T* values, size_t count) {
  size_t done = 0;
  if constexpr (sizeof(T) == 1) {
    done = file.readItems(values, 1, count);
  } else {
    while (done < count && readNumber(file, values[done])) ++done;
  }
  if (file.isAutoSpacing) skipNewline(file);
  return done;
}

// Enough for any number, with the digits that bring it back exactly, and a separator.
inline constexpr size_t numberWidth = 32;

template <class T>
char* print(char* out, T value) {
  if constexpr (std::is_same_v<T, THHalf>) {
    return print(out, TH_half2float(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::to_chars(out, out + numberWidth, value, std::chars_format::general, sizeof(T) == 4 ? 9 : 17).ptr;
  } else {
    return std::to_chars(out, out + numberWidth, value).ptr;
  }
}

template <class T>
size_t writeText(File& file, const T* values, size_t count) {
  if constexpr (sizeof(T) == 1) {
    const size_t done = file.writeItems(values, 1, count);
    return done == count && file.isAutoSpacing && !file.writeItems("\n", 1, 1) ? done - 1 : done;
  } else {
    for (size_t done = 0; done < count; done += batchSize) {
      char text[batchSize * numberWidth];
      char* end = text;
      for (size_t i = done; i < std::min(count, done + batchSize); ++i) {
        end = print(end, values[i]);
        if (file.isAutoSpacing) *end++ = i + 1 < count ? ' ' : '\n';
      }
      if (!file.writeItems(text, end - text, 1)) return done;
    }
    return count;
  }
}

template <class T>
size_t read(File& file, T* values, size_t count) {
  if (!file.isBinary) return readText(file, values, count);
  if constexpr (std::is_same_v<T, long>) {
    if (file.hasNarrowLongs) return readBinary<int32_t>(file, values, count);
  }
  return readBinary<T>(file, values, count);
}

template <class T>
size_t write(File& file, const T* values, size_t count) {
  if (!file.isBinary) return writeText(file, values, count);
  if constexpr (std::is_same_v<T, long>) {
    if (file.hasNarrowLongs) return writeBinary<int32_t>(file, values, count);
  }
  return writeBinary<T>(file, values, count);
}

}  // namespace rk::codec
