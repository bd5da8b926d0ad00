// PyTorch's `torch.special`. In other languages it also has the functions of ops.h whose comments say so.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad::special {

/// Returns the probability that a standard normal number is below `x`.
Tensor ndtr(const Tensor& x);
/// Returns log(ndtr(x)), computed accurately in both tails.
Tensor log_ndtr(const Tensor& x);
/// Returns x * log1p(other), or 0 where `x` is 0.
Tensor xlog1py(const Operand& x, const Operand& other);
/// Returns -x * log(x), which is 0 at zero and -infinity below it.
Tensor entr(const Tensor& x);
/// Same as `sigmoid`.
Tensor expit(const Tensor& x);
/// Same as `lgamma`.
Tensor gammaln(const Tensor& x);

}  // namespace everygrad::special
