#include "distributed/wire/layout.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "nn/numbers.h"

namespace everygrad::distributed {

StateDict travelling(const train::Model& model) {
  StateDict tensors;
  for (const auto& [name, parameter] : model.parameters) {
    if (parameter.requires_grad()) tensors.set(name, parameter);
  }
  for (const auto& [name, buffer] : model.buffers) tensors.set(name, buffer);
  return tensors;
}

Layout::Layout(const train::Model& model) {
  for (const auto& [name, tensor] : travelling(model)) forms.push_back(Form::of(name, tensor));
  parameters = forms.size() - model.buffers.size();
}

Layout::Layout(const Packet& packet) : forms(packet.arrays.begin(), packet.arrays.end()) {
  const int64_t count = nn::count_at(packet.numbers, "parameters");
  check_format(count <= std::ssize(forms), "it names ", count, " parameters among ", forms.size(), " tensors");
  parameters = count;
  std::set<std::string_view> names;
  for (const Form& form : forms) {
    check_format(names.size() >= parameters || form.dtype == DType::float32, form.describe(), " cannot be trained");
    check_format(names.insert(form.name).second, "it has two of ", form.describe());
  }
}

Body Layout::describe(Numbers numbers) const {
  numbers["parameters"] = static_cast<double>(parameters);
  PacketWriter writer("", numbers);
  for (const Form& form : forms) writer.add(form, Encoding::absent);
  return writer.finish();
}

void Layout::check_same(const Layout& theirs) const {
  const auto [own, other] = std::ranges::mismatch(forms, theirs.forms);
  check(own == forms.end() && other == theirs.forms.end(), "the worker's model has ",
        other != theirs.forms.end() ? other->describe() : "nothing", " where the run's has ",
        own != forms.end() ? own->describe() : "nothing");
  check(theirs.parameters == parameters, "the worker's model trains ", theirs.parameters, " tensors, and the run's ",
        parameters);
}

std::vector<size_t> Layout::places_of(const std::vector<Array>& arrays) const {
  std::vector<size_t> places;
  auto next = forms.begin();
  for (const Array& array : arrays) {
    next = std::ranges::find(next, forms.end(), array.name, &Form::name);
    check_format(next != forms.end(), array.describe(), " is not of the model, or is out of order");
    check_format(array.shape == next->shape && array.encoding != Encoding::absent, array.describe(),
                 " does not fit the model's ", next->shape);
    places.push_back(next++ - forms.begin());
  }
  return places;
}

size_t Layout::most_bytes() const {
  constexpr size_t kHead = 1024, kHeadOfEach = 48;
  size_t size = kHead;
  for (const Form& form : forms) size += kHeadOfEach + form.name.size() + 4 * form.count();
  return size;
}

void check_values(const Packet& weights, size_t parameters) {
  for (size_t i = 0; i < weights.arrays.size(); ++i) {
    const Array& array = weights.arrays[i];
    check_format(array.encoding == Encoding::raw, array.describe(), " must travel as it is");
    const double squares = array.dtype == DType::float32 ? squared_norm(Encoding::raw, array.bytes, array.count()) : 0;
    check_format(i < parameters ? std::isfinite(squares) : !std::isnan(squares), array.describe(), " is not finite");
  }
}

}  // namespace everygrad::distributed
