// The family of the language models that `pretrained::load` reads, for pipelines.
#pragma once

#include "everygrad/pretrained.h"
#include "pretrained/family.h"

namespace everygrad::pretrained {

bool is_language_model(const Model& model);
/// Returns the hyperparameters of a language model that has been loaded.
std::shared_ptr<ModelConfig> config_of(const Model& model);
Network network_of_language_model(const std::shared_ptr<Model>& model);

}  // namespace everygrad::pretrained
