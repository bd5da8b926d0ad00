#include "io/onnx/proto.h"

#include <algorithm>
#include <charconv>

#include "io/optional_files.h"

namespace everygrad::io::onnx {
namespace {

using Span = std::span<const std::byte>;

constexpr int kDeepestGraph = 16;
/// A node takes some hundreds of bytes in memory and two in a file, so their number is limited too.
constexpr int64_t kMostMessages = 2'000'000;

uint64_t read_varint(Cursor& cursor) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = cursor.number(1);
    value |= (byte & 127) << shift;
    if (byte < 128) return value;
  }
  fail(ErrorKind::format, "it is damaged: a number has no end");
}

template <class Visit>
void for_each_field(Span message, Visit visit) {
  for (Cursor cursor{message}; !cursor.rest.empty();) visit(read_field(cursor));
}

Span bytes_in(const Field& field) {
  check_format(field.bytes.has_value(), "it is damaged: field ", field.number, " is a number");
  return *field.bytes;
}

std::string_view text_in(const Field& field) { return as_text(bytes_in(field)); }
std::string_view domain_in(const Field& field) { return text_in(field) == "ai.onnx" ? "" : text_in(field); }

/// Passes each element of a repeated field to `add`. A `width` of 0 means that they are variable-length integers.
template <class Add>
void for_each_number(const Field& field, size_t width, Add add) {
  if (!field.bytes) return add(field.value);
  for (Cursor packed{*field.bytes}; !packed.rest.empty();) add(width == 0 ? read_varint(packed) : packed.number(width));
}

std::array<std::string_view, 2> read_pair(Span message) {
  std::array<std::string_view, 2> pair;
  for_each_field(message, [&](const Field& field) {
    if (field.number <= 2) pair[field.number - 1] = text_in(field);
  });
  return pair;
}

std::optional<StoredType> stored_type(int64_t type) {
  using enum StoredType::Kind;
  switch (type) {
    case kFloat: return StoredType{real, 4};
    case kDouble: return StoredType{real, 8};
    case kFloat16: return StoredType{real, 2};
    case kBFloat16: return StoredType{bfloat, 2};
    case kUint8: return StoredType{unsigned_integer, 1};
    case kInt8: return StoredType{signed_integer, 1};
    case kInt32: return StoredType{signed_integer, 4};
    case kLong: return StoredType{signed_integer, 8};
    case kBool: return StoredType{boolean, 1};
    default: return std::nullopt;
  }
}

void add_size(Shape& shape, int64_t size) {
  check_format(std::ssize(shape) < kMaxRank, "a tensor has more than ", kMaxRank, " dimensions");
  shape.push_back(size);
}

/// Reads a TypeProto. An optional tensor counts as the tensor.
void read_type(Span message, ValueInfo& info, bool is_inside_optional = false) {
  for_each_field(message, [&](const Field& kind) {
    if (kind.number != 1 && (kind.number != 9 || is_inside_optional)) return;
    for_each_field(bytes_in(kind), [&](const Field& field) {
      if (kind.number == 9) return read_type(bytes_in(field), info, true);
      if (field.number == 1) info.type = static_cast<int64_t>(field.value);
      if (field.number != 2) return;
      info.shape.emplace();
      for_each_field(bytes_in(field), [&](const Field& dimension) {
        add_size(*info.shape, -1);
        for_each_field(bytes_in(dimension), [&](const Field& size) {
          if (size.number == 1) info.shape->back() = static_cast<int64_t>(size.value);
        });
      });
    });
  });
}

void read_opset(Span message, Opsets& opsets) {
  std::string_view domain;
  int64_t version = 0;
  for_each_field(message, [&](const Field& field) {
    if (field.number == 1) domain = domain_in(field);
    if (field.number == 2) version = static_cast<int64_t>(field.value);
  });
  opsets[domain] = version;
}

class Parser {
 public:
  ModelProto model(Span message) && {
    for_each_field(message, [&](const Field& field) {
      check_format(field.number != kModelGraph || !std::exchange(has_graph_, true), "it has two graphs");
      if (field.number == kModelGraph) model_.graph = graph(bytes_in(field));
      if (field.number == 8) read_opset(bytes_in(field), model_.opsets);
      if (field.number == 25) model_.functions.push_back(function(part(field)));
      if (field.number != 14) return;
      const auto [key, value] = read_pair(part(field));
      model_.metadata.emplace(key, value);
    });
    check_format(!model_.graph.outputs.empty() && !model_.opsets.empty(), "it is cut short, or has no graph");
    return std::move(model_);
  }

 private:
  Span part(const Field& field) {
    check_format(++messages_ <= kMostMessages, "it has more than ", kMostMessages, " nodes, names and attributes");
    return bytes_in(field);
  }

  std::shared_ptr<TensorProto> tensor(Span message) {
    const auto tensor = std::make_shared<TensorProto>();
    for_each_field(message, [&](const Field& field) {
      if (field.number == 1)
        for_each_number(field, 0, [&](uint64_t size) { add_size(tensor->shape, static_cast<int64_t>(size)); });
      if (field.number == 2) tensor->type = static_cast<int64_t>(field.value);
      if (field.number == 8) tensor->name = text_in(field);
      if (field.number == 9) tensor->bytes = bytes_in(field);
      if (field.number != 13) return;
      const auto [key, value] = read_pair(part(field));
      tensor->external[key] = value;
    });
    // Without raw data, the elements are in a list of floats (4), of integers (5 and 7) or of doubles (10).
    const size_t size = stored_type(tensor->type).value_or(StoredType{}).size;
    Bytes listed;
    for_each_field(message, [&](const Field& field) {
      if (field.number != (tensor->type == kFloat ? 4 : tensor->type == kDouble ? 10 : tensor->type == kLong ? 7 : 5))
        return;
      for_each_number(field, tensor->type == kFloat || tensor->type == kDouble ? size : 0, [&](uint64_t bits) {
        for (size_t i = 0; i < size; ++i) listed.push_back(static_cast<std::byte>(bits >> (8 * i)));
      });
    });
    if (!listed.empty()) tensor->bytes = *(tensor->buffer = std::make_shared<Bytes>(std::move(listed)));
    return model_.tensors.emplace_back(tensor);
  }

  AttributeProto attribute(Span message) {
    AttributeProto own;
    uint64_t kind = 0;
    for_each_field(message, [&](const Field& field) {
      switch (field.number) {
        case 1: own.name = text_in(field); break;
        case 2:
        case 7:
          for_each_number(
              field, 4, [&](uint64_t bits) { own.reals.push_back(std::bit_cast<float>(static_cast<uint32_t>(bits))); });
          break;
        case 3:
        case 8:
          for_each_number(field, 0, [&](uint64_t bits) { own.integers.push_back(static_cast<int64_t>(bits)); });
          break;
        case 4:
        case 9: own.texts.push_back(as_text(part(field))); break;
        case 5: own.tensor = tensor(bytes_in(field)); break;
        case 6: own.graph = std::make_shared<GraphProto>(graph(bytes_in(field))); break;
        case 13: break;
        case 20: kind = field.value; break;
        case 21: own.reference = text_in(field); break;
        default: own.is_unreadable = true;
      }
    });
    // A writer may leave out a float (1), an integer (2) or a text (3) that is zero or empty.
    if (kind == 1) own.reals.resize(1);
    if (kind == 2) own.integers.resize(1);
    if (kind == 3) own.texts.resize(1);
    return own;
  }

  NodeProto node(Span message) {
    NodeProto own;
    for_each_field(message, [&](const Field& field) {
      if (field.number <= 2) (field.number == 1 ? own.inputs : own.outputs).push_back(as_text(part(field)));
      if (field.number == 3) own.name = text_in(field);
      if (field.number == 4) own.type = text_in(field);
      if (field.number == 5) own.attributes.push_back(attribute(part(field)));
      if (field.number == 7) own.domain = domain_in(field);
      if (field.number == 8) own.overload = text_in(field);
    });
    return own;
  }

  static ValueInfo value_info(Span message) {
    ValueInfo info;
    for_each_field(message, [&](const Field& field) {
      if (field.number == 1) info.name = text_in(field);
      if (field.number == 2) read_type(bytes_in(field), info);
    });
    return info;
  }

  GraphProto graph(Span message) {
    check_format(++depth_ <= kDeepestGraph, "its graphs are nested more than ", kDeepestGraph, " deep");
    GraphProto own;
    for_each_field(message, [&](const Field& field) {
      if (field.number == 1) own.nodes.push_back(node(part(field)));
      if (field.number == kGraphInitializer) own.initializers.push_back(tensor(part(field)));
      if (field.number == 11 || field.number == 12)
        (field.number == 11 ? own.inputs : own.outputs).push_back(value_info(part(field)));
      check_format(field.number != 15, "it has a sparse initializer, which cannot be read");
    });
    --depth_;
    return own;
  }

  FunctionProto function(Span message) {
    FunctionProto own;
    for_each_field(message, [&](const Field& field) {
      if (field.number == 1) own.name = text_in(field);
      if (field.number == 4 || field.number == 5)
        (field.number == 4 ? own.body.inputs : own.body.outputs).push_back({as_text(part(field))});
      if (field.number == 7) own.body.nodes.push_back(node(part(field)));
      if (field.number == 9) read_opset(part(field), own.opsets);
      if (field.number == 10) own.domain = domain_in(field);
      if (field.number == 11) own.defaults.push_back(attribute(part(field)));
      if (field.number == 13) own.overload = text_in(field);
    });
    return own;
  }

  ModelProto model_;
  bool has_graph_ = false;
  int depth_ = 0;
  int64_t messages_ = 0;
};

/// Returns an external tensor's path, which must not leave its folder.
std::string location_of(const TensorProto& tensor) {
  std::string_view path = tensor.external.contains("location") ? tensor.external.at("location") : "";
  if (path.starts_with("./")) path.remove_prefix(2);
  const bool leaves = path.empty() || path.starts_with('/') ||
                      path.find_first_of(std::string_view("\\:%?#\0", 6)) != path.npos ||
                      concat("/", path).find("/.") != std::string::npos;
  check_format(!leaves, "the data of \"", tensor.name, "\" is at \"", path,
               "\", which is no plain path inside the model's folder");
  return std::string(path);
}

int64_t offset_of(const TensorProto& tensor) {
  const std::string_view text = tensor.external.contains("offset") ? tensor.external.at("offset") : "0";
  int64_t offset = -1;
  const char* const end = std::to_address(text.end());
  check_format(std::from_chars(std::to_address(text.begin()), end, offset).ptr == end && offset >= 0, "\"", tensor.name,
               "\" has no valid offset");
  return offset;
}

}  // namespace

Field read_field(Cursor& message) {
  const Span start = message.rest;
  const uint64_t tag = read_varint(message), wire = tag & 7;
  check_format(tag >= 8 && (wire <= 2 || wire == 5), "it is damaged: it has a field of no known kind");
  Field field{tag >> 3, wire == 1 ? message.number(8) : wire == 5 ? message.number(4) : read_varint(message)};
  if (wire == 2) field.bytes = message.take(field.value);
  field.encoded = start.first(start.size() - message.rest.size());
  return field;
}

std::optional<DType> dtype_for(int64_t type) {
  const std::optional<StoredType> stored = stored_type(type);
  if (!stored) return std::nullopt;
  if (type == kFloat || type == kDouble) return DType::float32;
  return type == kBool ? DType::boolean : type == kUint8 ? DType::uint8 : stored->half_dtype().value_or(DType::int32);
}

std::string type_name(int64_t type) {
  const std::map<int64_t, const char*> others{{4, "uint16"},  {5, "int16"},      {8, "string"},     {12, "uint32"},
                                              {13, "uint64"}, {14, "complex64"}, {15, "complex128"}};
  if (const std::optional<StoredType> stored = stored_type(type)) return stored->name();
  return others.contains(type) ? others.at(type) : concat("number ", type);
}

StoredTensor TensorProto::stored() const {
  check_format(stored_type(type).has_value(), "\"", name, "\" has the element type ", type_name(type),
               ", which cannot be read");
  return {concat("\"", name, "\""), *stored_type(type), shape, bytes};
}

std::vector<double> TensorProto::numbers() const {
  const StoredTensor own = stored();
  own.check_size();
  std::vector<double> all;
  for (Cursor cursor{bytes}; !cursor.rest.empty();) all.push_back(own.type.value_of(cursor.number(own.type.size)));
  return all;
}

bool looks_like_onnx(Span bytes) {
  // The first field is the format's version. A safetensors file may begin alike, but has a zero among its next bytes.
  const std::string_view text = as_text(bytes);
  return text.size() > 8 && text[0] == 8 && text[1] > 0 && text[1] < 64 && text[2] != 0 &&
         text.substr(4, 5) != std::string_view("\0\0\0\0{", 5);
}

ModelProto parse_model(Span bytes) {
  check_format(looks_like_onnx(bytes), "it is not an ONNX model", likely_content(as_text(bytes)));
  return Parser().model(bytes);
}

bool ModelProto::has_external_data() const {
  return std::ranges::any_of(tensors, [](const auto& tensor) { return !tensor->external.empty(); });
}

StoredFile parse_initializers(std::span<const std::byte> bytes) {
  const ModelProto model = parse_model(bytes);
  StoredFile file{"onnx", {}, model.metadata};
  for (const std::shared_ptr<TensorProto>& tensor : model.graph.initializers) {
    StoredTensor stored = tensor->stored();
    stored.needed_bytes();
    if (tensor->buffer != nullptr) stored.bytes = file.buffers.emplace_back(*tensor->buffer);
    file.tensors.emplace_back(tensor->name, stored);
  }
  return file;
}

Future<> read_external_data(ModelProto& model, std::optional<Folder> folder) {
  std::map<std::string, std::pair<FileReader, int64_t>> files;
  for (const std::shared_ptr<TensorProto>& tensor : model.tensors) {
    if (tensor->external.empty()) continue;
    const std::string path = location_of(*tensor);
    check_format(folder.has_value(), "the data of \"", tensor->name, "\" is in the file ", path,
                 ", so give the model's folder too");
    if (!files.contains(path)) {
      std::optional<FileReader> opened = co_await open_file(*folder, path);
      if (!opened) fail(ErrorKind::io, folder->name, " has no file ", path);
      files[path] = {*opened, 0};
    }
    auto& [file, used] = files.at(path);
    const int64_t offset = offset_of(*tensor), size = static_cast<int64_t>(tensor->stored().needed_bytes());
    // Tensors that overlapped could fill the memory from a small file.
    used += size;
    check_format(offset <= file.size && size <= file.size - offset && used <= 2 * file.size, path,
                 " is too short for \"", tensor->name, "\"");
    tensor->buffer = std::make_shared<Bytes>(co_await file.read_at(offset, size));
    tensor->bytes = *tensor->buffer;
  }
}

}  // namespace everygrad::io::onnx
