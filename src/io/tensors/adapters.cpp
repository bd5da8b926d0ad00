// Reads and writes PEFT's two adapter files. PEFT prefixes each key with the path from its wrapper to the model.
#include "everygrad/io/adapters.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/json.h"
#include "io/named.h"

namespace everygrad::io {
namespace {

constexpr const char *kConfig = "adapter_config.json", *kWeights = "adapter_model.safetensors";
constexpr std::string_view kPrefix = "base_model.model.";

/// The fields that `read_options` reads, and those that cannot affect a saved adapter's output. Fields that select
/// layers are included, because the weight names already identify the layers.
constexpr std::string_view kKnownFields[] = {
    "astra_config",      "auto_mapping",    "base_model_name_or_path", "corda_config",
    "eva_config",        "exclude_modules", "fan_in_fan_out",          "inference_mode",
    "init_lora_weights", "layers_pattern",  "layers_to_transform",     "loftq_config",
    "lora_alpha",        "lora_dropout",    "lora_ga_config",          "megatron_core",
    "peft_type",         "peft_version",    "qalora_group_size",       "r",
    "revision",          "runtime_config",  "target_modules",          "task_type",
    "modules_to_save",   "use_rslora"};

/// The values of init_lora_weights, besides true and false, that leave the base model's weights unchanged.
constexpr std::string_view kPlainInitialisations[] = {"eva", "gaussian", "mica", "nora", "orthogonal"};

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

/// Returns true if a field enables a feature. PEFT writes every field, with unused ones empty, false or "none".
bool is_set(const Json& value) { return !value.empty() && value != false && value != "none"; }

nn::LoRAOptions read_options(const Json& config) {
  check_format(config.at("peft_type") == "LORA", "it is not a LoRA");
  for (const auto& [field, value] : config.get_ref<const Json::object_t&>()) {
    check_format(is_among(kKnownFields, field) || !is_set(value), "it sets ", field,
                 ", and only a plain LoRA can be read; run the adapter with PEFT");
  }
  const Json initialisation = config.value("init_lora_weights", Json(true));
  check_format(!initialisation.is_string() || is_among(kPlainInitialisations, initialisation.get<std::string>()),
               "its init_lora_weights is ", dump(initialisation),
               ", so it may fit only a base whose weights PEFT has rewritten; merge it into its base with PEFT, or "
               "save it as a plain LoRA with path_initial_model_for_weight_conversion");
  nn::LoRAOptions options{config.at("r"), config.at("lora_alpha"), config.value("lora_dropout", 0.0)};
  // Rank-stabilized LoRA divides by the root of the rank.
  if (is_set(config.value("use_rslora", Json()))) options.lora_alpha *= std::sqrt(static_cast<double>(options.r));
  return options;
}

}  // namespace

Future<Files> save_adapter(const nn::LoRA& lora, const std::string& base_model) {
  StateDict weights;
  bool is_gpt = true;
  std::set<std::string> whole_modules;
  for (const auto& [name, weight] : lora.adapter_state_dict()) {
    if (name.find(".lora_") == name.npos && !name.starts_with("lora_"))
      whole_modules.insert(name.substr(0, name.rfind('.')));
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
  if (!whole_modules.empty()) config["modules_to_save"] = whole_modules;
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
  // Take the target layers from the weight names, which are exact. The configuration may hold only a pattern.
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
