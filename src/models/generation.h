// Autoregressive generation, for any decoder: a model that predicts the next token of a text.
#pragma once

#include <functional>
#include <span>

#include "everygrad/models.h"
#include "models/kv_cache.h"

namespace everygrad::models {

/// What generation needs to know of a model.
struct Decoder {
  /// The model's name, for error messages.
  const char* name;
  /// The most tokens that the model can see at once.
  int64_t context_length;
  /// The number of attention layers. Each gets a cache.
  size_t num_layers;
  /// Returns the logits [N, vocabulary] of the token that follows `tokens` [N, T], which begin at `position` of the
  /// context. `caches` has one cache for each layer, to pass to `causal_attention`. It is empty, and `position` is 0,
  /// once the text is longer than the context.
  std::function<Tensor(const Tensor& tokens, std::span<KeyValueCache> caches, int64_t position)> next_logits;
};

/// Throws unless `tokens` is int32 [N, T], with T at least 1. `model` begins the message.
void check_tokens(const char* model, const Tensor& tokens);

/// Returns each row of `prompt` [N, T], followed by sampled tokens. The model must outlive the future.
Future<Tensor> generate_tokens(Decoder decoder, Tensor prompt, int64_t max_new_tokens, GenerateOptions options);

}  // namespace everygrad::models
