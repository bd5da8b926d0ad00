// C++ operators for the arithmetic, comparison and bitwise ops in ops.h. At least one operand must be a tensor.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad {

Tensor operator-(const Tensor& input);
Tensor operator+(const Operand& left, const Operand& right);
Tensor operator-(const Operand& left, const Operand& right);
Tensor operator*(const Operand& left, const Operand& right);
Tensor operator/(const Operand& left, const Operand& right);

// These do the same. Through them, a call makes no Operand of its own, which keeps the wasm download small.
#define EVERYGRAD_DIRECT_OPERATOR(op)                              \
  template <std::same_as<Tensor> Left, std::same_as<Tensor> Right> \
  Tensor operator op(const Left& left, const Right& right) {       \
    return Operand(left) op Operand(right);                        \
  }                                                                \
  template <class Number, std::same_as<Tensor> Left>               \
    requires std::is_arithmetic_v<Number>                          \
  Tensor operator op(const Left& left, Number right) {             \
    return Operand(left) op Operand(right);                        \
  }                                                                \
  template <class Number, std::same_as<Tensor> Right>              \
    requires std::is_arithmetic_v<Number>                          \
  Tensor operator op(Number left, const Right& right) {            \
    return Operand(left) op Operand(right);                        \
  }
EVERYGRAD_DIRECT_OPERATOR(+)
EVERYGRAD_DIRECT_OPERATOR(-)
EVERYGRAD_DIRECT_OPERATOR(*)
EVERYGRAD_DIRECT_OPERATOR(/)
#undef EVERYGRAD_DIRECT_OPERATOR

// As in PyTorch, these are in place: every copy of `left` sees the result.
Tensor operator+=(const Tensor& left, const Operand& right);
Tensor operator-=(const Tensor& left, const Operand& right);
Tensor operator*=(const Tensor& left, const Operand& right);
Tensor operator/=(const Tensor& left, const Operand& right);

// These compare elementwise and return a bool tensor. The left operand must be a tensor.
Tensor operator==(const Tensor& left, const Operand& right);
Tensor operator!=(const Tensor& left, const Operand& right);
Tensor operator<(const Tensor& left, const Operand& right);
Tensor operator<=(const Tensor& left, const Operand& right);
Tensor operator>(const Tensor& left, const Operand& right);
Tensor operator>=(const Tensor& left, const Operand& right);
// Without these two overloads, `a == b` would be ambiguous with C++20's reversed `b == a`.
Tensor operator==(const Tensor& left, const Tensor& right);
Tensor operator!=(const Tensor& left, const Tensor& right);

Tensor operator~(const Tensor& input);
Tensor operator&(const Tensor& left, const Operand& right);
Tensor operator|(const Tensor& left, const Operand& right);
Tensor operator^(const Tensor& left, const Operand& right);

}  // namespace everygrad
