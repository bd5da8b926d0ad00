#include "everygrad/nn/lora.h"

#include <algorithm>
#include <map>
#include <span>

#include "base/check.h"
#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "everygrad/nn/quantize.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "nn/quantized_state.h"

namespace everygrad::nn {
namespace {

/// Whether `target` is the whole of a layer's dotted `name`, or its last components.
bool matches_target(std::string_view target, std::string_view name) {
  return name == target || name.ends_with(concat(".", target));
}

/// Returns the name that PEFT has for a layer, or "" if it has none.
std::string peft_name_of(const Linear& layer, const std::string& name) {
  const auto& [path, renamed] = layer.peft_renaming;
  if (path.empty() || !name.ends_with(path)) return name;
  return renamed.empty() ? "" : name.substr(0, name.size() - path.size()) + renamed;
}

}  // namespace

/// A layer that can be adapted.
struct LoRA::Candidate {
  std::string name;
  Module* layer;
  Tensor* weight;
  /// Where the layer holds its adapter.
  std::shared_ptr<Layer>* slot;
  /// See `peft_name_of`.
  std::string peft_name = name;

  bool is_named(std::string_view target) const {
    return matches_target(target, name) || (!peft_name.empty() && matches_target(target, peft_name));
  }
  bool is_among(const std::vector<std::string>& targets) const {
    return std::ranges::any_of(targets, [&](const std::string& target) { return is_named(target); });
  }
  /// What the keys of its adapter begin with.
  const std::string& saved_name() const { return peft_name.empty() ? name : peft_name; }
};

/// One layer's update: scale * B(A(dropout(input))). B starts at zero, so the model's output is unchanged at first.
/// As in PEFT, A and B are float32 whatever the layer's dtype. For a convolution, A has the layer's kernel, and B is
/// 1x1.
class LoRA::Adapter : public Layer, public Candidate {
 public:
  Adapter(const Candidate& adapted, const LoRAOptions& options)
      : Candidate(adapted),
        scale_(options.lora_alpha / static_cast<double>(options.r)),
        dropout_(options.lora_dropout) {
    if (weight->dim() == 2) {
      down_ = std::make_unique<Linear>(weight->size(1), options.r, LinearOptions{.bias = false});
      up_ = std::make_unique<Linear>(options.r, weight->size(0), LinearOptions{.bias = false});
    } else {
      down_ =
          std::make_unique<Conv2d>(weight->size(1), options.r, weight->shape().slice(2, 4), ConvOptions{.bias = false});
      up_ = std::make_unique<Conv2d>(options.r, weight->size(0), 1, ConvOptions{.bias = false});
    }
    register_module("lora_A", *down_);
    register_module("lora_B", *up_);
    const NoGradGuard no_grad;
    weight_of(*up_).zero_();
    to(weight->device());
  }

  Tensor forward(const Tensor& input) override {
    // Under autocast, the products convert their own factors.
    const Tensor converted = get_autocast_dtype() ? input : input.to(weight_of(*down_).dtype());
    const Tensor dropped = dropout(converted, dropout_, layer->training());
    const Tensor narrow = weight->dim() == 2 ? down_->forward(dropped)
                                             : static_cast<Conv2d*>(layer)->convolve_(dropped, weight_of(*down_), {});
    // Scaling between the products touches the fewest elements, and fuses into the first product.
    return up_->forward(narrow * scale_);
  }

  /// The layer's weight with the update added. It is not quantized, and is rounded once to the weight's dtype.
  Tensor merged() const {
    const AutocastGuard no_autocast(std::nullopt);
    const auto matrix = [](const Layer& half) { return weight_of(half).to(DType::float32).flatten(1); };
    const Tensor update = matmul(matrix(*up_), matrix(*down_)) * scale_;
    return (weight->to(DType::float32) + update.reshape(weight->shape())).to(weight->dtype());
  }

  std::string weight_key() const { return concat(name, name.empty() ? "" : ".", "weight"); }

  /// False once the update has been merged or unloaded.
  bool is_attached() const { return slot->get() == this; }

 private:
  static const Tensor& weight_of(const Layer& half) { return *half.members()[0].tensor; }

  std::unique_ptr<Layer> down_, up_;
  double scale_, dropout_;
};

LoRA::LoRA(const std::vector<std::string>& names, const std::vector<Linear*>& layers, const LoRAOptions& options,
           const std::vector<Conv2d*>& convolutions)
    : options_(options) {
  adapt(names, layers, convolutions);
}

LoRA::LoRA(Module& model, const LoRAOptions& options) : options_(options), model_(&model) {
  std::vector<std::string> names;
  std::vector<Linear*> layers;
  std::vector<Conv2d*> convolutions;
  for (const auto& [name, module] : model.named_modules()) {
    if (auto* layer = dynamic_cast<Linear*>(module)) {
      names.insert(names.begin() + std::ssize(layers), name);
      layers.push_back(layer);
    } else if (auto* convolution = dynamic_cast<Conv2d*>(module)) {
      names.push_back(name);
      convolutions.push_back(convolution);
    }
  }
  adapt(names, layers, convolutions);
  register_module("base_model", model);
  model.requires_grad_(false);
  unfreeze_head();
}

void LoRA::unfreeze_head() const {
  for (const Tensor& parameter : head_.values()) parameter.requires_grad_(quantized_bits(parameter) == 0);
}

Tensor LoRA::with_update(const Module& module, const Tensor& parameter) {
  const Layer* own = nullptr;
  if (const auto* linear = dynamic_cast<const Linear*>(&module)) own = linear->adapter_.get();
  if (const auto* convolution = dynamic_cast<const Convolution*>(&module)) own = convolution->adapter_.get();
  const auto* adapter = static_cast<const Adapter*>(own);
  const NoGradGuard no_grad;
  return adapter != nullptr && adapter->weight->is_same(parameter) ? adapter->merged() : parameter.detach();
}

/// Fills in the default targets, and adds to `linears` the convolutions that a target names.
void LoRA::choose_targets(std::vector<Candidate>& linears, const std::vector<Candidate>& convolutions) {
  const auto occurs = [&](std::string_view target, const std::vector<Candidate>& candidates) {
    return std::ranges::any_of(candidates, [&](const Candidate& own) { return own.is_named(target); });
  };
  const std::vector<Candidate>& usual = linears.empty() ? convolutions : linears;
  check(!usual.empty(), "the model has no Linear layer", head_.empty() ? "" : " outside its head");
  std::vector<std::string>& targets = options_.target_modules;
  if (targets.empty() && occurs(kDefaultTarget, linears)) targets = {kDefaultTarget};
  for (const Candidate& candidate : std::span(usual).first(targets.empty() ? usual.size() : 0)) {
    if (candidate.peft_name == candidate.saved_name()) targets.push_back(candidate.peft_name);
  }
  std::vector<std::string> others;
  for (const std::string& target : targets) {
    if (occurs(target, linears)) continue;
    check(occurs(target, convolutions), "no Linear layer is named \"", target, "\"; one is named \"", usual[0].name,
          "\"");
    others.push_back(target);
  }
  for (const Candidate& convolution : convolutions) {
    if (convolution.is_among(others)) linears.push_back(convolution);
  }
}

void LoRA::adapt(const std::vector<std::string>& names, const std::vector<Linear*>& layers,
                 const std::vector<Conv2d*>& convolutions) {
  const Call call("LoRA");
  check(options_.r > 0, "r must be positive: ", options_.r);
  check(options_.lora_dropout >= 0 && options_.lora_dropout <= 1, "lora_dropout must be from 0 to 1");
  check(names.size() == layers.size() + convolutions.size(), "there must be one name for each layer");
  std::vector<Candidate> candidates, others;
  auto name = names.begin();
  for (Linear* layer : layers) {
    if (layer->is_task_head) {
      for (const auto& [key, parameter] : layer->named_parameters(*name)) head_.set(key, parameter);
    } else {
      candidates.push_back({*name, layer, &layer->weight, &layer->adapter_, peft_name_of(*layer, *name)});
    }
    ++name;
  }
  for (Conv2d* layer : convolutions) {
    if (layer->groups_ == 1) others.push_back({*name, layer, &layer->weight, &layer->adapter_});
    ++name;
  }
  choose_targets(candidates, others);
  for (const Candidate& candidate : candidates) {
    if (!candidate.is_among(options_.target_modules)) continue;
    check(static_cast<HookableLayer*>(candidate.layer)->undo_parametrization.empty(), "\"", candidate.name,
          "\" has a weight norm or a spectral norm; remove that first");
    check(*candidate.slot == nullptr, "\"", candidate.name, "\" already has an adapter; merge or unload that first");
    adapters_.push_back(std::make_shared<Adapter>(candidate, options_));
    list_.register_module(concat(adapters_.size() - 1), *adapters_.back());
  }
  for (const auto& adapter : adapters_) *adapter->slot = adapter;
  // The options are saved for PEFT, where a target may not name a renamed layer.
  if (std::ranges::any_of(adapters_, [](const auto& adapter) { return adapter->saved_name() != adapter->name; })) {
    options_.target_modules.clear();
    for (const auto& adapter : adapters_) options_.target_modules.push_back(adapter->saved_name());
  }
  register_module("adapters", list_);
}

StateDict LoRA::adapter_state_dict() const {
  StateDict state;
  for (const auto& adapter : adapters_) {
    for (const auto& [key, weight] : adapter->named_parameters(adapter->saved_name())) state.set(key, weight.detach());
  }
  for (const auto& [key, parameter] : head_) state.set(key, parameter.detach());
  return state;
}

void LoRA::load_adapter_state_dict(const StateDict& state_dict) {
  // An adapter that was trained with a frozen head leaves it as it is.
  StateDict source = state_dict;
  for (const auto& [key, parameter] : head_) {
    if (!source.contains(key)) source.set(key, parameter);
  }
  // transformers 4 did not rename layers, so an adapter from then has the model's own names.
  std::map<std::string, std::string, std::less<>> saved_names;
  for (const auto& adapter : adapters_) saved_names[adapter->name] = adapter->saved_name();
  const auto rename = [&](const std::string& key) {
    const auto found = saved_names.find(std::string_view(key).substr(0, key.rfind(".lora_")));
    return found != saved_names.end() ? found->second + key.substr(found->first.size()) : key;
  };
  nn::load_state_dict(adapter_state_dict(), source, {.rename = rename});
}

void LoRA::check_untied(const StateDict& tensors) const {
  for (const auto& adapter : adapters_) {
    if (!adapter->is_attached()) continue;
    std::vector<std::string> keys;
    for (const auto& [key, tensor] : tensors) {
      if (tensor.is_same(*adapter->weight)) keys.push_back(key);
    }
    if (keys.size() < 2) continue;
    fail(ErrorKind::invalid_argument, "LoRA: \"", keys[0], "\" and \"", keys[1],
         "\" are tied, so merging the update of \"", adapter->name,
         "\" would change both; keep the adapter unmerged, or first give that layer a copy of its weight");
  }
}

void LoRA::check_untied() const {
  std::vector<std::pair<std::string, Module*>> modules;
  if (model_ != nullptr) {
    modules = model_->named_modules();
  } else {
    for (const auto& adapter : adapters_) modules.emplace_back(adapter->name, adapter->layer);
  }
  StateDict tensors;
  for (const auto& [name, module] : modules) {
    for (const Member& member : module->members()) {
      if (member.tensor->defined()) tensors.set(concat(name, name.empty() ? "" : ".", member.name), *member.tensor);
    }
  }
  check_untied(tensors);
}

StateDict LoRA::merged_weights() const {
  check_untied();
  const NoGradGuard no_grad;
  StateDict weights;
  for (const auto& adapter : adapters_) {
    if (!adapter->is_attached()) continue;
    weights.set(adapter->weight_key(), adapter->merged());
  }
  return weights;
}

void LoRA::merge() {
  check_untied();
  const Call call("merge");
  const NoGradGuard no_grad;
  for (const auto& adapter : adapters_) {
    if (!adapter->is_attached()) continue;
    const Tensor& weight = *adapter->weight;
    if (quantized_bits(weight) != 0) {
      // Quantizing runs at once, so only one layer is unpacked at a time.
      replace_weight(weight, quantized_like(adapter->merged(), weight, adapter->weight_key()));
    } else {
      weight.copy_(adapter->merged());
    }
    // If a later layer throws, this one must not get its update twice.
    *adapter->slot = nullptr;
  }
}

void LoRA::set_enabled(bool enabled) const {
  for (const auto& adapter : adapters_) *adapter->slot = enabled ? adapter : nullptr;
}

void LoRA::unload() {
  for (const auto& adapter : adapters_) {
    if (adapter->is_attached()) *adapter->slot = nullptr;
  }
}

}  // namespace everygrad::nn
