#include "distributed/wire/layout.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/dtype.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

StateDict synced_tensors(const train::Model& model) {
  StateDict tensors;
  for (const auto& [name, parameter] : model.parameters) {
    if (parameter.requires_grad()) tensors.set(name, parameter);
  }
  for (const auto& [name, buffer] : model.buffers) tensors.set(name, buffer);
  return tensors;
}

Layout::Layout(const train::Model& model) {
  for (const auto& [name, tensor] : synced_tensors(model)) {
    check(!is_half(tensor.dtype()), "\"", name, "\" is ", tensor.dtype(),
          ", and a distributed run needs its trained parameters and its buffers in float32; the step may use autocast");
    tensors.push_back(TensorInfo::of(name, tensor));
  }
  parameters = tensors.size() - model.buffers.size();
}

Layout::Layout(const Packet& packet) : tensors(packet.arrays.begin(), packet.arrays.end()) {
  const int64_t count = nn::count_at(packet.numbers, "parameters");
  check_format(count <= std::ssize(tensors), "the layout claims ", count, " parameters among ", tensors.size(),
               " tensors");
  parameters = count;
  std::set<std::string_view> names;
  for (const TensorInfo& info : tensors) {
    const bool is_parameter = names.size() < parameters;
    check_format(!is_parameter || info.dtype == DType::float32, info.describe(), " cannot be trained");
    check_format(names.insert(info.name).second, "the layout lists ", info.describe(), " twice");
  }
}

Body Layout::describe(Numbers numbers) const {
  numbers["parameters"] = static_cast<double>(parameters);
  PacketWriter writer("", numbers);
  for (const TensorInfo& info : tensors) writer.add(info, Encoding::absent);
  return writer.finish();
}

void Layout::check_same(const Layout& theirs) const {
  const auto [own, other] = std::ranges::mismatch(tensors, theirs.tensors);
  check(own == tensors.end() && other == theirs.tensors.end(), "the worker's model has ",
        other != theirs.tensors.end() ? other->describe() : "nothing", " where the run's has ",
        own != tensors.end() ? own->describe() : "nothing");
  check(theirs.parameters == parameters, "the worker's model trains ", theirs.parameters, " tensors, and the run's ",
        parameters);
}

std::vector<size_t> Layout::indices_of(const std::vector<Array>& arrays) const {
  std::vector<size_t> indices;
  auto next = tensors.begin();
  for (const Array& array : arrays) {
    next = std::ranges::find(next, tensors.end(), array.name, &TensorInfo::name);
    check_format(next != tensors.end(), array.describe(), " is not in the model, or is out of order");
    check_format(array.shape == next->shape && array.encoding != Encoding::absent, array.describe(),
                 " does not fit the model's ", next->shape);
    indices.push_back(next - tensors.begin());
    ++next;
  }
  return indices;
}

size_t Layout::max_packet_bytes() const {
  constexpr size_t kPacketHeader = 1024, kTensorHeader = 48;
  size_t size = kPacketHeader;
  for (const TensorInfo& info : tensors) size += kTensorHeader + info.name.size() + 4 * info.count();
  return size;
}

void check_values(const Packet& weights, size_t parameters) {
  for (size_t i = 0; i < weights.arrays.size(); ++i) {
    const Array& array = weights.arrays[i];
    check_format(array.encoding == Encoding::raw, array.describe(), " must be sent with the raw encoding");
    const double squares = array.dtype == DType::float32 ? squared_norm(Encoding::raw, array.bytes, array.count()) : 0;
    check_format(i < parameters ? std::isfinite(squares) : !std::isnan(squares), array.describe(), " is not finite");
  }
}

}  // namespace everygrad::distributed
