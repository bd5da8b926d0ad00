#include "everygrad/nn/lora.h"

#include <algorithm>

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

}  // namespace

/// One layer's update: scale * B(A(dropout(input))). B starts at zero, so the model's output is unchanged at first.
/// As in PEFT, A and B are float32 whatever the layer's dtype.
class LoRA::Adapter : public Layer {
 public:
  Adapter(std::string layer_name, Linear& adapted, const LoRAOptions& options)
      : name(std::move(layer_name)),
        layer(adapted),
        down_(adapted.weight.size(1), options.r, {.bias = false}),
        up_(options.r, adapted.weight.size(0), {.bias = false}),
        scale_(options.lora_alpha / static_cast<double>(options.r)),
        dropout_(options.lora_dropout) {
    register_module("lora_A", down_);
    register_module("lora_B", up_);
    const NoGradGuard no_grad;
    up_.weight.zero_();
    to(adapted.weight.device());
  }

  Tensor forward(const Tensor& input) override {
    // Under autocast, the products convert their own factors.
    const Tensor converted = get_autocast_dtype() ? input : input.to(down_.weight.dtype());
    // Scaling between the products touches the fewest elements, and fuses into the first product.
    return up_.forward(down_.forward(dropout(converted, dropout_, layer.training())) * scale_);
  }

  /// The layer's weight with the update added. It is not quantized, and is rounded once to the weight's dtype.
  Tensor merged() const {
    const AutocastGuard no_autocast(std::nullopt);
    const Tensor update = matmul(up_.weight.to(DType::float32), down_.weight.to(DType::float32)) * scale_;
    return (layer.weight.to(DType::float32) + update).to(layer.weight.dtype());
  }

  std::string weight_key() const { return concat(name, name.empty() ? "" : ".", "weight"); }

  /// False once the update has been merged or unloaded.
  bool is_attached() const { return layer.adapter_.get() == this; }

  std::string name;
  Linear& layer;

 private:
  Linear down_, up_;
  double scale_, dropout_;
};

LoRA::LoRA(const std::vector<std::string>& names, const std::vector<Linear*>& layers, const LoRAOptions& options)
    : options_(options) {
  adapt(names, layers);
}

LoRA::LoRA(Module& model, const LoRAOptions& options) : options_(options), model_(&model) {
  std::vector<std::string> names;
  std::vector<Linear*> layers;
  for (const auto& [name, module] : model.named_modules()) {
    if (auto* layer = dynamic_cast<Linear*>(module)) {
      names.push_back(name);
      layers.push_back(layer);
    }
  }
  adapt(names, layers);
  register_module("base_model", model);
  model.requires_grad_(false);
  unfreeze_head();
}

void LoRA::unfreeze_head() const {
  for (const Tensor& parameter : head_.values()) parameter.requires_grad_(quantized_bits(parameter) == 0);
}

Tensor LoRA::weight_with_update(const Linear& layer) {
  const NoGradGuard no_grad;
  return layer.adapter_ ? static_cast<const Adapter&>(*layer.adapter_).merged() : layer.weight.detach();
}

void LoRA::adapt(const std::vector<std::string>& names, const std::vector<Linear*>& layers) {
  const Call call("LoRA");
  check(options_.r > 0, "r must be positive: ", options_.r);
  check(options_.lora_dropout >= 0 && options_.lora_dropout <= 1, "lora_dropout must be from 0 to 1");
  check(!layers.empty() && names.size() == layers.size(), "the model has no Linear layer");
  const auto occurs = [&](std::string_view target) {
    return std::ranges::any_of(names, [&](const std::string& name) { return matches_target(target, name); });
  };
  std::vector<std::string>& targets = options_.target_modules;
  if (targets.empty() && occurs(kDefaultTarget)) targets = {kDefaultTarget};
  const bool targets_all = targets.empty();
  for (size_t i = 0; i < layers.size(); ++i) {
    if (targets_all && !layers[i]->is_task_head) targets.push_back(names[i]);
    if (!layers[i]->is_task_head) continue;
    for (const auto& [key, parameter] : layers[i]->named_parameters(names[i])) head_.set(key, parameter);
  }
  check(!targets.empty(), "the model has no Linear layer outside its head");
  for (const std::string& target : targets) {
    check(occurs(target), "no Linear layer is named \"", target, "\"; one is named \"", names[0], "\"");
  }
  for (size_t i = 0; i < layers.size(); ++i) {
    const auto names_layer = [&](const std::string& target) { return matches_target(target, names[i]); };
    if (layers[i]->is_task_head || std::ranges::none_of(targets, names_layer)) continue;
    check(layers[i]->adapter_ == nullptr, "\"", names[i], "\" already has an adapter; merge or unload that first");
    adapters_.push_back(std::make_shared<Adapter>(names[i], *layers[i], options_));
    list_.register_module(concat(adapters_.size() - 1), *adapters_.back());
  }
  for (const auto& adapter : adapters_) adapter->layer.adapter_ = adapter;
  register_module("adapters", list_);
}

StateDict LoRA::adapter_state_dict() const {
  StateDict state;
  for (const auto& adapter : adapters_) {
    for (const auto& [key, weight] : adapter->named_parameters(adapter->name)) state.set(key, weight.detach());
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
  nn::load_state_dict(adapter_state_dict(), source);
}

void LoRA::check_untied(const StateDict& tensors) const {
  for (const auto& adapter : adapters_) {
    if (!adapter->is_attached()) continue;
    std::vector<std::string> keys;
    for (const auto& [key, tensor] : tensors) {
      if (tensor.is_same(adapter->layer.weight)) keys.push_back(key);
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
    for (const auto& adapter : adapters_) modules.emplace_back(adapter->name, &adapter->layer);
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
    const Tensor& weight = adapter->layer.weight;
    if (quantized_bits(weight) != 0) {
      // Quantizing runs at once, so only one layer is unpacked at a time.
      replace_weight(weight, quantized_like(adapter->merged(), weight, adapter->weight_key()));
    } else {
      weight.copy_(adapter->merged());
    }
    // If a later layer throws, this one must not get its update twice.
    adapter->layer.adapter_ = nullptr;
  }
}

void LoRA::unload() {
  for (const auto& adapter : adapters_) {
    if (adapter->is_attached()) adapter->layer.adapter_ = nullptr;
  }
}

}  // namespace everygrad::nn
