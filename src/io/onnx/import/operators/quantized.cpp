// Operators on 8-bit integers. No gradient passes through them, and their scales are constants.
#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

/// Shapes a scale or a zero point to broadcast over `x`. There is one for all, for each index of the axis, or for each
/// block along it.
Tensor spread(const Node& n, const Tensor& numbers, const Tensor& x) {
  if (numbers.numel() == 1) return reshape(numbers, {});
  const int64_t dim = n.axis(x, 1), block = n.integer("block_size", 0);
  return block == 0 ? reshape(numbers, line_along(x, dim))
                    : narrow(repeat_interleave(numbers, block, dim), dim, 0, x.size(dim));
}

Value quantize_with(const Tensor& x, const Tensor& scale, const Operand& zero, bool is_int8) {
  const Tensor steps = round(x.detach() / scale).to(DType::float32) + zero;
  Value value(is_int8 ? clamp(steps, -128, 127).to(DType::int32) : clamp(steps, 0, 255).to(DType::uint8));
  value.is_int8 = is_int8;
  return value;
}

Outputs quantized(const Node& n) {
  const bool is_int8 = n.has(2) ? n.value(2).is_int8 : n.integer("output_dtype", 0) == kInt8;
  check(!n.has(2) || is_int8 || n[2].dtype() == DType::uint8, "its zero point must be int8 or uint8");
  return quantize_with(n[0], spread(n, n[1], n[0]), n.has(2) ? Operand(spread(n, n[2], n[0])) : 0, is_int8);
}

Outputs dequantized(const Node& n) {
  const Tensor steps = n.has(2) ? n[0].to(DType::int32) - spread(n, n[2], n[0]) : n[0];
  return (steps * spread(n, n[1], n[0]).to(DType::float32)).to(dtype_in(n, "output_dtype", n[1].dtype()));
}

Outputs quantized_by_range(const Node& n) {
  const Tensor low = clamp(amin(n[0].detach()), {}, 0), range = clamp(amax(n[0].detach()), 0) - low;
  const Tensor scale = where(range == 0, 1, range / full({}, 255, n.options())),
               zero = clamp(round(-low / scale), 0, 255);
  return {quantize_with(n[0], scale, zero, false).tensor, scale, zero.to(DType::uint8)};
}

Outputs integer_product(const Node& n) {
  const auto centred = [&](size_t input) {
    const Tensor x = n[input].to(DType::int32), zero = n.optional(input + 2);
    return !zero.defined() ? x : x - (input == 0 && zero.dim() == 1 && zero.numel() > 1 ? unsqueeze(zero, 1) : zero);
  };
  return matmul(centred(0), centred(1));
}

}  // namespace

std::vector<Operator> quantized_operators() {
  return {
      {"DequantizeLinear", "qqq", "axis block_size output_dtype=0|1|10|16", dequantized},
      {"DynamicQuantizeLinear", "x", "", quantized_by_range},
      {"MatMulInteger", "qqqq", "", integer_product},
      {"QuantizeLinear", "xqq", "axis block_size output_dtype=0|2|3 precision=0 saturate", quantized},
  };
}

}  // namespace everygrad::io::onnx
