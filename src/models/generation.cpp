#include "models/generation.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/check.h"
#include "base/integers.h"
#include "base/overflow.h"
#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "models/sampling.h"

namespace everygrad::models {
namespace {

/// The last `length` tokens of each row, as one tensor.
Tensor last_tokens(const std::vector<std::vector<int32_t>>& rows, int64_t length, const Device& device) {
  std::vector<int32_t> tokens;
  for (const auto& row : rows) tokens.insert(tokens.end(), row.end() - length, row.end());
  return tensor(tokens, {std::ssize(rows), length}, {.device = device});
}

std::vector<KeyValueCache> make_caches(const Decoder& decoder, int64_t prompt_length, int64_t max_new_tokens) {
  // Rounding the capacity up lets texts of similar lengths share their plans.
  constexpr int64_t kCapacityStep = 64;
  const int64_t needed = prompt_length + std::min(max_new_tokens, decoder.context_length);
  const int64_t capacity = std::min(round_up(needed, kCapacityStep), decoder.context_length);
  return std::vector<KeyValueCache>(decoder.num_layers, KeyValueCache{capacity});
}

}  // namespace

void check_tokens(const char* model, const Tensor& tokens) {
  check(tokens.dim() == 2 && tokens.size(1) > 0 && tokens.dtype() == DType::int32, model,
        ": expected int32 tokens [N, T], with T at least 1: ", tokens.dtype(), " ", tokens.shape());
}

Future<Tensor> generate_tokens(Decoder decoder, Tensor prompt, int64_t max_new_tokens, GenerateOptions options) {
  check_tokens(decoder.name, prompt);
  check(max_new_tokens >= 0, "generate: max_new_tokens must not be negative: ", max_new_tokens);
  check_sampling(options);
  const Device device = prompt.device();
  // The caller's autocast may end during the first co_await.
  const std::optional<DType> autocast_dtype = get_autocast_dtype();
  int64_t length = prompt.size(1);
  std::vector<std::vector<int32_t>> rows(prompt.size(0));
  const std::vector<int32_t> prompt_tokens = co_await prompt.read<int32_t>();
  for (size_t i = 0; i < prompt_tokens.size(); ++i) rows[i / length].push_back(prompt_tokens[i]);

  std::vector<KeyValueCache> caches = make_caches(decoder, length, max_new_tokens);
  const auto next_logits = [&](bool is_first) {
    const NoGradGuard no_grad;
    const AutocastGuard autocast(autocast_dtype);
    // Once the context window slides, every token has a new position, so the cached keys and values are of no use.
    if (length > decoder.context_length) caches.clear();
    const int64_t position = is_first || caches.empty() ? 0 : length - 1;
    const Tensor tokens = last_tokens(rows, std::min(length - position, decoder.context_length), device);
    return decoder.next_logits(tokens, caches, position);
  };

  std::vector<int64_t> newest(rows.size(), -1);
  const auto has_ended = [&](int64_t token) { return token == options.eos_token_id; };
  for (int64_t i = 0; i < max_new_tokens && !std::ranges::all_of(newest, has_ended); ++i) {
    const Tensor computed = next_logits(i == 0);
    Future<std::vector<float>> reading = computed.read<float>();
    const std::vector<float> logits = co_await reading;
    if (computed.dtype() == DType::float16) {
      for (const float logit : logits) {
        check(logit < INFINITY, "generate: the model gave a logit of ", logit, "; ", kFloat16Remedy);
      }
    }
    const size_t vocab_size = logits.size() / rows.size();
    for (size_t row = 0; row < rows.size(); ++row) {
      const std::span<const float> row_logits = std::span(logits).subspan(row * vocab_size, vocab_size);
      if (!has_ended(newest[row])) newest[row] = sample(row_logits, options);
      rows[row].push_back(static_cast<int32_t>(newest[row]));
    }
    ++length;
    if (options.on_tokens && !options.on_tokens(newest)) break;
  }
  co_return last_tokens(rows, length, device);
}

}  // namespace everygrad::models
