#include "distributed/wire/packet.h"

#include <algorithm>

#include "base/dtype.h"

namespace everygrad::distributed {
namespace {

/// The limit on numbers, texts and tensors, since a parsed entry takes far more memory than its serialized form.
constexpr uint64_t kMaxEntries = 1 << 16;

/// The bytes needed to reach the next multiple of four.
size_t padding_after(size_t size) { return -size % 4; }

uint64_t size_of(const TensorInfo& info, Encoding encoding) {
  const auto count = static_cast<uint64_t>(info.shape.product());
  return encoding == Encoding::raw ? count * element_size(info.dtype) : encoded_size(encoding, count);
}

uint64_t take_count(io::Cursor& cursor) {
  const uint64_t count = cursor.number(4);
  check_format(count <= kMaxEntries, "a packet has more than ", kMaxEntries, " entries");
  return count;
}

Array take_array(io::Cursor& cursor, size_t packet_size) {
  Array array{{take_text(cursor)}};
  const uint64_t dtype = cursor.number(1), encoding = cursor.number(1), rank = cursor.number(1);
  const std::optional<DType> known = find_dtype(&DTypeInfo::wire, static_cast<int>(dtype));
  array.dtype = known.value_or(DType::float32);
  array.encoding = static_cast<Encoding>(encoding);
  const bool is_lossy = array.encoding == Encoding::bfloat16 || array.encoding == Encoding::int8;
  check_format(known.has_value() && array.encoding <= Encoding::absent && rank <= kMaxRank &&
                   (array.dtype == DType::float32 || !is_lossy),
               "a tensor has the dtype ", dtype, ", the encoding ", encoding, " and ", rank, " dimensions");
  double count = 1;
  for (uint64_t i = 0; i < rank; ++i) {
    array.shape.push_back(static_cast<int64_t>(cursor.number(4)));
    count *= static_cast<double>(std::max<int64_t>(array.shape.back(), 1));
  }
  check_format(count <= INT32_MAX, "a tensor of the shape ", array.shape, " is too large");
  cursor.take(padding_after(packet_size - cursor.rest.size()));
  array.bytes = cursor.take(size_of(array, array.encoding));
  return array;
}

}  // namespace

void append_text(io::Bytes& bytes, std::string_view text) {
  io::append_number(bytes, text.size(), 4);
  io::append(bytes, io::bytes_of(text));
}

std::string take_text(io::Cursor& cursor) { return std::string(io::as_text(cursor.take(cursor.number(4)))); }

std::string TensorInfo::describe() const { return concat("\"", name.substr(0, 200), "\" ", dtype, " ", shape); }

Tensor Array::to_tensor(const Device& device) const {
  check_format(encoding == Encoding::raw, describe(), " must be sent with the raw encoding");
  return from_bytes(bytes, dtype, shape, {.device = device});
}

Packet::Packet(Body bytes) : body_(std::move(bytes)) {
  io::Cursor cursor{*body_, "a packet"};
  name = take_text(cursor);
  for (uint64_t left = take_count(cursor); left > 0; --left) {
    double& number = numbers[take_text(cursor)];
    number = std::bit_cast<double>(cursor.number(8));
  }
  for (uint64_t left = take_count(cursor); left > 0; --left) {
    std::string& value = text[take_text(cursor)];
    value = take_text(cursor);
  }
  while (!cursor.rest.empty()) {
    check_format(arrays.size() < kMaxEntries, "a packet has more than ", kMaxEntries, " tensors");
    arrays.push_back(take_array(cursor, body_->size()));
  }
}

Payload Packet::to_payload(const Device& device) const {
  Payload payload{{}, numbers, text};
  for (const Array& array : arrays) payload.tensors.set(array.name, array.to_tensor(device));
  return payload;
}

double Packet::number(std::string_view key, double otherwise) const {
  const auto found = numbers.find(key);
  return found != numbers.end() ? found->second : otherwise;
}

std::span<const std::byte> Packet::values(std::string_view key, DType dtype) const {
  const auto found = std::ranges::find(arrays, key, &TensorInfo::name);
  check_format(found != arrays.end() && found->dtype == dtype && found->encoding == Encoding::raw,
               "a packet lacks the ", dtype, " tensor \"", key, "\"");
  return found->bytes;
}

PacketWriter::PacketWriter(std::string_view name, const Numbers& numbers, const io::Metadata& text, size_t capacity) {
  bytes_.reserve(capacity);
  append_text(bytes_, name);
  io::append_number(bytes_, numbers.size(), 4);
  for (const auto& [key, number] : numbers) {
    append_text(bytes_, key);
    io::append_number(bytes_, std::bit_cast<uint64_t>(number), 8);
  }
  io::append_number(bytes_, text.size(), 4);
  for (const auto& [key, value] : text) {
    append_text(bytes_, key);
    append_text(bytes_, value);
  }
}

void PacketWriter::add_header(const TensorInfo& info, Encoding encoding) {
  append_text(bytes_, info.name);
  io::append_number(bytes_, dtype_info(info.dtype).wire, 1);
  io::append_number(bytes_, static_cast<uint8_t>(encoding), 1);
  io::append_number(bytes_, info.shape.size(), 1);
  for (const int64_t size : info.shape) io::append_number(bytes_, size, 4);
  bytes_.resize(bytes_.size() + padding_after(bytes_.size()));
}

void PacketWriter::add(const TensorInfo& info, std::span<const std::byte> raw) {
  add_header(info, Encoding::raw);
  io::append(bytes_, raw);
}

std::span<std::byte> PacketWriter::add(const TensorInfo& info, Encoding encoding) {
  add_header(info, encoding);
  const size_t start = bytes_.size();
  bytes_.resize(start + size_of(info, encoding));
  return std::span(bytes_).subspan(start);
}

PacketWriter& PacketWriter::add_list(const char* name, DType dtype, std::span<const std::byte> raw) {
  add({name, dtype, {static_cast<int64_t>(raw.size() / element_size(dtype))}}, raw);
  return *this;
}

Future<Body> pack(std::string_view name, const Payload& payload) {
  std::vector<TensorInfo> infos;
  for (const auto& [key, tensor] : payload.tensors) infos.push_back(TensorInfo::of(key, tensor));
  PacketWriter writer(name, payload.numbers, payload.text);
  std::vector<Future<io::Bytes>> reads = io::start_reads(payload.tensors.values());
  for (size_t i = 0; i < reads.size(); ++i) {
    const io::Bytes values = co_await reads[i];
    writer.add(infos[i], values);
  }
  co_return writer.finish();
}

}  // namespace everygrad::distributed
