// Builds an ONNX graph, encoding it as protocol buffers along the way. Nodes refer to values by name.
// The encoding is written here because conda-forge does not package protozero.
#pragma once

#include <map>

#include "io/onnx/trace.h"

namespace everygrad::io::onnx {

/// The encoded fields of one protocol buffer message.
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
  Attribute(const char* name, const std::vector<std::string_view>& values);

  Message message;
};

using Name = std::string;

/// ONNX's code for int64, the type of shapes.
inline constexpr int kInt64 = 7;

class Writer {
 public:
  /// Declares an input or an output. The first input that has the batch size provides it, and so with the length.
  void declare(const Name& name, const Entry& entry, bool is_input);

  /// Adds a node, and returns the name of its last output. That name is generated unless `name` is given.
  Name node(const char* type, const std::vector<Name>& inputs, const std::vector<Attribute>& attributes = {},
            int outputs = 1, const Name& name = "");
  Name cast(const Name& value, int type) { return node("Cast", {value}, {{"to", int64_t{type}}}); }
  /// Adds an initializer. Its values are read by `finish`.
  Name constant(const Tensor& tensor, const std::string& wanted_name);
  /// Adds a one-dimensional int64 tensor.
  Name integers(const Numbers& numbers);
  /// Adds a scalar whose type has the ONNX code `type`.
  Name scalar(const Number& number, int type);

  /// Returns the bytes of the model file.
  Future<Bytes> finish(Metadata metadata) &&;

 private:
  Name unique(const std::string& wanted);
  /// Returns an int64 [1] that is what a term of a `Number` multiplies.
  Name monomial(size_t term);
  Name literal(int type, const IntList& shape, std::string_view bytes);

  Message graph_;
  std::map<Name, int> taken_;
  std::map<std::string, Name> literals_;
  std::vector<std::pair<Message, Tensor>> constants_;
  /// The input and the dimension that give the batch size, and those that give the length.
  std::array<std::pair<Name, int64_t>, 2> sources_;
  std::array<Name, Number::kTerms> monomials_;
};

/// Writes the nodes for one traced op, and returns the name of its result. `names` has the ONNX name of each earlier
/// entry in `entries`.
Name write_step(Writer& writer, const Entry& entry, const std::vector<Entry>& entries, const std::vector<Name>& names);

}  // namespace everygrad::io::onnx
