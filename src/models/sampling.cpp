#include "models/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/check.h"
#include "everygrad/random.h"

namespace everygrad::models {

void check_sampling(const GenerateOptions& options) {
  const Call call("generate");
  check(options.temperature >= 0, "temperature must not be negative: ", options.temperature);
  check(options.top_k.value_or(1) > 0, "top_k must be positive: ", options.top_k.value_or(1));
  check(options.top_p > 0 && options.top_p <= 1, "top_p must be above 0, and at most 1: ", options.top_p);
}

int64_t sample(std::span<const float> logits, const GenerateOptions& options) {
  for (const float logit : logits) check(logit < INFINITY, "generate: the model gave a logit of ", logit);
  const auto likeliest = std::ranges::max_element(logits);
  if (options.temperature == 0) return likeliest - logits.begin();
  const auto weight = [&](int32_t token) { return std::exp((logits[token] - *likeliest) / options.temperature); };

  // Tokens leave a heap from the likeliest down, only as far as they are wanted.
  std::vector<int32_t> heap(logits.size());
  std::iota(heap.begin(), heap.end(), 0);
  const auto rarer = [&](int32_t a, int32_t b) { return logits[a] < logits[b] || (logits[a] == logits[b] && a > b); };
  auto kept = heap.begin();
  if (options.top_k || options.top_p < 1) {
    std::ranges::make_heap(heap, rarer);
    kept = heap.end();
    for (int64_t left = options.top_k.value_or(INT64_MAX); left > 0 && kept != heap.begin(); --left) {
      std::pop_heap(heap.begin(), kept--, rarer);
    }
  }
  double total = 0, nucleus = 0;
  for (auto token = kept; token != heap.end(); ++token) total += weight(*token);
  auto token = heap.end();
  while (token != kept && nucleus < options.top_p * total) nucleus += weight(*--token);

  double left = std::ldexp(static_cast<double>(default_generator().next() >> 11), -53) * nucleus;
  for (; token != heap.end(); ++token) {
    left -= weight(*token);
    if (left < 0) return *token;
  }
  return likeliest - logits.begin();
}

}  // namespace everygrad::models
