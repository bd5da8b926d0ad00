// PyTorch's `torch.linalg`; `vector_norm` is in ops.h. Each function takes a matrix or a batch of them, computes in
// float32, and reads nothing back. So a matrix that has no inverse or no factor is an error when the result is read.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad::linalg {

struct SignAndLogDet {
  Tensor sign;
  Tensor logabsdet;
};

struct Eigendecomposition {
  /// In rising order.
  Tensor eigenvalues;
  /// One in each column. Its sign is arbitrary.
  Tensor eigenvectors;
};

// These have PyTorch's names.
// NOLINTBEGIN(readability-identifier-naming)

struct QR {
  Tensor Q;
  Tensor R;
};

struct SVD {
  Tensor U;
  Tensor S;
  Tensor Vh;
};

/// Decomposes a symmetric matrix, of which only the triangle `UPLO`, "L" or "U", is read.
Eigendecomposition eigh(const Tensor& a, std::string_view UPLO = "L");
/// Returns the eigenvalues of `eigh`.
Tensor eigvalsh(const Tensor& a, std::string_view UPLO = "L");

// NOLINTEND(readability-identifier-naming)

/// Returns U, S and Vh with a = U @ diag(S) @ Vh. With `full_matrices`, U and Vh are square.
SVD svd(const Tensor& a, bool full_matrices = true);
/// Returns the singular values, in falling order.
Tensor svdvals(const Tensor& a);
/// Returns an orthogonal Q and an upper triangular R with a = Q @ R. `mode` is "reduced" or "complete".
QR qr(const Tensor& a, std::string_view mode = "reduced");
/// Returns the lower triangular L with a = L @ L.T, or with `upper` its transpose. `a` must be positive definite.
Tensor cholesky(const Tensor& a, bool upper = false);

/// Returns x with a @ x = b, or without `left` with x @ a = b. `b` holds matrices, or a vector for each matrix.
Tensor solve(const Tensor& a, const Tensor& b, bool left = true);
/// Like `solve`, for matrices `b`, and reads only one triangle of `a`. With `unitriangular` its diagonal counts as
/// ones.
Tensor solve_triangular(const Tensor& a, const Tensor& b, bool upper, bool left = true, bool unitriangular = false);
/// Returns the inverse.
Tensor inv(const Tensor& a);
/// Returns the pseudoinverse. Singular values up to `rtol` times the largest count as zero. That defaults to float32's
/// epsilon times the longer side.
Tensor pinv(const Tensor& a, std::optional<double> rtol = {});
/// Returns the determinant.
Tensor det(const Tensor& a);
/// Returns the determinant's sign, and the logarithm of its magnitude.
SignAndLogDet slogdet(const Tensor& a);

/// Multiplies a square matrix by itself `n` times. A negative `n` does so with the inverse.
Tensor matrix_power(const Tensor& a, int64_t n);
/// Returns the norm "fro" or "nuc" of the matrices over `dim`.
Tensor matrix_norm(const Tensor& a, std::string_view ord = "fro", const IntList& dim = IntList({-2, -1}),
                   bool keepdim = false);
/// Returns the largest column sum (1), row sum (infinity) or singular value (2), or for a negative `ord` the smallest.
Tensor matrix_norm(const Tensor& a, double ord, const IntList& dim = IntList({-2, -1}), bool keepdim = false);
/// Returns the cross products of the vectors of three elements along `dim`.
Tensor cross(const Tensor& a, const Tensor& other, int64_t dim = -1);

}  // namespace everygrad::linalg
