#include "pretrained/pretrained.h"

#include <charconv>

#include "everygrad/ops.h"
#include "io/json_fields.h"
#include "io/named.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr const char *kConfig = "config.json", *kWeights = "model.safetensors";

models::GPTOptions gpt_options(const Json& config) {
  const std::string activation = config.value("activation_function", "gelu_new");
  const bool is_tanh = activation == "gelu_new" || activation == "gelu_pytorch_tanh";
  models::GPTOptions options{.block_size = config.value("n_positions", int64_t{1024}),
                             .vocab_size = config.value("vocab_size", int64_t{50257}),
                             .n_layer = config.value("n_layer", int64_t{12}),
                             .n_head = config.value("n_head", int64_t{12}),
                             .n_embd = config.value("n_embd", int64_t{768}),
                             .dropout = config.value("resid_pdrop", 0.1),
                             .tie_weights = config.value("tie_word_embeddings", true),
                             .approximate = is_tanh ? "tanh" : "none"};
  const auto rate_if_different = [&](const char* name) {
    const double rate = config.value(name, 0.1);
    return rate != options.dropout ? std::optional(rate) : std::nullopt;
  };
  options.attn_pdrop = rate_if_different("attn_pdrop");
  options.embd_pdrop = rate_if_different("embd_pdrop");
  check_format(is_tanh || activation == "gelu", "its activation_function is ", activation, ", and not a GELU");
  check_format(config.value("layer_norm_epsilon", 1e-5) == 1e-5 && config.value("scale_attn_weights", true) &&
                   !config.value("scale_attn_by_inverse_layer_idx", false),
               "it differs from GPT-2 in its layer_norm_epsilon, or in how it scales attention");
  return options;
}

/// timm's label_names: a list, or a dictionary by the classes' numbers. A class that it leaves out keeps its number.
std::vector<std::string> class_names(const Json& names, int64_t count) {
  if (names.empty()) return {};
  if (!names.is_object()) return names.get<std::vector<std::string>>();
  constexpr int64_t kMostClasses = int64_t{1} << 20;
  check_format(count <= kMostClasses, "it has more than ", kMostClasses, " classes");
  std::vector<std::string> classes;
  classes.reserve(std::max<int64_t>(count, 0));
  for (int64_t number = 0; number < count; ++number) classes.push_back(concat(number));
  for (const auto& [key, name] : names.get_ref<const Json::object_t&>()) {
    int64_t number = -1;
    const char* end = std::from_chars(key.data(), key.data() + key.size(), number).ptr;
    check_format(end == key.data() + key.size() && number >= 0 && number < count, "its label_names has the key \"", key,
                 "\", which is not the number of one of its ", count, " classes");
    classes[number] = name.get<std::string>();
  }
  return classes;
}

/// Refuses the arguments of timm's constructor that make another network.
void check_model_arguments(const Json& file) {
  const Json arguments = io::value_or(file, "model_args", Json::object());
  for (const auto& [name, value] : arguments.get_ref<const Json::object_t&>()) {
    check_format(name == "num_classes" || name == "in_chans" || (name.starts_with("drop_") && value == 0) ||
                     (name == "global_pool" && value == "avg"),
                 "its model_args has ", name, ", and only the plain resnet18 can be read");
  }
  const auto pool = io::value_or<std::string>(file, "global_pool", "avg");
  check_format(pool == "avg", "its global_pool is \"", pool, "\", and only \"avg\" can be read");
}

/// An absent field has timm's default.
Config timm_config(const Json& file) {
  check_model_arguments(file);
  // Older files have these fields at the top.
  const Json& data = file.contains("pretrained_cfg") ? file.at("pretrained_cfg") : file;
  const auto size = io::value_or<std::vector<int64_t>>(data, "input_size", {3, 224, 224});
  check_format(size.size() == 3, "its input_size is not the channels, the height and the width");
  const int64_t channels = io::value_or(io::field_of(file, "model_args"), "in_chans", size[0]);
  const int64_t classes = io::value_or(file, "num_classes", io::value_or<int64_t>(data, "num_classes", 1000));

  Config config;
  config.resnet = {.num_classes = classes, .in_channels = channels};
  config.image = {{size[1], size[2]}, channels, io::value_or(data, "crop_pct", 0.875)};
  config.mean = io::value_or<std::vector<double>>(data, "mean", {0.485, 0.456, 0.406});
  config.std = io::value_or<std::vector<double>>(data, "std", {0.229, 0.224, 0.225});
  const Json older_names = io::value_or(data, "label_names", io::field_of(file, "labels"));
  config.classes = class_names(io::value_or(file, "label_names", older_names), classes);
  config.image.interpolation = io::value_or(data, "interpolation", config.image.interpolation);
  // "center" keeps a picture's proportions, and "squash" does not. Both then cut out the middle `crop_pct`.
  const std::string crop_mode = io::value_or(data, "crop_mode", std::string("center"));
  config.image.fit = crop_mode == "squash" ? "stretch" : "crop";
  check_format(config.image.interpolation == "bicubic" || config.image.interpolation == "bilinear",
               "its interpolation is \"", config.image.interpolation,
               R"(", and only "bicubic" and "bilinear" can be read)");
  check_format(crop_mode == "center" || crop_mode == "squash", "its crop_mode is \"", crop_mode,
               R"(", and only "center" and "squash" can be read)");
  return config;
}

Config to_config(const Json& file) {
  const std::string kind = file.value("model_type", file.value("architecture", "unnamed"));
  if (kind == "gpt2") return {.gpt = gpt_options(file)};
  check_format(kind == "resnet18", "it is of a model of the kind \"", kind,
               "\"; only gpt2 and timm's resnet18 can be read");
  return timm_config(file);
}

/// Hugging Face's GPT-2 stores its linear layers transposed, and older files hold the causal mask too.
StateDict as_our_gpt(const StateDict& theirs, const models::GPTOptions& options) {
  check_format(options.n_layer <= std::ssize(theirs), "it has too few tensors for ", options.n_layer, " layers");
  StateDict ours;
  for (const auto& [key, tensor] : theirs) {
    if (key.ends_with(".attn.bias") || key.ends_with(".attn.masked_bias")) continue;
    const std::string name =
        key.starts_with("transformer.") || key.starts_with("lm_head.") ? key : "transformer." + key;
    ours.set(name, name.starts_with("transformer.h.") && tensor.dim() == 2 ? tensor.t() : tensor);
  }
  return ours;
}

}  // namespace

Future<Config> read_config(const io::Folder& folder) {
  const io::Bytes bytes = co_await io::read_needed(folder, kConfig);
  co_return io::named(io::label_of(folder, kConfig),
                      [&] { return io::read_json("it", io::as_text(bytes), to_config); });
}

Future<StateDict> read_weights(const io::Folder& folder, Config config) {
  io::Bytes bytes = co_await io::read_needed(folder, kWeights);
  const StateDict weights = io::named(io::label_of(folder, kWeights), [&] {
    const StateDict stored = io::load_safetensors(std::exchange(bytes, {})).tensors;
    return config.gpt ? as_our_gpt(stored, *config.gpt) : stored;
  });
  constexpr const char *kHead = "lm_head.weight", *kEmbedding = "transformer.wte.weight";
  if (config.gpt && config.gpt->tie_weights && weights.contains(kHead) && weights.contains(kEmbedding)) {
    Future<bool> comparing = equal(weights.at(kHead), weights.at(kEmbedding));
    const bool are_equal = co_await comparing;
    check_format(are_equal, io::label_of(folder, kWeights), ": ", kHead, " differs from ", kEmbedding,
                 ", which config.json ties it to; set tie_word_embeddings to false there");
  }
  co_return weights;
}

Future<std::shared_ptr<models::ResNet18>> resnet18(const io::Folder& folder, std::optional<int64_t> num_classes) {
  // The argument may be gone after the first wait.
  const io::Folder source = folder;
  const Config config = co_await read_config(source);
  check_format(config.resnet.has_value(), source.name, " is a GPT-2, and not a ResNet-18");
  StateDict weights = co_await read_weights(source, config);
  models::ResNet18Options options = *config.resnet;
  options.num_classes = num_classes.value_or(options.num_classes);
  const auto model = std::make_shared<models::ResNet18>(options);
  for (const auto& [name, fresh] : num_classes ? model->fc.named_parameters("fc") : StateDict())
    weights.set(name, fresh);
  io::named(source.name, [&] { model->load_state_dict(weights); });
  model->eval();
  co_return model;
}

Future<std::shared_ptr<models::GPT>> gpt2(const io::Folder& folder, std::optional<double> dropout) {
  const io::Folder source = folder;
  const Config config = co_await read_config(source);
  check_format(config.gpt.has_value(), source.name, " is a ResNet-18, and not a GPT-2");
  const StateDict weights = co_await read_weights(source, config);
  models::GPTOptions options = *config.gpt;
  if (dropout) {
    options.dropout = *dropout;
    options.attn_pdrop.reset();
    options.embd_pdrop.reset();
  }
  const auto model = std::make_shared<models::GPT>(options);
  io::named(source.name, [&] { model->load_state_dict(weights); });
  model->eval();
  co_return model;
}

}  // namespace everygrad::pretrained
