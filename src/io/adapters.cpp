// PEFT's two files. Its keys begin with the path from its wrapper to the model.
#include "everygrad/io/adapters.h"

#include "io/json.h"
#include "io/named.h"

namespace everygrad::io {
namespace {

constexpr const char *kConfig = "adapter_config.json", *kWeights = "adapter_model.safetensors";
constexpr std::string_view kPrefix = "base_model.model.";

nn::LoRAOptions read_options(const Json& config) {
  check_format(config.at("peft_type") == "LORA", "it is not a LoRA");
  for (const char* variant : {"use_dora", "use_rslora", "lora_bias"}) {
    check_format(!config.value(variant, false), "it has ", variant, ", which cannot be read");
  }
  for (const char* extra : {"rank_pattern", "alpha_pattern", "modules_to_save"}) {
    check_format(!config.contains(extra) || config.at(extra).empty(), "it has ", extra, ", which cannot be read");
  }
  return {config.at("r"), config.at("lora_alpha"), config.value("lora_dropout", 0.0)};
}

}  // namespace

Future<Files> save_adapter(const nn::LoRA& lora, const std::string& base_model) {
  StateDict weights;
  bool is_gpt = true;
  for (const auto& [name, weight] : lora.adapter_state_dict()) {
    weights.set(concat(kPrefix, name), weight);
    is_gpt = is_gpt && name.starts_with("transformer.h.");
  }
  const nn::LoRAOptions& options = lora.options();
  Json config;
  config["peft_type"] = "LORA";
  config["task_type"] = is_gpt ? Json("CAUSAL_LM") : Json();
  config["base_model_name_or_path"] = base_model.empty() ? Json() : Json(base_model);
  config["r"] = options.r;
  config["lora_alpha"] = options.lora_alpha;
  config["lora_dropout"] = options.lora_dropout;
  config["target_modules"] = options.target_modules;
  // Hugging Face's GPT-2 stores the weights of its linear layers transposed.
  config["fan_in_fan_out"] = is_gpt;
  Files files;
  append(files[kConfig], bytes_of(dump(config, 2) + "\n"));
  Future<Bytes> saving = save_safetensors(weights, {{"format", "pt"}});
  files[kWeights] = co_await saving;
  co_return files;
}

Future<Adapter> load_adapter(const Folder& folder) {
  const Folder source = folder;
  const Bytes config = co_await read_needed(source, kConfig);
  const Bytes weights = co_await read_needed(source, kWeights);
  Adapter adapter{named(label_of(source, kConfig), [&] { return read_json("it", as_text(config), read_options); })};
  // The weights name their layers exactly, where the configuration may have a pattern.
  for (const auto& [key, weight] :
       named(label_of(source, kWeights), [&] { return load_safetensors(weights); }).tensors) {
    const std::string name = key.substr(key.starts_with(kPrefix) ? kPrefix.size() : 0);
    adapter.state_dict.set(name, weight);
    if (name.ends_with(".lora_A.weight"))
      adapter.options.target_modules.push_back(name.substr(0, name.rfind(".lora_A")));
  }
  co_return adapter;
}

}  // namespace everygrad::io
