#include "models/kv_cache.h"

#include <vector>

#include "everygrad/ops.h"

namespace everygrad::models {

Tensor causal_attention(const Tensor& query, const Tensor& key, const Tensor& value, KeyValueCache* cache,
                        int64_t position, AttentionOptions options) {
  options.is_causal = position == 0;
  if (position > 0) {
    const std::vector<Index> slot{kEllipsis, Slice{position, position + 1}, Slice{}};
    cache->keys.index_put_(slot, key);
    cache->values.index_put_(slot, value);
    options.attn_mask = arange(cache->capacity, {.device = query.device()}).le(position);
    return scaled_dot_product_attention(query, cache->keys, cache->values, options);
  }
  if (cache != nullptr) {
    const int64_t free_slots = cache->capacity - key.size(2);
    cache->keys = pad(key, {0, 0, 0, free_slots}).clone();
    cache->values = pad(value, {0, 0, 0, free_slots}).clone();
  }
  return scaled_dot_product_attention(query, key, value, options);
}

}  // namespace everygrad::models
