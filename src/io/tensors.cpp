// Loading a file of a named format, or of whichever it turns out to be.
#include "io/codecs.h"
#include "io/stored.h"

namespace everygrad::io {
namespace {

bool is_gzip(std::span<const std::byte> bytes) {
  // A safetensors file may begin so too, as the length of its header.
  return as_text(bytes).starts_with("\x1f\x8b\x08") &&
         as_text(bytes).substr(3, 6) != std::string_view("\0\0\0\0\0{", 6);
}

Future<StoredFile> parse_any(std::span<const std::byte> bytes) {
  Bytes inflated;
  if (is_gzip(bytes)) {
    inflated = co_await gunzip(bytes);
    bytes = inflated;
  }
  const std::string_view text = as_text(bytes);
  if (text.starts_with("PK\3\4") || text.starts_with("PK\5\6")) co_return co_await parse_npz(bytes);
  const bool is_idx = text.size() >= 4 && text[0] == 0 && text[1] == 0 && text[2] >= 8 &&
                      text.substr(4, 5) != std::string_view("\0\0\0\0{", 5);
  const auto parse = text.starts_with("\x93NUMPY") ? parse_npy
                     : text.starts_with("WDN2")    ? parse_distml
                     : is_idx                      ? parse_idx
                                                   : parse_safetensors;
  StoredFile file = parse(bytes);
  file.buffers.push_back(std::move(inflated));
  co_return file;
}

TensorFile load_as(const char* name, StoredFile (*parse)(std::span<const std::byte>), std::span<const std::byte> bytes,
                   const LoadOptions& options) {
  const Call call(name);
  return parse(bytes).decode(options);
}

}  // namespace

Future<Bytes> gunzip(std::span<const std::byte> bytes) {
  constexpr uint64_t kLargest = INT32_MAX;
  if (is_gzip(bytes)) co_return co_await inflate(bytes, Compression::gzip, kLargest);
  co_return Bytes(bytes.begin(), bytes.end());
}

TensorFile load_safetensors(std::span<const std::byte> bytes, const LoadOptions& options) {
  return load_as("load_safetensors", parse_safetensors, bytes, options);
}

Tensor load_npy(std::span<const std::byte> bytes, const LoadOptions& options) {
  return load_as("load_npy", parse_npy, bytes, options).tensors.at(kLoneName);
}

StateDict load_distml(std::span<const std::byte> bytes, const LoadOptions& options) {
  return load_as("load_distml", parse_distml, bytes, options).tensors;
}

Tensor load_idx(std::span<const std::byte> bytes, const LoadOptions& options) {
  return load_as("load_idx", parse_idx, bytes, options).tensors.at(kLoneName);
}

Future<StateDict> load_npz(std::span<const std::byte> bytes, const LoadOptions& options) {
  // The arguments may be gone after the first wait.
  const LoadOptions own = options;
  const StoredFile file = co_await parse_npz(bytes);
  co_return file.decode(own).tensors;
}

Future<TensorFile> load(std::span<const std::byte> bytes, const LoadOptions& options) {
  const LoadOptions own = options;
  const StoredFile file = co_await parse_any(bytes);
  co_return file.decode(own);
}

Future<FileInfo> inspect(std::span<const std::byte> bytes) {
  const StoredFile file = co_await parse_any(bytes);
  FileInfo info{.format = file.format, .metadata = file.metadata};
  for (const auto& [name, stored] : file.tensors) info.tensors.push_back({name, stored.shape, stored.type.name()});
  co_return info;
}

}  // namespace everygrad::io
