#include "pretrained/decoder.h"

#include "io/tensors/stored.h"

namespace everygrad::pretrained {

DecoderSizes read_decoder_sizes(const HubConfig& config, const DecoderSizes& defaults) {
  const int64_t width = config.size("hidden_size", defaults.width),
                heads = config.size("num_attention_heads", defaults.heads);
  const bool implies_key_heads = defaults.key_heads == 0 || config.mentions("num_key_value_heads");
  return {.vocabulary = config.size("vocab_size", defaults.vocabulary),
          .width = width,
          .layers = config.layer_count("num_hidden_layers", defaults.layers),
          .heads = heads,
          .key_heads = config.head_count("num_key_value_heads", implies_key_heads ? heads : defaults.key_heads, heads),
          .head_size = config.size("head_dim", defaults.head_size != 0 ? defaults.head_size : width / heads),
          .hidden = config.size("intermediate_size", defaults.hidden),
          .context = config.size("max_position_embeddings", defaults.context),
          .norm_eps = config.number("rms_norm_eps", defaults.norm_eps)};
}

Decoder::Decoder(const HubConfig& config, const char* class_stem, const char* body_name, const char* embedding,
                 const DecoderSizes& own_sizes)
    : Architecture(config, {class_stem, body_name, Modality::text, {Head::language_model, Head::none}}),
      sizes(own_sizes),
      tokens_(body(), embedding, sizes.vocabulary, sizes.width, config) {}

void Decoder::add_output_layer(bool is_tied, const HubConfig& config) {
  if (head == Head::none) return;
  output_.emplace(*this, "lm_head", sizes.vocabulary, sizes.width, config);
  if (is_tied) output_->tie_to(tokens_);
}

Tensor Decoder::run_body(const Tensor& tokens, const ModelInputs& inputs) {
  const Tensor key_mask = check_text(class_name, tokens, inputs);
  return hidden_states({.tokens = tokens, .positions = positions_of(tokens), .key_mask = key_mask});
}

Tensor Decoder::logits(const Tensor& hidden) const {
  const Tensor scores = output_.value().logits(hidden);
  return logit_cap_ > 0 ? (scores / logit_cap_).tanh() * logit_cap_ : scores;
}

Tensor Decoder::forward(const Tensor& input, const ModelInputs& inputs) {
  const Tensor hidden = run_body(input, inputs);
  return output_ ? logits(hidden) : hidden;
}

Tensor Decoder::loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs) {
  constexpr int64_t kIgnored = -100;
  check(output_.has_value(), "loss: a ", class_name, " has no head");
  check(labels.shape() == input.shape(), "loss: the labels have the shape ", labels.shape(), ", and the tokens ",
        input.shape());
  // Each position predicts the next label. Padding neither predicts nor is predicted, whatever its label is.
  Tensor targets = pad(labels, {-1, 1}, "constant", kIgnored);
  if (const Tensor& mask = inputs.attention_mask; mask.defined()) {
    targets = where(mask.ne(0).logical_and(pad(mask, {-1, 1}).ne(0)), targets, kIgnored);
  }
  return next_token_loss(input, targets, inputs);
}

Tensor Decoder::next_token_loss(const Tensor& input, const Tensor& targets, const ModelInputs& inputs) {
  const Tensor hidden = run_body(input, inputs);
  if (logit_cap_ > 0) return cross_entropy(logits(hidden).flatten(0, 1).to(DType::float32), targets.flatten());
  return output_.value().cross_entropy(hidden, targets);
}

models::Decoder Decoder::text_decoder() {
  check(output_.has_value(), "generate: a ", class_name, " has no head");
  const auto next_logits = [this](const models::DecoderInput& input) {
    return logits(hidden_states(input).select(1, -1));
  };
  return {class_name, sizes.context, static_cast<size_t>(sizes.layers), next_logits, true};
}

}  // namespace everygrad::pretrained
