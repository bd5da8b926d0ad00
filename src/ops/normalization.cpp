// The norms. Their gradient is written by hand: it needs two sums and no saved tensor but the input.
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

/// Normalises over `dims` with the moments of `input`, which have no history, and applies the weight and the bias.
/// With `weight_per_row`, those do not vary along `dims`.
Tensor normalize(const Tensor& input, const IntList& dims, double eps, const Moments& moments, const Tensor& weight,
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
    // Written out for each use, so that each is computed where it is needed and none is stored.
    const auto normalized = [&] { return (x - center) * scale; };
    const auto weighted = [&] { return weight_per_row ? c.grad : affine(c.grad, w, {}); };
    const double share = static_cast<double>(center.numel()) / static_cast<double>(x.numel());
    const Tensor offset = sum(weighted(), dims, true), slope = sum(weighted() * normalized(), dims, true);
    Tensors grads{{}, slope, offset};
    if (c.needs(0)) {
      const Tensor outer = weight_per_row ? affine(scale, w, {}) : scale, tilt = slope * scale * -share,
                   level = offset * share;
      grads[0] = ((x - center) * tilt + weighted() - level) * outer;
    }
    if (!weight_per_row) grads = {grads[0], c.needs(1) ? c.grad * normalized() : Tensor(), c.grad};
    return grads;
  });
}

}  // namespace

Tensor batch_norm(const Tensor& input, const OptionalTensor& running_mean, const OptionalTensor& running_var,
                  const BatchNormOptions& options) {
  const Call call("batch_norm");
  check_reals({input, running_mean, running_var, options.weight, options.bias});
  check(input.dim() >= 2, "expected an input [N, C, ...], not ", input.shape());
  check(running_mean.defined() == running_var.defined() && (options.training || running_mean.defined()),
        "running_mean and running_var must both be given, or while training neither");
  const int64_t channels = input.size(1);
  Shape line = IntList::filled(input.dim(), 1);
  line[1] = channels;
  const auto per_channel = [&](const Tensor& tensor, const char* name) {
    if (!tensor.defined()) return tensor;
    check(tensor.shape() == Shape{channels}, name, " must be [", channels, "] for the input ", input.shape(), ", not ",
          tensor.shape());
    return reshape(tensor, line);
  };
  const Tensor weight = per_channel(options.weight, "weight"), bias = per_channel(options.bias, "bias");
  const Tensor center = per_channel(running_mean, "running_mean"), variance = per_channel(running_var, "running_var");
  if (!options.training) return affine(input - center, affine(rsqrt(variance + options.eps), weight, {}), bias);
  if (input.numel() == 0) return affine(clone(input), weight, bias);

  const int64_t count = input.numel() / channels;
  check(count > 1, "training needs more than one value in each channel, but the input is ", input.shape());
  IntList dims = graph::row_major_order(input.dim());
  dims.erase(1);
  const Moments moments(detach(input), dims, options.eps);
  const Tensor result = normalize(input, dims, options.eps, moments, weight, bias, true);
  if (running_mean.defined()) {
    const NoGradGuard statistics;
    const double unbias = static_cast<double>(count) / static_cast<double>(count - 1);
    autograd::update_state(running_mean, lerp(running_mean, flatten(moments.center), options.momentum));
    autograd::update_state(running_var, lerp(running_var, flatten(moments.variance) * unbias, options.momentum));
  }
  return result;
}

Tensor layer_norm(const Tensor& input, const IntList& normalized_shape, const LayerNormOptions& options) {
  const Call call("layer_norm");
  check_reals({input, options.weight, options.bias});
  const size_t rank = input.shape().size(), count = normalized_shape.size();
  check(count > 0 && count <= rank && input.shape().slice(rank - count, rank) == normalized_shape, "the input ",
        input.shape(), " does not end in normalized_shape ", normalized_shape);
  for (const Tensor& tensor : {options.weight, options.bias}) {
    if (tensor.defined())
      check(tensor.shape() == normalized_shape, "weight and bias must be ", normalized_shape, ", not ", tensor.shape());
  }
  const IntList dims = graph::row_major_order(rank).slice(rank - count, rank);
  return normalize(input, dims, options.eps, Moments(detach(input), dims, options.eps), options.weight, options.bias,
                   false);
}

}  // namespace everygrad
