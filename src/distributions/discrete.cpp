// The discrete distributions. Each keeps logits.
#include <cfloat>
#include <cmath>

#include "distributions/parameters.h"

namespace everygrad::distributions {
namespace {

/// Returns the one of the two tensors that is given, in float32.
Tensor given_parameter(const ProbabilityOptions& options) {
  check(options.probs.defined() != options.logits.defined(), "give either probs or logits");
  return clone(to(options.probs.defined() ? options.probs : options.logits, DType::float32));
}

/// Returns the sum of exp(log_p) * terms over the last dimension, in which an impossible class counts as zero.
Tensor expectation(const Tensor& log_p, const Tensor& terms) {
  return sum(exp(log_p) * where(eq(log_p, -INFINITY), 0, terms), -1);
}

Tensor of_both_outcomes(const Tensor& logits) { return logsigmoid(stack({-logits, logits}, -1)); }

}  // namespace

Bernoulli::Bernoulli(const ProbabilityOptions& options) {
  const Call call("Bernoulli");
  const Tensor given = given_parameter(options);
  // As in PyTorch, a probability of 0 or 1 is moved inwards, so that its logit is finite.
  logits_ = options.logits.defined()
                ? given
                : logit(ops::require_differentiable(given, eq(given, clamp(given, 0, 1)), "probs must be from 0 to 1"),
                        FLT_EPSILON);
  batch_shape_ = given.shape();
  is_discrete_ = true;
}

Tensor Bernoulli::probs() const { return sigmoid(logits_); }
Tensor Bernoulli::logits() const { return logits_; }
Tensor Bernoulli::entropy() const { return -expectation(of_both_outcomes(logits_), of_both_outcomes(logits_)); }
Tensor Bernoulli::mean() const { return probs(); }
Tensor Bernoulli::variance() const { return probs() * sigmoid(-logits_); }

Tensor Bernoulli::draw(const Shape& shape) const {
  const Tensor is_certain = gt(abs(logits_), -std::log(2 * FLT_EPSILON));
  return bernoulli(expand(where(is_certain, gt(logits_, 0), probs()), shape));
}

Tensor Bernoulli::log_density(const Tensor& value) const {
  return logsigmoid(where(eq(within_support(value, logical_or(eq(value, 0), eq(value, 1))), 1), logits_, -logits_));
}

Tensor Bernoulli::divergence(const Distribution& other) const {
  const Tensor log_p = of_both_outcomes(logits_);
  return expectation(log_p, log_p - of_both_outcomes(same_class(this, other).logits_));
}

Categorical::Categorical(const ProbabilityOptions& options) {
  const Call call("Categorical");
  const Tensor given = given_parameter(options);
  check(given.dim() >= 1 && given.size(-1) > 0, "it needs a class, and the shape is ", given.shape());
  if (options.logits.defined()) {
    logits_ = log_softmax(given, -1);
  } else {
    const Tensor shares = given / sum(given, -1, true);
    // A class of probability 0 keeps -infinity, so that it is never drawn.
    logits_ = where(eq(shares, 0), -INFINITY,
                    log(clamp(ops::require_differentiable(shares, logical_and(ge(given, 0), ge(shares, 0)),
                                                          "probs must not be negative, or all zero"),
                              FLT_MIN)));
  }
  batch_shape_ = given.shape().slice(0, given.dim() - 1);
  is_discrete_ = true;
}

Tensor Categorical::probs() const { return exp(logits_); }
Tensor Categorical::logits() const { return logits_; }
Tensor Categorical::entropy() const { return -expectation(logits_, logits_); }
Tensor Categorical::mean() const { return new_full(logits_, batch_shape_, NAN); }
Tensor Categorical::variance() const { return mean(); }

Tensor Categorical::draw(const Shape& shape) const {
  const Tensor rows = reshape(probs(), {-1, logits_.size(-1)});
  if (shape.product() == 0) return new_zeros(rows, shape, {DType::int32});
  return ops::fresh(reshape(t(multinomial(rows, shape.product() / rows.size(0), true)), shape));
}

Tensor Categorical::log_density(const Tensor& value) const {
  const std::vector<Tensor> both = broadcast_tensors({logits_, unsqueeze(to(value, DType::int32), -1)});
  return squeeze(gather(both[0], -1, narrow(both[1], -1, 0, 1)), -1);
}

Tensor Categorical::divergence(const Distribution& other) const {
  return expectation(logits_, logits_ - same_class(this, other).logits_);
}

}  // namespace everygrad::distributions
