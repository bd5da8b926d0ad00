#include <cmath>

#include "everygrad/nn/attention.h"
#include "everygrad/nn/init.h"
#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad::nn {
namespace {

/// Converts one of the module's masks to the form that `scaled_dot_product_attention` takes, in which a bool is true
/// where a query may attend.
Tensor inverted(const Tensor& mask, const char* name) {
  check(mask.dtype() == DType::boolean || is_floating(mask.dtype()), name, " must be bool or floating-point, not ",
        mask.dtype());
  return mask.dtype() == DType::boolean ? logical_not(mask) : mask;
}

/// Converts a mask of that form to floats that are added to the attention scores.
Tensor additive(const Tensor& mask) { return mask.dtype() == DType::boolean ? where(mask, 0.0, -INFINITY) : mask; }

/// Returns a mask that hides what either mask hides. `first` may be undefined.
Tensor both_masks(const Tensor& first, const Tensor& second) {
  if (!first.defined()) return second;
  if (first.dtype() == DType::boolean && second.dtype() == DType::boolean) return logical_and(first, second);
  return additive(first) + additive(second);
}

/// Combines `attn_mask` and `key_padding_mask` into one mask that broadcasts to the scores [N, heads, L, S]. Undefined
/// if there is neither.
Tensor combined_mask(const AttentionForwardOptions& options, const Shape& scores, bool is_batched) {
  const int64_t batch = scores[0], queries = scores[2], keys = scores[3];
  Tensor combined;
  if (const Tensor& mask = options.attn_mask; mask.defined()) {
    const Shape shared{queries, keys}, each{batch * scores[1], queries, keys};
    check(mask.shape() == shared || mask.shape() == each, "attn_mask must be ", shared, " or ", each, ", not ",
          mask.shape());
    combined = reshape(inverted(mask, "attn_mask"), mask.dim() == 2 ? shared : scores);
  }
  if (const Tensor& mask = options.key_padding_mask; mask.defined()) {
    const Shape shape = is_batched ? Shape{batch, keys} : Shape{keys};
    check(mask.shape() == shape, "key_padding_mask must be ", shape, ", not ", mask.shape());
    combined = both_masks(combined, reshape(inverted(mask, "key_padding_mask"), {batch, 1, 1, keys}));
  }
  return combined;
}

}  // namespace

MultiheadAttention::MultiheadAttention(int64_t embed_dim, int64_t num_heads, const MultiheadAttentionOptions& options)
    : out_proj(std::max<int64_t>(embed_dim, 0), std::max<int64_t>(embed_dim, 0), {.bias = options.bias}),
      embed_dim_(embed_dim),
      num_heads_(num_heads),
      options_(options) {
  const Call call("MultiheadAttention");
  check(embed_dim > 0 && num_heads > 0 && embed_dim % num_heads == 0, "num_heads must divide embed_dim: ", num_heads,
        " and ", embed_dim);
  check(options.dropout >= 0 && options.dropout <= 1, "dropout must be from 0 to 1: ", options.dropout);
  const int64_t kdim = options.kdim.value_or(embed_dim), vdim = options.vdim.value_or(embed_dim);
  if (kdim == embed_dim && vdim == embed_dim) {
    in_proj_weight = init::xavier_uniform_(zeros({3 * embed_dim, embed_dim}));
  } else {
    q_proj_weight = init::xavier_uniform_(zeros({embed_dim, embed_dim}));
    k_proj_weight = init::xavier_uniform_(zeros({embed_dim, kdim}));
    v_proj_weight = init::xavier_uniform_(zeros({embed_dim, vdim}));
  }
  if (options.bias) {
    in_proj_bias = zeros(3 * embed_dim);
    init::zeros_(out_proj.bias);
  }
  if (options.add_bias_kv) {
    bias_k = init::xavier_normal_(zeros({1, 1, embed_dim}));
    bias_v = init::xavier_normal_(zeros({1, 1, embed_dim}));
  }
  register_parameter("in_proj_weight", in_proj_weight);
  register_parameter("q_proj_weight", q_proj_weight);
  register_parameter("k_proj_weight", k_proj_weight);
  register_parameter("v_proj_weight", v_proj_weight);
  register_parameter("in_proj_bias", in_proj_bias);
  register_parameter("bias_k", bias_k);
  register_parameter("bias_v", bias_v);
  register_module("out_proj", out_proj);
}

std::vector<Tensor> MultiheadAttention::project(const Tensor& query, const Tensor& key, const Tensor& value) const {
  const auto is_query = [&](const Tensor& tensor) { return &tensor.variable() == &query.variable(); };
  if (in_proj_weight.defined() && is_query(key) && is_query(value)) {
    return chunk(linear(query, in_proj_weight, in_proj_bias), 3, -1);
  }
  const std::vector<Tensor> weights =
      in_proj_weight.defined() ? chunk(in_proj_weight, 3) : std::vector{q_proj_weight, k_proj_weight, v_proj_weight};
  const std::vector<Tensor> biases = in_proj_bias.defined() ? chunk(in_proj_bias, 3) : std::vector<Tensor>(3);
  return {linear(query, weights[0], biases[0]), linear(key, weights[1], biases[1]),
          linear(value, weights[2], biases[2])};
}

AttentionOutput MultiheadAttention::forward(const Tensor& query, const Tensor& key, const Tensor& value,
                                            const AttentionForwardOptions& options) {
  const ops::LayerCall call("MultiheadAttention");
  const bool is_batched = query.dim() == 3, is_time_first = is_batched && !options_.batch_first;
  const auto leading = [](const Tensor& tensor) { return tensor.shape().slice(0, tensor.dim() - 1); };
  check((is_batched || query.dim() == 2) && key.dim() == query.dim() && value.dim() == query.dim() &&
            leading(key) == leading(value) && (!is_batched || key.size(is_time_first) == query.size(is_time_first)),
        "the query ", query.shape(), ", the key ", key.shape(), " and the value ", value.shape(), " do not match");

  const auto split_heads = [&](const Tensor& x) {
    return x.unflatten(2, {num_heads_, embed_dim_ / num_heads_}).transpose(1, 2);
  };
  std::vector<Tensor> qkv = project(query, key, value);
  for (Tensor& x : qkv) {
    if (!is_batched) x = x.unsqueeze(0);
    if (is_time_first) x = x.transpose(0, 1);
    x = split_heads(x);  // [N, heads, length, head size]
  }
  Tensor &q = qkv[0], &k = qkv[1], &v = qkv[2];
  const int64_t keys = k.size(2);
  if (bias_k.defined()) {
    k = cat({k, split_heads(bias_k).expand({k.size(0), -1, -1, -1})}, 2);
    v = cat({v, split_heads(bias_v).expand({v.size(0), -1, -1, -1})}, 2);
  }
  if (options_.add_zero_attn) {
    k = pad(k, {0, 0, 0, 1});
    v = pad(v, {0, 0, 0, 1});
  }

  const double p = training() ? options_.dropout : 0;
  Tensor mask = combined_mask(options, {q.size(0), num_heads_, q.size(2), keys}, is_batched);
  // Every query sees the added keys, which come last. With them, or for the weights, causality has to be a mask.
  const int64_t added_keys = k.size(2) - keys;
  const bool builds_causal_mask = options.is_causal && (options.need_weights || added_keys > 0);
  if (builds_causal_mask) {
    mask = both_masks(mask, triu(full({q.size(2), keys}, -INFINITY, {.device = q.device()}), 1));
  }
  if (mask.defined() && added_keys > 0) mask = pad(additive(mask), {0, added_keys});
  Tensor attended, weights;
  if (options.need_weights) {
    // The scores stay in float32, since they may not fit float16. Under autocast, so do the weights.
    const Tensor scores = ops::multiply_matrices(q, call(k).transpose(2, 3), backend::Triangle::none, DType::float32) *
                          (1 / std::sqrt(static_cast<double>(q.size(3))));
    weights = ops::softmax_along(mask.defined() ? scores + additive(mask) : scores, -1, mask.defined());
    weights = dropout(call.is_active() ? weights : weights.to(q.dtype()), p);
    attended = matmul(weights, v);
    if (options.average_attn_weights) weights = weights.mean(1);
    if (!is_batched) weights = ops::fresh(weights.squeeze(0));
  } else {
    attended = scaled_dot_product_attention(q, k, v, {mask, p, options.is_causal && !builds_causal_mask});
  }
  const Tensor joined = (is_time_first ? attended.permute({2, 0, 1, 3}) : attended.transpose(1, 2)).flatten(2);
  return {out_proj.forward(is_batched ? joined : joined.squeeze(0)), weights};
}

Tensor generate_square_subsequent_mask(int64_t sz, const TensorOptions& options) {
  const Call call("generate_square_subsequent_mask");
  return triu(full({sz, sz}, -INFINITY, options), 1);
}

}  // namespace everygrad::nn
