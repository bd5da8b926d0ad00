// Loading a file of a named format, or of whichever it turns out to be.
#include "io/codecs.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

bool is_gzip(std::span<const std::byte> bytes) {
  // A safetensors file may begin so too, as the length of its header.
  return as_text(bytes).starts_with("\x1f\x8b\x08") &&
         as_text(bytes).substr(3, 6) != std::string_view("\0\0\0\0\0{", 6);
}

/// The most that a gzip file may unpack to.
constexpr uint64_t kLargestUnpacked = INT32_MAX;

enum class Format : uint8_t { safetensors, npy, npz, distml, idx };

Format format_of(std::span<const std::byte> bytes) {
  const std::string_view text = as_text(bytes);
  if (text.starts_with("PK\3\4") || text.starts_with("PK\5\6")) return Format::npz;
  if (text.starts_with("\x93NUMPY")) return Format::npy;
  if (text.starts_with("WDN2")) return Format::distml;
  const bool is_idx = text.size() >= 4 && text[0] == 0 && text[1] == 0 && text[2] >= 8 &&
                      text.substr(4, 5) != std::string_view("\0\0\0\0{", 5);
  return is_idx ? Format::idx : Format::safetensors;
}

/// The size of a whole file of tensors, if the header at its `start` tells it. Throws if that header is bad.
std::optional<uint64_t> stated_size(std::span<const std::byte> start) {
  switch (format_of(start)) {
    case Format::safetensors: return stated_safetensors_size(start);
    case Format::npy: return stated_npy_size(start);
    case Format::idx: return stated_idx_size(start);
    case Format::npz:
    case Format::distml: break;
  }
  return std::nullopt;
}

/// Points `bytes` at a copy in `own` if `work` must be waited for, since the caller's bytes may be gone after a wait.
void outlive(const Future<Bytes>& work, std::span<const std::byte>& bytes, Bytes& own) {
  if (work.ready()) return;
  append(own, bytes);
  bytes = own;
}

/// As `gunzip`, but it checks the header before it unpacks the rest, and unpacks no more than that describes.
Future<Bytes> gunzip_tensors(std::span<const std::byte> bytes) {
  Bytes own;
  Future<Bytes> starting = inflate_start(bytes, Compression::gzip, kStartBytes);
  outlive(starting, bytes, own);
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
  if (format == Format::npz) co_return co_await parse_npz(bytes);
  const auto parse = format == Format::npy      ? parse_npy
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
  // The last four bytes are the unpacked size, unless the file is cut short. Deflate shrinks by at most 1032 to 1.
  constexpr uint64_t kMostShrinking = 1032, kTrialBytes = uint64_t{1} << 26;
  const uint64_t stated = bytes.size() < 4 ? 0 : read_unsigned(bytes.last(4), std::endian::little);
  if (stated <= kLargestUnpacked || stated / kMostShrinking > bytes.size()) {
    co_return co_await inflate(bytes, Compression::gzip, kLargestUnpacked);
  }
  // A smaller file that is cut short fails in this trial, with that as its cause.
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
