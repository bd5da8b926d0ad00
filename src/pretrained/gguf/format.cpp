#include "pretrained/gguf/format.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/integers.h"
#include "io/tensors/stored.h"

namespace everygrad::pretrained::gguf {
namespace {

using io::append_number;

/// The format's numbers for the types of metadata.
constexpr int kUint32 = 4, kInt32 = 5, kFloat32 = 6, kBool = 7, kString = 8, kArray = 9;

void put(io::Bytes& file, int64_t number) { append_number(file, number, 4); }
void put(io::Bytes& file, int32_t number) { append_number(file, static_cast<uint32_t>(number), 4); }
void put(io::Bytes& file, float number) { append_number(file, std::bit_cast<uint32_t>(number), 4); }
void put(io::Bytes& file, double number) { put(file, static_cast<float>(number)); }
void put(io::Bytes& file, bool flag) { append_number(file, flag ? 1 : 0, 1); }

void put(io::Bytes& file, const std::string& text) {
  append_number(file, text.size(), 8);
  io::append(file, io::bytes_of(text));
}

template <class T>
void put(io::Bytes& file, const std::vector<T>& list) {
  put(file, std::is_same_v<T, float> ? kFloat32 : std::is_same_v<T, int32_t> ? kInt32 : kString);
  append_number(file, list.size(), 8);
  for (const T& element : list) put(file, element);
}

std::byte* put_half(std::byte* out, float value, const TensorInfo& tensor) {
  const Float16 half(value);
  check(std::isfinite(static_cast<float>(half)), "save_gguf: \"", tensor.name,
        "\" holds a number that is too large for GGUF's float16");
  out[0] = static_cast<std::byte>(half.bits);
  out[1] = static_cast<std::byte>(half.bits >> 8);
  return out + 2;
}

/// A block is a float16 scale, and then a code for each element.
std::byte* put_block(std::byte* out, std::span<const float> block, const TensorInfo& tensor) {
  const float extreme = std::ranges::max(block, {}, [](float x) { return std::abs(x); });
  const float scale = tensor.type == Type::q8_0 ? std::abs(extreme) / 127 : extreme / -8;
  const float factor = std::isnormal(scale) ? 1 / scale : 0;
  out = put_half(out, scale, tensor);
  if (tensor.type == Type::q8_0) {
    for (const float x : block) *out++ = static_cast<std::byte>(std::lround(x * factor));
    return out;
  }
  // A code is 8 more than the multiple of the scale. Byte i holds element i, and above it element i + 16.
  const auto code = [&](int64_t i) { return std::min(static_cast<int>(block[i] * factor + 8.5F), 15); };
  for (int64_t i = 0; i < kBlock / 2; ++i) *out++ = static_cast<std::byte>(code(i) | code(i + kBlock / 2) << 4);
  return out;
}

}  // namespace

int64_t TensorInfo::byte_size() const {
  const int64_t count = shape.product();
  if (type == Type::f32 || type == Type::f16) return count * (type == Type::f32 ? 4 : 2);
  return count / kBlock * (2 + (type == Type::q8_0 ? kBlock : kBlock / 2));
}

io::Bytes write_header(const Metadata& metadata, const std::vector<TensorInfo>& tensors) {
  constexpr int kVersion = 3, kTypes[] = {kUint32, kFloat32, kBool, kString, kArray, kArray, kArray};
  io::Bytes file;
  io::append(file, io::bytes_of("GGUF"));
  put(file, kVersion);
  append_number(file, tensors.size(), 8);
  append_number(file, metadata.size(), 8);
  for (const auto& [key, value] : metadata) {
    put(file, key);
    put(file, kTypes[value.index()]);
    std::visit([&](const auto& own) { put(file, own); }, value);
  }
  int64_t offset = 0;
  for (const TensorInfo& tensor : tensors) {
    put(file, tensor.name);
    append_number(file, tensor.shape.size(), 4);
    // The innermost dimension comes first.
    for (size_t d = tensor.shape.size(); d-- > 0;) append_number(file, tensor.shape[d], 8);
    put(file, static_cast<int32_t>(tensor.type));
    append_number(file, offset, 8);
    offset += round_up(tensor.byte_size(), kAlignment);
  }
  file.resize(round_up(std::ssize(file), kAlignment));
  return file;
}

io::Bytes encode(std::span<const float> values, const TensorInfo& tensor) {
  check(std::ranges::all_of(values, [](float x) { return std::isfinite(x); }), "save_gguf: \"", tensor.name,
        "\" holds NaN or an infinity");
  if (tensor.type == Type::f32) return {std::as_bytes(values).begin(), std::as_bytes(values).end()};
  io::Bytes bytes(TensorInfo{{}, std::ssize(values), tensor.type}.byte_size());
  std::byte* out = bytes.data();
  if (tensor.type == Type::f16) {
    for (const float x : values) out = put_half(out, x, tensor);
  } else {
    for (size_t i = 0; i < values.size(); i += kBlock) out = put_block(out, values.subspan(i, kBlock), tensor);
  }
  return bytes;
}

}  // namespace everygrad::pretrained::gguf
