#include "io/tensors/stored.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "autograd/state.h"
#include "base/overflow.h"
#include "io/tensors/quantized.h"

namespace everygrad::io {
namespace {

using Kind = StoredType::Kind;
constexpr int64_t kInt32Max = std::numeric_limits<int32_t>::max();

float to_float(uint64_t bits, const StoredType& type) {
  const auto low = static_cast<uint32_t>(bits);
  if (type.kind == Kind::bfloat) return std::bit_cast<float>(low << 16);
  if (type.size == 2) return std::bit_cast<Float16>(static_cast<uint16_t>(low));
  return type.size == 4 ? std::bit_cast<float>(low) : static_cast<float>(std::bit_cast<double>(bits));
}

/// Returns the bits of the nearest value of `dtype`, which is float16 or bfloat16.
uint16_t to_half(uint64_t bits, const StoredTensor& stored, DType dtype) {
  const float value = to_float(bits, stored.type);
  if (dtype == DType::bfloat16) return BFloat16(value).bits;
  const Float16 rounded(value);
  if (std::isinf(static_cast<float>(rounded)) && std::isfinite(value)) {
    fail(ErrorKind::invalid_argument, stored.label, " holds ", value, "; ", kFloat16Remedy);
  }
  return rounded.bits;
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

std::span<const std::byte> Cursor::take(uint64_t count) {
  check_format(count <= rest.size(), what, " is cut short: it needs ", count, " more bytes, and has ", rest.size());
  const auto size = static_cast<size_t>(count);
  return std::exchange(rest, rest.subspan(size)).first(size);
}

void append(Bytes& file, std::span<const std::byte> bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }

void append_number(Bytes& file, uint64_t number, size_t width) {
  check(width == 8 || number >> (8 * width) == 0, "the format has no room for a size of ", number);
  for (size_t i = 0; i < width; ++i) file.push_back(static_cast<std::byte>(number >> (8 * i)));
}

std::string_view likely_content(std::string_view file) {
  constexpr std::pair<std::string_view, std::string_view> kSignatures[] = {
      {"PK\x03\x04", "; it looks like a zip archive, such as torch.save or a spreadsheet writes"},
      {"\xd0\xcf\x11\xe0", "; it looks like an Office file, such as an .xls workbook"},
      {"%PDF-", "; it looks like a PDF"},
      {"PAR1", "; it looks like a Parquet file"},
      {"SQLite format 3", "; it looks like an SQLite database"},
      {"\x89PNG", "; it looks like a picture"},
      {"\xff\xd8\xff", "; it looks like a picture"},
      {"GIF8", "; it looks like a picture"},
      {"\x1f\x8b", "; it looks compressed with gzip"},
      {"BZh9", "; it looks compressed with bzip2"},
      {"\xfd"
       "7zXZ",
       "; it looks compressed with xz"},
      {"\x28\xb5\x2f\xfd", "; it looks compressed with zstd"},
      {"version https:", "; it looks like a Git LFS pointer to the real file"},
      {"<", "; it looks like a web page"}};
  for (const auto& [signature, content] : kSignatures) {
    if (file.starts_with(signature)) return content;
  }
  return "";
}

std::string StoredType::name() const {
  constexpr const char* kStems[] = {"float", "bfloat", "int", "uint"};
  return kind == Kind::boolean ? "bool" : concat(kStems[static_cast<size_t>(kind)], 8 * size);
}

std::optional<DType> StoredType::half_dtype() const {
  if (kind == Kind::bfloat) return DType::bfloat16;
  return kind == Kind::real && size == 2 ? std::optional(DType::float16) : std::nullopt;
}

double StoredType::value_of(uint64_t bits) const {
  const size_t unused = 64 - 8 * size;
  if (kind == Kind::real || kind == Kind::bfloat) return to_float(bits, *this);
  return kind == Kind::signed_integer ? static_cast<double>(static_cast<int64_t>(bits << unused) >> unused)
                                      : static_cast<double>(bits);
}

uint64_t StoredTensor::needed_bytes() const {
  check_format(std::ssize(shape) <= kMaxRank, label, " has ", shape.size(), " dimensions; the most is ", kMaxRank);
  // Treat sizes of zero as 1 here, so that they cannot hide an overflow in the product of the others.
  constexpr int64_t kMaxElements = int64_t{1} << 56;
  int64_t bound = 1;
  for (const int64_t size : shape) {
    check_format(size >= 0 && size <= kInt32Max && size <= kMaxElements / bound, label,
                 " has an impossible shape: ", shape);
    bound *= std::max<int64_t>(size, 1);
  }
  return static_cast<uint64_t>(shape.product()) * type.size;
}

void StoredTensor::check_count() const {
  check_format(shape.product() <= kInt32Max, label, " has ", shape.product(), " elements; the most is ", kInt32Max);
}

void StoredTensor::check_size(uint64_t size) const {
  const uint64_t needed = needed_bytes();
  check_format(needed == size, label, needed > size ? " is cut short" : " is too long", ": its shape ", shape,
               " needs ", needed, " bytes of data, and it has ", size);
}

Tensor StoredTensor::decode(const TensorOptions& options, DType floats) const {
  if (is_column_major) {
    StoredTensor transposed{label, type, shape, bytes};
    IntList order = IntList::filled(shape.size(), 0);
    std::iota(order.begin(), order.end(), 0);
    for (IntList* list : {&transposed.shape, &order}) std::reverse(list->begin(), list->end());
    return transposed.decode(options, floats).permute(order).contiguous().clone();
  }
  const bool native = type.size == 4 && type.order == std::endian::native;
  if (type.kind == Kind::boolean) {
    return convert_each(*this, DType::boolean, options, [](uint64_t bits) { return static_cast<uint8_t>(bits != 0); });
  }
  if (type.kind == Kind::real || type.kind == Kind::bfloat) {
    if (type.half_dtype() == floats && type.order == std::endian::native)
      return from_bytes(bytes, floats, shape, options);
    if (is_half(floats)) {
      return convert_each(*this, floats, options, [&](uint64_t bits) { return to_half(bits, *this, floats); });
    }
    if (native) return from_bytes(bytes, DType::float32, shape, options);
    return convert_each(*this, DType::float32, options, [this](uint64_t bits) { return to_float(bits, type); });
  }
  if (type.kind == Kind::unsigned_integer && type.size == 1) return from_bytes(bytes, DType::uint8, shape, options);
  if (type.kind == Kind::signed_integer && native) return from_bytes(bytes, DType::int32, shape, options);
  return convert_each(*this, DType::int32, options, [this](uint64_t bits) { return to_int32(bits, *this); });
}

TensorFile StoredFile::decode(const LoadOptions& options) const {
  const DType floats = options.dtype.value_or(DType::float32);
  check(is_floating(floats), "the dtype to load floats as must be floating-point, not ", floats);
  for (const auto& entry : tensors) {
    entry.second.check_count();
    entry.second.check_size();
  }
  TensorFile file{.metadata = metadata};
  std::set<std::string, std::less<>> parts;
  const StateDict quantized = decode_quantized(*this, options.device, parts);
  for (const auto& [name, stored] : tensors) {
    check_format(!file.tensors.contains(name), "two tensors are named \"", name, "\"");
    if (parts.contains(name)) continue;
    if (quantized.contains(name)) {
      const Tensor weight = quantized.at(name);
      const bool keeps_dtype = options.keep_half && is_half(weight.dtype());
      file.tensors.set(name, keeps_dtype ? weight : autograd::convert_weight(weight, floats, name));
      continue;
    }
    const DType own = options.keep_half ? stored.type.half_dtype().value_or(floats) : floats;
    file.tensors.set(name, stored.decode({.device = options.device}, own));
  }
  return file;
}

std::vector<Future<Bytes>> start_reads(const std::vector<Tensor>& tensors) {
  std::vector<Future<Bytes>> reads;
  reads.reserve(tensors.size());
  for (const Tensor& tensor : tensors) reads.push_back(tensor.read_bytes());
  return reads;
}

}  // namespace everygrad::io
