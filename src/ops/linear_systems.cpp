// Linear systems, determinants and Cholesky's factor, by elimination. Each step updates whole matrices under a mask, so
// that all steps have one shape and share their kernels. Pivots are chosen on the device.
#include <cfloat>
#include <cmath>

#include "ops/matrices.h"

namespace everygrad {
namespace {

using namespace ops;

Tensor row_at(const Tensor& a, int64_t k) { return narrow(a, -2, k, 1); }
Tensor column_at(const Tensor& a, int64_t k) { return narrow(a, -1, k, 1); }

/// Returns `a` and `b`, expanded to their common batch.
std::array<Tensor, 2> with_common_batch(const Tensor& a, const Tensor& b) {
  const Shape batch = broadcast_shapes(a.shape().slice(0, a.dim() - 2), b.shape().slice(0, b.dim() - 2));
  const auto expanded = [&](const Tensor& x) {
    Shape shape = batch;
    for (const int64_t d : {-2, -1}) shape.push_back(x.size(d));
    return expand(x, shape);
  };
  return {expanded(a), expanded(b)};
}

/// Solves a @ x = b for a triangular `a` of the same batch. It records no gradient.
Tensor substitute(const Tensor& a, Tensor b, bool upper, bool unitriangular) {
  const Tensor rows = row_numbers(a);
  for (int64_t step = 0; step < a.size(-1); ++step) {
    const int64_t k = upper ? a.size(-1) - 1 - step : step;
    const Tensor x = unitriangular ? row_at(b, k) : row_at(b, k) / row_at(column_at(a, k), k);
    b = where(eq(rows, k), x, where(upper ? lt(rows, k) : gt(rows, k), b - column_at(a, k) * x, b));
  }
  return clone(b);
}

/// The result of Gaussian elimination with partial pivoting.
struct Elimination {
  /// `b` has the batch of `a`. A pivot of zero is replaced by `least_pivot`, if that is given.
  Elimination(const Tensor& a, const Tensor& b, const Tensor& least_pivot = {}) {
    const int64_t size = a.size(-1), row_dim = a.dim() - 2;
    const Tensor rows = row_numbers(a);
    Tensor both = cat({detach(a), detach(b)}, -1);
    parity = sum(narrow(both, -1, 0, 0), {-2, -1}) + 1;
    for (int64_t k = 0; k < size; ++k) {
      const Tensor best = argmax(where(ge(rows, k), abs(column_at(both, k)), -1), -2, true);
      parity = where(eq(squeeze(best, {-2, -1}), k), parity, -parity);
      both = take_along(both, row_dim, expand_as(where(eq(rows, k), best, where(eq(rows, best), k, rows)), both));
      const Tensor pivot = row_at(column_at(both, k), k), factors = column_at(both, k) / where(eq(pivot, 0), 1, pivot);
      both = where(gt(rows, k), both - factors * row_at(both, k), both);
    }
    upper = narrow(both, -1, 0, size);
    if (least_pivot.defined()) upper = where(logical_and(eq(upper, 0), eq(rows, t(rows))), least_pivot, upper);
    right = narrow(both, -1, size, b.size(-1));
    pivots = diagonal(upper, 0, -2, -1);
  }

  explicit Elimination(const Tensor& a) : Elimination(a, narrow(a, -1, 0, 0)) {}

  Tensor solution() const { return substitute(upper, right, true, false); }
  Tensor determinant() const { return parity * prod(pivots, -1); }

  /// Only the upper triangle of `upper` counts.
  Tensor upper, right, pivots, parity;
};

/// Solves a @ x = b, for float32 matrices of one batch. Without `is_checked`, a singular one gives infinities or NaN.
Tensor solve_system(const Tensor& a, const Tensor& b, bool is_checked) {
  const Elimination system(a, b);
  const Tensor x =
      is_checked ? require(system.solution(), ne(system.pivots, 0), "the matrix is singular") : system.solution();
  return record(x, {a, b}, {a, x}, [](const Context& c) {
    const Tensor of_b = solve_system(transposed(c.saved[0]), c.grad, false);
    return Tensors{c.needs(0) ? -matmul(of_b, transposed(c.saved[1])) : Tensor(), of_b};
  });
}

Tensor inverse_of(const Tensor& a, bool is_checked) { return solve_system(a, identities(a, a.size(-1)), is_checked); }

Tensor solve_triangle(const Tensor& a, const Tensor& b, bool upper, bool unitriangular) {
  const Tensor x = substitute(detach(a), detach(b), upper, unitriangular);
  return record(x, {a, b}, {a, x}, [=](const Context& c) {
    const Tensor of_b = solve_triangle(transposed(c.saved[0]), c.grad, !upper, unitriangular);
    const Tensor of_a = -matmul(of_b, transposed(c.saved[1]));
    const int64_t offset = unitriangular ? 1 : 0;
    return Tensors{upper ? triu(of_a, offset) : tril(of_a, -offset), of_b};
  });
}

/// Checks the operands of a @ x = b, or of x @ a = b, and has `solver` solve the first form.
Tensor solve_with(const Tensor& a, const Tensor& b, bool left,
                  const std::function<Tensor(const Tensor&, const Tensor&)>& solver) {
  check_floating({a, b});
  const auto [matrices, sides] = with_common_batch(as_square_matrices(a), as_matrices(b));
  check(b.size(left ? -2 : -1) == a.size(-1), "the matrices ", a.shape(), " do not fit ", b.shape());
  return fresh(downcast(left ? solver(matrices, sides) : transposed(solver(transposed(matrices), transposed(sides))),
                        a.dtype()));
}

Tensor as_factors(const Tensor& numbers) { return unsqueeze(unsqueeze(numbers, -1), -1); }

}  // namespace

Tensor linalg::solve(const Tensor& a, const Tensor& b, bool left) {
  const Call call("solve");
  const bool are_vectors = a.dim() >= 2 && (b.dim() == 1 || b.shape() == a.shape().slice(0, a.dim() - 1));
  if (are_vectors) return fresh(squeeze(solve(a, unsqueeze(b, left ? -1 : -2), left), left ? -1 : -2));
  return solve_with(a, b, left, [](const Tensor& x, const Tensor& y) { return solve_system(x, y, true); });
}

Tensor linalg::solve_triangular(const Tensor& a, const Tensor& b, bool upper, bool left, bool unitriangular) {
  const Call call("solve_triangular");
  return solve_with(
      a, b, left, [=](const Tensor& x, const Tensor& y) { return solve_triangle(x, y, upper == left, unitriangular); });
}

Tensor linalg::inv(const Tensor& a) {
  const Call call("inv");
  return downcast(inverse_of(as_square_matrices(a), true), a.dtype());
}

Tensor linalg::det(const Tensor& a) {
  const Call call("det");
  const Tensor matrices = as_square_matrices(a), result = Elimination(matrices).determinant();
  record(result, {matrices}, {matrices, result}, [](const Context& c) {
    const Tensor x = transposed(c.saved[0]);
    if (is_grad_enabled() || x.numel() == 0) return Tensors{as_factors(c.grad * c.saved[1]) * inverse_of(x, false)};
    // The determinant times the inverse has a limit at a singular matrix, in which a tiny pivot cancels.
    const Elimination system(x, identities(x, x.size(-1)),
                             maximum(amax(abs(x), {-2, -1}, true), FLT_EPSILON) * FLT_EPSILON);
    return Tensors{as_factors(c.grad * system.determinant()) * system.solution()};
  });
  return downcast(result, a.dtype());
}

linalg::SignAndLogDet linalg::slogdet(const Tensor& a) {
  const Call call("slogdet");
  const Tensor matrices = as_square_matrices(a);
  const Elimination system(matrices);
  const Tensor magnitude = record(sum(log(abs(system.pivots)), -1), {matrices}, {matrices}, [](const Context& c) {
    return Tensors{as_factors(c.grad) * inverse_of(transposed(c.saved[0]), false)};
  });
  return {downcast(system.parity * prod(sign(system.pivots), -1), a.dtype()), downcast(magnitude, a.dtype())};
}

Tensor logdet(const Tensor& input) {
  const Call call("logdet");
  const auto [sign, magnitude] = linalg::slogdet(input);
  return where(lt(sign, 0), NAN, magnitude);
}

Tensor linalg::cholesky(const Tensor& a, bool upper) {
  const Call call("cholesky");
  if (upper) return fresh(transposed(cholesky(transposed(as_square_matrices(a))).to(a.dtype())));
  const Tensor matrices = as_square_matrices(a), rows = row_numbers(matrices), columns = t(rows);
  Tensor factor = detach(matrices);
  for (int64_t k = 0; k < a.size(-1); ++k) {
    const Tensor column = column_at(factor, k) / sqrt(row_at(column_at(factor, k), k));
    factor = where(eq(columns, k), column, where(gt(columns, k), factor - column * transposed(column), factor));
  }
  factor = require(tril(factor), gt(diagonal(factor, 0, -2, -1), 0), "the matrix is not positive definite");
  record(factor, {matrices}, {factor}, [](const Context& c) {
    const Tensor above = transposed(c.saved[0]), lower = tril(matmul(above, c.grad));
    const Tensor half = solve_triangle(above, (lower + transposed(tril(lower, -1))) * 0.5, true, false);
    return Tensors{solve_triangle(above, transposed(half), true, false)};
  });
  return downcast(factor, a.dtype());
}

Tensor linalg::matrix_power(const Tensor& a, int64_t n) {
  const Call call("matrix_power");
  check(a.dim() >= 2 && a.size(-1) == a.size(-2), "expected square matrices, not ", a.shape());
  if (n == 0)
    return record(clone(identities(a, a.size(-1))), {a}, {},
                  [](const Context& c) { return Tensors{zeros_like(c.grad)}; });
  Tensor power = n < 0 ? inv(upcast(a)) : clone(upcast(a)), result;
  for (; n != 0; n /= 2) {
    if (n % 2 != 0) result = result.defined() ? matmul(result, power) : power;
    power = matmul(power, power);
  }
  return downcast(result, a.dtype());
}

}  // namespace everygrad
