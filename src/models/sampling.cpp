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

  // The candidates are the tokens in [first_candidate, end). With top_k or top_p, a heap sort puts them in order, with
  // the likeliest last. The sort stops after top_k tokens.
  std::vector<int32_t> tokens(logits.size());
  std::iota(tokens.begin(), tokens.end(), 0);
  const auto is_less_likely = [&](int32_t a, int32_t b) {
    return logits[a] < logits[b] || (logits[a] == logits[b] && a > b);
  };
  auto first_candidate = tokens.begin();
  if (options.top_k || options.top_p < 1) {
    std::ranges::make_heap(tokens, is_less_likely);
    first_candidate = tokens.end();
    for (int64_t left = options.top_k.value_or(INT64_MAX); left > 0 && first_candidate != tokens.begin(); --left) {
      std::pop_heap(tokens.begin(), first_candidate, is_less_likely);
      --first_candidate;
    }
  }
  double total_weight = 0;
  for (auto token = first_candidate; token != tokens.end(); ++token) total_weight += weight(*token);

  // The nucleus is the fewest of the likeliest candidates whose probabilities add up to top_p.
  auto first_in_nucleus = tokens.end();
  double nucleus_weight = 0;
  while (first_in_nucleus != first_candidate && nucleus_weight < options.top_p * total_weight) {
    --first_in_nucleus;
    nucleus_weight += weight(*first_in_nucleus);
  }

  const double uniform = std::ldexp(static_cast<double>(default_generator().next() >> 11), -53);
  double remaining = uniform * nucleus_weight;
  for (auto token = first_in_nucleus; token != tokens.end(); ++token) {
    remaining -= weight(*token);
    if (remaining < 0) return *token;
  }
  return likeliest - logits.begin();
}

}  // namespace everygrad::models
