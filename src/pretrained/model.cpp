#include "pretrained/architecture.h"

namespace everygrad::pretrained {

// It takes over the architecture's members, so that its keys have no further prefix.
Model::Model(std::shared_ptr<Architecture> architecture, std::string config)
    : architecture_(std::move(architecture)), config_(std::move(config)) {
  for (const auto& [name, child] : architecture_->named_children()) register_module(name, *child);
  for (const auto& [name, tensor, role] : architecture_->members()) {
    if (role == Role::parameter) {
      register_parameter(name, *tensor);
    } else {
      register_buffer(name, *tensor, role == Role::buffer);
    }
  }
}

Tensor Model::forward(const Tensor& input, const ModelInputs& inputs) { return architecture_->forward(input, inputs); }

void Model::gradient_checkpointing_enable(bool enabled) { architecture_->checkpoints_layers = enabled; }

void Model::train(bool mode) {
  Module::train(mode);
  architecture_->train(mode);
}

}  // namespace everygrad::pretrained
