// Attention and transformers. nn.h describes the form.
//
// Sequences are [T, N, E], or [N, T, E] with `batch_first`, or [T, E]. A mask is true where attention is forbidden, or
// holds floats to add to the scores. A flag such as `is_causal` forbids later keys, with or without a mask.
#pragma once

#include "everygrad/nn/layers.h"
#include "everygrad/nn/stateless.h"

namespace everygrad::nn {

struct MultiheadAttentionOptions {
  double dropout = 0;
  bool bias = true;
  bool add_bias_kv = false;
  bool add_zero_attn = false;
  /// The sizes of a key and of a value. None is `embed_dim`.
  std::optional<int64_t> kdim = {};
  std::optional<int64_t> vdim = {};
  bool batch_first = false;
};

struct AttentionForwardOptions {
  /// [N, S].
  OptionalTensor key_padding_mask = {};
  bool need_weights = true;
  /// [L, S] or [N * num_heads, L, S].
  OptionalTensor attn_mask = {};
  bool average_attn_weights = true;
  bool is_causal = false;
};

struct AttentionOutput {
  Tensor attn_output;
  /// None without `need_weights`.
  OptionalTensor attn_output_weights;
};

/// Attention with several heads, between projections.
class MultiheadAttention : public Module {
 public:
  MultiheadAttention(int64_t embed_dim, int64_t num_heads, const MultiheadAttentionOptions& options = {});
  AttentionOutput forward(const Tensor& query, const Tensor& key, const Tensor& value,
                          const AttentionForwardOptions& options = {});

  /// The three projections together; or if their sizes differ, apart.
  OptionalTensor in_proj_weight;
  OptionalTensor q_proj_weight;
  OptionalTensor k_proj_weight;
  OptionalTensor v_proj_weight;
  OptionalTensor in_proj_bias;
  OptionalTensor bias_k;
  OptionalTensor bias_v;
  Linear out_proj;

 private:
  std::vector<Tensor> project(const Tensor& query, const Tensor& key, const Tensor& value) const;

  int64_t embed_dim_, num_heads_;
  MultiheadAttentionOptions options_;
};

struct TransformerLayerOptions {
  int64_t dim_feedforward = 2048;
  double dropout = 0.1;
  /// "relu" or "gelu".
  std::string activation = "relu";
  double layer_norm_eps = 1e-5;
  bool batch_first = false;
  bool norm_first = false;
  bool bias = true;
};

struct EncoderForwardOptions {
  OptionalTensor src_mask = {};
  OptionalTensor src_key_padding_mask = {};
  bool is_causal = false;
};

struct DecoderForwardOptions {
  OptionalTensor tgt_mask = {};
  OptionalTensor memory_mask = {};
  OptionalTensor tgt_key_padding_mask = {};
  OptionalTensor memory_key_padding_mask = {};
  bool tgt_is_causal = false;
  bool memory_is_causal = false;
};

/// The base of a transformer's layers.
class TransformerLayer : public Module {
 public:
  MultiheadAttention self_attn;
  Linear linear1;
  Dropout dropout;
  Linear linear2;
  LayerNorm norm1;
  LayerNorm norm2;
  Dropout dropout1;
  Dropout dropout2;

 protected:
  TransformerLayer(const char* name, int64_t d_model, int64_t nhead, const TransformerLayerOptions& options);
  /// `x` plus `branch` of it, with `norm` before the branch or after the sum.
  Tensor residual(const Tensor& x, Layer& norm, Layer& drop, const std::function<Tensor(const Tensor&)>& branch) const;
  Tensor feed_forward(const Tensor& x);

 private:
  friend class TransformerStack;
  int64_t d_model_, nhead_;
  TransformerLayerOptions options_;
};

/// Self-attention, then a two-layer network.
class TransformerEncoderLayer : public TransformerLayer {
 public:
  TransformerEncoderLayer(int64_t d_model, int64_t nhead, const TransformerLayerOptions& options = {});
  Tensor forward(const Tensor& src, const EncoderForwardOptions& options = {});
};

/// Self-attention, then attention to an encoder's `memory`, then a two-layer network.
class TransformerDecoderLayer : public TransformerLayer {
 public:
  TransformerDecoderLayer(int64_t d_model, int64_t nhead, const TransformerLayerOptions& options = {});
  Tensor forward(const Tensor& tgt, const Tensor& memory, const DecoderForwardOptions& options = {});

  MultiheadAttention multihead_attn;
  LayerNorm norm3;
  Dropout dropout3;
};

/// The base of the encoder and the decoder.
class TransformerStack : public Module {
 protected:
  template <class L>
  void fill(ModuleList<L>& layers, const L& original, int64_t num_layers, Layer* norm);
  Tensor finish(const Tensor& x) const { return norm_ != nullptr ? norm_->forward(x) : x; }

 private:
  Layer* norm_ = nullptr;
};

/// Copies of a layer, weights included, and then perhaps `norm`, which is not copied and must outlive it.
class TransformerEncoder : public TransformerStack {
 public:
  /// The last two arguments have no effect.
  TransformerEncoder(const TransformerEncoderLayer& encoder_layer, int64_t num_layers, Layer* norm = nullptr,
                     bool enable_nested_tensor = true, bool mask_check = true);
  Tensor forward(const Tensor& src, const OptionalTensor& mask = {}, const OptionalTensor& src_key_padding_mask = {},
                 std::optional<bool> is_causal = {});

  ModuleList<TransformerEncoderLayer> layers;
};

/// Copies of a layer, weights included, and then perhaps `norm`, which is not copied and must outlive it.
class TransformerDecoder : public TransformerStack {
 public:
  TransformerDecoder(const TransformerDecoderLayer& decoder_layer, int64_t num_layers, Layer* norm = nullptr);
  Tensor forward(const Tensor& tgt, const Tensor& memory, const DecoderForwardOptions& options = {});

  ModuleList<TransformerDecoderLayer> layers;
};

struct TransformerOptions {
  int64_t d_model = 512;
  int64_t nhead = 8;
  int64_t num_encoder_layers = 6;
  int64_t num_decoder_layers = 6;
  int64_t dim_feedforward = 2048;
  double dropout = 0.1;
  /// "relu" or "gelu".
  std::string activation = "relu";
  double layer_norm_eps = 1e-5;
  bool batch_first = false;
  bool norm_first = false;
  bool bias = true;
};

struct TransformerForwardOptions {
  OptionalTensor src_mask = {};
  OptionalTensor tgt_mask = {};
  OptionalTensor memory_mask = {};
  OptionalTensor src_key_padding_mask = {};
  OptionalTensor tgt_key_padding_mask = {};
  OptionalTensor memory_key_padding_mask = {};
  bool src_is_causal = false;
  bool tgt_is_causal = false;
  bool memory_is_causal = false;
};

/// An encoder and a decoder, each ending in a norm.
class Transformer : public Module {
  LayerNorm encoder_norm_, decoder_norm_;

 public:
  explicit Transformer(const TransformerOptions& options = {});
  Tensor forward(const Tensor& src, const Tensor& tgt, const TransformerForwardOptions& options = {});

  TransformerEncoder encoder;
  TransformerDecoder decoder;
};

/// The mask [sz, sz] that forbids later keys: -infinity above the diagonal, and 0 elsewhere.
Tensor generate_square_subsequent_mask(int64_t sz, const TensorOptions& options = {});

}  // namespace everygrad::nn
