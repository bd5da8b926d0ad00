// Gemma 3's text model. It is like Llama, with a norm after each sublayer as well as before it. Most layers see only a
// window of the text, and have rotary frequencies of their own.
#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "pretrained/decoder.h"
#include "pretrained/rope.h"

namespace everygrad::pretrained {
namespace {

constexpr int64_t kDefaultPattern = 6;

struct Config {
  explicit Config(const HubConfig& config)
      : sizes(read_decoder_sizes(config, {262208, 2304, 26, 8, 4, 256, 9216, 131072, 1e-6})),
        activation(read_activation(config, "hidden_activation", "gelu_pytorch_tanh")),
        attention_dropout(config.rate("attention_dropout", 0)),
        attention_bias(config.flag("attention_bias", false)),
        score_divisor(config.size("query_pre_attn_scalar", 256)),
        window(config.size("sliding_window", 4096)),
        is_windowed(read_windowed_layers(config, sizes.layers, [&](int64_t i) {
          return (i + 1) % config.size("sliding_window_pattern", kDefaultPattern) != 0;
        })) {
    config.require(!config.has("attn_logit_softcapping"), "attn_logit_softcapping");
    config.require(!config.flag("use_bidirectional_attention", false), "use_bidirectional_attention");
  }

  DecoderSizes sizes;
  Activation activation;
  double attention_dropout;
  bool attention_bias;
  /// The attention scores are divided by the root of this.
  int64_t score_divisor;
  int64_t window;
  std::vector<bool> is_windowed;
};

/// An RMS norm that multiplies by 1 + weight, in float32.
class Norm : public Block {
 public:
  Norm(int64_t width, double eps) : weight_(parameter("weight", width)), eps_(eps) {}

  Tensor forward(const Tensor& x) const {
    return everygrad::rms_norm(x.to(DType::float32), x.size(-1), 1 + weight_.to(DType::float32), eps_).to(x.dtype());
  }

 private:
  Tensor& weight_;
  double eps_;
};

class Layer : public Block {
 public:
  explicit Layer(const Config& config) : c_(config) {}

  /// `x` is [N, T, width].
  Tensor forward(Tensor x, const models::DecoderInput& input, const Rotation& rotate, size_t index) {
    x = x + after_attention_.forward(attention(before_attention_.forward(x), input, rotate, index));
    const Tensor normed = before_mlp_.forward(x);
    return x + after_mlp_.forward(down_.forward(c_.activation(gate_.forward(normed)) * up_.forward(normed)));
  }

 private:
  Tensor attention(const Tensor& x, const models::DecoderInput& input, const Rotation& rotate, size_t index) {
    const Tensor query = query_norm_.forward(split_heads(query_.forward(x), s_.heads));  // [N, heads, T, head size]
    const Tensor key = key_norm_.forward(split_heads(key_.forward(x), s_.key_heads));
    const Tensor value = split_heads(value_.forward(x), s_.key_heads);
    const models::CausalOptions options{.window = c_.is_windowed[index] ? c_.window : 0,
                                        .dropout_p = if_training(c_.attention_dropout),
                                        .scale = 1 / std::sqrt(static_cast<double>(c_.score_divisor))};
    return output_.forward(merge_heads(causal_attention(rotate(query), rotate(key), value, input, index, options)));
  }

  const Config& c_;
  const DecoderSizes& s_ = c_.sizes;
  nn::Linear& query_ = linear("self_attn.q_proj", s_.width, s_.heads* s_.head_size, c_.attention_bias);
  nn::Linear& key_ = linear("self_attn.k_proj", s_.width, s_.key_heads* s_.head_size, c_.attention_bias);
  nn::Linear& value_ = linear("self_attn.v_proj", s_.width, s_.key_heads* s_.head_size, c_.attention_bias);
  nn::Linear& output_ = linear("self_attn.o_proj", s_.heads* s_.head_size, s_.width, c_.attention_bias);
  Norm& query_norm_ = add<Norm>("self_attn.q_norm", s_.head_size, s_.norm_eps);
  Norm& key_norm_ = add<Norm>("self_attn.k_norm", s_.head_size, s_.norm_eps);
  nn::Linear& gate_ = linear("mlp.gate_proj", s_.width, s_.hidden, false);
  nn::Linear& up_ = linear("mlp.up_proj", s_.width, s_.hidden, false);
  nn::Linear& down_ = linear("mlp.down_proj", s_.hidden, s_.width, false);
  Norm& before_attention_ = add<Norm>("input_layernorm", s_.width, s_.norm_eps);
  Norm& after_attention_ = add<Norm>("post_attention_layernorm", s_.width, s_.norm_eps);
  Norm& before_mlp_ = add<Norm>("pre_feedforward_layernorm", s_.width, s_.norm_eps);
  Norm& after_mlp_ = add<Norm>("post_feedforward_layernorm", s_.width, s_.norm_eps);
};

class Gemma3 : public Decoder {
 public:
  Gemma3(const HubConfig& config, Config own)
      : Decoder(config, "Gemma3", "model", "embed_tokens", own.sizes),
        c_(std::move(own)),
        global_rope_(config, sizes.head_size, {.default_theta = 1e6}),
        local_rope_(config, sizes.head_size,
                    {.layer_type = "sliding_attention", .theta = "rope_local_base_freq", .has_scaling = false}),
        padding_(config.optional_integer("pad_token_id", 0)) {
    if (head == Head::none) class_name = "Gemma3TextModel";
    logit_cap_ = config.number("final_logit_softcapping", 0);
    add_output_layer(config.flag("tie_word_embeddings", true), config);
  }

  /// A multimodal checkpoint nests the text model, beside a vision tower.
  std::string rename(std::string key) const override {
    constexpr std::string_view kNested = "language_model.";
    if (key.find("vision_tower.") != key.npos || key.find("multi_modal_projector.") != key.npos) return "";
    const size_t at = key.find(kNested);
    return at == key.npos ? key : key.erase(at, kNested.size());
  }

  GgufDetails gguf_details() const override {
    // llama.cpp takes the scale from the head size, except in the largest model, and knows only a regular pattern.
    const int64_t pattern = std::ranges::find(c_.is_windowed, false) - c_.is_windowed.begin() + 1;
    bool is_usual = c_.score_divisor == (sizes.layers == 62 ? sizes.width / sizes.heads : sizes.head_size) &&
                    !c_.attention_bias && c_.activation == activation_named("gelu_new") &&
                    local_rope_.divisors.back() == 1 && global_rope_.divisors.front() == global_rope_.divisors.back();
    for (int64_t i = 0; i < sizes.layers; ++i) is_usual = is_usual && c_.is_windowed[i] == ((i + 1) % pattern != 0);
    check(is_usual,
          "llama.cpp cannot run a Gemma 3 with this query_pre_attn_scalar, attention_bias, hidden_activation, "
          "rope_scaling or layer_types");
    return {.name = "gemma3",
            .settings = {{"rope.freq_base", global_rope_.theta},
                         {"rope.freq_base_swa", local_rope_.theta},
                         {"rope.scaling.type", "linear"},
                         {"rope.scaling.factor", double{global_rope_.divisors.back()}},
                         {"attention.sliding_window", c_.window},
                         {"attention.sliding_window_pattern", pattern},
                         {"final_logit_softcapping", logit_cap_}},
            .has_norms_after_sublayers = true,
            .norm_offset = 1};
  }

 private:
  Tensor hidden_states(const models::DecoderInput& input) override {
    const Rotation global = global_rope_.at(input.positions), local = local_rope_.at(input.positions);
    Tensor x = tokens_.look_up(input.tokens, padding_);  // [N, T, width]
    // The factor is rounded to the weights' dtype, as it was in training.
    x = x * x.new_full({}, std::sqrt(static_cast<double>(sizes.width)));
    for (size_t i = 0; i < layers_.size(); ++i) {
      const Rotation& rotation = c_.is_windowed[i] ? local : global;
      x = run_layer([=, this](const Tensor& in, const Tensor&) { return layers_[i]->forward(in, input, rotation, i); },
                    x);
    }
    return norm_.forward(x);
  }

  Config c_;
  Rope global_rope_, local_rope_;
  std::optional<int64_t> padding_;
  std::vector<Layer*> layers_ = body().add_list<Layer>("layers", sizes.layers, c_);
  Norm& norm_ = body().add<Norm>("norm", sizes.width, sizes.norm_eps);
};

}  // namespace

std::shared_ptr<Architecture> make_gemma3(const HubConfig& config) {
  return std::make_shared<Gemma3>(config, Config(config));
}

}  // namespace everygrad::pretrained
