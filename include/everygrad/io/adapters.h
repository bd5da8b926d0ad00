// Saves and loads LoRA adapters in the format of Hugging Face's PEFT.
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/nn/lora.h"

namespace everygrad::io {

/// Everything needed to recreate a LoRA: its constructor options and its `adapter_state_dict`.
struct Adapter {
  nn::LoRAOptions options;
  StateDict state_dict;
};

/// Returns the files adapter_config.json and adapter_model.safetensors. `base_model` is the base model's hub id.
Future<Files> save_adapter(const nn::LoRA& lora, const std::string& base_model = "");
/// Reads adapter_config.json and adapter_model.safetensors from `folder`.
Future<Adapter> load_adapter(const Folder& folder);

}  // namespace everygrad::io
