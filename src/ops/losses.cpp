#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// A mean divides by `weight`, or with none by the number of losses.
Tensor reduce(const Tensor& losses, std::string_view reduction, const Tensor& weight = {}) {
  if (reduction == "none") return fresh(losses);
  if (reduction == "sum") return sum(losses);
  check(reduction == "mean", "reduction must be \"mean\", \"sum\" or \"none\", not \"", reduction, "\"");
  return weight.defined() ? sum(losses) / sum(weight) : mean(losses);
}

int64_t class_dim(const Tensor& input) {
  check(input.dim() > 0, "expected an input [C] or [N, C, ...], not ", input.shape());
  return input.dim() == 1 ? 0 : 1;
}

/// The classes' weights, shaped to broadcast over `input`; or none.
Tensor class_weights(const Tensor& input, const Tensor& weight) {
  check_reals({input, weight});
  if (!weight.defined()) return weight;
  const int64_t dim = class_dim(input);
  check(weight.shape() == Shape{input.size(dim)}, "the weight must be [", input.size(dim), "], not ", weight.shape());
  Shape line = IntList::filled(input.dim(), 1);
  line[dim] = input.size(dim);
  return reshape(weight, line);
}

/// The loss of log probabilities against class indices, with `smoothing` of each target spread over all classes.
Tensor class_loss(const Tensor& input, const Tensor& target, const NllLossOptions& options, double smoothing) {
  const int64_t dim = class_dim(input), classes = input.size(dim);
  Shape shape = input.shape();
  shape.erase(dim);
  check(target.shape() == shape, "for the input ", input.shape(), " the target must be ", shape, ", not ",
        target.shape());
  check_same_device({input, target});
  const Tensor weights = class_weights(input, options.weight);
  const Tensor labels = unsqueeze(checked_index(target, classes, options.ignore_index), dim);
  const Tensor counted = ne(labels, options.ignore_index);
  const Tensor weight =
      weights.defined() ? where(counted, take_along(expand(weights, input.shape()), dim, labels), 0) : as_real(counted);
  Tensor likelihood = take_along(input, dim, labels);
  if (weights.defined()) likelihood = likelihood * weight;
  if (smoothing > 0) {
    const Tensor all = sum(weights.defined() ? input * weights : input, dim, true);
    likelihood = likelihood * (1 - smoothing) + all * (smoothing / static_cast<double>(classes));
  }
  return reduce(squeeze(where(counted, -likelihood, 0), dim), options.reduction, weight);
}

}  // namespace

Tensor nll_loss(const Tensor& input, const Tensor& target, const NllLossOptions& options) {
  const Call call("nll_loss");
  return class_loss(input, target, options, 0);
}

Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options) {
  const Call call("cross_entropy");
  const double smoothing = options.label_smoothing;
  check(smoothing >= 0 && smoothing <= 1, "label_smoothing must be from 0 to 1, not ", smoothing);
  const int64_t dim = class_dim(input);
  const Tensor log_probabilities = log_softmax(input, dim);
  if (target.dtype() != DType::float32) {
    return class_loss(log_probabilities, target, {options.weight, options.ignore_index, options.reduction}, smoothing);
  }
  check(target.shape() == input.shape(), "a float32 target holds probabilities, and must have the input's shape ",
        input.shape(), ", not ", target.shape(), "; class indices must be int32");
  Tensor mass = smoothing > 0 ? target * (1 - smoothing) + smoothing / static_cast<double>(input.size(dim)) : target;
  if (options.weight.defined()) mass = mass * class_weights(input, options.weight);
  return reduce(-sum(log_probabilities * mass, dim), options.reduction);
}

Tensor mse_loss(const Tensor& input, const Tensor& target, std::string_view reduction) {
  const Call call("mse_loss");
  check_reals({input});
  return reduce(square(input - target), reduction);
}

}  // namespace everygrad
