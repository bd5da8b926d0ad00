// The distributions whose samples are a formula of uniform or normal noise.
#include <cmath>

#include "distributions/parameters.h"
#include "everygrad/linalg.h"

namespace everygrad::distributions {
namespace {

/// log(2 pi) / 2.
constexpr double kLogRootTwoPi = 0.9189385332046727;

/// Returns the squared length of each column of `columns`, after the inverse of the lower triangular `factor`, summed.
Tensor whitened_squares(const Tensor& factor, const Tensor& columns) {
  return sum(square(linalg::solve_triangular(factor, columns, false)), {-2, -1});
}

Tensor log_determinant(const Tensor& factor) { return sum(log(diagonal(factor, 0, -2, -1)), -1); }

}  // namespace

Normal::Normal(const Operand& loc, const Operand& scale) {
  const Call call("Normal");
  const auto [centre, spread] = broadcast_pair(loc, scale);
  loc_ = centre;
  scale_ = positive(spread, "the scale must be positive");
  batch_shape_ = loc_.shape();
}

Tensor Normal::entropy() const { return log(scale_) + (0.5 + kLogRootTwoPi); }
Tensor Normal::mean() const { return loc_; }
Tensor Normal::variance() const { return square(scale_); }
Tensor Normal::draw(const Shape& shape) const { return loc_ + scale_ * randn(shape, {.device = loc_.device()}); }
Tensor Normal::log_density(const Tensor& value) const {
  return square((value - loc_) / scale_) * -0.5 - log(scale_) - kLogRootTwoPi;
}

Tensor Normal::divergence(const Distribution& other) const {
  const Normal& q = same_class(this, other);
  const Tensor ratio = scale_ / q.scale_;
  return (square(ratio) + square((loc_ - q.loc_) / q.scale_) - 1) * 0.5 - log(ratio);
}

Laplace::Laplace(const Operand& loc, const Operand& scale) {
  const Call call("Laplace");
  const auto [centre, spread] = broadcast_pair(loc, scale);
  loc_ = centre;
  scale_ = positive(spread, "the scale must be positive");
  batch_shape_ = loc_.shape();
}

Tensor Laplace::entropy() const { return log(2 * scale_) + 1; }
Tensor Laplace::mean() const { return loc_; }
Tensor Laplace::variance() const { return 2 * square(scale_); }
Tensor Laplace::log_density(const Tensor& value) const { return -abs(value - loc_) / scale_ - log(2 * scale_); }

Tensor Laplace::draw(const Shape& shape) const {
  const Tensor u = open_uniform(shape, loc_);
  return loc_ + scale_ * where(lt(u, 0.5), log(2 * u), -log(2 - 2 * u));
}

Tensor Laplace::divergence(const Distribution& other) const {
  const Laplace& q = same_class(this, other);
  const Tensor ratio = scale_ / q.scale_, gap = abs(loc_ - q.loc_);
  return gap / q.scale_ + ratio * exp(-gap / scale_) - log(ratio) - 1;
}

Uniform::Uniform(const Operand& low, const Operand& high) {
  const Call call("Uniform");
  const auto [first, last] = broadcast_pair(low, high);
  low_ = ops::require_differentiable(first, lt(first, last), "low must be below high");
  high_ = last;
  batch_shape_ = low_.shape();
}

Tensor Uniform::entropy() const { return log(high_ - low_); }
Tensor Uniform::mean() const { return (low_ + high_) * 0.5; }
Tensor Uniform::variance() const { return square(high_ - low_) / 12; }
Tensor Uniform::draw(const Shape& shape) const {
  return low_ + (high_ - low_) * rand(shape, {.device = low_.device()});
}
Tensor Uniform::log_density(const Tensor& value) const {
  return where(logical_and(ge(value, low_), le(value, high_)), -entropy(), -INFINITY);
}

Tensor Uniform::divergence(const Distribution& other) const {
  const Uniform& q = same_class(this, other);
  return where(logical_or(gt(q.low_, low_), lt(q.high_, high_)), INFINITY, q.entropy() - entropy());
}

Exponential::Exponential(const Operand& rate) {
  const Call call("Exponential");
  rate_ = positive(broadcast_pair(rate, 0)[0], "the rate must be positive");
  batch_shape_ = rate_.shape();
}

Tensor Exponential::entropy() const { return 1 - log(rate_); }
Tensor Exponential::mean() const { return 1 / rate_; }
Tensor Exponential::variance() const { return 1 / square(rate_); }
Tensor Exponential::draw(const Shape& shape) const { return abs(log(open_uniform(shape, rate_))) / rate_; }
Tensor Exponential::log_density(const Tensor& value) const {
  return log(rate_) - rate_ * within_support(value, ge(value, 0));
}

Tensor Exponential::divergence(const Distribution& other) const {
  const Tensor ratio = same_class(this, other).rate_ / rate_;
  return ratio - log(ratio) - 1;
}

MultivariateNormal::MultivariateNormal(const Tensor& loc, const CovarianceOptions& options) {
  const Call call("MultivariateNormal");
  check(options.covariance_matrix.defined() != options.scale_tril.defined(),
        "give either covariance_matrix or scale_tril");
  const Tensor factor = options.scale_tril.defined() ? tril(ops::upcast(options.scale_tril))
                                                     : linalg::cholesky(ops::upcast(options.covariance_matrix));
  check(loc.dim() >= 1 && factor.size(-1) == loc.size(-1) && factor.size(-2) == loc.size(-1), "the matrix ",
        factor.shape(), " does not fit the mean ", loc.shape());
  scale_tril_ =
      ops::require_differentiable(factor, gt(diagonal(factor, 0, -2, -1), 0), "scale_tril's diagonal must be positive");
  loc_ = broadcast_pair(loc, select(factor, -1, 0))[0];
  batch_shape_ = loc_.shape().slice(0, loc_.dim() - 1);
  event_shape_ = loc.size(-1);
}

Tensor MultivariateNormal::entropy() const {
  return expand(log_determinant(scale_tril_) + static_cast<double>(loc_.size(-1)) * (0.5 + kLogRootTwoPi),
                batch_shape_);
}

Tensor MultivariateNormal::mean() const { return loc_; }
Tensor MultivariateNormal::variance() const { return expand_as(sum(square(scale_tril_), -1), loc_); }

Tensor MultivariateNormal::draw(const Shape& shape) const {
  return loc_ + sum(scale_tril_ * unsqueeze(randn(shape, {.device = loc_.device()}), -2), -1);
}

Tensor MultivariateNormal::log_density(const Tensor& value) const {
  return whitened_squares(scale_tril_, unsqueeze(value - loc_, -1)) * -0.5 - log_determinant(scale_tril_) -
         static_cast<double>(loc_.size(-1)) * kLogRootTwoPi;
}

Tensor MultivariateNormal::divergence(const Distribution& other) const {
  const MultivariateNormal& q = same_class(this, other);
  const Tensor squares =
      whitened_squares(q.scale_tril_, scale_tril_) + whitened_squares(q.scale_tril_, unsqueeze(loc_ - q.loc_, -1));
  return (squares - loc_.size(-1)) * 0.5 + log_determinant(q.scale_tril_) - log_determinant(scale_tril_);
}

}  // namespace everygrad::distributions
