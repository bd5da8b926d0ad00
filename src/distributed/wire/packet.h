// A packet is a name, numbers, texts and tensors in one run of bytes. docs/protocol.md describes it.
#pragma once

#include <memory>

#include "distributed/wire/encoding.h"
#include "everygrad/distributed/events.h"
#include "io/tensors/stored.h"

namespace everygrad::distributed {

using io::check_format;

/// A packet's bytes, which every connection that sends it shares.
using Body = std::shared_ptr<const io::Bytes>;

/// The names of the tasks that every worker knows. Only the last three may be submitted.
inline constexpr std::string_view kGradientTask = "everygrad.gradient", kStepsTask = "everygrad.steps",
                                  kWeightsTask = "everygrad.weights", kTrainTask = "everygrad.train",
                                  kEvaluateTask = "everygrad.evaluate";

/// What a tensor is, without its values.
struct Form {
  std::string name;
  DType dtype;
  Shape shape;

  static Form of(std::string name, const Tensor& tensor) { return {std::move(name), tensor.dtype(), tensor.shape()}; }
  size_t count() const { return shape.product(); }
  /// Such as `"fc.bias" float32 [10]`.
  std::string describe() const;
  bool operator==(const Form&) const = default;
};

/// A tensor inside a packet.
struct Array : Form {
  Encoding encoding;
  std::span<const std::byte> bytes;

  /// Throws unless it is raw.
  Tensor to_tensor(const Device& device) const;
};

/// A packet that has been checked.
struct Packet {
  /// Throws a format Error, and never allocates much more than the bytes take.
  explicit Packet(Body bytes);

  Payload to_payload(const Device& device) const;
  /// The number of that name, or `otherwise`.
  double number(std::string_view key, double otherwise = 0) const;

  std::string name;
  Numbers numbers;
  io::Metadata text;
  std::vector<Array> arrays;

 private:
  Body body_;
};

class PacketWriter {
 public:
  /// `room` is about as many bytes as its tensors will take.
  explicit PacketWriter(std::string_view name, const Numbers& numbers = {}, const io::Metadata& text = {},
                        size_t room = 0);

  void add(const Form& form, std::span<const std::byte> raw);
  /// Gives the room for its values, which lasts until the next call.
  std::span<std::byte> add(const Form& form, Encoding encoding);
  Body finish() { return std::make_shared<const io::Bytes>(std::move(bytes_)); }

 private:
  void add_head(const Form& form, Encoding encoding);

  io::Bytes bytes_;
};

/// A packet of raw tensors, with the values that they have now.
Future<Body> pack(std::string_view name, const Payload& payload);

/// A length in four bytes, and then the text.
void append_text(io::Bytes& bytes, std::string_view text);
std::string take_text(io::Cursor& cursor);

}  // namespace everygrad::distributed
