// A Llama with random weights, written with the public API. bench/js/llama.mjs and bench/pytorch.py have the same one.
#pragma once

#include <cmath>

#include "everygrad/everygrad.h"

namespace everygrad::bench {

struct LlamaSizes {
  int64_t context, layers, heads, kv_heads, width, hidden, vocab;

  int64_t head_size() const { return width / heads; }
};

/// Rotary position embeddings: each pair of a head's features turns by an angle that grows with the position.
class Rotary {
 public:
  explicit Rotary(const LlamaSizes& sizes) {
    const auto size = static_cast<double>(sizes.head_size());
    const Tensor frequencies = exp(arange(0.0, size, 2.0) * (-std::log(10000.0) / size));
    const Tensor angles = outer(arange(static_cast<double>(sizes.context)), frequencies).repeat({1, 2});
    cosines_ = cos(angles);
    sines_ = sin(angles);
  }

  /// Takes and returns [batch, heads, context, head size].
  Tensor operator()(const Tensor& x) const {
    const std::vector<Tensor> halves = chunk(x, 2, -1);
    return type_as(x * cosines_ + cat({-halves[1], halves[0]}, -1) * sines_, x);
  }

 private:
  Tensor cosines_, sines_;
};

class LlamaLayer : public nn::Module {
 public:
  explicit LlamaLayer(const LlamaSizes& sizes)
      : head_size_(sizes.head_size()),
        attention_norm_(sizes.width),
        mlp_norm_(sizes.width),
        q_proj_(sizes.width, sizes.width, {.bias = false}),
        k_proj_(sizes.width, sizes.kv_heads * head_size_, {.bias = false}),
        v_proj_(sizes.width, sizes.kv_heads * head_size_, {.bias = false}),
        o_proj_(sizes.width, sizes.width, {.bias = false}),
        gate_proj_(sizes.width, sizes.hidden, {.bias = false}),
        up_proj_(sizes.width, sizes.hidden, {.bias = false}),
        down_proj_(sizes.hidden, sizes.width, {.bias = false}) {
    register_module("attention_norm", attention_norm_);
    register_module("mlp_norm", mlp_norm_);
    register_module("q_proj", q_proj_);
    register_module("k_proj", k_proj_);
    register_module("v_proj", v_proj_);
    register_module("o_proj", o_proj_);
    register_module("gate_proj", gate_proj_);
    register_module("up_proj", up_proj_);
    register_module("down_proj", down_proj_);
  }

  /// Takes and returns [batch, context, width].
  Tensor forward(const Tensor& input, const Rotary& rotate) {
    const Tensor normed = attention_norm_.forward(input);
    const auto heads = [&](nn::Linear& layer) {
      return layer.forward(normed).unflatten(2, {-1, head_size_}).transpose(1, 2);
    };
    const Tensor query = rotate(heads(q_proj_));
    const Tensor key = rotate(heads(k_proj_));
    const Tensor mixed =
        scaled_dot_product_attention(query, key, heads(v_proj_), {.is_causal = true, .enable_gqa = true});
    const Tensor attended = input + o_proj_.forward(mixed.transpose(1, 2).flatten(2));
    const Tensor features = mlp_norm_.forward(attended);
    const Tensor gate = silu(gate_proj_.forward(features));
    return attended + down_proj_.forward(gate * up_proj_.forward(features));
  }

 private:
  int64_t head_size_;
  nn::RMSNorm attention_norm_, mlp_norm_;
  nn::Linear q_proj_, k_proj_, v_proj_, o_proj_, gate_proj_, up_proj_, down_proj_;
};

/// Its output layer shares the embedding's weight.
class Llama : public nn::Module {
 public:
  explicit Llama(const LlamaSizes& sizes) : rotary_(sizes), embedding_(sizes.vocab, sizes.width), norm_(sizes.width) {
    nn::init::normal_(embedding_.weight, 0, 0.02);
    for (int64_t i = 0; i < sizes.layers; ++i) layers_.emplace(sizes);
    register_module("embedding", embedding_);
    register_module("layers", layers_);
    register_module("norm", norm_);
  }

  /// `tokens` is [batch, context], and `targets` is [batch * context].
  Tensor loss(const Tensor& tokens, const Tensor& targets) {
    Tensor x = embedding_.forward(tokens);
    for (LlamaLayer& layer : layers_) x = layer.forward(x, rotary_);
    return linear_cross_entropy(norm_.forward(x).flatten(0, 1), embedding_.weight, targets);
  }

 private:
  Rotary rotary_;
  nn::Embedding embedding_;
  nn::ModuleList<LlamaLayer> layers_;
  nn::RMSNorm norm_;
};

}  // namespace everygrad::bench
