// Attention and transformers. Declarations follow the conventions in nn.h.
//
// Sequences are [T, N, E], or [N, T, E] with `batch_first`, or unbatched [T, E]. A bool mask is true where attention is
// not allowed. A float mask is added to the scores. Flags such as `is_causal` mask out future positions, with or
// without an explicit mask.
#pragma once

#include "everygrad/nn/layers.h"
#include "everygrad/nn/stateless.h"

namespace everygrad::nn {

struct MultiheadAttentionOptions {
  double dropout = 0;
  bool bias = true;
  bool add_bias_kv = false;
  bool add_zero_attn = false;
  /// The feature sizes of the keys and the values. `kdim` and `vdim` default to `embed_dim`.
  std::optional<int64_t> kdim = {};
  std::optional<int64_t> vdim = {};
  bool batch_first = false;
};

struct AttentionForwardOptions {
  /// Has shape [N, S], for a batch of N and S keys.
  OptionalTensor key_padding_mask = {};
  bool need_weights = true;
  /// Has shape [L, S] or [N * num_heads, L, S], for L queries.
  OptionalTensor attn_mask = {};
  bool average_attn_weights = true;
  bool is_causal = false;
};

struct AttentionOutput {
  Tensor attn_output;
  /// Present only if `need_weights` is true.
  OptionalTensor attn_output_weights;
};

/// Multi-head attention, with input and output projections.
class MultiheadAttention : public Module {
 public:
  MultiheadAttention(int64_t embed_dim, int64_t num_heads, const MultiheadAttentionOptions& options = {});
  AttentionOutput forward(const Tensor& query, const Tensor& key, const Tensor& value,
                          const AttentionForwardOptions& options = {});

  /// The packed query, key and value projections. If their sizes differ, the three separate weights are used instead.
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

/// The base class of the transformer layers.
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
  /// Returns x + drop(branch(x)). Applies `norm` before the branch if `norm_first` is set, and after the sum otherwise.
  Tensor residual(const Tensor& x, Layer& norm, Layer& drop, const std::function<Tensor(const Tensor&)>& branch) const;
  Tensor feed_forward(const Tensor& x);

 private:
  friend class TransformerStack;
  int64_t d_model_, nhead_;
  TransformerLayerOptions options_;
};

/// Self-attention followed by a feed-forward network.
class TransformerEncoderLayer : public TransformerLayer {
 public:
  TransformerEncoderLayer(int64_t d_model, int64_t nhead, const TransformerLayerOptions& options = {});
  Tensor forward(const Tensor& src, const EncoderForwardOptions& options = {});
};

/// Self-attention, cross-attention to the encoder's `memory`, and a feed-forward network.
class TransformerDecoderLayer : public TransformerLayer {
 public:
  TransformerDecoderLayer(int64_t d_model, int64_t nhead, const TransformerLayerOptions& options = {});
  Tensor forward(const Tensor& tgt, const Tensor& memory, const DecoderForwardOptions& options = {});

  MultiheadAttention multihead_attn;
  LayerNorm norm3;
  Dropout dropout3;
};

/// The base class of the encoder and the decoder.
class TransformerStack : public Module {
 protected:
  template <class L>
  void fill(ModuleList<L>& layers, const L& original, int64_t num_layers, Layer* norm);
  Tensor finish(const Tensor& x) const { return norm_ != nullptr ? norm_->forward(x) : x; }

 private:
  Layer* norm_ = nullptr;
};

/// A stack of copies of `encoder_layer`, weights included, followed by an optional `norm`. `norm` is not copied, and
/// must outlive the encoder.
class TransformerEncoder : public TransformerStack {
 public:
  /// The last two arguments have no effect.
  TransformerEncoder(const TransformerEncoderLayer& encoder_layer, int64_t num_layers, Layer* norm = nullptr,
                     bool enable_nested_tensor = true, bool mask_check = true);
  Tensor forward(const Tensor& src, const OptionalTensor& mask = {}, const OptionalTensor& src_key_padding_mask = {},
                 std::optional<bool> is_causal = {});

  ModuleList<TransformerEncoderLayer> layers;
};

/// A stack of copies of `decoder_layer`, weights included, followed by an optional `norm`. `norm` is not copied, and
/// must outlive the decoder.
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

/// A transformer encoder and decoder, each followed by a layer norm.
class Transformer : public Module {
  LayerNorm encoder_norm_, decoder_norm_;

 public:
  explicit Transformer(const TransformerOptions& options = {});
  Tensor forward(const Tensor& src, const Tensor& tgt, const TransformerForwardOptions& options = {});

  TransformerEncoder encoder;
  TransformerDecoder decoder;
};

/// Returns a causal mask [sz, sz], with -infinity above the diagonal and 0 elsewhere.
Tensor generate_square_subsequent_mask(int64_t sz, const TensorOptions& options = {});

}  // namespace everygrad::nn
