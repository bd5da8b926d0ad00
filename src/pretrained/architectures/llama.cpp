// Llama, and three families that differ from it in a few details:
//
//   Mistral   every layer sees only a window of the text
//   Qwen2     the query, key and value have biases, and the later layers may have a window
//   Qwen3     each head of the query and key is normalized, and the windows are Qwen2's
#include "base/check.h"
#include "pretrained/decoder.h"
#include "pretrained/rope.h"

namespace everygrad::pretrained {
namespace {

struct Config {
  explicit Config(const HubConfig& config)
      : type(config.text("model_type", "")),
        sizes(read_decoder_sizes(config, default_sizes())),
        activation(read_activation(config, "hidden_act", "silu")),
        attention_dropout(config.rate("attention_dropout", 0)),
        attention_bias((type == "llama" || type == "qwen3") && config.flag("attention_bias", false)),
        mlp_bias(type == "llama" && config.flag("mlp_bias", false)),
        windows(sizes.layers) {
    const bool is_qwen = type.starts_with("qwen");
    const bool has_window = type == "mistral" || (is_qwen && config.flag("use_sliding_window", false));
    if (!has_window || !config.optional_integer("sliding_window", 4096)) return;
    const int64_t first = is_qwen ? config.integer("max_window_layers", 28) : 0;
    const std::vector<bool> windowed =
        read_windowed_layers(config, sizes.layers, [&](int64_t i) { return i >= first; });
    for (int64_t i = 0; i < sizes.layers; ++i) windows[i] = windowed[i] ? config.size("sliding_window", 4096) : 0;
  }

  DecoderSizes default_sizes() const {
    if (type == "llama") return {32000, 4096, 32, 32, 0, 0, 11008, 2048, 1e-6};
    if (type == "mistral") return {32000, 4096, 32, 32, 8, 0, 14336, 131072, 1e-6};
    return {151936, 4096, 32, 32, 32, type == "qwen3" ? 128 : 0, 22016, 32768, 1e-6};
  }

  const char* class_stem() const {
    return type == "llama" ? "Llama" : type == "mistral" ? "Mistral" : type == "qwen2" ? "Qwen2" : "Qwen3";
  }

  std::string type;
  DecoderSizes sizes;
  Activation activation;
  double attention_dropout;
  bool attention_bias, mlp_bias;
  /// How many tokens each layer sees, or 0 for all.
  std::vector<int64_t> windows;
};

class Layer : public Block {
 public:
  explicit Layer(const Config& config) : c_(config) {
    if (c_.type != "qwen3") return;
    query_norm_ = &rms_norm("self_attn.q_norm", s_.head_size, s_.norm_eps);
    key_norm_ = &rms_norm("self_attn.k_norm", s_.head_size, s_.norm_eps);
  }

  /// `x` is [N, T, width].
  Tensor forward(Tensor x, const models::DecoderInput& input, const Rotation& rotate, size_t index) {
    x = x + attention(attention_norm_.forward(x), input, rotate, index);
    const Tensor normed = mlp_norm_.forward(x);
    return x + down_.forward(c_.activation(gate_.forward(normed)) * up_.forward(normed));
  }

 private:
  Tensor attention(const Tensor& x, const models::DecoderInput& input, const Rotation& rotate, size_t index) {
    Tensor query = split_heads(query_.forward(x), s_.heads);  // [N, heads, T, head size]
    Tensor key = split_heads(key_.forward(x), s_.key_heads);  // [N, key heads, T, head size]
    const Tensor value = split_heads(value_.forward(x), s_.key_heads);
    if (query_norm_ != nullptr) {
      query = query_norm_->forward(query).to(value.dtype());
      key = key_norm_->forward(key).to(value.dtype());
    }
    const models::CausalOptions options{.window = c_.windows[index], .dropout_p = if_training(c_.attention_dropout)};
    return output_.forward(merge_heads(causal_attention(rotate(query), rotate(key), value, input, index, options)));
  }

  const Config& c_;
  const DecoderSizes& s_ = c_.sizes;
  const bool qkv_bias_ = c_.attention_bias || c_.type == "qwen2";
  nn::Linear& query_ = linear("self_attn.q_proj", s_.width, s_.heads* s_.head_size, qkv_bias_);
  nn::Linear& key_ = linear("self_attn.k_proj", s_.width, s_.key_heads* s_.head_size, qkv_bias_);
  nn::Linear& value_ = linear("self_attn.v_proj", s_.width, s_.key_heads* s_.head_size, qkv_bias_);
  nn::Linear& output_ = linear("self_attn.o_proj", s_.heads* s_.head_size, s_.width, c_.attention_bias);
  nn::Linear& gate_ = linear("mlp.gate_proj", s_.width, s_.hidden, c_.mlp_bias);
  nn::Linear& up_ = linear("mlp.up_proj", s_.width, s_.hidden, c_.mlp_bias);
  nn::Linear& down_ = linear("mlp.down_proj", s_.hidden, s_.width, c_.mlp_bias);
  nn::RMSNorm& attention_norm_ = rms_norm("input_layernorm", s_.width, s_.norm_eps);
  nn::RMSNorm& mlp_norm_ = rms_norm("post_attention_layernorm", s_.width, s_.norm_eps);
  nn::RMSNorm *query_norm_ = nullptr, *key_norm_ = nullptr;
};

class Llama : public Decoder {
 public:
  Llama(const HubConfig& config, Config own)
      : Decoder(config, own.class_stem(), "model", "embed_tokens", own.sizes),
        c_(std::move(own)),
        rope_(config, sizes.head_size),
        padding_(config.optional_integer("pad_token_id", {})) {
    add_output_layer(config.flag("tie_word_embeddings", false), config);
  }

  GgufDetails gguf_details() const override {
    const bool is_qwen = c_.type.starts_with("qwen");
    GgufDetails details{.name = is_qwen ? c_.type : "llama",
                        .settings = {{"rope.freq_base", rope_.theta}},
                        .interleaves_rotary_pairs = !is_qwen};
    if (rope_.divisors.back() != 1) details.rope_divisors = rope_.divisors;
    check(!is_qwen || (details.rope_divisors.empty() && !c_.attention_bias),
          "llama.cpp cannot run a Qwen with this rope_scaling or attention_bias");
    check(c_.activation == activation_named("silu"), "llama.cpp cannot run a model with this hidden_act");
    // llama.cpp has no window for these families.
    for (const int64_t window : c_.windows)
      details.max_context = std::min(details.max_context, window > 0 ? window : INT32_MAX);
    return details;
  }

 private:
  Tensor hidden_states(const models::DecoderInput& input) override {
    const Rotation rotation = rope_.at(input.positions);
    Tensor x = tokens_.look_up(input.tokens, padding_);  // [N, T, width]
    for (size_t i = 0; i < layers_.size(); ++i) {
      x = run_layer([=, this](const Tensor& in, const Tensor&) { return layers_[i]->forward(in, input, rotation, i); },
                    x);
    }
    return norm_.forward(x);
  }

  Config c_;
  Rope rope_;
  std::optional<int64_t> padding_;
  std::vector<Layer*> layers_ = body().add_list<Layer>("layers", sizes.layers, c_);
  nn::RMSNorm& norm_ = body().rms_norm("norm", sizes.width, sizes.norm_eps);
};

}  // namespace

std::shared_ptr<Architecture> make_llama(const HubConfig& config) {
  return std::make_shared<Llama>(config, Config(config));
}

}  // namespace everygrad::pretrained
