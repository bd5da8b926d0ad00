// A packet is a name, named numbers, named texts and named tensors, serialized together. docs/protocol.md specifies the
// format.
#pragma once

#include <memory>

#include "distributed/wire/encoding.h"
#include "everygrad/distributed/events.h"
#include "io/tensors/stored.h"

namespace everygrad::distributed {

using io::check_format;

/// A serialized packet. All the connections that send it share one copy.
using Body = std::shared_ptr<const io::Bytes>;

/// The names of the built-in tasks. The first two are used by training rounds; an application may submit only the last
/// three.
inline constexpr std::string_view kGradientTask = "everygrad.gradient", kStepsTask = "everygrad.steps",
                                  kWeightsTask = "everygrad.weights", kTrainTask = "everygrad.train",
                                  kEvaluateTask = "everygrad.evaluate";
/// Rounds of version 2 also use these: measuring the held-out samples, and the later steps of a secure sum.
inline constexpr std::string_view kMeasureTask = "everygrad.measure", kShareTask = "everygrad.share",
                                  kUploadTask = "everygrad.upload", kRevealTask = "everygrad.reveal";

/// A tensor's name, dtype and shape.
struct TensorInfo {
  std::string name;
  DType dtype;
  Shape shape;

  static TensorInfo of(std::string name, const Tensor& tensor) {
    return {std::move(name), tensor.dtype(), tensor.shape()};
  }
  size_t count() const { return shape.product(); }
  /// For error messages, such as `"fc.bias" float32 [10]`.
  std::string describe() const;
  bool operator==(const TensorInfo&) const = default;
};

/// A tensor inside a packet. `bytes` points into the packet's body.
struct Array : TensorInfo {
  Encoding encoding;
  std::span<const std::byte> bytes;

  /// Throws unless the encoding is raw.
  Tensor to_tensor(const Device& device) const;
};

/// A parsed and validated packet.
struct Packet {
  /// Throws ErrorKind::format if the bytes are malformed. Never allocates much more memory than the bytes take.
  explicit Packet(Body bytes);

  Payload to_payload(const Device& device) const;
  /// The number named `key`, or `otherwise` if there is none.
  double number(std::string_view key, double otherwise = 0) const;
  const Body& body() const { return body_; }
  /// The values of the raw tensor named `key`. Throws if there is none of that dtype.
  std::span<const std::byte> values(std::string_view key, DType dtype) const;

  std::string name;
  Numbers numbers;
  io::Metadata text;
  std::vector<Array> arrays;

 private:
  Body body_;
};

class PacketWriter {
 public:
  /// `capacity` is the number of bytes to reserve.
  explicit PacketWriter(std::string_view name, const Numbers& numbers = {}, const io::Metadata& text = {},
                        size_t capacity = 0);

  /// Adds a tensor in the raw encoding.
  void add(const TensorInfo& info, std::span<const std::byte> raw);
  /// Adds a tensor, and returns the space in which the caller must write its encoded values. The span is valid until
  /// the next call.
  std::span<std::byte> add(const TensorInfo& info, Encoding encoding);
  /// Adds a tensor of one dimension, in the raw encoding.
  PacketWriter& add_list(const char* name, DType dtype, std::span<const std::byte> raw);
  Body finish() { return std::make_shared<const io::Bytes>(std::move(bytes_)); }

 private:
  void add_header(const TensorInfo& info, Encoding encoding);

  io::Bytes bytes_;
};

/// Serializes a payload, with its tensors' current values in the raw encoding.
Future<Body> pack(std::string_view name, const Payload& payload);

/// A text is serialized as a four-byte length followed by its bytes.
void append_text(io::Bytes& bytes, std::string_view text);
std::string take_text(io::Cursor& cursor);

}  // namespace everygrad::distributed
