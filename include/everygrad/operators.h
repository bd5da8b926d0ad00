// C++ spellings of the arithmetic, the comparisons and the logic in ops.h. One side at least is a tensor.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad {

Tensor operator-(const Tensor& input);
Tensor operator+(const Operand& left, const Operand& right);
Tensor operator-(const Operand& left, const Operand& right);
Tensor operator*(const Operand& left, const Operand& right);
Tensor operator/(const Operand& left, const Operand& right);

// As in PyTorch, these are in place: every copy of `left` sees the result.
Tensor operator+=(const Tensor& left, const Operand& right);
Tensor operator-=(const Tensor& left, const Operand& right);
Tensor operator*=(const Tensor& left, const Operand& right);
Tensor operator/=(const Tensor& left, const Operand& right);

// These compare each element, and give a tensor of bools. The left side is the tensor.
Tensor operator==(const Tensor& left, const Operand& right);
Tensor operator!=(const Tensor& left, const Operand& right);
Tensor operator<(const Tensor& left, const Operand& right);
Tensor operator<=(const Tensor& left, const Operand& right);
Tensor operator>(const Tensor& left, const Operand& right);
Tensor operator>=(const Tensor& left, const Operand& right);
// Without these two, `a == b` would be ambiguous with its mirror image.
Tensor operator==(const Tensor& left, const Tensor& right);
Tensor operator!=(const Tensor& left, const Tensor& right);

Tensor operator~(const Tensor& input);
Tensor operator&(const Tensor& left, const Operand& right);
Tensor operator|(const Tensor& left, const Operand& right);
Tensor operator^(const Tensor& left, const Operand& right);

}  // namespace everygrad
