// Matrix products, and the linear layer.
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

/// As `matmul`, for operands of exactly these ranks, whose batches do not broadcast.
Tensor matmul_with_ranks(const Tensor& a, int64_t a_rank, const Tensor& b, int64_t b_rank) {
  check(a.dim() == a_rank && b.dim() == b_rank, "the operands must have ", a_rank, " and ", b_rank,
        " dimensions: ", a.shape(), " and ", b.shape());
  check(a_rank < 3 || a.size(0) == b.size(0), "the batches differ: ", a.shape(), " and ", b.shape());
  return matmul(a, b);
}

/// Returns `beta` * `input` + `alpha` * `product`. If `beta` is 0, `input` is ignored even where it is NaN.
Tensor add_product(const Tensor& input, const Tensor& product, Scalar beta, Scalar alpha) {
  check_dtype(input, product.dtype(), "the input");
  check(broadcasts_to(input.shape(), product.shape()), "the input ", input.shape(), " does not fit the product ",
        product.shape());
  const Tensor counted = beta.value() == 0 ? masked_fill(input, new_ones(input, {}, {DType::boolean}), 0) : input;
  return add(alpha.value() == 1 ? product : product * alpha, counted, beta);
}

}  // namespace

Tensor ops::multiply_matrices(const Tensor& a, const Tensor& b, Triangle triangle) {
  const Shape rows = a.shape().slice(0, a.dim() - 1);
  if (b.dim() == 2 && a.dim() > 2 && triangle == Triangle::none) {
    // Flatten the batch into the rows. The gradient of `b` then needs no sum over the batch.
    return unflatten(batched_product(flatten(a, 0, -2), b, triangle), 0, rows);
  }
  const Shape batch = broadcast_shapes(rows.slice(0, a.dim() - 2), b.shape().slice(0, b.dim() - 2));
  return batched_product(with_batch(a, batch), with_batch(b, batch), triangle);
}

Tensor ops::batched_product(const Tensor& left, const Tensor& right, Triangle triangle) {
  const TraceScope trace_scope(TracedOp::matmul, value_of(left), value_of(right));
  Shape space = left.shape();
  space.insert(space.size() - 1, right.size(-1));
  std::vector<Role> roles(space.size() - 3, Role::kept);
  roles.insert(roles.end(), {Role::row, Role::column, Role::reduced});
  const Tensor product = wrap(graph::contract(as_window(value_of(left), space, 3, 1),
                                              as_window(value_of(right), space, 1, 2), roles, triangle));
  traced(trace_scope, product);

  // A triangular result has a triangular gradient, and a triangular factor needs only that triangle of its own. Each
  // gradient is computed in the memory order of its operand, so that a weight's needs no transposing.
  return record(product, {left, right}, {left, right}, [triangle](const Context& c) {
    const Tensor &a = c.saved[0], &b = c.saved[1];
    const auto when = [&](Triangle cause, Triangle effect) { return triangle == cause ? effect : Triangle::none; };
    Tensors grads(2);
    if (c.needs(0)) {
      const Triangle skip = triangle == Triangle::lower_left ? Triangle::lower_result
                                                             : when(Triangle::lower_result, Triangle::lower_left);
      grads[0] = is_column_major(a) ? transposed(batched_product(b, transposed(c.grad), Triangle::none))
                                    : batched_product(c.grad, transposed(b), skip);
    }
    if (c.needs(1)) {
      grads[1] =
          is_column_major(b)
              ? transposed(batched_product(transposed(c.grad), a, when(Triangle::lower_result, Triangle::upper_left)))
              : batched_product(transposed(a), c.grad, when(Triangle::lower_left, Triangle::upper_left));
    }
    return grads;
  });
}

Tensor matmul(const Tensor& input, const Tensor& other) {
  const Call call("matmul");
  check_same_device({input, other});
  check(input.dim() > 0 && other.dim() > 0, "both operands need a dimension: ", input.shape(), " and ", other.shape());
  check(input.dtype() == other.dtype() && input.dtype() != DType::boolean,
        "the operands must have one dtype, and not bool: ", input.dtype(), " and ", other.dtype());
  const Tensor a = input.dim() == 1 ? unsqueeze(input, 0) : input;
  const Tensor b = other.dim() == 1 ? unsqueeze(other, 1) : other;
  check(a.size(-1) == b.size(-2), "inner sizes differ: ", input.shape(), " and ", other.shape());
  Tensor product = a.dtype() == DType::uint8
                       ? to(multiply_matrices(to(a, DType::int32), to(b, DType::int32), Triangle::none), DType::uint8)
                       : multiply_matrices(a, b, Triangle::none);
  if (input.dim() == 1) product = squeeze(product, -2);
  return fresh(other.dim() == 1 ? squeeze(product, -1) : product);
}

Tensor mm(const Tensor& input, const Tensor& mat2) {
  const Call call("mm");
  return matmul_with_ranks(input, 2, mat2, 2);
}

Tensor bmm(const Tensor& input, const Tensor& mat2) {
  const Call call("bmm");
  return matmul_with_ranks(input, 3, mat2, 3);
}

Tensor mv(const Tensor& input, const Tensor& vec) {
  const Call call("mv");
  return matmul_with_ranks(input, 2, vec, 1);
}

Tensor dot(const Tensor& input, const Tensor& tensor) {
  const Call call("dot");
  return matmul_with_ranks(input, 1, tensor, 1);
}

Tensor outer(const Tensor& input, const Tensor& vec2) {
  const Call call("outer");
  check(input.dim() == 1 && vec2.dim() == 1, "expected two vectors, not ", input.shape(), " and ", vec2.shape());
  return unsqueeze(input, 1) * vec2;
}

Tensor addmm(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta, Scalar alpha) {
  const Call call("addmm");
  return add_product(input, mm(mat1, mat2), beta, alpha);
}

Tensor baddbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) {
  const Call call("baddbmm");
  return add_product(input, bmm(batch1, batch2), beta, alpha);
}

Tensor linear(const Tensor& input, const Tensor& weight, const OptionalTensor& bias) {
  const Call call("linear");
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
