#include <climits>
#include <cmath>
#include <vector>

#include "test/runtime/support.hpp"

namespace {

using namespace std::string_literals;

// A read-write file of either kind, positioned at the start of `contents`.
struct Sample {
  Sample(bool inMemory, const std::string& contents = "")
      : owner(inMemory ? THMemoryFile_new("rw") : THDiskFile_new(scratch.path, "rw", 0)) {
    THFile_writeStringRaw(*this, contents.data(), contents.size());
    THFile_seek(*this, 0);
  }
  operator THFile*() const { return owner.get(); }

  ScratchFile scratch;
  OwnedFile owner;
};

std::string readString(THFile* file, const char* format) {
  char* text = nullptr;
  const size_t length = THFile_readStringRaw(file, format, &text);
  std::string result(text, text + length);
  THFree(text);
  return result;
}

std::string contentsOf(THFile* file) {
  THFile_seek(file, 0);
  return readString(file, "*a");
}

// Repeats the values until they fill several conversion batches, and expects every bit back.
template <class T>
void checkRoundTrip(THFile* file, size_t (*write)(THFile*, T*, size_t), size_t (*read)(THFile*, T*, size_t),
                    const std::vector<T>& pattern) {
  std::vector<T> values(2500), back(values.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = pattern[i % pattern.size()];
  const size_t start = THFile_position(file);
  CHECK(write(file, values.data(), values.size()) == values.size());
  const size_t end = THFile_position(file);
  THFile_seek(file, start);
  CHECK(read(file, back.data(), back.size()) == back.size());
  CHECK(THFile_position(file) == end);
  CHECK(std::memcmp(values.data(), back.data(), values.size() * sizeof(T)) == 0);
}

}  // namespace

TEST_CASE("every type survives every encoding") {
  enum Encoding { ascii, binary, bigEndian };
  const bool inMemory = GENERATE(false, true);
  const Encoding encoding = GENERATE(ascii, binary, bigEndian);
  CAPTURE(inMemory, encoding);
  const Sample file(inMemory);
  if (encoding != ascii) THFile_binary(file);
  if (encoding == bigEndian) THDiskFile_bigEndianEncoding(file);

  checkRoundTrip(file, THFile_writeByteRaw, THFile_readByteRaw, {'\n', 0, 255, '\r', ' '});
  checkRoundTrip(file, THFile_writeCharRaw, THFile_readCharRaw, {CHAR_MIN, '\n', CHAR_MAX});
  checkRoundTrip(file, THFile_writeShortRaw, THFile_readShortRaw, {SHRT_MIN, 0, SHRT_MAX});
  checkRoundTrip(file, THFile_writeIntRaw, THFile_readIntRaw, {INT_MIN, -1, INT_MAX});
  checkRoundTrip(file, THFile_writeLongRaw, THFile_readLongRaw, {LONG_MIN, 7, LONG_MAX});
  checkRoundTrip(file, THFile_writeHalfRaw, THFile_readHalfRaw, {{1}, {0x7BFF}, {0xFC00}, {0x8000}, {0x3555}});
  checkRoundTrip(file, THFile_writeFloatRaw, THFile_readFloatRaw,
                 {0.1F, -0.0F, FLT_MAX, FLT_TRUE_MIN, INFINITY, -INFINITY, NAN});
  checkRoundTrip(file, THFile_writeDoubleRaw, THFile_readDoubleRaw,
                 {1 / 3.0, -DBL_MIN, -DBL_MAX, DBL_TRUE_MIN, HUGE_VAL, NAN, -NAN});
}

TEST_CASE("the ASCII format") {
  const Sample file(GENERATE(false, true));
  THFloatStorage* pair = THFloatStorage_newWithSize2(0.1F, 1e20F);
  CHECK(THFile_writeFloat(file, pair) == 2);
  THFile_writeDoubleScalar(file, 0.1);
  THFile_writeCharScalar(file, 'x');
  THFile_noAutoSpacing(file);
  THFile_writeIntScalar(file, -4);
  THFile_writeLongScalar(file, 2);
  CHECK(contentsOf(file) == "0.100000001 1.00000002e+20\n0.10000000000000001\nx\n-42");

  THFloatStorage_fill(pair, 0);
  THFile_seek(file, 0);
  CHECK(THFile_readFloat(file, pair) == 2);
  CHECK(pair->data[1] == 1e20F);
  CHECK(THFile_readCharScalar(file) == '\n');
  THFloatStorage_free(pair);
}

TEST_CASE("reading text written elsewhere") {
  const bool inMemory = GENERATE(false, true);
  SECTION("carriage returns") {
    const Sample file(inMemory, "1\r\nx\r\n2\ry");
    CHECK(THFile_readIntScalar(file) == 1);
    CHECK(THFile_readCharScalar(file) == 'x');
    CHECK(THFile_readIntScalar(file) == 2);
    CHECK(readString(file, "*a") == "\ry");
  }
  SECTION("every spelling that strtod takes") {
    const Sample file(inMemory, " +1.5\t1E3 0x1p4 1e999 1e-999 -Infinity .5");
    for (double expected : {1.5, 1e3, 16.0, HUGE_VAL, 0.0, -HUGE_VAL, 0.5})
      CHECK(THFile_readDoubleScalar(file) == expected);
  }
  SECTION("nothing past a number is consumed") {
    const Sample file(inMemory, "3-4px,5");
    CHECK(THFile_readIntScalar(file) == 3);
    CHECK(THFile_readShortScalar(file) == -4);
    CHECK(THFile_position(file) == 3);
    CHECK_RAISES(THFile_readIntScalar(file), "read error");
    CHECK(readString(file, "*l") == "px,5");
  }
  SECTION("an integer that does not fit") {
    CHECK_RAISES(THFile_readShortScalar(Sample(inMemory, "40000")), "read error");
  }
  SECTION("only a whole number ends in a newline") {
    const std::string text = GENERATE("123\n"s, "123\r\n"s, "12"s);
    const Sample file(inMemory, text);
    THFile_readIntScalar(file);
    THFile_seek(file, THFile_position(file) - 1);
    CHECK((THFile_readCharScalar(file) == '\n') == (text != "12"));
  }
}

TEST_CASE("byte order and the size of a long") {
  const Sample file(false);
  THFile_binary(file);
  THDiskFile_longSize(file, 4);
  THDiskFile_bigEndianEncoding(file);
  THFile_writeLongScalar(file, -2);
  THDiskFile_littleEndianEncoding(file);
  THFile_writeLongScalar(file, 0x0102);
  CHECK_RAISES(THFile_writeLongScalar(file, 1L << 40), "write error");
  CHECK(contentsOf(file) == "\xFF\xFF\xFF\xFE\x02\x01\0\0"s);
  THDiskFile_bigEndianEncoding(file);
  THFile_seek(file, 0);
  CHECK(THFile_readLongScalar(file) == -2);
  CHECK_RAISES(THDiskFile_longSize(file, 5), "long size");
  CHECK(THDiskFile_isBigEndianCPU() != THDiskFile_isLittleEndianCPU());
}

TEST_CASE("lines and whole contents") {
  const std::string longLine(40000, 'z');
  const Sample file(GENERATE(false, true), "a\0b\n\n"s + longLine + "\nlast");
  CHECK(readString(file, "*l") == "a\0b"s);
  CHECK(readString(file, "*l").empty());
  CHECK(readString(file, "*a") == longLine + "\nlast");
  CHECK_FALSE(THFile_hasError(file));
  CHECK_RAISES(readString(file, "*l"), "read error");
  CHECK_RAISES(readString(file, "*n"), "format");
}

TEST_CASE("overwriting keeps what follows") {
  const Sample file(GENERATE(false, true), "1\n2\n3\n");
  CHECK(THFile_readIntScalar(file) == 1);
  THFile_writeIntScalar(file, 9);
  CHECK(THFile_readIntScalar(file) == 3);
  THFile_seekEnd(file);
  CHECK(THFile_position(file) == 6);
  CHECK(contentsOf(file) == "1\n9\n3\n");
}

TEST_CASE("short reads, quiet and pedantic") {
  const Sample file(GENERATE(false, true), "1 2");
  int values[3];
  THFile_quiet(file);
  CHECK(THFile_readIntRaw(file, values, 3) == 2);
  CHECK(THFile_hasError(file));
  CHECK(THFile_readDoubleScalar(file) == 0);
  THFile_clearError(file);
  THFile_pedantic(file);
  THFile_binary(file);
  THFile_seek(file, 0);
  CHECK_FALSE(THFile_hasError(file));
  CHECK_RAISES(THFile_readIntRaw(file, values, 3), "read 0 blocks instead of 3");
  THFile_close(file);
  CHECK_FALSE(THFile_isOpened(file));
  CHECK_RAISES(THFile_readIntScalar(file), "closed file");
  CHECK_RAISES(THFile_close(file), "closed file");
}

TEST_CASE("opening disk files") {
  const ScratchFile scratch("kept");
  const std::string missing = scratch.path + ".missing"s;
  CHECK(THDiskFile_new(missing.c_str(), "r", 1) == nullptr);
  CHECK_RAISES(THDiskFile_new(missing.c_str(), "r", 0), "cannot open <" + missing);
  CHECK_RAISES(THDiskFile_new("/", "r", 0), "directory");
  CHECK_RAISES(THDiskFile_new(scratch.path, "a", 0), "file mode");

  const OwnedFile reader(THDiskFile_new(scratch.path, "r", 0));
  CHECK(THDiskFile_name(reader.get()) == std::string(scratch.path));
  CHECK_RAISES(THFile_writeIntScalar(reader.get(), 1), "read-only");
  CHECK(readString(reader.get(), "*a") == "kept");

  const OwnedFile writer(THDiskFile_new(scratch.path, "w", 0));
  CHECK_RAISES(THFile_readIntScalar(writer.get()), "write-only");
  THDiskFile_noBuffer(writer.get());
  THFile_writeIntScalar(writer.get(), 123456);
  CHECK(scratch.contents() == "123456\n");
  CHECK(readString(reader.get(), "*l") == "56");  // a reader sees what is added after it met the end
}

TEST_CASE("a full disk is reported") {
  const OwnedFile file(THDiskFile_new("/dev/full", "w", 0));
  std::vector<double> many(100000);
  if (GENERATE(false, true)) THFile_binary(file.get());
  CHECK_RAISES(THFile_writeDoubleRaw(file.get(), many.data(), many.size()), "No space left");
  THFile_writeIntScalar(file.get(), 1);
  CHECK_RAISES(THFile_synchronize(file.get()), "No space left");
  THFile_writeIntScalar(file.get(), 1);
  CHECK_RAISES(THFile_close(file.get()), "No space left");
  CHECK_FALSE(THFile_isOpened(file.get()));
}

TEST_CASE("pipes") {
  const ScratchFile scratch;
  const OwnedFile sink(THPipeFile_new(("tr 1 7 > "s + scratch.path).c_str(), "w", 0));
  THFile_writeIntScalar(sink.get(), 121);
  THFile_close(sink.get());
  CHECK(scratch.contents() == "727\n");

  const OwnedFile source(THPipeFile_new("echo 12abc", "r", 0));
  CHECK(THFile_readIntScalar(source.get()) == 12);
  CHECK(readString(source.get(), "*l") == "abc");
  CHECK_RAISES(THFile_seek(source.get(), 0), "unable to seek");
  CHECK_RAISES(THPipeFile_new("true", "rw", 0), "file mode");
}

TEST_CASE("the storage of a memory file") {
  const Sample file(true, "ab");
  THCharStorage* storage = THMemoryFile_storage(file);
  CHECK(std::string(storage->data, storage->size) == "ab\0"s);
  CHECK_RAISES(THFile_seek(file, 3), "unable to seek");

  SECTION("can be written into the file itself") {
    THFile_binary(file);
    THFile_seekEnd(file);
    THFile_writeChar(file, storage);
    CHECK(contentsOf(file) == "abab\0"s);
  }
  SECTION("can be shrunk by its other holders") {
    THFile_seekEnd(file);
    THCharStorage_resize(storage, 1);
    CHECK_RAISES(THFile_readCharScalar(file), "read error");
  }
  SECTION("may be fixed in size") {
    THCharStorage_clearFlag(storage, TH_STORAGE_RESIZABLE);
    CHECK_RAISES(THFile_writeIntScalar(file, 1234), "write error");
  }
  SECTION("must end in a zero") {
    CHECK(readString(OwnedFile(THMemoryFile_newWithStorage(storage, "r")).get(), "*a") == "ab");
    for (ptrdiff_t size : {2, 0}) {
      THCharStorage_resize(storage, size);
      CHECK_RAISES(THMemoryFile_newWithStorage(storage, "r"), "terminated by 0");
    }
  }
  SECTION("holds narrow longs") {
    THMemoryFile_longSize(file, 4);
    THFile_binary(file);
    checkRoundTrip(file, THFile_writeLongRaw, THFile_readLongRaw, {INT_MIN, INT_MAX});
    CHECK(THFile_position(file) == 2500 * 4);
  }
}
