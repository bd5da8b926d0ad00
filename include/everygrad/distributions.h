// PyTorch's `torch.distributions`. A parameter or a value that is out of its range is an error when a result is read.
#pragma once

#include <memory>

#include "everygrad/tensor.h"

namespace everygrad::distributions {

/// A batch of distributions. A sample has the shape `sample_shape` + `batch_shape` + `event_shape`.
class Distribution {
 public:
  virtual ~Distribution() = default;

  /// Draws samples, which have no gradient.
  Tensor sample(const IntList& sample_shape = {}) const;
  /// Draws samples through which gradients flow to the parameters. It throws for a discrete distribution.
  Tensor rsample(const IntList& sample_shape = {}) const;
  /// Returns the logarithm of the probability, or of the density.
  Tensor log_prob(const Tensor& value) const;
  virtual Tensor entropy() const = 0;
  virtual Tensor mean() const = 0;
  virtual Tensor variance() const = 0;
  Tensor stddev() const;
  Shape batch_shape() const { return batch_shape_; }
  Shape event_shape() const { return event_shape_; }

 protected:
  friend class Independent;
  friend Tensor kl_divergence(const Distribution& p, const Distribution& q);

  /// `shape` is that of the result.
  virtual Tensor draw(const Shape& shape) const = 0;
  virtual Tensor log_density(const Tensor& value) const = 0;
  /// Returns the Kullback-Leibler divergence to a distribution of the same class.
  virtual Tensor divergence(const Distribution& other) const = 0;

  Shape batch_shape_, event_shape_;
  bool is_discrete_ = false;
};

/// Returns KL(p || q), for two distributions of the same class.
Tensor kl_divergence(const Distribution& p, const Distribution& q);

/// Give one of the two.
struct ProbabilityOptions {
  OptionalTensor probs = {};
  OptionalTensor logits = {};
};

struct CovarianceOptions {
  /// Give this or `scale_tril`.
  OptionalTensor covariance_matrix = {};
  /// The covariance's Cholesky factor.
  OptionalTensor scale_tril = {};
};

/// The normal distribution, whose standard deviation is `scale`.
class Normal : public Distribution {
 public:
  Normal(const Operand& loc, const Operand& scale);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor loc_, scale_;
};

/// The double exponential distribution.
class Laplace : public Distribution {
 public:
  Laplace(const Operand& loc, const Operand& scale);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor loc_, scale_;
};

/// The uniform distribution on [low, high).
class Uniform : public Distribution {
 public:
  Uniform(const Operand& low, const Operand& high);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor low_, high_;
};

/// The gamma distribution.
class Gamma : public Distribution {
 public:
  Gamma(const Operand& concentration, const Operand& rate);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor concentration_, rate_;
};

/// The exponential distribution.
class Exponential : public Distribution {
 public:
  explicit Exponential(const Operand& rate);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor rate_;
};

/// The Dirichlet distribution over the last dimension.
class Dirichlet : public Distribution {
 public:
  explicit Dirichlet(const Tensor& concentration);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  friend class Beta;
  Tensor concentration_;
};

/// The beta distribution.
class Beta : public Distribution {
 public:
  Beta(const Operand& concentration1, const Operand& concentration0);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Dirichlet pair_;
};

/// The normal distribution of vectors.
class MultivariateNormal : public Distribution {
 public:
  MultivariateNormal(const Tensor& loc, const CovarianceOptions& options);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor loc_, scale_tril_;
};

/// The distribution of 0 and 1, as floats.
class Bernoulli : public Distribution {
 public:
  explicit Bernoulli(const ProbabilityOptions& options);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;
  Tensor probs() const;
  Tensor logits() const;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor logits_;
};

/// The distribution of an int32 index into the last dimension. Its mean and its variance are NaN.
class Categorical : public Distribution {
 public:
  explicit Categorical(const ProbabilityOptions& options);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;
  Tensor probs() const;
  Tensor logits() const;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor logits_;
};

/// Takes the last dimensions of a batch for one event, and so sums `log_prob` over them.
class Independent : public Distribution {
 public:
  Independent(const std::shared_ptr<Distribution>& base_distribution, int64_t reinterpreted_batch_ndims);
  Tensor entropy() const override;
  Tensor mean() const override;
  Tensor variance() const override;

 protected:
  Tensor draw(const Shape& shape) const override;
  Tensor log_density(const Tensor& value) const override;
  Tensor divergence(const Distribution& other) const override;

  Tensor summed(const Tensor& terms) const;

  std::shared_ptr<Distribution> base_;
  int64_t count_;
};

}  // namespace everygrad::distributions
