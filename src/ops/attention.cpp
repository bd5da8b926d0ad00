// Attention is two matrix products around a softmax.
#include <algorithm>
#include <cmath>

#include "autograd/checkpoint.h"
#include "everygrad/autograd.h"
#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;
using backend::Triangle;

/// For grouped-query attention: repeats each head of `shared`, a key or a value, for its group of the query's heads.
Tensor repeat_heads(const Tensor& query, const Tensor& shared) {
  check(query.dim() >= 3 && shared.dim() >= 3 && shared.size(-3) > 0 && query.size(-3) % shared.size(-3) == 0,
        "the heads of ", shared.shape(), " do not divide those of the query ", query.shape());
  return repeat_interleave(shared, query.size(-3) / shared.size(-3), -3);
}

Tensor attend(const Tensor& query, const Tensor& key, const Tensor& value, const AttentionOptions& options) {
  const Tensor& mask = options.attn_mask;
  Tensor scores =
      multiply_matrices(query, transpose(key, -1, -2), options.is_causal ? Triangle::lower_result : Triangle::none) *
      options.scale.value_or(1 / std::sqrt(std::max<int64_t>(query.size(-1), 1)));
  if (options.is_causal) {
    scores = where(le(iota_along(scores, scores.dim() - 1), iota_along(scores, scores.dim() - 2)), scores, -INFINITY);
  } else if (mask.defined()) {
    check(mask.dtype() == DType::boolean || is_floating(mask.dtype()), "attn_mask must be bool or floating-point, not ",
          mask.dtype());
    check(broadcasts_to(mask.shape(), scores.shape()), "attn_mask ", mask.shape(), " does not fit the scores ",
          scores.shape());
    scores = mask.dtype() == DType::boolean ? where(mask, scores, -INFINITY) : scores + mask;
  }
  const Tensor weights = dropout(softmax_along(scores, -1, mask.defined()), options.dropout_p);
  return fresh(multiply_matrices(weights, value, options.is_causal ? Triangle::lower_left : Triangle::none));
}

}  // namespace

Tensor scaled_dot_product_attention(const Tensor& query, const Tensor& key, const Tensor& value,
                                    const AttentionOptions& options) {
  const AutocastCall call("scaled_dot_product_attention");
  if (call.is_active()) return scaled_dot_product_attention(call(query), call(key), call(value), options);
  if (options.enable_gqa) {
    AttentionOptions plain = options;
    plain.enable_gqa = false;
    return scaled_dot_product_attention(query, repeat_heads(query, key), repeat_heads(query, value), plain);
  }
  const Tensor& mask = options.attn_mask;
  check_floating({query, key, value});
  check(query.dim() >= 2 && key.dim() >= 2 && value.dim() >= 2 && query.size(-1) == key.size(-1) &&
            key.size(-2) == value.size(-2),
        "expected a query [..., L, E], a key [..., S, E] and a value [..., S, V], not ", query.shape(), ", ",
        key.shape(), " and ", value.shape());
  check(!options.is_causal || !mask.defined(), "give attn_mask or is_causal, not both");

  // The attention weights grow with the square of the length. Where they are larger than the keys and values, backward
  // recomputes them, as PyTorch's does.
  const bool weights_are_larger = query.size(-2) > key.size(-1) + value.size(-1);
  if (!weights_are_larger || !is_grad_enabled() || autograd::is_in_checkpoint())
    return attend(query, key, value, options);
  AttentionOptions unmasked = options;
  unmasked.attn_mask = {};
  const auto body = [unmasked](const Tensors& in) {
    const Call again("scaled_dot_product_attention", autograd::is_recomputing());
    AttentionOptions masked = unmasked;
    masked.attn_mask = in[3];
    return Tensors{attend(in[0], in[1], in[2], masked)};
  };
  return checkpoint(body, Tensors{query, key, value, mask})[0];
}

}  // namespace everygrad
