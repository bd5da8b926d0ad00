// The field numbers are those of onnx.proto.
#include "io/onnx/writer.h"

#include <algorithm>
#include <cmath>

#include "io/tensors/stored.h"

namespace everygrad::io::onnx {
namespace {

constexpr int64_t kIrVersion = 8, kOpset = 18;
constexpr uint64_t kLargestFile = INT32_MAX;

void put_varint(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

template <class T>
std::string_view raw(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Returns a TensorProto without its values.
Message tensor_head(const Name& name, int type, const IntList& shape) {
  Message tensor;
  for (const int64_t size : shape) tensor.integer(1, size);
  return tensor.integer(2, type).text(8, name);
}

/// Returns the name of a size that varies, such as "2*batch+1".
std::string spell(const Number& size) {
  constexpr const char* kMonomials[] = {"", "batch", "length", "batch*length", "length*length", "batch*length*length"};
  std::string text;
  for (size_t term = Number::kTerms; term-- > 0;) {
    const double factor = size.terms[term];
    if (factor == 0) continue;
    if (factor > 0 && !text.empty()) text += "+";
    text += term == 0 ? concat(factor) : factor == 1 ? kMonomials[term] : concat(factor, "*", kMonomials[term]);
  }
  return text;
}

}  // namespace

Message& Message::integer(int field, int64_t value) {
  put_varint(bytes, field << 3);
  put_varint(bytes, value);
  return *this;
}

Message& Message::text(int field, std::string_view value) {
  put_varint(bytes, field << 3 | 2);
  put_varint(bytes, value.size());
  bytes += value;
  return *this;
}

Attribute::Attribute(const char* name, int64_t value) { message.text(1, name).integer(20, 2).integer(3, value); }
Attribute::Attribute(const char* name, std::string_view value) { message.text(1, name).integer(20, 3).text(4, value); }

Attribute::Attribute(const char* name, float value) {
  message.text(1, name).integer(20, 1);
  put_varint(message.bytes, 2 << 3 | 5);  // Field 2, with the wire type of 32 bits.
  message.bytes += raw(value);
}

Attribute::Attribute(const char* name, const IntList& values) {
  message.text(1, name).integer(20, 7);
  for (const int64_t value : values) message.integer(8, value);
}

Attribute::Attribute(const char* name, const std::vector<std::string_view>& values) {
  message.text(1, name).integer(20, 8);
  for (const std::string_view value : values) message.text(9, value);
}

void Writer::declare(const Name& name, const Entry& entry, bool is_input) {
  check(!name.empty() && unique(name) == name, "export_onnx: the name \"", name, "\" is empty, or is given twice");
  Message shape;
  for (const Number& size : entry.shape) {
    shape.part(1, size.is_fixed() ? Message().integer(1, std::llround(size.base())) : Message().text(2, spell(size)));
    if (!is_input || size.is_fixed()) continue;
    std::pair<Name, int64_t>& source = sources_[size.terms[1] != 0 ? 0 : 1];
    if (source.first.empty()) source = {name, &size - entry.shape.data()};
  }
  const Message type = Message().integer(1, onnx_number(entry.dtype)).part(2, shape);
  graph_.part(is_input ? 11 : 12, Message().text(1, name).part(2, Message().part(1, type)));
}

Name Writer::unique(const std::string& wanted) {
  Name name = wanted;
  while (taken_.contains(name)) name = concat(wanted, "_", ++taken_[wanted]);
  taken_[name] = 0;
  return name;
}

Name Writer::node(const char* type, const std::vector<Name>& inputs, const std::vector<Attribute>& attributes,
                  int outputs, const Name& name) {
  Message node;
  Name output;
  for (const Name& input : inputs) node.text(1, input);
  for (int i = 0; i < outputs; ++i) {
    output = name.empty() ? unique(type) : name;
    node.text(2, output);
  }
  node.text(3, output).text(4, type);
  for (const Attribute& attribute : attributes) node.part(5, attribute.message);
  graph_.part(1, node);
  return output;
}

Name Writer::constant(const Tensor& tensor, const std::string& wanted_name) {
  Name name = unique(wanted_name.empty() ? "constant" : wanted_name);
  constants_.emplace_back(tensor_head(name, onnx_number(tensor.dtype()), tensor.shape()), tensor);
  return name;
}

Name Writer::literal(int type, const IntList& shape, std::string_view bytes) {
  Name& name = literals_[concat(type, shape, bytes)];
  if (name.empty()) {
    name = unique("literal");
    graph_.part(5, tensor_head(name, type, shape).text(9, bytes));
  }
  return name;
}

Name Writer::monomial(size_t term) {
  Name& name = monomials_[term];
  if (!name.empty()) return name;
  if (term > 2) {
    name = node("Mul", {monomial(term - 2), monomial(2)});
  } else {
    const auto& [input, dim] = sources_[term - 1];
    name = node("Shape", {input}, {{"start", dim}, {"end", dim + 1}});
  }
  return name;
}

Name Writer::integers(const Numbers& numbers) {
  Name sum;
  for (size_t term = 0; term < Number::kTerms; ++term) {
    std::string factors;
    for (const Number& number : numbers) {
      const double factor = number.terms[term];
      check(term == 0 || factor == std::round(factor),
            "export_onnx: a size is no whole multiple of the batch's, or of the length");
      factors += raw(static_cast<int64_t>(std::llround(factor)));
    }
    if (term == 0) {
      sum = literal(kInt64, numbers.size(), factors);
    } else if (factors.find_first_not_of('\0') != factors.npos) {
      Name& next = literals_[concat("varying ", sum, " ", term, factors)];
      if (next.empty())
        next = node("Add", {node("Mul", {monomial(term), literal(kInt64, numbers.size(), factors)}), sum});
      sum = next;
    }
  }
  return sum;
}

Name Writer::scalar(const Number& number, int type) {
  const int real = onnx_number(DType::float32);
  if (!number.is_fixed()) {
    Name sum = scalar(number.base(), type);
    for (size_t term = 1; term < Number::kTerms; ++term) {
      if (number.terms[term] == 0) continue;
      const Name size = node("Squeeze", {monomial(term)});
      sum =
          node("Add", {node("Mul", {type == kInt64 ? size : cast(size, type), scalar(number.terms[term], type)}), sum});
    }
    return sum;
  }
  if (type == real) return literal(type, {}, raw(static_cast<float>(number.base())));
  const int64_t whole =
      std::isnan(number.base()) ? 0 : static_cast<int64_t>(std::clamp<double>(number.base(), INT32_MIN, INT32_MAX));
  // In little-endian order, a narrower integer is a prefix of the int64.
  const size_t width = type == kInt64 ? 8 : type == onnx_number(DType::int32) ? 4 : 1;
  return literal(type, {}, raw(whole).substr(0, width));
}

Future<Bytes> Writer::finish(Metadata metadata) && {
  // Moved out, because this object may be destroyed during the first co_await.
  Message graph = std::move(graph_);
  std::vector<std::pair<Message, Future<Bytes>>> constants;
  uint64_t size = graph.bytes.size();
  for (const auto& [head, tensor] : constants_)
    size += head.bytes.size() + tensor.numel() * element_size(tensor.dtype()) + 16;
  check(size < kLargestFile, "export_onnx: an ONNX file holds less than 2 GiB, and this needs ", format_bytes(size));
  constants.reserve(constants_.size());
  for (const auto& [head, tensor] : constants_) constants.emplace_back(head, tensor.read_bytes());
  graph.bytes.reserve(size + 16);
  for (auto& constant : constants) {
    const Bytes values = co_await constant.second;
    graph.part(5, std::exchange(constant.first, {}).text(9, as_text(values)));
  }
  graph.text(2, "everygrad");

  Message model;
  model.integer(1, kIrVersion).text(2, "everygrad").part(8, Message().text(1, "").integer(2, kOpset));
  for (const auto& [key, value] : metadata) model.part(14, Message().text(1, key).text(2, value));
  put_varint(model.bytes, 7 << 3 | 2);
  put_varint(model.bytes, graph.bytes.size());
  Bytes file;
  file.reserve(model.bytes.size() + graph.bytes.size());
  for (const Message* part : {&model, &graph}) append(file, bytes_of(part->bytes));
  co_return file;
}

}  // namespace everygrad::io::onnx
