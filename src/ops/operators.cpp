// The operators that only forward to an op. The arithmetic operators are implemented in arithmetic.cpp.
#include "everygrad/operators.h"

namespace everygrad {

Tensor operator+=(const Tensor& left, const Operand& right) { return left.add_(right); }
Tensor operator-=(const Tensor& left, const Operand& right) { return left.sub_(right); }
Tensor operator*=(const Tensor& left, const Operand& right) { return left.mul_(right); }
Tensor operator/=(const Tensor& left, const Operand& right) { return left.div_(right); }

Tensor operator==(const Tensor& left, const Operand& right) { return left.eq(right); }
Tensor operator!=(const Tensor& left, const Operand& right) { return left.ne(right); }
Tensor operator<(const Tensor& left, const Operand& right) { return left.lt(right); }
Tensor operator<=(const Tensor& left, const Operand& right) { return left.le(right); }
Tensor operator>(const Tensor& left, const Operand& right) { return left.gt(right); }
Tensor operator>=(const Tensor& left, const Operand& right) { return left.ge(right); }
Tensor operator==(const Tensor& left, const Tensor& right) { return left.eq(right); }
Tensor operator!=(const Tensor& left, const Tensor& right) { return left.ne(right); }

Tensor operator&(const Tensor& left, const Operand& right) { return left.bitwise_and(right); }
Tensor operator|(const Tensor& left, const Operand& right) { return left.bitwise_or(right); }
Tensor operator^(const Tensor& left, const Operand& right) { return left.bitwise_xor(right); }
Tensor operator~(const Tensor& input) { return input.bitwise_not(); }

}  // namespace everygrad
