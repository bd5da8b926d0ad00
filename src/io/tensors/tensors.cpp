// Loads tensor files, either in a given format or by detecting the format.
#include "io/codecs.h"
#include "io/onnx/proto.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

bool is_gzip(std::span<const std::byte> bytes) {
  // A safetensors file's header length can start with the same bytes as gzip's magic.
  return as_text(bytes).starts_with("\x1f\x8b\x08") &&
         as_text(bytes).substr(3, 6) != std::string_view("\0\0\0\0\0{", 6);
}

/// The maximum decompressed size of a gzip file.
constexpr uint64_t kLargestUnpacked = INT32_MAX;

enum class Format : uint8_t { safetensors, npy, npz, distml, idx, onnx };

Format format_of(std::span<const std::byte> bytes) {
  const std::string_view text = as_text(bytes);
  if (text.starts_with("PK\3\4") || text.starts_with("PK\5\6")) return Format::npz;
  if (text.starts_with("\x93NUMPY")) return Format::npy;
  if (text.starts_with("WDN2")) return Format::distml;
  if (onnx::looks_like_onnx(bytes)) return Format::onnx;
  const bool is_idx = text.size() >= 4 && text[0] == 0 && text[1] == 0 && text[2] >= 8 &&
                      text.substr(4, 5) != std::string_view("\0\0\0\0{", 5);
  return is_idx ? Format::idx : Format::safetensors;
}

/// Returns the size of a whole tensor file, if the header in `start` specifies it. Throws if the header is invalid.
std::optional<uint64_t> stated_size(std::span<const std::byte> start) {
  switch (format_of(start)) {
    case Format::safetensors: return stated_safetensors_size(start);
    case Format::npy: return stated_npy_size(start);
    case Format::idx: return stated_idx_size(start);
    case Format::npz:
    case Format::onnx:
    case Format::distml: break;
  }
  return std::nullopt;
}

/// If `work` is not ready, copies `bytes` into `own` and points at the copy. The caller's bytes may be freed after a
/// suspension.
void copy_if_pending(const Future<Bytes>& work, std::span<const std::byte>& bytes, Bytes& own) {
  if (work.ready()) return;
  append(own, bytes);
  bytes = own;
}

/// Like `gunzip`, but validates the header first, and decompresses no more than the header describes.
Future<Bytes> gunzip_tensors(std::span<const std::byte> bytes) {
  Bytes own;
  Future<Bytes> starting = inflate_start(bytes, Compression::gzip, kStartBytes);
  copy_if_pending(starting, bytes, own);
  Bytes start = co_await starting;
  if (start.size() < kStartBytes) co_return start;
  const std::optional<uint64_t> size = stated_size(start);
  if (!size) co_return co_await gunzip(bytes);
  check_format(*size <= kLargestUnpacked, "its header describes ", format_bytes(*size),
               ", and a gzip file must unpack to less than 2 GiB; decompress it first");
  co_return co_await inflate(bytes, Compression::gzip, *size);
}

Future<StoredFile> parse_any(std::span<const std::byte> bytes) {
  Bytes inflated;
  if (is_gzip(bytes)) {
    inflated = co_await gunzip_tensors(bytes);
    bytes = inflated;
  }
  const Format format = format_of(bytes);
  const bool is_pytorch = looks_like_pytorch(bytes);
  if (format == Format::npz && !is_pytorch) co_return co_await parse_npz(bytes);
  const auto parse = is_pytorch                 ? parse_pytorch
                     : format == Format::onnx   ? onnx::parse_initializers
                     : format == Format::npy    ? parse_npy
                     : format == Format::distml ? parse_distml
                     : format == Format::idx    ? parse_idx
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
  if (!is_gzip(bytes)) co_return Bytes(bytes.begin(), bytes.end());
  // Unless the file is truncated, its last four bytes are the decompressed size. Deflate's best ratio is 1032 to 1.
  constexpr uint64_t kMaxRatio = 1032, kTrialBytes = uint64_t{1} << 26;
  const uint64_t stated = bytes.size() < 4 ? 0 : read_unsigned(bytes.last(4), std::endian::little);
  if (stated <= kLargestUnpacked || stated / kMaxRatio > bytes.size()) {
    co_return co_await inflate(bytes, Compression::gzip, kLargestUnpacked);
  }
  // A small truncated file fails in this trial, with an error that says so.
  Bytes start = co_await inflate_start(bytes, Compression::gzip, kTrialBytes);
  check_format(start.size() < kTrialBytes,
               "the compressed data is too large, or is cut short: by its last bytes it unpacks to ",
               format_bytes(stated), ", and the limit is 2 GiB");
  co_return start;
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
  // Copy the options, because the argument may be destroyed after the first co_await.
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
