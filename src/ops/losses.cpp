#include <algorithm>

#include "autograd/checkpoint.h"
#include "ops/common.h"
#include "ops/reduce_losses.h"

namespace everygrad {
namespace {

using namespace ops;

/// Applies `reduction` to the losses, and reports the result to the active `LossWatch`. A mean divides by `divisor`,
/// which defaults to the number of losses.
Tensor reduce(const Tensor& losses, std::string_view reduction, const LossTargets& targets, Operand divisor = {}) {
  using Form = LossTerm::Form;
  check(reduction == "mean" || reduction == "sum" || reduction == "none",
        "reduction must be \"mean\", \"sum\" or \"none\", not \"", reduction, "\"");
  LossWatch* const watch = LossWatch::active;
  if (!divisor.defined()) divisor = losses.numel();
  Tensor result = reduction == "none" ? fresh(losses) : sum(losses);
  if (reduction == "mean") {
    // In a trainer, a batch in which no target counts gives 0. A NaN would spoil the other batches of the step.
    const Tensor& count = divisor.tensor();
    const bool is_guarded =
        count.defined() && autograd::as_in_first_run(static_cast<const void*>(&LossWatch::active), watch != nullptr);
    result = result / (is_guarded ? Operand(where(eq(count, 0), 1, count)) : divisor);
  }
  if (watch != nullptr) {
    const Form form = reduction == "none" ? Form::each : reduction == "sum" ? Form::sum : Form::mean;
    watch->add({form, value_of(result).node, divisor, targets});
  }
  return result;
}

/// The divisor of a weighted mean, or nothing if there is no weight.
Operand total_of(const Tensor& weight) { return weight.defined() ? Operand(sum(weight)) : Operand(); }

/// Throws unless each tensor has the full shape, or is repeated whole as a number or as a row for every sample. Other
/// broadcasts are mistakes: [N, 1] against [N] would compare every output with every target.
void check_paired(const Tensor& input, const Tensor& target) {
  const Shape both = broadcast_shapes(input.shape(), target.shape());
  const auto is_tail = [&](const Shape& shape) {
    const int64_t* first = std::ranges::find_if(shape, [](int64_t size) { return size != 1; });
    return std::equal(first, shape.end(), both.end() - (shape.end() - first));
  };
  check(is_tail(input.shape()) && is_tail(target.shape()), "the shapes of the input ", input.shape(),
        " and the target ", target.shape(),
        " do not pair each value with its target; give them one shape, with "
        "squeeze or reshape, or with expand if the broadcast to ",
        both, " is meant");
}

/// Returns the reduction that `options` ask for, through `reduction` or PyTorch's older `size_average` and `reduce`.
std::string_view reduction_of(const auto& options) {
  if (!options.size_average && !options.reduce) return options.reduction;
  return !options.reduce.value_or(true) ? "none" : options.size_average.value_or(true) ? "mean" : "sum";
}

void check_like(const Tensor& input, const Tensor& other, const char* name) {
  check_floating({input, other});
  check(other.shape() == input.shape(), name, " must have the input's shape ", input.shape(), ", not ", other.shape());
}

/// Multiplies `losses` by `weight`, if it is defined. The weight must broadcast to them.
Tensor weighted(const Tensor& losses, const Tensor& weight) {
  if (!weight.defined()) return losses;
  check(broadcasts_to(weight.shape(), losses.shape()), "the weight ", weight.shape(), " does not fit ", losses.shape());
  return losses * weight;
}

Tensor error_of(const Tensor& input, const Tensor& target, const Tensor& weight = {}) {
  check_floating({input});
  if (weight.defined()) check_like(input, weight, "the weight");
  check_paired(input, target);
  return input - target;
}

Tensor huber(const Tensor& error, double delta) {
  const Tensor size = abs(error);
  const Tensor within = clamp(error, -delta, delta);
  return where(lt(size, delta), within * within * 0.5, (size - 0.5 * delta) * delta);
}

int64_t class_dim(const Tensor& input) {
  check(input.dim() > 0, "expected an input [C] or [N, C, ...], not ", input.shape());
  return input.dim() == 1 ? 0 : 1;
}

/// Reshapes the class weights, if they are defined, to broadcast over `input`.
Tensor class_weights(const Tensor& input, const Tensor& weight) {
  check_floating({input, weight});
  if (!weight.defined()) return weight;
  const int64_t dim = class_dim(input);
  check(weight.shape() == Shape{input.size(dim)}, "the weight must be [", input.size(dim), "], not ", weight.shape());
  Shape line = IntList::filled(input.dim(), 1);
  line[dim] = input.size(dim);
  return reshape(weight, line);
}

/// Computes `log_softmax` only at `labels`. It stores nothing as large as the logits, and its gradient is one pass over
/// them.
Tensor log_softmax_at(const Tensor& logits, int64_t dim, const Tensor& labels) {
  const Tensor x = detach(logits);
  const Tensor peak = amax(x, dim, true);
  const Tensor log_total = log(sum(exp(x - peak), dim, true));
  const Tensor picked = take_along(x, dim, labels) - peak - log_total;
  return record(picked, {logits}, {logits, labels, peak, log_total}, [dim](const Context& c) {
    const Tensors& saved = c.saved;
    const Tensor probabilities = is_grad_enabled() ? softmax(saved[0], dim) : exp(saved[0] - saved[2] - saved[3]);
    return Tensors{(to_floating(eq(iota_along(probabilities, dim), saved[1])) - probabilities) * c.grad};
  });
}

/// Computes the loss against class indices, with `smoothing` of each target spread over all classes. `pick` returns the
/// log probability of each label. With smoothing, `input` itself must hold log probabilities.
Tensor class_loss(const Tensor& input, const Tensor& target, const NLLLossOptions& options, double smoothing,
                  Tensor (*pick)(const Tensor&, int64_t, const Tensor&) = take_along) {
  const int64_t dim = class_dim(input), classes = input.size(dim);
  Shape shape = input.shape();
  shape.erase(dim);
  check(target.shape() == shape, "for the input ", input.shape(), " the target must be ", shape, ", not ",
        target.shape());
  check_same_device({input, target});
  const Tensor weights = class_weights(input, options.weight);
  const Tensor labels = unsqueeze(checked_index(target, classes, options.ignore_index), dim);
  const Tensor counted = ne(labels, options.ignore_index);
  const Tensor weight = weights.defined() ? where(counted, take_along(expand(weights, input.shape()), dim, labels), 0)
                                          : to_floating(counted);
  Tensor likelihood = pick(input, dim, labels);
  if (weights.defined()) likelihood = likelihood * weight;
  if (smoothing > 0) {
    const Tensor all = sum(weights.defined() ? input * weights : input, dim, true);
    likelihood = likelihood * (1 - smoothing) + all * (smoothing / static_cast<double>(classes));
  }
  return reduce(squeeze(where(counted, -likelihood, 0), dim), reduction_of(options),
                {target, options.ignore_index, options.weight}, sum(weight));
}

}  // namespace

Tensor ops::reduce_losses(const Tensor& losses, DType, std::string_view reduction, const LossTargets& targets,
                          Operand divisor) {
  return reduce(losses, reduction, targets, divisor);
}
Tensor nll_loss(const Tensor& input, const Tensor& target, const NLLLossOptions& options) {
  const Call call("nll_loss");
  return class_loss(input, target, options, 0);
}

Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options) {
  const Call call("cross_entropy");
  const double smoothing = options.label_smoothing;
  check(smoothing >= 0 && smoothing <= 1, "label_smoothing must be from 0 to 1, not ", smoothing);
  const int64_t dim = class_dim(input);
  if (!is_floating(target.dtype())) {
    const NLLLossOptions rest{options.weight, options.size_average, options.ignore_index, options.reduce,
                              options.reduction};
    return smoothing == 0 && input.numel() > 0 ? class_loss(input, target, rest, 0, log_softmax_at)
                                               : class_loss(log_softmax(input, dim), target, rest, smoothing);
  }
  const Tensor log_probabilities = log_softmax(input, dim);
  check(target.shape() == input.shape(),
        "a floating-point target holds probabilities, and must have the input's shape ", input.shape(), ", not ",
        target.shape(), "; class indices must be int32");
  Tensor mass = smoothing > 0 ? target * (1 - smoothing) + smoothing / static_cast<double>(input.size(dim)) : target;
  if (options.weight.defined()) mass = mass * class_weights(input, options.weight);
  return reduce(-sum(log_probabilities * mass, dim), reduction_of(options), {target});
}

Tensor binary_cross_entropy(const Tensor& input, const Tensor& target, const BinaryCrossEntropyOptions& options) {
  const Call call("binary_cross_entropy");
  check_like(input, target, "the target");
  const Tensor t = detach(target);
  const Tensor p =
      require(input, eq(input, clamp(detach(input), 0, 1)), "the input must be probabilities, from 0 to 1");
  const Tensor losses = (t - 1) * maximum(log1p(-p), -100) - t * maximum(log(p), -100);
  record(losses, {input, target}, {input, target}, [](const Context& c) {
    const Tensor& x = c.saved[0];
    return Tensors{c.grad * (x - c.saved[1]) / clamp((1 - x) * x, 1e-12), c.needs(1) ? -c.grad * logit(x) : Tensor()};
  });
  return reduce(weighted(losses, options.weight), reduction_of(options), {target, {}, options.weight});
}

Tensor binary_cross_entropy_with_logits(const Tensor& input, const Tensor& target,
                                        const BinaryCrossEntropyWithLogitsOptions& options) {
  const Call call("binary_cross_entropy_with_logits");
  check_like(input, target, "the target");
  const Tensor positive = weighted(target, options.pos_weight) * logsigmoid(input);
  return reduce(weighted((target - 1) * logsigmoid(-input) - positive, options.weight), reduction_of(options),
                {target, {}, options.weight});
}

Tensor kl_div(const Tensor& input, const Tensor& target, const KLDivOptions& options) {
  const Call call("kl_div");
  check_floating({input, target});
  check_paired(input, target);
  const Tensor losses = options.log_target ? exp(target) * (target - input) : xlogy(target, target) - target * input;
  if (reduction_of(options) != "batchmean") return reduce(losses, reduction_of(options), {target});
  return reduce(losses, "mean", {target}, with_dim(input).size(0));
}

Tensor mse_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options) {
  const Call call("mse_loss");
  return reduce(weighted(square(error_of(input, target, options.weight)), options.weight), reduction_of(options),
                {target, {}, options.weight}, total_of(options.weight));
}

Tensor l1_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options) {
  const Call call("l1_loss");
  return reduce(weighted(abs(error_of(input, target, options.weight)), options.weight), reduction_of(options),
                {target, {}, options.weight}, total_of(options.weight));
}

Tensor huber_loss(const Tensor& input, const Tensor& target, const HuberLossOptions& options) {
  const Call call("huber_loss");
  check(options.delta > 0, "delta must be positive, not ", options.delta);
  return reduce(weighted(huber(error_of(input, target, options.weight), options.delta), options.weight),
                options.reduction, {target, {}, options.weight});
}

Tensor smooth_l1_loss(const Tensor& input, const Tensor& target, const SmoothL1LossOptions& options) {
  const Call call("smooth_l1_loss");
  check(options.beta >= 0, "beta cannot be negative: ", options.beta);
  const Tensor error = error_of(input, target);
  return reduce(options.beta == 0 ? abs(error) : huber(error, options.beta) / options.beta, reduction_of(options),
                {target});
}

}  // namespace everygrad
