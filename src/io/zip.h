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

/// Every file of an archive, stored or deflated, with its checksum checked.
Future<std::vector<ZipEntry>> read_zip(Bytes archive);
/// An archive with no compression, of less than 4 GiB.
Bytes write_zip(const std::vector<ZipEntry>& entries);

}  // namespace everygrad::io
