// C++ spellings of the arithmetic in ops.h. One side at least is a tensor.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad {

Tensor operator-(const Tensor& input);
Tensor operator+(const Operand& left, const Operand& right);
Tensor operator-(const Operand& left, const Operand& right);
Tensor operator*(const Operand& left, const Operand& right);
Tensor operator/(const Operand& left, const Operand& right);

}  // namespace everygrad
