// Normalization ops. Those that standardize have a hand-written gradient, which needs two sums and saves no large
// tensor but the input.
#include <cfloat>

#include "autograd/state.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

struct Moments {
  Moments(const Tensor& x, const IntList& dims, double eps)
      : center(mean(x, dims, true)), variance(mean(square(x - center), dims, true)), scale(rsqrt(variance + eps)) {}

  Tensor center, variance, scale;
};

Tensor affine(Tensor x, const Tensor& weight, const Tensor& bias) {
  if (weight.defined()) x = x * weight;
  return bias.defined() ? x + bias : x;
}

/// Standardizes `input` over `dims`, then applies the weight and the bias. `moments` are those of the input, with no
/// history. `weight_per_row` says that the weight and the bias do not vary along `dims`.
Tensor standardize(const Tensor& input, const IntList& dims, double eps, const Moments& moments, const Tensor& weight,
                   const Tensor& bias, bool weight_per_row) {
  Tensor result;
  {
    const NoGradGuard own_gradient;
    result = weight_per_row ? affine(input - moments.center, affine(moments.scale, weight, {}), bias)
                            : affine((input - moments.center) * moments.scale, weight, bias);
  }
  return record(result, {input, weight, bias}, {input, weight, moments.center, moments.scale}, [=](const Context& c) {
    const Tensor &x = c.saved[0], &w = c.saved[1];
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

/// Computes batch norm or, with `per_sample`, instance norm, which takes separate moments for each sample.
Tensor channel_norm(const Tensor& input, const InstanceNormOptions& options, bool per_sample) {
  const auto& [running_mean, running_var, given_weight, given_bias, use_input_stats, momentum, eps] = options;
  check_floating({input, running_mean, running_var, given_weight, given_bias});
  if (input.shape() == Shape{0}) return clone(input);
  check(input.dim() >= 2, "expected an input [N, C, ...], not ", input.shape());
  check(running_mean.defined() == running_var.defined() && (use_input_stats || running_mean.defined()),
        "running_mean and running_var must both be given, or while training neither");
  const Tensor weight = per_channel(input, given_weight, "weight");
  const Tensor bias = per_channel(input, given_bias, "bias");
  const Tensor center = per_channel(input, running_mean, "running_mean");
  const Tensor variance = per_channel(input, running_var, "running_var");
  if (!use_input_stats) {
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
  const Moments moments(detach(input), dims, eps);
  Tensor result = standardize(input, dims, eps, moments, weight, bias, true);
  if (running_mean.defined()) {
    const NoGradGuard statistics;
    const auto overall = [&](const Tensor& moment) { return flatten(per_sample ? mean(moment, 0) : moment); };
    const double unbias = static_cast<double>(count) / static_cast<double>(count - 1);
    autograd::update_state(running_mean, lerp(running_mean, overall(moments.center), momentum));
    autograd::update_state(running_var, lerp(running_var, overall(moments.variance) * unbias, momentum));
  }
  return result;
}

/// Returns the dimensions of `input` to normalize. Checks that they, `weight` and `bias` have `normalized_shape`.
IntList last_dims(const Tensor& input, const IntList& normalized_shape, const Tensor& weight, const Tensor& bias) {
  check_floating({input, weight, bias});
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

}  // namespace

Tensor batch_norm(const Tensor& input, const OptionalTensor& running_mean, const OptionalTensor& running_var,
                  const BatchNormOptions& options) {
  const Call call("batch_norm");
  return channel_norm(
      input, {running_mean, running_var, options.weight, options.bias, options.training, options.momentum, options.eps},
      false);
}

Tensor instance_norm(const Tensor& input, const InstanceNormOptions& options) {
  const Call call("instance_norm");
  return channel_norm(input, options, true);
}

Tensor group_norm(const Tensor& input, int64_t num_groups, const NormOptions& options) {
  const Call call("group_norm");
  check_floating({input, options.weight, options.bias});
  check(input.dim() >= 2, "expected an input [N, C, ...], not ", input.shape());
  check(num_groups > 0 && input.size(1) % num_groups == 0, num_groups, " groups do not divide the channels of ",
        input.shape());
  const auto grouped = [&](const Tensor& tensor) {
    return tensor.defined() ? unflatten(tensor, 1, {num_groups, input.size(1) / num_groups}) : tensor;
  };
  const Tensor weight = per_channel(input, options.weight, "weight");
  const Tensor bias = per_channel(input, options.bias, "bias");
  if (input.numel() == 0) return affine(clone(input), weight, bias);
  const Tensor groups = grouped(input);
  const IntList dims = dims_from(groups, 2);
  const Moments moments(detach(groups), dims, options.eps);
  return fresh(flatten(standardize(groups, dims, options.eps, moments, grouped(weight), grouped(bias), false), 1, 2));
}

Tensor layer_norm(const Tensor& input, const IntList& normalized_shape, const NormOptions& options) {
  const Call call("layer_norm");
  const IntList dims = last_dims(input, normalized_shape, options.weight, options.bias);
  const auto& [weight, bias, eps] = options;
  const TraceScope trace_scope(TracedOp::layer_norm, value_of(input), value_if_any(weight), value_if_any(bias),
                               normalized_shape, eps);
  return traced(trace_scope, standardize(input, dims, eps, Moments(detach(input), dims, eps), weight, bias, false));
}

Tensor rms_norm(const Tensor& input, const IntList& normalized_shape, const OptionalTensor& weight,
                std::optional<double> eps) {
  const Call call("rms_norm");
  const IntList dims = last_dims(input, normalized_shape, weight, {});
  return affine(input * rsqrt(mean(square(input), dims, true) + eps.value_or(FLT_EPSILON)), weight, {});
}

Tensor normalize(const Tensor& input, double p, const IntList& dim, double eps) {
  const Call call("normalize");
  return input / clamp(norm(input, p, dim, true), eps);
}

Tensor cosine_similarity(const Tensor& x1, const Tensor& x2, int64_t dim, double eps) {
  const Call call("cosine_similarity");
  check(eps >= 0, "eps cannot be negative: ", eps);
  const Shape shape = broadcast_shapes(x1.shape(), x2.shape());
  // As in PyTorch, a norm that is raised to eps keeps its gradient.
  const auto unit = [&](const Tensor& x) {
    const Tensor vectors = expand(to_floating(x), shape);
    const Tensor length = norm(vectors, 2, dim, true);
    return vectors / where(lt(length, eps), length - detach(length) + eps, length);
  };
  const Tensor first = unit(x1);
  return sum(first * unit(x2), dim);
}

}  // namespace everygrad
