// The gamma distribution, and those whose samples are ratios of its samples.
#include <cfloat>

#include "distributions/parameters.h"

namespace everygrad::distributions {
namespace {

/// Returns the logarithms of gamma samples of rate 1, by Marsaglia and Tsang's method. It draws for a concentration
/// that is 8 higher, and steps down by uniform factors. So 99.6% of proposals pass, and differentiating the one that
/// passed is all but unbiased (Naesseth et al., 2017).
Tensor log_gamma_samples(const Tensor& concentration, const Shape& shape) {
  constexpr int kBoost = 8, kProposals = 3;
  const Tensor d = concentration + (kBoost - 1.0 / 3), c = rsqrt(9 * d);
  Tensor noise = new_zeros(d, shape);
  for (int i = 0; i < kProposals; ++i) {
    const Tensor x = randn_like(noise), v = pow(detach(c) * x + 1, 3);
    noise = where(lt(log(open_uniform(shape, d)), x * x * 0.5 + detach(d) * (1 - v + log(v))), x, noise);
  }
  Tensor logarithm = log(d) + 3 * log1p(c * noise);
  for (int i = 0; i < kBoost; ++i) logarithm = logarithm + log(open_uniform(shape, d)) / (concentration + i);
  return logarithm;
}

Tensor log_beta(const Tensor& concentration) { return sum(lgamma(concentration), -1) - lgamma(sum(concentration, -1)); }

/// Returns the mean logarithm of each share of a Dirichlet distribution.
Tensor mean_logarithms(const Tensor& concentration) {
  return digamma(concentration) - digamma(sum(concentration, -1, true));
}

Tensor stacked_pair(const Operand& a, const Operand& b) {
  const auto [first, second] = broadcast_pair(a, b);
  return stack({first, second}, -1);
}

}  // namespace

Gamma::Gamma(const Operand& concentration, const Operand& rate) {
  const Call call("Gamma");
  const auto [alpha, beta] = broadcast_pair(concentration, rate);
  concentration_ = positive(alpha, "the concentration must be positive");
  rate_ = positive(beta, "the rate must be positive");
  batch_shape_ = rate_.shape();
}

Tensor Gamma::entropy() const {
  return concentration_ - log(rate_) + lgamma(concentration_) + (1 - concentration_) * digamma(concentration_);
}
Tensor Gamma::mean() const { return concentration_ / rate_; }
Tensor Gamma::variance() const { return concentration_ / square(rate_); }
Tensor Gamma::draw(const Shape& shape) const {
  return clamp(exp(log_gamma_samples(concentration_, shape)) / rate_, FLT_MIN);
}

Tensor Gamma::log_density(const Tensor& value) const {
  return xlogy(concentration_, rate_) + xlogy(concentration_ - 1, value) - rate_ * within_support(value, ge(value, 0)) -
         lgamma(concentration_);
}

Tensor Gamma::divergence(const Distribution& other) const {
  const Gamma& q = same_class(this, other);
  return q.concentration_ * log(rate_ / q.rate_) + lgamma(q.concentration_) - lgamma(concentration_) +
         (concentration_ - q.concentration_) * digamma(concentration_) + (q.rate_ - rate_) * mean();
}

Dirichlet::Dirichlet(const Tensor& concentration) {
  const Call call("Dirichlet");
  check(concentration.dim() >= 1, "the concentration must have a dimension");
  concentration_ = positive(to(concentration, DType::float32), "the concentration must be positive");
  batch_shape_ = concentration.shape().slice(0, concentration.dim() - 1);
  event_shape_ = concentration.size(-1);
}

Tensor Dirichlet::entropy() const {
  return log_beta(concentration_) - sum((concentration_ - 1) * mean_logarithms(concentration_), -1);
}
Tensor Dirichlet::mean() const { return concentration_ / sum(concentration_, -1, true); }
Tensor Dirichlet::variance() const { return mean() * (1 - mean()) / (sum(concentration_, -1, true) + 1); }
Tensor Dirichlet::draw(const Shape& shape) const {
  return clamp(softmax(log_gamma_samples(concentration_, shape), -1), FLT_MIN, 1 - FLT_EPSILON / 2);
}

Tensor Dirichlet::log_density(const Tensor& value) const {
  const Tensor shares = within_support(value, logical_and(ge(value, 0), lt(abs(sum(value, -1, true) - 1), 1e-4)));
  return sum(xlogy(concentration_ - 1, shares), -1) - log_beta(concentration_);
}

Tensor Dirichlet::divergence(const Distribution& other) const {
  const Tensor& of_q = same_class(this, other).concentration_;
  return log_beta(of_q) - log_beta(concentration_) + sum((concentration_ - of_q) * mean_logarithms(concentration_), -1);
}

Beta::Beta(const Operand& concentration1, const Operand& concentration0)
    : pair_(stacked_pair(concentration1, concentration0)) {
  batch_shape_ = pair_.batch_shape();
}

Tensor Beta::entropy() const { return pair_.entropy(); }
Tensor Beta::mean() const { return select(pair_.mean(), -1, 0); }
Tensor Beta::variance() const { return select(pair_.variance(), -1, 0); }
Tensor Beta::log_density(const Tensor& value) const { return pair_.log_density(stacked_pair(value, 1 - value)); }
Tensor Beta::divergence(const Distribution& other) const { return pair_.divergence(same_class(this, other).pair_); }

Tensor Beta::draw(const Shape& shape) const {
  Shape pairs = shape;
  pairs.push_back(2);
  return select(pair_.draw(pairs), -1, 0);
}

}  // namespace everygrad::distributions
