#include "distributed/wire/weights.h"

namespace everygrad::distributed {

void Replica::apply(const Layout& layout, const Packet& weights) {
  const std::vector<size_t> indices = layout.indices_of(weights.arrays);
  for (size_t i = 0; i < indices.size(); ++i) {
    const Array& array = weights.arrays[i];
    check_format(array.dtype == layout.tensors[indices[i]].dtype, array.describe(), " does not have the model's dtype");
    check_format(!empty() || array.encoding == Encoding::raw, "the first weights must be sent with the raw encoding");
  }
  check_format(!empty() || indices.size() == layout.tensors.size(), "the first weights must include every tensor");
  values_.resize(layout.tensors.size());
  for (size_t i = 0; i < indices.size(); ++i) {
    const Array& array = weights.arrays[i];
    if (array.encoding == Encoding::raw) {
      values_[indices[i]].assign(array.bytes.begin(), array.bytes.end());
    } else {
      add_decoded(array.encoding, array.bytes, 1, floats(values_[indices[i]]));
    }
  }
}

void Publisher::publish(const Layout& layout, const StateDict& tensors, Encoding encoding) {
  const bool is_first = replica_.empty();
  change_ = full_copy_ = nullptr;
  replica_.values_.resize(layout.tensors.size());
  PacketWriter writer("", {}, {}, layout.max_packet_bytes());
  for (size_t i = 0; i < layout.tensors.size(); ++i) {
    const TensorInfo& info = layout.tensors[i];
    io::Bytes values = tensors.at(info.name).read_bytes().get();
    io::Bytes& published = replica_.values_[i];
    if (!is_first && values == published) continue;
    if (is_first || encoding == Encoding::raw || i >= layout.parameters) {
      writer.add(info, values);
      published = std::move(values);
      continue;
    }
    // Send the difference, and update the replica by what the workers will decode.
    add_decoded(Encoding::raw, published, -1, floats(values));
    const std::span<std::byte> encoded = writer.add(info, encoding);
    encode(encoding, floats(values), encoded);
    add_decoded(encoding, encoded, 1, floats(published));
  }
  change_ = writer.finish();
  ++version_;
}

Body Publisher::since(const Layout& layout, int64_t version) {
  if (version + 1 == version_) return change_;
  if (full_copy_) return full_copy_;
  PacketWriter writer("", {}, {}, layout.max_packet_bytes());
  for (size_t i = 0; i < layout.tensors.size(); ++i) writer.add(layout.tensors[i], replica_[i]);
  full_copy_ = writer.finish();
  return full_copy_;
}

}  // namespace everygrad::distributed
