// What the functions of `linalg` share.
#pragma once

#include "everygrad/linalg.h"
#include "ops/precision.h"

namespace everygrad::ops {

/// Checks a batch of floating-point matrices, and returns it in float32.
inline Tensor as_matrices(const Tensor& a) {
  check_floating({a});
  check(a.dim() >= 2, "expected matrices, not ", a.shape());
  return upcast(a);
}

/// The same, for square ones.
inline Tensor as_square_matrices(const Tensor& a) {
  check(a.dim() >= 2 && a.size(-1) == a.size(-2), "expected square matrices, not ", a.shape());
  return as_matrices(a);
}

inline Tensor transposed(const Tensor& a) { return transpose(a, -2, -1); }

/// Returns an identity matrix of `size` for each matrix of `like`.
inline Tensor identities(const Tensor& like, int64_t size) {
  Shape shape = like.shape();
  shape[like.dim() - 2] = shape.back() = size;
  return expand(eye(size, {}, {like.dtype(), like.device()}), shape);
}

/// Returns the number of each row, as [rows, 1].
inline Tensor row_numbers(const Tensor& a) { return unsqueeze(arange(a.size(-2), {.device = a.device()}), 1); }

}  // namespace everygrad::ops
