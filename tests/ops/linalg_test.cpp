// Decompositions of matrices that are ill-conditioned, singular or badly scaled. The op table has the easy ones.
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

constexpr double kTolerance = 2e-5;

class Linalg : public BackendTest {};
INSTANTIATE_TEST_SUITE_P(Backends, Linalg, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

double largest(const Tensor& x) { return x.abs().amax().item<double>(); }
double error_of(const Tensor& got, const Tensor& wanted) { return largest(got - wanted) / largest(wanted); }
double departure_from_orthogonal(const Tensor& q) { return largest(q.t().matmul(q) - eye(q.size(-1))); }

/// Its condition number is 1e10 at size 8.
Tensor hilbert(int64_t size) {
  const Tensor places = arange(size).to(DType::float32);
  return (places.unsqueeze(1) + places + 1).reciprocal();
}

std::vector<Tensor> hard_matrices() {
  const Tensor column = seeded(1, {8, 1});
  return {hilbert(8), hilbert(8) * 1e-25, hilbert(8) * 1e25, column.matmul(column.t()), eye(8), ones({8, 8})};
}

TEST_P(Linalg, FactorsAreOrthogonalAndMultiplyBack) {
  for (const Tensor& a : hard_matrices()) {
    const auto [q, r] = linalg::qr(a);
    EXPECT_LT(departure_from_orthogonal(q), kTolerance);
    EXPECT_LT(error_of(q.matmul(r), a), kTolerance);
    const auto [u, s, vh] = linalg::svd(a);
    EXPECT_LT(departure_from_orthogonal(u), kTolerance);
    EXPECT_LT(departure_from_orthogonal(vh), kTolerance);
    EXPECT_LT(error_of((u * s).matmul(vh), a), kTolerance);
    const auto [values, vectors] = linalg::eigh(a);
    EXPECT_LT(departure_from_orthogonal(vectors), kTolerance);
    EXPECT_LT(error_of((vectors * values).matmul(vectors.t()), a), kTolerance);
  }
}

TEST_P(Linalg, SolutionsLeaveASmallResidual) {
  const Tensor tiny_pivot = tensor({1e-20F, 1.F, 1.F, 1.F}).view({2, 2});
  EXPECT_LT(error_of(linalg::solve(tiny_pivot, tensor({1.F, 2.F})), ones({2})), kTolerance);
  const Tensor a = hilbert(6), b = a.sum(1);
  EXPECT_LT(error_of(a.matmul(linalg::solve(a, b)), b), kTolerance);
  const Tensor lower = linalg::cholesky(hilbert(5));
  EXPECT_LT(error_of(lower.matmul(lower.t()), hilbert(5)), kTolerance);
  const Tensor thin = seeded(1, {6, 2}), deficient = thin.matmul(thin.t());
  EXPECT_LT(error_of(deficient.matmul(linalg::pinv(deficient)).matmul(deficient), deficient), kTolerance);
}

TEST_P(Linalg, ADeterminantBeyondFloat32HasALogarithm) {
  EXPECT_NEAR(linalg::slogdet(eye(8) * 1e20).logabsdet.item<double>(), 8 * std::log(1e20), 1e-3);
}

TEST_P(Linalg, TheGradientOfASingularMatrixsDeterminantIsItsCofactors) {
  const Tensor a = tensor({1.F, 2.F, 2.F, 4.F}).view({2, 2}).clone().requires_grad_(), determinant = linalg::det(a);
  determinant.backward();
  EXPECT_EQ(determinant.item<double>(), 0);
  EXPECT_LT(error_of(a.grad().flatten(), tensor({4.F, -2.F, -2.F, 1.F})), kTolerance);
}

TEST_P(Linalg, AMatrixWithNoInverseOrFactorFailsItsRead) {
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"singular"}, [] { largest(linalg::inv(ones({3, 3}))); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"positive"}, [] { largest(linalg::cholesky(-eye(3))); }));
}

}  // namespace
}  // namespace everygrad::testing
