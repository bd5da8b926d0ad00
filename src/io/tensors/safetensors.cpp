// safetensors: the header's length in eight bytes, a JSON header that gives each tensor's dtype, shape and range of
// bytes, then those ranges with no gaps. Loading checks the whole header against the file before it makes a tensor.
#include <algorithm>
#include <iterator>

#include "io/json.h"
#include "io/tensors/quantized.h"
#include "io/tensors/safetensors.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

static_assert(std::endian::native == std::endian::little, "saving writes the host's bytes as they are");

using Kind = StoredType::Kind;

constexpr const char* kMetadataKey = "__metadata__";
constexpr size_t kLengthBytes = 8;
constexpr uint64_t kMaxHeaderBytes = 100'000'000;  // The format's own limit.

using NamedType = std::pair<std::string_view, StoredType>;
constexpr NamedType kTypes[] = {
    {"F64", {Kind::real, 8}},
    {"F32", {Kind::real, 4}},
    {"F16", {Kind::real, 2}},
    {"BF16", {Kind::bfloat, 2}},
    {"I64", {Kind::signed_integer, 8}},
    {"I32", {Kind::signed_integer, 4}},
    {"I16", {Kind::signed_integer, 2}},
    {"I8", {Kind::signed_integer, 1}},
    {"U64", {Kind::unsigned_integer, 8}},
    {"U32", {Kind::unsigned_integer, 4}},
    {"U16", {Kind::unsigned_integer, 2}},
    {"U8", {Kind::unsigned_integer, 1}},
    {"BOOL", {Kind::boolean, 1}},
};

uint64_t header_length(std::span<const std::byte> bytes) {
  check_format(bytes.size() >= kLengthBytes, "not a safetensors file: it has only ", bytes.size(), " bytes");
  const uint64_t length = read_unsigned(bytes.first(kLengthBytes), std::endian::little);
  check_format(length <= kMaxHeaderBytes, "not a safetensors file: it claims a header of ", format_bytes(length),
               likely_content(as_text(bytes)));
  return length;
}

/// Parses the header, and advances `bytes` to the start of the data.
Json take_header(std::span<const std::byte>& bytes) {
  const std::string_view file = as_text(bytes);
  const uint64_t length = header_length(bytes);
  check_format(length <= file.size() - kLengthBytes, "the file is cut short: its header needs ", length,
               " bytes, and it has ", file.size() - kLengthBytes);
  const std::string_view text = file.substr(kLengthBytes, length);
  check_nesting("its header", text);
  Json header = Json::parse(text.begin(), text.end(), nullptr, false);
  check_format(header.is_object(), "not a safetensors file: its header is not a JSON object");
  bytes = bytes.subspan(kLengthBytes + length);
  return header;
}

IntList read_counts(const Json& entry, const char* field, const std::string& label) {
  const auto found = entry.find(field);
  check_format(found != entry.end() && found->is_array(), label, " has no list \"", field, "\"");
  IntList counts;
  for (const Json& count : *found) {
    check_format(count.is_number_unsigned() && count.get<uint64_t>() <= INT64_MAX, label, " has a \"", field,
                 "\" that is not a list of counts");
    counts.push_back(static_cast<int64_t>(count.get<uint64_t>()));
  }
  return counts;
}

SafetensorsEntry read_entry(const std::string& name, const Json& entry, uint64_t data_size) {
  const std::string label = concat("\"", name, "\"");
  const auto dtype = entry.find("dtype");
  check_format(dtype != entry.end() && dtype->is_string(), label, " has no \"dtype\"");
  const auto& type_name = dtype->get_ref<const std::string&>();
  const auto* type = std::ranges::find_if(kTypes, [&](const auto& known) { return known.first == type_name; });
  check_format(type != std::end(kTypes), label, " has the dtype ", type_name, ", which cannot be read");

  const IntList offsets = read_counts(entry, "data_offsets", label);
  check_format(offsets.size() == 2 && offsets[0] <= offsets[1], label, " has impossible data_offsets: ", offsets);
  check_format(static_cast<uint64_t>(offsets[1]) <= data_size, "the file is cut short: ", label, " ends at byte ",
               offsets[1], " of the data, which has ", data_size);
  const StoredTensor stored{label, type->second, read_counts(entry, "shape", label), {}};
  stored.check_size(offsets[1] - offsets[0]);
  return {name, stored, offsets[0], offsets[1] - offsets[0]};
}

Metadata read_metadata(const Json& entry) {
  check_format(entry.is_object() || entry.is_null(), "the metadata is not a JSON object");
  Metadata metadata;
  for (auto item = entry.begin(); item != entry.end(); ++item) {
    check_format(item->is_string(), "the metadata's \"", item.key(), "\" is not text");
    metadata[item.key()] = item->get<std::string>();
  }
  return metadata;
}

}  // namespace

Bytes write_safetensors_header(const std::vector<SafetensorsSlot>& entries, const Metadata& metadata) {
  const Call call("save_safetensors");
  Json header = Json::object();
  for (const auto& [key, value] : metadata) header[kMetadataKey][key] = value;
  uint64_t offset = 0;
  for (const SafetensorsSlot& entry : entries) {
    const std::string& name = entry.name;
    check(name != kMetadataKey, "a tensor cannot be named ", kMetadataKey);
    check(!header.contains(name), "\"", name, "\" is also the name of a part of a quantized weight");
    const uint64_t end = offset + entry.shape.product() * entry.element_size;
    header[name] = {{"dtype", entry.dtype},
                    {"shape", std::vector<int64_t>(entry.shape.begin(), entry.shape.end())},
                    {"data_offsets", {offset, end}}};
    offset = end;
  }
  std::string text;
  try {
    text = header.dump();
  } catch (const Json::type_error&) {
    fail(ErrorKind::invalid_argument, "names and metadata must be UTF-8 text");
  }
  text.append((8 - text.size() % 8) % 8, ' ');
  check(text.size() <= kMaxHeaderBytes, "the header would be larger than the format allows: ", text.size(), " bytes");

  std::vector<std::byte> file;
  append_number(file, text.size(), kLengthBytes);
  append(file, bytes_of(text));
  return file;
}

Future<std::vector<std::byte>> save_safetensors(const StateDict& tensors, const Metadata& metadata) {
  std::vector<SavedTensor> parts, entries;
  for (const auto& [name, tensor] : tensors) std::ranges::move(saved_parts(name, tensor), std::back_inserter(parts));
  // Write the widest dtypes first, so that every tensor is aligned.
  for (const size_t size : {4U, 2U, 1U}) {
    for (SavedTensor& part : parts) {
      if (part.element_size == size) entries.push_back(std::move(part));
    }
  }
  std::vector<SafetensorsSlot> slots;
  uint64_t data_size = 0;
  for (const SavedTensor& entry : entries) {
    slots.push_back({entry.name, entry.dtype, entry.element_size, entry.shape});
    data_size += entry.shape.product() * entry.element_size;
  }
  Bytes file = write_safetensors_header(slots, metadata);
  file.reserve(file.size() + data_size);
  for (SavedTensor& entry : entries) append(file, co_await entry.bytes);
  co_return file;
}

std::optional<uint64_t> stated_safetensors_size(std::span<const std::byte> start) {
  const uint64_t before_data = kLengthBytes + header_length(start);
  if (before_data > start.size()) return std::nullopt;
  const Json header = take_header(start);
  int64_t end = 0;
  for (auto item = header.begin(); item != header.end(); ++item) {
    if (item.key() == kMetadataKey) continue;
    for (const int64_t offset : read_counts(*item, "data_offsets", concat("\"", item.key(), "\""))) {
      end = std::max(end, offset);
    }
  }
  return before_data + end;
}

uint64_t safetensors_data_offset(std::span<const std::byte> start) { return kLengthBytes + header_length(start); }

SafetensorsHeader parse_safetensors_header(std::span<const std::byte> start, uint64_t file_size) {
  const auto data_offset = static_cast<int64_t>(safetensors_data_offset(start));
  const Json json = take_header(start);
  const uint64_t data_size = file_size - data_offset;
  SafetensorsHeader header;
  // Sort by start and then size, so that an empty tensor precedes another that starts at the same byte.
  std::multimap<std::pair<int64_t, int64_t>, SafetensorsEntry> entries;
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (item.key() == kMetadataKey) {
      header.metadata = read_metadata(*item);
    } else {
      const SafetensorsEntry entry = read_entry(item.key(), *item, data_size);
      entries.insert({{entry.offset, entry.size}, entry});
    }
  }

  int64_t expected = 0;
  for (auto& [range, entry] : entries) {
    check_format(entry.offset == expected, entry.tensor.label,
                 entry.offset < expected ? " overlaps the tensor before it" : " follows a gap in the data");
    expected += entry.size;
    entry.offset += data_offset;
    header.entries.push_back(std::move(entry));
  }
  const uint64_t unused = data_size - expected;
  check_format(unused == 0, "the file has ", unused, " bytes after its last tensor");
  return header;
}

StoredFile parse_safetensors(std::span<const std::byte> bytes) {
  SafetensorsHeader header = parse_safetensors_header(bytes, bytes.size());
  StoredFile file{.format = "safetensors", .metadata = std::move(header.metadata)};
  for (SafetensorsEntry& entry : header.entries) {
    entry.tensor.bytes = bytes.subspan(entry.offset, entry.size);
    file.tensors.emplace_back(std::move(entry.name), std::move(entry.tensor));
  }
  return file;
}

}  // namespace everygrad::io
