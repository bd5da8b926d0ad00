// Loss functions. Each computes in float32, and rounds only what it returns.
#include <algorithm>

#include "autograd/checkpoint.h"
#include "ops/autocast.h"
#include "ops/pointwise.h"
#include "ops/reduce_losses.h"

namespace everygrad {
namespace {

using namespace ops;

/// The divisor of a weighted mean, or nothing if there is no weight.
Operand total_of(const Tensor& weight) { return weight.defined() ? Operand(sum(upcast(weight))) : Operand(); }

void check_like(const Tensor& input, const Tensor& other, const char* name) {
  check_any_floating({input, other});
  check(other.shape() == input.shape(), name, " must have the input's shape ", input.shape(), ", not ", other.shape());
}

/// Multiplies `losses` by `weight`, if it is defined. The weight must broadcast to them.
Tensor weighted(const Tensor& losses, const Tensor& weight) {
  if (!weight.defined()) return losses;
  check(broadcasts_to(weight.shape(), losses.shape()), "the weight ", weight.shape(), " does not fit ", losses.shape());
  return losses * upcast(weight);
}

Tensor error_of(const Tensor& input, const Tensor& target, const Tensor& weight = {}) {
  check_floating({input});
  if (weight.defined()) check_like(input, weight, "the weight");
  check_paired(input, target);
  return upcast(input) - upcast(target);
}

/// Returns the dtype of a loss that pairs each of `input` with one of `target`.
DType paired_dtype(const AutocastCall& call, const Tensor& input, const Tensor& target) {
  return call.dtype_for(common_dtype({input, target}));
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
  check_any_floating({input, weight});
  if (!weight.defined()) return weight;
  const int64_t dim = class_dim(input);
  check(weight.shape() == Shape{input.size(dim)}, "the weight must be [", input.size(dim), "], not ", weight.shape());
  Shape line = IntList::filled(input.dim(), 1);
  line[dim] = input.size(dim);
  return reshape(upcast(weight), line);
}

/// Computes `log_softmax` only at `labels`. It stores nothing as large as the logits, and its gradient is one pass over
/// them.
Tensor log_softmax_at(const Tensor& logits, int64_t dim, const Tensor& labels) {
  const Tensor x = upcast(detach(logits));
  const Tensor peak = amax(x, dim, true);
  const Tensor log_total = log(sum(exp(x - peak), dim, true));
  const Tensor picked = upcast(take_along(detach(logits), dim, labels)) - peak - log_total;
  return record(picked, {logits}, {logits, labels, peak, log_total}, [dim](const Context& c) {
    const Tensors& saved = c.saved;
    const Tensor scores = upcast(saved[0]);
    const Tensor probabilities = is_grad_enabled() ? softmax(scores, dim) : exp(scores - saved[2] - saved[3]);
    return Tensors{(to_floating(eq(iota_along(probabilities, dim), saved[1])) - probabilities) * c.grad};
  });
}

/// Computes the loss against class indices, with `smoothing` of each target spread over all classes. `pick` returns the
/// log probability of each label. With smoothing, `input` itself must hold log probabilities.
Tensor class_loss(const Tensor& input, const Tensor& target, DType dtype, const NLLLossOptions& options,
                  double smoothing, Tensor (*pick)(const Tensor&, int64_t, const Tensor&) = take_along) {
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
  Tensor likelihood = upcast(pick(input, dim, labels));
  if (weights.defined()) likelihood = likelihood * weight;
  if (smoothing > 0) {
    const Tensor all = sum(weights.defined() ? input * weights : input, dim, true);
    likelihood = likelihood * (1 - smoothing) + all * (smoothing / static_cast<double>(classes));
  }
  return reduce_losses(squeeze(where(counted, -likelihood, 0), dim), dtype, reduction_of(options),
                       {target, options.ignore_index, options.weight}, sum(weight));
}

}  // namespace

void ops::check_paired(const Tensor& input, const Tensor& target) {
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

Tensor ops::reduce_losses(const Tensor& losses, DType dtype, std::string_view reduction, const LossTargets& targets,
                          Operand divisor) {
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
  result = downcast(result, dtype);
  if (watch != nullptr) {
    const Form form = reduction == "none" ? Form::each : reduction == "sum" ? Form::sum : Form::mean;
    watch->add({form, value_of(result).node, divisor, targets});
  }
  return result;
}

Tensor nll_loss(const Tensor& input, const Tensor& target, const NLLLossOptions& options) {
  const AutocastCall call("nll_loss");
  return class_loss(input, target, call.dtype_for(input.dtype()), options, 0);
}

Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options) {
  const AutocastCall call("cross_entropy");
  const double smoothing = options.label_smoothing;
  check(smoothing >= 0 && smoothing <= 1, "label_smoothing must be from 0 to 1, not ", smoothing);
  const int64_t dim = class_dim(input);
  if (!is_floating(target.dtype())) {
    const NLLLossOptions rest{options.weight, options.size_average, options.ignore_index, options.reduce,
                              options.reduction};
    const DType dtype = call.dtype_for(input.dtype());
    return smoothing == 0 && input.numel() > 0
               ? class_loss(input, target, dtype, rest, 0, log_softmax_at)
               : class_loss(log_softmax(upcast(input), dim), target, dtype, rest, smoothing);
  }
  const Tensor log_probabilities = log_softmax(upcast(input), dim);
  check(target.shape() == input.shape(),
        "a floating-point target holds probabilities, and must have the input's shape ", input.shape(), ", not ",
        target.shape(), "; class indices must be int32");
  Tensor mass = upcast(target);
  if (smoothing > 0) mass = mass * (1 - smoothing) + smoothing / static_cast<double>(input.size(dim));
  if (options.weight.defined()) mass = mass * class_weights(input, options.weight);
  return reduce_losses(-sum(log_probabilities * mass, dim), paired_dtype(call, input, target), reduction_of(options),
                       {target});
}

Tensor binary_cross_entropy(const Tensor& input, const Tensor& target, const BinaryCrossEntropyOptions& options) {
  const AutocastCall call("binary_cross_entropy");
  check_like(input, target, "the target");
  const Tensor t = upcast(detach(target));
  const Tensor p =
      upcast(require(input, eq(input, clamp(detach(input), 0, 1)), "the input must be probabilities, from 0 to 1"));
  const Tensor losses = (t - 1) * maximum(log1p(-p), -100) - t * maximum(log(p), -100);
  record(losses, {input, target}, {input, target}, [](const Context& c) {
    const Tensor x = upcast(c.saved[0]);
    return Tensors{c.grad * (x - c.saved[1]) / clamp((1 - x) * x, 1e-12), c.needs(1) ? -c.grad * logit(x) : Tensor()};
  });
  return reduce_losses(weighted(losses, options.weight), input.dtype(), reduction_of(options),
                       {target, {}, options.weight});
}

Tensor binary_cross_entropy_with_logits(const Tensor& input, const Tensor& target,
                                        const BinaryCrossEntropyWithLogitsOptions& options) {
  const AutocastCall call("binary_cross_entropy_with_logits");
  check_like(input, target, "the target");
  const Tensor x = upcast(input);
  const Tensor t = upcast(target);
  const Tensor positive = weighted(t, options.pos_weight) * logsigmoid(x);
  // As in PyTorch, the loss has the target's dtype.
  return reduce_losses(weighted((t - 1) * logsigmoid(-x) - positive, options.weight), call.dtype_for(target.dtype()),
                       reduction_of(options), {target, {}, options.weight});
}

Tensor kl_div(const Tensor& input, const Tensor& target, const KLDivOptions& options) {
  const AutocastCall call("kl_div");
  check_any_floating({input, target});
  check_paired(input, target);
  const Tensor x = upcast(input);
  const Tensor t = upcast(target);
  const Tensor losses = options.log_target ? exp(t) * (t - x) : xlogy(t, t) - t * x;
  const DType dtype = paired_dtype(call, input, target);
  if (reduction_of(options) != "batchmean") return reduce_losses(losses, dtype, reduction_of(options), {target});
  return reduce_losses(losses, dtype, "mean", {target}, with_dim(input).size(0));
}

Tensor mse_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options) {
  const AutocastCall call("mse_loss");
  return reduce_losses(weighted(square(error_of(input, target, options.weight)), options.weight),
                       paired_dtype(call, input, target), reduction_of(options), {target, {}, options.weight},
                       total_of(options.weight));
}

Tensor l1_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options) {
  const AutocastCall call("l1_loss");
  return reduce_losses(weighted(abs(error_of(input, target, options.weight)), options.weight),
                       paired_dtype(call, input, target), reduction_of(options), {target, {}, options.weight},
                       total_of(options.weight));
}

Tensor huber_loss(const Tensor& input, const Tensor& target, const HuberLossOptions& options) {
  const AutocastCall call("huber_loss");
  check(options.delta > 0, "delta must be positive, not ", options.delta);
  return reduce_losses(weighted(huber(error_of(input, target, options.weight), options.delta), options.weight),
                       call.dtype_for(input.dtype()), options.reduction, {target, {}, options.weight});
}

Tensor smooth_l1_loss(const Tensor& input, const Tensor& target, const SmoothL1LossOptions& options) {
  const AutocastCall call("smooth_l1_loss");
  check(options.beta >= 0, "beta cannot be negative: ", options.beta);
  const Tensor error = error_of(input, target);
  return reduce_losses(options.beta == 0 ? abs(error) : huber(error, options.beta) / options.beta,
                       paired_dtype(call, input, target), reduction_of(options), {target});
}

}  // namespace everygrad
