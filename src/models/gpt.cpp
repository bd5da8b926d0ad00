// GPT-2's architecture: learned position embeddings, then pre-norm blocks of causal self-attention and a two-layer MLP.
#include <cmath>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/models.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "models/generation.h"

namespace everygrad::models {
namespace {

class CausalSelfAttention : public nn::Module {
 public:
  explicit CausalSelfAttention(const GPTOptions& options)
      : c_attn_(options.n_embd, 3 * options.n_embd, {.bias = options.bias}),
        c_proj_(options.n_embd, options.n_embd, {.bias = options.bias}),
        heads_(options.n_head),
        attention_dropout_(options.attn_pdrop.value_or(options.dropout)),
        dropout_(options.dropout) {
    register_module("c_attn", c_attn_);
    register_module("c_proj", c_proj_);
  }

  Tensor forward(const Tensor& input, const DecoderInput& text, size_t layer) {
    std::vector<Tensor> qkv = c_attn_.forward(input).chunk(3, 2);
    for (Tensor& part : qkv) part = part.unflatten(2, {heads_, -1}).transpose(1, 2);  // [N, heads, T, head size]
    const CausalOptions attention{.dropout_p = training() ? attention_dropout_ : 0};
    const Tensor mixed = causal_attention(qkv[0], qkv[1], qkv[2], text, layer, attention);
    return dropout(c_proj_.forward(mixed.transpose(1, 2).flatten(2)), dropout_, training());
  }

 private:
  nn::Linear c_attn_;
  nn::Linear c_proj_;
  int64_t heads_;
  double attention_dropout_;
  double dropout_;
};

class FeedForward : public nn::Module {
 public:
  explicit FeedForward(const GPTOptions& options)
      : c_fc_(options.n_embd, 4 * options.n_embd, {.bias = options.bias}),
        gelu_(options.approximate),
        c_proj_(4 * options.n_embd, options.n_embd, {.bias = options.bias}),
        dropout_(options.dropout) {
    register_module("c_fc", c_fc_);
    register_module("gelu", gelu_);
    register_module("c_proj", c_proj_);
    register_module("dropout", dropout_);
  }

  Tensor forward(const Tensor& input) { return dropout_.forward(c_proj_.forward(gelu_.forward(c_fc_.forward(input)))); }

 private:
  nn::Linear c_fc_;
  nn::GELU gelu_;
  nn::Linear c_proj_;
  nn::Dropout dropout_;
};

class Block : public nn::Module {
 public:
  explicit Block(const GPTOptions& options)
      : ln_1_(options.n_embd, {.bias = options.bias}),
        attn_(options),
        ln_2_(options.n_embd, {.bias = options.bias}),
        mlp_(options) {
    register_module("ln_1", ln_1_);
    register_module("attn", attn_);
    register_module("ln_2", ln_2_);
    register_module("mlp", mlp_);
  }

  Tensor forward(const Tensor& input, const DecoderInput& text, size_t layer) {
    const Tensor attended = input + attn_.forward(ln_1_.forward(input), text, layer);
    return attended + mlp_.forward(ln_2_.forward(attended));
  }

 private:
  nn::LayerNorm ln_1_;
  CausalSelfAttention attn_;
  nn::LayerNorm ln_2_;
  FeedForward mlp_;
};

GPTOptions checked(const GPTOptions& options) {
  const Call call("GPT");
  check(options.block_size > 0 && options.vocab_size > 0 && options.n_layer > 0 && options.n_embd > 0,
        "block_size, vocab_size, n_layer and n_embd must be positive: ",
        IntList{options.block_size, options.vocab_size, options.n_layer, options.n_embd});
  check(options.n_head > 0 && options.n_embd % options.n_head == 0, "n_head must divide n_embd: ", options.n_head,
        " and ", options.n_embd);
  const double attn_pdrop = options.attn_pdrop.value_or(0);
  check(attn_pdrop >= 0 && attn_pdrop <= 1, "attn_pdrop must be from 0 to 1: ", attn_pdrop);
  return options;
}

}  // namespace

class GPT::Transformer : public nn::Module {
 public:
  explicit Transformer(const GPTOptions& options)
      : wte(options.vocab_size, options.n_embd),
        wpe(options.block_size, options.n_embd),
        drop(options.embd_pdrop.value_or(options.dropout)),
        ln_f(options.n_embd, {.bias = options.bias}) {
    for (int64_t layer = 0; layer < options.n_layer; ++layer) h.emplace(options);
    register_module("wte", wte);
    register_module("wpe", wpe);
    wpe.is_bypassed = true;
    register_module("drop", drop);
    register_module("h", h);
    register_module("ln_f", ln_f);
  }

  /// With no `positions`, the tokens are the beginning of their texts.
  Tensor forward(const DecoderInput& text) {
    const Tensor places =
        text.positions.defined() ? wpe.forward(text.positions) : wpe.weight.narrow(0, 0, text.tokens.size(1));
    Tensor hidden = drop.forward(wte.forward(text.tokens) + places);
    for (size_t i = 0; i < h.size(); ++i) hidden = h[i].forward(hidden, text, i);
    return ln_f.forward(hidden);
  }

  nn::Embedding wte;
  nn::Embedding wpe;
  nn::Dropout drop;
  nn::ModuleList<Block> h;
  nn::LayerNorm ln_f;
};

GPT::GPT(const GPTOptions& options)
    : transformer_(std::make_shared<Transformer>(checked(options))),
      lm_head_(options.n_embd, options.vocab_size, {.bias = options.lm_head_bias}),
      block_size_(options.block_size) {
  register_module("transformer", *transformer_);
  register_module("lm_head", lm_head_);
  if (options.tie_weights) lm_head_.weight = transformer_->wte.weight;

  // Each block adds two projections to the residual stream. They start smaller, so that its variance does not grow.
  const NoGradGuard no_grad;
  const double projection_scale = 1 / std::sqrt(2 * static_cast<double>(options.n_layer));
  for (const auto& [name, parameter] : named_parameters()) {
    if (parameter.dim() == 2) parameter.normal_(0, name.ends_with("c_proj.weight") ? 0.02 * projection_scale : 0.02);
    if (name.ends_with(".bias")) parameter.zero_();
  }
}

Tensor GPT::forward(const Tensor& input) {
  check_tokens("GPT", input);
  check(input.size(1) <= block_size_, "GPT: ", input.size(1), " tokens are more than the block_size of ", block_size_);
  return lm_head_.forward(transformer_->forward({input}));
}

Decoder GPT::decoder() {
  const auto next_logits = [this](const DecoderInput& text) {
    return lm_head_.forward(transformer_->forward(text).select(1, -1));
  };
  return {"GPT", block_size_, transformer_->h.size(), next_logits};
}

Future<Tensor> GPT::generate(const Tensor& input, int64_t max_new_tokens, const GenerateOptions& options) {
  GenerationSettings settings{max_new_tokens, {options.temperature, options.top_k, options.top_p}};
  if (options.eos_token_id) settings.end_tokens = {*options.eos_token_id};
  settings.on_tokens = options.on_tokens;
  return generate_tokens(decoder(), input, std::move(settings));
}

}  // namespace everygrad::models
