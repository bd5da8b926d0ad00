// Low-rank adapters, with the names and the initialisation of Hugging Face's PEFT.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "everygrad/nn/layers.h"

namespace everygrad::nn {

struct LoRAOptions {
  /// The rank of each update.
  int64_t r = 8;
  /// An update is scaled by `lora_alpha / r`.
  double lora_alpha = 8;
  double lora_dropout = 0;
  /// The Linear layers to adapt, by the ends of their names. With none: those named "c_attn" if any, and otherwise all.
  /// A name that no Linear layer has may be that of Conv2d layers, which are also the default in a ResNet.
  std::vector<std::string> target_modules = {};
};

/// Freezes a model, and gives some of its Linear layers a trainable update of low rank, which the model's own
/// `forward` then uses. It holds the updates as "adapters", and the model, which must outlive it, as "base_model".
/// The classification head of a pretrained model is trained whole and saved with the updates, as in PEFT.
class LoRA : public Module {
 public:
  explicit LoRA(Module& model, const LoRAOptions& options = {});
  /// For layers that belong to no C++ module, such as those of a binding's model. It neither holds nor freezes them.
  /// `names` are those of the `layers`, and then of the `convolutions`.
  LoRA(const std::vector<std::string>& names, const std::vector<Linear*>& layers, const LoRAOptions& options = {},
       const std::vector<Conv2d*>& convolutions = {});

  /// The updates' weights, under keys such as "transformer.h.0.attn.c_attn.lora_A.weight".
  StateDict adapter_state_dict() const;
  /// Copies such weights, or throws before it has changed any.
  void load_adapter_state_dict(const StateDict& state_dict);
  /// The weight of each adapted layer with its update added, under its key in the model. None is quantized. It throws
  /// if `merge` would.
  StateDict merged_weights() const;
  /// Adds each update to its layer's weight, and then calls `unload`. It throws if a weight is tied to another. A
  /// quantized weight is quantized again, which rounds a small update away; call `dequantize` first to keep it.
  void merge();
  /// Removes the updates from the model, which stays frozen.
  void unload();

  /// Internal: the options, with the targets that were chosen.
  const LoRAOptions& options() const { return options_; }
  /// Internal: throws if an adapted weight occurs twice in `tensors`, which has what each module of the model holds.
  void check_untied(const StateDict& tensors) const;
  /// Internal: lets the layers of a classification head train, after the model has been frozen.
  void unfreeze_head() const;
  /// Internal: takes the updates out of the model's `forward`, or puts them back.
  void set_enabled(bool enabled) const;
  /// Internal: a `parameter` of `module`, detached, with any update added. It is quantized only if there is no update.
  static Tensor with_update(const Module& module, const Tensor& parameter);

 private:
  /// The documented default of `target_modules`, for any module. A task passes its model family's own targets.
  static constexpr const char* kDefaultTarget = "c_attn";

  class Adapter;
  void check_untied() const;
  struct Candidate;
  void choose_targets(std::vector<Candidate>& linears, const std::vector<Candidate>& convolutions);
  void adapt(const std::vector<std::string>& names, const std::vector<Linear*>& layers,
             const std::vector<Conv2d*>& convolutions);

  LoRAOptions options_;
  Module* model_ = nullptr;
  Module list_;
  std::vector<std::shared_ptr<Adapter>> adapters_;
  StateDict head_;
};

}  // namespace everygrad::nn
