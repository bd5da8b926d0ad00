// Autoregressive generation, for any decoder: a model that predicts the next token of a text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "everygrad/future.h"
#include "models/kv_cache.h"
#include "models/sampling.h"

namespace everygrad::models {

/// What generation needs to know of a model.
struct Decoder {
  /// The model's name, for error messages.
  std::string name;
  /// The most tokens that the model can see at once.
  int64_t context_length;
  /// The number of attention layers. Each gets a cache.
  size_t num_layers;
  /// Returns the logits [N, vocabulary] of the token that follows the input, which it passes to `causal_attention`.
  std::function<Tensor(const DecoderInput&)> next_logits;
  /// Whether a row ends when it fills the context. Otherwise it goes on from the latest tokens, with no cache.
  bool ends_at_context = false;
};

struct GenerationSettings {
  int64_t max_new_tokens;
  Sampling sampling;
  /// A row that has generated one of these only repeats it. Generation ends once every row has.
  std::vector<int64_t> end_tokens = {};
  /// Optional. Has the shape of the prompt, and is 0 for padding, which may be on either side.
  Tensor attention_mask = {};
  /// Is called at each step with the new token of every row. Generation ends if it returns false.
  std::function<bool(const std::vector<int64_t>&)> on_tokens = {};
};

/// Throws unless `tokens` is int32 [N, T], with T at least 1. `model` begins the message.
void check_tokens(std::string_view model, const Tensor& tokens);

/// Returns each row of `prompt` [N, T], followed by sampled tokens. The model must outlive the future.
Future<Tensor> generate_tokens(Decoder decoder, Tensor prompt, GenerationSettings settings);

}  // namespace everygrad::models
