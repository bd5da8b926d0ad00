// GPT-2: learned position embeddings, then pre-norm layers of attention and a two-layer MLP.
#include "base/check.h"
#include "pretrained/decoder.h"

namespace everygrad::pretrained {
namespace {

DecoderSizes read_sizes(const HubConfig& config) {
  const int64_t width = config.size("n_embd", 768), heads = config.head_count("n_head", 12, width);
  return {.vocabulary = config.size("vocab_size", 50257),
          .width = width,
          .layers = config.layer_count("n_layer", 12),
          .heads = heads,
          .key_heads = heads,
          .head_size = width / heads,
          .hidden = config.size("n_inner", 4 * width),
          .context = config.size("n_positions", 1024),
          .norm_eps = config.number("layer_norm_epsilon", 1e-5)};
}

class Layer : public Block {
 public:
  Layer(const HubConfig& config, const DecoderSizes& sizes)
      : s_(sizes),
        activation_(read_activation(config, "activation_function", "gelu_new")),
        attention_dropout_(config.rate("attn_pdrop", 0.1)),
        dropout_(config.rate("resid_pdrop", 0.1)) {}

  /// `x` is [N, T, width].
  Tensor forward(Tensor x, const models::DecoderInput& input, size_t index) {
    std::vector<Tensor> qkv = qkv_.forward(attention_norm_.forward(x)).chunk(3, 2);
    for (Tensor& part : qkv) part = split_heads(part, s_.heads);  // [N, heads, T, head size]
    const Tensor attended =
        causal_attention(qkv[0], qkv[1], qkv[2], input, index, {.dropout_p = if_training(attention_dropout_)});
    x = x + drop(output_.forward(merge_heads(attended)), dropout_);
    return x + drop(down_.forward(activation_(up_.forward(mlp_norm_.forward(x)))), dropout_);
  }

 private:
  const DecoderSizes& s_;
  Activation activation_;
  double attention_dropout_, dropout_;
  nn::LayerNorm& attention_norm_ = layer_norm("ln_1", s_.width, s_.norm_eps);
  nn::Linear& qkv_ = linear("attn.c_attn", s_.width, 3 * s_.width);
  nn::Linear& output_ = linear("attn.c_proj", s_.width, s_.width);
  nn::LayerNorm& mlp_norm_ = layer_norm("ln_2", s_.width, s_.norm_eps);
  nn::Linear& up_ = linear("mlp.c_fc", s_.width, s_.hidden);
  nn::Linear& down_ = linear("mlp.c_proj", s_.hidden, s_.width);
};

class Gpt2 : public Decoder {
 public:
  explicit Gpt2(const HubConfig& config)
      : Decoder(config, "GPT2", "transformer", "wte", read_sizes(config)),
        has_gelu_(config.text("activation_function", "gelu_new").starts_with("gelu")),
        dropout_(config.rate("embd_pdrop", 0.1)),
        layers_(body().add_list<Layer>("h", sizes.layers, config, sizes)) {
    config.require(config.flag("scale_attn_weights", true), "scale_attn_weights");
    config.require(!config.flag("scale_attn_by_inverse_layer_idx", false), "scale_attn_by_inverse_layer_idx");
    if (head != Head::none) class_name = "GPT2LMHeadModel";
    add_output_layer(config.flag("tie_word_embeddings", true), config);
  }

  /// Older checkpoints also hold the causal mask.
  std::string rename(std::string key) const override {
    return key.ends_with(".attn.bias") || key.ends_with(".attn.masked_bias") ? "" : key;
  }

  bool is_stored_transposed(std::string_view key) const override {
    return key.find(".c_") != key.npos && key.ends_with(".weight");
  }

  GgufDetails gguf_details() const override {
    check(has_gelu_, "llama.cpp cannot run a GPT-2 with this activation_function");
    return {"gpt2"};
  }

 private:
  Tensor hidden_states(const models::DecoderInput& input) override {
    check_text(class_name, input.tokens, {}, sizes.context);
    Tensor x = drop(tokens_.look_up(input.tokens) + positions_.forward(input.positions), dropout_);  // [N, T, width]
    for (size_t i = 0; i < layers_.size(); ++i) {
      x = run_layer([=, this](const Tensor& in, const Tensor&) { return layers_[i]->forward(in, input, i); }, x);
    }
    return norm_.forward(x);
  }

  bool has_gelu_;
  double dropout_;
  nn::Embedding& positions_ = body().embedding("wpe", sizes.context, sizes.width);
  std::vector<Layer*> layers_;
  nn::LayerNorm& norm_ = body().layer_norm("ln_f", sizes.width, sizes.norm_eps);
};

}  // namespace

std::shared_ptr<Architecture> make_gpt2(const HubConfig& config) { return std::make_shared<Gpt2>(config); }

}  // namespace everygrad::pretrained
