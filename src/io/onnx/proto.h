// Reads the messages of onnx.proto that a graph needs. Texts and weights point into the file's bytes.
#pragma once

#include <map>
#include <memory>

#include "io/tensors/stored.h"

namespace everygrad::io::onnx {

/// One field of a protocol buffer message.
struct Field {
  uint64_t number;
  /// For an integer, or the bits of a float.
  uint64_t value;
  /// For a text, a message or a packed list.
  std::optional<std::span<const std::byte>> bytes;
  /// The whole field, with its tag.
  std::span<const std::byte> encoded;
};

/// Takes the next field from a message. Throws if it is damaged.
Field read_field(Cursor& message);

/// The numbers of the fields that lead to a graph's initializers.
inline constexpr int kModelGraph = 7, kGraphInitializer = 5;

/// ONNX's codes for the element types that have a special meaning here.
enum ElementType : uint8_t {
  kFloat = 1,
  kUint8 = 2,
  kInt8 = 3,
  kInt32 = 6,
  kLong = 7,
  kBool = 9,
  kFloat16 = 10,
  kDouble = 11,
  kBFloat16 = 16
};

/// Returns the dtype that holds an element type, or none if there is none. It is int32 for int8 and int64, and float32
/// for double.
std::optional<DType> dtype_for(int64_t type);
/// Returns a name such as "float8e4m3fn".
std::string type_name(int64_t type);

struct TensorProto {
  std::string_view name;
  int64_t type = 0;
  Shape shape;
  /// Little-endian elements. They are empty until an external tensor has been read.
  std::span<const std::byte> bytes;
  /// Owns the bytes, unless the file does.
  std::shared_ptr<const Bytes> buffer;
  /// For an external tensor: its "location", "offset" and "length".
  std::map<std::string_view, std::string_view> external;

  /// Throws unless `dtype_for` knows its type.
  StoredTensor stored() const;
  /// Returns the elements. An integer is exact up to 2 ^ 53.
  std::vector<double> numbers() const;
};

struct GraphProto;

struct AttributeProto {
  std::string_view name;
  /// Inside a function: the caller's attribute that it stands for.
  std::string_view reference;
  /// Whether it is of a kind that is not read, such as a sparse tensor or a list of graphs.
  bool is_unreadable = false;
  /// One number is a list of one.
  std::vector<int64_t> integers;
  std::vector<double> reals;
  std::vector<std::string_view> texts;
  std::shared_ptr<TensorProto> tensor;
  std::shared_ptr<GraphProto> graph;
};

struct NodeProto {
  std::string_view name, type, domain, overload;
  /// An empty name is an optional value that is left out.
  std::vector<std::string_view> inputs, outputs;
  std::vector<AttributeProto> attributes;
};

struct ValueInfo {
  std::string_view name;
  /// 0 if it is not a tensor, or does not say.
  int64_t type = 0;
  /// -1 stands for any size.
  std::optional<Shape> shape = {};
};

/// The version of each domain's operators. ONNX's own domain is "".
using Opsets = std::map<std::string_view, int64_t>;

struct GraphProto {
  std::vector<NodeProto> nodes;
  std::vector<std::shared_ptr<TensorProto>> initializers;
  std::vector<ValueInfo> inputs, outputs;
};

struct FunctionProto {
  std::string_view name, domain, overload;
  GraphProto body;
  std::vector<AttributeProto> defaults;
  Opsets opsets;
};

struct ModelProto {
  GraphProto graph;
  Opsets opsets;
  std::vector<FunctionProto> functions;
  Metadata metadata;
  /// Every tensor, wherever it is in the file.
  std::vector<std::shared_ptr<TensorProto>> tensors;

  bool has_external_data() const;
};

/// Whether the bytes begin as an ONNX model does.
bool looks_like_onnx(std::span<const std::byte> bytes);
ModelProto parse_model(std::span<const std::byte> bytes);
/// Lists a model's initializers, as those of a file of tensors.
StoredFile parse_initializers(std::span<const std::byte> bytes);
/// Reads the data of the external tensors, which must lie inside `folder`. The model must outlive the future.
Future<> read_external_data(ModelProto& model, std::optional<Folder> folder);

}  // namespace everygrad::io::onnx
