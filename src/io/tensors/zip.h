// Zip archives, as far as .npz files need them.
#pragma once

#include <cstdint>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct ZipEntry {
  std::string name;
  Bytes content;
};

/// The checksum of zip and gzip.
uint32_t crc32(std::span<const std::byte> bytes);

/// A file as an archive's directory lists it. Its `data` lies in the archive's bytes.
struct ZipListing {
  std::string name;
  uint64_t method, crc, size;
  std::span<const std::byte> data;
};

/// The files of an archive, of which none is unpacked yet.
std::vector<ZipListing> list_zip(std::span<const std::byte> archive);
/// The content of a file, stored or deflated, with its checksum checked. The listing must outlive the wait.
Future<Bytes> unzip(const ZipListing& listing);
/// At most the first `count` bytes of that. It has copied or used the archive's bytes by the time that it returns.
Future<Bytes> unzip_start(const ZipListing& listing, size_t count);
/// An archive with no compression, of less than 4 GiB.
Bytes write_zip(const std::vector<ZipEntry>& entries);

}  // namespace everygrad::io
