#include "io/stored.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace everygrad::io {
namespace {

using Kind = StoredType::Kind;
constexpr int64_t kInt32Max = std::numeric_limits<int32_t>::max();

float from_half(uint32_t bits) {
  const uint32_t sign = (bits & 0x8000) << 16;
  const uint32_t magnitude = (bits & 0x7fff) << 13;
  if ((bits & 0x7c00) == 0x7c00) return std::bit_cast<float>(sign | 0x7f800000 | magnitude);
  if ((bits & 0x7c00) != 0) return std::bit_cast<float>(sign | (magnitude + ((127 - 15) << 23)));
  const float subnormal = static_cast<float>(bits & 0x3ff) * 0x1p-24F;
  return sign != 0 ? -subnormal : subnormal;
}

float to_float(uint64_t bits, const StoredType& type) {
  const auto low = static_cast<uint32_t>(bits);
  if (type.kind == Kind::bfloat) return std::bit_cast<float>(low << 16);
  if (type.size == 2) return from_half(low);
  return type.size == 4 ? std::bit_cast<float>(low) : static_cast<float>(std::bit_cast<double>(bits));
}

int32_t to_int32(uint64_t bits, const StoredTensor& stored) {
  const size_t unused = 64 - 8 * stored.type.size;
  const bool is_signed = stored.type.kind == Kind::signed_integer;
  const int64_t value = is_signed ? static_cast<int64_t>(bits << unused) >> unused : static_cast<int64_t>(bits);
  if (value > kInt32Max || value < (is_signed ? -kInt32Max - 1 : 0)) {
    fail(ErrorKind::format, stored.label, " holds ", is_signed ? std::to_string(value) : std::to_string(bits),
         ", which does not fit in int32");
  }
  return static_cast<int32_t>(value);
}

template <class Convert>
Tensor convert_each(const StoredTensor& stored, DType dtype, const TensorOptions& options, Convert convert) {
  const size_t size = stored.type.size;
  std::vector<decltype(convert(uint64_t{}))> values(stored.bytes.size() / size);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = convert(read_unsigned(stored.bytes.subspan(i * size, size), stored.type.order));
  }
  return from_bytes(std::as_bytes(std::span(values)), dtype, stored.shape, options);
}

}  // namespace

uint64_t read_unsigned(std::span<const std::byte> bytes, std::endian order) {
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8 | std::to_integer<uint64_t>(bytes[order == std::endian::big ? i : bytes.size() - 1 - i]);
  }
  return value;
}

void StoredTensor::check_size() const {
  check_format(std::ssize(shape) <= kMaxRank, label, " has ", shape.size(), " dimensions; the most is ", kMaxRank);
  // Sizes of zero are set aside, so that they cannot hide others whose product overflows.
  constexpr int64_t kMaxElements = int64_t{1} << 56;
  int64_t bound = 1;
  for (const int64_t size : shape) {
    check_format(size >= 0 && size <= kInt32Max && size <= kMaxElements / bound, label,
                 " has an impossible shape: ", shape);
    bound *= std::max<int64_t>(size, 1);
  }
  const uint64_t needed = static_cast<uint64_t>(shape.product()) * type.size;
  check_format(needed == bytes.size(), label, needed > bytes.size() ? " is cut short" : " is too long", ": its shape ",
               shape, " needs ", needed, " bytes of data, and it has ", bytes.size());
}

Tensor StoredTensor::decode(const TensorOptions& options) const {
  const bool native = type.size == 4 && type.order == std::endian::native;
  if (type.kind == Kind::boolean) {
    return convert_each(*this, DType::boolean, options, [](uint64_t bits) { return static_cast<uint8_t>(bits != 0); });
  }
  if (type.kind == Kind::real || type.kind == Kind::bfloat) {
    if (native) return from_bytes(bytes, DType::float32, shape, options);
    return convert_each(*this, DType::float32, options, [this](uint64_t bits) { return to_float(bits, type); });
  }
  if (type.kind == Kind::unsigned_integer && type.size == 1) return from_bytes(bytes, DType::uint8, shape, options);
  if (type.kind == Kind::signed_integer && native) return from_bytes(bytes, DType::int32, shape, options);
  return convert_each(*this, DType::int32, options, [this](uint64_t bits) { return to_int32(bits, *this); });
}

}  // namespace everygrad::io
