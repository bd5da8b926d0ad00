// Reading a model of any registered family from the files that the Hugging Face hub keeps of it.
#pragma once

#include <memory>

#include "pretrained/family.h"

namespace everygrad::pretrained {

/// The content of config.json.
struct HubModel {
  std::shared_ptr<ModelConfig> config;
  HubDetails details;
};

/// Whether config.json names one of the registered families. The folder must outlive the future.
Future<bool> has_registered_family(const io::Folder& folder);
/// Reads config.json, with the family that its `model_type` names. The folder must outlive the future.
Future<HubModel> read_hub_model(const io::Folder& folder);
/// Reads model.safetensors, under the model's own keys and in its layout, with floats as `dtype`. The folder and the
/// config must outlive the future.
Future<StateDict> read_hub_weights(const io::Folder& folder, const ModelConfig& config, DType dtype = DType::float32);

}  // namespace everygrad::pretrained
