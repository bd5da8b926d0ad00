// The key-value cache, which lets a decoder process one new token without processing the earlier ones again.
#pragma once

#include "everygrad/functional.h"

namespace everygrad::models {

/// The keys and values of one attention layer, each [N, heads, capacity, head size]. Their shape is fixed, so the same
/// plan serves every generated token.
struct KeyValueCache {
  /// The most tokens that it can hold.
  int64_t capacity;
  Tensor keys = {}, values = {};
};

/// Causal self-attention over [N, heads, T, head size], for tokens that begin at `position` of the text.
/// At position 0 it fills `cache`, unless that is null. At a later position T must be 1: the token is added to `cache`,
/// and attends to all that are in it. This function sets `is_causal` and `attn_mask` of the options.
Tensor causal_attention(const Tensor& query, const Tensor& key, const Tensor& value, KeyValueCache* cache,
                        int64_t position, AttentionOptions options = {});

}  // namespace everygrad::models
