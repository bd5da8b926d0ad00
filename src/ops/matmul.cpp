// Matrix products, and the linear layer.
#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;
using backend::Role;
using backend::Triangle;

Tensor transposed(const Tensor& matrices) { return transpose(matrices, -1, -2); }

bool is_column_major(const Tensor& matrices) {
  const graph::Value& value = value_of(matrices);
  return value.strides[value.rank() - 2] == 1 && value.strides.back() > 1;
}

/// Views `value` [..., A, B] as a window over `space` [..., M, N, K]. `a` and `b` are the positions of A and B in the
/// space, counted from 1 at its end.
graph::Window as_window(const graph::Value& value, const Shape& space, size_t a, size_t b) {
  IntList strides = value.strides.slice(0, value.rank() - 2);
  for (size_t place = 3; place > 0; --place) {
    strides.push_back(place == a ? value.strides[value.rank() - 2] : place == b ? value.strides.back() : 0);
  }
  return {{value.node, space, strides, value.offset}};
}

Tensor with_batch(const Tensor& matrices, Shape batch) {
  batch.push_back(matrices.size(-2));
  batch.push_back(matrices.size(-1));
  return batch == matrices.shape() ? matrices : expand(matrices, batch);
}

/// As `matmul`. The sums of floats are rounded to `result`, if it is given.
Tensor product_of(const Tensor& input, const Tensor& other, std::optional<DType> result = {}) {
  check_same_device({input, other});
  check(input.dim() > 0 && other.dim() > 0, "both operands need a dimension: ", input.shape(), " and ", other.shape());
  check(input.dtype() == other.dtype() && input.dtype() != DType::boolean,
        "the operands must have one dtype, and not bool: ", input.dtype(), " and ", other.dtype());
  const Tensor a = input.dim() == 1 ? unsqueeze(input, 0) : input;
  const Tensor b = other.dim() == 1 ? unsqueeze(other, 1) : other;
  check(a.size(-1) == b.size(-2), "inner sizes differ: ", input.shape(), " and ", other.shape());
  Tensor product = a.dtype() == DType::uint8
                       ? to(multiply_matrices(to(a, DType::int32), to(b, DType::int32), Triangle::none), DType::uint8)
                       : multiply_matrices(a, b, Triangle::none, result);
  if (input.dim() == 1) product = squeeze(product, -2);
  return fresh(other.dim() == 1 ? squeeze(product, -1) : product);
}

/// As `product_of`, for operands of exactly these ranks, whose batches do not broadcast.
Tensor matmul_with_ranks(const Tensor& a, int64_t a_rank, const Tensor& b, int64_t b_rank,
                         std::optional<DType> result = {}) {
  check(a.dim() == a_rank && b.dim() == b_rank, "the operands must have ", a_rank, " and ", b_rank,
        " dimensions: ", a.shape(), " and ", b.shape());
  check(a_rank < 3 || a.size(0) == b.size(0), "the batches differ: ", a.shape(), " and ", b.shape());
  return product_of(a, b, result);
}

/// Returns `beta` * `input` + `alpha` * the product of `a` and `b`, which have `rank` dimensions. If `beta` is 0,
/// `input` is ignored even where it is NaN.
Tensor add_product(const Tensor& input, const Tensor& a, const Tensor& b, int64_t rank, Scalar beta, Scalar alpha) {
  // The product stays in float32, since it may fit float16 only once it is scaled.
  const Tensor product = matmul_with_ranks(a, rank, b, rank, compute_dtype(a.dtype()));
  check_dtype(input, a.dtype(), "the input");
  check(broadcasts_to(input.shape(), product.shape()), "the input ", input.shape(), " does not fit the product ",
        product.shape());
  const Tensor counted = beta.value() == 0 ? masked_fill(input, new_ones(input, {}, {DType::boolean}), 0) : input;
  const Tensor total = add(alpha.value() == 1 ? product : product * alpha, upcast(counted), beta);
  return is_half(a.dtype()) ? to(total, a.dtype()) : total;
}

}  // namespace

Tensor ops::multiply_matrices(const Tensor& a, const Tensor& b, Triangle triangle, std::optional<DType> result) {
  const Shape rows = a.shape().slice(0, a.dim() - 1);
  if (b.dim() == 2 && a.dim() > 2 && triangle == Triangle::none) {
    // Flatten the batch into the rows. The gradient of `b` then needs no sum over the batch.
    return unflatten(batched_product(flatten(a, 0, -2), b, triangle, result), 0, rows);
  }
  const Shape batch = broadcast_shapes(rows.slice(0, a.dim() - 2), b.shape().slice(0, b.dim() - 2));
  return batched_product(with_batch(a, batch), with_batch(b, batch), triangle, result);
}

Tensor ops::batched_product(const Tensor& left, const Tensor& right, Triangle triangle, std::optional<DType> result) {
  const TraceScope trace_scope(TracedOp::matmul, value_of(left), value_of(right));
  Shape space = left.shape();
  space.insert(space.size() - 1, right.size(-1));
  std::vector<Role> roles(space.size() - 3, Role::kept);
  roles.insert(roles.end(), {Role::row, Role::column, Role::reduced});
  const Tensor product = wrap(graph::contract(as_window(value_of(left), space, 3, 1),
                                              as_window(value_of(right), space, 1, 2), roles, triangle, result));
  traced(trace_scope, product);

  // A triangular result has a triangular gradient, and a triangular factor needs only that triangle of its own. Each
  // gradient is computed in the memory order of its operand, so that a weight's needs no transposing.
  return record(product, {left, right}, {left, right}, [triangle](const Context& c) {
    const Tensor &a = c.saved[0], &b = c.saved[1];
    const auto when = [&](Triangle cause, Triangle effect) { return triangle == cause ? effect : Triangle::none; };
    // The gradient of a float32 product of 16-bit factors is rounded as they are, so that its products are as fast.
    const Tensor grad = a.dtype() == b.dtype() ? to(c.grad, a.dtype()) : c.grad;
    Tensors grads(2);
    if (c.needs(0)) {
      const Triangle skip = triangle == Triangle::lower_left ? Triangle::lower_result
                                                             : when(Triangle::lower_result, Triangle::lower_left);
      grads[0] = is_column_major(a) ? transposed(batched_product(b, transposed(grad), Triangle::none, a.dtype()))
                                    : batched_product(grad, transposed(b), skip, a.dtype());
    }
    if (c.needs(1)) {
      const Triangle skip =
          when(is_column_major(b) ? Triangle::lower_result : Triangle::lower_left, Triangle::upper_left);
      grads[1] = is_column_major(b) ? transposed(batched_product(transposed(grad), a, skip, b.dtype()))
                                    : batched_product(transposed(a), grad, skip, b.dtype());
    }
    return grads;
  });
}

Tensor matmul(const Tensor& input, const Tensor& other) {
  const AutocastCall call("matmul");
  return product_of(call(input), call(other));
}

Tensor mm(const Tensor& input, const Tensor& mat2) {
  const AutocastCall call("mm");
  if (call.is_active()) return mm(call(input), call(mat2));
  return matmul_with_ranks(input, 2, mat2, 2);
}

Tensor bmm(const Tensor& input, const Tensor& mat2) {
  const AutocastCall call("bmm");
  if (call.is_active()) return bmm(call(input), call(mat2));
  return matmul_with_ranks(input, 3, mat2, 3);
}

Tensor mv(const Tensor& input, const Tensor& vec) {
  const AutocastCall call("mv");
  if (call.is_active()) return mv(call(input), call(vec));
  return matmul_with_ranks(input, 2, vec, 1);
}

Tensor dot(const Tensor& input, const Tensor& tensor) {
  const AutocastCall call("dot", {input, tensor});
  if (call.is_active()) return dot(call(input), call(tensor));
  return matmul_with_ranks(input, 1, tensor, 1);
}

Tensor outer(const Tensor& input, const Tensor& vec2) {
  const Call call("outer");
  check(input.dim() == 1 && vec2.dim() == 1, "expected two vectors, not ", input.shape(), " and ", vec2.shape());
  return unsqueeze(input, 1) * vec2;
}

Tensor addmm(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta, Scalar alpha) {
  const AutocastCall call("addmm");
  return add_product(call(input), call(mat1), call(mat2), 2, beta, alpha);
}

Tensor baddbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) {
  const AutocastCall call("baddbmm");
  return add_product(call(input), call(batch1), call(batch2), 3, beta, alpha);
}

Tensor linear(const Tensor& input, const Tensor& weight, const OptionalTensor& bias) {
  const AutocastCall call("linear");
  if (call.is_active()) return linear(call(input), call(weight), call(bias));
  check_floating({input, weight, bias});
  check(input.dim() > 0 && (weight.dim() == 1 || weight.dim() == 2) && input.size(-1) == weight.size(-1),
        "the input's last size must be the weight's: ", input.shape(), " and ", weight.shape());
  const TraceScope trace_scope(weight.dim() == 2 ? TracedOp::linear : TracedOp::parts, value_of(input),
                               value_of(weight), value_if_any(bias));
  const Tensor product = matmul(input, t(weight));
  if (!bias.defined()) return traced(trace_scope, product);
  check(broadcasts_to(bias.shape(), product.shape()), "the bias ", bias.shape(), " does not fit the result ",
        product.shape());
  return traced(trace_scope, product + bias);
}

}  // namespace everygrad
