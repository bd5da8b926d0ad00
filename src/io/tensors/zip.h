// The subset of the zip format that .npz and .xlsx files need.
#pragma once

#include <cstdint>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct ZipEntry {
  std::string name;
  Bytes content;
};

/// Returns the CRC-32 checksum that zip and gzip use.
uint32_t crc32(std::span<const std::byte> bytes);

/// A central directory entry. `data` points into the archive's bytes.
struct ZipListing {
  std::string name;
  uint64_t method, crc, size;
  std::span<const std::byte> data;
};

/// Lists the files of an archive without decompressing them.
std::vector<ZipListing> list_zip(std::span<const std::byte> archive);
/// Returns the contents of a stored or deflated file, and verifies its checksum. `listing` must outlive the future.
Future<Bytes> unzip(const ZipListing& listing);
/// Returns at most the first `count` bytes of a file. The archive needs to stay valid only until this returns.
Future<Bytes> unzip_start(const ZipListing& listing, size_t count);
/// Returns an uncompressed archive, which must be smaller than 4 GiB.
Bytes write_zip(const std::vector<ZipEntry>& entries);

}  // namespace everygrad::io
