// The base class of the networks that `pretrained::load` reads. A family's file derives from it, and builds its layers
// from a `HubConfig` under the names that the checkpoint gives them. A `Model` wraps one for the user.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "everygrad/pretrained.h"
#include "pretrained/family.h"
#include "pretrained/hub_config.h"

namespace everygrad::pretrained {

class Architecture : public nn::Module {
 public:
  /// As `Model::forward`.
  virtual Tensor forward(const Tensor& input, const ModelInputs& inputs) = 0;

  /// Returns the model's key for a checkpoint's key, or "" for a tensor that the model does not use.
  virtual std::string key_of(const std::string& stored) const { return stored; }
  /// Whether a checkpoint may lack this key, whose tensor then keeps its fresh values. That suits a new head.
  virtual bool may_be_missing(const std::string& /*key*/) const { return false; }

  /// See `Model::gradient_checkpointing_enable`.
  bool checkpoints_layers = false;

 protected:
  /// Returns `layer(input)`, as an activation checkpoint if those are on. `layer` runs again in `backward`, so it must
  /// capture its tensors by value.
  Tensor run_layer(const std::function<Tensor(const Tensor&)>& layer, const Tensor& input) const;
};

template <class Class>
std::shared_ptr<Architecture> make_architecture(const HubConfig& config) {
  return std::make_shared<Class>(config);
}

}  // namespace everygrad::pretrained
