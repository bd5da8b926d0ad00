// GPT-2's architecture: pre-norm blocks of causal self-attention and a two-layer network, over learned positions.
#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/integers.h"
#include "everygrad/autograd.h"
#include "everygrad/models.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "models/sampling.h"

namespace everygrad::models {
namespace {

/// One block's keys and values so far, [N, heads, capacity, size]. Their shape is fixed, so every token has one plan.
struct Past {
  int64_t capacity;
  Tensor keys = {}, values = {};
};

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

  /// `input` begins at `position`. Past 0 it is one token, and `past` has those before it.
  Tensor forward(const Tensor& input, Past* past, int64_t position) {
    std::vector<Tensor> qkv = c_attn_.forward(input).chunk(3, 2);
    for (Tensor& part : qkv) part = part.unflatten(2, {heads_, -1}).transpose(1, 2);  // [N, heads, T, size]
    AttentionOptions attention{.dropout_p = training() ? attention_dropout_ : 0, .is_causal = position == 0};
    if (position > 0) {
      const std::vector<Index> place{kEllipsis, Slice{position, position + 1}, Slice{}};
      qkv[1] = past->keys.index_put_(place, qkv[1]);
      qkv[2] = past->values.index_put_(place, qkv[2]);
      attention.attn_mask = arange(past->capacity, {.device = input.device()}).le(position);
    } else if (past != nullptr) {
      past->keys = pad(qkv[1], {0, 0, 0, past->capacity - input.size(1)}).clone();
      past->values = pad(qkv[2], {0, 0, 0, past->capacity - input.size(1)}).clone();
    }
    const Tensor mixed = scaled_dot_product_attention(qkv[0], qkv[1], qkv[2], attention);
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

  Tensor forward(const Tensor& input, Past* past, int64_t position) {
    const Tensor attended = input + attn_.forward(ln_1_.forward(input), past, position);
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

void check_tokens(const Tensor& tokens) {
  check(tokens.dim() == 2 && tokens.size(1) > 0 && tokens.dtype() == DType::int32,
        "GPT: expected int32 tokens [N, T], with T at least 1: ", tokens.dtype(), " ", tokens.shape());
}

/// The last `length` tokens of each row, as one tensor.
Tensor last_tokens(const std::vector<std::vector<int32_t>>& rows, int64_t length, const Device& device) {
  std::vector<int32_t> tokens;
  for (const auto& row : rows) tokens.insert(tokens.end(), row.end() - length, row.end());
  return tensor(tokens, {std::ssize(rows), length}, {.device = device});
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
    register_module("drop", drop);
    register_module("h", h);
    register_module("ln_f", ln_f);
  }

  /// `pasts` is empty, or has one for each block.
  Tensor forward(const Tensor& tokens, std::span<Past> pasts = {}, int64_t position = 0) {
    Tensor hidden = drop.forward(wte.forward(tokens) + wpe.weight.narrow(0, position, tokens.size(1)));
    for (size_t i = 0; i < h.size(); ++i) hidden = h[i].forward(hidden, pasts.empty() ? nullptr : &pasts[i], position);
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
  check_tokens(input);
  check(input.size(1) <= block_size_, "GPT: ", input.size(1), " tokens are more than the block_size of ", block_size_);
  return lm_head_.forward(transformer_->forward(input));
}

Future<Tensor> GPT::generate(const Tensor& input, int64_t max_new_tokens, const GenerateOptions& options) {
  check_tokens(input);
  check(max_new_tokens >= 0, "generate: max_new_tokens must not be negative: ", max_new_tokens);
  check_sampling(options);
  // The arguments may be gone after the first wait.
  const GenerateOptions sampling = options;
  const Device device = input.device();
  int64_t length = input.size(1);
  std::vector<std::vector<int32_t>> rows(input.size(0));

  const std::vector<int32_t> prompt = co_await input.read<int32_t>();
  for (size_t i = 0; i < prompt.size(); ++i) rows[i / length].push_back(prompt[i]);
  constexpr int64_t kCapacityStep = 64;
  const int64_t capacity = round_up(length + std::min(max_new_tokens, block_size_), kCapacityStep);
  std::vector<Past> pasts(transformer_->h.size(), Past{std::min(capacity, block_size_)});
  const auto next_logits = [&](bool is_first) {
    const NoGradGuard no_grad;
    // Once the context slides, every token has a new position, and nothing from before can be used.
    if (length > block_size_) pasts.clear();
    const int64_t position = is_first || pasts.empty() ? 0 : length - 1;
    const Tensor tokens = last_tokens(rows, std::min(length - position, block_size_), device);
    return lm_head_.forward(transformer_->forward(tokens, pasts, position).select(1, -1));
  };

  std::vector<int64_t> tokens(rows.size(), -1);
  const auto has_ended = [&](int64_t token) { return token == sampling.eos_token_id; };
  for (int64_t i = 0; i < max_new_tokens && !std::ranges::all_of(tokens, has_ended); ++i) {
    Future<std::vector<float>> reading = next_logits(i == 0).read<float>();
    const std::vector<float> logits = co_await reading;
    const size_t width = logits.size() / rows.size();
    for (size_t row = 0; row < rows.size(); ++row) {
      if (!has_ended(tokens[row])) tokens[row] = sample(std::span(logits).subspan(row * width, width), sampling);
      rows[row].push_back(static_cast<int32_t>(tokens[row]));
    }
    ++length;
    if (sampling.on_tokens && !sampling.on_tokens(tokens)) break;
  }
  co_return last_tokens(rows, length, device);
}

}  // namespace everygrad::models
