// The base class, and Independent.
#include <typeinfo>

#include "distributions/parameters.h"

namespace everygrad::distributions {
namespace {

Shape joined(Shape front, const Shape& back) {
  for (const int64_t size : back) front.push_back(size);
  return front;
}

}  // namespace

std::array<Tensor, 2> broadcast_pair(const Operand& a, const Operand& b) {
  const Tensor& like = a.scalar() ? b.tensor() : a.tensor();
  const auto as_tensor = [&](const Operand& x) {
    return x.scalar() ? full({}, *x.scalar(), {.device = like.defined() ? like.device() : default_device()})
                      : to(x.tensor(), DType::float32);
  };
  const std::vector<Tensor> pair = broadcast_tensors({as_tensor(a), as_tensor(b)});
  return {clone(pair[0]), clone(pair[1])};
}

Tensor Distribution::sample(const IntList& sample_shape) const {
  const Call call("sample");
  const NoGradGuard no_grad;
  return draw(joined(joined(sample_shape, batch_shape_), event_shape_));
}

Tensor Distribution::rsample(const IntList& sample_shape) const {
  const Call call("rsample");
  check(!is_discrete_,
        "a discrete distribution's samples have no gradient; use sample and log_prob, or gumbel_softmax");
  return draw(joined(joined(sample_shape, batch_shape_), event_shape_));
}

Tensor Distribution::log_prob(const Tensor& value) const {
  const Call call("log_prob");
  const int64_t batch_rank = value.dim() - std::ssize(event_shape_);
  check(batch_rank >= 0 && value.shape().slice(batch_rank, value.dim()) == event_shape_, "the value ", value.shape(),
        " does not end in the event's shape ", event_shape_);
  return log_density(ops::upcast(value));
}

Tensor Distribution::stddev() const { return sqrt(variance()); }

Tensor kl_divergence(const Distribution& p, const Distribution& q) {
  const Call call("kl_divergence");
  check(typeid(p) == typeid(q) && p.event_shape_ == q.event_shape_,
        "the distributions must have one class and one event shape");
  return p.divergence(q);
}

Independent::Independent(const std::shared_ptr<Distribution>& base_distribution, int64_t reinterpreted_batch_ndims)
    : base_(base_distribution), count_(reinterpreted_batch_ndims) {
  const Shape batch = base_->batch_shape();
  check(count_ >= 0 && count_ <= std::ssize(batch), "Independent: the batch ", batch, " lacks ", count_, " dimensions");
  batch_shape_ = batch.slice(0, batch.size() - count_);
  event_shape_ = joined(batch.slice(batch_shape_.size(), batch.size()), base_->event_shape());
  is_discrete_ = base_->is_discrete_;
}

Tensor Independent::summed(const Tensor& terms) const { return count_ == 0 ? terms : sum(flatten(terms, -count_), -1); }
Tensor Independent::entropy() const { return summed(base_->entropy()); }
Tensor Independent::mean() const { return base_->mean(); }
Tensor Independent::variance() const { return base_->variance(); }
Tensor Independent::draw(const Shape& shape) const { return base_->draw(shape); }
Tensor Independent::log_density(const Tensor& value) const { return summed(base_->log_density(value)); }
Tensor Independent::divergence(const Distribution& other) const {
  return summed(kl_divergence(*base_, *same_class(this, other).base_));
}

}  // namespace everygrad::distributions
