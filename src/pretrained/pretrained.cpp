#include "pretrained/pretrained.h"

#include "everygrad/ops.h"
#include "io/json.h"
#include "io/named.h"
#include "io/tokenizer.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr const char *kConfig = "config.json", *kWeights = "model.safetensors";

models::GPTOptions gpt_options(const Json& config) {
  const std::string activation = config.value("activation_function", "gelu_new");
  const bool is_tanh = activation == "gelu_new" || activation == "gelu_pytorch_tanh";
  const models::GPTOptions options{.block_size = config.value("n_positions", int64_t{1024}),
                                   .vocab_size = config.value("vocab_size", int64_t{50257}),
                                   .n_layer = config.value("n_layer", int64_t{12}),
                                   .n_head = config.value("n_head", int64_t{12}),
                                   .n_embd = config.value("n_embd", int64_t{768}),
                                   .dropout = config.value("resid_pdrop", 0.1),
                                   .tie_weights = config.value("tie_word_embeddings", true),
                                   .approximate = is_tanh ? "tanh" : "none"};
  check_format(is_tanh || activation == "gelu", "its activation_function is ", activation, ", and not a GELU");
  check_format(config.value("layer_norm_epsilon", 1e-5) == 1e-5 && config.value("scale_attn_weights", true) &&
                   !config.value("scale_attn_by_inverse_layer_idx", false),
               "it differs from GPT-2 in its layer_norm_epsilon, or in how it scales attention");
  return options;
}

Config to_config(const Json& file) {
  const std::string kind = file.value("model_type", file.value("architecture", "unnamed"));
  Config config;
  if (kind == "gpt2") {
    config.gpt = gpt_options(file);
    return config;
  }
  check_format(kind == "resnet18", "it is of a model of the kind \"", kind,
               "\"; only gpt2 and timm's resnet18 can be read");
  const Json& seen = file.at("pretrained_cfg");
  const Json& size = seen.at("input_size");
  config.resnet = {.num_classes = file.at("num_classes"), .in_channels = size.at(0)};
  config.image = {
      {size.at(1).get<int64_t>(), size.at(2).get<int64_t>()}, config.resnet->in_channels, seen.value("crop_pct", 1.0)};
  config.mean = seen.at("mean").get<std::vector<double>>();
  config.std = seen.at("std").get<std::vector<double>>();
  config.classes = file.value("label_names", std::vector<std::string>());
  return config;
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
  co_return io::named(io::label_of(folder, kWeights), [&] {
    const StateDict weights = io::load_safetensors(std::exchange(bytes, {})).tensors;
    return config.gpt ? as_our_gpt(weights, *config.gpt) : weights;
  });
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
  options.dropout = dropout.value_or(options.dropout);
  const auto model = std::make_shared<models::GPT>(options);
  io::named(source.name, [&] { model->load_state_dict(weights); });
  model->eval();
  co_return model;
}

Future<io::Tokenizer> tokenizer(const io::Folder& folder) {
  const io::Folder source = folder;
  const std::string name = "tokenizer.json";
  const std::optional<io::Bytes> whole = co_await source.read(name);
  if (whole) co_return io::named(io::label_of(source, name), [&] { return io::load_tokenizer(*whole); });
  const io::Bytes vocabulary = co_await io::read_needed(source, "vocab.json");
  const io::Bytes merges = co_await io::read_needed(source, "merges.txt");
  co_return io::named(source.name,
                      [&] { return io::tokenizer_from_parts(io::as_text(vocabulary), io::as_text(merges)); });
}

}  // namespace everygrad::pretrained
