// The sampled Gaussian mechanism of Mironov, Talwar and Zhang (2019), with the conversion of Balle et al. (2020).
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/check.h"
#include "everygrad/privacy.h"

namespace everygrad::privacy {
namespace {

constexpr double kLeastNoise = 0.1, kMostNoise = 1e6;

/// Opacus's orders, and a few higher ones for a small epsilon.
std::vector<double> orders() {
  std::vector<double> all;
  for (int tenths = 11; tenths < 110; ++tenths) all.push_back(tenths / 10.0);
  for (int order = 12; order < 64; ++order) all.push_back(order);
  for (int order = 64; order <= 1024; order *= 2) all.push_back(order);
  return all;
}

double log_add(double a, double b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); }

/// Returns one step's Rényi divergence. It integrates the likelihood ratio's power over the noise, by the trapezoidal
/// rule. The integrand is smooth and vanishes at both ends, so at this spacing the rule is exact to rounding.
double divergence(double sigma, double rate, double order) {
  const double variance = sigma * sigma;
  if (rate == 1) return order / (2 * variance);
  const double spacing = std::min(sigma, variance) / 2, reach = 10 * sigma;
  const double log_without = std::log1p(-rate), log_with = std::log(rate);
  double log_sum = -INFINITY;
  for (int64_t i = 0; static_cast<double>(i) * spacing <= order + 2 * reach; ++i) {
    const double z = static_cast<double>(i) * spacing - reach;
    const double log_ratio = log_add(log_without, log_with + (z - 0.5) / variance);
    log_sum = log_add(log_sum, order * log_ratio - z * z / (2 * variance));
  }
  return (log_sum + std::log(spacing / (sigma * std::sqrt(2 * std::numbers::pi)))) / (order - 1);
}

}  // namespace

double epsilon(double noise_multiplier, double sample_rate, int64_t steps, double delta) {
  const Call call("epsilon");
  check(noise_multiplier >= kLeastNoise && noise_multiplier <= kMostNoise, "the noise multiplier must be from ",
        kLeastNoise, " to ", kMostNoise);
  check(sample_rate > 0 && sample_rate <= 1 && steps >= 0, "it needs a sample rate in (0, 1], and steps from 0 on");
  check(delta > 0 && delta < 1, "delta must be between 0 and 1");
  double least = steps == 0 ? 0 : INFINITY;
  for (const double order : orders()) {
    const double total = static_cast<double>(steps) * divergence(noise_multiplier, sample_rate, order);
    // The divergence grows with the order, and the conversion subtracts less than 4.
    if (total - 4 > least) break;
    least = std::min(least, total + std::log((order - 1) / order) - std::log(delta * order) / (order - 1));
  }
  return std::max(least, 0.0);
}

double noise_multiplier(double epsilon, double sample_rate, int64_t steps, double delta) {
  const Call call("noise_multiplier");
  const auto is_enough = [&](double sigma) { return privacy::epsilon(sigma, sample_rate, steps, delta) <= epsilon; };
  double low = kLeastNoise, high = kMostNoise;
  check(epsilon > 0 && is_enough(high), "no amount of noise gives an epsilon of ", epsilon);
  while (high > low * (1 + 1e-5)) {
    const double middle = std::sqrt(low * high);
    (is_enough(middle) ? high : low) = middle;
  }
  // Six digits come out the same on every platform, so a checkpoint's setting does too.
  const double unit = std::pow(10, 5 - std::floor(std::log10(high)));
  return std::ceil(high * unit) / unit;
}

}  // namespace everygrad::privacy
