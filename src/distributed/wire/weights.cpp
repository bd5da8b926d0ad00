#include "distributed/wire/weights.h"

namespace everygrad::distributed {

void Replica::apply(const Layout& layout, const Packet& weights) {
  const std::vector<size_t> places = layout.places_of(weights.arrays);
  for (size_t i = 0; i < places.size(); ++i) {
    const Array& array = weights.arrays[i];
    check_format(array.dtype == layout.forms[places[i]].dtype, array.describe(), " is not of the model's dtype");
    check_format(!empty() || array.encoding == Encoding::raw, "the first weights are a change");
  }
  check_format(!empty() || places.size() == layout.forms.size(), "the first weights are not whole");
  values_.resize(layout.forms.size());
  for (size_t i = 0; i < places.size(); ++i) {
    const Array& array = weights.arrays[i];
    if (array.encoding == Encoding::raw) {
      values_[places[i]].assign(array.bytes.begin(), array.bytes.end());
    } else {
      add_decoded(array.encoding, array.bytes, 1, floats(values_[places[i]]));
    }
  }
}

void Publisher::publish(const Layout& layout, const StateDict& tensors, Encoding encoding) {
  const bool is_first = replica_.empty();
  change_ = whole_ = nullptr;
  replica_.values_.resize(layout.forms.size());
  PacketWriter writer("", {}, {}, layout.most_bytes());
  for (size_t i = 0; i < layout.forms.size(); ++i) {
    const Form& form = layout.forms[i];
    io::Bytes values = tensors.at(form.name).read_bytes().get();
    io::Bytes& known = replica_.values_[i];
    if (!is_first && values == known) continue;
    if (is_first || encoding == Encoding::raw || i >= layout.parameters) {
      writer.add(form, values);
      known = std::move(values);
      continue;
    }
    add_decoded(Encoding::raw, known, -1, floats(values));
    const std::span<std::byte> encoded = writer.add(form, encoding);
    encode(encoding, floats(values), encoded);
    add_decoded(encoding, encoded, 1, floats(known));
  }
  change_ = writer.finish();
  ++version_;
}

Body Publisher::since(const Layout& layout, int64_t version) {
  if (version + 1 == version_) return change_;
  if (whole_) return whole_;
  PacketWriter writer("", {}, {}, layout.most_bytes());
  for (size_t i = 0; i < layout.forms.size(); ++i) writer.add(layout.forms[i], replica_[i]);
  return whole_ = writer.finish();
}

}  // namespace everygrad::distributed
