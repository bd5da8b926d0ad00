// Files that are too large are refused by their headers, and a lack of memory names its file.
#include <algorithm>
#include <filesystem>
#include <new>

#include "io/named.h"
#include "io/tensors/stored.h"
#include "io/tensors/zip.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using namespace std::string_literals;
using io::bytes_of;

constexpr size_t kMiB = size_t{1} << 20;

/// A gzip file of `start` and then zeros, in deflate's uncompressed blocks.
io::Bytes gzip(std::string start, size_t size) {
  start.resize(size);
  io::Bytes file;
  io::append(file, bytes_of("\x1f\x8b\x08\0\0\0\0\0\0\3"s));
  for (size_t at = 0; at < size; at += UINT16_MAX) {
    const std::string_view block = std::string_view(start).substr(at, UINT16_MAX);
    io::append_number(file, at + block.size() == size ? 1 : 0, 1);
    io::append_number(file, block.size(), 2);
    io::append_number(file, UINT16_MAX - block.size(), 2);
    io::append(file, bytes_of(block));
  }
  io::append_number(file, io::crc32(bytes_of(start)), 4);
  io::append_number(file, size, 4);
  return file;
}

std::string npy_header(const std::string& shape) {
  std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': " + shape + "}";
  header.resize(118, ' ');
  return "\x93NUMPY\1\0\x76\0"s + header;
}

std::string safetensors_header(const std::string& shape, uint64_t size) {
  const std::string header = concat(R"({"a":{"dtype":"U8","shape":)", shape, R"(,"data_offsets":[0,)", size, "]}}");
  return static_cast<char>(header.size()) + std::string(7, '\0') + header;
}

TEST(Oversized, AGzippedFileOfTensorsIsRefusedByItsHeader) {
  const std::pair<std::string, std::string_view> cases[] = {
      {npy_header("(3, 1073741824)"), "3.0 GiB"},
      {safetensors_header("[3,1073741824]", uint64_t{3} << 30), "3.0 GiB"},
      {"\0\0\x08\x02\0\0\0\x03\x40\0\0\0"s, "3.0 GiB"},
      {npy_header("(2,)"), "larger than 130 bytes"},
      {"", "not a safetensors file"},
  };
  for (const auto& row : cases) {
    // The end is cut off, so a reader that went on to it would fail for that.
    io::Bytes file = gzip(row.first, 4 * kMiB);
    file.resize(3 * kMiB);
    EXPECT_TRUE(throws(ErrorKind::format, {row.second}, [&] { io::load(file).get(); }));
  }
  for (const std::string& header :
       {npy_header("(2, 1048576)"), safetensors_header("[2,1048576]", 2 * kMiB), "\0\0\x08\x02\0\0\0\x02\0\x10\0\0"s}) {
    EXPECT_EQ(io::inspect(gzip(header, header.size() + 2 * kMiB)).get().tensors.at(0).shape, (Shape{2, 1 << 20}));
  }
}

TEST(Oversized, ALargeGzipFileComesBackWholeUnlessItStatesTooMuch) {
  io::Bytes file = gzip("first", 67 * kMiB);
  io::append(file, gzip("last", 4));
  const io::Bytes content = io::gunzip(file).get();
  EXPECT_EQ(content.size(), 67 * kMiB + 4);
  EXPECT_TRUE(io::as_text(content).starts_with("first") && io::as_text(content).ends_with("last"));

  file.back() = std::byte{0xc0};
  EXPECT_TRUE(throws(ErrorKind::format, {"too large", "3.0 GiB"}, [&] { io::gunzip(file).get(); }));
  file.resize(8 * kMiB);
  file.back() = std::byte{0xc0};
  EXPECT_TRUE(throws(ErrorKind::format, {"damaged: it is cut short"}, [&] { io::gunzip(file).get(); }));
}

TEST(Oversized, AnArrayOfAnArchiveIsRefusedByItsHeader) {
  const auto archive = [](const std::string& shape, uint64_t stated) {
    std::string content = npy_header(shape);
    content.resize(128 + 2 * kMiB);
    io::Bytes file = io::write_zip({{"a.npy", {bytes_of(content).begin(), bytes_of(content).end()}}}), size;
    io::append_number(size, 128 + stated, 4);
    std::ranges::copy(size, file.begin() + static_cast<ptrdiff_t>(io::as_text(file).rfind("PK\1\2") + 24));
    return file;
  };
  constexpr uint64_t kHuge = uint64_t{3} << 30;
  EXPECT_EQ(io::inspect(archive("(2097152,)", 2 * kMiB)).get().tensors.at(0).shape, Shape{2 << 20});
  EXPECT_TRUE(throws(ErrorKind::format, {"a.npy", "3221225472 elements"},
                     [&] { io::load(archive("(3, 1073741824)", kHuge)).get(); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"a.npy", "130 bytes"}, [&] { io::load(archive("(2,)", kHuge)).get(); }));
}

// Windows would fill the file with zeros.
#ifndef _WIN32
TEST(Oversized, AFileIsRefusedWithoutBeingRead) {
  const Scratch scratch;
  // The file is sparse, and far larger than any memory.
  constexpr uint64_t kSize = uint64_t{1} << 40;
  const std::pair<std::string, std::string_view> cases[] = {
      {npy_header("(1048576, 1048576)"), "the most is 2147483647"},
      {safetensors_header("[1048576,1048576]", kSize), "the most is 2147483647"},
      {"\0\0\x08\x01\0\0\0\x01"s, "too long"},
      {"PK\3\4", "not a zip archive"},
      {"<html></html>", "web page"},
  };
  for (const auto& [header, cause] : cases) {
    scratch.write("large", header);
    std::filesystem::resize_file(scratch.path("large"), header.size() + kSize);
    EXPECT_TRUE(throws(ErrorKind::format, {"large", cause}, [&] { io::load_file(scratch.path("large")); }));
  }
}
#endif

TEST(Oversized, ALackOfMemoryNamesTheFile) {
  EXPECT_TRUE(throws(ErrorKind::out_of_memory, {"t.csv", "not enough memory"},
                     [] { io::named("t.csv", [] { throw std::bad_alloc(); }); }));
  const Promise<int> work;
  work.reject(std::make_exception_ptr(std::bad_alloc()));
  EXPECT_TRUE(throws(ErrorKind::out_of_memory, {"t.csv", "not enough memory"},
                     [&] { io::named_later("t.csv", work.future()).get(); }));
}

}  // namespace
}  // namespace everygrad::testing
