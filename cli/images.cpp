#include "images.h"

#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "base/check.h"
#include "everygrad/data.h"

namespace everygrad::cli {
namespace {

/// The tensor in the file of that name. Some unpackers turn "-idx" into ".idx".
Tensor read_named(const std::string& folder, const std::string& stem, const std::string& suffix) {
  for (const std::string& name : {concat("-", suffix, ".gz"), concat("-", suffix), concat(".", suffix)}) {
    const std::filesystem::path path = std::filesystem::path(folder) / (stem + name);
    if (!is_regular_file(path)) continue;
    const std::vector<std::byte> bytes = read_decompressed(path);
    try {
      return data::read_idx(bytes);
    } catch (const Error& error) {
      fail(error.kind(), path.string(), ": ", error.what());
    }
  }
  fail(ErrorKind::io, folder, " has no file ", stem, "-", suffix, ", with or without .gz");
}

}  // namespace

std::vector<std::byte> read_decompressed(const std::string& path) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (file == nullptr) fail(ErrorKind::io, "cannot read ", path, ": ", std::strerror(errno));
  std::vector<std::byte> bytes;
  std::vector<std::byte> chunk(size_t{1} << 20);
  for (int count = 0; (count = gzread(file.get(), chunk.data(), chunk.size())) > 0;) {
    bytes.insert(bytes.end(), chunk.begin(), chunk.begin() + count);
  }
  int status = Z_OK;
  const char* message = gzerror(file.get(), &status);  // It begins with the path.
  if (status != Z_OK) fail(ErrorKind::format, "a damaged file: ", message);
  return bytes;
}

LabelledImages read_split(const std::string& folder, const std::string& split) {
  const Tensor images = read_named(folder, split + "-images", "idx3-ubyte");
  const Tensor labels = read_named(folder, split + "-labels", "idx1-ubyte");
  const std::string these = concat(folder, ": the ", split);
  check(images.dim() == 3 && images.dtype() == DType::uint8 && images.numel() > 0, these,
        " images must be uint8 [N, H, W], and not empty: ", images.dtype(), " ", images.shape());
  check(labels.shape() == Shape{images.size(0)} && labels.dtype() == DType::uint8, these,
        " labels must be uint8, one for each of ", images.size(0), " images: ", labels.dtype(), " ", labels.shape());
  const Tensor indices = labels.to(DType::int32);
  return {images, indices, indices.max().item<int64_t>() + 1};
}

}  // namespace everygrad::cli
