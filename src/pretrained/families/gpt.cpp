// The family of `models::GPT`. On the hub it is transformers' GPT-2.
#include "everygrad/ops.h"
#include "everygrad/pretrained.h"
#include "io/json.h"
#include "io/named.h"
#include "pretrained/hub_model.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr std::string_view kName = "gpt";

/// Hugging Face's GPT-2 stores its linear layers transposed. Older files also hold the causal mask, and lack a prefix.
StateDict with_our_keys(const StateDict& stored) {
  StateDict weights;
  for (const auto& [key, tensor] : stored) {
    if (key.ends_with(".attn.bias") || key.ends_with(".attn.masked_bias")) continue;
    const bool has_prefix = key.starts_with("transformer.") || key.starts_with("lm_head.");
    const std::string name = has_prefix ? key : "transformer." + key;
    const bool is_transposed = name.starts_with("transformer.h.") && tensor.dim() == 2;
    weights.set(name, is_transposed ? tensor.t() : tensor);
  }
  return weights;
}

class GptConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("block_size", options.block_size);
    field("vocab_size", options.vocab_size);
    field("n_layer", options.n_layer);
    field("n_head", options.n_head);
    field("n_embd", options.n_embd);
    field("dropout", options.dropout);
    field("bias", options.bias);
    field("tie_weights", options.tie_weights);
    field("lm_head_bias", options.lm_head_bias);
    field("approximate", options.approximate);
    // A rate that equals `dropout` is left out of the file.
    if (options.attn_pdrop == options.dropout) options.attn_pdrop.reset();
    if (options.embd_pdrop == options.dropout) options.embd_pdrop.reset();
    field("attn_pdrop", options.attn_pdrop);
    field("embd_pdrop", options.embd_pdrop);
  }

  Network build() const override {
    const auto model = std::make_shared<models::GPT>(options);
    Network network = network_of(model);
    network.decoder = model->decoder();
    return network;
  }

  int64_t num_outputs() const override { return options.vocab_size; }
  void set_num_outputs(int64_t count) override { options.vocab_size = count; }
  int64_t context_length() const override { return options.block_size; }
  int64_t num_layers() const override { return options.n_layer; }

  void set_sizes(const ModelSizes& sizes) override {
    options = {.block_size = sizes.input_shape[0],
               .vocab_size = sizes.num_outputs,
               .n_layer = sizes.layers,
               .n_head = sizes.heads,
               .n_embd = sizes.width,
               .dropout = sizes.dropout,
               .bias = false};
  }

  HubDetails read_hub_config(const Json& file) override {
    const std::string activation = file.value("activation_function", "gelu_new");
    const bool is_tanh = activation == "gelu_new" || activation == "gelu_pytorch_tanh";
    options = {.block_size = file.value("n_positions", int64_t{1024}),
               .vocab_size = file.value("vocab_size", int64_t{50257}),
               .n_layer = file.value("n_layer", int64_t{12}),
               .n_head = file.value("n_head", int64_t{12}),
               .n_embd = file.value("n_embd", int64_t{768}),
               .dropout = file.value("resid_pdrop", 0.1),
               .tie_weights = file.value("tie_word_embeddings", true),
               .approximate = is_tanh ? "tanh" : "none",
               .attn_pdrop = file.value("attn_pdrop", 0.1),
               .embd_pdrop = file.value("embd_pdrop", 0.1)};
    check_format(is_tanh || activation == "gelu", "its activation_function is ", activation, ", and not a GELU");
    check_format(file.value("layer_norm_epsilon", 1e-5) == 1e-5 && file.value("scale_attn_weights", true) &&
                     !file.value("scale_attn_by_inverse_layer_idx", false),
                 "it differs from GPT-2 in its layer_norm_epsilon, or in how it scales attention");
    return {};
  }

  Future<StateDict> convert_hub_weights(StateDict weights) const override {
    constexpr const char *kHead = "lm_head.weight", *kEmbedding = "transformer.wte.weight";
    weights = with_our_keys(weights);
    if (options.tie_weights && weights.contains(kHead) && weights.contains(kEmbedding)) {
      Future<bool> comparing = equal(weights.at(kHead), weights.at(kEmbedding));
      const bool are_equal = co_await comparing;
      check_format(are_equal, kHead, " differs from ", kEmbedding,
                   ", which config.json ties it to; set tie_word_embeddings to false there");
    }
    co_return weights;
  }

  std::string transformers_config() const override {
    check(!options.lm_head_bias, "a GPT with an lm_head_bias cannot be saved as a GPT-2");
    return io::dump({{"model_type", "gpt2"},
                     {"n_positions", options.block_size},
                     {"vocab_size", options.vocab_size},
                     {"n_layer", options.n_layer},
                     {"n_head", options.n_head},
                     {"n_embd", options.n_embd},
                     {"resid_pdrop", options.dropout},
                     {"attn_pdrop", options.attn_pdrop.value_or(options.dropout)},
                     {"embd_pdrop", options.embd_pdrop.value_or(options.dropout)},
                     {"tie_word_embeddings", options.tie_weights},
                     {"activation_function", options.approximate == "tanh" ? "gelu_new" : "gelu"},
                     {"bos_token_id", nullptr},
                     {"eos_token_id", nullptr}});
  }

  models::GPTOptions options;
};

}  // namespace

Family gpt_family() {
  return {.name = kName,
          .model_type = "gpt2",
          .title = "a GPT",
          .kind = NetworkKind::decoder,
          .head = "lm_head",
          .lora_targets = {"c_attn"},
          .make_config = make_config<GptConfig>};
}

Future<std::shared_ptr<models::GPT>> gpt2(const io::Folder& folder, std::optional<double> dropout, DType dtype) {
  // The argument may be destroyed during the first co_await.
  const io::Folder source = folder;
  const HubModel hub = co_await read_hub_model(source);
  const Family& family = hub.config->family();
  check_format(family.name == kName, source.name, " is ", family.title, ", and not a GPT-2");
  const StateDict weights = co_await read_hub_weights(source, *hub.config, dtype);
  models::GPTOptions options = static_cast<const GptConfig&>(*hub.config).options;
  if (dropout) {
    options.dropout = *dropout;
    options.attn_pdrop.reset();
    options.embd_pdrop.reset();
  }
  const auto model = std::make_shared<models::GPT>(options);
  model->to(dtype);
  io::named(source.name, [&] { model->load_state_dict(weights); });
  model->eval();
  co_return model;
}

}  // namespace everygrad::pretrained
