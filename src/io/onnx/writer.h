// An ONNX graph, written as protocol buffers as it is built. Values go by name.
#pragma once

#include <map>

#include "io/onnx/trace.h"

namespace everygrad::io::onnx {

/// The fields of one protocol buffer.
struct Message {
  Message& integer(int field, int64_t value);
  Message& text(int field, std::string_view value);
  Message& part(int field, const Message& message) { return text(field, message.bytes); }

  std::string bytes;
};

struct Attribute {
  Attribute(const char* name, int64_t value);
  Attribute(const char* name, float value);
  Attribute(const char* name, std::string_view value);
  Attribute(const char* name, const IntList& values);

  Message message;
};

using Name = std::string;

/// ONNX's number for the type of its sizes.
inline constexpr int kInt64 = 7;

class Writer {
 public:
  /// Declares an input or an output. The first input with a dimension that varies gives the size of the batch.
  void declare(const Name& name, const Entry& entry, bool is_input);

  /// Adds a node, and gives the name of its last output. Its `name` is made up unless one is given.
  Name node(const char* type, const std::vector<Name>& inputs, const std::vector<Attribute>& attributes = {},
            int outputs = 1, const Name& name = "");
  Name cast(const Name& value, int type) { return node("Cast", {value}, {{"to", int64_t{type}}}); }
  /// An initializer, whose values are read when the graph is finished.
  Name constant(const Tensor& tensor, const std::string& wanted_name);
  /// int64 [N].
  Name integers(const Numbers& numbers);
  /// One number with no dimensions, of ONNX's `type`.
  Name scalar(const Number& number, int type);

  /// The model's file.
  Future<Bytes> finish(Metadata metadata) &&;

 private:
  Name unique(const std::string& wanted);
  Name literal(int type, const IntList& shape, std::string_view bytes);

  Message graph_;
  std::map<Name, int> taken_;
  std::map<std::string, Name> literals_;
  std::vector<std::pair<Message, Tensor>> constants_;
  Name batch_input_, batch_;
  int64_t batch_dim_ = 0;
};

/// Writes the nodes of one step, whose operands are in `entries` and have `names`. Gives the name of its result.
Name write_step(Writer& writer, const Entry& entry, const std::vector<Entry>& entries, const std::vector<Name>& names);

}  // namespace everygrad::io::onnx
