// IDX: two zero bytes, a byte for the type, a byte for the rank, the sizes, then the values; all big-endian.
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

StoredType stored_type(std::byte code) {
  using Kind = StoredType::Kind;
  constexpr std::endian kBig = std::endian::big;
  switch (std::to_integer<int>(code)) {
    case 0x08: return {Kind::unsigned_integer, 1, kBig};
    case 0x09: return {Kind::signed_integer, 1, kBig};
    case 0x0b: return {Kind::signed_integer, 2, kBig};
    case 0x0c: return {Kind::signed_integer, 4, kBig};
    case 0x0d: return {Kind::real, 4, kBig};
    case 0x0e: return {Kind::real, 8, kBig};
    default: fail(ErrorKind::format, "not an IDX file: unknown type code ", std::to_integer<int>(code));
  }
}

/// Parses the header. The result's `bytes` are everything after the header.
StoredTensor read_header(std::span<const std::byte> bytes) {
  check_format(bytes.size() >= 4, "not an IDX file: it has only ", bytes.size(), " bytes");
  const uint64_t magic = read_unsigned(bytes.first(2), std::endian::big);
  check_format(magic != 0x1f8b, "the file is compressed with gzip; decompress it first");
  check_format(magic == 0, "not an IDX file: it does not begin with two zero bytes");
  const StoredType type = stored_type(bytes[2]);
  const auto rank = std::to_integer<size_t>(bytes[3]);
  check_format(bytes.size() >= 4 + 4 * rank, "the file is cut short: it ends within its ", rank, " sizes");

  Shape shape;
  for (size_t i = 0; i < rank; ++i) {
    shape.push_back(static_cast<int64_t>(read_unsigned(bytes.subspan(4 + 4 * i, 4), std::endian::big)));
  }
  return {"the file", type, shape, bytes.subspan(4 + 4 * rank)};
}

}  // namespace

uint64_t stated_idx_size(std::span<const std::byte> start) {
  const StoredTensor stored = read_header(start);
  return start.size() - stored.bytes.size() + stored.needed_bytes();
}

StoredFile parse_idx(std::span<const std::byte> bytes) {
  const StoredTensor stored = read_header(bytes);
  stored.check_size();
  return {"idx", {{kLoneName, stored}}};
}

}  // namespace everygrad::io
