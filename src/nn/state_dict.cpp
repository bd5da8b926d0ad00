// StateDict and load_state_dict. Loading validates every entry before it copies any.
#include "everygrad/state_dict.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/module.h"
#include "everygrad/nn/quantize.h"
#include "nn/quantized_state.h"

namespace everygrad {

StateDict::StateDict(std::initializer_list<value_type> entries) {
  for (const auto& [name, tensor] : entries) set(name, tensor);
}

Tensor StateDict::at(std::string_view name) const {
  const auto found = positions_.find(name);
  check(found != positions_.end(), "the state dict has no key \"", name, "\"");
  return entries_[found->second].second;
}

void StateDict::set(std::string_view name, const Tensor& tensor) {
  check(tensor.defined(), "the state dict was given no tensor for \"", name, "\"");
  const auto [place, added] = positions_.emplace(name, entries_.size());
  if (added) {
    entries_.emplace_back(name, tensor);
  } else {
    entries_[place->second].second = tensor;
  }
}

std::vector<Tensor> StateDict::values() const {
  std::vector<Tensor> tensors;
  tensors.reserve(size());
  for (const auto& entry : entries_) tensors.push_back(entry.second);
  return tensors;
}

namespace nn {
namespace {

/// Returns text such as `missing keys: "a", "b" and 7 more`, or an empty string if there are no keys.
std::string list_keys(std::string_view kind, const std::vector<std::string>& keys) {
  constexpr size_t kShown = 8;
  std::string text;
  for (size_t i = 0; i < std::min(keys.size(), kShown); ++i) {
    text += concat(i == 0 ? concat(kind, " keys: ") : ", ", "\"", keys[i], "\"");
  }
  return keys.size() > kShown ? concat(text, " and ", keys.size() - kShown, " more") : text;
}

}  // namespace

IncompatibleKeys load_state_dict(const StateDict& destination, const StateDict& source, const LoadOptions& options) {
  // `rename` is user code. Run it before the Call below, so that its errors are not attributed to load_state_dict.
  std::vector<std::pair<std::string, Tensor>> renamed;
  for (const auto& [key, value] : source) renamed.emplace_back(options.rename ? options.rename(key) : key, value);

  const Call call("load_state_dict");
  const NoGradGuard no_grad;
  IncompatibleKeys keys;
  StateDict values;
  for (const auto& [key, value] : renamed) {
    if (key.empty()) continue;
    if (!destination.contains(key)) {
      keys.unexpected_keys.push_back(key);
      continue;
    }
    const Tensor target = destination.at(key);
    check(!values.contains(key), "rename gave two entries the key \"", key, "\"");
    check(value.shape() == target.shape(), "\"", key, "\" has shape ", value.shape(), " in the state dict, but ",
          target.shape(), " in the module");
    // Take a snapshot, because the source may share storage with a tensor that is about to be overwritten.
    values.set(key, snapshot(value.to(target.device())));
  }

  for (const auto& entry : destination) {
    // As in PyTorch, batch norm's counter may be missing, since older checkpoints lack it.
    if (values.contains(entry.first) || entry.first.ends_with("num_batches_tracked")) continue;
    const auto is_tied = [&](const auto& loaded) { return destination.at(loaded.first).is_same(entry.second); };
    if (std::none_of(values.begin(), values.end(), is_tied)) keys.missing_keys.push_back(entry.first);
  }
  if (options.strict) {
    const std::string missing = list_keys("missing", keys.missing_keys);
    const std::string unexpected = list_keys("unexpected", keys.unexpected_keys);
    check(missing.empty() && unexpected.empty(), missing, missing.empty() || unexpected.empty() ? "" : "; ",
          unexpected);
  }

  // Quantizing may throw, so it comes before the first change.
  for (const auto& [key, target] : destination) {
    if (values.contains(key) && quantized_bits(target) != 0)
      values.set(key, quantized_like(values.at(key), target, key));
  }
  for (const auto& [key, value] : values) {
    const Tensor target = destination.at(key);
    if (quantized_bits(target) != 0) {
      replace_weight(target, value);
    } else {
      target.copy_(value);
    }
  }
  return keys;
}

}  // namespace nn
}  // namespace everygrad
