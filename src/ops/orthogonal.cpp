// Decompositions by orthogonal maps: QR by Householder's reflections, and eigenvalues and singular values by Jacobi's
// rotations. Jacobi's method needs no test on the host, and one round of it rotates n / 2 pairs of columns at once. Its
// convergence is quadratic, so a fixed number of sweeps reaches float32's precision.
#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "ops/matrices.h"

namespace everygrad {
namespace {

using namespace ops;

/// Pairs column i of the first half with column i of the second. After each round the columns move on as the players of
/// a round-robin tournament do, and after a sweep of size - 1 rounds all have met and are back in their places.
class Tournament {
 public:
  /// An odd `count` gets one more column.
  Tournament(int64_t count, const Device& device) : half_((count + 1) / 2) {
    const auto half = static_cast<int32_t>(half_);
    std::vector<int32_t> sources, partners;
    for (int32_t i = 0; i < 2 * half; ++i) {
      const int32_t source = i == 0 || half == 1 ? i
                             : i == 1            ? half
                             : i < half          ? i - 1
                             : i + 1 < 2 * half  ? i + 1
                                                 : half - 1;
      sources.push_back(source);
      partners.push_back((source + half) % (2 * half));
    }
    sources_ = tensor(sources, size(), {.device = device});
    partners_ = tensor(partners, size(), {.device = device});
  }

  int64_t size() const { return 2 * half_; }
  int64_t rounds() const {
    return (size() - 1) * (4 + 2 * static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(half_ - 1))));
  }
  Tensor first(const Tensor& x) const { return narrow(x, -1, 0, half_); }
  Tensor second(const Tensor& x) const { return narrow(x, -1, half_, half_); }

  /// Chooses the rotations that make each symmetric [[p, r], [r, q]] diagonal.
  void aim(const Tensor& p, const Tensor& q, const Tensor& r) {
    const Tensor gap = (q - p) * 0.5, reach = abs(gap) + hypot(gap, r);
    const Tensor tangent = where(lt(gap, 0), -r, r) / where(eq(reach, 0), 1, reach);
    const Tensor tangents = unsqueeze(index_select(cat({-tangent, tangent}, -1), -1, sources_), -2);
    const Tensor secants = sqrt(square(tangents) + 1);
    sines_ = tangents / secants;
    half_tangents_ = tangents / (secants + 1);
  }

  /// Rotates the columns, and moves them on. This form, which is Rutishauser's, has no cosine that rounds to 1.
  Tensor play(const Tensor& x) const {
    const Tensor own = index_select(x, -1, sources_);
    return own + sines_ * (index_select(x, -1, partners_) - half_tangents_ * own);
  }

 private:
  int64_t half_;
  Tensor sources_, partners_, sines_, half_tangents_;
};

Tensor times_columns(const Tensor& a, const Tensor& factors) { return a * unsqueeze(factors, -2); }

Tensor in_column_order(const Tensor& a, const Tensor& order) { return take_along_dim(a, unsqueeze(order, -2), -1); }

/// Returns 1 / (values[j] - values[i]) at [i, j], with zeros on the diagonal.
Tensor inverse_gaps(const Tensor& values) {
  const Tensor gaps = unsqueeze(values, -2) - unsqueeze(values, -1),
               is_diagonal = ne(identities(gaps, gaps.size(-1)), 0);
  return where(is_diagonal, 0, 1 / where(is_diagonal, 1, gaps));
}

/// Returns the largest magnitude in each matrix, or 1. Dividing by it keeps squares within float32's range.
Tensor scale_of(const Tensor& a) {
  if (a.numel() == 0) return new_ones(a, {1, 1});
  const Tensor largest = amax(abs(detach(a)), {-2, -1}, true);
  return where(eq(largest, 0), 1, largest);
}

Tensor with_finite_check(const Tensor& result, const Tensor& a) {
  return require(result, isfinite(a), "the matrix holds an infinity or NaN");
}

/// Factors float32 matrices. Q gets `columns` columns. Autograd differentiates the reflections.
linalg::QR householder(const Tensor& a, int64_t columns) {
  const Tensor rows = row_numbers(a), scale = scale_of(a);
  const auto reflect = [](const Tensor& x, const Tensor& unit) { return x - unit * (2 * sum(unit * x, -2, true)); };
  Tensor r = a / scale;
  Tensors units;
  for (int64_t k = 0; k < std::min(a.size(-2) - 1, a.size(-1)); ++k) {
    const Tensor column = where(ge(rows, k), narrow(r, -1, k, 1), 0), length = norm(column, 2, -2, true);
    const Tensor normal = where(eq(rows, k), column + where(lt(column, 0), -length, length), column);
    units.push_back(normalize(normal, 2, -2, FLT_MIN));
    r = reflect(r, units.back());
  }
  Shape shape = a.shape();
  shape.back() = columns;
  Tensor q = expand(eye(a.size(-2), columns, {.device = a.device()}), shape);
  for (size_t k = units.size(); k-- > 0;) q = reflect(q, units[k]);
  return {clone(q), triu(narrow(r, -2, 0, columns)) * scale};
}

/// Decomposes float32 matrices that have no more columns than rows, by rotating the columns until they are orthogonal.
linalg::SVD tall_svd(const Tensor& a, int64_t columns) {
  const int64_t height = a.size(-2), width = a.size(-1);
  const Tensor scale = scale_of(a);
  Tournament pairs(width, a.device());
  // The identity below the matrix collects the rotations.
  Tensor both = pad(cat({detach(a) / scale, identities(a, width)}, -2), {0, pairs.size() - width});
  for (int64_t round = 0; width > 0 && round < pairs.rounds(); ++round) {
    const Tensor p = pairs.first(narrow(both, -2, 0, height)), q = pairs.second(narrow(both, -2, 0, height));
    pairs.aim(sum(p * p, -2), sum(q * q, -2), sum(p * q, -2));
    both = pairs.play(both);
  }
  both = narrow(both, -1, 0, width);
  const auto [lengths, order] = sort(norm(narrow(both, -2, 0, height), 2, -2), -1, true);
  both = in_column_order(both, order);
  // Dividing by the lengths would not give orthonormal columns where a length is about zero.
  const auto [q, r] = householder(narrow(both, -2, 0, height), columns);
  const Tensor signs = pad(where(lt(diagonal(r, 0, -2, -1), 0), -1.0, 1.0), {0, columns - width}, "constant", 1);
  const Tensors outputs{with_finite_check(times_columns(q, signs), a),
                        with_finite_check(lengths * squeeze(scale, -1), a),
                        with_finite_check(transposed(narrow(both, -2, height, width)), a)};
  if (!autograd::is_recorded({&a, 1})) return {outputs[0], outputs[1], outputs[2]};
  autograd::attach(outputs, {&a, 1}, outputs, [width](const Context& c) {
    const Tensor u = narrow(c.saved[0], -1, 0, width), &s = c.saved[1], &vh = c.saved[2];
    const auto mixing = [&](const Tensor& x) { return (x - transposed(x)) * inverse_gaps(square(s)); };
    Tensor left = c.grads[1].defined() ? times_columns(u, c.grads[1]) : zeros_like(u);
    if (c.grads[0].defined()) {
      const Tensor of_u = narrow(c.grads[0], -1, 0, width), inside = matmul(transposed(u), of_u);
      left = left + matmul(u, times_columns(mixing(inside), s));
      if (u.size(-2) > width) left = left + times_columns(of_u - matmul(u, inside), 1 / s);
    }
    if (c.grads[2].defined()) left = left + matmul(times_columns(u, s), mixing(matmul(vh, transposed(c.grads[2]))));
    return Tensors{matmul(left, vh)};
  });
  return {outputs[0], outputs[1], outputs[2]};
}

}  // namespace

linalg::Eigendecomposition linalg::eigh(const Tensor& a,
                                        std::string_view UPLO) {  // NOLINT(readability-identifier-naming)
  const Call call("eigh");
  const Tensor matrices = as_square_matrices(a);
  const Tensor lower = detach(choice_of("UPLO", UPLO, {"L", "U"}) == 0 ? matrices : transposed(matrices));
  const Tensor symmetric = tril(lower) + transposed(tril(lower, -1)), scale = scale_of(symmetric);
  const int64_t size = a.size(-1);
  Tournament pairs(size, a.device());
  Tensor x = pad(symmetric / scale, {0, pairs.size() - size, 0, pairs.size() - size}),
         vectors = identities(x, pairs.size());
  for (int64_t round = 0; size > 0 && round < pairs.rounds(); ++round) {
    const Tensor entries = diagonal(x, 0, -2, -1);
    pairs.aim(pairs.first(entries), pairs.second(entries), diagonal(x, pairs.size() / 2, -2, -1));
    x = pairs.play(transposed(pairs.play(x)));
    vectors = pairs.play(vectors);
  }
  const auto [values, order] = sort(narrow(diagonal(x, 0, -2, -1), -1, 0, size) * squeeze(scale, -1));
  const Tensors outputs{with_finite_check(values, symmetric),
                        with_finite_check(in_column_order(narrow(vectors, -2, 0, size), order), symmetric)};
  if (autograd::is_recorded({&matrices, 1})) {
    autograd::attach(outputs, {&matrices, 1}, outputs, [](const Context& c) {
      const Tensor& v = c.saved[1];
      Tensor left = c.grads[0].defined() ? times_columns(v, c.grads[0]) : zeros_like(v);
      if (c.grads[1].defined()) {
        const Tensor inside = matmul(transposed(v), c.grads[1]);
        left = left + matmul(v, (inside - transposed(inside)) * 0.5 * inverse_gaps(c.saved[0]));
      }
      return Tensors{matmul(left, transposed(v))};
    });
  }
  return {downcast(outputs[0], a.dtype()), downcast(outputs[1], a.dtype())};
}

Tensor linalg::eigvalsh(const Tensor& a, std::string_view UPLO) {  // NOLINT(readability-identifier-naming)
  const Call call("eigvalsh");
  return eigh(a, UPLO).eigenvalues;
}

linalg::SVD linalg::svd(const Tensor& a, bool full_matrices) {
  const Call call("svd");
  const Tensor matrices = as_matrices(a);
  const bool is_wide = a.size(-2) < a.size(-1);
  const Tensor tall = is_wide ? transposed(matrices) : matrices;
  const auto [u, s, vh] = tall_svd(tall, tall.size(full_matrices ? -2 : -1));
  const auto result = [&](const Tensor& x) { return fresh(downcast(x, a.dtype())); };
  return {result(is_wide ? transposed(vh) : u), result(s), result(is_wide ? transposed(u) : vh)};
}

Tensor linalg::svdvals(const Tensor& a) {
  const Call call("svdvals");
  return svd(a, false).S;
}

linalg::QR linalg::qr(const Tensor& a, std::string_view mode) {
  const Call call("qr");
  const Tensor matrices = as_matrices(a);
  const bool is_complete = choice_of("mode", mode, {"reduced", "complete"}) == 1;
  const auto [q, r] = householder(matrices, is_complete ? a.size(-2) : std::min(a.size(-2), a.size(-1)));
  return {downcast(q, a.dtype()), downcast(r, a.dtype())};
}

Tensor linalg::pinv(const Tensor& a, std::optional<double> rtol) {
  const Call call("pinv");
  const Tensor matrices = as_matrices(a);
  const auto [u, s, vh] = svd(detach(matrices), false);
  const double share = rtol.value_or(FLT_EPSILON * static_cast<double>(std::max(a.size(-2), a.size(-1))));
  const Tensor counts = gt(s, narrow(s, -1, 0, std::min<int64_t>(s.size(-1), 1)) * share);
  const Tensor result = matmul(times_columns(transposed(vh), where(counts, 1 / s, 0)), transposed(u));
  // Unlike the gradient of `svd`, this holds where singular values repeat (Golub and Pereyra, 1973).
  record(result, {matrices}, {matrices, result}, [](const Context& c) {
    const Tensor &x = c.saved[0], &p = c.saved[1], pt = transposed(p), gt = transposed(c.grad);
    const Tensor left = matmul(matmul(gt, p), pt), right = matmul(pt, matmul(p, gt));
    return Tensors{left - matmul(x, matmul(p, left)) + right - matmul(matmul(right, p), x) -
                   matmul(matmul(pt, c.grad), pt)};
  });
  return downcast(result, a.dtype());
}

namespace {

/// Applies `norm_of` to the matrices over `dim`, which it gets as the last two dimensions.
Tensor over_matrices(const Tensor& a, const IntList& dim, bool keepdim,
                     const std::function<Tensor(const Tensor&)>& norm_of) {
  check(dim.size() == 2, "dim must name two dimensions, not ", dim);
  const Tensor norms = norm_of(movedim(as_matrices(a), dim, {-2, -1}));
  return fresh(reshape(downcast(norms, a.dtype()), sum(detach(a), dim, keepdim).shape()));
}

}  // namespace

Tensor linalg::matrix_norm(const Tensor& a, std::string_view ord, const IntList& dim, bool keepdim) {
  const Call call("matrix_norm");
  const bool is_nuclear = choice_of("ord", ord, {"fro", "nuc"}) == 1;
  return over_matrices(a, dim, keepdim,
                       [=](const Tensor& x) { return is_nuclear ? sum(svdvals(x), -1) : norm(x, 2, {-2, -1}); });
}

Tensor linalg::matrix_norm(const Tensor& a, double ord, const IntList& dim, bool keepdim) {
  const Call call("matrix_norm");
  const double kind = std::abs(ord);
  check(kind == 1 || kind == 2 || std::isinf(kind), "ord must be 1, 2 or infinity, with either sign, not ", ord);
  return over_matrices(a, dim, keepdim, [=](const Tensor& x) {
    const Tensor sizes = kind == 2 ? svdvals(x) : sum(abs(x), kind == 1 ? -2 : -1);
    return sizes.size(-1) == 0 ? sum(sizes, -1) : ord > 0 ? amax(sizes, -1) : amin(sizes, -1);
  });
}

}  // namespace everygrad
