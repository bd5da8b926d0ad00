#include "base/check.h"
#include "everygrad/nn/attention.h"
#include "everygrad/nn/init.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"

namespace everygrad::nn {
namespace {

using Children = std::initializer_list<std::pair<const char*, Module*>>;

void register_modules(Module& parent, Children children) {
  for (const auto& [name, child] : children) parent.register_module(name, *child);
}

/// Copies the tensors and training modes of `original` to `copy`, which was constructed with the same arguments.
void copy_state(Module& copy, const Module& original) {
  copy.train(original.training());
  for (size_t i = 0; i < original.members().size(); ++i) {
    const Tensor& tensor = *original.members()[i].tensor;
    *copy.members()[i].tensor =
        tensor.defined() ? tensor.detach().clone().requires_grad_(tensor.requires_grad()) : tensor;
  }
  for (size_t i = 0; i < original.named_children().size(); ++i) {
    copy_state(*copy.named_children()[i].second, *original.named_children()[i].second);
  }
}

MultiheadAttentionOptions for_attention(const TransformerLayerOptions& options) {
  return {.dropout = options.dropout, .bias = options.bias, .batch_first = options.batch_first};
}

LayerNormOptions for_norm(const auto& options) { return {.eps = options.layer_norm_eps, .bias = options.bias}; }

TransformerLayerOptions for_layer(const TransformerOptions& options) {
  return {options.dim_feedforward, options.dropout,    options.activation, options.layer_norm_eps,
          options.batch_first,     options.norm_first, options.bias};
}

Tensor attend(MultiheadAttention& attention, const Tensor& x, const Tensor& memory, const Tensor& mask,
              const Tensor& padding, bool is_causal) {
  const AttentionForwardOptions options{
      .key_padding_mask = padding, .need_weights = false, .attn_mask = mask, .is_causal = is_causal};
  return attention.forward(x, memory, memory, options).attn_output;
}

}  // namespace

TransformerLayer::TransformerLayer(const char* name, int64_t d_model, int64_t nhead,
                                   const TransformerLayerOptions& options)
    : self_attn(d_model, nhead, for_attention(options)),
      linear1(d_model, options.dim_feedforward, {.bias = options.bias}),
      dropout(options.dropout),
      linear2(options.dim_feedforward, d_model, {.bias = options.bias}),
      norm1(d_model, for_norm(options)),
      norm2(d_model, for_norm(options)),
      dropout1(options.dropout),
      dropout2(options.dropout),
      d_model_(d_model),
      nhead_(nhead),
      options_(options) {
  check(options.activation == "relu" || options.activation == "gelu", name,
        R"(: activation must be "relu" or "gelu", not ")", options.activation, "\"");
}

Tensor TransformerLayer::residual(const Tensor& x, Layer& norm, Layer& drop,
                                  const std::function<Tensor(const Tensor&)>& branch) const {
  return options_.norm_first ? x + drop.forward(branch(norm.forward(x))) : norm.forward(x + drop.forward(branch(x)));
}

Tensor TransformerLayer::feed_forward(const Tensor& x) {
  const Tensor hidden = linear1.forward(x);
  return linear2.forward(dropout.forward(options_.activation == "relu" ? relu(hidden) : gelu(hidden)));
}

TransformerEncoderLayer::TransformerEncoderLayer(int64_t d_model, int64_t nhead, const TransformerLayerOptions& options)
    : TransformerLayer("TransformerEncoderLayer", d_model, nhead, options) {
  register_modules(*this,
                   {{"self_attn", &self_attn}, {"linear1", &linear1}, {"dropout", &dropout}, {"linear2", &linear2}});
  register_modules(*this, {{"norm1", &norm1}, {"norm2", &norm2}, {"dropout1", &dropout1}, {"dropout2", &dropout2}});
}

Tensor TransformerEncoderLayer::forward(const Tensor& src, const EncoderForwardOptions& options) {
  const Tensor attended = residual(src, norm1, dropout1, [&](const Tensor& x) {
    return attend(self_attn, x, x, options.src_mask, options.src_key_padding_mask, options.is_causal);
  });
  return residual(attended, norm2, dropout2, [&](const Tensor& x) { return feed_forward(x); });
}

TransformerDecoderLayer::TransformerDecoderLayer(int64_t d_model, int64_t nhead, const TransformerLayerOptions& options)
    : TransformerLayer("TransformerDecoderLayer", d_model, nhead, options),
      multihead_attn(d_model, nhead, for_attention(options)),
      norm3(d_model, for_norm(options)),
      dropout3(options.dropout) {
  register_modules(*this, {{"self_attn", &self_attn}, {"multihead_attn", &multihead_attn}});
  register_modules(*this, {{"linear1", &linear1}, {"dropout", &dropout}, {"linear2", &linear2}});
  register_modules(*this, {{"norm1", &norm1}, {"norm2", &norm2}, {"norm3", &norm3}});
  register_modules(*this, {{"dropout1", &dropout1}, {"dropout2", &dropout2}, {"dropout3", &dropout3}});
}

Tensor TransformerDecoderLayer::forward(const Tensor& tgt, const Tensor& memory, const DecoderForwardOptions& options) {
  const Tensor attended = residual(tgt, norm1, dropout1, [&](const Tensor& x) {
    return attend(self_attn, x, x, options.tgt_mask, options.tgt_key_padding_mask, options.tgt_is_causal);
  });
  const Tensor cross_attended = residual(attended, norm2, dropout2, [&](const Tensor& x) {
    return attend(multihead_attn, x, memory, options.memory_mask, options.memory_key_padding_mask,
                  options.memory_is_causal);
  });
  return residual(cross_attended, norm3, dropout3, [&](const Tensor& x) { return feed_forward(x); });
}

template <class L>
void TransformerStack::fill(ModuleList<L>& layers, const L& original, int64_t num_layers, Layer* norm) {
  check(num_layers >= 0, "a transformer cannot have ", num_layers, " layers");
  for (int64_t i = 0; i < num_layers; ++i) {
    copy_state(layers.emplace(original.d_model_, original.nhead_, original.options_), original);
  }
  register_module("layers", layers);
  norm_ = norm;
  if (norm != nullptr) register_module("norm", *norm);
}

TransformerEncoder::TransformerEncoder(const TransformerEncoderLayer& encoder_layer, int64_t num_layers, Layer* norm,
                                       bool /*enable_nested_tensor*/, bool /*mask_check*/) {
  fill(layers, encoder_layer, num_layers, norm);
}

Tensor TransformerEncoder::forward(const Tensor& src, const OptionalTensor& mask,
                                   const OptionalTensor& src_key_padding_mask, std::optional<bool> is_causal) {
  Tensor x = src;
  for (TransformerEncoderLayer& layer : layers)
    x = layer.forward(x, {mask, src_key_padding_mask, is_causal.value_or(false)});
  return finish(x);
}

TransformerDecoder::TransformerDecoder(const TransformerDecoderLayer& decoder_layer, int64_t num_layers, Layer* norm) {
  fill(layers, decoder_layer, num_layers, norm);
}

Tensor TransformerDecoder::forward(const Tensor& tgt, const Tensor& memory, const DecoderForwardOptions& options) {
  Tensor x = tgt;
  for (TransformerDecoderLayer& layer : layers) x = layer.forward(x, memory, options);
  return finish(x);
}

Transformer::Transformer(const TransformerOptions& options)
    : encoder_norm_(options.d_model, for_norm(options)),
      decoder_norm_(options.d_model, for_norm(options)),
      encoder({options.d_model, options.nhead, for_layer(options)}, options.num_encoder_layers, &encoder_norm_),
      decoder({options.d_model, options.nhead, for_layer(options)}, options.num_decoder_layers, &decoder_norm_) {
  register_modules(*this, {{"encoder", &encoder}, {"decoder", &decoder}});
  for (const Tensor& parameter : parameters()) {
    if (parameter.dim() > 1) init::xavier_uniform_(parameter);
  }
}

Tensor Transformer::forward(const Tensor& src, const Tensor& tgt, const TransformerForwardOptions& options) {
  const Tensor memory = encoder.forward(src, options.src_mask, options.src_key_padding_mask, options.src_is_causal);
  return decoder.forward(tgt, memory,
                         {options.tgt_mask, options.memory_mask, options.tgt_key_padding_mask,
                          options.memory_key_padding_mask, options.tgt_is_causal, options.memory_is_causal});
}

}  // namespace everygrad::nn
