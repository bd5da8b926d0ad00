// The formats, on files.
#include "base/files.h"

#include "base/check.h"
#include "everygrad/io.h"

namespace everygrad::io {

std::vector<std::byte> read_file(const std::string& path) { return read_whole_file(path); }
void write_file(const std::string& path, std::span<const std::byte> bytes) { replace_file(path, bytes); }

void save_safetensors_file(const StateDict& tensors, const std::string& path, const Metadata& metadata) {
  write_file(path, save_safetensors(tensors, metadata).get());
}

TensorFile load_safetensors_file(const std::string& path, const LoadOptions& options) {
  const std::vector<std::byte> bytes = read_file(path);
  try {
    return load_safetensors(bytes, options);
  } catch (const Error& error) {
    throw Error(error.kind(), concat(path, ": ", error.what()));
  }
}

}  // namespace everygrad::io
