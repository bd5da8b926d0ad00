// Attention is two matrix products around a softmax. It has two forms. The fused form is one kernel that never stores
// the scores (see backends/attention.h). The plain form is composed of other ops, so it runs on every backend, can be
// exported, and can be differentiated any number of times.
#include "graph/attention.h"

#include <algorithm>
#include <cmath>

#include "autograd/checkpoint.h"
#include "base/random_guard.h"
#include "everygrad/autograd.h"
#include "everygrad/random.h"
#include "graph/engine.h"
#include "ops/autocast.h"
#include "ops/common.h"
#include "ops/plain_gradient.h"

namespace everygrad {
namespace {

using namespace ops;
using backend::Triangle;
using graph::AttentionSettings;

/// A side of the window that limits nothing.
constexpr int64_t kUnlimited = int64_t{1} << 30;
/// The fused kernel shares its work out by queries. With fewer than this, as in decoding, the plain form is faster, and
/// its scores are small.
constexpr int64_t kMinFusedQueries = 4;

AttentionSettings settings_of(const AttentionOptions& options, int64_t key_size) {
  const IntList& window = options.window_size;
  check((window.size() == 1 || window.size() == 2) && window[0] >= -1 && window.back() >= -1,
        "window_size must be one or two counts of keys, with -1 for no limit, not ", window);
  check(options.dropout_p >= 0 && options.dropout_p <= 1, "dropout_p must be from 0 to 1, not ", options.dropout_p);
  const auto side = [](int64_t keys) { return keys < 0 ? kUnlimited : std::min(keys, kUnlimited); };
  return {.before = side(window[0]),
          .after = options.is_causal ? 0 : side(window.back()),
          .scale = options.scale.value_or(1 / std::sqrt(std::max<int64_t>(key_size, 1))),
          .dropout_p = options.dropout_p};
}

/// The dimensions before the last two.
Shape batch_of(const Tensor& tensor) { return tensor.shape().slice(0, tensor.dim() - 2); }
int64_t heads_of(const Tensor& tensor) { return tensor.dim() > 2 ? tensor.size(-3) : 1; }

/// As `batch_of`, for a key or a value whose heads are each shared by a group of the query's heads.
Shape grouped_batch_of(const Tensor& query, const Tensor& shared) {
  check(query.dim() >= 3 && shared.dim() >= 3 && shared.size(-3) > 0 && query.size(-3) % shared.size(-3) == 0,
        "the heads of ", shared.shape(), " do not divide those of the query ", query.shape());
  Shape batch = batch_of(shared);
  batch.back() = query.size(-3);
  return batch;
}

/// Repeats each head of `shared`, a key or a value, for its group of `heads`.
Tensor repeat_heads(const Tensor& shared, int64_t heads) {
  return heads_of(shared) == heads ? shared : repeat_interleave(shared, heads / heads_of(shared), -3);
}

/// Sets the `scores` [..., L, S] that lie outside the window to -infinity.
Tensor hide_outside_window(Tensor scores, const AttentionSettings& settings) {
  if (settings.before == kUnlimited && settings.after == kUnlimited) return scores;
  const Tensor query = iota_along(scores, scores.dim() - 2), key = iota_along(scores, scores.dim() - 1);
  if (settings.before < kUnlimited) scores = where(le(query - settings.before, key), scores, -INFINITY);
  if (settings.after < kUnlimited) {
    scores = where(le(key, settings.after > 0 ? query + settings.after : query), scores, -INFINITY);
  }
  return scores;
}

/// The plain form. It computes in float32.
Tensor attend(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& mask,
              const AttentionSettings& settings, bool is_grouped) {
  const auto prepared = [&](const Tensor& shared) {
    return is_grouped ? repeat_heads(upcast(shared), heads_of(query)) : upcast(shared);
  };
  const bool is_causal = settings.after == 0;
  Tensor scores = multiply_matrices(upcast(query), transpose(prepared(key), -1, -2),
                                    is_causal ? Triangle::lower_result : Triangle::none) *
                  settings.scale;
  if (mask.defined()) scores = mask.dtype() == DType::boolean ? where(mask, scores, -INFINITY) : scores + upcast(mask);
  scores = hide_outside_window(scores, settings);
  const bool has_empty_rows = mask.defined() || settings.before < kUnlimited;
  const Tensor weights = dropout(softmax_along(scores, -1, has_empty_rows), settings.dropout_p);
  const Tensor output = multiply_matrices(weights, prepared(value), is_causal ? Triangle::lower_left : Triangle::none);
  return fresh(to(output, query.dtype()));
}

/// As `attend`. The weights grow with the square of the length. Where they are larger than the keys and values,
/// backward computes them again.
Tensor attend_plainly(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& mask,
                      const AttentionSettings& settings, bool is_grouped) {
  const bool weights_are_larger = query.size(-2) > key.size(-1) + value.size(-1);
  if (!weights_are_larger || !is_grad_enabled() || autograd::is_in_checkpoint())
    return attend(query, key, value, mask, settings, is_grouped);
  const auto body = [settings, is_grouped](const Tensors& in) {
    const Call again("scaled_dot_product_attention", autograd::is_recomputing());
    return Tensors{attend(in[0], in[1], in[2], in[3], settings, is_grouped)};
  };
  return checkpoint(body, Tensors{query, key, value, mask})[0];
}

/// A float mask may put a number such as -1e9 on every key that a query sees. That number absorbs the scores, so the n
/// keys at the row's peak each weigh 1 / n. It also absorbs the log(n) of the row's logsumexp, so the gradient passes
/// would find weights of 1. This divides the gradient of such a row by n.
Tensor correct_absorbed_rows(const Tensor& output_grad, const Tensor& mask, int64_t keys,
                             const AttentionSettings& settings) {
  constexpr double kAbsorbs = -(1 << 27);
  if (!mask.defined() || !is_floating(mask.dtype()) || mask.dtype() == DType::float16) return output_grad;
  const bool has_window = settings.before < kUnlimited || settings.after < kUnlimited;
  const Shape shape{-1, -1, has_window ? output_grad.size(2) : -1, keys};
  // Each reduction gets its own copy of the expression, which then fuses into it and is never stored.
  const auto seen = [&] { return hide_outside_window(expand(upcast(mask), shape), settings); };
  const Tensor peak = amax(seen(), -1, true);
  const Tensor ties = sum(eq(seen(), peak), -1, true);
  return to(upcast(output_grad) / where(lt(peak, kAbsorbs), ties, 1), output_grad.dtype());
}

/// The fused form, for tensors that are as `graph::AttentionInputs` describes.
Tensor attend_in_kernel(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& mask,
                        AttentionSettings settings) {
  const Generator generator = default_generator();
  if (settings.dropout_p > 0) settings.random_key = default_generator().next();
  const graph::AttentionResult result =
      graph::attention({value_of(query), value_of(key), value_of(value), value_if_any(mask), settings});
  const Tensor output = wrap(result.output);
  const auto gradient = [settings, generator](const Context& c) {
    const Tensors& saved = c.saved;
    if (is_grad_enabled()) {
      Generator same_draws = generator;
      const RandomGuard guard(same_draws);
      return gradients_of_plain_form(
          c, [&](const Tensors& in) { return attend(in[0], in[1], in[2], saved[3], settings, true); });
    }
    const Tensor output_grad = correct_absorbed_rows(c.grad, saved[3], saved[1].size(2), settings);
    const graph::AttentionGradients grads = graph::attention_gradients(
        {value_of(saved[0]), value_of(saved[1]), value_of(saved[2]), value_if_any(saved[3]), settings},
        {value_of(saved[4]), value_of(saved[5])}, value_of(output_grad), c.needs(0), c.needs(1) || c.needs(2));
    const auto if_any = [](const graph::Value& grad) { return grad.node ? wrap(grad) : Tensor(); };
    return Tensors{if_any(grads.query), if_any(grads.key), if_any(grads.value)};
  };
  return record(output, {query, key, value}, {query, key, value, mask, output, wrap(result.logsumexp)}, gradient);
}

/// Brings the tensors to four dimensions for `attend_in_kernel`. `batch` is that of the scores, with the heads last.
Tensor attend_fused(const Tensor& query, Tensor key, Tensor value, const Tensor& mask,
                    const AttentionSettings& settings, const Shape& batch, bool is_grouped) {
  // With three dimensions, the first counts as the batch, so that the output is row-major.
  const bool has_heads = batch.size() > 1 || is_grouped;
  const int64_t heads = has_heads ? batch.back() : 1;
  if (has_heads && heads_of(key) != heads_of(value)) {
    for (Tensor* shared : {&key, &value}) {
      if (shared->dim() == 2) *shared = unsqueeze(*shared, 0);
      *shared = repeat_heads(*shared, heads);
    }
  }
  const auto with_four_dims = [&](const Tensor& tensor, int64_t own_heads) {
    Shape shape = batch;
    if (has_heads) shape.back() = own_heads;
    shape.push_back(tensor.size(-2));
    shape.push_back(tensor.size(-1));
    Tensor expanded = shape == tensor.shape() ? tensor : expand(tensor, shape);
    if (shape.size() == 4) return expanded;
    return reshape(expanded, {-1, has_heads ? own_heads : 1, tensor.size(-2), tensor.size(-1)});
  };
  Tensor kernel_mask;
  if (mask.defined()) {
    // A dimension that the caller has expanded goes back to size 1, so that no copy below can grow with it.
    graph::Value small = value_of(mask);
    for (size_t d = 0; d < small.rank(); ++d) {
      if (small.strides[d] == 0) small.shape[d] = 1;
    }
    kernel_mask = wrap(small);
    while (kernel_mask.dim() < 2) kernel_mask = unsqueeze(kernel_mask, 0);
    kernel_mask = with_four_dims(kernel_mask, heads_of(kernel_mask));
  }
  const Tensor output = attend_in_kernel(with_four_dims(query, heads), with_four_dims(key, heads_of(key)),
                                         with_four_dims(value, heads_of(value)), kernel_mask, settings);
  Shape shape = batch;
  shape.push_back(output.size(2));
  shape.push_back(output.size(3));
  return shape == output.shape() ? output : fresh(reshape(output, shape));
}

bool suits_kernel(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& mask) {
  const int64_t largest = value_of(query).engine().traits().max_attention_size;
  return query.size(-2) >= kMinFusedQueries && query.size(-1) <= largest && value.size(-1) <= largest &&
         query.numel() > 0 && key.numel() > 0 && value.numel() > 0 && !autograd::is_recorded({&mask, 1}) &&
         graph::ExportTracer::active == nullptr;
}

}  // namespace

Tensor scaled_dot_product_attention(const Tensor& query, const Tensor& key, const Tensor& value,
                                    const AttentionOptions& options) {
  const AutocastCall call("scaled_dot_product_attention");
  if (call.is_active()) return scaled_dot_product_attention(call(query), call(key), call(value), options);
  const Tensor& mask = options.attn_mask;
  const bool is_grouped = options.enable_gqa;
  check_floating({query, key, value});
  check(query.dim() >= 2 && key.dim() >= 2 && value.dim() >= 2 && query.size(-1) == key.size(-1) &&
            key.size(-2) == value.size(-2),
        "expected a query [..., L, E], a key [..., S, E] and a value [..., S, V], not ", query.shape(), ", ",
        key.shape(), " and ", value.shape());
  const Shape batch = broadcast_shapes(batch_of(query), is_grouped ? grouped_batch_of(query, key) : batch_of(key));
  const Shape value_batch = is_grouped ? grouped_batch_of(query, value) : batch_of(value);
  if (mask.defined()) {
    check(mask.dtype() == DType::boolean || is_floating(mask.dtype()), "attn_mask must be bool or floating-point, not ",
          mask.dtype());
    Shape scores = batch;
    scores.push_back(query.size(-2));
    scores.push_back(key.size(-2));
    check(broadcasts_to(mask.shape(), scores), "attn_mask ", mask.shape(), " does not fit the scores ", scores);
    check_same_device({query, mask});
  }
  const AttentionSettings settings = settings_of(options, query.size(-1));
  if (suits_kernel(query, key, value, mask) && broadcasts_to(value_batch, batch)) {
    return attend_fused(query, key, value, mask, settings, batch, is_grouped);
  }
  return attend_plainly(query, key, value, mask, settings, is_grouped);
}

}  // namespace everygrad
