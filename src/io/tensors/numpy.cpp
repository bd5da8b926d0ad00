// A .npy file has a magic string, a version, a header length, a header that is a Python dict, and the values. A .npz
// file is a zip archive of .npy files.
#include <algorithm>
#include <charconv>

#include "everygrad/ops.h"
#include "io/named.h"
#include "io/tensors/stored.h"
#include "io/tensors/zip.h"

namespace everygrad::io {
namespace {

using Kind = StoredType::Kind;

constexpr std::string_view kMagic = "\x93NUMPY", kExtension = ".npy";
/// NumPy's letter for each `Kind`, in enum order. NumPy has no bfloat.
constexpr std::string_view kLetters = "f iub";

/// Returns the rest of the header, starting at the value of `key`.
std::string_view value_of(std::string_view header, std::string_view key) {
  const size_t at = header.find(key);
  const size_t start = at == header.npos ? at : header.find_first_not_of("'\": ", at + key.size());
  check_format(start != header.npos, "the header has no ", key);
  return header.substr(start);
}

StoredType read_type(std::string_view header) {
  std::string_view code = value_of(header, "descr");
  check_format(code[0] != '[', "it holds records, and not plain numbers");
  code = code.substr(0, std::min<size_t>(code.find_first_of("'\""), 20));
  const size_t kind = code.size() == 3 ? kLetters.find(code[1]) : kLetters.npos;
  const std::string_view sizes = kind == 0 ? "248" : code.ends_with("b1") ? "1" : kind == 2 || kind == 3 ? "1248" : "";
  check_format(!code.empty() && sizes.find(code.back()) != sizes.npos, "it has the dtype ", code,
               ", which cannot be read", code.ends_with('O') ? ": those are Python's objects" : "");
  return {static_cast<Kind>(kind), static_cast<size_t>(code[2] - '0'),
          code[0] == '>' ? std::endian::big : std::endian::little};
}

Shape read_shape(std::string_view header) {
  std::string_view sizes = value_of(header, "shape");
  check_format(sizes[0] == '(' && sizes.find(')') != sizes.npos, "the header's shape is not a tuple");
  sizes = sizes.substr(1, sizes.find(')') - 1);
  Shape shape;
  // Python 2 wrote an L after each size.
  for (size_t at = 0; (at = sizes.find_first_not_of(", L", at)) != sizes.npos;) {
    int64_t size = 0;
    const auto [end, error] = std::from_chars(sizes.data() + at, sizes.data() + sizes.size(), size);
    check_format(error == std::errc() && std::ssize(shape) <= kMaxRank, "it has an impossible shape");
    shape.push_back(size);
    at = end - sizes.data();
  }
  return shape;
}

/// NumPy has no bfloat16, and float32 holds each of its values exactly.
Tensor as_saved(const Tensor& tensor) {
  return tensor.dtype() == DType::bfloat16 ? tensor.detach().to(DType::float32) : tensor;
}

Bytes write_header(const Tensor& tensor) {
  constexpr size_t kAlignment = 64;
  std::string sizes;
  for (const int64_t size : tensor.shape()) sizes += concat(size, ", ");
  std::string text =
      concat("{'descr': '", dtype_info(tensor.dtype()).numpy, "', 'fortran_order': False, 'shape': (", sizes, "), }");
  text.append(kAlignment - 1 - (kMagic.size() + 4 + text.size()) % kAlignment, ' ').append("\n");
  Bytes file;
  append(file, bytes_of(kMagic));
  append_number(file, 1, 2);
  append_number(file, text.size(), 2);
  append(file, bytes_of(text));
  return file;
}

/// Parses the header. The result's `bytes` are everything after the header.
StoredTensor read_header(std::span<const std::byte> bytes) {
  check_format(as_text(bytes).starts_with(kMagic), "not a .npy file", likely_content(as_text(bytes)));
  Cursor file{bytes.subspan(kMagic.size())};
  const uint64_t version = file.number(2);
  check_format(version >= 1 && version <= 3, "its version of .npy is unknown");
  const std::string_view header = as_text(file.take(file.number(version == 1 ? 2 : 4)));
  return {"the array", read_type(header), read_shape(header), file.rest,
          value_of(header, "fortran_order").starts_with("True")};
}

/// Validates a large archive member's header before the rest of it is decompressed.
void check_start(std::span<const std::byte> start, uint64_t size) {
  const uint64_t stated = stated_npy_size(start);
  check_format(stated == size, "its header describes ", stated, " bytes, and the archive says that it has ", size);
  read_header(start).check_count();
}

}  // namespace

uint64_t stated_npy_size(std::span<const std::byte> start) {
  const StoredTensor stored = read_header(start);
  return start.size() - stored.bytes.size() + stored.needed_bytes();
}

StoredFile parse_npy(std::span<const std::byte> bytes) {
  const StoredTensor stored = read_header(bytes);
  stored.check_size();
  return {"npy", {{kLoneName, stored}}};
}

Future<StoredFile> parse_npz(std::span<const std::byte> bytes) {
  std::vector<ZipListing> listings = list_zip(bytes);
  for (const ZipListing& listing : listings) {
    check_format(listing.name.ends_with(kExtension), "not a .npz file: it holds ", listing.name,
                 listing.name.ends_with(".pkl") ? ", as torch.save writes; read it with `load`" : "");
  }
  // The caller's bytes may be freed after a suspension, so copy the archive before the first one.
  Bytes archive;
  const auto copy_if_pending = [&](Future<Bytes> work) {
    if (!work.ready() && archive.empty()) {
      append(archive, bytes);
      for (ZipListing& listing : listings) {
        listing.data = std::span(archive).subspan(listing.data.data() - bytes.data(), listing.data.size());
      }
    }
    return work;
  };

  for (const ZipListing& listing : listings) {
    if (listing.size <= kStartBytes) continue;
    Future<Bytes> reading = copy_if_pending(unzip_start(listing, kStartBytes));
    const Bytes start = co_await reading;
    named(listing.name, [&] { check_start(start, listing.size); });
  }
  StoredFile file{"npz"};
  for (const ZipListing& listing : listings) {
    const std::string& name = listing.name;
    Future<Bytes> reading = copy_if_pending(unzip(listing));
    Bytes unpacked = co_await reading;
    const Bytes& content = file.buffers.emplace_back(std::move(unpacked));
    StoredTensor stored = named(name, [&] { return parse_npy(content); }).tensors[0].second;
    stored.label = name;
    file.tensors.emplace_back(name.substr(0, name.size() - kExtension.size()), stored);
  }
  co_return file;
}

Future<Bytes> save_npy(const Tensor& tensor) {
  const Tensor saved = as_saved(tensor);
  Bytes file = write_header(saved);
  append(file, co_await saved.read_bytes());
  co_return file;
}

Future<Bytes> save_npz(const StateDict& tensors) {
  std::vector<ZipEntry> entries;
  std::vector<Future<Bytes>> reads;
  for (const auto& [name, tensor] : tensors) {
    const Tensor saved = as_saved(tensor);
    entries.push_back({concat(name, kExtension), write_header(saved)});
    reads.push_back(saved.read_bytes());
  }
  for (size_t i = 0; i < reads.size(); ++i) append(entries[i].content, co_await reads[i]);
  co_return write_zip(entries);
}

}  // namespace everygrad::io
