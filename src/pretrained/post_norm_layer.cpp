#include "pretrained/post_norm_layer.h"

#include "everygrad/operators.h"

namespace everygrad::pretrained {

EncoderConfig read_encoder_config(const HubConfig& config, double default_dropout, double default_eps) {
  const int64_t width = config.size("hidden_size", 768);
  return {.width = width,
          .layers = config.layer_count("num_hidden_layers", 12),
          .heads = config.head_count("num_attention_heads", 12, width),
          .hidden = config.size("intermediate_size", 3072),
          .norm_eps = config.number("layer_norm_eps", default_eps),
          .activation = read_activation(config, "hidden_act", "gelu"),
          .dropout = config.rate("hidden_dropout_prob", default_dropout),
          .attention_dropout = config.rate("attention_probs_dropout_prob", default_dropout)};
}

PostNormLayer::PostNormLayer(const EncoderConfig& config, const Names& names, double output_dropout)
    : c_(config),
      output_dropout_(output_dropout),
      query_(linear(names.query, c_.width, c_.width)),
      key_(linear(names.key, c_.width, c_.width)),
      value_(linear(names.value, c_.width, c_.width)),
      output_(linear(names.output, c_.width, c_.width)),
      attention_norm_(layer_norm(names.attention_norm, c_.width, c_.norm_eps)),
      up_(linear(names.up, c_.width, c_.hidden)),
      down_(linear(names.down, c_.hidden, c_.width)),
      mlp_norm_(layer_norm(names.mlp_norm, c_.width, c_.norm_eps)) {}

Tensor PostNormLayer::forward(Tensor x, const Tensor& mask) {
  const AttentionOptions options{.attn_mask = mask, .dropout_p = if_training(c_.attention_dropout)};
  const Tensor query = query_.forward(x), key = key_.forward(x), value = value_.forward(x);
  x = attention_norm_.forward(x + drop(output_.forward(attend(query, key, value, c_.heads, options)), output_dropout_));
  return mlp_norm_.forward(x + drop(down_.forward(c_.activation(up_.forward(x))), c_.dropout));
}

}  // namespace everygrad::pretrained
