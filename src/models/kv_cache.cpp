#include "models/kv_cache.h"

#include "everygrad/ops.h"

namespace everygrad::models {
namespace {

/// Writes `fresh` after the slots that are filled, and grows the `cache` first if that is due.
void append(Tensor& cache, const Tensor& fresh, const DecoderInput& input) {
  const auto grown = [&](const Tensor& tensor) {
    return pad(tensor, {0, 0, 0, input.capacity - tensor.size(2)}).contiguous().clone();
  };
  if (input.cached == 0) {
    cache = grown(fresh);
    return;
  }
  if (cache.size(2) < input.capacity) cache = grown(cache);
  cache.index_put_({kEllipsis, Slice{input.cached, input.cached + 1}, Slice{}}, fresh);
}

}  // namespace

Tensor causal_attention(const Tensor& query, const Tensor& key, const Tensor& value, const DecoderInput& input,
                        size_t layer, const CausalOptions& options) {
  AttentionOptions attention{.attn_mask = input.key_mask, .dropout_p = options.dropout_p, .scale = options.scale};
  if (!input.caches.empty()) {
    append(input.caches[layer].keys, key, input);
    append(input.caches[layer].values, value, input);
  }
  if (input.cached == 0) {
    attention.is_causal = true;
    attention.enable_gqa = query.size(1) != key.size(1);
    attention.window_size = {options.window - 1, -1};
    return scaled_dot_product_attention(query, key, value, attention);
  }
  if (options.window > 0) {
    const Tensor slots = arange(input.capacity, {.device = query.device()});
    attention.attn_mask = input.key_mask.logical_and(slots.gt(input.cached - options.window));
  }
  // The heads that share a key count as several queries of one head, so that the cache is read only once.
  const KeyValueCache& cache = input.caches[layer];
  const Tensor grouped = query.reshape({query.size(0), key.size(1), -1, query.size(3)});
  return scaled_dot_product_attention(grouped, cache.keys, cache.values, attention).reshape(query.shape());
}

}  // namespace everygrad::models
