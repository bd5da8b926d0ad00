// The key-value cache, which lets a decoder process one new token without processing the earlier ones again.
#pragma once

#include <optional>
#include <span>

#include "everygrad/functional.h"

namespace everygrad::models {

/// The keys and values of one attention layer, each [N, key heads, capacity, head size]. The capacity changes rarely,
/// so the same plan serves many generated tokens.
struct KeyValueCache {
  Tensor keys = {}, values = {};
};

/// What the layers of a decoder process in one pass.
struct DecoderInput {
  /// int32 [N, T].
  Tensor tokens;
  /// The position of each token in its text, as int32 [N, T] or [1, T].
  Tensor positions;
  /// A bool [N or 1, 1, 1, keys] that is false for each key to ignore. Once tokens are `cached`, it has an entry for
  /// each slot of a cache. Before that it has T, and is undefined if there is no padding.
  Tensor key_mask = {};
  /// One cache for each layer while generating, and otherwise none.
  std::span<KeyValueCache> caches = {};
  /// How many slots of each cache are filled. Unless this is 0, T is 1.
  int64_t cached = 0;
  /// How many slots each cache is to have.
  int64_t capacity = 0;
};

struct CausalOptions {
  /// How many of the latest tokens a token sees, with itself. 0 means all.
  int64_t window = 0;
  double dropout_p = 0;
  std::optional<double> scale = {};
};

/// Causal self-attention of a `query` [N, heads, T, head size]. Consecutive heads may share a head of `key` and
/// `value`. Those are added to the cache of `layer`, if there is one.
Tensor causal_attention(const Tensor& query, const Tensor& key, const Tensor& value, const DecoderInput& input,
                        size_t layer, const CausalOptions& options = {});

}  // namespace everygrad::models
