// Low-rank adapters as Hugging Face's PEFT keeps them.
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/nn/lora.h"

namespace everygrad::io {

/// What makes a LoRA again: the options of its constructor, and its `adapter_state_dict`.
struct Adapter {
  nn::LoRAOptions options;
  StateDict state_dict;
};

/// adapter_config.json and adapter_model.safetensors, for the model that the hub calls `base_model`.
Future<Files> save_adapter(const nn::LoRA& lora, const std::string& base_model = "");
/// Reads those two files.
Future<Adapter> load_adapter(const Folder& folder);

}  // namespace everygrad::io
