// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
#include "ops/common.h"

namespace everygrad {

Tensor add_(const Tensor& input, const Operand& other, Scalar alpha) { const Call call("add_"); return ops::write(input, add(input, other, alpha)); }
Tensor sub_(const Tensor& input, const Operand& other, Scalar alpha) { const Call call("sub_"); return ops::write(input, sub(input, other, alpha)); }
Tensor mul_(const Tensor& input, const Operand& other) { const Call call("mul_"); return ops::write(input, mul(input, other)); }
Tensor div_(const Tensor& input, const Operand& other, std::optional<std::string_view> rounding_mode) { const Call call("div_"); return ops::write(input, div(input, other, rounding_mode)); }
Tensor floor_divide_(const Tensor& input, const Operand& other) { const Call call("floor_divide_"); return ops::write(input, floor_divide(input, other)); }
Tensor remainder_(const Tensor& input, const Operand& other) { const Call call("remainder_"); return ops::write(input, remainder(input, other)); }
Tensor fmod_(const Tensor& input, const Operand& other) { const Call call("fmod_"); return ops::write(input, fmod(input, other)); }
Tensor pow_(const Tensor& input, const Operand& exponent) { const Call call("pow_"); return ops::write(input, pow(input, exponent)); }
Tensor clamp_(const Tensor& input, const Operand& min, const Operand& max) { const Call call("clamp_"); return ops::write(input, clamp(input, min, max)); }
Tensor clamp_min_(const Tensor& input, const Operand& min) { const Call call("clamp_min_"); return ops::write(input, clamp_min(input, min)); }
Tensor clamp_max_(const Tensor& input, const Operand& max) { const Call call("clamp_max_"); return ops::write(input, clamp_max(input, max)); }
Tensor lerp_(const Tensor& input, const Tensor& end, const Operand& weight) { const Call call("lerp_"); return ops::write(input, lerp(input, end, weight)); }
Tensor addcmul_(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value) { const Call call("addcmul_"); return ops::write(input, addcmul(input, tensor1, tensor2, value)); }
Tensor addcdiv_(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value) { const Call call("addcdiv_"); return ops::write(input, addcdiv(input, tensor1, tensor2, value)); }
Tensor neg_(const Tensor& input) { const Call call("neg_"); return ops::write(input, neg(input)); }
Tensor abs_(const Tensor& input) { const Call call("abs_"); return ops::write(input, abs(input)); }
Tensor sign_(const Tensor& input) { const Call call("sign_"); return ops::write(input, sign(input)); }
Tensor square_(const Tensor& input) { const Call call("square_"); return ops::write(input, square(input)); }
Tensor reciprocal_(const Tensor& input) { const Call call("reciprocal_"); return ops::write(input, reciprocal(input)); }
Tensor sqrt_(const Tensor& input) { const Call call("sqrt_"); return ops::write(input, sqrt(input)); }
Tensor rsqrt_(const Tensor& input) { const Call call("rsqrt_"); return ops::write(input, rsqrt(input)); }
Tensor floor_(const Tensor& input) { const Call call("floor_"); return ops::write(input, floor(input)); }
Tensor ceil_(const Tensor& input) { const Call call("ceil_"); return ops::write(input, ceil(input)); }
Tensor trunc_(const Tensor& input) { const Call call("trunc_"); return ops::write(input, trunc(input)); }
Tensor round_(const Tensor& input, int64_t decimals) { const Call call("round_"); return ops::write(input, round(input, decimals)); }
Tensor frac_(const Tensor& input) { const Call call("frac_"); return ops::write(input, frac(input)); }
Tensor exp_(const Tensor& input) { const Call call("exp_"); return ops::write(input, exp(input)); }
Tensor exp2_(const Tensor& input) { const Call call("exp2_"); return ops::write(input, exp2(input)); }
Tensor expm1_(const Tensor& input) { const Call call("expm1_"); return ops::write(input, expm1(input)); }
Tensor log_(const Tensor& input) { const Call call("log_"); return ops::write(input, log(input)); }
Tensor log2_(const Tensor& input) { const Call call("log2_"); return ops::write(input, log2(input)); }
Tensor log10_(const Tensor& input) { const Call call("log10_"); return ops::write(input, log10(input)); }
Tensor log1p_(const Tensor& input) { const Call call("log1p_"); return ops::write(input, log1p(input)); }
Tensor xlogy_(const Tensor& input, const Operand& other) { const Call call("xlogy_"); return ops::write(input, xlogy(input, other)); }
Tensor sigmoid_(const Tensor& input) { const Call call("sigmoid_"); return ops::write(input, sigmoid(input)); }
Tensor logit_(const Tensor& input, std::optional<double> eps) { const Call call("logit_"); return ops::write(input, logit(input, eps)); }
Tensor erf_(const Tensor& input) { const Call call("erf_"); return ops::write(input, erf(input)); }
Tensor erfinv_(const Tensor& input) { const Call call("erfinv_"); return ops::write(input, erfinv(input)); }
Tensor relu_(const Tensor& input) { const Call call("relu_"); return ops::write(input, relu(input)); }
Tensor sin_(const Tensor& input) { const Call call("sin_"); return ops::write(input, sin(input)); }
Tensor cos_(const Tensor& input) { const Call call("cos_"); return ops::write(input, cos(input)); }
Tensor tan_(const Tensor& input) { const Call call("tan_"); return ops::write(input, tan(input)); }
Tensor asin_(const Tensor& input) { const Call call("asin_"); return ops::write(input, asin(input)); }
Tensor acos_(const Tensor& input) { const Call call("acos_"); return ops::write(input, acos(input)); }
Tensor atan_(const Tensor& input) { const Call call("atan_"); return ops::write(input, atan(input)); }
Tensor atan2_(const Tensor& input, const Tensor& other) { const Call call("atan2_"); return ops::write(input, atan2(input, other)); }
Tensor sinh_(const Tensor& input) { const Call call("sinh_"); return ops::write(input, sinh(input)); }
Tensor cosh_(const Tensor& input) { const Call call("cosh_"); return ops::write(input, cosh(input)); }
Tensor tanh_(const Tensor& input) { const Call call("tanh_"); return ops::write(input, tanh(input)); }
Tensor asinh_(const Tensor& input) { const Call call("asinh_"); return ops::write(input, asinh(input)); }
Tensor acosh_(const Tensor& input) { const Call call("acosh_"); return ops::write(input, acosh(input)); }
Tensor atanh_(const Tensor& input) { const Call call("atanh_"); return ops::write(input, atanh(input)); }
Tensor eq_(const Tensor& input, const Operand& other) { const Call call("eq_"); return ops::write(input, eq(input, other)); }
Tensor ne_(const Tensor& input, const Operand& other) { const Call call("ne_"); return ops::write(input, ne(input, other)); }
Tensor lt_(const Tensor& input, const Operand& other) { const Call call("lt_"); return ops::write(input, lt(input, other)); }
Tensor le_(const Tensor& input, const Operand& other) { const Call call("le_"); return ops::write(input, le(input, other)); }
Tensor gt_(const Tensor& input, const Operand& other) { const Call call("gt_"); return ops::write(input, gt(input, other)); }
Tensor ge_(const Tensor& input, const Operand& other) { const Call call("ge_"); return ops::write(input, ge(input, other)); }
Tensor logical_not_(const Tensor& input) { const Call call("logical_not_"); return ops::write(input, logical_not(input)); }
Tensor logical_and_(const Tensor& input, const Tensor& other) { const Call call("logical_and_"); return ops::write(input, logical_and(input, other)); }
Tensor logical_or_(const Tensor& input, const Tensor& other) { const Call call("logical_or_"); return ops::write(input, logical_or(input, other)); }
Tensor logical_xor_(const Tensor& input, const Tensor& other) { const Call call("logical_xor_"); return ops::write(input, logical_xor(input, other)); }
Tensor bitwise_not_(const Tensor& input) { const Call call("bitwise_not_"); return ops::write(input, bitwise_not(input)); }
Tensor bitwise_and_(const Tensor& input, const Operand& other) { const Call call("bitwise_and_"); return ops::write(input, bitwise_and(input, other)); }
Tensor bitwise_or_(const Tensor& input, const Operand& other) { const Call call("bitwise_or_"); return ops::write(input, bitwise_or(input, other)); }
Tensor bitwise_xor_(const Tensor& input, const Operand& other) { const Call call("bitwise_xor_"); return ops::write(input, bitwise_xor(input, other)); }
Tensor masked_fill_(const Tensor& input, const Tensor& mask, const Operand& value) { const Call call("masked_fill_"); return ops::write(input, masked_fill(input, mask, value)); }
Tensor nan_to_num_(const Tensor& input, double nan, std::optional<double> posinf, std::optional<double> neginf) { const Call call("nan_to_num_"); return ops::write(input, nan_to_num(input, nan, posinf, neginf)); }
Tensor tril_(const Tensor& input, int64_t diagonal) { const Call call("tril_"); return ops::write(input, tril(input, diagonal)); }
Tensor triu_(const Tensor& input, int64_t diagonal) { const Call call("triu_"); return ops::write(input, triu(input, diagonal)); }
Tensor cumsum_(const Tensor& input, int64_t dim, std::optional<DType> dtype) { const Call call("cumsum_"); return ops::write(input, cumsum(input, dim, dtype)); }
Tensor cumprod_(const Tensor& input, int64_t dim, std::optional<DType> dtype) { const Call call("cumprod_"); return ops::write(input, cumprod(input, dim, dtype)); }
Tensor index_put_(const Tensor& input, const std::vector<Index>& indices, const Operand& values, bool accumulate) { const Call call("index_put_"); return ops::write(input, index_put(input, indices, values, accumulate)); }
Tensor scatter_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce) { const Call call("scatter_"); return ops::write(input, scatter(input, dim, index, src, reduce)); }
Tensor scatter_(const Tensor& input, int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce) { const Call call("scatter_"); return ops::write(input, scatter(input, dim, index, value, reduce)); }
Tensor scatter_add_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src) { const Call call("scatter_add_"); return ops::write(input, scatter_add(input, dim, index, src)); }
Tensor index_add_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha) { const Call call("index_add_"); return ops::write(input, index_add(input, dim, index, source, alpha)); }
Tensor scatter_reduce_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce, bool include_self) { const Call call("scatter_reduce_"); return ops::write(input, scatter_reduce(input, dim, index, src, reduce, include_self)); }
Tensor index_copy_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source) { const Call call("index_copy_"); return ops::write(input, index_copy(input, dim, index, source)); }
Tensor index_fill_(const Tensor& input, int64_t dim, const Tensor& index, const Operand& value) { const Call call("index_fill_"); return ops::write(input, index_fill(input, dim, index, value)); }
Tensor masked_scatter_(const Tensor& input, const Tensor& mask, const Tensor& source) { const Call call("masked_scatter_"); return ops::write(input, masked_scatter(input, mask, source)); }
Tensor addmm_(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta, Scalar alpha) { const Call call("addmm_"); return ops::write(input, addmm(input, mat1, mat2, beta, alpha)); }
Tensor baddbmm_(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) { const Call call("baddbmm_"); return ops::write(input, baddbmm(input, batch1, batch2, beta, alpha)); }

}  // namespace everygrad
