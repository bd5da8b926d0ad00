#include "ops/factories.h"

#include <cmath>

namespace everygrad {
namespace {

using namespace ops;

Tensor filled(const Shape& shape, const IntList& order, double number, const TensorOptions& options) {
  graph::check_shape(shape);
  const DType dtype = options.dtype.value_or(DType::float32);
  number = element_of(dtype, number);
  return apply_options(wrap(graph::full(device_of(options).engine(), shape, dtype, number, order)), options, dtype);
}

}  // namespace

Tensor full(const IntList& size, Scalar fill_value, const TensorOptions& options) {
  const Call call("full");
  return filled(size, graph::row_major_order(size.size()), fill_value.value(), options);
}

Tensor zeros(const IntList& size, const TensorOptions& options) {
  const Call call("zeros");
  return full(size, 0, options);
}

Tensor ones(const IntList& size, const TensorOptions& options) {
  const Call call("ones");
  return full(size, 1, options);
}

Tensor empty(const IntList& size, const TensorOptions& options) {
  const Call call("empty");
  return zeros(size, options);
}

Tensor full_like(const Tensor& input, Scalar fill_value, const TensorOptions& options) {
  const Call call("full_like");
  return filled(input.shape(), graph::memory_order(value_of(input)), fill_value.value(), options_like(input, options));
}

Tensor zeros_like(const Tensor& input, const TensorOptions& options) {
  const Call call("zeros_like");
  return full_like(input, 0, options);
}

Tensor ones_like(const Tensor& input, const TensorOptions& options) {
  const Call call("ones_like");
  return full_like(input, 1, options);
}

Tensor empty_like(const Tensor& input, const TensorOptions& options) {
  const Call call("empty_like");
  return zeros_like(input, options);
}

Tensor new_zeros(const Tensor& input, const IntList& size, const TensorOptions& options) {
  const Call call("new_zeros");
  return zeros(size, options_like(input, options));
}

Tensor new_ones(const Tensor& input, const IntList& size, const TensorOptions& options) {
  const Call call("new_ones");
  return ones(size, options_like(input, options));
}

Tensor new_full(const Tensor& input, const IntList& size, Scalar fill_value, const TensorOptions& options) {
  const Call call("new_full");
  return full(size, fill_value, options_like(input, options));
}

Tensor arange(Scalar end, const TensorOptions& options) { return arange(0, end, 1, options); }

Tensor arange(Scalar start, Scalar end, Scalar step, const TensorOptions& options) {
  const Call call("arange");
  const double count = std::ceil((end.value() - start.value()) / step.value());
  check(count >= 0 && count <= INT32_MAX, "cannot go from ", start.value(), " to ", end.value(), " in steps of ",
        step.value());
  const Tensor steps = wrap(graph::iota(device_of(options).engine(), static_cast<int64_t>(count), 1));
  const DType dtype = promote(promote(start.dtype(), end.dtype()), promote(step.dtype(), DType::int32));
  const bool counts = start.value() == 0 && step.value() == 1;
  if (counts) return apply_options(steps, options, dtype);
  const bool wants_floats = options.dtype && is_floating(*options.dtype);
  return apply_options(to(steps, wants_floats ? compute_dtype(*options.dtype) : dtype) * step + start, options, dtype);
}

// Each half counts from its own end, so that both ends are exact.
Tensor linspace(double start, double end, int64_t steps, const TensorOptions& options) {
  const Call call("linspace");
  check(steps >= 0, "steps cannot be negative: ", steps);
  const double step = steps > 1 ? (end - start) / static_cast<double>(steps - 1) : 0;
  const Tensor place = arange(steps, {.device = options.device});
  return apply_options(where(lt(place, (steps + 1) / 2), place * step + start, end - (steps - 1 - place) * step),
                       options, DType::float32);
}

Tensor eye(int64_t n, std::optional<int64_t> m, const TensorOptions& options) {
  const Call call("eye");
  const Tensor grid = zeros({n, m.value_or(n)}, {.device = options.device});
  return apply_options(eq(iota_along(grid, 0), iota_along(grid, 1)), options, DType::float32);
}

}  // namespace everygrad
