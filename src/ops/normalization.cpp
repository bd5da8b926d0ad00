// Normalization ops. Those that standardize have a hand-written gradient, which needs two sums and saves no large
// tensor but the input. Each computes in float32 and gives its input's dtype, whatever the dtypes of its weights.
#include <algorithm>
#include <array>
#include <cfloat>

#include "autograd/state.h"
#include "everygrad/autocast.h"
#include "ops/autocast.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// The statistics of a float32 tensor.
struct Moments {
  Moments(const Tensor& x, const IntList& dims, double eps)
      : center(mean(x, dims, true)), variance(mean(square(x - center), dims, true)), scale(rsqrt(variance + eps)) {}

  Tensor center, variance, scale;
};

Tensor affine(Tensor x, const Tensor& weight, const Tensor& bias) {
  if (weight.defined()) x = x * upcast(weight);
  return bias.defined() ? x + upcast(bias) : x;
}

/// Standardizes `input` over `dims`, then applies the weight and the bias. `moments` are those of the input, with no
/// history. `weight_per_row` says that the weight and the bias do not vary along `dims`. The result is float32.
Tensor standardize(const Tensor& input, const IntList& dims, double eps, const Moments& moments, const Tensor& weight,
                   const Tensor& bias, bool weight_per_row) {
  Tensor result;
  {
    const NoGradGuard own_gradient;
    result = weight_per_row ? affine(upcast(input) - moments.center, affine(moments.scale, weight, {}), bias)
                            : affine((upcast(input) - moments.center) * moments.scale, weight, bias);
  }
  return record(result, {input, weight, bias}, {input, weight, moments.center, moments.scale}, [=](const Context& c) {
    const Tensor x = upcast(c.saved[0]);
    const Tensor& w = c.saved[1];
    Tensor center = c.saved[2], scale = c.saved[3];
    if (is_grad_enabled()) {
      const Moments with_history(x, dims, eps);
      center = with_history.center;
      scale = with_history.scale;
    }
    // These are recomputed at each use, so that they fuse into their readers and are never stored.
    const auto normalized = [&] { return (x - center) * scale; };
    const auto weighted = [&] { return weight_per_row ? c.grad : affine(c.grad, w, {}); };
    const double inverse_count = static_cast<double>(center.numel()) / static_cast<double>(x.numel());
    const Tensor grad_sum = sum(weighted(), dims, true);
    const Tensor normalized_grad_sum = sum(weighted() * normalized(), dims, true);
    Tensors grads{{}, normalized_grad_sum, grad_sum};
    if (c.needs(0)) {
      const Tensor output_scale = weight_per_row ? affine(scale, w, {}) : scale;
      const Tensor input_coefficient = normalized_grad_sum * scale * -inverse_count;
      const Tensor mean_gradient = grad_sum * inverse_count;
      grads[0] = ((x - center) * input_coefficient + weighted() - mean_gradient) * output_scale;
    }
    if (!weight_per_row) grads = {grads[0], c.needs(1) ? c.grad * normalized() : Tensor(), c.grad};
    return grads;
  });
}

Tensor inverse_rms(const Tensor& x, const IntList& dims, double eps) {
  return rsqrt(mean(square(x), dims, true) + eps);
}

/// Reshapes an optional tensor [C] to broadcast over `input` [N, C, ...].
Tensor per_channel(const Tensor& input, const Tensor& tensor, const char* name) {
  if (!tensor.defined()) return tensor;
  Shape line = IntList::filled(input.dim(), 1);
  line[1] = input.size(1);
  check(tensor.shape() == Shape{line[1]}, name, " must be [", line[1], "] for the input ", input.shape(), ", not ",
        tensor.shape());
  return reshape(tensor, line);
}

IntList dims_from(const Tensor& input, size_t first) {
  return graph::row_major_order(input.dim()).slice(first, input.dim());
}

/// Moves a running statistic of `input` towards `latest`, which is float32. In float16, a batch that has overflowed
/// leaves it as it is: the optimizer skips that step, but could not undo this update.
void update_running(const Tensor& running, const Tensor& input, const Tensor& latest, double momentum) {
  const Tensor next = downcast(lerp(upcast(running), latest, momentum), running.dtype());
  const bool may_overflow =
      input.dtype() == DType::float16 || running.dtype() == DType::float16 || get_autocast_dtype() == DType::float16;
  autograd::update_state(running, may_overflow ? where(isfinite(next), next, running) : next);
}

/// Computes batch norm or, with `per_sample`, instance norm, which takes separate moments for each sample. The caller
/// rounds the result.
Tensor channel_norm(const Tensor& input, const InstanceNormOptions& options, bool per_sample) {
  const auto& [running_mean, running_var, given_weight, given_bias, use_input_stats, momentum, eps] = options;
  check_any_floating({input, running_mean, running_var, given_weight, given_bias});
  if (input.shape() == Shape{0}) return clone(input);
  check(input.dim() >= 2, "expected an input [N, C, ...], not ", input.shape());
  check(running_mean.defined() == running_var.defined() && (use_input_stats || running_mean.defined()),
        "running_mean and running_var must both be given, or while training neither");
  const Tensor weight = per_channel(input, given_weight, "weight");
  const Tensor bias = per_channel(input, given_bias, "bias");
  const Tensor center = per_channel(input, running_mean, "running_mean");
  const Tensor variance = per_channel(input, running_var, "running_var");
  if (!use_input_stats) {
    const auto is_narrow = [](const Tensor& tensor) { return tensor.defined() && is_half(tensor.dtype()); };
    if (std::ranges::any_of(std::array{input, running_mean, running_var, given_weight, given_bias}, is_narrow)) {
      return channel_norm(
          upcast(input),
          {upcast(running_mean), upcast(running_var), upcast(given_weight), upcast(given_bias), false, momentum, eps},
          per_sample);
    }
    const TraceScope trace_scope(TracedOp::batch_norm, value_of(input), value_if_any(given_weight),
                                 value_if_any(given_bias), value_of(running_mean), value_of(running_var), eps);
    return traced(trace_scope, affine(input - center, affine(rsqrt(variance + eps), weight, {}), bias));
  }
  check(graph::ExportTracer::active == nullptr || !running_mean.defined(),
        "an export would change the running statistics; call eval() first");
  if (input.numel() == 0) return affine(clone(input), weight, bias);

  IntList dims = dims_from(input, 2);
  if (!per_sample) dims.insert(0, 0);
  const int64_t count = input.numel() / input.size(1) / (per_sample ? input.size(0) : 1);
  check(count > 1, "training needs more than one value in each channel, but the input is ", input.shape());
  const Moments moments(upcast(detach(input)), dims, eps);
  Tensor result = standardize(input, dims, eps, moments, weight, bias, true);
  if (running_mean.defined()) {
    const NoGradGuard statistics;
    const auto overall = [&](const Tensor& moment) { return flatten(per_sample ? mean(moment, 0) : moment); };
    const double unbias = static_cast<double>(count) / static_cast<double>(count - 1);
    update_running(running_mean, input, overall(moments.center), momentum);
    update_running(running_var, input, overall(moments.variance) * unbias, momentum);
  }
  return result;
}

/// Returns the dimensions of `input` to normalize. Checks that they, `weight` and `bias` have `normalized_shape`.
IntList last_dims(const Tensor& input, const IntList& normalized_shape, const Tensor& weight, const Tensor& bias) {
  check_any_floating({input, weight, bias});
  const size_t rank = input.shape().size();
  const size_t count = normalized_shape.size();
  check(count > 0 && count <= rank && input.shape().slice(rank - count, rank) == normalized_shape, "the input ",
        input.shape(), " does not end in normalized_shape ", normalized_shape);
  for (const Tensor& tensor : {weight, bias}) {
    if (tensor.defined())
      check(tensor.shape() == normalized_shape, "weight and bias must be ", normalized_shape, ", not ", tensor.shape());
  }
  return dims_from(input, rank - count);
}

/// Computes layer norm over the last `dims`. The result is float32.
Tensor standardize_last(const Tensor& input, const IntList& dims, const NormOptions& options) {
  const Tensor x = upcast(detach(input));
  const Tensor weight = upcast(options.weight);
  const Tensor bias = upcast(options.bias);
  const TraceScope trace_scope(TracedOp::layer_norm, value_of(x), value_if_any(weight), value_if_any(bias),
                               input.shape().slice(dims[0], input.dim()), options.eps);
  return traced(trace_scope, standardize(input, dims, options.eps, Moments(x, dims, options.eps), weight, bias, false));
}

}  // namespace

Tensor batch_norm(const Tensor& input, const OptionalTensor& running_mean, const OptionalTensor& running_var,
                  const BatchNormOptions& options) {
  const Call call("batch_norm");
  const auto& [weight, bias, training, momentum, eps] = options;
  const InstanceNormOptions all{running_mean, running_var, weight, bias, training, momentum, eps};
  return downcast(channel_norm(input, all, false), input.dtype());
}

Tensor instance_norm(const Tensor& input, const InstanceNormOptions& options) {
  const Call call("instance_norm");
  return downcast(channel_norm(input, options, true), input.dtype());
}

Tensor group_norm(const Tensor& input, int64_t num_groups, const NormOptions& options) {
  const AutocastCall call("group_norm");
  check_any_floating({input, options.weight, options.bias});
  check(input.dim() >= 2, "expected an input [N, C, ...], not ", input.shape());
  check(num_groups > 0 && input.size(1) % num_groups == 0, num_groups, " groups do not divide the channels of ",
        input.shape());
  const auto grouped = [&](const Tensor& tensor) {
    return tensor.defined() ? unflatten(tensor, 1, {num_groups, input.size(1) / num_groups}) : tensor;
  };
  const Tensor weight = per_channel(input, options.weight, "weight");
  const Tensor bias = per_channel(input, options.bias, "bias");
  const DType dtype = call.dtype_for(input.dtype());
  if (input.numel() == 0) return to(affine(clone(input), weight, bias), dtype);
  const Tensor groups = grouped(input);
  const IntList dims = dims_from(groups, 2);
  const Moments moments(upcast(detach(groups)), dims, options.eps);
  const Tensor result = standardize(groups, dims, options.eps, moments, grouped(weight), grouped(bias), false);
  return fresh(flatten(downcast(result, dtype), 1, 2));
}

Tensor layer_norm(const Tensor& input, const IntList& normalized_shape, const NormOptions& options) {
  const AutocastCall call("layer_norm");
  const IntList dims = last_dims(input, normalized_shape, options.weight, options.bias);
  return downcast(standardize_last(input, dims, options), call.dtype_for(input.dtype()));
}

Tensor rms_norm(const Tensor& input, const IntList& normalized_shape, const OptionalTensor& weight,
                std::optional<double> eps) {
  const AutocastCall call("rms_norm");
  const IntList dims = last_dims(input, normalized_shape, weight, {});
  const double epsilon = eps.value_or(FLT_EPSILON);
  const Tensor plain = upcast(detach(input));
  const Tensor factor = inverse_rms(plain, dims, epsilon);
  const Tensor result = affine(plain * factor, weight.defined() ? detach(weight) : weight, {});
  record(result, {input, weight}, {input, weight, factor}, [dims, epsilon](const Context& c) {
    const Tensor x = upcast(c.saved[0]);
    const Tensor scale = is_grad_enabled() ? inverse_rms(x, dims, epsilon) : c.saved[2];
    // These are recomputed at each use, so that they fuse into their readers and are never stored.
    const auto normalized = [&] { return x * scale; };
    const auto weighted = [&] { return affine(c.grad, c.saved[1], {}); };
    Tensors grads(2);
    if (c.needs(0)) {
      const Tensor overlap = mean(weighted() * normalized(), dims, true);
      grads[0] = (weighted() - normalized() * overlap) * scale;
    }
    if (c.needs(1)) grads[1] = c.grad * normalized();
    return grads;
  });
  return downcast(result, call.dtype_for(input.dtype()));
}

Tensor normalize(const Tensor& input, double p, const IntList& dim, double eps) {
  const AutocastCall call("normalize");
  const Tensor x = upcast(input);
  return downcast(x / clamp(norm(x, p, dim, true), eps), call.dtype_for(input.dtype()));
}

Tensor cosine_similarity(const Tensor& x1, const Tensor& x2, int64_t dim, double eps) {
  const AutocastCall call("cosine_similarity");
  check(eps >= 0, "eps cannot be negative: ", eps);
  const Shape shape = broadcast_shapes(x1.shape(), x2.shape());
  // As in PyTorch, a norm that is raised to eps keeps its gradient.
  const auto unit = [&](const Tensor& x) {
    const Tensor vectors = expand(to(x, DType::float32), shape);
    const Tensor length = norm(vectors, 2, dim, true);
    return vectors / where(lt(length, eps), length - detach(length) + eps, length);
  };
  const Tensor first = unit(x1);
  return downcast(sum(first * unit(x2), dim), call.dtype_for(promote(x1.dtype(), x2.dtype())));
}

}  // namespace everygrad
